"""All that an analyzer may ask of a cluster. A read never raises: it says what it could not see, and why."""

import asyncio
from collections.abc import Awaitable, Iterable, Sequence
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple, Protocol, TypeVar

from bot.core.objects import Obj
from bot.core.past import Write
from bot.core.ref import Kind, Ref
from bot.core.selectors import EVERYTHING, Selector
from bot.core.team_rules import TeamRules

MOST_MANAGERS = 8

T = TypeVar("T")
U = TypeVar("U")


class Obstacle(StrEnum):
    FORBIDDEN = "forbidden"
    UNREACHABLE = "unreachable"
    OUT_OF_SCOPE = "out-of-scope"
    OUT_OF_BUDGET = "out-of-budget"
    NOT_CAPTURED = "not-captured"


class Gap(NamedTuple):
    obstacle: Obstacle
    why: str


class Read(NamedTuple):
    """An object, or the gap that hides it, or neither: then it surely does not exist."""

    obj: Obj | None = None
    gap: Gap | None = None

    @property
    def absent(self) -> bool:
        return self.obj is None and self.gap is None


class Listing(NamedTuple):
    """What was found. Only a complete listing proves that something else does not exist."""

    items: Sequence[Obj] = ()
    gap: Gap | None = None

    @property
    def complete(self) -> bool:
        return self.gap is None


class KeyShape(StrEnum):
    """All that is known of a Secret's value. A Secret arrives with `keys: {name: shape}` in place of `data`."""

    EMPTY = "empty"
    OPAQUE = "opaque"
    PUBLIC_KEY = "public-key"
    PRIVATE_KEY = "private-key"
    ENCRYPTED_PRIVATE_KEY = "encrypted-private-key"


class AccessQuestion(NamedTuple):
    user: str
    groups: tuple[str, ...]
    verb: str
    group: str
    resource: str
    namespace: str = ""
    name: str = ""


class Reader(Protocol):
    """Reads are remembered, batched by kind, redacted and kept inside the asker's scope.

    What cannot be read is added to the answer's `unchecked`, unless the read is `optional`: one made only for a
    suggestion or a guess. Objects are shared between analyzers, so never change one.
    """

    @property
    def now(self) -> datetime:
        """The diagnosis's clock, which for a snapshot is the moment of capture."""

    @property
    def platform_namespaces(self) -> tuple[str, ...]:
        """The names or globs that `serving` opens. Empty in the terminal, which sees everything."""

    @property
    def team_rules(self) -> TeamRules: ...

    @property
    def is_bulk(self) -> bool:
        """Whether the question is about many objects, so that a read of one more kind is a list of it."""

    async def get(self, ref: Ref, *, optional: bool = False) -> Read:
        """One object. The namespace is ignored for a cluster-scoped kind; an object of an unserved kind is absent."""

    async def list(
        self, kind: Kind, namespace: str = "", selector: Selector = EVERYTHING, *, optional: bool = False
    ) -> Listing:
        """A kind's objects. With no namespace: from all that the asker may see."""

    async def whole(self, obj: Obj) -> Obj:
        """With its literal env values, which a question about many objects leaves out of a workload that is well."""

    async def names(self, kind: Kind, namespace: str = "") -> Sequence[str]:
        """Names alone, for near matches. Cheap, and always optional."""

    async def browse(
        self, kind: Kind, namespace: str = "", selector: Selector = EVERYTHING, *, named: Iterable[str] = ()
    ) -> Listing:
        """An optional list whose items are sure to hold only their names and namespaces.

        With `named`, only the objects called one of those, which is cheap however many others there are.
        """

    async def events(self, obj: Obj) -> Sequence[Obj]:
        """The object's Events, newest first."""

    async def log(self, pod: Obj, container: str, *, previous: bool = False, optional: bool = False) -> str:
        """The end of a container's log; empty where there is none or it is unread."""

    async def may(self, question: AccessQuestion) -> bool | None:
        """A SubjectAccessReview's answer, or None where it cannot be asked."""

    async def kinds(self) -> Sequence[Kind]:
        """Every kind that can be named."""

    async def kind(self, group: str, kind: str) -> Kind | None:
        """A kind's plural, scope and categories."""

    async def serves(self, group: str, kind: str, version: str = "") -> bool | None:
        """Whether the cluster has this kind, in this version if one is given. None where that is unknown."""

    async def server_version(self) -> str:
        """Such as `v1.34.3`; empty where unknown."""

    async def manager_of(self, obj: Obj) -> Read:
        """What deploys the object, else its controlling owner. Absent if it bears no sign of either. Always optional.

        A manager counts only if it points back at the object. Outside the asker's namespaces it is a projection.
        """

    def writes(self, obj: Obj) -> Sequence[Write]:
        """Each tool's last write to one of the asker's own objects. A question about many objects keeps no fields."""

    def serving(self, obj: Obj) -> "Reader":
        """A Reader that may also look into the platform's namespaces, for the machinery that serves `obj`.

        Use it only for names that the platform chose, never for a reference that a tenant wrote. Logs read there
        are cut to a crashed container's last error and the lines about `obj`.
        """

    def is_own(self, obj: Obj) -> bool:
        """False for shared and platform objects, of which only status and the lines at fault may be shown."""

    def permits(self, namespace: str) -> bool:
        """Whether the asker may ask about this namespace."""


async def at_once(reader: Reader, *reads: Awaitable[T]) -> list[T]:
    """As `gather`, for code that runs for every healthy object. In a triage, a task for each read costs most."""
    return [await read for read in reads] if reader.is_bulk or len(reads) < 2 else await asyncio.gather(*reads)


async def both(reader: Reader, first: Awaitable[T], second: Awaitable[U]) -> tuple[T, U]:
    return (await first, await second) if reader.is_bulk else await asyncio.gather(first, second)


async def managers_of(obj: Obj, reader: Reader) -> list[Obj]:
    """What deploys the object, what deploys that, and so on, as far as they can be read."""
    chain = {Ref.of(obj): obj}
    while len(chain) <= MOST_MANAGERS and (manager := (await reader.manager_of([*chain.values()][-1])).obj):
        if Ref.of(manager) in chain:
            break
        chain[Ref.of(manager)] = manager
    return [*chain.values()][1:]


async def kind_of(ref: Ref, reader: Reader) -> Kind:
    return await reader.kind(ref.group, ref.kind) or Kind.guess(ref.group, ref.kind, namespaced=bool(ref.namespace))
