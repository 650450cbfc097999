"""What a triage says."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from bot.commands.command import Command
from bot.core.findings import Clock, Finding, Unchecked, Verdict
from bot.core.ref import Ref
from bot.service.answers import Answer

# Each button is a record in the store, and a Slack thread has room for about this many lines.
MOST_OFFERS = 20


class Group(NamedTuple):
    """The objects that one cause accounts for."""

    cause: Finding | None
    """As `debug` gives it for `example`. None where there is a verdict but nothing to say about it."""
    example: Ref
    objects: tuple[Ref, ...]
    """The top-level ones."""
    parts: tuple[Ref, ...]
    """What those deployed, and has the same cause: an install's App, an App's Deployment."""

    @property
    def census(self) -> list[tuple[str, int]]:
        return Counter(ref.kind for ref in self.objects).most_common()

    @property
    def namespaces(self) -> list[str]:
        return sorted({ref.namespace for ref in self.objects} - {""})


@dataclass(frozen=True)
class Triage(Answer):
    verdict: Verdict
    namespaces: tuple[str, ...]
    """Where it looked: names or globs."""
    checked: int
    groups: tuple[Group, ...]
    """What fails, widest damage first."""
    unknown: tuple[Group, ...]
    progressing: tuple[Group, ...]
    paused: tuple[Group, ...]
    harmless: tuple[Group, ...]
    """What only looks broken: a stale record, or a failed run that its owner has left behind."""
    unread: tuple[str, ...]
    """The kinds and API groups that could not be listed in full. `unchecked` says why."""
    unchecked: tuple[Unchecked, ...]
    partial: bool
    at: datetime
    clock: Clock = Clock.LIVE

    def follow_ups(self) -> list[Command]:
        return [Command.about(group.example) for group in self.groups[:MOST_OFFERS]]

    def outcome(self) -> Verdict:
        return self.verdict
