"""A page of a list. Parsed whole, it takes seven times its size, so each object is parsed only when its turn comes."""

from collections.abc import Sequence
from typing import Any, overload

import msgspec

from bot.core.objects import Obj
from bot.core.ref import Kind


class Body(msgspec.Struct):
    metadata: dict[str, Any] | None = None
    items: list[msgspec.Raw] | None = None
    rows: list[dict[str, Any]] | None = None

    def objects(self, kind: Kind, namespace: str) -> Sequence[Obj]:
        """Of a list, or of a table whose first column is the name."""
        typed = {"apiVersion": kind.api_version, "kind": kind.kind}
        rows = [typed | {"metadata": {"name": row["cells"][0], "namespace": namespace}} for row in self.rows or ()]
        return rows or _Items(self.items or [], typed)


class _Items(Sequence[Obj]):
    def __init__(self, items: list[msgspec.Raw], typed: Obj) -> None:
        self._items = items
        self._typed = typed

    def __len__(self) -> int:
        return len(self._items)

    @overload
    def __getitem__(self, index: int) -> Obj: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Obj]: ...
    def __getitem__(self, index: int | slice) -> Obj | Sequence[Obj]:
        if isinstance(index, slice):
            return [*_Items(self._items[index], self._typed)]
        item: Obj = msgspec.json.decode(self._items[index])
        return item | self._typed
