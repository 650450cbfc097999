"""How much of a workload still serves."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from bot.core.kinds import (
    AUTOSCALER,
    CRON_JOB,
    DAEMON_SET,
    DEPLOYMENT,
    DISRUPTION_BUDGET,
    INGRESS,
    JOB,
    POD,
    REPLICA_SET,
    SERVICE,
    STATEFUL_SET,
    VOLUME_CLAIM,
)
from bot.core.objects import Obj, condition_of, created_at, deleted_at, int_at, map_at, text_at, time_at
from bot.core.past import Impact, Level
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import counted, day
from bot.inspection.pods import pods_of
from bot.inspection.revisions import revisions_of
from bot.systems.workloads.owner import owner_of
from bot.systems.workloads.pods.state import is_ready, is_well

_COUNTED = {kind.kind for kind in (DEPLOYMENT, STATEFUL_SET, DAEMON_SET, REPLICA_SET)}
# A controller sets a condition and creates the first Pods in one pass.
_ONE_PASS = timedelta(seconds=2)
_IF_UNWELL = {
    SERVICE.kind: (Level.DOWN, "takes no traffic"),
    INGRESS.kind: (Level.DOWN, "does not route as it should"),
    AUTOSCALER.kind: (Level.DEGRADED, "does not scale its workload"),
    DISRUPTION_BUDGET.kind: (Level.DEGRADED, "does not let nodes be drained safely"),
    VOLUME_CLAIM.kind: (Level.NEVER_RAN, "gives its Pods no volume"),
    JOB.kind: (Level.NEVER_RAN, "has not completed"),
    **dict.fromkeys((*_COUNTED, POD.kind), (Level.DOWN, "has no ready Pod")),
}


async def impact(obj: Obj, reader: Reader, parts: Mapping[Ref, Impact]) -> Impact | None:
    """A Pod or a ReplicaSet is as well as the workload that it is part of."""
    if obj["kind"] in (POD.kind, REPLICA_SET.kind):
        owner = (await owner_of(obj, reader)).obj
        if owner["kind"] == POD.kind or not map_at(owner, "status"):
            return _of_pod(obj) if obj["kind"] == POD.kind else None
        if owner["kind"] not in _COUNTED:
            return None if is_well(obj, reader.now) else if_unwell(owner)
        obj = owner
    return await _by_counts(obj, reader) if obj["kind"] in _COUNTED and not deleted_at(obj) else None


def if_unwell(obj: Obj, rule: str = "") -> Impact | None:
    name = Ref.of(obj).brief
    if obj["kind"] == CRON_JOB.kind:
        if last := time_at(obj, "status.lastSuccessfulTime"):
            return Impact(Level.DOWN, f"{name} last succeeded on {day(last)}.")
        return Impact(Level.NEVER_RAN, f"{name} has never succeeded.")
    level, says = _IF_UNWELL.get(obj["kind"], (None, ""))
    return Impact(level, f"{name} {says}.") if level else None


def is_rolling(workload: Obj) -> bool:
    """Whether its latest template has yet to take over."""
    if workload["kind"] == DEPLOYMENT.kind:
        return condition_of(workload, "Progressing").reason not in ("", "NewReplicaSetAvailable")
    if workload["kind"] == DAEMON_SET.kind:
        return int_at(workload, "status.updatedNumberScheduled") < int_at(workload, "status.desiredNumberScheduled")
    return text_at(workload, "status.updateRevision") != text_at(workload, "status.currentRevision")


async def ready_and_old(workload: Obj, reader: Reader) -> int:
    """The Pods that serve from an earlier template."""
    if not is_rolling(workload):
        return 0
    if workload["kind"] == DEPLOYMENT.kind and (revisions := await revisions_of(workload, reader)):
        return sum(int_at(revision.obj, "status.readyReplicas") for revision in revisions[1:])
    updated = int_at(workload, "status.updatedReplicas") + int_at(workload, "status.updatedNumberScheduled")
    ready, total = _ready(workload), int_at(workload, "status.replicas", _wanted(workload))
    return max(0, min(ready, total - updated))


async def has_served(workload: Obj, reader: Reader) -> bool:
    """False only where the cluster shows that it has been unavailable from its start."""
    born, available = created_at(workload), condition_of(workload, "Available")
    if workload["kind"] != DEPLOYMENT.kind:
        pods = (await pods_of(workload, reader)).items
        return int_at(workload, "metadata.generation", 1) > 2 or not all(_never_ready(pod, born) for pod in pods)
    first = (created_at(one.obj) for one in await revisions_of(workload, reader) if one.number == 1)
    born = next(first, born)
    if not (is_rolling(workload) and available.since and born):
        return True
    edits = (write.at for write in reader.writes(workload) if write.at and not write.subresource)
    return available.since > born + _ONE_PASS or any(born < at <= available.since for at in edits)


async def _by_counts(workload: Obj, reader: Reader) -> Impact | None:
    name, wanted, ready = Ref.of(workload).brief, _wanted(workload), _ready(workload)
    if not wanted or not map_at(workload, "status"):
        return None
    pods = counted(wanted, "Pod")
    if old := await ready_and_old(workload, reader):
        new = f", and the new one on {ready - old}" * (ready > old)
        return Impact(Level.STALE, f"The previous version of {name} still serves, on {old} of {pods}{new}.")
    if ready:
        return Impact(Level.NONE if ready >= wanted else Level.DEGRADED, f"{name} serves on {ready} of {pods}.")
    if await has_served(workload, reader):
        return Impact(Level.DOWN, f"{name} is down: 0 of {pods} ready.")
    return Impact(Level.NEVER_RAN, f"{name} has never had a ready Pod.")


def _of_pod(pod: Obj) -> Impact | None:
    name = Ref.of(pod).brief
    if is_ready(pod):
        return Impact(Level.NONE, f"{name} serves.")
    if text_at(pod, "status.phase") == "Pending":
        return Impact(Level.NEVER_RAN, f"{name} has never started.")
    return None if text_at(pod, "status.phase") == "Succeeded" else Impact(Level.DOWN, f"{name} is not ready.")


def _never_ready(pod: Obj, born: datetime | None) -> bool:
    since = condition_of(pod, "Ready").since or created_at(pod)
    return bool(born and since and since - born < timedelta(seconds=10))


def _wanted(workload: Obj) -> int:
    return int_at(workload, "status.desiredNumberScheduled", int_at(workload, "spec.replicas", 1))


def _ready(workload: Obj) -> int:
    return int_at(workload, "status.readyReplicas") or int_at(workload, "status.numberReady")
