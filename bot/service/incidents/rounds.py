"""One check of one cluster, for all its subscriptions and for the incidents that alerts have opened."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress

from bot.cluster.scope import Scope
from bot.core.errors import NoAnswer
from bot.service.access import Asker, Refused
from bot.service.answers import Notice, Reply
from bot.service.incidents.desk import Desk, Unheard, Voice, boards_of
from bot.service.incidents.looking import View, look
from bot.service.incidents.records import Board, Incident
from bot.service.incidents.subscriptions import Subscription
from bot.service.incidents.tracking import Sight, take_in
from bot.service.metrics import LAST_CHECK
from bot.service.service import Service
from bot.store.locks import exclusive

log = logging.getLogger(__name__)


class Round:
    def __init__(self, service: Service, cluster: str, voice: Callable[[str, str], Voice]) -> None:
        """`voice` takes a user, who may be nobody, and a channel."""
        self._service = service
        self._cluster = cluster
        self._voice = voice
        self._subscriptions: dict[str, list[Subscription]] = {}

    async def run_if_due(self, subscriptions: Sequence[Subscription]) -> None:
        """On one replica at a time."""
        store, settings = self._service.store, self._service.settings
        alerted = await store.members(f"open-incidents:{self._cluster}")
        self._subscriptions = {channel: [] for channel in alerted}
        for one in subscriptions:
            self._subscriptions.setdefault(one.channel, []).append(one)
        if not self._subscriptions:
            return
        async with exclusive(store, f"checking:{self._cluster}", settings.takeover_seconds, wait=False) as mine:
            is_due = mine and await store.claim(f"checked:{self._cluster}", settings.subscription_interval_seconds)
            if is_due and not store.trouble:
                await self._run()
                LAST_CHECK.labels(self._cluster).set_to_current_time()

    async def _run(self) -> None:
        channels = {}
        for channel in self._subscriptions:
            if view := await self._view(channel):
                channels[channel] = view
        sights = await look(self._service, self._cluster, channels)
        telling = asyncio.gather(*(self._tell(channel, sight) for channel, sight in sights.items()))
        try:
            await asyncio.shield(telling)
        finally:  # A shutdown may cut the reads short, but a message that is posted and not stored would come twice.
            await asyncio.wait_for(telling, self._service.settings.shutdown_seconds)

    async def _view(self, channel: str) -> tuple[View, list[Incident]] | None:
        """Authorised by the config as it is now. Whether the channel is shared is asked before anything is said."""
        service, allowed, scope = self._service, [], None
        for one in self._subscriptions[channel]:
            try:
                scope = self._scope(one)
                allowed.append(one)
            except NoAnswer:
                await self._end(one)
        self._subscriptions[channel] = allowed
        board = await boards_of(service).get(f"{self._cluster}:{channel}") or Board()
        incidents = [one for one in board.incidents if one.is_open and one.rule and (allowed or one.alerts)]
        with suppress(NoAnswer):
            scope = scope or self._scope(Subscription("", channel, self._cluster, ""))
        if not (scope and any(one.alerts for one in incidents)):
            await service.store.delist(f"open-incidents:{self._cluster}", channel)
        if not (scope and (allowed or incidents)):
            return None
        namespaces = sorted({one.namespace for one in allowed})
        return View(scope, ("",) if "" in namespaces else tuple(namespaces)), incidents

    def _scope(self, subscription: Subscription) -> Scope:
        asker = Asker(subscription.user, subscription.channel, direct=subscription.direct, internal=True)
        scope = self._service.policy.permit(asker, self._cluster).scope
        if subscription.namespace and not scope.permits(subscription.namespace):
            raise Refused("There is no access to its namespace.")
        return scope

    async def _tell(self, channel: str, sight: Sight) -> None:
        service, started = self._service, self._subscriptions[channel]
        subscriptions = [one for one in started if not await service.subscriptions.has_ended(one)]
        if len(subscriptions) < len(started):  # What was seen includes what is no longer wanted.
            return
        voice = self._voice(next((one.user for one in subscriptions), ""), channel)
        try:
            async with Desk.held(service, voice, self._cluster) as desk:
                desk.is_muted = bool(subscriptions and await service.subscriptions.muted_until(channel))
                if not service.store.trouble:  # The board may then only look empty.
                    await take_in(desk, sight, [one.id for one in subscriptions])
        except Refused:
            for one in subscriptions:
                await self._end(one)
            return
        except Unheard:
            log.warning("cannot tell channel %s of its incidents; is the bot a member?", channel)
        except Exception:  # One channel must not cost the others their news.
            log.exception("telling channel %s failed", channel)
        for one in subscriptions:
            await service.subscriptions.keep(one)

    async def _end(self, subscription: Subscription) -> None:
        """One that the config declares cannot be ended, so it says once a week that it has stopped."""
        if subscription.user:
            await self._service.subscriptions.end(subscription)
        if await self._service.store.claim(f"subscription-stopped:{subscription.channel}:{subscription.id}", 7 * 86400):
            said = f"A subscription to cluster {self._cluster} has stopped: there is no longer access to it from here."
            await self._voice(subscription.user, subscription.channel).post(Reply(Notice(said)))
