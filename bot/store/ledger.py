"""Work that some replica has taken on, as a Redis stream. What nobody vouches for goes to another replica."""

import time
from typing import Any
from uuid import uuid4

from redis.asyncio import Redis

from bot.store.redis import PREFIX, RedisStore

_GROUP = "replicas"


class Ledger:
    def __init__(self, store: RedisStore, name: str, seconds: float) -> None:
        """An entry is dropped after `seconds`."""
        self._store = store
        self._key = PREFIX + name
        self._seconds = seconds
        self._me = uuid4().hex
        self._held: set[bytes] = set()

    async def add(self, content: bytes) -> bytes | None:
        steps = self._store.transaction()
        steps.xadd(self._key, {"record": content})
        steps.xgroup_create(self._key, _GROUP, 0)  # It fails, harmlessly, where there is one.
        steps.xreadgroup(_GROUP, self._me, {self._key: ">"})
        steps.expire(self._key, int(self._seconds))
        results = await self._store.attempt(lambda _: steps.execute(raise_on_error=False))
        if not (results and isinstance(id_ := results[0], bytes)):
            return None
        self._held.add(id_)
        return id_

    async def remove(self, *ids: bytes) -> None:
        self._held -= set(ids)
        steps = self._store.transaction().xack(self._key, _GROUP, *ids).xdel(self._key, *ids)
        await self._store.attempt(lambda _: steps.execute(raise_on_error=False))

    async def take_abandoned(self, idle_seconds: float) -> list[bytes]:
        """Also vouches for its own. What is taken leaves the ledger, so that it cannot kill replica after replica."""

        async def claim(redis: Redis) -> Any:
            steps = redis.pipeline()
            if self._held:
                steps.xclaim(self._key, _GROUP, self._me, 0, list(self._held), justid=True)
            steps.xautoclaim(self._key, _GROUP, self._me, int(idle_seconds * 1000))
            return (await steps.execute(raise_on_error=False))[-1]

        claimed = await self._store.attempt(claim)
        entries = claimed[1] if isinstance(claimed, list) else []  # With no stream yet, it is an error.
        taken = {id_: fields[b"record"] for id_, fields in entries if fields and id_ not in self._held}
        if taken:
            await self.remove(*taken)
        oldest = (time.time() - self._seconds) * 1000
        return [content for id_, content in taken.items() if int(id_.partition(b"-")[0]) > oldest]
