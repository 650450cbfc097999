"""HTTP to one API server through the `kubernetes` package, with its failures turned into Unreadable."""

import asyncio
import json
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, cast

import aiohttp
import msgspec
from kubernetes.aio.client import ApiClient
from kubernetes.aio.utils import Backoff, on_retry_after_error
from multidict import CIMultiDict

from bot.cluster.live.kubeconfig import is_in_cluster, read_context
from bot.cluster.live.login import files_of, log_in
from bot.cluster.live.proxies import proxying
from bot.cluster.live.renewals import Renewals
from bot.cluster.source import Unreadable
from bot.core.errors import NoAnswer
from bot.core.objects import Obj, text_at
from bot.core.reader import Obstacle
from bot.core.wording import clip

_CONNECTIONS = 32
# The least wait after a 429. A longer Retry-After wins.
_BACKOFF = Backoff(steps=4, duration=0.25, factor=2, jitter=0.5)
# The diagnosis's deadline bounds a whole request. This only tells a dead address from a slow server.
_TIMEOUT = aiohttp.ClientTimeout(sock_connect=5)
# Within the default deadline, so that a slow login is named as such. It goes on, for the next question.
_LOGIN_SECONDS = 8


class _Channel(NamedTuple):
    client: ApiClient
    impersonation: list[tuple[str, str]]
    stamps: dict[Path, object]
    """Of the files that it was made from. An expired certificate fails the handshake, so no 401 would tell."""


class _Throttled(Unreadable):
    def __init__(self, refused: Unreadable, headers: Mapping[str, str]) -> None:
        super().__init__(*refused.gap)
        self.headers = headers


class Connection:
    def __init__(self, context: str = "") -> None:
        self._context = context
        self._channel: _Channel | None = None
        self._opening: asyncio.Task[_Channel | Unreadable] | None = None
        self._clients: list[ApiClient] = []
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
            response = await on_retry_after_error(_BACKOFF, lambda error: isinstance(error, _Throttled), send)
            async with response:
                yield response
        except (aiohttp.ClientError, json.JSONDecodeError, msgspec.DecodeError) as error:
            raise Unreadable(Obstacle.UNREACHABLE, f"The API server is unreachable: {error}") from error

    async def close(self) -> None:
        if self._opening:
            self._opening.cancel()
            await asyncio.wait([self._opening])
        for client in self._clients:
            await client.rest_client.close()

    async def _send(
        self, path: str, query: Mapping[str, str], headers: Mapping[str, str], review: Obj | None
    ) -> aiohttp.ClientResponse:
        async def over(channel: _Channel) -> aiohttp.ClientResponse:
            method, url, own_headers, body, _ = await channel.client.param_serialize(
                "POST" if review else "GET",
                path,
                query_params=list(query.items()),
                header_params=dict(headers),
                body=review,
                auth_settings=["BearerToken"],
            )
            all_headers = CIMultiDict([*own_headers.items(), *channel.impersonation])
            sent = await channel.client.call_api(method, url, all_headers, body, _request_timeout=_TIMEOUT)
            return cast(aiohttp.ClientResponse, sent.response)

        response = await over(channel := await self._connected())
        if response.status == 401:
            response.release()
            response = await over(await self._connected(rejected=channel))
        if response.status == 429:
            raise _Throttled(await refusal(response, ""), response.headers)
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
            context = read_context(self._context) if self._context or not is_in_cluster() else None
            # A later `kubectl config use-context` must not move a running bot or watch to another cluster.
            self._context = context.name if context else ""
            stamps = _stamps(files_of(context))
            configuration, impersonation = await log_in(context, self._renewals)
            configuration.connection_pool_maxsize = _CONNECTIONS
            configuration.client_session_kwargs = {"trust_env": False, "middlewares": (proxying(),)}
            configuration.disable_strict_ssl_verification = True  # Python 3.13 rejects older EKS CAs, which Go takes.
            client = ApiClient(configuration)  # A new one, since it holds the client certificate.
        except NoAnswer as error:
            return _unusable(error.message.strip())
        except Exception as error:  # The loader raises whatever a malformed file makes it trip over.
            return _unusable(clip(str(error).partition("\n")[0], 200))
        client.user_agent = "kubewhy"
        # aiohttp asks for gzip, and the server compresses only answers that are large enough to gain by it.
        if context and context.cluster.get("disable-compression") is True:
            client.default_headers["Accept-Encoding"] = "identity"
        self._clients.append(client)
        if len(self._clients) > 2:  # The last one may still have requests under way.
            await self._clients.pop(0).rest_client.close()
        self._channel = _Channel(client, impersonation, stamps)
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
