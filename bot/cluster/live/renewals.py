"""The `oidc` auth-provider. One that rotates refresh tokens never takes the old one again, from anyone."""

import asyncio
import json
import logging
import shutil
import time
from base64 import urlsafe_b64decode
from collections.abc import Iterable
from contextlib import aclosing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

from yarl import URL

from bot.cluster.live.client import Client, Headers, Response, basic_login, route_to
from bot.cluster.live.tls import tls_for
from bot.core.errors import NoAnswer
from bot.core.objects import Obj, int_at, text_at

_TOKENS = ("id-token", "refresh-token")
_MARGIN_SECONDS = 10
_LONGEST_SECONDS = 60

log = logging.getLogger(__name__)


class Renewals:
    def __init__(self) -> None:
        self._unsaved: dict[str, dict[str, str]] = {}
        """By the refresh token that the file still has."""

    async def id_token(self, provider: Obj, files: Iterable[Path]) -> str:
        """Renewed tokens go back into the file, as kubectl does it."""
        saved = {key: text_at(provider, key) for key in _TOKENS}
        tokens = self._unsaved.get(saved["refresh-token"], saved)
        if tokens["refresh-token"] and _has_expired(tokens["id-token"]):
            tokens = await _renewed(provider, tokens["refresh-token"])
            self._unsaved = {saved["refresh-token"]: tokens}
            for path in files:
                _rewrite(path.resolve(), saved, tokens)
        return tokens["id-token"]


def _has_expired(token: str) -> bool:
    with suppress(IndexError, ValueError):
        return int_at(json.loads(urlsafe_b64decode(token.split(".")[1] + "==")), "exp") < time.time() + _MARGIN_SECONDS
    return True


async def _renewed(provider: Obj, refresh_token: str) -> dict[str, str]:
    issuer = text_at(provider, "idp-issuer-url").rstrip("/")
    form = {"grant_type": "refresh_token", "refresh_token": refresh_token, "client_id": text_at(provider, "client-id")}
    headers = []
    if secret := text_at(provider, "client-secret"):  # A public client has none.
        headers.append(basic_login(form["client_id"], secret))
    discovery = await _ask(provider, f"{issuer}/.well-known/openid-configuration")
    if not (endpoint := text_at(_json_of(discovery), "token_endpoint")):
        raise NoAnswer(f"{issuer} answered {discovery.status}, and named no token endpoint.")
    response = await _ask(provider, endpoint, headers, urlencode(form).encode())
    if not (id_token := text_at(answer := _json_of(response), "id_token")):
        why = text_at(answer, "error") or response.status
        raise NoAnswer(f"{issuer} did not renew the token ({why}). Log in again.")
    return {"id-token": id_token, "refresh-token": text_at(answer, "refresh_token") or refresh_token}


async def _ask(provider: Obj, url: str, headers: Headers = (), form: bytes | None = None) -> Response:
    route = route_to(URL(url), tls_for(provider, "idp-certificate-authority"))
    async with aclosing(Client()) as client, asyncio.timeout(_LONGEST_SECONDS):
        return await client.send(route, url, headers, form)


def _json_of(response: Response) -> object:
    return json.loads(response.body) if response.is_json else None


def _rewrite(path: Path, old: dict[str, str], new: dict[str, str]) -> None:
    """Only the tokens change, so that comments and layout stay."""
    try:
        if old["refresh-token"].encode() not in (data := path.read_bytes()):
            return
        for key in filter(old.get, _TOKENS):
            data = data.replace(old[key].encode(), new[key].encode())
        with TemporaryDirectory(dir=path.parent, prefix=".kubewhy-") as folder:
            (draft := Path(folder, path.name)).write_bytes(data)
            shutil.copymode(path, draft)
            draft.replace(path)
    except OSError as error:
        log.warning(
            "Cannot save the renewed OIDC token to %s (%s). It lasts until kubewhy stops.", path, error.strerror
        )
