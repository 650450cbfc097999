"""How Slack reaches the bot: through a socket that the bot opens, or by HTTP."""

import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from aiohttp import ClientHandlerType, ClientRequest, ClientResponse, web
from slack_bolt.adapter.aiohttp import to_aiohttp_response, to_bolt_request
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp

from bot.core.errors import NoAnswer
from bot.settings import Settings
from bot.slack.client import http_session
from bot.slack.manifest import EVENTS_PATH
from bot.slack.origin import SLACK_ERRORS, reason_of


@dataclass
class Transport:
    mode: str
    routes: list[web.RouteDef]
    socket: AsyncSocketModeHandler | None = None
    offline_limit: float = math.inf
    _offline_since: float | None = None

    async def trouble(self) -> str:
        if self.socket is None or await self.socket.client.is_connected():
            self._offline_since = None
            return ""
        self._offline_since = self._offline_since or time.monotonic()
        return "the Slack socket is down"

    async def lasting_trouble(self) -> str:
        """Counted from the first probe that saw it."""
        trouble = await self.trouble()
        return trouble if self._offline_since and time.monotonic() - self._offline_since >= self.offline_limit else ""


@asynccontextmanager
async def connected(app: AsyncApp, settings: Settings) -> AsyncIterator[Transport]:
    if settings.slack_app_token:
        async with _socket(app, settings.slack_app_token.get_secret_value()) as socket:
            yield Transport("socket", [], socket, settings.offline_seconds)
    else:
        yield Transport("http", [_events(app)])


@asynccontextmanager
async def _socket(app: AsyncApp, token: str) -> AsyncIterator[AsyncSocketModeHandler]:
    handler = AsyncSocketModeHandler(app, token)

    async def spend_url(request: ClientRequest, send: ClientHandlerType) -> ClientResponse:
        """A URL is good for one handshake, and the SDK would try it for ever. Without one, it asks for a new one."""
        handler.client.wss_uri = None
        return await send(request)

    await handler.client.aiohttp_client_session.close()
    handler.client.aiohttp_client_session = http_session(spend_url)
    handler.client.proxy = None  # The session honours NO_PROXY, and the SDK does not.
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
