"""A Pod that no node takes: it waits its turn, lacks a claim, or fails one of the scheduler's filters."""

import asyncio
import re

from bot.core.findings import Evidence, Finding, Fix, Verdict
from bot.core.kinds import NODE
from bot.core.objects import condition_of, event_time, maps_at, text_at
from bot.core.wording import kubectl, listed
from bot.inspection import patience
from bot.inspection.reports import with_reason
from bot.systems.workloads.pods.state import claims_of
from bot.systems.workloads.pods.subject import Subject

_SAYS = "cannot be scheduled"
_UNBOUND = r"unbound (?:immediate )?PersistentVolumeClaims|persistent volumes to bind|binding volumes|is being deleted"


async def unscheduled(subject: Subject) -> Finding | None:
    condition, events = condition_of(subject.pod, "PodScheduled"), subject.latest("FailedScheduling")
    if condition.reason == "SchedulingGated" or not (condition.false or events):
        return _untried(subject)
    said = Evidence.of_condition(subject.pod, condition)
    said = subject.seen(*events)[0] if events and not condition.message else said
    message = said.text.partition("preemption:")[0]
    # The nodes are read meanwhile, for the signatures that compare the Pod with them.
    _, missing = await asyncio.gather(subject.reader.list(NODE), _missing_claim(subject, message))
    if missing:
        return subject.owner.backed(missing, [said])
    if re.search(_UNBOUND, message):
        claims = listed((claim.name for claim in claims_of(subject.pod)), last="or")
        fix = Fix("See what the claim waits for.", kubectl(subject.ref.namespace, "describe", "pvc"))
        says = f"{_SAYS}: its PersistentVolumeClaim {claims} is not bound to a volume"
        return subject.finding("workloads.claim-unbound", says, [said], fix, symptom=True)
    if (cause := await subject.cause("scheduler", message)) is None:
        return subject.finding(
            "workloads.unschedulable", _SAYS, [said], subject.describe(), quote=message, recognised=False
        )
    if coming := _room_is_coming(subject):
        says = f"waits for a node that is being made ready for it: for now, {cause.problem}"
        return subject.finding("workloads.in-progress", says, [*coming, said], state=Verdict.PROGRESSING)
    evidence = [said, *subject.seen(*subject.latest("NotTriggerScaleUp"))]
    return subject.finding(cause.rule, f"{_SAYS}: {cause.problem}", evidence, *cause.fixes)


def _untried(subject: Subject) -> Finding | None:
    if gates := listed(text_at(gate, "name") for gate in maps_at(subject.pod, "spec.schedulingGates")):
        said = Evidence.at(subject.pod, "spec.schedulingGates", gates)
        fix = Fix("The controller that set the gate lifts it. Check that one, such as a job queue.")
        return subject.finding(
            "workloads.paused", f"is held back by scheduling gate {gates}", [said], fix, state=Verdict.PAUSED
        )
    if subject.age < patience.MOMENT:
        return None
    scheduler = text_at(subject.pod, "spec.schedulerName") or "default-scheduler"
    says = f"{_SAYS}: scheduler {scheduler} has not looked at it, and may not be running"
    fix = subject.edit("Start that scheduler, or use the default one", {"schedulerName": "default-scheduler"})
    if scheduler == "default-scheduler":
        fix = Fix("Have the cluster's administrator check kube-scheduler.", kubectl("kube-system", "get", "pods"))
    return subject.finding(
        "workloads.unschedulable", says, [Evidence.at(subject.pod, "spec.schedulerName", scheduler)], fix
    )


def _room_is_coming(subject: Subject) -> list[Evidence]:
    """An autoscaler is adding a node, or the scheduler is preempting other Pods."""
    latest = subject.latest("TriggeredScaleUp", "Nominated", "NotTriggerScaleUp", "FailedScaleUp")
    promised = with_reason(latest, "TriggeredScaleUp", "Nominated")
    if promised and subject.reader.now - event_time(promised[0]) < patience.START:
        return subject.seen(*promised)
    nominated = Evidence.at(subject.pod, "status.nominatedNodeName")
    return [nominated] if nominated.text else []


async def _missing_claim(subject: Subject, message: str) -> Finding | None:
    claims, effect = claims_of(subject.pod), f"{subject.ref.brief} {_SAYS}"
    for claim, read in zip(claims, await asyncio.gather(*map(subject.reader.get, claims)), strict=True):
        reported = f'persistentvolumeclaim "{claim.name}" not found' in message
        if read.obj is None and (reported or (read.absent and "ersistent" in message)):
            return await subject.owner.lacks("workloads.claim-missing", claim, "volumes", effect, subject.reader)
    return None
