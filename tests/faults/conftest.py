"""Faults are dealt to real processes: a signal to the server, or a relay in front of it that spoils chosen requests."""

import asyncio
import signal
import ssl
from contextlib import AsyncExitStack, contextmanager

import aiohttp
import pytest
from aiohttp import web

from tests.support.bots import bot_as_process, config_for
from tests.support.gadgets import READ_GADGETS


class Relay:
    """Passes requests on to the real API server, unless `interfere` returns a response of its own."""

    def __init__(self, server, session):
        self._server, self._session = server, session
        self._trust = ssl.create_default_context(cafile=server.certificate)
        self.seen = []

    async def interfere(self, request):
        return None

    async def handle(self, request):
        self.seen.append(request.path_qs)
        if (spoiled := await self.interfere(request)) is not None:
            return spoiled
        headers = {
            name: request.headers[name]
            for name in ("Authorization", "Accept", "Content-Type")
            if name in request.headers
        }
        url = self._server.url + request.raw_path
        async with self._session.request(
            request.method, url, headers=headers, data=await request.read() or None, ssl=self._trust
        ) as answer:
            return web.Response(status=answer.status, body=await answer.read(), content_type=answer.content_type)


@pytest.fixture
async def relay(api_server):
    async with aiohttp.ClientSession() as session:
        relay = Relay(api_server, session)
        runner = web.ServerRunner(web.Server(relay.handle), shutdown_timeout=0.1)
        await runner.setup()
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(api_server.certificate, api_server.folder / "apiserver.key")
        await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=tls).start()
        relay.url = f"https://127.0.0.1:{runner.addresses[0][1]}"
        yield relay
        await runner.cleanup()


@pytest.fixture
def account(api_server):
    return api_server.account(READ_GADGETS)


@pytest.fixture
async def serve(slack, api_server, redis_server, gadgets, account, tmp_path):
    """Starts `kubewhy serve` with a read-only token. `via` is a URL to reach the API server by."""
    async with AsyncExitStack() as stack:

        async def serve(config=None, *, via=None, **settings):
            defaults = {"kubeconfig": api_server.kubeconfig(account[1], via), "redis_url": redis_server.url}
            defaults |= {"deadline_seconds": 60, "user_asks_per_minute": 10**6, "channel_asks_per_minute": 10**6}
            config = config or config_for(namespaces=[gadgets.namespace])
            return await stack.enter_async_context(bot_as_process(slack, config, tmp_path, **defaults | settings))

        yield serve


@pytest.fixture
def ask(slack):
    """Asks, and returns the reply's top message."""

    async def ask(people, text):
        before = len(slack.sent)
        await people.command(text)
        return await slack.until(lambda: next((sent for sent in slack.sent[before:] if not sent.thread_ts), None))

    return ask


@pytest.fixture
def frozen():
    @contextmanager
    def frozen(process):
        process.popen.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            process.popen.send_signal(signal.SIGCONT)

    return frozen


@pytest.fixture
def said():
    return lambda people, words: asyncio.to_thread(people.process.wait_for_line, words)
