"""How kapp-controller's objects pause, lag, retry and end."""

from datetime import datetime

from bot.core.changes import Risk
from bot.core.findings import Fix
from bot.core.kinds import CONFIG_MAP, SECRET
from bot.core.objects import Obj, deleted_at, dig, time_at
from bot.core.ref import Ref
from bot.fixes.plans import patch, plan, retry, set_field, then
from bot.inspection import patience
from bot.inspection.lifecycle import Lag, Lifecycle, StageRules, always, observed_before, remove_finalizers
from bot.inspection.pauses import Pause
from bot.systems.carvel.controller import find_controller
from bot.systems.carvel.kinds import APP, INSTALL, PACKAGE, RECONCILED, REPOSITORY, in_charge_of
from bot.systems.carvel.status import RECONCILING, Stage, condition

_WATCHED = (APP.kind, INSTALL.kind, REPOSITORY.kind, PACKAGE.kind, SECRET.kind, CONFIG_MAP.kind)


def pause_of(obj: Obj) -> Pause | None:
    """A paused App is still deleted; a paused repository is not."""
    if not (flags := [flag for flag in ("paused", "canceled") if dig(obj, f"spec.{flag}") is True]):
        return None
    return Pause.by_field(obj, f"spec.{flags[0]}")._replace(
        resume=patch(in_charge_of(obj), {"spec": dict.fromkeys(flags, False)}),
        effect="nothing is fetched or deployed, and its status is from before",
        blocks_deletion=obj["kind"] == REPOSITORY.kind,
        key=str(in_charge_of(obj)),
    )


def kick(obj: Obj) -> Fix:
    """An install resumes its App by itself, so the second line is for one that stands alone."""
    ref = Ref.of(obj)
    text = f"Wait for the next sync, or force one by pausing and unpausing {ref.brief}."
    return plan(text, Risk.SAFE, retry(ref, "spec.paused", True), retry(ref, "spec.paused", False))


def with_retry(fix: Fix, obj: Obj) -> Fix:
    """The controller notices a change of the object or of what its spec names. After any other it would back off."""
    is_noticed = any(one.deployer or one.target.kind in _WATCHED for one in fix.changes)
    return fix if is_noticed or not fix.is_ready or deleted_at(obj) else then(fix, *kick(obj).changes)


def last_resort(obj: Obj) -> list[Fix]:
    if obj["kind"] not in (APP.kind, INSTALL.kind):
        return remove_finalizers(obj)
    text = "Or skip the clean-up. Warning: whatever it deployed stays in the cluster, with no owner."
    return [plan(text, Risk.DESTRUCTIVE, set_field(in_charge_of(obj), "spec.noopDelete", True, direct=True))]


_MOMENTS = [f"status.{stage}.{field}" for stage in Stage for field in ("startedAt", "updatedAt")]


def _lag(obj: Obj, now: datetime) -> Lag | None:
    if Ref.of(obj).key not in RECONCILED:
        return None
    if not (current := condition(obj).type):
        return Lag.NO_STATUS
    if current != RECONCILING and observed_before(obj) is not None:  # A run sees a new spec only when it ends.
        return Lag.BEHIND
    moments = (time_at(obj, path) for path in _MOMENTS)
    return Lag.SILENT if now - max(filter(None, moments), default=now) > patience.RETRY else None


_RULES = StageRules(
    paused="carvel.paused",
    deleting="carvel.deleting",
    deletion_stuck="carvel.deletion-stuck",
    no_status="carvel.not-reconciled",
    behind="carvel.not-reconciled",
    controller_down="carvel.controller-down",
)
LIFECYCLE = Lifecycle(find_controller, pause_of, _lag, always, last_resort=last_resort, rules=_RULES)
