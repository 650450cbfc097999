"""The past of an XR: the revisions of its Composition, and whether it was ever Ready."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.core.changes import Risk
from bot.core.findings import Finding, Fix
from bot.core.objects import Obj, condition_of, conditions_of, created_at, event_time, name_of, text_at
from bot.core.past import Impact, Level, RecentChange, Sync
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import listed
from bot.fixes.plans import edit, nested
from bot.inspection import patience
from bot.inspection.reports import message_of
from bot.systems.crossplane.composites.tree import author_of
from bot.systems.crossplane.compositions.pipeline import (
    Pipeline,
    machinery_of,
    machinery_path,
    revisions_of,
    running_pipeline,
)
from bot.systems.crossplane.kinds import Shape
from bot.systems.crossplane.status import shape_in
from bot.timeline.history import History, since_by_convention, worked_by_convention
from bot.timeline.writers import later_writes

# Crossplane's default of a minute, with its jitter.
_POLL = timedelta(seconds=70)
_SELECTED = "Selected composition revision: "
_ONLY_UNREADY = (
    "crossplane.never-reports-ready",
    "crossplane.nothing-marks-ready",
    "crossplane.auto-ready-too-early",
    "crossplane.readiness-check-fails",
)


class _Move(NamedTuple):
    """From one revision to the next."""

    at: datetime | None
    previous: str
    what: str


async def _has_worked(obj: Obj, reader: Reader) -> bool | None:
    """Crossplane sets Ready only once it has applied something."""
    if not condition_of(obj, "Ready").status:
        return (
            condition_of(obj, "Healthy").true
            or condition_of(obj, "Established").true
            or (None if not conditions_of(obj) else False)
        )
    return await worked_by_convention(obj, reader)


def _if_unwell(obj: Obj, rule: str) -> Impact | None:
    if rule in _ONLY_UNREADY:
        return Impact(Level.NONE, "Its resources work. Only what waits for it to be Ready is held up.")
    if rule == "crossplane.no-value":
        return Impact(Level.DEGRADED, "It runs with a setting that makes no sense.")
    return Impact(Level.DOWN, f"{Ref.of(obj).brief} is unavailable.") if rule == "crossplane.unavailable" else None


async def _last_move(xr: Obj, reader: Reader) -> _Move | None:
    """By the revisions, or where they cannot be read by the XR's Events, which last an hour."""
    name, born = text_at(machinery_of(xr), "compositionRevisionRef.name"), created_at(xr)
    if not name or not born or await shape_in(xr, reader) is not Shape.COMPOSITE:
        return None
    pipeline = await running_pipeline(xr, reader, optional=True)
    events = [event for event in await reader.events(xr) if message_of(event).startswith(_SELECTED)]
    earlier = [other for event in events if (other := message_of(event).removeprefix(_SELECTED)) != name]
    made = created_at(pipeline.obj) if pipeline.number else None
    if made and (made > born or earlier):
        revisions = (await revisions_of(pipeline.composition, reader, optional=True)).items
        older = [one for one in map(Pipeline.of, revisions) if one.number < pipeline.number]
        if before := next((one for one in older if name_of(one.obj) in earlier), next(iter(older), None)):
            steps = listed(step.name for step in pipeline.steps if before.step(step.name) != step)
            what = f"it went from revision {before.number} to {pipeline.number} of {pipeline.composition.brief}"
            return _Move(made, name_of(before.obj), what + f", which changes step {steps}" * bool(steps))
    if not earlier:
        return None
    return _Move(
        event_time(events[0]),
        earlier[0],
        f"it went from revision {earlier[0]} to {name} of {pipeline.composition.brief}",
    )


async def _changes(obj: Obj, reader: Reader) -> Sequence[RecentChange]:
    move = await _last_move(obj, reader)
    return [RecentChange(move.at, Ref.of(obj), "", move.what)] if move else []


async def _rollback(xr: Obj, reader: Reader, cause: Finding, changes: Sequence[RecentChange]) -> Fix | None:
    """Unless the trouble began before the move, or the XR itself has been changed since."""
    move, since = await _last_move(xr, reader), await since_by_convention(xr, reader)
    if (
        not (move and move.at)
        or (since and since < move.at - patience.MOMENT)
        or await _has_worked(xr, reader) is False
    ):
        return None
    if any(one.at and one.at > move.at for one in later_writes(xr, reader)) or not any(
        one.what == move.what for one in changes
    ):
        return None
    pin = {"compositionUpdatePolicy": "Manual", "compositionRevisionRef": {"name": move.previous}}
    warning = "It then gets no update until compositionUpdatePolicy is Automatic again."
    intent = f"Go back to revision {move.previous} of its Composition: pin that"
    return edit(author_of(xr), intent, nested(machinery_path(xr), pin), Risk.DISRUPTIVE, warning=warning)


def _sync(obj: Obj) -> Sync | None:
    return Sync(Ref.of(obj), _POLL) if machinery_of(obj).get("resourceRefs") else None


HISTORY = History(has_worked=_has_worked, if_unwell=_if_unwell, changes=_changes, rollback=_rollback, sync=_sync)
