"""The `snapshot.yaml` of an export: every read that a diagnosis made, and how it ended.

A field may be added with a default. Any other change needs a new version, and the old one must still load.
"""

from datetime import datetime
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

from bot.cluster.source import Query, Unreadable
from bot.core.reader import AccessQuestion, Gap, Obstacle
from bot.core.ref import Kind, Ref


class _Record(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, validate_by_name=True, serialize_by_alias=True)


class _Ending(_Record):
    obstacle: Obstacle | None = None
    why: str = ""

    def ended(self, gap: Gap | None) -> Self:
        self.obstacle, self.why = gap or (None, "")
        return self

    def raise_if_unread(self) -> None:
        if self.obstacle:
            raise Unreadable(self.obstacle, self.why)


class ServedKind(_Record):
    group: str = ""
    version: str
    kind: str
    plural: str
    namespaced: bool = True
    short_names: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()

    def as_kind(self) -> Kind:
        return Kind(**self.model_dump(by_alias=False))


class Discovered(_Record):
    complete: bool = False
    down: dict[str, str] = {}
    kinds: list[ServedKind] = []


class Missed(_Ending):
    """An object that was asked for and not got. With no obstacle, it was absent."""

    group: str = ""
    kind: str
    namespace: str = ""
    name: str

    @property
    def ref(self) -> Ref:
        return Ref(self.group, self.kind, self.name, self.namespace)


class Listed(_Ending):
    group: str = ""
    kind: str
    namespace: str = ""
    selector: str = ""
    about: str = ""
    names_only: bool = False
    names: tuple[str, ...] = ()
    items: list[str] = []
    """Each as `namespace/name`."""

    @classmethod
    def of(cls, query: Query, items: list[str] | None = None) -> Self:
        return cls(
            group=query.kind.group,
            kind=query.kind.kind,
            namespace=query.namespace,
            selector=str(query.selector),
            about=query.about,
            names_only=query.names_only,
            names=query.names,
            items=items or [],
        )

    @property
    def key(self) -> tuple[object, ...]:
        return self.group, self.kind, self.namespace, self.selector, self.about, self.names_only, self.names


class UnreadLog(_Ending):
    """With no obstacle, it was read in part."""

    path: str


class Review(_Ending):
    user: str
    groups: tuple[str, ...] = ()
    verb: str
    group: str = ""
    resource: str
    namespace: str = ""
    name: str = ""
    allowed: bool = False

    @property
    def question(self) -> AccessQuestion:
        return AccessQuestion(self.user, self.groups, self.verb, self.group, self.resource, self.namespace, self.name)


class Recording(_Record):
    version: Literal[1]
    captured_at: datetime
    ask: str = ""
    server_version: str = ""
    missed: list[Missed] = []
    lists: list[Listed] = []
    unread_logs: list[UnreadLog] = []
    reviews: list[Review] = []
    discovery: Discovered = Discovered()
