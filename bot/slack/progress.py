"""A message that shows how far a long run is, and that its answer then replaces."""

import asyncio
from contextlib import suppress
from types import TracebackType
from typing import Self

from bot.service.answers import Notice, Reply
from bot.slack.origin import Origin
from bot.slack.sender import Sender


class ProgressMessage:
    def __init__(self, sender: Sender, origin: Origin, seconds: float, *, private: bool) -> None:
        self.ts = ""
        self._sender = sender
        self._origin = origin
        self._seconds = seconds
        self._private = private
        self._text = ""
        self._done = asyncio.Event()
        self._showing: asyncio.Task[None] | None = None

    def report(self, text: str) -> None:
        self._text = text
        self._showing = self._showing or asyncio.create_task(self._show())

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, type_: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        self._done.set()
        if self._showing:
            await self._showing
        if error and self.ts:
            await self._sender.update(self._origin, self.ts, Reply(Notice("This run stopped before it had an answer.")))

    async def _show(self) -> None:
        shown = ""
        while not await self._finishes_soon():
            notice, changed, shown = Reply(Notice(f"Working: {self._text}…")), self._text != shown, self._text
            if self._private:
                await self._sender.whisper(self._origin, notice)
            elif not self.ts:
                self.ts = await self._sender.post(self._origin, notice)
            elif changed:
                await self._sender.update(self._origin, self.ts, notice)
            if not self.ts:  # Only a message that the bot posted itself can be updated.
                return

    async def _finishes_soon(self) -> bool:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._done.wait(), self._seconds)
        return self._done.is_set()
