"""What a binding's failure costs its workload, and who last wrote that."""

from collections.abc import Sequence

from bot.core.objects import Obj, condition_of, text_at
from bot.core.past import Impact, Level, RecentChange
from bot.core.reader import Reader
from bot.systems.servicebinding.binding import Binding
from bot.timeline.history import History
from bot.timeline.writers import later_writes


def _if_unwell(obj: Obj, rule: str) -> Impact | None:
    if rule == "servicebinding.injection-removed":
        return Impact(Level.DEGRADED, "Its workload's new Pods start without the binding.")
    if text_at(obj, "status.secret") or text_at(obj, "status.binding.name") or condition_of(obj, "Ready").true:
        return Impact(Level.STALE, "What it bound earlier is still in place, but no change reaches it.")
    return Impact(Level.NEVER_RAN, "Its workload has never been given the binding.")


async def _changes(obj: Obj, reader: Reader) -> Sequence[RecentChange]:
    workload = None if reader.is_bulk else (await Binding.read(obj, reader)).workload.obj
    return [*later_writes(workload, reader)] if workload else []


HISTORY = History(if_unwell=_if_unwell, changes=_changes)
