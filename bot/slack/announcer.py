"""Speaks for subscriptions and alerts, and checks the subscriptions when they are due."""

import asyncio
import logging
from contextlib import suppress
from itertools import starmap

from bot.core.errors import NoAnswer
from bot.service.access import Asker
from bot.service.answers import Notice, Reply
from bot.service.incidents.rounds import Round
from bot.service.incidents.subscriptions import Subscription
from bot.slack.origin import Origin
from bot.slack.responder import Responder

log = logging.getLogger(__name__)


class ChannelVoice:
    def __init__(self, responder: Responder, user: str, channel: str) -> None:
        self.channel = channel
        self._responder = responder
        self._origin = Origin(user, channel, responder.workspace.team)

    async def asker(self) -> Asker:
        return await self._responder.audience.asker(self._origin)

    async def post(self, reply: Reply, thread_ts: str = "") -> str:
        origin, sender = self._origin._replace(thread_ts=thread_ts), self._responder.sender
        ts, post = await sender.post_top(origin, reply, as_member=True)
        await self._responder.remember(origin, reply, ts)
        with suppress(NoAnswer):  # A command that needs a file, where uploads are off.
            await sender.post_details(origin, ts, post)
        return ts

    async def update(self, ts: str, reply: Reply) -> None:
        if await self._responder.sender.update(self._origin, ts, reply):
            await self._responder.remember(self._origin, reply, ts)


class Announcer:
    def __init__(self, responder: Responder) -> None:
        self._responder = responder
        self._service = responder.service
        responder.after_subscribing = self.check_due

    def voice(self, user: str, channel: str) -> ChannelVoice:
        return ChannelVoice(self._responder, user, channel)

    async def run(self) -> None:
        """Until it is cancelled. A slow cluster holds up no other."""
        async with asyncio.TaskGroup() as checks:
            while True:
                await asyncio.sleep(self._service.settings.subscription_interval_seconds / 4)
                for cluster, subscriptions in (await self._by_cluster()).items():
                    checks.create_task(self._check(cluster, subscriptions))

    async def check_due(self) -> None:
        await asyncio.gather(*starmap(self._check, (await self._by_cluster()).items()))

    async def sign_off(self) -> None:
        """Tells each channel whose subscriptions will not outlive this process."""
        if not self._service.store.outlives_process:
            said = "I am shutting down, and without Redis your subscriptions end. Subscribe again once I am back."
            channels = {one.channel for one in await self._service.subscriptions.at() if one.user}
            await asyncio.gather(*(self.voice("", channel).post(Reply(Notice(said))) for channel in channels))

    async def _by_cluster(self) -> dict[str, list[Subscription]]:
        grouped: dict[str, list[Subscription]] = {name: [] for name in self._service.policy.config.clusters}
        for one in await self._service.subscriptions.restored():
            grouped.setdefault(one.cluster, []).append(one)
        return grouped

    async def _check(self, cluster: str, subscriptions: list[Subscription]) -> None:
        try:
            await Round(self._service, cluster, self.voice).run_if_due(subscriptions)
        except Exception:  # The next turn tries again.
            log.exception("checking the subscriptions of cluster %s failed", cluster)
