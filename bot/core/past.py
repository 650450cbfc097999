"""What a diagnosis says beside its cause: how bad it is, and what changed."""

from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from bot.core.ref import Ref


class Level(StrEnum):
    """The most urgent first."""

    DOWN = "down"
    DEGRADED = "degraded"
    NEVER_RAN = "never-ran"
    STALE = "stale"
    """The previous version still serves."""
    NONE = "none"

    @property
    def rank(self) -> int:
        return [*Level].index(self)


class Impact(NamedTuple):
    level: Level
    summary: str


class RecentChange(NamedTuple):
    """A fact with its time. It is no claim about the cause."""

    at: datetime | None
    object: Ref
    by: str
    """A tool, as the API server recorded it. Empty where that is not known."""
    what: str
    """A clause with no full stop, which does not repeat the object: `MIN_HEAP_MB went from 128 to 512`."""
    minor: bool = False
    """It says that something was written, and not what."""


class Sync(NamedTuple):
    """A manager applies its manifests again and again, which undoes a fix that went past it."""

    manager: Ref
    period: timedelta
    last: datetime | None = None
    """None where it keeps no record of its syncs."""


class Write(NamedTuple):
    """A field manager's last write. The time is the manager's, so any one of its fields may be older."""

    manager: str
    at: datetime | None
    fields: tuple[str, ...]
    """As in `spec.containers[web].image`."""
    subresource: str = ""
