"""A live cluster as a Source. Objects stay raw JSON: the client's models are slow, and fail on one odd field."""

import re
from collections.abc import AsyncGenerator, AsyncIterator, Mapping, Sequence
from contextlib import aclosing
from datetime import UTC, datetime
from urllib.parse import quote

from bot.cluster.catalog import Catalog
from bot.cluster.live.connection import Connection, decoded
from bot.cluster.live.discovery import Discovery
from bot.cluster.live.pages import Body
from bot.cluster.log_tail import WINDOW_BYTES, log_of, trim_to_window
from bot.cluster.source import Log, Page, Query, Unreadable
from bot.core.findings import Clock
from bot.core.kinds import CONFIG_MAP, POD, SECRET
from bot.core.objects import Obj, dig, int_at, maps_at, text_at
from bot.core.reader import AccessQuestion, Obstacle
from bot.core.ref import Kind, Ref

PAGE_SIZE = 500
# A list across namespaces comes in short pages: the server prepares one while the last is redacted, and few are held.
_SHORT_PAGE_SIZE = 125
_LOG_LINES = 5000
_METADATA_ONLY = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json"
_TABLE = f"application/json;as=Table;g=meta.k8s.io;v=v1,{_METADATA_ONLY}"
_OWN_RULES = Kind("authorization.k8s.io", "v1", "SelfSubjectRulesReview", "selfsubjectrulesreviews", namespaced=False)
_REVIEWS = Kind("authorization.k8s.io", "v1", "SubjectAccessReview", "subjectaccessreviews", namespaced=False)


class LiveCluster:
    metered = True
    clock = Clock.LIVE

    def __init__(self, context: str = "") -> None:
        self._connection = Connection(context)
        self._discovery = Discovery(self._connection)

    def now(self) -> datetime:
        return datetime.now(UTC)

    async def catalog(self, *, refresh: bool = False) -> Catalog:
        return await self._discovery.catalog(refresh=refresh)

    async def get(self, kind: Kind, namespace: str, name: str) -> Obj | None:
        response = await self._connection.request(_path(kind, namespace, name))
        if response.status != 404:
            return self._connection.body_of(response, rule_for(kind, "get", namespace))
        if response.is_json and text_at(decoded(response, dict), "details.name"):
            return None
        moved = await self._moved(kind)
        return await self.get(moved, namespace, name) if moved else None

    async def pages(self, query: Query) -> AsyncIterator[Sequence[Obj]]:
        size = PAGE_SIZE if query.namespace or query.names_only else min(PAGE_SIZE, _SHORT_PAGE_SIZE)
        for name in query.names or ("",):  # A field selector has no "or".
            async for page in self._pages(query, name, size):
                yield page.items

    async def first_page(self, query: Query, size: int) -> Page:
        async with aclosing(self._pages(query, "", size)) as pages:
            return await anext(pages, Page([]))

    async def own_rules(self, namespace: str) -> list[Obj] | None:
        spec = {"namespace": namespace or "default"}  # The rules of any namespace include the cluster-wide ones.
        review = {"apiVersion": _OWN_RULES.api_version, "kind": _OWN_RULES.kind, "spec": spec}
        answer = await self._connection.read(_path(_OWN_RULES), rule_for(_OWN_RULES, "create"), review)
        is_whole = dig(answer, "status.incomplete") is False and not dig(answer, "status.evaluationError")
        return maps_at(answer, "status.resourceRules") if is_whole else None

    async def log(self, pod: Ref, container: str, *, previous: bool) -> Log:
        parameters = {"container": container, "previous": str(previous).lower(), "tailLines": str(_LOG_LINES)}
        response = await self._connection.request(
            _path(POD, pod.namespace, pod.name) + "/log", parameters, trim=trim_to_window
        )
        if response.status == 400:  # The container has not started, or has no previous run.
            return Log()
        self._connection.check(response, rule_for(POD._replace(plural="pods/log"), "get", pod.namespace))
        if response.body.startswith(b"unable to retrieve container logs"):
            raise Unreadable(Obstacle.UNREACHABLE, "The node no longer has this log.")
        return log_of(response.body, cut=len(response.body) >= WINDOW_BYTES)

    async def review(self, question: AccessQuestion) -> bool:
        resource, _, subresource = question.resource.partition("/")
        attributes = {"verb": question.verb, "group": question.group, "resource": resource, "subresource": subresource}
        attributes |= {"namespace": question.namespace, "name": question.name}
        spec = {"user": question.user, "groups": list(question.groups), "resourceAttributes": attributes}
        review = {"apiVersion": _REVIEWS.api_version, "kind": _REVIEWS.kind, "spec": spec}
        answer = await self._connection.read(_path(_REVIEWS), rule_for(_REVIEWS, "create"), review)
        return dig(answer, "status.allowed") is True

    async def version(self) -> str:
        answer = await self._connection.read("/version", '{nonResourceURLs: ["/version"], verbs: [get]}')
        return text_at(answer, "gitVersion")

    async def close(self) -> None:
        await self._connection.close()

    async def _pages(self, query: Query, name: str, size: int) -> AsyncGenerator[Page]:
        kind, restarted = query.kind, False
        fields = _field_selector({"involvedObject.name": query.about, "metadata.name": name})
        first = {"limit": str(size), "labelSelector": str(query.selector), "fieldSelector": fields}
        headers = {"Accept": _METADATA_ONLY} if query.names_only else {}
        # `kubectl apply` copies the data into an annotation, so for these even the metadata is large, or secret.
        if query.names_only and query.namespace and kind.key in (CONFIG_MAP.key, SECRET.key):
            first["includeObject"], headers["Accept"] = "None", _TABLE
        # The server searches its own cache for a name in milliseconds, and etcd in seconds.
        start = {"resourceVersion": "0"} if name and query.names_only and not query.namespace else {}
        token: str | None = ""
        while token is not None:
            parameters = {
                key: value for key, value in (first | ({"continue": token} if token else start)).items() if value
            }
            response = await self._connection.request(_path(kind, query.namespace), parameters, headers)
            if response.status == 404:
                if (moved := await self._moved(kind)) is None:
                    return
                kind, token = moved, ""
                continue
            if response.status == 410 and not restarted:  # The continue token has expired.
                token, restarted = "", True
                continue
            self._connection.check(response, rule_for(kind, "list", query.namespace))
            page = decoded(response, Body)
            token = text_at(page.metadata, "continue") or None
            remaining = (int_at(page.metadata, "remainingItemCount") or None) if token else 0
            yield Page(page.objects(kind, query.namespace), remaining)

    async def _moved(self, kind: Kind) -> Kind | None:
        """After a 404 for the kind itself, as when an upgrade drops a version: where it is now, unless it is gone."""
        catalog = await self.catalog(refresh=True)
        if catalog.serves(*kind.key, kind.version) is not False:
            raise Unreadable(Obstacle.UNREACHABLE, f"The API server lists {kind.resource}, but answers 404 for it.")
        return catalog.find(*kind.key)


def rule_for(kind: Kind, verb: str, namespace: str = "") -> str:
    place = f"in namespace {namespace}" if namespace else "cluster-wide"
    return f'{{apiGroups: ["{kind.group}"], resources: [{kind.plural}], verbs: [{verb}]}} {place}'


def _path(kind: Kind, namespace: str = "", name: str = "") -> str:
    root = ("apis", kind.group, kind.version) if kind.group else ("api", kind.version)
    segments = (*root, *(("namespaces", namespace) if namespace else ()), kind.plural, *((name,) if name else ()))
    return "".join(f"/{quote(segment, safe='')}" for segment in segments)


def _field_selector(fields: Mapping[str, str]) -> str:
    return ",".join(f"{field}=" + re.sub(r"[\\,=]", r"\\\g<0>", value) for field, value in fields.items() if value)
