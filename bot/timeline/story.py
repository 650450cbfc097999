"""A ranked diagnosis, told on: since when, how bad, what changed, and the way back."""

import asyncio
import logging
from collections.abc import Awaitable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import TypeVar

from bot.core.changes import Op
from bot.core.findings import Diagnosis, Finding, Fix, Verdict
from bot.core.objects import Obj, created_at
from bot.core.past import Impact, RecentChange
from bot.core.reader import Reader
from bot.core.ref import Ref, controller_of
from bot.core.walk import Walk
from bot.inspection import patience
from bot.timeline.history import History, HistoryOf
from bot.timeline.impact import UNHARMED, impact_of
from bot.timeline.writers import creation, later_writes

T = TypeVar("T")

SHORTLY_BEFORE = timedelta(days=1)
_MOST_CHANGES = 6
_MOST_BESIDE = 40
_Path = Sequence[tuple[Obj, History]]

log = logging.getLogger(__name__)


async def with_its_past(found: Diagnosis, walk: Walk, reader: Reader, history_of: HistoryOf) -> Diagnosis:
    if found.verdict is Verdict.HEALTHY:
        return replace(found, impact=UNHARMED)
    if found.verdict is Verdict.UNKNOWN or found.cause is None:
        return found
    path = await _path_of(found, walk, reader, history_of)
    since, refs = await _spared(_since_along(path, reader)), {Ref.of(obj) for obj, _ in path}
    beside = [obj for node in found.tree.walk() if node.ref not in refs and (obj := walk.objects.get(node.ref))]
    nearby = [(obj, await history_of(obj, reader)) for obj in beside[:_MOST_BESIDE]]
    own, nearby = ([step for step in steps if reader.is_own(step[0])] for steps in (path, nearby))
    impact, changes = await asyncio.gather(
        _spared(impact_of(found.target, walk, reader, history_of)),
        _spared(_changes(own, nearby, since, found.cause, reader)),
    )
    way_back = await _spared(_way_back(own, found.cause, changes or (), reader))
    findings = (_with_rollback(found.cause, way_back), *found.findings[1:]) if way_back else found.findings
    return replace(found, findings=findings, since=since, impact=impact, recent_changes=changes or ())


async def extent_of(
    ref: Ref, walk: Walk, reader: Reader, history_of: HistoryOf
) -> tuple[datetime | None, Impact | None]:
    """Since when, and how bad, for one of many objects."""
    path = await _path_of(walk.diagnosis(ref), walk, reader, history_of)
    return await _spared(_since_along(path, reader)), await _spared(impact_of(ref, walk, reader, history_of))


async def _path_of(found: Diagnosis, walk: Walk, reader: Reader, history_of: HistoryOf) -> _Path:
    refs = dict.fromkeys(
        (found.target, *(node.ref for node in found.path), *(one.object for one in found.findings[:1]))
    )
    return [(obj, await history_of(obj, reader)) for ref in refs if (obj := walk.objects.get(ref))]


async def all_changes(objects: Sequence[Obj], reader: Reader, history_of: HistoryOf) -> list[RecentChange]:
    """Whether or not anything is wrong. A write is left out where a revision tells what it did."""
    steps = [(obj, await history_of(obj, reader)) for obj in objects]
    recorded = await _spared(_recorded_changes(steps, reader)) or []
    told = {(change.object, change.by) for change in recorded if not change.minor}
    writes = [one for obj in objects for one in later_writes(obj, reader) if (one.object, one.by) not in told]
    return [*dict.fromkeys((*recorded, *writes, *(creation(obj, reader) for obj in objects if not controller_of(obj))))]


async def _since_along(path: _Path, reader: Reader) -> datetime | None:
    """The earliest, since retries and new Pods reset their own clocks. But nothing fails before it exists."""
    told = await asyncio.gather(*(history.since(obj, reader) for obj, history in path))
    moments = [moment for moment in told if moment and moment <= reader.now]
    return max(filter(None, (min(moments), created_at(path[0][0])))) if moments else None


async def _changes(
    path: _Path, nearby: _Path, since: datetime | None, cause: Finding, reader: Reader
) -> tuple[RecentChange, ...]:
    """What revisions show comes before the bare fact of a write. Beside the path, only what came with it counts."""
    start = since or reader.now
    recorded, others = await asyncio.gather(_recorded_changes(path, reader), _recorded_changes(nearby, reader))
    recorded += [one for one in others if not one.minor and one.at and one.at >= start - patience.RUN]
    told = {(change.object, change.by) for change in recorded if not change.minor}
    writes = [one for obj, _ in path for one in later_writes(obj, reader, cause) if (one.object, one.by) not in told]
    writes.sort(key=lambda change: change.at or reader.now, reverse=True)
    changes = sorted(dict.fromkeys((*recorded, *writes)), key=lambda change: change.minor)
    if all(change.minor for change in changes) and created_at(path[0][0] if path else {}):
        changes.insert(len(writes), creation(path[0][0], reader))
    return tuple(one for one in changes if one.at is None or one.at >= start - SHORTLY_BEFORE)[:_MOST_CHANGES]


async def _recorded_changes(objects: _Path, reader: Reader) -> list[RecentChange]:
    return [one for some in await asyncio.gather(*(its.changes(obj, reader) for obj, its in objects)) for one in some]


async def _way_back(path: _Path, cause: Finding, changes: Sequence[RecentChange], reader: Reader) -> Fix | None:
    """The outermost one, since that takes the others with it."""
    for obj, history in path if cause.state is Verdict.FAILING else ():
        if fix := await history.rollback(obj, reader, cause, changes):
            return fix
    return None


def _with_rollback(cause: Finding, rollback: Fix) -> Finding:
    """What mends the new version without ado, or supplies what it lacks, stays ahead of going back."""
    fixes = [fix for fix in cause.fixes if fix.changes != rollback.changes]
    place = sum(fix.is_effortless or _only_supplies(fix) or bool(fix.source) for fix in fixes[:1])
    return replace(cause, fixes=(*fixes[:place], rollback, *fixes[place:]))


def _only_supplies(fix: Fix) -> bool:
    return {one.op for one in fix.changes} - {Op.RETRY} == {Op.CREATE}


async def _spared(work: Awaitable[T]) -> T | None:
    """A malformed record of the past must not cost the cause."""
    try:
        return await work
    except Exception:
        log.exception("reading the past failed")
        return None
