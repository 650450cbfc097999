"""Questions that are acknowledged and not yet answered. With Redis, they outlive the replica that took them."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from typing import Literal

from pydantic import BaseModel, ValidationError

from bot.core.objects import text_at
from bot.redaction.text import redact_aside
from bot.slack.incoming import Incoming
from bot.slack.origin import Origin
from bot.store.base import Store
from bot.store.ledger import Ledger
from bot.store.redis import RedisStore

Asked = tuple[Origin, str] | Incoming
"""A slash command's origin and text, or a message."""

_RESPONSE_URL_SECONDS = 1800
_answered: ContextVar[asyncio.Event | None] = ContextVar("answered", default=None)

log = logging.getLogger(__name__)


class _Record(BaseModel):
    version: Literal[1] = 1
    command: tuple[Origin, str] | None = None
    message: Incoming | None = None


def mark_answered() -> None:
    """For the question that this task works on. Its details are not worth a second answer."""
    if answered := _answered.get():
        answered.set()


class Unanswered:
    def __init__(self, store: Store, takeover_seconds: float) -> None:
        self._ledger = Ledger(store, "unanswered", _RESPONSE_URL_SECONDS) if isinstance(store, RedisStore) else None
        self._takeover_seconds = takeover_seconds

    @asynccontextmanager
    async def holding(self, asked: Asked) -> AsyncIterator[None]:
        """It is written down beside the work, which does not wait for that."""
        _answered.set(answered := asyncio.Event())
        keeping = asyncio.create_task(self._keep(asked, answered))
        try:
            yield
        finally:
            answered.set()
            await keeping

    async def take_over(self, resume: Callable[[Asked], None]) -> None:
        while self._ledger:
            for content in await self._ledger.take_abandoned(self._takeover_seconds):
                try:
                    record = _Record.model_validate_json(content)
                except ValidationError:
                    log.warning("cannot read a question that another replica left")
                    continue
                if asked := record.message or record.command:
                    log.info("answering a question that another replica left")
                    resume(asked)
            await asyncio.sleep(self._takeover_seconds / 4)

    async def _keep(self, asked: Asked, answered: asyncio.Event) -> None:
        if self._ledger and (id_ := await self._ledger.add((await _redacted(asked)).model_dump_json().encode())):
            await answered.wait()
            await self._ledger.remove(id_)


async def _redacted(asked: Asked) -> _Record:
    if isinstance(asked, Incoming):
        files = [{"id": text_at(file, "id")} for file in asked.files]  # The rest has a preview of the content.
        return _Record(message=asked._replace(text=await redact_aside(asked.text), files=files))
    return _Record(command=(asked[0], await redact_aside(asked[1])))
