"""Recent diagnoses for other people who ask the same, and one walk for those who ask together, on any replica."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from bot.service.stored.records import Saved
from bot.service.stored.stamps import Stamp
from bot.store.base import Store
from bot.store.table import Table

_POLL_SECONDS = 0.02
# Long enough for those who wait on the same walk to pick its result up.
_HANDOVER_SECONDS = 1.0


@dataclass(frozen=True, slots=True)
class Cached:
    saved: Saved
    stamps: tuple[Stamp, ...]
    """With none it cannot be checked, and serves only those who waited for its walk."""


class Cache:
    def __init__(self, store: Store, seconds: float, walk_seconds: float) -> None:
        self._store = store
        self._results = Table(store, "answer", Cached)
        self._seconds = seconds
        self._walk_seconds = walk_seconds

    async def obtain(
        self,
        question: object,
        user: str,
        walk: Callable[[], Awaitable[Cached]],
        unchanged: Callable[[Sequence[Stamp]], Awaitable[bool]],
        *,
        fresh: bool,
    ) -> tuple[Saved, bool]:
        """The diagnosis, and whether it came from the store. `question` must hold the cluster, object and scope."""
        key = hashlib.sha256(repr(question).encode()).hexdigest()[:32]
        lock, asked_at = f"walking:{key}", datetime.now(UTC)

        async def usable() -> Saved | None:
            if (found := await self._results.get(key)) is None:
                return None
            saved, is_new = found.saved, found.saved.made_at >= asked_at
            if not found.stamps:
                return saved if is_new else None
            is_recent = is_new or saved.age.total_seconds() < self._seconds
            return saved if is_recent and await unchanged(found.stamps) else None

        leading = False
        if not await self._is_repeat(f"asked:{key}:{user}") and not fresh:
            if saved := await usable():
                return saved, True
            if not (leading := await self._store.claim(lock, self._walk_seconds)):
                while await self._store.get(lock):  # noqa: ASYNC110 - The walk may be another process's.
                    await asyncio.sleep(_POLL_SECONDS)
                if saved := await usable():
                    return saved, True
        try:
            result = await walk()
            await self._results.put(key, result, max(self._seconds if result.stamps else 0, _HANDOVER_SECONDS))
            return result.saved, False
        finally:
            if leading:
                await self._store.delete(lock)

    async def _is_repeat(self, mark: str) -> bool:
        """Whoever asks twice expects a change. The mark outlives any answer that they were given."""
        seconds = self._seconds + self._walk_seconds
        if await self._store.claim(mark, seconds):
            return False
        await self._store.put(mark, b"1", seconds)
        return True
