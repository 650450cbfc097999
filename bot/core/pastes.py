"""What a system knows of pasted text that holds no object: its programs' errors, and its rows in `kubectl get`."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import NamedTuple

from bot.core.findings import Finding, Verdict
from bot.core.objects import Obj
from bot.core.reader import Reader
from bot.core.ref import Kind, Ref

Cells = Mapping[str, str]
"""A row, by the titles of its columns, with `_` for a space or a dash."""

AGE = r"(?:\d{1,4}[ydhms]){1,2}"
"""A pattern for an age as kubectl prints it."""

UNKNOWN_NAMESPACE = "NAMESPACE"
UNNAMED = Ref("", "KIND", "NAME", UNKNOWN_NAMESPACE)
"""Blanks, for whatever met an error whose text does not say."""


class ErrorForm(NamedTuple):
    pattern: str
    """Matches where the error starts. Its first group, if it has one, is the program's name."""
    source: str
    """Who writes it."""
    survey: str
    """What to list with `kubectl get`, to find the object that has the error."""
    lead: str = "{source} fails"
    names: str = ""
    """A pattern for an object that it speaks of, with the groups `kind`, `name`, `api_version` and `namespace`."""
    in_logs: bool = False
    """Whether any container's log may hold such words too."""


class PastedError(NamedTuple):
    text: str
    """Redacted."""
    subject: Ref
    """The object whose row holds it, else `UNNAMED`."""
    lead: str
    """What failed, for `Cause.finding`."""


class RowState(NamedTuple):
    verdict: Verdict
    meaning: str
    """What the row says, as a sentence goes on after the object's name: `cannot pull an image`."""
    error: str = ""
    """A message in it, for the signatures to explain."""


class Heading(NamedTuple):
    """How a program's output names the object that it is about."""

    pattern: str
    """With the group `name`, and perhaps `namespace`."""
    kinds: Sequence[str]
    """What the object may be, as a person would type it, the outermost first."""


class Pastes(NamedTuple):
    """Systems are asked in the order of their precedence. Each hook gives None for what is not its system's."""

    errors: Sequence[ErrorForm] = ()
    explain: Callable[[PastedError, Reader], Awaitable[Finding | None]] | None = None
    kind_of: Callable[[Cells], Kind | None] = lambda cells: None
    """The kind that has these columns. Where they tell only a category, that is the plural of a nameless Kind."""
    read_row: Callable[[Ref, Cells], RowState | None] = lambda ref, cells: None
    headless_rows: Sequence[str] = ()
    """Patterns for what follows the name in a row that was pasted without its header, with a group for each column."""
    telling_kinds: Sequence[str] = ()
    """Kinds with few enough objects to paste them all, which often explain a name that matches nothing."""
    headings: Sequence[Heading] = ()
    kinds_with: Callable[[Obj], Sequence[Kind]] = lambda status: ()
    """The kinds that have such a status, the outermost first, for one that was pasted without its object."""
