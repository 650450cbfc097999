"""One walk over everything in some namespaces, or in all that the asker may see."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.cluster.reader import ScopedReader
from bot.core.findings import Unchecked, Verdict
from bot.core.walk import Walk
from bot.service.target import OutsideScope
from bot.service.verbs import Progress
from bot.service.verbs.triage.answer import Group
from bot.service.verbs.triage.grouping import Lineage, grouped
from bot.service.verbs.triage.roots import find_roots
from bot.systems import analyze, history_of
from bot.timeline.story import extent_of

_MOST_JUDGED = 8


class Sweep(NamedTuple):
    walk: Walk
    lineage: Lineage
    checked: int
    sections: dict[Verdict, tuple[Group, ...]]
    unread: list[Unchecked]


async def sweep(namespaces: Sequence[str], reader: ScopedReader, progress: Progress) -> Sweep:
    """An empty namespace stands for all."""
    for namespace in filter(None, namespaces):
        if not reader.permits(namespace):
            raise OutsideScope(namespace)
    roots, unread = await find_roots(namespaces, reader, progress)
    walk = Walk(reader, analyze)
    outcomes = await walk.outcomes(roots, lambda done: progress(f"checked {done:,} of {len(roots):,} objects"))
    lineage = Lineage(walk)
    sections = grouped(outcomes, lineage)
    failing = [await _with_extent(group, walk, reader) for group in sections[Verdict.FAILING]]
    sections[Verdict.FAILING] = tuple(sorted(failing, key=lambda group: group.urgency))
    return Sweep(walk, lineage, len(outcomes), sections, unread)


async def _with_extent(group: Group, walk: Walk, reader: ScopedReader) -> Group:
    """The earliest start, and the worst impact, among its first objects."""
    extents = [await extent_of(ref, walk, reader, history_of) for ref in group.objects[:_MOST_JUDGED]]
    since = min((since for since, _ in extents if since), default=None)
    impact = min((impact for _, impact in extents if impact), key=lambda impact: impact.level.rank, default=None)
    return group._replace(since=since, impact=impact)
