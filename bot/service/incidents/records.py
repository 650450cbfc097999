"""What a channel has been told. All of it is redacted, and is stored as one record for each channel and cluster."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from bot.core.findings import Finding
from bot.core.ref import Ref

_MOST_OBJECTS = 40
_MOST_KEYS = 10


def key_of(cause: Finding) -> str:
    return hashlib.sha256(repr(cause.identity).encode()).hexdigest()[:16]


@dataclass(slots=True)
class HeardAlert:
    name: str
    text: str = ""
    is_firing: bool = True


@dataclass(slots=True)
class Incident:
    """One root cause, or the alerts of one name that have none. It is pending, then open, then closed."""

    id: str
    keys: list[str] = field(default_factory=list)
    """What its cause has been known by. A cause that blames a Pod gets a new key with each new Pod."""
    rule: str = ""
    summary: str = ""
    found_at: Ref | None = None
    objects: list[Ref] = field(default_factory=list)
    """The first of the top-level objects that it takes down."""
    parts: list[Ref] = field(default_factory=list)
    count: int = 0
    label: str = ""
    since: datetime | None = None
    failing_since: datetime | None = None
    """While it is not open: since when it has been seen."""
    well_since: datetime | None = None
    is_open: bool = False
    touched_at: datetime | None = None
    """When it was last opened, closed or joined by an alert."""
    ts: str = ""
    in_summary: bool = False
    """Its message is a summary that it shares with others."""
    diagnosis: str = ""
    returns: int = 0
    muted_until: datetime | None = None
    alerts: dict[str, HeardAlert] = field(default_factory=dict)

    @property
    def firing(self) -> list[str]:
        return [alert.name for alert in self.alerts.values() if alert.is_firing]

    def note_cause(self, cause: Finding) -> None:
        self.keys = [*dict.fromkeys((key_of(cause), *self.keys))][:_MOST_KEYS]
        self.rule, self.summary, self.found_at = cause.rule, cause.summary, cause.found_at

    def note_objects(self, objects: Sequence[Ref], parts: Sequence[Ref], label: str) -> None:
        self.objects, self.parts = [*objects[:_MOST_OBJECTS]], [*parts[:_MOST_OBJECTS]]
        self.count, self.label = len(objects), label

    def goes_on_as(self, cause: Finding, objects: Sequence[Ref]) -> bool:
        return self.rule == cause.rule and not {*self.objects, *self.parts}.isdisjoint(objects)

    def give_its_own_message(self) -> None:
        self.ts, self.in_summary, self.is_open = "", False, False


@dataclass(slots=True)
class Board:
    incidents: list[Incident] = field(default_factory=list)
    opened: list[str] = field(default_factory=list)
    """The subscriptions that have had their opening summary."""
    unread: list[str] = field(default_factory=list)
    """What the channel knows cannot be read."""
    unread_since: datetime | None = None
    """Of what it does not know yet."""
    unread_ts: str = ""
