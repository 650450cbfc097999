"""The store that replicas share. While Redis is down, hangs or is full, each falls back on its own memory."""

import logging
import math
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar

from redis.asyncio import Redis
from redis.exceptions import OutOfMemoryError, ReadOnlyError, RedisError, ResponseError

from bot.store.connecting import connect, disconnect, refuse_cluster
from bot.store.memory import MemoryStore

T = TypeVar("T")

PREFIX = "kubewhy:"
_TIMEOUT = 1
# So that a hanging Redis costs an answer one timeout, and not one for each call.
_REST = 3
_RESTARTED = "Redis has restarted, and lost what it held"
_LOSSES = {
    "Redis was flushed": ("cmdstat_flushall", "cmdstat_flushdb"),
    "Redis was full, and evicted keys to make room": ("evicted_keys",),
    "Redis was full, and refused to store more": ("errorstat_OOM",),
}

log = logging.getLogger(__name__)


class RedisStore:
    outlives_process = True

    def __init__(self, url: str) -> None:
        self._redis = connect(url, _TIMEOUT)
        self._local = MemoryStore()
        self._failed_at: float | None = None
        self._refusal, self._refused_at = "", -math.inf

    @property
    def trouble(self) -> str:
        if self._failed_at is not None:
            return "Redis is unreachable"
        return self._refusal if time.monotonic() < self._refused_at + _REST else ""

    async def loss_within(self, seconds: float) -> str:
        async def statistics() -> dict[str, Any]:
            try:
                return dict(await self._redis.info("all"))
            except ResponseError:  # A hosted Redis may keep them to itself.
                return {}

        facts = await self._try(statistics)
        if facts is None:
            return "Redis is unreachable just now"
        if not facts:
            return "Redis has lost it, to a restart, a flush or a lack of memory, and does not let me see which"
        if facts.get("uptime_in_seconds", math.inf) + 1 < seconds:
            return _RESTARTED
        causes = [
            cause
            for cause, signs in _LOSSES.items()
            if any(facts.get(sign) for sign in signs)  # These count since Redis started, and give no time.
        ]
        return ", or else ".join(causes) or (_RESTARTED if facts.get("uptime_in_seconds", 0) <= seconds + 1 else "")

    async def check(self) -> None:
        await self.attempt(refuse_cluster)

    async def get(self, key: str) -> bytes | None:
        shared: Any = await self._try(lambda: self._redis.get(PREFIX + key))
        # Buttons posted during an outage keep working after it, on this replica.
        return bytes(shared) if shared is not None else await self._local.get(key)

    async def put(self, key: str, value: bytes, seconds: float) -> None:
        if await self._try(lambda: self._redis.set(PREFIX + key, value, px=_milliseconds(seconds))) is None:
            await self._local.put(key, value, seconds)

    async def claim(self, key: str, seconds: float) -> bool:
        async def claim() -> bool:
            return bool(await self._redis.set(PREFIX + key, b"1", px=_milliseconds(seconds), nx=True))

        if await self._local.get(key):
            return False
        claimed = await self._try(claim)
        return await self._local.claim(key, seconds) if claimed is None else claimed

    async def delete(self, key: str) -> None:
        await self._local.delete(key)
        await self._try(lambda: self._redis.delete(PREFIX + key))

    async def count(self, key: str, seconds: float) -> int:
        steps = self._redis.pipeline()
        steps.set(PREFIX + key, 0, px=_milliseconds(seconds), nx=True)
        steps.incr(PREFIX + key)
        results = await self._try(steps.execute)
        return int(results[-1]) if results else await self._local.count(key, seconds)

    async def enlist(self, key: str, member: str, seconds: float, most: int = 0, also: Sequence[str] = ()) -> None:
        now, steps = time.time(), self._redis.pipeline(transaction=False)
        for name in (PREFIX + one for one in (key, *also)):
            steps.zadd(name, {member: now + seconds})
            if most:  # Either keeps it short, and a reader passes over what has expired.
                steps.zremrangebyrank(name, 0, -most - 1)
            else:
                steps.zremrangebyscore(name, 0, now)
            steps.pexpire(name, _milliseconds(seconds))
        if await self._try(steps.execute) is None:
            await self._local.enlist(key, member, seconds, most, also)

    async def delist(self, key: str, member: str) -> None:
        await self._local.delist(key, member)
        await self._try(lambda: self._redis.zrem(PREFIX + key, member))

    async def members(self, key: str) -> list[str]:
        shared: Any = await self._try(lambda: self._redis.zrevrangebyscore(PREFIX + key, "+inf", time.time()))
        return list(dict.fromkeys([*(member.decode() for member in shared or ()), *await self._local.members(key)]))

    async def close(self) -> None:
        await disconnect(self._redis)

    def transaction(self) -> Any:
        return self._redis.pipeline()

    async def attempt(self, call: Callable[[Redis], Awaitable[T]]) -> T | None:
        """For what has no use in one replica's memory. None while Redis is in trouble."""
        return await self._try(lambda: call(self._redis))

    async def _try(self, call: Callable[[], Awaitable[T]]) -> T | None:
        if self._failed_at is not None:
            if time.monotonic() < self._failed_at + _REST:
                return None
            self._failed_at = time.monotonic()  # One caller probes; the others rest on.
        try:
            result = await call()
        except (OutOfMemoryError, ReadOnlyError) as error:  # It still reads.
            refusal = "Redis is full" if isinstance(error, OutOfMemoryError) else "Redis is a read-only replica"
            if self.trouble != refusal:
                log.warning("%s, so this replica keeps what is new in its own memory", refusal)
            self._refusal, self._refused_at, self._failed_at = refusal, time.monotonic(), None
            return None
        except (RedisError, OSError) as error:
            if self._failed_at is None:
                log.warning("Redis is unreachable, so this replica uses its own memory: %s", error)
            self._failed_at = time.monotonic()
            return None
        if self._failed_at is not None:
            log.info("Redis is back")
        self._failed_at = None
        return result


def _milliseconds(seconds: float) -> int:
    return max(1, math.ceil(seconds * 1000))
