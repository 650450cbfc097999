"""What has been said to be wrong with an object, in its conditions and its Events. Events arrive newest first."""

import re
from collections.abc import Iterable
from datetime import datetime
from itertools import takewhile
from typing import NamedTuple, Self

from bot.core.findings import Evidence, Finding, Fix
from bot.core.objects import Condition, Obj, conditions_of, event_time, int_at, text_at
from bot.core.ref import Ref
from bot.core.wording import clip_middle, quoting
from bot.inspection import patience

RETRIED = "the object has been modified"
"""An optimistic-lock conflict, which every controller meets and retries."""

_MESSAGE_LIMIT = 8000
_SUCCESS = r"(?:Reconcil\w{1,8})?(?:Succeeded|Success|Successful)|Ready|Reconciled|Synced"


class Report(NamedTuple):
    """A message, and where it was seen."""

    message: str
    evidence: Evidence
    firm: bool = True
    """False for what may pass by itself: a wait, or a warning given once."""

    @classmethod
    def of_condition(cls, obj: Obj, condition: Condition) -> Self:
        message = clip_middle(condition.message or condition.reason, _MESSAGE_LIMIT)
        return cls(message, Evidence.of_condition(obj, condition))

    @classmethod
    def of_event(cls, obj: Obj, event: Obj) -> Self:
        return cls(clip_middle(message_of(event), _MESSAGE_LIMIT), Evidence.of_event(obj, event), times_seen(event) > 1)

    def unrecognised(self, rule: str, subject: Ref, lead: str, *fixes: Fix, quote: str = "") -> Finding:
        """For a message that no rule knows: it is quoted, and said to be so."""
        advice = fixes or [Fix("Read its conditions and Events in full.", subject.kubectl("describe"))]
        return Finding(rule, subject, quoting(lead, quote or self.message), [self.evidence], advice, recognised=False)


def current_warnings(obj: Obj, events: Iterable[Obj], now: datetime) -> list[Report]:
    """The recent warnings that nothing has overtaken: neither an Event of success nor a condition that turned good."""
    good = (found.since for found in conditions_of(obj) if found.true and found.type in ("Synced", "Ready"))
    cutoff = max([now - patience.RUN, *filter(None, good)])
    standing = takewhile(lambda event: event_time(event) >= cutoff and not _tells_of_success(event), events)
    reports = (Report.of_event(obj, event) for event in warnings(standing))
    return [report for report in reports if report.message and RETRIED not in report.message]


def with_reason(events: Iterable[Obj], *reasons: str) -> list[Obj]:
    return [event for event in events if text_at(event, "reason") in reasons]


def warnings(events: Iterable[Obj]) -> list[Obj]:
    return [event for event in events if text_at(event, "type") == "Warning"]


def message_of(event: Obj) -> str:
    return text_at(event, "message").removeprefix("(combined from similar events): ")


def times_seen(event: Obj) -> int:
    return int_at(event, "series.count") or int_at(event, "count") or 1


def _tells_of_success(event: Obj) -> bool:
    return event.get("type") == "Normal" and bool(re.fullmatch(_SUCCESS, text_at(event, "reason")))
