"""The proxy variables as kubectl reads them, for the API server and for Slack."""

from contextlib import suppress
from ipaddress import ip_address, ip_network
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

from yarl import URL


class UnsupportedProxy(Exception):
    pass


def proxy_for(url: URL, variables: dict[str, str], given: str = "") -> URL | None:
    """One that is given, as by a kubeconfig's proxy-url, wins over the variables."""
    named = given or variables.get("https" if url.scheme in ("https", "wss") else "http")
    if not named or (not given and _is_exempt(url, variables.get("no", ""))):
        return None
    if (proxy := URL(named if "://" in named else f"http://{named}")).scheme not in ("http", "https"):
        raise UnsupportedProxy(f"its proxy is {proxy.scheme}://, and only http:// and https:// are supported")
    return proxy


def _is_exempt(url: URL, no_proxy: str) -> bool:
    entries = [entry.strip() for entry in no_proxy.split(",")]
    with suppress(ValueError):
        address = ip_address(url.host or "")
        for entry in ("127.0.0.0/8", "::1", *entries):
            with suppress(ValueError):
                if address in ip_network(entry, strict=False):
                    return True
    names = ",".join(entry.removeprefix("*") for entry in entries)
    return (
        url.host == "localhost" or "*" in entries or proxy_bypass_environment(f"{url.host}:{url.port}", {"no": names})
    )
