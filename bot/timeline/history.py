"""What a system declares of its objects' past. Whatever it leaves out is read by convention.

These run after ranking, and only where something is unwell. Their reads should be `optional`.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.core.findings import Finding, Fix
from bot.core.objects import Obj, conditions_of, created_at, deleted_at, map_at
from bot.core.past import Impact, RecentChange, Sync
from bot.core.reader import Reader
from bot.core.ref import Ref

_GOOD = ("Ready", "Available", "Synced", "Healthy", "Succeeded", "Successful", "PodScheduled", "AbleToScale")
_FIRST_MOMENTS = timedelta(minutes=1)
_BAD = ("Degraded", "Failed", "Stalled", "Error", "ReplicaFailure")


async def since_by_convention(obj: Obj, reader: Reader) -> datetime | None:
    """When its deletion began, or else when the first of its conditions went wrong."""
    wrong = (
        one for one in conditions_of(obj) if (not one.true if one.type in _GOOD else one.true and one.type in _BAD)
    )
    return deleted_at(obj) or min((one.since for one in wrong if one.since), default=None)


async def worked_by_convention(obj: Obj, reader: Reader) -> bool | None:
    """A condition that has been wrong since the object's first moments was never right."""
    ready, born = next((one for one in conditions_of(obj) if one.type == "Ready"), None), created_at(obj)
    if ready and ready.true:
        return True
    if ready and ready.since and born:
        return False if ready.since - born < _FIRST_MOMENTS else None
    return None if map_at(obj, "status") else False


async def _no_say(obj: Obj, reader: Reader, parts: Mapping[Ref, Impact]) -> Impact | None:
    return None


async def _none_recorded(obj: Obj, reader: Reader) -> Sequence[RecentChange]:
    return ()


async def _no_way_back(obj: Obj, reader: Reader, cause: Finding, changes: Sequence[RecentChange]) -> Fix | None:
    return None


class History(NamedTuple):
    since: Callable[[Obj, Reader], Awaitable[datetime | None]] = since_by_convention
    """When it stopped being well, by its own status."""
    has_worked: Callable[[Obj, Reader], Awaitable[bool | None]] = worked_by_convention
    """Whether it ever did its job. This tells "the previous version still serves" from "it never ran"."""
    impact: Callable[[Obj, Reader, Mapping[Ref, Impact]], Awaitable[Impact | None]] = _no_say
    """For what serves by itself, as a Deployment does, well or not. None combines its children's, which it is given."""
    if_unwell: Callable[[Obj, str], Impact | None] = lambda obj, rule: None
    """What a fault under this rule costs, where no part of it is hurt. None if that only keeps changes from it."""
    changes: Callable[[Obj, Reader], Awaitable[Sequence[RecentChange]]] = _none_recorded
    """What its revisions and records show, the most telling first. Who wrote its fields is added for every system."""
    rollback: Callable[[Obj, Reader, Finding, Sequence[RecentChange]], Awaitable[Fix | None]] = _no_way_back
    """The way back to a version that worked, unless that would not mend this cause."""
    sync: Callable[[Obj], Sync | None] = lambda obj: None
    """For what applies its manifests at intervals."""


HistoryOf = Callable[[Obj, Reader], Awaitable[History]]
