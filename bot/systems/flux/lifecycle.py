"""Flux's controllers. Nothing turns Ready off when one stops, so it is always checked."""

from datetime import datetime

from bot.core.findings import Evidence, Finding, Fix, Verdict, about
from bot.core.objects import Condition, Obj, dig, int_at, maps_at, text_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.selectors import Selector
from bot.inspection.controllers import Controller, Installation
from bot.inspection.lifecycle import Lag, Lifecycle, always, remove_finalizers
from bot.inspection.pauses import Pause
from bot.systems.flux.kinds import CHARTS, KUSTOMIZATION, NAMESPACES, RELEASE

_CONTROLLERS = {
    name: Installation(
        f"{name}-controller", Selector.of({"app": f"{name}-controller"}), NAMESPACES, f"{name}-controller"
    )
    for name in ("source", "kustomize", "helm")
}
SOURCE_CONTROLLER = _CONTROLLERS["source"]


async def _controller(obj: Obj, reader: Reader) -> Controller:
    return await _CONTROLLERS[Ref.of(obj).group.partition(".")[0]].find(obj, reader)


def is_behind(obj: Obj) -> bool:
    """status.observedGeneration lags for as long as an object fails. That of its conditions does not."""
    observed = max((int_at(one, "observedGeneration") for one in maps_at(obj, "status.conditions")), default=0)
    return 0 < observed < int_at(obj, "metadata.generation")


def _lag(obj: Obj, now: datetime) -> Lag | None:
    if obj["kind"] == CHARTS.kind and text_at(obj, "spec.type") == "oci":
        return None  # It is never fetched. Its errors show on each HelmChart.
    if not maps_at(obj, "status.conditions"):
        return Lag.NO_STATUS
    return Lag.BEHIND if is_behind(obj) else Lag.SILENT


def _pause(obj: Obj) -> Pause | None:
    if dig(obj, "spec.suspend") is not True:
        return None
    is_source = obj["kind"] not in (KUSTOMIZATION.kind, RELEASE.kind)
    effect = (
        "nothing new is fetched, although it and what uses this source stay Ready"
        if is_source
        else "nothing new is applied"
    )
    return Pause.by_field(obj, "spec.suspend")._replace(effect=effect)


LIFECYCLE = Lifecycle(
    _controller,
    _pause,
    _lag,
    always,
    last_resort=lambda obj: remove_finalizers(obj, "leaves all that it deployed running"),
)


def in_progress(obj: Obj, said: Condition) -> Finding:
    evidence, wait = [Evidence.of_condition(obj, said)], Fix("Wait for Flux.", Ref.of(obj).kubectl("get", "--watch"))
    says = "is in progress" if said.status == "Unknown" else "waits"
    return about(
        obj, "flux.in-progress", says, evidence, wait, quote=said.message, state=Verdict.PROGRESSING, symptom=True
    )
