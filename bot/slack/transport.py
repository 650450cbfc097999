"""How Slack reaches the bot: through a socket that the bot opens, or by HTTP."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from aiohttp import web
from slack_bolt.adapter.aiohttp import to_aiohttp_response, to_bolt_request
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp

from bot.core.errors import NoAnswer
from bot.settings import Settings
from bot.slack.manifest import EVENTS_PATH
from bot.slack.origin import SLACK_ERRORS, reason_of


class Transport(NamedTuple):
    mode: str
    routes: list[web.RouteDef]
    socket: AsyncSocketModeHandler | None = None

    async def trouble(self) -> str:
        return "the Slack socket is down" if self.socket and not await self.socket.client.is_connected() else ""


@asynccontextmanager
async def connected(app: AsyncApp, settings: Settings) -> AsyncIterator[Transport]:
    if settings.slack_app_token:
        async with _socket(app, settings.slack_app_token.get_secret_value()) as socket:
            yield Transport("socket", [], socket)
    else:
        yield Transport("http", [_events(app)])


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
