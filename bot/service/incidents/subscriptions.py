"""Who has subscribed to what, and who is muted. A subscription lasts until someone ends it."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from bot.commands.command import Command, Verb
from bot.core.errors import NoAnswer
from bot.core.wording import counted, day, duration
from bot.listeners import Declared
from bot.service.access import EVERYWHERE, Asker
from bot.service.answers import Answer, Notice
from bot.service.stored.records import new_id
from bot.store.base import Store
from bot.store.table import Table

LIFETIME_SECONDS = 90 * 86400
"""Every check renews it, so it only clears away what no bot attends to."""
_MOST_IN_A_CHANNEL = 20
_LONGEST_MUTE = timedelta(days=7)


@dataclass(frozen=True, slots=True)
class Subscription:
    id: str
    channel: str
    cluster: str
    namespace: str
    """Empty for all that the channel may see."""
    user: str = ""
    """Empty where the config declares it."""
    direct: bool = False


@dataclass(frozen=True)
class SubscriptionList(Answer):
    subscriptions: tuple[Subscription, ...]
    muted_until: datetime | None


@dataclass(frozen=True)
class Subscribed(Answer):
    subscription: Subscription
    settling: timedelta
    outlives_restart: bool


class Subscriptions:
    def __init__(self, store: Store, declared: Callable[[], Sequence[Declared]] = lambda: ()) -> None:
        self._store = store
        self._declared = declared
        self._table = Table(store, "subscription", Subscription)
        self._mutes = Table(store, "mute", datetime)
        self._known: dict[str, Subscription] = {}

    async def at(self, channel: str = EVERYWHERE) -> list[Subscription]:
        stored = await asyncio.gather(*map(self._table.get, await self._store.members("subscriptions")))
        declared = (
            Subscription(f"config/{one.cluster}/{one.namespace}", one.channel, one.cluster, one.namespace)
            for one in self._declared()
        )
        return [one for one in (*declared, *stored) if one and channel in (EVERYWHERE, one.channel)]

    async def restored(self) -> list[Subscription]:
        """All of them. Those that this replica has seen, and the store has since lost, are put back."""
        running = await self.at()
        if self._store.trouble:
            return []
        ids = {one.id for one in running}
        for lost in [one for id_, one in self._known.items() if id_ not in ids]:
            if not (await self._store.get(f"subscription-ended:{lost.id}") or self._store.trouble):
                await self.keep(lost)
                running.append(lost)
        self._known = {one.id: one for one in running if one.user}
        return running

    async def propose(self, asker: Asker, cluster: str, namespace: str) -> Subscription:
        here = await self.at(asker.channel)
        if trouble := self._store.trouble:
            raise NoAnswer(f"I cannot start a subscription while {trouble}. Try again in a minute.")
        if any(one.cluster == cluster and one.namespace in ("", namespace) for one in here):
            raise NoAnswer("This channel hears of that already. To see what it subscribes to, ask: subscriptions")
        if len(here) >= _MOST_IN_A_CHANNEL:
            raise NoAnswer(f"This channel has its limit of {_MOST_IN_A_CHANNEL} subscriptions. Use -A, or end one.")
        return Subscription(new_id(), asker.channel, cluster, namespace, asker.user, asker.direct)

    async def start(self, subscription: Subscription) -> None:
        await self.keep(subscription)
        await self._store.delete(f"checked:{subscription.cluster}")  # So that its summary comes at once.

    async def keep(self, subscription: Subscription) -> None:
        if subscription.user:
            self._known[subscription.id] = subscription
            await self._table.put(subscription.id, subscription, LIFETIME_SECONDS)
            await self._store.enlist("subscriptions", subscription.id, LIFETIME_SECONDS)

    async def has_ended(self, subscription: Subscription) -> bool:
        return bool(subscription.user and await self._store.get(f"subscription-ended:{subscription.id}"))

    async def end(self, subscription: Subscription) -> None:
        self._known.pop(subscription.id, None)
        await self._store.put(f"subscription-ended:{subscription.id}", b"1", LIFETIME_SECONDS)
        await self._table.delete(subscription.id)
        await self._store.delist("subscriptions", subscription.id)

    async def muted_until(self, channel: str) -> datetime | None:
        return await self._mutes.get(channel)

    async def answer(self, command: Command, asker: Asker) -> Answer:
        if trouble := command.verb is not Verb.SUBSCRIPTIONS and self._store.trouble:
            raise NoAnswer(f"I cannot {command.verb} while {trouble}. Try again in a minute.")
        if command.verb is Verb.UNSUBSCRIBE:
            return await self._unsubscribe(command, asker)
        if command.verb is Verb.SUBSCRIPTIONS:
            return SubscriptionList(tuple(await self.at(asker.channel)), await self.muted_until(asker.channel))
        if command.since is None:
            await self._mutes.delete(asker.channel)
            return Notice("This channel's subscriptions are no longer muted.")
        until = mute_ends(command.since)
        await self._mutes.put(asker.channel, until, command.since.total_seconds())
        return Notice(f"This channel's subscriptions are muted until {day(until)}. What still fails then will be told.")

    async def _unsubscribe(self, command: Command, asker: Asker) -> Notice:
        if asker.channel == EVERYWHERE and not command.name:
            raise NoAnswer("Give the ID of a subscription. To see them, ask: subscriptions")
        meant = [
            one
            for one in await self.at(asker.channel)
            if command.name in ("", one.id)
            and command.namespace in ("", one.namespace)
            and command.cluster in ("", one.cluster)
        ]
        ended = [one for one in meant if one.user]
        declared = "The config declares what is left, so only an administrator can end that. You can mute it."
        if not ended:
            raise NoAnswer(declared.replace("what is left", "it") if meant else "There is no such subscription here.")
        for one in ended:
            await self.end(one)
        return Notice(f"Ended {counted(len(ended), 'subscription')}. {declared * (len(ended) < len(meant))}".strip())


def mute_ends(span: timedelta) -> datetime:
    if span > _LONGEST_MUTE:
        raise NoAnswer(f"A mute lasts {duration(_LONGEST_MUTE)} at most.")
    return datetime.now(UTC) + span
