"""A workload's past: what its latest revision changed, and the way back to the one before."""

from collections.abc import Sequence
from datetime import datetime

from bot.core.changes import Risk
from bot.core.findings import Finding, Fix
from bot.core.kinds import AUTOSCALER, STATEFUL_SET
from bot.core.objects import Obj, condition_of, created_at, dig, int_at
from bot.core.past import RecentChange
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import listed
from bot.fixes.plans import delete, edit, nested, plan
from bot.inspection import patience
from bot.inspection.pods import pods_of
from bot.inspection.revisions import Revision, revisions_of, undo
from bot.systems.workloads import serving
from bot.systems.workloads.pods.state import is_ready
from bot.timeline.differences import differences, in_words
from bot.timeline.history import History, since_by_convention
from bot.timeline.writers import writer_of


async def _since(obj: Obj, reader: Reader) -> datetime | None:
    """A rollout that never finished has been wrong from its start, however often its Pods were replaced."""
    moments = [await since_by_convention(obj, reader)]
    if serving.is_rolling(obj):
        moments += [created_at(latest.obj) for latest in (await revisions_of(obj, reader))[:1] if not latest.is_reused]
    if obj["kind"] == AUTOSCALER.kind and (active := condition_of(obj, "ScalingActive")).false:
        moments.append(active.since)
    return min(filter(None, moments), default=None)


async def _changes(obj: Obj, reader: Reader) -> Sequence[RecentChange]:
    revisions = await revisions_of(obj, reader)
    if len(revisions) < 2 or not (what := in_words(_last_good(revisions).template, revisions[0].template)):
        return ()
    write = writer_of(obj, reader, "spec.template")
    at = (write.at if write else None) if revisions[0].is_reused else created_at(revisions[0].obj)
    # Someone who wrote another field later is not who made this revision.
    is_author = write and write.at and at and (write.at <= at + patience.MOMENT or len(reader.writes(obj)) <= 2)
    return [RecentChange(at, Ref.of(obj), write.manager if write and is_author else "", what)]


async def _rollback(obj: Obj, reader: Reader, cause: Finding, changes: Sequence[RecentChange]) -> Fix | None:
    """Only where the revision before worked. What something deploys again can go back only by its images."""
    revisions, ref = await revisions_of(obj, reader), Ref.of(obj)
    if len(revisions) < 2 or not serving.is_rolling(obj) or dig(obj, "spec.paused"):
        return None
    if not await _worked_before(obj, revisions[0], reader):
        return None
    if not (await reader.manager_of(obj)).absent:
        return _earlier_images(ref, _last_good(revisions), revisions[0]) if cause.rule == "source.not-found" else None
    number = _last_good(revisions).number
    steps = [undo(ref, number)]
    if ref.key == STATEFUL_SET.key:  # It would wait for ever for the broken Pod to become ready.
        steps += [delete(Ref.of(pod)) for pod in (await pods_of(obj, reader)).items if not is_ready(pod)]
    return plan(f"Go back to revision {number} of {ref.brief}, which worked.", Risk.DISRUPTIVE, *steps)


def _earlier_images(ref: Ref, good: Revision, bad: Revision) -> Fix | None:
    spec: Obj = {}
    for one in differences(good.template, bad.template):
        if len(one.path) == 4 and one.path[-1] == "image" and one.before and one.after:
            spec.setdefault(one.path[1], []).append({"name": one.path[2], "image": one.before})
    images = listed(entry["image"] for entries in spec.values() for entry in entries)
    intent = f"Go back to the image that worked, {images},"
    return edit(ref, intent, nested("spec.template.spec", spec), Risk.DISRUPTIVE) if spec else None


async def _worked_before(obj: Obj, latest: Revision, reader: Reader) -> bool:
    lost, made = condition_of(obj, "Available").since, created_at(latest.obj)
    fell_with_it = lost and made and lost >= made - patience.MOMENT and await serving.has_served(obj, reader)
    return bool(fell_with_it or await serving.ready_and_old(obj, reader))


def _last_good(revisions: Sequence[Revision]) -> Revision:
    return next((one for one in revisions[1:] if int_at(one.obj, "status.readyReplicas")), revisions[1])


HISTORY = History(_since, impact=serving.impact, if_unwell=serving.if_unwell, changes=_changes, rollback=_rollback)
