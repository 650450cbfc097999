"""Who kubewhy is to an API server: the user that kubectl would be, or an error that says why not."""

import os
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from yarl import URL

from bot.cluster.live.client import Options, basic_login
from bot.cluster.live.kubeconfig import PATH_KEYS, Context
from bot.cluster.live.login_plugin import plugin_credentials
from bot.cluster.live.renewals import Renewals
from bot.cluster.live.tls import tls_for
from bot.core.errors import NoAnswer
from bot.core.objects import Obj, map_at, text_at

_CREDENTIALS = {"token", "tokenFile", "username", "client-certificate", "client-certificate-data", "auth-provider"}
_ACCOUNT = Path("/var/run/secrets/kubernetes.io/serviceaccount")


class Login(NamedTuple):
    headers: list[tuple[str, str]]
    """For every request. Some repeat."""
    tls: Options


def own_account() -> Context:
    """The Pod's, as a kubeconfig would have it."""
    host, port = os.environ["KUBERNETES_SERVICE_HOST"], int(os.environ.get("KUBERNETES_SERVICE_PORT") or 443)
    server = str(URL.build(scheme="https", host=host, port=port))
    cluster = {"server": server, "certificate-authority": str(_ACCOUNT / "ca.crt")}
    return Context("", cluster, {"tokenFile": str(_ACCOUNT / "token")}, ())


def files_of(context: Context) -> list[Path]:
    """Those that a login reads."""
    entries = context.cluster | context.user
    return [*context.files, *(Path(entries[key]) for key in PATH_KEYS if key in entries)]


async def log_in(context: Context, renewals: Renewals) -> Login:
    if (scheme := URL(text_at(context.cluster, "server")).scheme) not in ("https", "http"):
        raise NoAnswer(f"The server of context {context.name} is not an https:// or http:// address.")
    headers = _impersonation(context)
    if scheme == "http":  # Like kubectl, it sends no credentials in the clear.
        return Login(headers, tls_for({}))
    user = await _credentials(context, renewals)
    if user.get("token"):
        headers.append(("Authorization", f"Bearer {user['token']}"))
    elif "username" in user:
        headers.append(basic_login(user["username"], user.get("password", "")))
    elif not any(key.startswith("client-certificate") for key in user):
        raise NoAnswer(f"The user of context {context.name} has no credentials.")
    return Login(headers, tls_for(context.cluster | user))


async def _credentials(context: Context, renewals: Renewals) -> Obj:
    user = dict(context.user)
    if (provider := text_at(user, "auth-provider.name")) not in ("", "oidc"):
        raise NoAnswer(
            f"Context {context.name} has the auth-provider {provider}, which kubectl has dropped too. Use exec."
        )
    if provider:
        user["token"] = await renewals.id_token(map_at(user, "auth-provider.config"), context.files)
    elif "exec" in user and _CREDENTIALS.isdisjoint(user):
        return await plugin_credentials(context)
    elif "tokenFile" in user:
        user["token"] = Path(user["tokenFile"]).read_text().strip()  # noqa: ASYNC240
    return user


def _impersonation(context: Context) -> list[tuple[str, str]]:
    user = context.user
    headers = [("Impersonate-Uid", text_at(user, "as-uid"))] if "as-uid" in user else []
    headers += [("Impersonate-Group", group) for group in _list(user, "as-groups")]
    for key in (extra := map_at(user, "as-user-extra")):
        headers += [(f"Impersonate-Extra-{quote(key, safe='')}", value) for value in _list(extra, key)]
    if "as" in user:
        return [("Impersonate-User", str(user["as"])), *headers]
    if headers:
        raise NoAnswer(f"Context {context.name} has as-uid, as-groups or as-user-extra, but no user under as.")
    return []


def _list(entry: Obj, key: str) -> list[str]:
    values = entry.get(key) or []
    if not isinstance(values, list):
        raise NoAnswer(f"{key} must be a list.")
    return list(map(str, values))
