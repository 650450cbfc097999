"""How bad it is, worked out from what serves at the bottom of the tree."""

from collections.abc import Mapping, Sequence

from bot.core.findings import Verdict
from bot.core.kinds import SERVICE
from bot.core.objects import deleted_at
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
            impact = await history.impact(obj, reader, parts)
            if impact is None and (impact := _of_hurt_parts(parts)) and impact.level is Level.DOWN:
                impact = (
                    impact._replace(level=Level.NEVER_RAN) if await history.has_worked(obj, reader) is False else impact
                )
            if impact is None and walk.outcome(ref).state in (Verdict.HEALTHY, Verdict.UNKNOWN):
                impact = next(iter(parts.values()), None)
            elif impact is None and deleted_at(obj):
                impact = Impact(Level.NONE, "It is being deleted, so only its clean-up is held up.")
            elif impact is None:
                rule = "".join(finding.rule for finding in walk.outcome(ref).findings[:1])
                impact = history.if_unwell(obj, rule)
                impact = impact or _of_a_blocked_deployer(await history.has_worked(obj, reader), _serving(parts))
            known[ref] = impact
        return known[ref]

    return await of(target)


def _of_hurt_parts(parts: Mapping[Ref, Impact]) -> Impact | None:
    hurt = sorted({impact: None for impact in parts.values() if impact.level is not Level.NONE}, key=_rank)
    if not hurt:
        return None
    level, summary = hurt[0]
    if others := len(hurt) - 1:
        summary = followed_by(summary, f"{counted(others, 'other part is', 'other parts are')} affected too.")
    serving = _serving(parts)
    if serving and level in (Level.DOWN, Level.NEVER_RAN):
        return Impact(Level.DEGRADED, followed_by(summary, f"Still serving: {listed(serving, 2)}."))
    return Impact(level, summary)


def _rank(impact: Impact) -> int:
    return impact.level.rank


def _serving(parts: Mapping[Ref, Impact]) -> list[str]:
    """A Service has the impact of the workload behind it, which is named once."""
    named: dict[Impact, str] = {}
    for ref in sorted(parts, key=lambda ref: ref.key == SERVICE.key):
        if parts[ref].level in (Level.NONE, Level.STALE, Level.DEGRADED):
            named.setdefault(parts[ref], ref.brief)
    return [*named.values()]


def _of_a_blocked_deployer(has_worked: bool | None, serving: Sequence[str]) -> Impact | None:
    names = listed(serving, 2)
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
