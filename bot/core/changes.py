"""What a fix does to a cluster, as data. `bot.fixes` builds these, and writes the command from them."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any, NamedTuple, Self

from bot.core.ref import Ref
from bot.core.wording import near_matches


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
    """A patch that only makes a controller try again, or a wait for it to have done so."""
    ROLLBACK = "rollback"
    """Helm's. Its target is the release."""


class Change(NamedTuple):
    op: Op
    target: Ref
    body: Any = None
    """A new object's fields; a merge patch; or a JSON patch, as a list. None for an edit that a person works out."""
    intent: str = ""
    """An order with no full stop, such as `Raise the memory limit`, for when it has to be carried out elsewhere."""
    direct: bool = False
    """No manager decides this, as with a finalizer, so it is never redirected."""
    deployer: Ref | None = None
    """The manager whose manifest is to change, where the target does not exist or bears another's marks."""
    replaces: bool = False
    """The field cannot be changed in place, so the target is deleted and created anew."""
    in_version: str = ""
    """The API version to write in, where the preferred one refuses the object."""
    subresource: str = ""

    @property
    def sets_fields(self) -> bool:
        """Whether its body is a patch, which can be carried out elsewhere, and not an edit of a text."""
        return bool(self.body) and not (isinstance(self.body, dict) and self.body.keys() & {"substitute", "editLines"})


class Input(NamedTuple):
    """A blank for what the cluster cannot know. A name that ends in FILE stands for a path."""

    name: str
    about: str
    choices: tuple[str, ...] = ()
    default: str | None = None
    secret: bool = False
    number: bool = False
    """It stands without quotes in a patch."""

    @classmethod
    def among(cls, name: str, about: str, choices: Iterable[str], wrong: str = "") -> Self:
        """The default is the only choice, or the one that `wrong` may have meant."""
        offered = tuple(dict.fromkeys(choices))
        likely = offered if len(offered) == 1 else near_matches(wrong, offered) if wrong else ()
        return cls(name, about, offered, next(iter(likely), None))

    @property
    def blank(self) -> str:
        """What to put in a change. Its final name is chosen once the rest of the command is known."""
        return f"\x00{self.name}\x00"


class Source(NamedTuple):
    """Where a lasting change belongs, when that is outside the cluster."""

    repository: str
    revision: str = ""
    path: str = ""

    def __str__(self) -> str:
        """To follow the word "in"."""
        what = {"oci": "OCI artifact", "bucket": "bucket"}.get(self.repository.partition("://")[0], "Git repository")
        within = ", ".join(filter(None, (self.revision, self.path)))
        return f"the {what} {self.repository}" + (f" ({within})" if within else "")
