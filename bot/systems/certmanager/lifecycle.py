"""The controller, and what a certificate's dates say about its past and its cost."""

from collections.abc import Mapping
from datetime import datetime

from bot.core.objects import Obj, condition_of, created_at, deleted_at, int_at, time_at
from bot.core.past import Impact, Level
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.selectors import Selector
from bot.core.wording import day, duration
from bot.inspection import patience
from bot.inspection.controllers import Installation
from bot.inspection.lifecycle import Lag, Lifecycle, always, lag_by_convention
from bot.systems.certmanager.kinds import CERTIFICATE, CLUSTER_ISSUER, ISSUER, NAMESPACES
from bot.timeline.history import History, since_by_convention, worked_by_convention

_LABELS = {"app.kubernetes.io/name": "cert-manager", "app.kubernetes.io/component": "controller"}
_CONTROLLER = Installation("cert-manager", Selector.of(_LABELS), NAMESPACES, r"cert-manager(?:-controller)?$")


def has_expired(certificate: Obj, now: datetime) -> bool:
    """No timer turns Ready off at that moment. An object with no creation time has dates that were made up."""
    end = time_at(certificate, "status.notAfter") if created_at(certificate) else None
    return bool(end and end <= now) or condition_of(certificate, "Ready").reason == "Expired"


def _lag(obj: Obj, now: datetime) -> Lag | None:
    renewal = time_at(obj, "status.renewalTime")
    is_idle = renewal and renewal < now - patience.MOMENT and not condition_of(obj, "Issuing").status
    return lag_by_convention(obj, now) or (Lag.SILENT if is_idle else None)


async def _has_worked(obj: Obj, reader: Reader) -> bool | None:
    if obj["kind"] != CERTIFICATE.kind:
        return await worked_by_convention(obj, reader)
    return bool(time_at(obj, "status.notAfter")) and condition_of(obj, "Ready").reason != "IncorrectCertificate"


async def _since(obj: Obj, reader: Reader) -> datetime | None:
    issuing = condition_of(obj, "Issuing")
    return min(filter(None, (await since_by_convention(obj, reader), issuing.since)), default=None)


async def _impact(obj: Obj, reader: Reader, parts: Mapping[Ref, Impact]) -> Impact | None:
    """What a Certificate's Secret holds decides, however its current attempt fares."""
    ready, end = condition_of(obj, "Ready"), time_at(obj, "status.notAfter")
    if obj["kind"] != CERTIFICATE.kind or deleted_at(obj) or not ready.status:
        return None
    if not (end and await _has_worked(obj, reader)):
        level = Level.DOWN if int_at(obj, "status.revision") else Level.NEVER_RAN
        return None if ready.true else Impact(level, "It has no certificate to serve.")
    if has_expired(obj, reader.now):
        return Impact(Level.DOWN, f"Its certificate expired on {day(end)}, so clients refuse it.")
    if ready.true and not condition_of(obj, "Issuing").true and not parts:
        return None
    return Impact(Level.STALE, f"The current certificate still serves, for {duration(end - reader.now)} more.")


def _if_unwell(obj: Obj, rule: str) -> Impact | None:
    if obj["kind"] in (ISSUER.kind, CLUSTER_ISSUER.kind):
        return Impact(Level.DEGRADED, "It issues and renews nothing. What it issued earlier stays valid.")
    end = time_at(obj, "status.notAfter")
    return Impact(Level.STALE, f"The current certificate still serves, until {day(end)}.") if end else None


LIFECYCLE = Lifecycle(_CONTROLLER.find, pause=lambda obj: None, lag=_lag, expects_status=always)
HISTORY = History(_since, _has_worked, _impact, _if_unwell)
