"""The controller behind a binding, and how a binding shows that it waits for it. A binding cannot be paused."""

from datetime import datetime

from bot.core.objects import Obj, condition_of
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.selectors import Selector
from bot.inspection.controllers import Controller, Installation
from bot.inspection.lifecycle import Lag, Lifecycle, StageRules, always, observed_before, remove_finalizers
from bot.systems.servicebinding.binding import complaint_of
from bot.systems.servicebinding.kinds import CONTROLLER_NAMESPACES, OPERATOR_BINDING

_UPSTREAM = Selector.of({"control-plane": "service-binding-controller-manager"})
_NAMES = r"service-?binding-(?:operator|controller)"
_OPERATOR = Installation("the Service Binding Operator", _UPSTREAM, CONTROLLER_NAMESPACES, _NAMES)


async def _controller(obj: Obj, reader: Reader) -> Controller:
    """Other controllers implement servicebinding.io under names of their own, so not finding one proves nothing."""
    found = await _OPERATOR.find(obj, reader)
    return found if Ref.of(obj).group == OPERATOR_BINDING.group else found._replace(name="its controller", absent=False)


def _lag(obj: Obj, now: datetime) -> Lag | None:
    if observed_before(obj):
        return Lag.BEHIND
    return None if condition_of(obj, "Ready").true or complaint_of(obj).type else Lag.NO_STATUS


_IDLE = "servicebinding.not-reconciled"
LIFECYCLE = Lifecycle(
    _controller,
    pause=lambda obj: None,
    lag=_lag,
    expects_status=always,
    last_resort=lambda obj: remove_finalizers(obj, "leaves the workload with a mount of a Secret that may vanish"),
    rules=StageRules(deletion_stuck=_IDLE, no_status=_IDLE, behind=_IDLE, controller_down=_IDLE),
)
