"""Sentences and commands that several of the operator's rules share."""

import json
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from bot.core.findings import Evidence, Finding, Fix, Verdict
from bot.core.kinds import CONFIG_MAP
from bot.core.objects import Condition, Obj, name_of, namespace_of
from bot.core.ref import Ref
from bot.core.wording import SUMMARY_LIMIT, kubectl
from bot.systems.ansible.rules import Rule


def extended(
    finding: Finding, sentence: str = "", *, evidence: Sequence[Evidence] = (), fixes: Sequence[Fix] = ()
) -> Finding:
    """A finding with more to say. The sentence is left out where it would be cut short."""
    summary = f"{finding.summary} {sentence}"
    return replace(
        finding,
        summary=summary if len(summary) <= SUMMARY_LIMIT else finding.summary,
        evidence=tuple(dict.fromkeys((*finding.evidence, *evidence))),
        fixes=(*finding.fixes, *fixes),
    )


def set_field(ref: Ref, path: str, value: object) -> str:
    for key in reversed(path.split(".")):
        value = {key: value}
    return ref.kubectl("patch", "--type=merge", "-p", json.dumps(value))


def nudge(ref: Ref, now: datetime) -> str:
    """Any change to an object makes the operator reconcile it."""
    return ref.kubectl("annotate", "--overwrite", f"reconcile-requested-at={now:%Y-%m-%dT%H:%M:%SZ}")


def manual_run(reconcile_job: Obj, now: datetime) -> Fix:
    name = name_of(reconcile_job)
    run = f"{name[:47].rstrip('-.')}-manual-{now:%m%d%H%M}"
    command = kubectl(namespace_of(reconcile_job), "create", "job", run, f"--from=cronjob/{name}")
    return Fix("To run it without waiting for the schedule (this applies the playbook to its hosts):", command)


def stale_status(obj: Obj, condition: Condition, change: str, now: datetime) -> Finding:
    """`change` is a clause that says what was mended: `Secret login exists now`."""
    ref = Ref.of(obj)
    return Finding(
        Rule.STALE_STATUS,
        ref,
        f"{change}, but {ref.brief} still reports the earlier error. It should clear when the operator retries.",
        [Evidence.of_condition(obj, condition)],
        [Fix("Wait, or make the operator look again now.", nudge(ref, now))],
        Verdict.PROGRESSING,
    )


def name_taken(obj: Obj, condition: Condition, name: str) -> Finding:
    owner, taken = Ref.of(obj), CONFIG_MAP.ref(name, namespace_of(obj))
    return Finding(
        Rule.NAME_TAKEN,
        taken,
        f"{taken.brief} already exists and is not owned by {owner.brief}, which needs that name for its own.",
        [Evidence.of_condition(obj, condition)],
        [
            Fix(f"See whose it is. If it is in use, recreate {owner.brief} under another name.", _as_yaml(taken)),
            Fix("If it is a leftover, delete it. Its contents are lost.", taken.kubectl("delete")),
        ],
    )


def _as_yaml(ref: Ref) -> str:
    return ref.kubectl("get", "-o", "yaml")
