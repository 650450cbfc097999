"""What a system declares of its objects' past. Whatever it leaves out is read by convention.

These run after ranking, and only where something is unwell. Their reads should be `optional`.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from bot.core.findings import Finding, Fix
from bot.core.objects import Obj, conditions_of, created_at, deleted_at, int_at, map_at
from bot.core.past import Impact, RecentChange
from bot.core.reader import Reader
from bot.core.ref import Ref

_GOOD = ("Ready", "Available", "Synced", "Healthy", "Succeeded")
_BAD = ("Degraded", "Failed", "Stalled", "Error")


def since_by_convention(obj: Obj) -> datetime | None:
    """When its deletion began, or else when the first of its conditions went wrong."""
    wrong = (
        one for one in conditions_of(obj) if (not one.true if one.type in _GOOD else one.true and one.type in _BAD)
    )
    return deleted_at(obj) or min((one.since for one in wrong if one.since), default=None)


async def worked_by_convention(obj: Obj, reader: Reader) -> bool | None:
    """A condition that has been wrong since the object's first minute, under its first spec, was never right."""
    ready, born = next((one for one in conditions_of(obj) if one.type == "Ready"), None), created_at(obj)
    if ready and ready.true:
        return True
    if int_at(obj, "metadata.generation") != 1:
        return None
    from_the_start = ready and ready.since and born and (ready.since - born).total_seconds() < 60
    return False if from_the_start or not map_at(obj, "status") else None


async def _no_say(obj: Obj, reader: Reader, parts: Mapping[Ref, Impact]) -> Impact | None:
    return None


async def _none_recorded(obj: Obj, reader: Reader) -> Sequence[RecentChange]:
    return ()


async def _no_way_back(obj: Obj, reader: Reader, cause: Finding) -> Fix | None:
    return None


class History(NamedTuple):
    since: Callable[[Obj], datetime | None] = since_by_convention
    """When it stopped being well, by its own status."""
    has_worked: Callable[[Obj, Reader], Awaitable[bool | None]] = worked_by_convention
    """Whether it ever did its job. This tells "the previous version still serves" from "it never ran"."""
    impact: Callable[[Obj, Reader, Mapping[Ref, Impact]], Awaitable[Impact | None]] = _no_say
    """For what serves by itself, as a Deployment does, well or not. None combines its children's, which it is given."""
    changes: Callable[[Obj, Reader], Awaitable[Sequence[RecentChange]]] = _none_recorded
    """What its revisions and records show, the most telling first. Who wrote its fields is added for every system."""
    rollback: Callable[[Obj, Reader, Finding], Awaitable[Fix | None]] = _no_way_back
    """The way back to a version that worked, unless that would not mend this cause."""


HistoryOf = Callable[[Obj, Reader], Awaitable[History]]
