"""HTTP to one API server, with its failures turned into Unreadable."""

import asyncio
import random
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, TypeVar
from urllib.parse import urlencode

import msgspec
import pycurl
from yarl import URL

from bot.cluster.live.client import Client, Response, Route, Trim, route_to
from bot.cluster.live.kubeconfig import is_in_cluster, read_context
from bot.cluster.live.login import Login, files_of, log_in, own_account
from bot.cluster.live.proxies import UnsupportedProxy
from bot.cluster.live.renewals import Renewals
from bot.cluster.source import Unreadable
from bot.core.errors import NoAnswer
from bot.core.objects import Obj, text_at
from bot.core.reader import Obstacle
from bot.core.wording import clip

T = TypeVar("T")

# The least wait after a 429. A longer Retry-After wins.
_BACKOFF_SECONDS = (0.25, 0.5, 1)
# Within the default deadline, so that a slow login is named as such. It goes on, for the next question.
_LOGIN_SECONDS = 8


class _Channel(NamedTuple):
    server: str
    route: Route
    stamps: list[tuple[Path, object]]
    """Of the files that it was made from. An expired certificate fails the handshake, so no 401 would tell."""

    def is_current(self) -> bool:
        return all(_stamp(path) == stamp for path, stamp in self.stamps)


class Connection:
    def __init__(self, context: str = "") -> None:
        self._context = context
        self._client = Client()
        self._channel: _Channel | None = None
        self._opening: asyncio.Task[_Channel | Unreadable] | None = None
        self._renewals = Renewals()
        self._impersonated = ""

    async def request(
        self,
        path: str,
        query: Mapping[str, str] | None = None,
        headers: Mapping[str, str] | None = None,
        review: Obj | None = None,
        trim: Trim | None = None,
    ) -> Response:
        """A GET, or the POST of an access review: no other method exists here. Waits out 429, and renews on 401."""
        address = f"{path}?{urlencode(query)}" if query else path
        own = {"Accept": "application/json", **(headers or {})}
        data = msgspec.json.encode(review) if review else None
        if data:
            own["Content-Type"] = "application/json"

        async def over(channel: _Channel) -> Response:
            try:
                return await self._client.send(channel.route, channel.server + address, [*own.items()], data, trim)
            except pycurl.error as error:
                code, why = error.args[0], str(error.args[-1])
                if code in (pycurl.E_SSL_CERTPROBLEM, pycurl.E_SSL_CACERT_BADFILE):
                    raise _unusable(why) from error
                raise _unreachable(why) from error

        async def send() -> Response:
            response = await over(channel := await self._connected())
            return await over(await self._connected(rejected=channel)) if response.status == 401 else response

        response = await send()
        for least in _BACKOFF_SECONDS:
            if response.status == 429:
                asked = response.header("Retry-After")
                await asyncio.sleep(max(least * random.uniform(1, 1.5), int(asked) if asked.isdecimal() else 0))
                response = await send()
        return response

    async def read(self, path: str, needs: str, review: Obj | None = None) -> Obj:
        return self.body_of(await self.request(path, review=review), needs)

    def body_of(self, response: Response, needs: str) -> Obj:
        """The JSON of a good response. `needs` is the RBAC rule to name if it is a refusal."""
        self.check(response, needs)
        return decoded(response, dict)

    def check(self, response: Response, needs: str) -> None:
        if response.ok:
            return
        if response.status == 403:
            user = self._impersonated
            if user and "cannot impersonate" in response.text:
                raise _unusable(f"Its user may not impersonate {user}, or the groups, UID or extras given with that.")
            who = f"{user}, whom the kubeconfig impersonates," if user else "kubewhy's account"
            raise Unreadable(Obstacle.FORBIDDEN, f"Forbidden: {who} lacks the RBAC rule {needs}.")
        if response.status == 401:
            raise Unreadable(Obstacle.UNREACHABLE, "The API server rejects kubewhy's credentials (401).")
        message = text_at(decoded(response, dict), "message") if response.is_json else response.text
        raise Unreadable(Obstacle.UNREACHABLE, f"The API server answered {response.status}: {message.strip()}")

    async def close(self) -> None:
        if self._opening:
            self._opening.cancel()
            await asyncio.wait([self._opening])
        await self._client.aclose()

    async def _connected(self, rejected: _Channel | None = None) -> _Channel:
        """Requests share one login. A failed one is not kept, so the next request tries again."""
        if self._channel and self._channel is not rejected and self._channel.is_current():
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
            stamps = [(path, _stamp(path)) for path in files_of(context)]
            self._channel = _Channel(*_way_to(context.cluster, await log_in(context, self._renewals)), stamps)
        except UnsupportedProxy as error:  # It may come from a variable, and not from the kubeconfig.
            return _unreachable(str(error))
        except NoAnswer as error:
            return _unusable(error.message.strip())
        except Exception as error:  # Whatever a malformed file or certificate makes it trip over.
            return _unusable(clip(str(error).partition("\n")[0], 200))
        self._impersonated = text_at(context.user, "as")
        return self._channel


def _way_to(cluster: Obj, login: Login) -> tuple[str, Route]:
    if not all(value.isprintable() for _, value in login.headers):
        raise NoAnswer("A token or a name of its user has a line break or another control character.")
    server = named = URL(text_at(cluster, "server"))
    options, headers = dict(login.tls), login.headers
    if cluster.get("disable-compression") is not True:  # The server compresses only what is large enough to gain.
        options[pycurl.ACCEPT_ENCODING] = "gzip"
    if (name := text_at(cluster, "tls-server-name")) and server.scheme == "https":  # libcurl checks the URL's name.
        named, headers = server.with_host(name), [("Host", str(server.host_port_subcomponent)), *headers]
        options[pycurl.CONNECT_TO] = [f"{named.host_subcomponent}::{server.host_subcomponent}:"]
    return str(named).rstrip("/"), route_to(server, options, headers, text_at(cluster, "proxy-url"))


def decoded(response: Response, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(response.body, type=shape)
    except msgspec.DecodeError as error:
        raise _unreachable(str(error)) from error


def _unreachable(why: str) -> Unreadable:
    return Unreadable(Obstacle.UNREACHABLE, f"The API server is unreachable: {why}")


def _unusable(why: str) -> Unreadable:
    return Unreadable(Obstacle.UNREACHABLE, f"The kubeconfig cannot be used: {why}")


def _stamp(path: Path) -> object:
    try:
        facts = path.stat()
    except OSError:
        return None
    return facts.st_ino, facts.st_mtime_ns, facts.st_size
