"""Watches in the store, so that they survive a restart and any replica can check them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from bot.core.errors import NoAnswer
from bot.core.wording import counted
from bot.service.access import EVERYWHERE, Asker
from bot.service.answers import Answer
from bot.service.stored.records import Saved, Watch, new_id
from bot.settings import Settings
from bot.store.base import Store
from bot.store.locks import exclusive
from bot.store.table import Table

# A watch outlives its end, so that a bot which was down then can still say that it has ended.
_GRACE = timedelta(days=1)


@dataclass(frozen=True)
class WatchList(Answer):
    watches: tuple[Watch, ...]


@dataclass(frozen=True)
class WatchStarted(Answer):
    watch: Watch


class Watches:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self._settings = settings
        self._table = Table(store, "watch", Watch)
        self._known: dict[str, Watch] = {}

    async def start(self, asker: Asker, saved: Saved, message_ts: str, thread_ts: str) -> Watch:
        subject, cap = (saved.cluster, saved.diagnosis.target), self._settings.watches_per_channel
        async with exclusive(self._store, f"watch-starting:{asker.channel}", 5, wait=True):
            running = await self.at(asker.channel)
            if trouble := self._store.trouble:
                raise NoAnswer(f"I cannot start a watch while {trouble}. Try again in a minute.")
            if twin := next((w for w in running if (w.last.cluster, w.last.diagnosis.target) == subject), None):
                raise NoAnswer(f"{saved.diagnosis.target} is already being watched here, as watch {twin.id}.")
            if len(running) >= cap:
                raise NoAnswer(f"This channel is at its limit of {counted(cap, 'watch', 'watches')}. Stop one first.")
            until = datetime.now(UTC) + timedelta(minutes=self._settings.watch_minutes)
            watch = Watch(new_id(), asker.user, asker.channel, message_ts, thread_ts, until, saved)
            await self._store.claim(f"watch-turn:{watch.id}", self._settings.watch_interval_seconds)
            await self._table.put(watch.id, watch, _lifetime(watch))
            for place in _places(watch):
                await self._store.enlist(f"watches:{place}", watch.id, _lifetime(watch))
        self._known[watch.id] = watch
        return watch

    async def get(self, id_: str) -> Watch | None:
        return await self._table.get(id_.lower())

    async def update(self, watch: Watch) -> None:
        """Unless it was stopped meanwhile."""
        if await self.get(watch.id):
            await self._table.put(watch.id, watch, _lifetime(watch))

    async def end(self, watch: Watch) -> bool:
        """Whether this was the first call to end it, on any replica."""
        self._known.pop(watch.id, None)
        is_first = await self._store.claim(f"watch-ended:{watch.id}", _lifetime(watch))
        await self._table.delete(watch.id)
        for place in _places(watch):
            await self._store.delist(f"watches:{place}", watch.id)
        return is_first

    async def end_lost(self) -> list[Watch]:
        """The watches that this replica has seen and the store has since lost. Only one replica is given each."""
        known, running = dict(self._known), {}
        for id_ in await self.ids():
            if self._store.trouble:
                return []
            if watch := await self.get(id_):
                running[id_] = watch
        if self._store.trouble:
            return []
        self._known |= running
        return [watch for id_, watch in known.items() if id_ not in running and await self.end(watch)]

    async def ids(self, place: str = EVERYWHERE) -> list[str]:
        return await self._store.members(f"watches:{place}")

    async def at(self, place: str) -> list[Watch]:
        """A channel's or a user's."""
        return [watch for watch in await asyncio.gather(*map(self.get, await self.ids(place))) if watch]

    @asynccontextmanager
    async def turn(self, id_: str, seconds: float) -> AsyncIterator[Watch | None]:
        """The watch, if a check is due and this replica is the one to make it within `seconds`."""
        due = await self._store.claim(f"watch-turn:{id_}", self._settings.watch_interval_seconds)
        if not due or self._store.trouble:
            yield None
            return
        async with (
            exclusive(self._store, f"watch-checking:{id_}", seconds, wait=False) as mine,
            asyncio.timeout(seconds),
        ):
            yield await self.get(id_) if mine else None


def _places(watch: Watch) -> tuple[str, ...]:
    return EVERYWHERE, watch.channel, watch.user


def _lifetime(watch: Watch) -> float:
    return (watch.until + _GRACE - datetime.now(UTC)).total_seconds()
