"""Diagnoses by ID, where they were posted, and the commands behind buttons."""

import asyncio
from collections.abc import Sequence

from bot.commands.command import Command
from bot.core.errors import NoAnswer
from bot.core.findings import Verdict
from bot.core.wording import clip
from bot.redaction.text import redact
from bot.service.access import EVERYWHERE
from bot.service.stored.records import Offer, Posted, Saved, new_id, seconds_since
from bot.store.base import Store
from bot.store.table import Table

HISTORY_LENGTH = 15
_RECENT_SECONDS = 15 * 60


class Archive:
    def __init__(self, store: Store, keep_days: float) -> None:
        self._store = store
        self._days = keep_days
        self._seconds = keep_days * 86400
        self._saved = Table(store, "diagnosis", Saved)
        self._offers = Table(store, "offer", Offer)
        self._threads = Table(store, "thread", Posted)
        self._recent = Table(store, "recent", Posted)

    async def keep(self, saved: Saved) -> None:
        await self._saved.put(saved.id, saved, self._seconds)

    async def load(self, id_: str) -> Saved:
        if saved := await self._saved.get(id_.lower()):
            return saved
        raise await self._gone(f"There is no diagnosis {clip(redact(id_), 20)}", id_.lower())

    async def offer(self, commands: Sequence[Command], cluster: str) -> tuple[str, ...]:
        offers = {
            new_id(): Offer(one.verb, one.kind, one.name, one.namespace, one.cluster or cluster) for one in commands
        }
        await asyncio.gather(*(self._offers.put(id_, offer, self._seconds) for id_, offer in offers.items()))
        return tuple(offers)

    async def offered(self, id_: str) -> Command:
        if offer := await self._offers.get(id_):
            return Command(offer.verb, offer.kind, offer.name, offer.namespace, cluster=offer.cluster)
        raise await self._gone("That button no longer works", id_)

    async def add_to_history(self, id_: str, user: str, channel: str, *, private: bool) -> None:
        first, *others = (f"history:{place}" for place in (user, EVERYWHERE, *[channel] * (not private)))
        await self._store.enlist(first, f"{id_} {channel}", self._seconds, HISTORY_LENGTH, also=others)

    async def history(self, place: str) -> list[tuple[Saved, str]]:
        """A channel's or a user's diagnoses, newest first, each with the channel where it was asked."""
        channels = dict(member.split(" ") for member in await self._store.members(f"history:{place}"))
        records = await asyncio.gather(*map(self._saved.get, channels))
        return [(saved, channels[saved.id]) for saved in records if saved]

    async def note_posted(self, channel: str, subject: str, posted: Posted, *, has_details: bool = True) -> None:
        await self._threads.put(f"{channel}:{posted.thread_ts}", posted, self._seconds)
        await self._store.enlist(f"seen:{channel}:{posted.thread_ts}", posted.id, self._seconds, HISTORY_LENGTH)
        if has_details:
            await self._recent.put(f"{channel}:{subject}", posted, _RECENT_SECONDS)

    async def posted_recently(self, channel: str, subject: str) -> Posted | None:
        return await self._recent.get(f"{channel}:{subject}")

    async def subject_of_thread(self, channel: str, thread_ts: str) -> Saved | None:
        """The latest diagnosis in the thread."""
        posted = await self._threads.get(f"{channel}:{thread_ts}")
        return await self._saved.get(posted.id) if posted else None

    async def seen_in_thread(self, channel: str, thread_ts: str, shown: Saved) -> tuple[str, ...]:
        """The IDs of the thread's diagnoses of that one's object, oldest first. A message is updated in place."""
        others = await asyncio.gather(*map(self._saved.get, await self._store.members(f"seen:{channel}:{thread_ts}")))
        subject = shown.cluster, shown.diagnosis.target
        alike = {one.id: one for one in (shown, *others) if one and (one.cluster, one.diagnosis.target) == subject}
        if shown.diagnosis.verdict is Verdict.FAILING:
            alike = {
                id_: one
                for id_, one in alike.items()
                if one is alike[shown.id] or one.diagnosis.verdict is not Verdict.FAILING
            }
        return tuple(sorted(alike, key=lambda id_: alike[id_].made_at))

    async def _gone(self, problem: str, id_: str) -> NoAnswer:
        age, expiry = seconds_since(id_), f"answers expire after {self._days:g} days"
        if age is not None and age >= self._seconds:
            why = expiry
        else:
            why = await self._store.loss_within(self._seconds if age is None else age)
            if age is None or not why:
                why = f"the ID may be mistyped, and {expiry}{f'. Also, {why}' if why else ''}"
        return NoAnswer(f"{problem}: {why}. Ask again for a new one.")
