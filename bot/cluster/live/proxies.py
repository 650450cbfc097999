"""The proxy variables as kubectl reads them, for the API server and for Slack. aiohttp's own reading has no ranges."""

from contextlib import suppress
from ipaddress import ip_address, ip_network
from urllib.request import getproxies_environment, proxy_bypass_environment  # type: ignore[attr-defined]

from aiohttp import ClientError, ClientHandlerType, ClientMiddlewareType, ClientRequest, ClientResponse
from yarl import URL


class UnsupportedProxy(ClientError):
    pass


def proxying() -> ClientMiddlewareType:
    variables = getproxies_environment()

    async def through_proxy(request: ClientRequest, send: ClientHandlerType) -> ClientResponse:
        if proxy := request.proxy or proxy_for(request.url, variables):  # A kubeconfig's proxy-url wins.
            if proxy.scheme not in ("http", "https"):
                raise UnsupportedProxy(f"its proxy is {proxy.scheme}://, and only http:// and https:// are supported")
            request.update_proxy(proxy, None, None)
        return await send(request)

    return through_proxy


def proxy_for(url: URL, variables: dict[str, str]) -> URL | None:
    proxy = variables.get("https" if url.scheme in ("https", "wss") else "http")
    if not proxy or _is_exempt(url, variables.get("no", "")):
        return None
    return URL(proxy if "://" in proxy else f"http://{proxy}")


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
