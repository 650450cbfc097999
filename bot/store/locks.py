"""A lock across replicas. Its holder keeps renewing it, so one that dies blocks the others only briefly."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.store.base import Store

_POLL_SECONDS = 0.05


@asynccontextmanager
async def exclusive(store: Store, key: str, lease_seconds: float, *, wait: bool) -> AsyncIterator[bool]:
    """Yields whether it was taken, which with `wait` it always is."""
    while not (mine := await store.claim(key, lease_seconds)) and wait:  # noqa: ASYNC110 - Another process has it.
        await asyncio.sleep(_POLL_SECONDS)
    if not mine:
        yield False
        return
    done = asyncio.create_task((finished := asyncio.Event()).wait())

    async def renew() -> None:
        while not (await asyncio.wait([done], timeout=lease_seconds / 3))[0]:
            await store.put(key, b"1", lease_seconds)

    renewing = asyncio.create_task(renew())
    try:
        yield True
    finally:
        finished.set()
        await renewing  # A renewal that is under way must not land after the release.
        await store.delete(key)
