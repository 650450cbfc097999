"""A whole listing, indexed so that thousands of narrower questions cost no scan each."""

from collections.abc import Callable, Mapping, Sequence
from typing import Self

from bot.cluster.source import Query
from bot.core.objects import Obj, labels_of, name_of, namespace_of, text_at
from bot.core.reader import Gap, Listing
from bot.core.ref import Ref


class IndexedListing:
    def __init__(self, listing: Listing) -> None:
        self.listing = listing
        self._indexes: dict[str, dict[tuple[str, str], list[Obj]]] = {}

    @classmethod
    def of(cls, found: Mapping[Ref, Obj], gap: Gap | None = None) -> Self:
        return cls(Listing([found[ref] for ref in sorted(found, key=lambda ref: (ref.namespace, ref.name))], gap))

    def select(self, query: Query) -> Listing:
        items = self._candidates(query)
        if query.selector.requirements:
            items = [obj for obj in items if query.selector.matches(labels_of(obj))]
        if query.names:
            items = [obj for obj in items if name_of(obj) in query.names]
        return Listing(items, self.listing.gap)

    def _candidates(self, query: Query) -> Sequence[Obj]:
        if query.about:
            return self._lookup("about", lambda obj: text_at(obj, "involvedObject.name"), query.namespace, query.about)
        if len(query.names) == 1:
            return self._lookup("name", name_of, query.namespace, query.names[0])
        by_label = [
            self._labelled(wanted.key, query.namespace, wanted.values[0])
            for wanted in query.selector.requirements
            if wanted.operator == "In" and len(wanted.values) == 1
        ]
        return min(by_label, key=len) if by_label else self._lookup("", lambda obj: "", query.namespace, "")

    def _labelled(self, key: str, namespace: str, value: str) -> Sequence[Obj]:
        return self._lookup(f"label {key}", lambda obj: labels_of(obj).get(key, ""), namespace, value)

    def _lookup(self, name: str, value_of: Callable[[Obj], str], namespace: str, value: str) -> Sequence[Obj]:
        if name not in self._indexes:
            index = self._indexes[name] = {}
            for obj in self.listing.items:
                for place in {"", namespace_of(obj)}:
                    index.setdefault((place, value_of(obj)), []).append(obj)
        return self._indexes[name].get((namespace, value), ())
