"""The store of a single replica."""

import math
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from cachetools import TLRUCache

MAX_BYTES = 16 * 2**20
_ENTRY_BYTES = 500


class _Entry(NamedTuple):
    value: Any
    expires: float
    size: int


class _Entries(TLRUCache[str, _Entry]):
    evicted_at = -math.inf

    def popitem(self) -> tuple[str, _Entry]:
        self.evicted_at = self.timer()
        return super().popitem()


class MemoryStore:
    outlives_process = False
    trouble = ""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._started_at = clock()
        self._entries = _Entries(
            MAX_BYTES, ttu=lambda key, entry, now: entry.expires, timer=clock, getsizeof=lambda entry: entry.size
        )

    async def check(self) -> None:
        pass

    async def loss_within(self, seconds: float) -> str:
        since = self._clock() - seconds
        # An ID's age is known to the second, so an eviction is the surer of the two where both are that close.
        if self._entries.evicted_at >= since and self._started_at < since + 1:
            return f"my memory is full, at {MAX_BYTES >> 20} MiB without Redis, so I dropped the least used answers"
        return "I have restarted, and without Redis I keep nothing across a restart" if self._started_at > since else ""

    async def get(self, key: str) -> bytes | None:
        entry = self._entries.get(key)
        return entry.value if entry else None

    async def put(self, key: str, value: bytes, seconds: float) -> None:
        if (size := len(value) + _ENTRY_BYTES) <= MAX_BYTES:
            self._entries[key] = _Entry(value, self._clock() + seconds, size)

    async def claim(self, key: str, seconds: float) -> bool:
        if key in self._entries:
            return False
        await self.put(key, b"1", seconds)
        return True

    async def delete(self, key: str) -> None:
        self._entries.pop(key, None)

    async def count(self, key: str, seconds: float) -> int:
        entry = self._entries.get(key) or _Entry(0, self._clock() + seconds, _ENTRY_BYTES)
        self._entries[key] = entry._replace(value=entry.value + 1)
        return int(entry.value + 1)

    async def enlist(self, key: str, member: str, seconds: float, most: int = 0, also: Sequence[str] = ()) -> None:
        for name in (key, *also):
            expiries = {member: 0.0} | self._expiries(name) | {member: self._clock() + seconds}
            kept = sorted(expiries.items(), key=lambda item: -item[1])[: most or None]
            self._entries[name] = _Entry(dict(kept), kept[0][1], _ENTRY_BYTES + 120 * len(kept))

    async def delist(self, key: str, member: str) -> None:
        if entry := self._entries.get(key):
            entry.value.pop(member, None)

    async def members(self, key: str) -> list[str]:
        return list(self._expiries(key))

    async def close(self) -> None:
        pass

    def _expiries(self, key: str) -> dict[str, float]:
        entry, now = self._entries.get(key), self._clock()
        return {member: expires for member, expires in entry.value.items() if expires > now} if entry else {}
