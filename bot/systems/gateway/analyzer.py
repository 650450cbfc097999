"""The conditions that matter lie under each parent of a route and each listener of a Gateway."""

from datetime import datetime

from bot.core.analysis import Analysis
from bot.core.objects import Obj, deleted_at, int_at, map_at, maps_at
from bot.core.past import Impact, Level
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.inspection.lifecycle import Expectation, Lag, Lifecycle
from bot.systems.gateway.conditions import faults_in, reported
from bot.systems.gateway.gateways import analyze_gateway
from bot.systems.gateway.kinds import GATEWAY, GATEWAY_CLASS
from bot.systems.gateway.routes import analyze_route
from bot.timeline.history import History


async def analyze(obj: Obj, reader: Reader) -> Analysis:
    if deleted_at(obj):
        return Analysis()
    if obj["kind"] == GATEWAY_CLASS.kind:
        complaints = [await reported(obj, one, "is not usable", reader) for one in faults_in(obj.get("status"))]
        return Analysis(findings=[found for one in complaints for found in one.findings])
    return await (analyze_gateway if obj["kind"] == GATEWAY.kind else analyze_route)(obj, reader)


def _holders(obj: Obj) -> list[Obj]:
    return [map_at(obj, "status"), *maps_at(obj, "status.parents"), *maps_at(obj, "status.listeners")]


def _lag(obj: Obj, now: datetime) -> Lag | None:
    """The API server writes a Pending condition by default, which is no sign of a controller."""
    written = [one for holder in _holders(obj) for one in maps_at(holder, "conditions")]
    written = [one for one in written if one.get("message") != "Waiting for controller"]
    if not written:
        return Lag.NO_STATUS
    observed = max(int_at(one, "observedGeneration") for one in written)
    return Lag.BEHIND if 0 < observed < int_at(obj, "metadata.generation") else None


async def _expects_status(obj: Obj, reader: Reader) -> Expectation:
    """A route that names only a mesh's Service, or nothing, may never get one."""
    return Expectation.PERHAPS if obj["kind"] == GATEWAY_CLASS.kind or "Route" in obj["kind"] else Expectation.ALWAYS


async def _since(obj: Obj, reader: Reader) -> datetime | None:
    moments = (one.since for holder in _holders(obj) for one in faults_in(holder))
    return deleted_at(obj) or min(filter(None, moments), default=None)


def _if_unwell(obj: Obj, rule: str) -> Impact:
    parts = maps_at(obj, "status.parents") or maps_at(obj, "status.listeners")
    sound = [part for part in parts if not faults_in(part)]
    if sound and len(sound) < len(parts) and not faults_in(obj.get("status")):
        what = "parents" if "Route" in obj["kind"] else "listeners"
        return Impact(Level.DEGRADED, f"{len(sound)} of its {len(parts)} {what} still serve.")
    return Impact(Level.DOWN, f"{Ref.of(obj).brief} does not route as it should.")


LIFECYCLE = Lifecycle(pause=lambda obj: None, lag=_lag, expects_status=_expects_status)
HISTORY = History(_since, if_unwell=_if_unwell)
