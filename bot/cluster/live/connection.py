"""HTTP to one API server, with its failures turned into Unreadable."""

import asyncio
import json
import random
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import aiohttp
import msgspec
from multidict import CIMultiDict

from bot.cluster.live.kubeconfig import is_in_cluster, read_context
from bot.cluster.live.login import files_of, log_in, own_account
from bot.cluster.live.proxies import proxying
from bot.cluster.live.renewals import Renewals
from bot.cluster.source import Unreadable
from bot.core.errors import NoAnswer
from bot.core.objects import Obj, text_at
from bot.core.reader import Obstacle
from bot.core.wording import clip

_CONNECTIONS = 32
# The least wait after a 429. A longer Retry-After wins.
_BACKOFF_SECONDS = (0.25, 0.5, 1)
# The diagnosis's deadline bounds a whole request. This only tells a dead address from a slow server.
_TIMEOUT = aiohttp.ClientTimeout(sock_connect=5)
# Within the default deadline, so that a slow login is named as such. It goes on, for the next question.
_LOGIN_SECONDS = 8


class _Channel(NamedTuple):
    http: aiohttp.ClientSession
    cluster: Obj
    stamps: dict[Path, object]
    """Of the files that it was made from. An expired certificate fails the handshake, so no 401 would tell."""


class Connection:
    def __init__(self, context: str = "") -> None:
        self._context = context
        self._channel: _Channel | None = None
        self._opening: asyncio.Task[_Channel | Unreadable] | None = None
        self._sessions: list[aiohttp.ClientSession] = []
        self._renewals = Renewals()

    @asynccontextmanager
    async def request(
        self,
        path: str,
        query: Mapping[str, str] | None = None,
        headers: Mapping[str, str] | None = None,
        review: Obj | None = None,
    ) -> AsyncIterator[aiohttp.ClientResponse]:
        """A GET, or the POST of an access review: no other method exists here. Waits out 429, and renews on 401."""
        send = partial(self._send, path, query or {}, headers or {}, review)
        try:
            response = await send()
            for least in _BACKOFF_SECONDS:
                if response.status == 429:
                    response.release()
                    asked = response.headers.get("Retry-After", "")
                    await asyncio.sleep(max(least * random.uniform(1, 1.5), int(asked) if asked.isdecimal() else 0))
                    response = await send()
            async with response:
                yield response
        except (aiohttp.ClientError, json.JSONDecodeError, msgspec.DecodeError) as error:
            raise Unreadable(Obstacle.UNREACHABLE, f"The API server is unreachable: {error}") from error

    async def close(self) -> None:
        if self._opening:
            self._opening.cancel()
            await asyncio.wait([self._opening])
        for http in self._sessions:
            await http.close()

    async def _send(
        self, path: str, query: Mapping[str, str], headers: Mapping[str, str], review: Obj | None
    ) -> aiohttp.ClientResponse:
        async def over(channel: _Channel) -> aiohttp.ClientResponse:
            return await channel.http.request(
                "POST" if review else "GET",
                text_at(channel.cluster, "server").rstrip("/") + path,
                params=query,
                headers=headers,
                json=review,
                proxy=channel.cluster.get("proxy-url"),
                server_hostname=channel.cluster.get("tls-server-name"),
            )

        response = await over(channel := await self._connected())
        if response.status == 401:
            response.release()
            response = await over(await self._connected(rejected=channel))
        return response

    async def _connected(self, rejected: _Channel | None = None) -> _Channel:
        """Requests share one login. A failed one is not kept, so the next request tries again."""
        if self._channel and self._channel is not rejected and self._channel.stamps == _stamps(self._channel.stamps):
            return self._channel
        if self._opening is None or self._opening.done():
            self._channel, self._opening = None, asyncio.create_task(self._open())
        try:
            opened = await asyncio.wait_for(asyncio.shield(self._opening), _LOGIN_SECONDS)
        except TimeoutError:
            raise _unusable(
                f"Its exec plugin or auth-provider gave no credentials in {_LOGIN_SECONDS} seconds."
            ) from None
        if isinstance(opened, Unreadable):
            raise opened
        return opened

    async def _open(self) -> _Channel | Unreadable:
        try:
            context = read_context(self._context) if self._context or not is_in_cluster() else own_account()
            # A later `kubectl config use-context` must not move a running bot or watch to another cluster.
            self._context = context.name
            stamps = _stamps(files_of(context))
            login = await log_in(context, self._renewals)
        except NoAnswer as error:
            return _unusable(error.message.strip())
        except Exception as error:  # Whatever a malformed file or certificate makes it trip over.
            return _unusable(clip(str(error).partition("\n")[0], 200))
        headers = CIMultiDict([("User-Agent", "kubewhy"), ("Accept", "application/json"), *login.headers])
        # aiohttp asks for gzip, and the server compresses only answers that are large enough to gain by it.
        if context.cluster.get("disable-compression") is True:
            headers["Accept-Encoding"] = "identity"
        connector = aiohttp.TCPConnector(ssl=login.tls, limit=_CONNECTIONS)  # It holds the client certificate.
        http = aiohttp.ClientSession(connector=connector, headers=headers, timeout=_TIMEOUT, middlewares=(proxying(),))
        self._sessions.append(http)
        if len(self._sessions) > 2:  # The last one may still have requests under way.
            await self._sessions.pop(0).close()
        self._channel = _Channel(http, context.cluster, stamps)
        return self._channel


def _unusable(why: str) -> Unreadable:
    return Unreadable(Obstacle.UNREACHABLE, f"The kubeconfig cannot be used: {why}")


def _stamps(paths: Iterable[Path]) -> dict[Path, object]:
    stamps: dict[Path, object] = dict.fromkeys(paths)
    for path in stamps:
        with suppress(OSError):
            facts = path.stat()
            stamps[path] = facts.st_ino, facts.st_mtime_ns, facts.st_size
    return stamps


async def body_of(response: aiohttp.ClientResponse, needs: str) -> Obj:
    """The JSON of a good response. `needs` is the RBAC rule to name if it is a refusal."""
    if not response.ok:
        raise await refusal(response, needs)
    body: Obj = msgspec.json.decode(await response.read())
    return body


async def refusal(response: aiohttp.ClientResponse, needs: str) -> Unreadable:
    if response.status == 403:
        user = response.request_info.headers.get("Impersonate-User")
        if user and "cannot impersonate" in await response.text(errors="replace"):
            return _unusable(f"Its user may not impersonate {user}, or the groups, UID or extras given with that.")
        who = f"{user}, whom the kubeconfig impersonates," if user else "kubewhy's account"
        return Unreadable(Obstacle.FORBIDDEN, f"Forbidden: {who} lacks the RBAC rule {needs}.")
    if response.status == 401:
        return Unreadable(Obstacle.UNREACHABLE, "The API server rejects kubewhy's credentials (401).")
    is_status = response.content_type == "application/json"
    message = text_at(await response.json(), "message") if is_status else await response.text(errors="replace")
    return Unreadable(Obstacle.UNREACHABLE, f"The API server answered {response.status}: {message.strip()}")
