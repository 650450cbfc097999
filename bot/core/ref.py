"""Names for kinds and objects."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, Self

from bot.core.objects import Obj, maps_at, name_of, namespace_of, text_at
from bot.core.wording import kubectl


@dataclass(frozen=True, slots=True)
class Ref:
    """One object. The namespace is empty for a cluster-scoped one, and the version is no part of its identity."""

    group: str
    kind: str
    name: str
    namespace: str = ""
    version: str = field(default="", compare=False)

    @classmethod
    def parse(cls, api_version: str, kind: str, name: str, namespace: str = "") -> Self:
        group, _, version = api_version.rpartition("/")
        return cls(group, kind, name, namespace, version)

    @classmethod
    def of(cls, obj: Obj) -> "Ref":
        return _ref(text_at(obj, "apiVersion"), text_at(obj, "kind"), name_of(obj), namespace_of(obj))

    @classmethod
    def named_in(cls, fields: Obj) -> Self:
        """From a reference with `apiVersion`, `kind`, `name` and perhaps `namespace`."""
        return cls.parse(*(text_at(fields, key) for key in ("apiVersion", "kind", "name", "namespace")))

    @property
    def key(self) -> tuple[str, str]:
        return self.group, self.kind

    @property
    def stub(self) -> Obj:
        """An object of which only the name is known."""
        metadata = {"name": self.name, "namespace": self.namespace}
        return {"apiVersion": self.api_version, "kind": self.kind, "metadata": metadata}

    @property
    def api_version(self) -> str:
        return f"{self.group}/{self.version}" if self.group else self.version

    @property
    def resource(self) -> str:
        """The kind as kubectl takes it. Built-in groups have no dot, and need no qualifying."""
        return f"{self.kind.lower()}.{self.group}" if "." in self.group else self.kind.lower()

    @property
    def brief(self) -> str:
        return f"{self.kind} {self.name}"

    def kubectl(self, verb: str, *flags: str) -> str:
        """`kubectl -n NS VERB KIND NAME FLAGS`, safe to paste."""
        target = (f"{self.resource}/{self.name}",) if self.name.startswith("-") else (self.resource, self.name)
        return kubectl(self.namespace, *verb.split(), *target, *flags)

    def __str__(self) -> str:
        return f"{self.kind} {self.namespace}/{self.name}" if self.namespace else self.brief


# Rules ask for an object's Ref again and again, and a frozen dataclass is slow to make.
_ref = lru_cache(4096)(Ref.parse)


class Kind(NamedTuple):
    group: str
    version: str
    kind: str
    plural: str
    namespaced: bool = True
    short_names: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    shared: bool = False
    """Cluster-wide machinery that belongs to no tenant, so any channel's walk may reach it."""

    @classmethod
    def guess(cls, group: str, kind: str, version: str = "", *, namespaced: bool = True) -> Self:
        """A kind known by name alone. The Reader looks up the rest."""
        return cls(group, version, kind, _plural(kind), namespaced)

    @property
    def key(self) -> tuple[str, str]:
        return self.group, self.kind

    @property
    def api_version(self) -> str:
        return f"{self.group}/{self.version}" if self.group else self.version

    @property
    def resource(self) -> str:
        """`deployments.apps`: the name in RBAC rules, and of the CRD."""
        return f"{self.plural}.{self.group}" if self.group else self.plural

    def ref(self, name: str, namespace: str = "") -> Ref:
        return Ref(self.group, self.kind, name, namespace if self.namespaced else "", self.version)


@lru_cache(1024)
def _plural(kind: str) -> str:
    stem = re.sub(r"(?<=[^aeiou])y$", "ie", kind.lower())
    return stem + ("es" if re.search(r"(s|x|ch|sh)$", stem) else "s")


def owners_of(obj: Obj) -> list[Ref]:
    """The controller first. Each is given the object's namespace, which a Reader ignores at cluster scope."""
    links = sorted(maps_at(obj, "metadata.ownerReferences"), key=lambda link: not link.get("controller"))
    return [Ref.named_in(link | {"namespace": namespace_of(obj)}) for link in links]


def controller_of(obj: Obj) -> Ref | None:
    return next(iter(owners_of(obj)), None)


@lru_cache(4096)
def is_valid_name(name: str) -> bool:
    """Whether an object could have this name. It also keeps a name to one segment of a URL's path."""
    return name not in (".", "..") and re.fullmatch(r"[^\s/%?#\x00-\x1f-][^\s/%?#\x00-\x1f]{0,252}", name) is not None
