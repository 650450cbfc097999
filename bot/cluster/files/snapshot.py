"""A saved cluster as a Source."""

from collections.abc import AsyncIterator, Iterable, Iterator
from copy import copy
from datetime import UTC, datetime
from typing import Self

from bot.cluster.catalog import Catalog
from bot.cluster.files.copies import newer, newest_copies
from bot.cluster.files.saved_logs import SavedLogs, log_path
from bot.cluster.source import Log, Page, Query, Unreadable
from bot.core.findings import Clock
from bot.core.kinds import BUILT_IN, CRD, NODE
from bot.core.objects import (
    Obj,
    dig,
    labels_of,
    maps_at,
    name_of,
    text_at,
    texts_at,
    time_at,
)
from bot.core.reader import AccessQuestion, Obstacle
from bot.core.ref import Kind, Ref

MANIFEST = "snapshot.yaml"
_SET_BY_THE_SERVER = frozenset({"uid", "resourceVersion", "creationTimestamp"})


class Snapshot:
    metered = False

    def __init__(
        self,
        objects: Iterable[Obj],
        known: Iterable[Kind] = (),
        manifest: Obj | None = None,
        logs: SavedLogs | None = None,
        *,
        namespace: str = "",
        saved_at: datetime | None = None,
    ) -> None:
        """`namespace` is for the objects that name none, and `saved_at` is the time of the file that they came from."""
        self._complete = dig(manifest, "complete") is True
        captured_at = time_at(manifest, "capturedAt")
        self._moment = captured_at or saved_at
        self.clock = Clock.CAPTURED_AT if captured_at else Clock.FILE if saved_at else Clock.NOW
        self._logs = logs or {}
        self.question = text_at(manifest, "ask")
        self._objects: dict[tuple[str, str], dict[str, dict[str, Obj]]] = {}
        for obj in newest_copies(objects):
            ref = Ref.of(obj)
            self._objects.setdefault(ref.key, {}).setdefault(ref.namespace, {})[ref.name] = obj
        self._catalog = self._discover({kind.key: kind for kind in (*BUILT_IN, *known)}, namespace)
        self._as_saved = self._objects
        self._objects = self._placed(namespace)

    def within(self, namespace: str) -> Self:
        """The same snapshot for a question about another namespace."""
        view = copy(self)
        view._objects = self._placed(namespace)
        return view

    def now(self) -> datetime:
        return self._moment or datetime.now(UTC)

    async def catalog(self, *, refresh: bool = False) -> Catalog:
        return self._catalog

    async def get(self, kind: Kind, namespace: str, name: str) -> Obj | None:
        found = self._objects.get(kind.key, {}).get(namespace, {}).get(name)
        if found is None and not self._complete:
            raise _not_captured()
        return found

    async def pages(self, query: Query) -> AsyncIterator[list[Obj]]:
        yield [
            obj
            for obj in self._all(query.kind, query.namespace)
            if query.selector.matches(labels_of(obj))
            and (not query.about or query.about == text_at(obj, "involvedObject.name"))
            and (not query.names or name_of(obj) in query.names)
        ]
        if not self._complete:
            raise _not_captured()

    async def first_page(self, query: Query, size: int) -> Page:
        return Page([obj async for page in self.pages(query) for obj in page])

    async def own_rules(self, namespace: str) -> list[Obj] | None:
        return None

    async def log(self, pod: Ref, container: str, *, previous: bool) -> Log:
        try:
            return self._logs[log_path(pod, container, previous=previous)]()
        except (KeyError, OSError):
            raise _not_captured() from None

    async def review(self, question: AccessQuestion) -> bool:
        raise Unreadable(Obstacle.NOT_CAPTURED, "A snapshot cannot answer an access review.")

    async def version(self) -> str:
        """The kubelets' version, which is the nearest that a dump has."""
        return next((text_at(node, "status.nodeInfo.kubeletVersion") for node in self._all(NODE)), "")

    async def close(self) -> None:
        pass

    def _all(self, kind: Kind, namespace: str = "") -> list[Obj]:
        by_namespace = self._objects.get(kind.key, {})
        groups = [by_namespace.get(namespace, {})] if namespace else by_namespace.values()
        return [obj for by_name in groups for obj in by_name.values()]

    def _discover(self, known: dict[tuple[str, str], Kind], namespace: str) -> Catalog:
        served = [*BUILT_IN, *(kind for crd in self._all(CRD) for kind in _defined_by(crd))]
        # Where nothing names a namespace, its absence does not tell that a kind has none.
        are_bare = bool(namespace) and not any(map(any, self._objects.values()))
        for key, by_namespace in self._objects.items():
            sample = next(obj for by_name in by_namespace.values() for obj in by_name.values())
            is_manifest = _SET_BY_THE_SERVER.isdisjoint(sample["metadata"])
            guessed = Kind.guess(*key, namespaced=any(by_namespace) or (are_bare and is_manifest))
            served.append(known.get(key, guessed)._replace(version=Ref.of(sample).version))
        return Catalog(served, known.values(), complete=self._complete)

    def _placed(self, namespace: str) -> dict[tuple[str, str], dict[str, dict[str, Obj]]]:
        placed = dict(self._as_saved)
        for key, by_namespace in self._as_saved.items():
            kind = self._catalog.find(*key)
            if kind and (misplaced := [ns for ns in by_namespace if bool(ns) != kind.namespaced]):
                placed[key] = {ns: dict(by_name) for ns, by_name in by_namespace.items()}
                _place(placed[key], misplaced, (namespace or "default") if kind.namespaced else "")
        return placed


def _place(by_namespace: dict[str, dict[str, Obj]], misplaced: list[str], namespace: str) -> None:
    """Puts manifests where `kubectl apply` would: in `-n` if they name no namespace, in none if cluster-scoped."""
    for wrong in misplaced:
        for name, obj in by_namespace.pop(wrong).items():
            placed = obj | {"metadata": obj["metadata"] | {"namespace": namespace}}
            there = by_namespace.setdefault(namespace, {})
            there[name] = newer(placed, there[name]) if name in there else placed


def _defined_by(crd: Obj) -> Iterator[Kind]:
    versions = [version for version in maps_at(crd, "spec.versions") if version.get("served") is not False]
    for version in sorted(versions, key=lambda version: not version.get("storage")):
        yield Kind(
            text_at(crd, "spec.group"),
            text_at(version, "name"),
            text_at(crd, "spec.names.kind"),
            text_at(crd, "spec.names.plural"),
            text_at(crd, "spec.scope") != "Cluster",
            tuple(texts_at(crd, "spec.names.shortNames")),
            tuple(texts_at(crd, "spec.names.categories")),
        )


def _not_captured() -> Unreadable:
    return Unreadable(Obstacle.NOT_CAPTURED, "Not in the snapshot.")
