"""The inner limit: what an asker may see, and what the walk may reach from there."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from bot.cluster.patterns import contains, excluded, exclusions_of, matches
from bot.core.kinds import BUILT_IN, CONFIG_MAP, NAMESPACE
from bot.core.objects import Obj, map_at, maps_at, name_of, namespace_of, text_at, uid_of
from bot.core.ref import Kind, Ref
from bot.core.system import System


class Scope(NamedTuple):
    namespaces: tuple[str, ...] = ("*",)
    """Names or globs, less those that start with `!`."""
    cluster_scoped: bool = True
    platform_namespaces: tuple[str, ...] = ()

    @property
    def is_wide(self) -> bool:
        """All namespaces but for its exclusions, so that one list across them is cheaper than a list in each."""
        return "*" in self.namespaces

    @property
    def all_namespaces(self) -> bool:
        return self.is_wide and not excluded(self.namespaces)

    def permits(self, namespace: str) -> bool:
        """An empty namespace stands for cluster-scoped objects."""
        return matches(namespace, self.namespaces) if namespace else self.cluster_scoped

    def excludes(self, namespace: str) -> bool:
        """Named as off limits, which is more than not being listed."""
        return bool(namespace and exclusions_of(namespace, self.namespaces))

    def is_platform(self, namespace: str) -> bool:
        return matches(namespace, self.platform_namespaces)

    def covers(self, other: "Scope") -> bool:
        """Whether this scope sees all that the other does."""
        if other.cluster_scoped and not self.cluster_scoped:
            return False
        return contains(self.namespaces, other.namespaces) and (
            not other.cluster_scoped or contains(excluded(other.namespaces), excluded(self.namespaces))
        )


class Access(Enum):
    NONE = auto()
    LIMITED = auto()
    OWN = auto()


class Gate:
    """Decides object by object, and remembers the asker's own, since a cluster-scoped one must point back to them."""

    def __init__(self, scope: Scope, systems: Sequence[System]) -> None:
        self.scope = scope
        self.open = scope.all_namespaces and scope.cluster_scoped
        self._systems = systems
        self._shared = {kind.key for kinds in (BUILT_IN, *(s.kinds for s in systems)) for kind in kinds if kind.shared}
        self._own_uids: set[str] = set()
        self._own_refs: set[Ref] = set()

    def admit(self, obj: Obj, kind: Kind, *, serving: bool, listed: bool = False) -> Access:
        if self.is_own(obj):
            if not self.scope.cluster_scoped:
                self._own_uids.add(uid_of(obj))
                self._own_refs.add(Ref.of(obj))
            return Access.OWN
        if namespace := namespace_of(obj):
            return Access.LIMITED if serving and self.scope.is_platform(namespace) else Access.NONE
        if kind.key in self._shared:
            return Access.LIMITED
        # One that something owns may be another tenant's: it can be referred to, but is never offered.
        is_hidden = listed and bool(maps_at(obj, "metadata.ownerReferences"))
        shared = not is_hidden and any(system.shares(kind) for system in self._systems)
        return Access.LIMITED if shared else Access.NONE

    def is_own(self, obj: Obj) -> bool:
        if namespace := namespace_of(obj):
            return self.scope.permits(namespace)
        if home := home_of(obj):
            return self.scope.permits(home) or (self.scope.cluster_scoped and not self.scope.excludes(home))
        return self.scope.cluster_scoped or self._has_own_owner(obj)

    def _has_own_owner(self, obj: Obj) -> bool:
        owners = {text_at(owner, "uid") for owner in maps_at(obj, "metadata.ownerReferences")} - {""}
        return not owners.isdisjoint(self._own_uids) or any(
            system.belongs_to(obj) in self._own_refs for system in self._systems
        )


def home_of(obj: Obj) -> str:
    """The namespace that a cluster-scoped object is, or is claimed from."""
    is_namespace = (obj["apiVersion"], obj["kind"]) == (NAMESPACE.api_version, NAMESPACE.kind)
    return name_of(obj) if is_namespace else text_at(obj, "spec.claimRef.namespace")


def platform_view(obj: Obj) -> Obj:
    """A platform object without its settings: ConfigMaps keep their keys, and containers their variables' names."""
    if obj["kind"] == CONFIG_MAP.kind:
        return obj | {field: dict.fromkeys(map_at(obj, field), "") for field in ("data", "binaryData") if field in obj}
    return obj | {"spec": _without_env_values(obj["spec"])} if "spec" in obj else obj


def _without_env_values(value: object) -> object:
    if isinstance(value, list):
        return [_without_env_values(item) for item in value]
    if not isinstance(value, dict):
        return value
    clean = {key: _without_env_values(item) for key, item in value.items()}
    if "env" in value:
        clean["env"] = [{key: item for key, item in entry.items() if key != "value"} for entry in maps_at(value, "env")]
    return clean
