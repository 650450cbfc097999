"""The operator, how an object shows that it waits for it, and what is left of earlier syncs."""

from datetime import datetime, timedelta

from bot.core.objects import Obj, condition_of, int_at, text_at, time_at
from bot.core.past import Impact, Level
from bot.core.reader import Reader
from bot.core.selectors import Selector
from bot.core.wording import day, span_in
from bot.inspection import patience
from bot.inspection.controllers import Installation
from bot.inspection.lifecycle import Lag, Lifecycle, always
from bot.systems.externalsecrets.kinds import EXTERNAL_SECRET, NAMESPACES
from bot.timeline.history import History, worked_by_convention

_OPERATOR = Installation(
    "the External Secrets Operator", Selector.of({"app.kubernetes.io/name": "external-secrets"}), NAMESPACES
)


def syncs_once(obj: Obj) -> bool:
    policy = text_at(obj, "spec.refreshPolicy")
    return policy == "CreatedOnce" or (policy != "OnChange" and not _interval(obj))


def is_changed(obj: Obj) -> bool:
    """Since its last successful sync."""
    synced = text_at(obj, "status.syncedResourceVersion").partition("-")[0][:18]
    return synced.isdecimal() and int(synced) < int_at(obj, "metadata.generation")


def _interval(obj: Obj) -> timedelta:
    return span_in(text_at(obj, "spec.refreshInterval") or "1h")


def _lag(obj: Obj, now: datetime) -> Lag | None:
    ready = condition_of(obj, "Ready")
    if not ready.status:
        return Lag.NO_STATUS
    if not ready.true or syncs_once(obj):
        return None
    if is_changed(obj):
        return Lag.BEHIND
    age = patience.elapsed(time_at(obj, "status.refreshTime"), now)
    return Lag.SILENT if age > _interval(obj) + patience.MOMENT else None


async def _has_worked(obj: Obj, reader: Reader) -> bool | None:
    if obj["kind"] != EXTERNAL_SECRET.kind:
        return await worked_by_convention(obj, reader)
    return bool(time_at(obj, "status.refreshTime")) and condition_of(obj, "Ready").reason != "SecretMissing"


def _if_unwell(obj: Obj, rule: str) -> Impact | None:
    last, reason = time_at(obj, "status.refreshTime"), condition_of(obj, "Ready").reason
    if obj["kind"] != EXTERNAL_SECRET.kind:
        return Impact(Level.DEGRADED, "No ExternalSecret can sync from it. The Secrets that they wrote stay.")
    if reason == "SecretDeleted":
        return Impact(Level.DOWN, "Its Secret has been deleted, so no Pod that needs it can start.")
    if not last or reason == "SecretMissing":
        return Impact(Level.NEVER_RAN, "It has never written its Secret.")
    if reason == "SecretSynced" and rule == "externalsecrets.remote-key-missing":
        return Impact(Level.DEGRADED, "Its Secret has lost that key.")
    return Impact(Level.STALE, f"The old Secret still serves, as synced on {day(last)}. None of its keys is refreshed.")


LIFECYCLE = Lifecycle(_OPERATOR.find, pause=lambda obj: None, lag=_lag, expects_status=always)
HISTORY = History(has_worked=_has_worked, if_unwell=_if_unwell)
