"""What an object is made from: its values, and the versions that it could run."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from bot.core.objects import Obj
from bot.core.reader import Reader
from bot.core.ref import Ref


class ValueSource(NamedTuple):
    """Names and keys alone, and never a value."""

    place: str
    """`Secret web-values`."""
    keys: Sequence[str] = ()
    note: str = ""


class Version(NamedTuple):
    name: str
    users: Sequence[Ref] = ()
    note: str = ""


class Offering(NamedTuple):
    of: str
    """`Package web.corp.example`."""
    versions: Sequence[Version]
    """Newest first."""


async def _no_values(obj: Obj, reader: Reader) -> Sequence[ValueSource]:
    return ()


async def _no_versions(obj: Obj, reader: Reader) -> Offering | None:
    return None


async def _none_named(name: str, namespace: str, reader: Reader) -> Sequence[Offering]:
    return ()


class Inputs(NamedTuple):
    values: Callable[[Obj, Reader], Awaitable[Sequence[ValueSource]]] = _no_values
    versions: Callable[[Obj, Reader], Awaitable[Offering | None]] = _no_versions
    offerings: Callable[[str, str, Reader], Awaitable[Sequence[Offering]]] = _none_named
    """For a name that is no object's, such as a package's, in a namespace or in all that the asker may see."""
