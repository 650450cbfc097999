"""Finished answers. Each is laid out by the template of its name: `Debug` by `debug.xml.j2`.

Other answers live beside the code that makes them.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import TYPE_CHECKING, NamedTuple, Self

from bot.commands.command import Command
from bot.core.findings import Diagnosis, Verdict
from bot.core.ref import Ref
from bot.service.healing import News

if TYPE_CHECKING:
    from bot.service.incidents.records import Incident


class Answer:
    """The base of every answer. What a front end must know of one, besides its template, it asks here."""

    def outcome(self) -> Verdict | None:
        """The verdict that sets the terminal's exit status."""
        return None

    def file(self) -> "Attachment | None":
        return None

    def follow_ups(self) -> Sequence[Command]:
        """The commands behind its buttons."""
        return ()


@dataclass(frozen=True)
class Debug(Answer):
    diagnosis: Diagnosis

    @property
    def verdict(self) -> Verdict:
        return self.diagnosis.verdict

    def outcome(self) -> Verdict:
        return self.verdict


@dataclass(frozen=True)
class Help(Answer):
    terminal: bool = False


@dataclass(frozen=True)
class Notice(Answer):
    message: str
    snippet: str = ""


class Page(NamedTuple):
    """An answer to be written out as a Markdown file."""

    answer: Answer


class Attachment(NamedTuple):
    """One page, or a folder of files by their relative paths."""

    name: str
    content: Page | dict[str, str]


class Difference(NamedTuple):
    """How a diagnosis differs from the one before it."""

    changed: bool
    before: Diagnosis

    @classmethod
    def between(cls, before: Diagnosis, after: Diagnosis) -> Self:
        return cls(before.fingerprint != after.fingerprint, before)


class Frame(NamedTuple):
    """Where and how an answer is shown. Templates get it beside the answer."""

    prefix: str = "kubewhy"
    """What is typed before a command."""
    cluster: str = ""
    id: str = ""
    """Of the stored diagnosis, which buttons refer to."""
    age: timedelta | None = None
    """Set where the diagnosis comes from the store."""
    private: bool = False
    offers: tuple[str, ...] = ()
    """The IDs of the answer's follow-ups, in their order."""
    change: Difference | None = None
    earlier: str = ""
    """A link to the thread where this channel already has the same cause."""
    news: News | None = None
    """What a watch makes of the diagnosis."""
    pasted: str = ""
    """What a paste said of the object, where the cluster says otherwise."""
    incident: "Incident | None" = None
    """Where nobody asked: the incident that the message stands for."""
    occasion: str = ""
    """Why a triage comes unasked: `opening` or `burst`."""
    saved_as: str = ""
    """Where the terminal wrote the attachment."""

    @property
    def in_slack(self) -> bool:
        return self.prefix.startswith("/")


class Reply(NamedTuple):
    answer: Answer
    frame: Frame = Frame()

    def framed(self, **changes: object) -> Self:
        return self._replace(frame=self.frame._replace(**changes))  # type: ignore[arg-type]


def file_stem(ref: Ref) -> str:
    return re.sub(r"[^a-z0-9.-]+", "-", f"{ref.kind}-{ref.name}".lower())[:100]
