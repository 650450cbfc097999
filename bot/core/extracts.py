"""What `extract` makes of an object: the files and commands that render it on a laptop."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.core.findings import Fix
from bot.core.objects import Obj
from bot.core.reader import Reader


class Bundle(NamedTuple):
    folder: str
    """A single, safe path segment."""
    files: dict[str, str]
    """By plain, safe file name."""
    commands: list[Fix]
    redacted: list[str]
    """Where values were redacted: the file, and the field or line."""
    notes: list[str]
    """What is missing or withheld, and why."""


class Extractor(NamedTuple):
    takes: str
    """Which objects, for someone who asked about another: `a Composition`."""
    make: Callable[[Obj, Reader], Awaitable[Bundle]]
