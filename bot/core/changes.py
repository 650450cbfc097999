"""What a fix does to a cluster, as data. `bot.fixes` builds these, and writes the command from them."""

from enum import StrEnum
from typing import Any, NamedTuple

from bot.core.ref import Ref


class Risk(StrEnum):
    SAFE = "safe"
    GRANTS_ACCESS = "grants-access"
    DISRUPTIVE = "disruptive"
    DESTRUCTIVE = "destructive"


class Op(StrEnum):
    CREATE = "create"
    PATCH = "patch"
    DELETE = "delete"
    RETRY = "retry"
    """A patch that only makes a controller try again."""


class Change(NamedTuple):
    op: Op
    target: Ref
    body: Any = None
    """A new object's fields; a merge patch; or a JSON patch, as a list. None for an edit that a person works out."""
    intent: str = ""
    """An order with no full stop, such as `Raise the memory limit`, for when it has to be carried out elsewhere."""
    direct: bool = False
    """No manager decides this, as with a finalizer, so it is never redirected."""


class Input(NamedTuple):
    """A blank for what the cluster cannot know. A name that ends in FILE stands for a path."""

    name: str
    about: str
    choices: tuple[str, ...] = ()
    default: str | None = None
    secret: bool = False

    @property
    def blank(self) -> str:
        """What to put in a change. Its final name is chosen once the rest of the command is known."""
        return f"\x00{self.name}\x00"


class Source(NamedTuple):
    """Where a lasting change belongs, when that is outside the cluster."""

    repository: str
    revision: str = ""
    path: str = ""
