"""The narrowest scope that could have seen all that a diagnosis saw. It decides where the answer may be shown again."""

from collections.abc import Sequence

from bot.cluster.scope import Access, Gate, Scope, home_of
from bot.core.objects import Obj, namespace_of
from bot.core.ref import Kind, Ref
from bot.core.system import System


class NeededScope:
    def __init__(self) -> None:
        self._namespaces: set[str] = set()
        self._objects: dict[Ref, tuple[Obj, Kind]] = {}
        self._inspected: list[Obj] = []

    def clear(self) -> None:
        self._namespaces.clear()
        self._objects.clear()
        self._inspected.clear()

    def entered(self, namespace: str) -> None:
        self._namespaces.add(namespace)

    def saw(self, obj: Obj, kind: Kind) -> None:
        self._objects[Ref.of(obj)] = obj, kind
        self._namespaces.add(namespace_of(obj) or home_of(obj))

    def inspected(self, obj: Obj) -> None:
        """An analyzer was told that it may show all of this object."""
        self._namespaces.add(namespace_of(obj))
        self._inspected.append(obj)

    def narrowest(self, systems: Sequence[System]) -> Scope:
        narrow = Scope(tuple(sorted(self._namespaces - {""})), cluster_scoped=False)
        gate = Gate(narrow, systems)
        access = [gate.admit(obj, kind, serving=False) for obj, kind in self._objects.values()]
        return narrow._replace(cluster_scoped=Access.NONE in access or not all(map(gate.is_own, self._inspected)))
