"""HTTP by libcurl. It loads in a tenth of aiohttp's time, which the terminal would pay for every answer."""

import asyncio
import re
from base64 import b64encode
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Any, NamedTuple
from urllib.request import getproxies_environment

import pycurl
from yarl import URL

from bot.cluster.live.proxies import proxy_for

Options = dict[int, Any]
Headers = Sequence[tuple[str, str]]
Trim = Callable[[bytearray], None]

_CONNECTIONS = 32
_ALWAYS: Options = {
    pycurl.USERAGENT: "kubewhy",
    pycurl.PROTOCOLS: pycurl.PROTO_HTTP | pycurl.PROTO_HTTPS,
    pycurl.HTTP_VERSION: pycurl.CURL_HTTP_VERSION_1_1,  # One stalled connection must not hold up every request.
    pycurl.CONNECTTIMEOUT: 5,  # The caller bounds a whole request. This only tells a dead address from a slow server.
    pycurl.MAXAGE_CONN: 30,  # A firewall may drop a connection that is idle for longer, and tell nobody.
    pycurl.DNS_CACHE_TIMEOUT: 10,  # A managed API server changes its addresses.
    pycurl.FOLLOWLOCATION: True,
    pycurl.MAXREDIRS: 10,
    pycurl.NOSIGNAL: True,
    pycurl.NOPROXY: "",  # `proxy_for` decides, as kubectl would.
}


class Response(NamedTuple):
    status: int
    body: bytearray
    head: bytearray

    def header(self, name: str) -> str:
        """The last of that name, since a proxy's or a redirect's headers come first."""
        values = re.findall(rf"(?im)^{name}: *(.*)\r$", self.head.decode("latin-1"))
        return str(values[-1]) if values else ""

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300

    @property
    def is_json(self) -> bool:
        return self.header("Content-Type").startswith("application/json")

    @property
    def text(self) -> str:
        return self.body.decode(errors="replace")


class Route(NamedTuple):
    """How to reach one server."""

    template: pycurl.Curl
    headers: list[bytes]


def route_to(server: URL, options: Options, headers: Headers = (), proxy_url: str = "") -> Route:
    proxy = proxy_for(server, getproxies_environment(), proxy_url)
    template = pycurl.Curl()
    for option, value in (_ALWAYS | options | {pycurl.PROXY: str(proxy or "")}).items():
        template.setopt(option, value)
    return Route(template, _lines(headers))


def basic_login(user: str, password: str) -> tuple[str, str]:
    return "Authorization", "Basic " + b64encode(f"{user}:{password}".encode()).decode()


def _lines(headers: Headers) -> list[bytes]:
    return [f"{name}: {value}".encode() for name, value in headers]


class Client:
    """It keeps its connections, and uses one again only with the TLS settings that it was opened with."""

    def __init__(self) -> None:
        self._transfers = pycurl.AsyncCurlMulti()
        self._transfers.setopt(pycurl.M_MAXCONNECTS, _CONNECTIONS)
        # In libcurl's own queue, the wait for a turn would count against the time to connect.
        self._turns = asyncio.Semaphore(_CONNECTIONS)

    async def send(
        self, route: Route, url: str, headers: Headers = (), data: bytes | None = None, trim: Trim | None = None
    ) -> Response:
        """A GET, or a POST of `data`. `trim` may shorten the body while it arrives. Raises `pycurl.error`."""
        body, head = bytearray(), bytearray()

        def keep(chunk: bytes) -> None:
            body.extend(chunk)
            if trim:
                trim(body)

        async with self._turns:
            if self._transfers.closed:
                raise pycurl.error(pycurl.E_ABORTED_BY_CALLBACK, "kubewhy is stopping")
            with closing(route.template.duphandle()) as transfer:
                transfer.setopt(pycurl.URL, url)
                transfer.setopt(pycurl.HTTPHEADER, route.headers + _lines(headers))
                transfer.setopt(pycurl.HEADERFUNCTION, head.extend)
                transfer.setopt(pycurl.WRITEFUNCTION, keep if trim else body.extend)
                if data is not None:
                    transfer.setopt(pycurl.POSTFIELDS, data)
                await self._transfers.perform(transfer)
                return Response(transfer.getinfo(pycurl.RESPONSE_CODE), body, head)

    async def aclose(self) -> None:
        await self._transfers.aclose()
