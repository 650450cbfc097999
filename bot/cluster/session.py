"""One diagnosis's reads from a Source: each made once, redacted on arrival, within a deadline and a budget."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Coroutine, Hashable, Sequence
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from bot.cluster.catalog import Catalog
from bot.cluster.indexed import IndexedListing
from bot.cluster.source import Log, Query, Source, Unreadable
from bot.core.kinds import SECRET
from bot.core.objects import Obj, maps_at
from bot.core.reader import AccessQuestion, Gap, Listing, Obstacle, Read
from bot.core.ref import Kind, Ref
from bot.redaction.known import Known
from bot.redaction.objects import redact_object_aside
from bot.redaction.text import redact_aside

T = TypeVar("T")

# After this many narrow reads of one kind in one namespace, a single list answers the rest.
NARROW_READS = 4
# Past this many permitted namespaces, one filtered list is cheaper than a list in each.
LISTS_PER_KIND = 20
# Logs and access reviews cannot be listed, so a bulk session makes only this many of each.
BULK_SINGLES = 100
# How long objects are redacted before other work gets a turn.
_TURN_SECONDS = 0.005


class Budget(NamedTuple):
    seconds: float = 10
    requests: int = 200


class Session:
    def __init__(self, source: Source, budget: Budget, *, bulk: bool = False) -> None:
        """A bulk session lists a kind from the start, and never reads object by object."""
        self.now = source.now()
        self.clock = source.clock
        self.requests = 0
        self.exhausted = False
        self.bulk = bulk
        self.metered = source.metered
        self.known = Known()
        """A read may repeat what only a later one shows to be a credential, so every answer is scrubbed with this."""
        self.managed_fields: dict[Ref, Sequence[Obj]] = {}
        """As they arrived. Few are ever asked for, so each is redacted only then."""
        self._source = source
        self._budget = budget
        self._deadline = asyncio.get_running_loop().time() + budget.seconds
        self._answers: dict[Hashable, asyncio.Task[Any]] = {}
        self._objects: dict[Ref, Obj] = {}
        self._by_kind: defaultdict[tuple[str, str], list[Obj]] = defaultdict(list)
        self._narrow_reads: Counter[tuple[Kind, str]] = Counter()
        self._listed_in: defaultdict[Kind, set[str]] = defaultdict(set)
        self._singles: defaultdict[str, set[Hashable]] = defaultdict(set)

    async def catalog(self, *, refresh: bool = False) -> Catalog | Gap:
        """The Source keeps discovery between diagnoses, so it costs time but no budget."""
        return await self._ask(("catalog", refresh), lambda: self._source.catalog(refresh=refresh), cost=0)

    async def get(self, kind: Kind, ref: Ref, *, wide: bool = False) -> Read:
        """`wide` says that the asker sees all namespaces, so that a bulk session soon lists them together."""
        if kept := self._objects.get(ref):
            return Read(kept)
        if ref not in self._answers and (whole := await self._wider_listing(kind, ref.namespace, wide)):
            obj = self._objects.get(ref)
            return Read(obj, None if obj else whole.listing.gap)

        async def fetch() -> Obj | None:
            raw = await self._source.get(kind, ref.namespace, ref.name)
            return None if raw is None else await self._keep(Ref.of(raw), raw)

        answer = await self._ask(ref, fetch)
        return Read(gap=answer) if isinstance(answer, Gap) else Read(answer)

    async def list(self, query: Query, *, wide: bool = False) -> Listing:
        direct = query in self._answers or (self.bulk and _selects_a_class(query))
        if not direct and (whole := await self._wider_listing(query.kind, query.namespace, wide)):
            return whole.select(query)
        return (await self._listing(query)).listing

    async def log(self, pod: Ref, container: str, *, previous: bool) -> Log | Gap:
        async def fetch() -> Log:
            log = await self._source.log(pod, container, previous=previous)
            return log._replace(text=await redact_aside(log.text, self.known))

        key = pod, container, previous
        return self._rationed("logs", key) or await self._ask(key, fetch)

    async def review(self, question: AccessQuestion) -> bool | Gap:
        gap = self._rationed("access reviews", question)
        return gap or await self._ask(question, lambda: self._source.review(question))

    def already_read(self, kind: Kind) -> Sequence[Obj]:
        return [*self._by_kind[kind.key]]

    async def version(self) -> str | Gap:
        return await self._ask("version", self._source.version)

    async def _wider_listing(self, kind: Kind, namespace: str, wide: bool) -> IndexedListing | None:
        """The whole listing that should answer a narrower read, if any."""
        if self.bulk and namespace and self._is_widespread(kind, namespace, wide):
            whole = await self._listing(Query(kind))
            if not _is_forbidden(whole):
                return whole
            if kind.key == SECRET.key:  # Most accounts may read none: ask in few namespaces, and give one reason.
                rationed = self._rationed("lists of Secrets", namespace)
                if rationed or _is_forbidden(await self._listing(Query(kind, namespace))):
                    return whole
        if not self.bulk and Query(kind, namespace) not in self._answers:
            self._narrow_reads[kind, namespace] += 1
            if not self.metered or self._narrow_reads[kind, namespace] <= NARROW_READS:
                return None
        whole = await self._listing(Query(kind, namespace))
        # RBAC may grant get without list.
        return None if _is_forbidden(whole) and not self.bulk else whole

    def _is_widespread(self, kind: Kind, namespace: str, wide: bool) -> bool:
        """A run over one namespace must not pay for the whole cluster, nor one over many for a list in each."""
        namespaces = self._listed_in[kind]
        if namespace not in namespaces and len(namespaces) >= (NARROW_READS if wide else LISTS_PER_KIND):
            return True
        if Query(kind) in self._answers:
            return True
        namespaces.add(namespace)
        return False

    def _rationed(self, what: str, key: Hashable) -> Gap | None:
        if not (self.bulk and self.metered):
            return None
        made = self._singles[what]
        if key not in made and len(made) >= BULK_SINGLES:
            why = f"A question about many objects asks for at most {BULK_SINGLES} {what}. Ask about the one object."
            return Gap(Obstacle.OUT_OF_BUDGET, why)
        made.add(key)
        return None

    async def _listing(self, query: Query) -> IndexedListing:
        return await self._once(query, lambda: self._read_listing(query))

    async def _read_listing(self, query: Query) -> IndexedListing:
        found: dict[Ref, Obj] = {}
        pages = self._source.pages(query)
        page = await self._metered(lambda: anext(pages, None), 1)
        while isinstance(page, list):
            # The server prepares the next page while this one is redacted. The deadline bounds paging, at no cost.
            upcoming = asyncio.create_task(self._metered(lambda: anext(pages, None), 0))
            turn_ends = monotonic() + _TURN_SECONDS
            for raw in page:
                ref = Ref.of(raw)
                found[ref] = _name_only(raw) if query.names_only else await self._keep(ref, raw)
                if monotonic() > turn_ends:
                    await asyncio.sleep(0)
                    turn_ends = monotonic() + _TURN_SECONDS
            page = await upcoming
        ordered = sorted(found, key=lambda ref: (ref.namespace, ref.name))
        return IndexedListing(Listing([found[ref] for ref in ordered], page))

    async def _keep(self, ref: Ref, raw: Obj) -> Obj:
        if (kept := self._objects.get(ref)) is None:
            kept = self._objects.setdefault(ref, await redact_object_aside(raw, self.known))
            self._by_kind[ref.group, ref.kind].append(kept)
            if not self.bulk:
                self.managed_fields[ref] = maps_at(raw, "metadata.managedFields")
        return kept

    async def _ask(self, key: Hashable, fetch: Callable[[], Awaitable[T]], cost: int = 1) -> T | Gap:
        return await self._once(key, lambda: self._metered(fetch, cost))

    async def _once(self, key: Hashable, fetch: Callable[[], Coroutine[Any, Any, T]]) -> T:
        if (task := self._answers.get(key)) is None:
            task = self._answers[key] = asyncio.create_task(fetch())
        answer: T = await task
        return answer

    async def _metered(self, fetch: Callable[[], Awaitable[T]], cost: int) -> T | Gap:
        if self.metered and self.requests + cost > self._budget.requests:
            return self._exhaust(f"The budget of {self._budget.requests} requests ran out.")
        self.requests += cost
        try:
            async with asyncio.timeout_at(self._deadline if self.metered else None):
                return await fetch()
        except Unreadable as error:
            return Gap(error.gap.obstacle, await redact_aside(error.gap.why, self.known))
        except TimeoutError:
            return self._exhaust(f"The cluster did not answer within the deadline of {self._budget.seconds:g} s.")

    def _exhaust(self, why: str) -> Gap:
        self.exhausted = True
        return Gap(Obstacle.OUT_OF_BUDGET, why)


def _selects_a_class(query: Query) -> bool:
    """As "has this label" does: kapp's records are few among a cluster's ConfigMaps, so the server should pick them."""
    return {wanted.operator for wanted in query.selector.requirements} == {"Exists"}


def _is_forbidden(whole: IndexedListing) -> bool:
    return whole.listing.gap is not None and whole.listing.gap.obstacle is Obstacle.FORBIDDEN


def _name_only(raw: Obj) -> Obj:
    """What a name needs, and what decides whose it is."""
    kept = {key: value for key, value in raw["metadata"].items() if key in ("name", "namespace", "ownerReferences")}
    return {"apiVersion": raw["apiVersion"], "kind": raw["kind"], "metadata": kept}
