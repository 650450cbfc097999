"""Reading Crossplane's conditions and Events, and what all of its analyzers conclude alike."""

import json
import re
import shlex
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple, Self

from bot.causes.cause import already_fixed
from bot.causes.explain import explain
from bot.core.analysis import Analysis
from bot.core.findings import Evidence, Finding, Fix, Verdict
from bot.core.objects import (
    Condition,
    Obj,
    condition_of,
    conditions_of,
    created_at,
    event_time,
    int_at,
    maps_at,
    text_at,
)
from bot.core.reader import Reader
from bot.core.ref import Kind, Ref
from bot.core.wording import SUMMARY_LIMIT, clip, clip_middle, duration, one_line
from bot.systems.crossplane.kinds import Shape, shape_of
from bot.systems.crossplane.rules import Rule

# A controller notices a change within a few polls. A cloud may take over an hour to build a database or a cluster.
CONTROLLER_PATIENCE = timedelta(minutes=5)
CLOUD_PATIENCE = timedelta(hours=2)
# The Event recorder lets a repeating warning through about every five minutes.
_RECURRING = timedelta(minutes=15)
MESSAGE_LIMIT = 8000


class Error(NamedTuple):
    """A message, and where it was seen."""

    message: str
    evidence: Evidence

    @classmethod
    def of_condition(cls, obj: Obj, condition: Condition) -> Self:
        return cls._of(Evidence.of_condition(obj, condition).source, condition.message or condition.reason)

    @classmethod
    def of_event(cls, obj: Obj, event: Obj) -> Self:
        message = text_at(event, "message").removeprefix("(combined from similar events): ")
        return cls._of(Evidence.of_event(obj, event).source, message)

    @classmethod
    def _of(cls, source: str, message: str) -> Self:
        # provider-terraform appends its whole output, gzipped, where redaction cannot see into it.
        message = clip_middle(re.sub(r"H4sI[\w+/=]{16,}", "…", message), MESSAGE_LIMIT)
        return cls(message, Evidence(source, message))


async def kind_of(ref: Ref, reader: Reader) -> Kind:
    return await reader.kind(ref.group, ref.kind) or Kind.guess(ref.group, ref.kind)


async def shape_in(obj: Obj, reader: Reader) -> Shape | None:
    return shape_of(obj, await kind_of(Ref.of(obj), reader))


def sync_error(obj: Obj) -> Error | None:
    synced = condition_of(obj, "Synced")
    return Error.of_condition(obj, synced) if synced.false and synced.reason != "ReconcilePaused" else None


def current_warnings(obj: Obj, events: Iterable[Obj], now: datetime) -> list[Error]:
    """The Warning Events that still recur, and have not been overtaken by a good condition."""
    good = [found.since for found in conditions_of(obj) if found.true and found.type in ("Synced", "Ready")]
    cutoff = max([now - _RECURRING, *filter(None, good)])
    return [Error.of_event(obj, event) for event in events if is_warning(event) and event_time(event) >= cutoff]


def is_warning(event: Obj) -> bool:
    return event.get("type") == "Warning"


def is_unseen(obj: Obj) -> bool:
    """Whether no controller has reported on the object as it is now."""
    conditions = maps_at(obj, "status.conditions")
    observed = max((int_at(condition, "observedGeneration") for condition in conditions), default=0)
    return not conditions or 0 < observed < int_at(obj, "metadata.generation")


def age(since: datetime | None, now: datetime) -> timedelta:
    return now - since if since else timedelta()


def unready_for(obj: Obj, now: datetime) -> timedelta:
    return age(condition_of(obj, "Ready").since or created_at(obj), now)


def overdue(span: timedelta, patience: timedelta) -> Verdict:
    return Verdict.FAILING if span > patience else Verdict.PROGRESSING


def ref_in(fields: Obj, namespace: str = "") -> Ref:
    """From `apiVersion`, `kind`, `name` and perhaps `namespace`."""
    api_version, kind, name = (text_at(fields, key) for key in ("apiVersion", "kind", "name"))
    return Ref.parse(api_version, kind, name, text_at(fields, "namespace") or namespace)


def merge_patch(ref: Ref, path: str, value: object) -> str:
    for key in reversed(path.split(".")):
        value = {key: value}
    return ref.kubectl("patch", "--type=merge", "-p", json.dumps(value))


def apply_command(manifest: Obj) -> str:
    return f"echo {shlex.quote(json.dumps(manifest))} | kubectl apply -f -"


def pairs(labels: Obj) -> str:
    return ", ".join(f"{key}={value}" for key, value in sorted(labels.items()))


def extended(summary: str, sentence: str) -> str:
    """With one more sentence, if that fits whole."""
    longer = f"{summary} {sentence}"
    return longer if len(longer) <= SUMMARY_LIMIT else summary


def shortened_to(text: str, limit: int) -> str:
    """Whole sentences, unless that loses most of the room."""
    sentences = text if len(text) <= limit else text[: limit + 1].rpartition(". ")[0] + "."
    return sentences if len(sentences) >= min(len(text), limit // 2) else clip(text, limit)


def unless_explained(analysis: Analysis, *fallback: Finding, blind: Sequence[Finding] | None = None) -> Analysis:
    analysis.otherwise, analysis.if_unread = fallback, blind
    return analysis


def not_ready(obj: Obj, now: datetime, why: str, patience: timedelta) -> Finding:
    ref, span = Ref.of(obj), unready_for(obj, now)
    return Finding(
        Rule.NOT_READY,
        ref,
        f"{ref.brief} has not been Ready for {duration(span)}: {why}.",
        [Evidence.of_condition(obj, condition_of(obj, "Ready"))],
        [Fix("Read its conditions and Events.", ref.kubectl("describe"))],
        overdue(span, patience),
        symptom=True,
    )


def outdated(ref: Ref, error: Error, change: str) -> Finding:
    return already_fixed(change).finding(ref, "", error.evidence)


def unrecognised(ref: Ref, lead: str, text: str, error: Error) -> Finding:
    summary = f"{lead}: {clip_middle(one_line(text), max(80, 295 - len(lead)))}"
    fix = Fix("Read its conditions and Events in full.", ref.kubectl("describe"))
    return Finding(Rule.UNRECOGNISED, ref, summary, [error.evidence], [fix], recognised=False)


async def shared_cause(obj: Obj, lead: str, error: Error, reader: Reader, text: str = "") -> Analysis:
    """For an error that no Crossplane rule knows: what the shared rules make of it, or else `text` as it is."""
    ref = Ref.of(obj)
    if cause := await explain(error.message, obj, reader):
        return cause.analysis(ref, lead, error.evidence)
    return Analysis(findings=[unrecognised(ref, lead, text or error.message, error)])
