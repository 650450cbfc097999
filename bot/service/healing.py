"""What a watch makes of a new diagnosis. A fix counts only once it has outlasted its managers' next sync."""

from datetime import datetime, timedelta
from enum import StrEnum

from bot.core.findings import Diagnosis, Verdict
from bot.core.past import Sync

_LATENESS = timedelta(minutes=2)
_LONGEST_WAIT = timedelta(hours=1)


class News(StrEnum):
    CHANGED = "changed"
    WELL_FOR_NOW = "well-for-now"
    HEALED = "healed"
    CAME_BACK = "came-back"


def news_of(told: Diagnosis, now: Diagnosis) -> News | None:
    """`told` is the last one that was news."""
    was_well, is_well = (one.verdict is Verdict.HEALTHY for one in (told, now))
    if now.partial:
        return None
    if was_well and is_well:
        return (
            News.HEALED if all(_has_synced(sync, told) for sync in now.syncs if _is_awaited(sync, told, now)) else None
        )
    if was_well:
        return News.CAME_BACK if now.verdict is Verdict.FAILING else None  # A sync is work in progress too.
    if is_well:
        return News.WELL_FOR_NOW if now.syncs else News.HEALED
    return News.CHANGED if told.fingerprint != now.fingerprint else None


def watched_until(well: Diagnosis) -> datetime:
    """A watch may outlast its time limit, to see a sync that is soon due."""
    due = max(((sync.last or well.at) + sync.period for sync in well.syncs), default=well.at)
    return min(max(due, well.at) + _LATENESS, well.at + _LONGEST_WAIT)


def _is_awaited(sync: Sync, told: Diagnosis, now: Diagnosis) -> bool:
    """A manager that keeps no record is given its period."""
    return sync.last is not None or now.at < told.at + sync.period


def _has_synced(sync: Sync, told: Diagnosis) -> bool:
    before = next((one.last for one in told.syncs if one.manager == sync.manager), None)
    return sync.last is not None and sync.last > (before or told.at)
