"""Which kinds a live cluster serves."""

import asyncio
import time
from collections.abc import Iterator

from bot.cluster.catalog import Catalog
from bot.cluster.live.connection import Connection
from bot.cluster.source import Unreadable
from bot.core.objects import Obj, maps_at, text_at, texts_at
from bot.core.ref import Kind

_MAX_AGE = 300
_AGGREGATED = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,application/json"
_RULE = '{nonResourceURLs: ["/api", "/api/*", "/apis", "/apis/*"], verbs: [get]}'

_Groups = tuple[list[Kind], dict[str, str]]


class Discovery:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._catalog: Catalog | None = None
        self._fetched_at = 0.0
        self._fetching = asyncio.Lock()
        self._unchanged: dict[str, tuple[str, _Groups]] = {}

    async def catalog(self, *, refresh: bool) -> Catalog:
        oldest = time.monotonic() - (0 if refresh else _MAX_AGE)
        if self._catalog and self._fetched_at >= oldest:
            return self._catalog
        async with self._fetching:  # Those who queue here share the next fetch.
            if self._catalog is None or self._fetched_at < oldest:
                started = time.monotonic()
                core, named = await asyncio.gather(self._groups("/api"), self._groups("/apis"))
                self._catalog, self._fetched_at = Catalog(core[0] + named[0], down=core[1] | named[1]), started
            return self._catalog

    async def _groups(self, root: str) -> _Groups:
        etag, known = self._unchanged.get(root, ("", ([], {})))
        response = await self._connection.request(root, headers={"Accept": _AGGREGATED, "If-None-Match": etag})
        if response.status == 304:
            return known
        body = self._connection.body_of(response, _RULE)
        if body.get("kind") != "APIGroupDiscoveryList":
            return await self._one_by_one(root, body)
        groups = _aggregated(body)
        self._unchanged[root] = response.header("ETag"), groups
        return groups

    async def _one_by_one(self, root: str, index: Obj) -> _Groups:
        """Kubernetes before 1.30 has no aggregated discovery."""
        down: dict[str, str] = {}

        async def kinds(api_version: str) -> list[Kind]:
            group, _, version = api_version.rpartition("/")
            try:
                resources = maps_at(await self._connection.read(f"{root}/{api_version}", _RULE), "resources")
            except Unreadable:
                down[group] = _outage(group)
                return []
            return [
                _kind(group, version, found["kind"], found["name"], found, namespaced=found["namespaced"])
                for found in resources
                if "/" not in found["name"] and "get" in found["verbs"]
            ]

        named = [version["groupVersion"] for group in maps_at(index, "groups") for version in group["versions"]]
        lists = await asyncio.gather(*map(kinds, texts_at(index, "versions") + named))
        return [kind for found in lists for kind in found], down


def _aggregated(body: Obj) -> _Groups:
    versions = [(text_at(item, "metadata.name"), one) for item in body["items"] for one in maps_at(item, "versions")]
    down = {group: _outage(group) for group, version in versions if version.get("freshness") == "Stale"}
    return [kind for group, version in versions for kind in _kinds_in(group, version)], down


def _kinds_in(group: str, version: Obj) -> Iterator[Kind]:
    for found in maps_at(version, "resources"):
        if "get" in texts_at(found, "verbs") and (name := text_at(found, "responseKind.kind")):
            namespaced = found["scope"] == "Namespaced"
            yield _kind(group, version["version"], name, found["resource"], found, namespaced=namespaced)


def _kind(group: str, version: str, name: str, plural: str, entry: Obj, *, namespaced: bool) -> Kind:
    short_names, categories = tuple(texts_at(entry, "shortNames")), tuple(texts_at(entry, "categories"))
    return Kind(group, version, name, plural, namespaced, short_names, categories)


def _outage(group: str) -> str:
    return f"The API group {group} is registered but does not answer."
