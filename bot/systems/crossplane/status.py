"""Reading Crossplane's conditions and messages, and what all of its analyzers conclude alike."""

import re
from datetime import datetime, timedelta

from bot.causes.cause import already_fixed
from bot.causes.explain import explain
from bot.causes.signatures import Sighting, sightings
from bot.core.analysis import Analysis
from bot.core.findings import Evidence, Finding, Fix
from bot.core.objects import Obj, condition_of, created_at, maps_at, text_at
from bot.core.reader import Reader
from bot.core.ref import Kind, Ref
from bot.core.wording import duration
from bot.fixes.plans import patch, plan
from bot.inspection.lifecycle import observed_before
from bot.inspection.patience import elapsed, overdue
from bot.inspection.reports import Report
from bot.systems.crossplane.kinds import Shape, shape_of
from bot.systems.crossplane.rules import Rule

PACKAGE = "bot.systems.crossplane"


async def kind_of(ref: Ref, reader: Reader) -> Kind:
    return await reader.kind(ref.group, ref.kind) or Kind.guess(ref.group, ref.kind)


async def shape_in(obj: Obj, reader: Reader) -> Shape | None:
    return shape_of(obj, await kind_of(Ref.of(obj), reader))


def sighting(stage: str, text: str) -> Sighting | None:
    """The first of that stage's signatures that matches."""
    return next(sightings(PACKAGE, [stage], text), None)


def sync_error(obj: Obj, condition_type: str = "Synced") -> Report | None:
    found = condition_of(obj, condition_type)
    failed = found.false and found.reason != "ReconcilePaused"
    return Report.of_condition(obj, found._replace(message=without_archive(found.message))) if failed else None


def without_archive(message: str) -> str:
    """provider-terraform appends its whole output, gzipped, where redaction cannot see into it."""
    return re.sub(r"H4sI[\w+/=]{16,}", "…", message)


def is_unseen(obj: Obj) -> bool:
    """Whether no controller has reported on the object as it is now."""
    return not maps_at(obj, "status.conditions") or observed_before(obj) is not None


def unready_for(obj: Obj, now: datetime) -> timedelta:
    return elapsed(condition_of(obj, "Ready").since or created_at(obj), now)


def ref_in(fields: Obj) -> Ref:
    return Ref.parse(*(text_at(fields, key) for key in ("apiVersion", "kind", "name", "namespace")))


def pairs(labels: Obj) -> str:
    return ", ".join(f"{key}={value}" for key, value in sorted(labels.items()))


def by_hand(target: Ref, advice: str) -> Fix:
    """An edit whose value only a person can choose."""
    return plan(advice, None, patch(target, None))


def not_ready(obj: Obj, now: datetime, why: str, patience: timedelta) -> Finding:
    ref, span = Ref.of(obj), unready_for(obj, now)
    summary = f"{ref.brief} has not been Ready for {duration(span)}: {why}."
    evidence = [Evidence.of_condition(obj, condition_of(obj, "Ready"))]
    fix = Fix("Read its conditions and Events.", ref.kubectl("describe"))
    return Finding(Rule.NOT_READY, ref, summary, evidence, [fix], overdue(span, patience), symptom=True)


def outdated(ref: Ref, error: Report, change: str) -> Finding:
    return already_fixed(change).finding(ref, "", error.evidence)


async def shared_cause(obj: Obj, lead: str, error: Report, reader: Reader, quote: str = "") -> Analysis:
    """For an error that no Crossplane rule knows: what the shared rules make of it, or else its own words."""
    if cause := await explain(error.message, obj, reader):
        return cause.analysis(Ref.of(obj), lead, error.evidence)
    return Analysis(findings=[error.unrecognised(Rule.UNRECOGNISED, Ref.of(obj), lead, quote=quote)])
