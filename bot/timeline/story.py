"""A ranked diagnosis, told on: since when, how bad, what changed, and the way back."""

import asyncio
import logging
from collections.abc import Awaitable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import TypeVar

from bot.core.findings import Diagnosis, Finding, Fix, Verdict
from bot.core.objects import Obj, created_at
from bot.core.past import RecentChange
from bot.core.reader import Reader
from bot.core.walk import Walk
from bot.timeline.history import History, HistoryOf
from bot.timeline.impact import UNHARMED, impact_of
from bot.timeline.writers import creation, later_writes

T = TypeVar("T")

SHORTLY_BEFORE = timedelta(days=1)
_MOST_CHANGES = 6

log = logging.getLogger(__name__)


async def with_its_past(found: Diagnosis, walk: Walk, reader: Reader, history_of: HistoryOf) -> Diagnosis:
    if found.verdict is Verdict.HEALTHY:
        return replace(found, impact=UNHARMED)
    if found.verdict is Verdict.UNKNOWN or found.cause is None:
        return found
    refs = dict.fromkeys((found.target, *(node.ref for node in found.path), found.cause.object))
    path = [(obj, await history_of(obj, reader)) for ref in refs if (obj := walk.objects.get(ref))]
    since, own = since_along(path, reader.now), [step for step in path if reader.is_own(step[0])]
    impact, changes, way_back = await asyncio.gather(
        _spared(impact_of(found.target, walk, reader, history_of)),
        _spared(_changes(own, since, found.cause, reader)),
        _spared(_way_back(own, found.cause, reader)),
    )
    findings = (_with_rollback(found.cause, way_back), *found.findings[1:]) if way_back else found.findings
    return replace(found, findings=findings, since=since, impact=impact, recent_changes=changes or ())


def since_along(path: Sequence[tuple[Obj, History]], now: datetime) -> datetime | None:
    """The earliest, since retries and new Pods reset their own clocks. But nothing fails before it exists."""
    moments = [moment for obj, history in path if (moment := history.since(obj)) and moment <= now]
    return max(filter(None, (min(moments), created_at(path[0][0])))) if moments else None


async def _changes(
    path: Sequence[tuple[Obj, History]], since: datetime | None, cause: Finding, reader: Reader
) -> tuple[RecentChange, ...]:
    """What revisions show comes before the bare fact of a write."""
    recorded = [one for some in await asyncio.gather(*(its.changes(obj, reader) for obj, its in path)) for one in some]
    told = {(change.object, change.by) for change in recorded}
    writes = [one for obj, _ in path for one in later_writes(obj, reader, cause) if (one.object, one.by) not in told]
    writes.sort(key=lambda change: change.at or reader.now, reverse=True)
    start = (since or reader.now) - SHORTLY_BEFORE
    changes = dict.fromkeys((*recorded, *writes)) or [creation(obj, reader) for obj, _ in path[:1] if created_at(obj)]
    return tuple(change for change in changes if change.at is None or change.at >= start)[:_MOST_CHANGES]


async def _way_back(path: Sequence[tuple[Obj, History]], cause: Finding, reader: Reader) -> Fix | None:
    """The outermost one, since that takes the others with it."""
    for obj, history in path if cause.state is Verdict.FAILING else ():
        if fix := await history.rollback(obj, reader, cause):
            return fix
    return None


def _with_rollback(cause: Finding, rollback: Fix) -> Finding:
    """A fix that is ready to paste mends the new version, and stays ahead of going back."""
    fixes = [fix for fix in cause.fixes if fix.changes != rollback.changes or not fix.changes]
    place = int(bool(fixes) and fixes[0].is_ready)
    return replace(cause, fixes=(*fixes[:place], rollback, *fixes[place:]))


async def _spared(work: Awaitable[T]) -> T | None:
    """A malformed record of the past must not cost the cause."""
    try:
        return await work
    except Exception:
        log.exception("reading the past failed")
        return None
