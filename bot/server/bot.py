"""The running bot: one transport to Slack, the HTTP port, and the loops that check watches and subscriptions."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from typing import NamedTuple

from bot.server.alerts import alert_routes
from bot.server.http import listening, probes
from bot.server.reloading import follow_config
from bot.service.service import Service
from bot.settings import Config, Settings
from bot.slack.announcer import Announcer
from bot.slack.app import build_app, resume
from bot.slack.client import check_credentials, http_session, identify, web_client
from bot.slack.responder import Responder
from bot.slack.transport import connected
from bot.slack.watcher import Watcher

# The chart's grace period leaves this much after the answers in flight.
_FAREWELL_SECONDS = 4

log = logging.getLogger(__name__)


class Bot(NamedTuple):
    responder: Responder
    port: int
    announcer: Announcer


@asynccontextmanager
async def running(settings: Settings, config: Config) -> AsyncIterator[Bot]:
    """On the way out it stops taking requests first, and then finishes those in flight."""
    check_credentials(settings)
    async with AsyncExitStack() as stack:
        service = Service(settings, config)
        stack.push_async_callback(service.close)
        await service.store.check()
        client = web_client(settings, await stack.enter_async_context(http_session()))
        responder = Responder(service, client, await identify(client))
        stopping = asyncio.Event()
        watcher, announcer = Watcher(responder), Announcer(responder)
        chores = [asyncio.create_task(responder.unanswered.take_over(partial(resume, responder)))]
        if settings.config:
            chores.append(asyncio.create_task(follow_config(settings.config, service)))
        watching = asyncio.create_task(watcher.run(stopping))

        announcing = asyncio.create_task(announcer.run())

        async def finish() -> None:
            stopping.set()
            announcing.cancel()
            await asyncio.gather(responder.drain(settings.shutdown_seconds), watching)
            for chore in chores:  # Not before: until its answers are out, the replica has to vouch for them.
                chore.cancel()
            await asyncio.wait([*chores, announcing])
            await responder.drain(0)
            with suppress(TimeoutError):
                await asyncio.wait_for(asyncio.gather(watcher.sign_off(), announcer.sign_off()), _FAREWELL_SECONDS)

        stack.push_async_callback(finish)
        slack = await stack.enter_async_context(connected(build_app(responder), settings))
        routes = [*probes(slack.trouble, slack.lasting_trouble), *slack.routes, *alert_routes(service, announcer.voice)]
        port = await stack.enter_async_context(listening(routes, settings))
        log.info("serving", extra={"fields": {"mode": slack.mode, "port": port, "command": settings.command}})
        yield Bot(responder, port, announcer)
