"""What the live cluster and a snapshot have in common. A Source is raw: no scope, no memory, no redaction."""

from collections.abc import AsyncIterator, Sequence
from datetime import datetime
from typing import NamedTuple, Protocol

from bot.cluster.catalog import Catalog
from bot.core.findings import Clock
from bot.core.objects import Obj
from bot.core.reader import AccessQuestion, Gap, Obstacle
from bot.core.ref import Kind, Ref
from bot.core.selectors import EVERYTHING, Selector


class Unreadable(Exception):
    def __init__(self, obstacle: Obstacle, why: str) -> None:
        super().__init__(why)
        self.gap = Gap(obstacle, why)


class Query(NamedTuple):
    kind: Kind
    namespace: str = ""
    selector: Selector = EVERYTHING
    about: str = ""
    """For Events: the name of the object involved."""
    names_only: bool = False
    names: tuple[str, ...] = ()
    """Only the objects that are called one of these."""


class Page(NamedTuple):
    items: Sequence[Obj]
    remaining: int | None = 0
    """How many more there are. None where there are more, and the server does not say how many."""


class Log(NamedTuple):
    text: str = ""
    unread: str = ""
    """What was left out, in a sentence or two."""


class Source(Protocol):
    """Every method may raise Unreadable."""

    @property
    def metered(self) -> bool:
        """Whether reads cost requests, and so count against the budget and gain from batching."""

    @property
    def clock(self) -> Clock: ...

    def now(self) -> datetime: ...

    async def catalog(self, *, refresh: bool = False) -> Catalog: ...

    async def get(self, kind: Kind, namespace: str, name: str) -> Obj | None: ...

    def pages(self, query: Query) -> AsyncIterator[Sequence[Obj]]:
        """The matching objects, one request at a time. An object may come twice."""

    async def first_page(self, query: Query, size: int) -> Page:
        """Enough to judge what the whole list would cost. A Source may give more than `size` objects."""

    async def own_rules(self, namespace: str) -> list[Obj] | None:
        """The RBAC rules that kubewhy has there. None unless they are all that decides."""

    async def log(self, pod: Ref, container: str, *, previous: bool) -> Log: ...

    async def review(self, question: AccessQuestion) -> bool: ...

    async def version(self) -> str: ...

    async def close(self) -> None: ...
