"""What a triage says."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from bot.commands.command import Command
from bot.core.findings import Clock, Finding, Unchecked, Verdict
from bot.core.past import Impact, Level
from bot.core.ref import Ref
from bot.core.wording import listed
from bot.service.answers import Answer

# Each button is a record in the store, and a Slack thread has room for about this many lines.
MOST_OFFERS = 20
_MOST_IN_A_TERMINAL = 1000
_CAUSES_IN_THE_MESSAGE = 5


class Group(NamedTuple):
    """The objects that one cause accounts for."""

    cause: Finding | None
    """As `debug` gives it for `example`. None where there is a verdict but nothing to say about it."""
    example: Ref
    objects: tuple[Ref, ...]
    """The top-level ones."""
    parts: tuple[Ref, ...]
    """What those deployed, and has the same cause: an install's App, an App's Deployment."""
    since: datetime | None = None
    impact: Impact | None = None

    @property
    def urgency(self) -> float:
        """Lower is sooner. What is not known to be harmless stands before what is."""
        return self.impact.level.rank if self.impact else Level.STALE.rank - 0.5

    @property
    def census(self) -> list[tuple[str, int]]:
        return Counter(ref.kind for ref in self.objects).most_common()

    @property
    def namespaces(self) -> list[str]:
        return sorted({ref.namespace for ref in self.objects} - {""})

    @property
    def label(self) -> str:
        """The one object, or how many there are of each kind, and where."""
        if len(self.objects) == 1:
            return str(self.example)
        census, namespaces = self.census, self.namespaces
        kinds = ", ".join(f"{count} × {kind}" for kind, count in census[:3]) + " and others" * (len(census) > 3)
        place = f"{len(namespaces)} namespaces" if len(namespaces) > 2 else listed(namespaces)
        return f"{kinds} in {place}" if namespaces else kinds


class Section(NamedTuple):
    """Groups that do not fail, and are set apart from those that do."""

    verdict: Verdict
    words: str
    groups: tuple[Group, ...]

    @property
    def objects(self) -> int:
        return sum(len(group.objects) for group in self.groups)


class Layout(NamedTuple):
    """What fits where."""

    in_message: tuple[Group, ...]
    in_thread: tuple[Group, ...]
    widespread: tuple[Group, ...]
    """Those shown that take down several objects, which the thread lists."""
    unchecked: tuple[Unchecked, ...]
    reasons: tuple[str, ...]
    """Why things were not checked, including those that do not fit."""
    most: int
    """The length of any list."""


@dataclass(frozen=True)
class Triage(Answer):
    verdict: Verdict
    namespaces: tuple[str, ...]
    """Where it looked: names or globs."""
    checked: int
    groups: tuple[Group, ...]
    """What fails: the most urgent first, and then the widest."""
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

    @property
    def failing(self) -> int:
        return sum(len(group.objects) for group in self.groups)

    @property
    def set_apart(self) -> list[Section]:
        sections = (
            Section(Verdict.UNKNOWN, "could not be judged", self.unknown),
            Section(Verdict.PROGRESSING, "in progress", self.progressing),
            Section(Verdict.PAUSED, "paused", self.paused),
            Section(Verdict.HEALTHY, "stale or informational", self.harmless),
        )
        return [section for section in sections if section.groups]

    def layout(self, in_slack: bool) -> Layout:
        most, first = MOST_OFFERS if in_slack else _MOST_IN_A_TERMINAL, _CAUSES_IN_THE_MESSAGE
        shown, reasons = self.groups[:most], tuple(dict.fromkeys(gap.why for gap in self.unchecked))
        widespread = tuple(group for group in shown if len(group.objects) > 1)
        unchecked = tuple(gap for gap in self.unchecked if gap.why in reasons[:most])
        return Layout(shown[:first], shown[first:], widespread, unchecked, reasons, most)

    def follow_ups(self) -> list[Command]:
        return [Command.about(group.example) for group in self.groups[:MOST_OFFERS]]

    def outcome(self) -> Verdict:
        return self.verdict
