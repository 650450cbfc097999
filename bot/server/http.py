"""The HTTP port, with its probes and metrics. It knows nothing of Slack."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.core.errors import NoAnswer
from bot.settings import Settings


@asynccontextmanager
async def listening(routes: list[web.RouteDef], settings: Settings) -> AsyncIterator[int]:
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


def probes(trouble: Callable[[], Awaitable[str]]) -> list[web.RouteDef]:
    """Neither Redis nor a cluster decides readiness: the bot answers without the one, and reports the other."""

    async def health(request: web.Request) -> web.Response:
        return web.Response(text="ok\n")

    async def readiness(request: web.Request) -> web.Response:
        return web.Response(status=503, text=f"{why}\n") if (why := await trouble()) else await health(request)

    async def metrics(request: web.Request) -> web.Response:
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    return [web.get("/healthz", health), web.get("/readyz", readiness), web.get("/metrics", metrics)]
