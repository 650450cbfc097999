"""How a system says what its objects manage. `Reader.manager_of` and the redirection of fixes work from this."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import NamedTuple

from bot.core.changes import Change, Input, Source
from bot.core.objects import Obj, annotations_of
from bot.core.reader import Reader
from bot.core.ref import Kind
from bot.core.system import System, load

PROJECTED = "kubewhy/projection"
PARTIAL = "partial"
"""That annotation's value, where the manager also deploys into namespaces that are out of sight."""


class Redirect(NamedTuple):
    """Where a change belongs, one step further out."""

    place: str
    """To follow the word "in": `the values of Helm release web`."""
    changes: Sequence[Change] = ()
    """What carries it out in the cluster. Without any, the place is outside. With a `source`, they are a stop-gap."""
    look: str = ""
    """For a place outside: a command that shows it."""
    shows: str = ""
    source: Source | None = None
    inputs: Sequence[Input] = ()
    """Blanks that its changes bring, already under their names."""
    caveat: str = ""
    """A sentence to say in place of "An edit of it would be undone"."""
    at_once: bool = False
    """The manager undoes an edit within seconds, so that is not even a stop-gap."""


class Hint(NamedTuple):
    """What an object's own marks say of its manager. Whoever can write the object can forge them."""

    kind: Kind
    namespace: str
    name: str = ""
    """Without one the manager is searched for, in `namespace` first."""
    unconfirmed: Redirect | None = None
    """What to advise if no manager owns up to the object."""
    other_kinds: Sequence[Kind] = ()
    """What else the manager may be."""
    other_namespaces: Sequence[str] = ()
    """Where else one with that name may be."""


class Deployed(NamedTuple):
    """What a manager says that it deploys on this cluster."""

    namespaces: Sequence[str] = ()
    """An empty name stands for cluster scope."""
    includes: Callable[[Obj], bool] = lambda obj: False
    reached: frozenset[str] = frozenset()
    """Those of the namespaces in which it lists an object, where the others are only its destination."""


class Parts(NamedTuple):
    """All that may be seen of a manager from outside its namespace. Each part has the shape of the whole object."""

    status: Obj
    """States and times, with no free text."""
    source: Obj
    """With the marks that lead on to its own manager."""
    inventory: Obj
    """Only of the permitted namespaces."""
    errors: Obj


async def _no_say(change: Change, managed: Obj, manager: Obj, reader: Reader) -> Redirect | None:
    return None


class Management(NamedTuple):
    redirect: Callable[[Change, Obj, Obj, Reader], Awaitable[Redirect | None]] = _no_say
    """Takes a change, its target and that target's manager. None where the manager leaves such a change alone."""
    hint: Callable[[Obj], Hint | None] = lambda obj: None
    """Not needed for a manager that is the object's controlling owner."""
    deployed: Callable[[Obj], Deployed] = lambda manager: Deployed()
    parts: Callable[[Obj, Callable[[str], bool]], Parts] = lambda manager, permits: Parts({}, {}, {}, {})


def managements_of(systems: Iterable[System]) -> list[Management]:
    return [load(system.management) for system in systems if system.management]


def is_projection(manager: Obj) -> bool:
    """Whether only the allowed parts of it are known, so that no command can be written for it."""
    return PROJECTED in annotations_of(manager)
