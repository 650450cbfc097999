"""Faults among what a deployer has applied, which its own status does not show."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.causes.cause import Cause
from bot.causes.explain import explain_rejection
from bot.causes.messages import captured
from bot.causes.missing import creation_fix, reported_absent
from bot.causes.transfer import Transfer, Via, explain_transfer
from bot.causes.values import Swap
from bot.core.changes import Source
from bot.core.findings import Evidence, Finding, Fix
from bot.core.kinds import DEPLOYMENT, EVENT, POD, REPLICA_SET
from bot.core.objects import Obj, event_time, name_of, text_at
from bot.core.past import Impact, Level
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import kubectl, listed, quoting
from bot.inspection.inventory import gone, is_remote
from bot.inspection.reports import message_of, warnings
from bot.inspection.revisions import revisions_of
from bot.timeline.differences import differences


async def lost(deployer: Obj, deployed: Sequence[Ref], reader: Reader, fix: Fix, until: str) -> list[Finding]:
    """`until` is a clause: `its next run brings it back`."""
    name = Ref.of(deployer).brief

    def finding(ref: Ref) -> Finding:
        summary = (
            f"{ref.brief} does not exist any more, although {name} deployed it. That still says all is well, {until}."
        )
        evidence = [Evidence.at(deployer, "inventory", f"lists {ref}, which does not exist")]
        return Finding("manifests.resource-gone", ref, summary, evidence, [fix])

    return [] if is_remote(deployer) else [*map(finding, await gone(deployed, reader))]


def cost_of(rule: str) -> Impact | None:
    """For a deployer's History."""
    if rule == "manifests.resource-gone":
        return Impact(Level.DEGRADED, "A part of what it deployed is gone.")
    if rule == "manifests.two-owners":
        return Impact(Level.DEGRADED, "That object keeps changing between two versions.")
    return None


def two_owners(shared: Ref, one: Ref, other: Ref, sources: Sequence[Source | None], said: Evidence) -> Finding:
    summary = f"{one.brief} and {other.brief} both deploy {shared.brief}, and overwrite each other's version of it."
    places = listed((str(source or "its source") for source in sources), last="or")
    text = f"Remove {shared.brief} from one of the two: {places}. Keep it from being pruned while you do, or rename it."
    return Finding("manifests.two-owners", shared, summary, [said], [Fix(text, source=sources[0])])


def hook_failed(deployer: Obj, hook: Ref, phase: str, why: str, said: Evidence) -> Finding:
    """A symptom, which gives way to the cause in the hook's Pod for as long as that exists."""
    summary = quoting(f"The {phase} hook {hook.brief} of {Ref.of(deployer).brief} failed", why)
    text = "Its Pod is gone, and the reason with it. Deploy again, and follow its log while it runs."
    follow = kubectl(hook.namespace, "logs", f"{hook.resource}/{hook.name}", "--follow", "--all-containers")
    return Finding("manifests.hook-failed", hook, summary, [said], [Fix(text, follow)], symptom=True)


class Aftermath(NamedTuple):
    finding: Finding
    swaps: list[Swap]
    """What would undo the change that failed."""


async def aftermath(workload: Ref, reader: Reader) -> Aftermath | None:
    """Why a version failed that has been rolled back or removed since. Its Pods are gone, but not yet their Events."""
    obj = (await reader.get(workload, optional=True)).obj
    latest_two = (await revisions_of(obj, reader))[:2] if obj else []
    revisions = [one._replace(obj=await reader.whole(one.obj)) for one in latest_two]
    maker = name_of(revisions[1].obj) if len(revisions) > 1 and workload.key == DEPLOYMENT.key else workload.name
    events = warnings((await reader.list(EVENT, workload.namespace, optional=True)).items)
    events = [one for one in events if text_at(one, "involvedObject.kind") in (POD.kind, REPLICA_SET.kind)]
    about_it = [one for one in events if f"{text_at(one, 'involvedObject.name')}-".startswith(f"{maker}-")]
    changes = differences(revisions[1].template, revisions[0].template) if len(revisions) > 1 else []
    if not (about_it or changes):
        return None
    latest = sorted(
        about_it, key=lambda one: (not re.match("Back-off|Error: \\w+$", message_of(one)), event_time(one))
    )[-1:]
    evidence = [Evidence(f"{workload} event of a deleted Pod", message_of(one)) for one in latest]
    said, lead = "".join(map(message_of, latest)), f"The new version of {workload.brief} failed and was taken back"
    image, absent = captured(r'pull image "([^"]{1,500})"', said), reported_absent(said, workload.namespace)
    cause = explain_transfer(said, Transfer(image, via=Via.REGISTRY)) if image else None
    cause = cause or await explain_rejection(said, workload.stub, reader)
    if absent and not (await reader.get(absent, optional=True)).obj:
        cause = Cause("", f"{absent.brief} does not exist", [creation_fix(absent)], blame=absent)
    undone = listed((str(one._replace(before=one.after, after=one.before)) for one in changes), 2)
    summary = quoting(lead, cause.problem if cause else said or "it never became ready")
    evidence.append(Evidence(f"{workload} revisions", undone))
    fixes = cause.fixes if cause else [Fix("Correct or undo what changed, and deploy again.")]
    found = Finding("manifests.rolled-back", (cause and cause.blame) or workload, summary, evidence, fixes)
    found = found if cause else found.extended(f"In that version, {undone}." * bool(undone))
    return Aftermath(found, [(".".join(one.path), one.before, one.after) for one in changes])
