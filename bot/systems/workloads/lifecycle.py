"""How the built-in kinds pause, lag and go."""

from datetime import datetime, timedelta

from bot.core.kinds import (
    CRON_JOB,
    DAEMON_SET,
    DEPLOYMENT,
    DISRUPTION_BUDGET,
    INGRESS,
    JOB,
    NAMESPACE,
    POD,
    REPLICA_SET,
    SERVICE,
    STATEFUL_SET,
)
from bot.core.objects import Obj, conditions_of, deleted_at, dig, map_at
from bot.core.reader import Reader
from bot.core.ref import controller_of
from bot.inspection import patience
from bot.inspection.controllers import Controller
from bot.inspection.lifecycle import Lag, Lifecycle, StageRules, always, observed_before
from bot.inspection.pauses import Pause

_COUNTING = {kind.kind for kind in (DEPLOYMENT, REPLICA_SET, STATEFUL_SET, DAEMON_SET, DISRUPTION_BUDGET)}
_OFTEN_SILENT = {kind.kind for kind in (SERVICE, INGRESS, NAMESPACE, JOB, CRON_JOB)}


def is_stuck_deleting(obj: Obj, now: datetime) -> bool:
    return patience.elapsed(deleted_at(obj), now) > _deletion_patience(obj)


def _deletion_patience(obj: Obj) -> timedelta:
    """A Pod's deletionTimestamp already includes its grace period."""
    return patience.MOMENT if obj["kind"] == POD.kind else patience.RECONCILE


async def _controller(obj: Obj, reader: Reader) -> Controller:
    """A hosted cluster hides its control plane, so that is not looked for."""
    return Controller("the finalizer's controller" if deleted_at(obj) else "kube-controller-manager")


def _pause(obj: Obj) -> Pause | None:
    if dig(obj, "spec.paused") is True:
        return Pause.by_field(obj, "spec.paused")._replace(effect="changes to its template are not rolled out")
    if dig(obj, "spec.suspend") is True and not any(c.true and c.type != "Suspended" for c in conditions_of(obj)):
        return Pause.by_field(obj, "spec.suspend")._replace(effect="it starts nothing while it is suspended")
    return None


def _lag(obj: Obj, now: datetime) -> Lag | None:
    """A Deployment speaks for its ReplicaSets."""
    kind = obj["kind"]
    if kind in _OFTEN_SILENT or (kind == REPLICA_SET.kind and controller_of(obj)):
        return None
    if not map_at(obj, "status") and dig(obj, "spec.replicas") != 0:
        return Lag.NO_STATUS
    return Lag.BEHIND if kind in _COUNTING and observed_before(obj) is not None else None


_RULES = StageRules(
    "workloads.paused",
    deleting="workloads.in-progress",
    deletion_stuck="workloads.stuck-terminating",
    behind="workloads.in-progress",
)
LIFECYCLE = Lifecycle(_controller, _pause, _lag, always, _deletion_patience, rules=_RULES)
