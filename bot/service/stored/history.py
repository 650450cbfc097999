"""Recent diagnoses, one line each."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple, Self

from bot.core.findings import Verdict
from bot.core.ref import Ref
from bot.service.answers import Answer
from bot.service.stored.records import Saved


class Entry(NamedTuple):
    id: str
    cluster: str
    target: Ref
    verdict: Verdict
    summary: str
    at: datetime

    @classmethod
    def of(cls, saved: Saved) -> Self:
        found = saved.diagnosis
        return cls(
            saved.id,
            saved.cluster,
            found.target,
            found.verdict,
            found.cause.summary if found.cause else "",
            saved.made_at,
        )


@dataclass(frozen=True)
class History(Answer):
    entries: tuple[Entry, ...]
