"""The running bot: one transport to Slack, the probes and metrics, and the watcher."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from typing import NamedTuple

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from slack_bolt.adapter.aiohttp import to_aiohttp_response, to_bolt_request
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp

from bot.core.errors import NoAnswer
from bot.service.service import Service
from bot.settings import Config, Settings
from bot.slack.app import build_app
from bot.slack.client import check_credentials, http_session, identify, web_client
from bot.slack.manifest import EVENTS_PATH
from bot.slack.origin import SLACK_ERRORS, reason_of
from bot.slack.responder import Responder
from bot.slack.watcher import Watcher

log = logging.getLogger(__name__)


class Bot(NamedTuple):
    responder: Responder
    port: int


@asynccontextmanager
async def running(settings: Settings, config: Config) -> AsyncIterator[Bot]:
    """On the way out it stops taking requests first, and then finishes those in flight."""
    check_credentials(settings)
    async with AsyncExitStack() as stack:
        service = Service(settings, config)
        stack.push_async_callback(service.close)
        client = web_client(settings, await stack.enter_async_context(http_session()))
        responder = Responder(service, client, await identify(client))
        stopping = asyncio.Event()
        watcher = Watcher(responder)
        watching = asyncio.create_task(watcher.run(stopping))

        async def finish() -> None:
            stopping.set()
            await asyncio.gather(responder.drain(settings.shutdown_seconds), watching)
            await watcher.sign_off()

        stack.push_async_callback(finish)
        app = build_app(responder)
        if settings.slack_app_token:
            socket = await stack.enter_async_context(_socket(app, settings.slack_app_token.get_secret_value()))
            routes = _probes(socket.client.is_connected)
        else:
            routes = [*_probes(_always), _events(app)]
        port = await stack.enter_async_context(_listening(routes, settings))
        mode = "socket" if settings.slack_app_token else "http"
        log.info("serving", extra={"fields": {"mode": mode, "port": port, "command": settings.command}})
        yield Bot(responder, port)


@asynccontextmanager
async def _socket(app: AsyncApp, token: str) -> AsyncIterator[AsyncSocketModeHandler]:
    handler = AsyncSocketModeHandler(app, token)
    try:
        try:
            # Connecting retries for ever, so a bad token has to show here.
            handler.client.wss_uri = await handler.client.issue_new_wss_url()
        except SLACK_ERRORS as error:
            raise NoAnswer(f"Slack did not accept SLACK_APP_TOKEN: {reason_of(error)}.") from None
        await handler.client.connect()  # type: ignore[no-untyped-call]
        yield handler
    finally:
        await handler.client.close()  # type: ignore[no-untyped-call]


@asynccontextmanager
async def _listening(routes: list[web.RouteDef], settings: Settings) -> AsyncIterator[int]:
    application = web.Application()
    application.add_routes(routes)
    runner = web.AppRunner(application, access_log=None)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, settings.host, settings.port, backlog=1024).start()
        except OSError as error:
            place = f"KUBEWHY_HOST {settings.host}, KUBEWHY_PORT {settings.port}"
            raise NoAnswer(f"Cannot listen on {place}: {error.strerror}.") from None
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()


def _probes(is_ready: Callable[[], Awaitable[bool]]) -> list[web.RouteDef]:
    """Neither Redis nor a cluster decides readiness: the bot answers without the one, and reports the other."""

    async def health(request: web.Request) -> web.Response:
        return web.Response(text="ok\n")

    async def readiness(request: web.Request) -> web.Response:
        return (
            await health(request) if await is_ready() else web.Response(status=503, text="the Slack socket is down\n")
        )

    async def metrics(request: web.Request) -> web.Response:
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    return [web.get("/healthz", health), web.get("/readyz", readiness), web.get("/metrics", metrics)]


def _events(app: AsyncApp) -> web.RouteDef:
    async def events(request: web.Request) -> web.Response:
        if not request.headers.get("X-Slack-Request-Timestamp", "").isdecimal():
            raise web.HTTPUnauthorized  # Bolt would answer 500.
        try:
            bolt_request = await to_bolt_request(request)
        except ValueError:
            raise web.HTTPBadRequest from None
        return await to_aiohttp_response(await app.async_dispatch(bolt_request))

    return web.post(EVENTS_PATH, events)


async def _always() -> bool:
    return True
