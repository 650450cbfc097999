"""The HTTP port, with its probes and metrics. It knows nothing of Slack."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.core.errors import NoAnswer
from bot.settings import Settings

Trouble = Callable[[], Awaitable[str]]


@asynccontextmanager
async def listening(routes: list[web.RouteDef], settings: Settings) -> AsyncIterator[int]:
    application = web.Application()
    application.add_routes(routes)
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=2)  # An alert that is cut off is sent again.
    await runner.setup()
    try:
        try:
            await web.TCPSite(
                runner, None if settings.host == "*" else settings.host, settings.port, backlog=1024
            ).start()
        except OSError as error:
            place = f"KUBEWHY_HOST {settings.host}, KUBEWHY_PORT {settings.port}"
            raise NoAnswer(f"Cannot listen on {place}: {error.strerror}.") from None
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()


def probes(unready: Trouble, dead: Trouble) -> list[web.RouteDef]:
    """Neither Redis nor a cluster decides readiness: the bot answers without the one, and reports the other."""

    async def probe(trouble: Trouble, request: web.Request) -> web.Response:
        return web.Response(status=503, text=f"{why}\n") if (why := await trouble()) else web.Response(text="ok\n")

    async def metrics(request: web.Request) -> web.Response:
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    return [
        web.get("/healthz", partial(probe, dead)),
        web.get("/readyz", partial(probe, unready)),
        web.get("/metrics", metrics),
    ]
