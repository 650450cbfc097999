"""One diagnosis's reads from a Source: narrow or listed, whichever costs less, and redacted on arrival."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from time import monotonic
from typing import TypeGuard

from bot.cluster.batching import LONGEST_SAMPLE, NARROW_READS, SAMPLE_SIZE, ListSize, is_uneven
from bot.cluster.catalog import Catalog
from bot.cluster.indexed import IndexedListing
from bot.cluster.metering import Budget, MeteredReads
from bot.cluster.permissions import allows
from bot.cluster.source import Log, Query, Source
from bot.core.kinds import CONFIG_MAP, SECRET
from bot.core.objects import Obj, maps_at
from bot.core.past import Write
from bot.core.reader import AccessQuestion, Gap, Listing, Obstacle, Read
from bot.core.ref import Kind, Ref
from bot.redaction.objects import redact_object_aside
from bot.redaction.text import redact_aside
from bot.redaction.writes import write_in

# Past this many permitted namespaces, one filtered list is cheaper than a list in each.
LISTS_PER_KIND = 20
# Past this many names, one list of all names is cheaper than a search for each.
_MOST_NAMES = 8
# How long objects are redacted before other work gets a turn.
_TURN_SECONDS = 0.005


class Session(MeteredReads):
    def __init__(self, source: Source, budget: Budget, *, bulk: bool = False) -> None:
        """A bulk session lists a kind from the start. Only ConfigMaps, which may be huge, are first read one by one."""
        super().__init__(budget, metered=source.metered, bulk=bulk)
        self.now = source.now()
        self.clock = source.clock
        self._managed_fields: dict[Ref, Sequence[Obj]] = {}
        """As they arrived. Few are ever asked for, so each is redacted only then."""
        self._writes: dict[Ref, Sequence[Write]] = {}
        self._source = source
        self._lean = None
        if bulk and source.metered:
            from bot.cluster.lean import Lean  # A snapshot's answer starts faster without its library.

            self._lean = Lean(self.known)
        self._objects: dict[Ref, Obj] = {}
        self._by_kind: defaultdict[tuple[str, str], list[Obj]] = defaultdict(list)
        self._narrow_reads: Counter[tuple[Kind, str]] = Counter()
        self._refused: dict[tuple[Kind, str], Ref] = {}
        """For each kind and namespace, one object whose get stands for all that RBAC forbids."""
        self._unlistable: set[tuple[Kind, str]] = set()
        self._listed_in: defaultdict[Kind, set[str]] = defaultdict(set)
        self._lists_across = False
        self._kinds_across: set[Kind] = set()

    def for_a_closer_look(self) -> "Session":
        """One that is not bulk, for a few of this one's objects. Both know the same credentials."""
        closer = Session(self._source, self._budget)
        closer.known, closer._deadline = self.known, self._deadline
        return closer

    def list_across_namespaces(self, kinds: Iterable[Kind] | None = None) -> None:
        """From now on a bulk session lists each of these kinds, or else any kind, once for all namespaces."""
        self._lists_across |= kinds is None
        self._kinds_across.update(kinds or ())

    def has_none(self, kind: Kind) -> bool:
        """Whether a list across namespaces has shown that."""
        task = self._answers.get(Query(kind))
        return bool(task and task.done() and not task.result().listing.items and task.result().listing.complete)

    async def catalog(self, *, refresh: bool = False) -> Catalog | Gap:
        """The Source keeps discovery between diagnoses, so it costs time but no budget."""
        return await self._ask(("catalog", refresh), lambda: self._source.catalog(refresh=refresh), cost=0)

    async def get(self, kind: Kind, ref: Ref, *, wide: bool = False) -> Read:
        """`wide` says that the asker sees all namespaces, so that a bulk session soon lists them together."""
        if kept := self._objects.get(ref):
            return Read(kept)
        whole = None
        if ref not in self._answers:
            whole = await self._wider_listing(kind, ref.namespace, ref, wide)
        if whole is None:
            answer = await self._refusal(kind, ref) or await self._fetch(kind, ref)
            if not (self.bulk and _is_forbidden(answer)):
                return Read(gap=answer) if isinstance(answer, Gap) else Read(answer)
            whole = await self._bulk_listing(kind, ref.namespace, wide)  # RBAC may grant list without get.
        obj = self._objects.get(ref)
        return Read(obj, None if obj else whole.listing.gap)

    async def list(self, query: Query, *, wide: bool = False) -> Listing:
        direct = query in self._answers or (self.bulk and _selects_a_class(query))
        if direct and self._lists_across and _selects_a_class(query):
            everywhere = await self._listing(query._replace(namespace=""))
            is_refused = _is_forbidden(everywhere.listing.gap)
            if not is_refused or await self._surely_denies("list", query.kind, query.namespace):
                return everywhere.select(query)
        if not direct and (whole := await self._wider_listing(query.kind, query.namespace, query, wide)):
            return whole.select(query)
        if query.names and await self._prefers_all_names(query):
            return (await self._listing(query._replace(names=()))).select(query)
        return (await self._listing(query)).listing

    async def whole(self, kind: Kind, obj: Obj) -> Obj | Gap | None:
        """With what a bulk session has left out of it."""
        if not (self._lean and (ref := Ref.of(obj)) in self._lean.trimmed):
            return obj

        async def fetch() -> Obj | None:
            raw = await self._source.get(kind, ref.namespace, ref.name)
            return raw and await redact_object_aside(raw, self.known)

        return self._rationed("whole workloads", ref) or await self._ask(("whole", ref), fetch)

    async def log(self, pod: Ref, container: str, *, previous: bool) -> Log | Gap:
        async def fetch() -> Log:
            log = await self._source.log(pod, container, previous=previous)
            return log._replace(text=await redact_aside(log.text, self.known))

        key = pod, container, previous
        return self._rationed("logs", key) or await self._ask(key, fetch)

    async def review(self, question: AccessQuestion) -> bool | Gap:
        gap = self._rationed("access reviews", question)
        return gap or await self._ask(question, lambda: self._source.review(question))

    def writes(self, obj: Obj) -> Sequence[Write]:
        """Spelt out once, and only on demand."""
        if entries := self._managed_fields.pop(ref := Ref.of(obj), None):
            self._writes[ref] = [*map(write_in, entries)]
        return self._writes.get(ref) or [*map(write_in, maps_at(obj, "metadata.managedFields"))]

    def already_read(self, kind: Kind) -> Sequence[Obj]:
        return [*self._by_kind[kind.key]]

    async def version(self) -> str | Gap:
        return await self._ask("version", self._source.version)

    async def _fetch(self, kind: Kind, ref: Ref) -> Obj | Gap | None:
        async def fetch() -> Obj | None:
            raw = await self._source.get(kind, ref.namespace, ref.name)
            return None if raw is None else await self._keep(Ref.of(raw), raw)

        answer = await self._ask(ref, fetch)
        if self.metered and _is_forbidden(answer):
            self._refused.setdefault((kind, ref.namespace), ref)
        return answer

    async def _refusal(self, kind: Kind, ref: Ref) -> Gap | None:
        """How a get would be refused, where that is sure. One refusal proves nothing: RBAC may grant single names."""
        place = kind, ref.namespace
        if ref in self._answers or not (place in self._refused or place in self._unlistable):
            return None
        if not await self._surely_denies("get", kind, ref.namespace, ref.name):
            return None
        answer = await self._fetch(kind, self._refused.setdefault(place, ref))
        return answer if _is_forbidden(answer) else None

    async def _surely_denies(self, verb: str, kind: Kind, namespace: str, name: str = "") -> bool:
        rules = await self._ask(("rules", namespace), lambda: self._source.own_rules(namespace))
        return not (rules is None or isinstance(rules, Gap) or allows(rules, verb, kind, name))

    async def _wider_listing(self, kind: Kind, namespace: str, read: Ref | Query, wide: bool) -> IndexedListing | None:
        """The whole listing that should answer a narrower read, if any."""
        everything = Query(kind, namespace)
        if self.bulk and isinstance(read, Query) and await self._is_among_many_events(read):
            return None
        if self.bulk and not self._reads_singly(kind, read):
            return await self._bulk_listing(kind, namespace, wide)
        if everything not in self._answers:
            # Names are cheap as they are, so they are no reason to fetch whole objects.
            is_narrow = isinstance(read, Ref) or not (read.names_only or read == everything)
            if not (self.metered and is_narrow and await self._should_list(kind, namespace)):
                return None
        whole = await self._listing(everything)
        if _is_forbidden(whole.listing.gap):  # RBAC may grant get without list.
            self._unlistable.add((kind, namespace))
            return None
        return whole

    async def _is_among_many_events(self, query: Query) -> bool:
        """A namespace may hold tens of thousands, of which few are about what fails."""
        everything = Query(query.kind, query.namespace)
        if not (query.about and self.metered) or self._rationed("samples of Events", everything):
            return False
        await self._size(everything, LONGEST_SAMPLE)
        return everything not in self._answers and not self._rationed("objects' Events", query)

    def _reads_singly(self, kind: Kind, read: Ref | Query) -> bool:
        if not (self.metered and kind.key == CONFIG_MAP.key) or Query(kind) in self._answers:
            return False
        return not self._rationed("ConfigMaps", read)

    async def _should_list(self, kind: Kind, namespace: str) -> bool:
        self._narrow_reads[kind, namespace] += 1
        if self._narrow_reads[kind, namespace] <= NARROW_READS:
            return False
        await asyncio.sleep(0)  # So that reads which were asked for together are all counted.
        uneven = is_uneven(kind)
        sample = 1 if uneven else max(SAMPLE_SIZE, min(2 * self._narrow_reads[kind, namespace], LONGEST_SAMPLE))
        size = await self._size(Query(kind, namespace, names_only=uneven), sample)
        if isinstance(size, Gap):
            if _is_forbidden(size):
                self._unlistable.add((kind, namespace))
            return False
        reads = self._narrow_reads[kind, namespace]  # It now counts those that waited for the size too.
        # A whole answer matters more than the bytes, so narrow reads may take only a part of the budget.
        is_spending = 4 * reads > self._budget.requests or 2 * self.requests > self._budget.requests
        return Query(kind, namespace) in self._answers or is_spending or size.is_worth(kind, reads)

    async def _prefers_all_names(self, query: Query) -> bool:
        """A short list answers for every name in one request, and for near matches afterwards."""
        everything = query._replace(names=())
        if everything in self._answers or len(query.names) > _MOST_NAMES:
            return True
        await self._size(everything, SAMPLE_SIZE)
        return everything in self._answers

    async def _size(self, query: Query, sample: int) -> ListSize | Gap:
        """Where the sample is the whole list, it is kept as that."""

        async def fetch() -> ListSize:
            page = await self._source.first_page(query, sample)
            if page.remaining == 0:
                self._once(query, lambda: self._keep_listing(query, page.items))
            return ListSize.judged_by(page)

        return await self._ask(("size", query), fetch)

    async def _bulk_listing(self, kind: Kind, namespace: str, wide: bool) -> IndexedListing:
        if namespace and Query(kind, namespace) not in self._answers and self._is_widespread(kind, namespace, wide):
            whole = await self._listing(Query(kind))
            if not _is_forbidden(whole.listing.gap):
                return whole
            if self._lists_across and await self._surely_denies("list", kind, namespace):
                return whole
            if kind.key == SECRET.key:  # Most accounts may read none: ask in few namespaces, and give one reason.
                rationed = self._rationed("lists of Secrets", namespace)
                if rationed or _is_forbidden((await self._listing(Query(kind, namespace))).listing.gap):
                    return whole
        return await self._listing(Query(kind, namespace))

    def _is_widespread(self, kind: Kind, namespace: str, wide: bool) -> bool:
        """A run over one namespace must not pay for the whole cluster, nor one over many for a list in each."""
        namespaces = self._listed_in[kind]
        if namespace not in namespaces and len(namespaces) >= (NARROW_READS if wide else LISTS_PER_KIND):
            return True
        if self._lists_across or kind in self._kinds_across or Query(kind) in self._answers:
            return True
        namespaces.add(namespace)
        return False

    async def _listing(self, query: Query) -> IndexedListing:
        return await self._once(query, lambda: self._read_listing(query))

    async def _read_listing(self, query: Query) -> IndexedListing:
        found: dict[Ref, Obj] = {}
        pages = self._source.pages(query)
        is_sampled = ("size", query._replace(names=())) in self._answers  # Then this is its next page.
        page = await self._metered(lambda: anext(pages, None), 0 if is_sampled else 1)
        while not (page is None or isinstance(page, Gap)):
            # The server prepares the next page while this one is redacted. The deadline bounds paging, at no cost.
            upcoming = asyncio.create_task(self._metered(lambda: anext(pages, None), 0))
            found |= await self._keep_page(query, page)
            page = await upcoming
        return IndexedListing.of(found, page)

    async def _keep_listing(self, query: Query, items: Sequence[Obj]) -> IndexedListing:
        return IndexedListing.of(await self._keep_page(query, items))

    async def _keep_page(self, query: Query, page: Sequence[Obj]) -> dict[Ref, Obj]:
        found, turn_ends = {}, monotonic() + _TURN_SECONDS
        for raw in page:
            ref = Ref.of(raw)
            found[ref] = _name_only(raw) if query.names_only else await self._keep(ref, raw)
            if monotonic() > turn_ends:
                await asyncio.sleep(0)
                turn_ends = monotonic() + _TURN_SECONDS
        return found

    async def _keep(self, ref: Ref, raw: Obj) -> Obj:
        if (kept := self._objects.get(ref)) is None:
            kept = self._objects.setdefault(
                ref, await (self._lean.redacted(ref, raw) if self._lean else redact_object_aside(raw, self.known))
            )
            self._by_kind[ref.group, ref.kind].append(kept)
            self.known.spare(ref)
            if not self.bulk:
                self._managed_fields[ref] = maps_at(raw, "metadata.managedFields")
        return kept


def _selects_a_class(query: Query) -> bool:
    """As "has this label" does: kapp's records are few among a cluster's ConfigMaps, so the server should pick them."""
    return {wanted.operator for wanted in query.selector.requirements} == {"Exists"}


def _is_forbidden(answer: object) -> TypeGuard[Gap]:
    return isinstance(answer, Gap) and answer.obstacle is Obstacle.FORBIDDEN


def _name_only(raw: Obj) -> Obj:
    """What a name needs, and what decides whose it is."""
    kept = {key: value for key, value in raw["metadata"].items() if key in ("name", "namespace", "ownerReferences")}
    return {"apiVersion": raw["apiVersion"], "kind": raw["kind"], "metadata": kept}
