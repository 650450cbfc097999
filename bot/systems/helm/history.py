"""A release's revisions, and the one to go back to."""

from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise, takewhile

from bot.causes.deployed import cost_of
from bot.core.findings import Finding, Fix
from bot.core.objects import Obj, text_at
from bot.core.past import Impact, Level, RecentChange
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.inspection import patience
from bot.systems.helm.analyzer import rollback
from bot.systems.helm.releases import Revision, last_good, revisions_in
from bot.timeline.history import History
from bot.timeline.story import SHORTLY_BEFORE


async def _since(obj: Obj, reader: Reader) -> datetime | None:
    failing = [*takewhile(lambda one: one.status not in ("deployed", "superseded"), revisions_in(obj))]
    return failing[-1].at if failing else None


async def _has_worked(obj: Obj, reader: Reader) -> bool | None:
    revisions = revisions_in(obj)
    return (revisions[0].status == "deployed" or last_good(obj) is not None) if revisions else None


def _if_unwell(obj: Obj, rule: str) -> Impact | None:
    if rule in ("helm.pending", "helm.recovered"):
        return Impact(Level.NONE, "What it deployed serves. Only the release's record is wrong.")
    return cost_of(rule)


async def _changes(obj: Obj, reader: Reader) -> Sequence[RecentChange]:
    def what(new: Revision, old: Revision) -> str:
        chart = f", and took the chart from {old.chart} to {new.chart}" * (old.chart != new.chart)
        return f"revision {new.number} ({new.status}) followed {old.number}{chart}"

    return [RecentChange(new.at, Ref.of(obj), "helm", what(new, old)) for new, old in pairwise(revisions_in(obj)[:3])]


async def _rollback(obj: Obj, reader: Reader, cause: Finding, changes: Sequence[RecentChange]) -> Fix | None:
    """Not where the latest revision changed nothing, nor where the fault came long after it."""
    good, ref = last_good(obj), Ref.of(obj)
    if not good or cause.rule.startswith(("helm.", "manifests.", "chart.")) or cause.found_at == ref:
        return None
    latest = revisions_in(obj)[0]
    is_old = latest.status == "deployed" and patience.elapsed(latest.at, reader.now) > SHORTLY_BEFORE
    if is_old or "pre-upgrade" in text_at(latest.record, "info.description"):
        return None
    return rollback(ref, good.number, f"Go back to revision {good.number} of {ref.brief}, which helm deployed before.")


HISTORY = History(_since, _has_worked, if_unwell=_if_unwell, changes=_changes, rollback=_rollback)
