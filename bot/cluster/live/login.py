"""Who kubewhy is to an API server: the user that kubectl would be, or an error that says why not."""

from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from kubernetes.aio.client import Configuration
from kubernetes.aio.config.incluster_config import SERVICE_CERT_FILENAME, load_incluster_config
from kubernetes.aio.config.kube_config import load_kube_config_from_dict
from yarl import URL

from bot.cluster.live.kubeconfig import PATH_KEYS, Context
from bot.cluster.live.login_plugin import plugin_credentials
from bot.cluster.live.renewals import Renewals
from bot.core.errors import NoAnswer
from bot.core.objects import Obj, map_at, text_at

_CREDENTIALS = {"token", "tokenFile", "username", "client-certificate", "client-certificate-data", "auth-provider"}


class Login(NamedTuple):
    configuration: Configuration
    impersonation: list[tuple[str, str]]
    """Headers for every request, of which some repeat."""


def files_of(context: Context | None) -> list[Path]:
    """Those that a login reads. The `kubernetes` package reads a Pod's own token again by itself."""
    if context is None:
        return [Path(SERVICE_CERT_FILENAME)]
    entries = context.cluster | context.user
    return [*context.files, *(Path(entries[key]) for key in PATH_KEYS if key in entries)]


async def log_in(context: Context | None, renewals: Renewals) -> Login:
    """With no context, as the Pod's own account."""
    configuration = Configuration()
    if context is None:
        load_incluster_config(configuration)  # type: ignore[no-untyped-call]
        return Login(configuration, [])
    if (scheme := URL(text_at(context.cluster, "server")).scheme) not in ("https", "http"):
        raise NoAnswer(f"The server of context {context.name} is not an https:// or http:// address.")
    impersonation = _impersonation(context)
    # Like kubectl, it sends no credentials in the clear.
    user = await _credentials(context) if scheme == "https" else {}
    alone = {
        "contexts": [{"name": "it", "context": {"cluster": "it", "user": "it"}}],
        "clusters": [{"name": "it", "cluster": context.cluster}],
        "users": [{"name": "it", "user": user}],
    }
    with renewals.kept(map_at(user, "auth-provider.config"), context.files):
        await load_kube_config_from_dict(alone, "it", configuration)  # type: ignore[no-untyped-call]
    if scheme == "https" and not (configuration.api_key or configuration.cert_file):
        raise NoAnswer(f"The user of context {context.name} has no credentials.")
    return Login(configuration, impersonation)


async def _credentials(context: Context) -> Obj:
    user = dict(context.user)
    if (provider := text_at(user, "auth-provider.name")) not in ("", "oidc"):
        raise NoAnswer(
            f"Context {context.name} has the auth-provider {provider}, which kubectl has dropped too. Use exec."
        )
    if "exec" in user and _CREDENTIALS.isdisjoint(user):
        return await plugin_credentials(context)
    user.pop("exec", None)
    if path := user.pop("tokenFile", None):
        user["token"] = Path(path).read_text().strip()  # noqa: ASYNC240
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
