"""Reads that are each made once, within a deadline and a budget."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Coroutine, Hashable
from typing import Any, NamedTuple, TypeVar

from bot.cluster.source import Unreadable
from bot.core.reader import Gap, Obstacle
from bot.redaction.known import Known
from bot.redaction.text import redact_aside

T = TypeVar("T")

# Logs and access reviews cannot be listed, so a bulk session makes only this many of each.
BULK_SINGLES = 100


class Budget(NamedTuple):
    seconds: float = 10
    requests: int = 200


BULK_BUDGET = Budget(120, 2000)


class MeteredReads:
    def __init__(self, budget: Budget, *, metered: bool, bulk: bool) -> None:
        self.requests = 0
        self.exhausted = False
        self.bulk = bulk
        self.metered = metered
        self.known = Known()
        """A read may repeat what only a later one shows to be a credential, so every answer is scrubbed with this."""
        self._budget = budget
        self._deadline = asyncio.get_running_loop().time() + budget.seconds
        self._answers: dict[Hashable, asyncio.Task[Any]] = {}
        self._singles: defaultdict[str, set[Hashable]] = defaultdict(set)

    def _rationed(self, what: str, key: Hashable) -> Gap | None:
        if not (self.bulk and self.metered):
            return None
        made = self._singles[what]
        if key not in made and len(made) >= BULK_SINGLES:
            why = f"A question about many objects asks for at most {BULK_SINGLES} {what}. Ask about the one object."
            return Gap(Obstacle.OUT_OF_BUDGET, why)
        made.add(key)
        return None

    async def _ask(self, key: Hashable, fetch: Callable[[], Awaitable[T]], cost: int = 1) -> T | Gap:
        return await self._once(key, lambda: self._metered(fetch, cost))

    def _once(self, key: Hashable, fetch: Callable[[], Coroutine[Any, Any, T]]) -> asyncio.Task[T]:
        if (task := self._answers.get(key)) is None:
            task = self._answers[key] = asyncio.create_task(fetch())
        return task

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
