"""A CronJob's schedule, read as Kubernetes reads it, which differs in places from cron's own way."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import count
from typing import NamedTuple, Self

from bot.core.objects import Obj, text_at
from bot.core.wording import span_in

_MACROS = {
    "@yearly": "0 0 1 1 *",
    "@annually": "0 0 1 1 *",
    "@monthly": "0 0 1 * *",
    "@weekly": "0 0 * * 0",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@hourly": "0 * * * *",
}
_FARTHEST_ZONE = timedelta(hours=14)


class Schedule(NamedTuple):
    expression: str
    zone: str
    """Empty for the controller's own, which the API does not show."""

    @classmethod
    def of(cls, cron_job: Obj) -> Self:
        written = text_at(cron_job, "spec.schedule").strip()
        zone = text_at(cron_job, "spec.timeZone")
        if prefix := re.match(r"(?:CRON_)?TZ=(\S+)\s+", written):
            written, zone = written[prefix.end() :], prefix[1]
        return cls(_MACROS.get(written, written), zone)

    def after(self, moment: datetime) -> Iterator[datetime]:
        """The times of its runs. Raises ValueError for a schedule or zone that is invalid."""
        if self.expression.startswith("@every "):
            period = max(span_in(self.expression), timedelta(seconds=1))
            return (moment + period * runs for runs in count(1))
        # Few answers need these, and the terminal starts faster.
        from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

        from cronsim import CronSim, CronSimError

        minute, hour, day, month, weekday = self.expression.replace("?", "*").split()
        # For Kubernetes a star with a step restricts the day as any range does, and the week ends at 6.
        day = re.sub(r"\*/(?!1$)", "1-31/", day)
        weekday = re.sub(r"\*/(?!1$)", "0-6/", re.sub(r"(?<![\w-])(\w+)/", r"\1-6/", weekday))
        try:
            start = moment.astimezone(ZoneInfo(self.zone) if self.zone else UTC)
            # With a field for seconds, cronsim too skips a time that the change to summer time leaves out.
            return (run.astimezone(UTC) for run in CronSim(f"0 {minute} {hour} {day} {month} {weekday}", start))
        except (CronSimError, ZoneInfoNotFoundError, OSError) as error:
            raise ValueError(error) from error

    def leeway(self, last_run: datetime | None) -> timedelta:
        """How far off `after` may be. With no zone it assumes UTC, which only a run on time by UTC bears out."""
        if self.zone or self.expression.startswith("@every "):
            return timedelta()
        if last_run and next(self.after(last_run - timedelta(seconds=1)), None) == last_run:
            return timedelta()
        return timedelta(hours=1) if set(self.expression.split()[1:]) <= {"*", "?"} else _FARTHEST_ZONE
