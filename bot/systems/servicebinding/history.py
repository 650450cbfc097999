"""What a binding's failure costs its workload."""

from bot.core.objects import Obj, condition_of, text_at
from bot.core.past import Impact, Level
from bot.timeline.history import History


def _if_unwell(obj: Obj, rule: str) -> Impact | None:
    if rule == "servicebinding.injection-removed":
        return Impact(Level.DEGRADED, "Its workload's new Pods start without the binding.")
    if text_at(obj, "status.secret") or text_at(obj, "status.binding.name") or condition_of(obj, "Ready").true:
        return Impact(Level.STALE, "What it bound earlier is still in place, but no change reaches it.")
    return Impact(Level.NEVER_RAN, "Its workload has never been given the binding.")


HISTORY = History(if_unwell=_if_unwell)
