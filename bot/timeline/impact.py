"""How bad it is, worked out from what serves at the bottom of the tree."""

from collections.abc import Mapping

from bot.core.findings import Verdict
from bot.core.past import Impact, Level
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.walk import Walk
from bot.core.wording import counted, followed_by, listed
from bot.timeline.history import HistoryOf

UNHARMED = Impact(Level.NONE, "Nothing is affected.")


async def impact_of(target: Ref, walk: Walk, reader: Reader, history_of: HistoryOf) -> Impact | None:
    known: dict[Ref, Impact | None] = {}

    async def of(ref: Ref) -> Impact | None:
        if ref not in known:
            known[ref] = None  # A cycle ends here.
            obj = walk.objects[ref]
            history = await history_of(obj, reader)
            parts = {child: impact for child in walk.children(ref) if (impact := await of(child))}
            impact = await history.impact(obj, reader, parts) or _of_hurt_parts(parts)
            if impact is None and walk.outcome(ref).state in (Verdict.HEALTHY, Verdict.UNKNOWN):
                impact = UNHARMED if parts else None
            elif impact is None:
                impact = _of_a_blocked_deployer(await history.has_worked(obj, reader), parts)
            known[ref] = impact
        return known[ref]

    return await of(target)


def _of_hurt_parts(parts: Mapping[Ref, Impact]) -> Impact | None:
    hurt = sorted((ref for ref in parts if parts[ref].level is not Level.NONE), key=lambda ref: parts[ref].level.rank)
    if not hurt:
        return None
    level, summary = parts[hurt[0]]
    if others := len(hurt) - 1:
        summary = followed_by(summary, f"{counted(others, 'other part is', 'other parts are')} affected too.")
    serving = [ref.brief for ref in parts if parts[ref].level in (Level.NONE, Level.STALE, Level.DEGRADED)]
    if serving and level in (Level.DOWN, Level.NEVER_RAN):
        return Impact(Level.DEGRADED, followed_by(summary, f"Still serving: {listed(serving, 2)}."))
    return Impact(level, summary)


def _of_a_blocked_deployer(has_worked: bool | None, serving: Mapping[Ref, Impact]) -> Impact | None:
    names = listed((ref.brief for ref in serving), 2)
    if has_worked is False and serving:
        return Impact(Level.DEGRADED, f"It was never deployed whole. Serving: {names}.")
    if has_worked is False:
        return Impact(Level.NEVER_RAN, "It has never worked, so no earlier version serves.")
    if serving:
        return Impact(Level.STALE, f"What it deployed earlier still serves ({names}), but no change reaches it.")
    return (
        Impact(Level.STALE, "What it delivered earlier is still in place, but no change reaches it.")
        if has_worked
        else None
    )
