"""What a failure of the Ansible operator's objects costs: the hosts keep running, and stop being configured."""

from collections.abc import Mapping

from bot.core.objects import Obj, condition_of
from bot.core.past import Impact, Level
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.timeline.history import History, worked_by_convention


async def _has_worked(obj: Obj, reader: Reader) -> bool | None:
    """Ready says only that a run can be scheduled."""
    runs = condition_of(obj, "Successful")
    return (runs.true or None) if runs.status else await worked_by_convention(obj, reader)


async def _impact(obj: Obj, reader: Reader, parts: Mapping[Ref, Impact]) -> Impact | None:
    """A failed run is no outage of anything in the cluster."""
    if condition_of(obj, "Successful").false:
        return Impact(Level.DEGRADED, "Its last run failed, so its hosts may be configured only in part.")
    return None


HISTORY = History(has_worked=_has_worked, impact=_impact)
