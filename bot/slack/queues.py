"""Slack takes about one message a second in a channel, so messages wait their turn there: answers before details."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TypeVar
from weakref import WeakValueDictionary

from cachetools import TTLCache
from slack_sdk.errors import SlackApiError

T = TypeVar("T")

# A response URL, which is the way out after this, lasts half an hour.
_PATIENCE_SECONDS = 600
_CROWDED_SECONDS = 10


@dataclass
class _Line:
    posting: asyncio.Lock = field(default_factory=asyncio.Lock)
    details: asyncio.Lock = field(default_factory=asyncio.Lock)
    no_answers: asyncio.Event = field(default_factory=asyncio.Event)
    answers: int = 0


class ChannelQueues:
    def __init__(self) -> None:
        self._lines: WeakValueDictionary[str, _Line] = WeakValueDictionary()
        self._limited: TTLCache[str, bool] = TTLCache(4096, _CROWDED_SECONDS)

    def is_crowded(self, channel: str) -> bool:
        """Whether Slack has just told the bot to slow down there."""
        return channel in self._limited

    async def answer(self, channel: str, post: Callable[[], Awaitable[T]]) -> T:
        line = self._lines.setdefault(channel, _Line())
        line.answers += 1
        line.no_answers.clear()
        try:
            return await self._in_turn(channel, line, post)
        finally:
            line.answers -= 1
            if not line.answers:
                line.no_answers.set()

    async def detail(self, channel: str, post: Callable[[], Awaitable[T]]) -> T:
        line = self._lines.setdefault(channel, _Line())
        async with line.details:
            while line.answers:
                await line.no_answers.wait()
            return await self._in_turn(channel, line, post)

    async def _in_turn(self, channel: str, line: _Line, post: Callable[[], Awaitable[T]]) -> T:
        async with line.posting:
            deadline = time.monotonic() + _PATIENCE_SECONDS
            while True:
                try:
                    return await post()
                except SlackApiError as error:
                    if getattr(error.response, "status_code", 0) != 429 or time.monotonic() > deadline:
                        raise
                    headers = {name.lower(): value for name, value in error.response.headers.items()}
                    self._limited[channel] = True
                    await asyncio.sleep(float(headers.get("retry-after", 1)))
