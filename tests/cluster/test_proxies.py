"""Which requests go through a proxy."""

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from yarl import URL

from bot.cluster.live.proxies import UnsupportedProxy, proxy_for
from bot.slack.client import http_session


@pytest.mark.parametrize(
    ("url", "no_proxy", "is_direct"),
    [
        ("https://10.96.0.1", "a.example, 10.96.0.0/12", True),
        ("https://10.200.0.1", "10.96.0.0/12", False),
        ("https://[fd00::1]", "fd00::/8", True),
        ("wss://wss.slack.example", ".slack.example", True),
        ("wss://wss.slack.example", "*.slack.example", True),
        ("wss://notslack.example", "slack.example", False),
        ("https://api.example:6443", "api.example:443", False),
        ("https://api.example", "a, *", True),
        ("https://127.0.0.1:6443", "", True),
    ],
)
def test_no_proxy(url, no_proxy, is_direct):
    proxy = proxy_for(URL(url), {"https": "proxy.example:3128", "no": no_proxy})
    assert proxy == (None if is_direct else URL("http://proxy.example:3128"))


async def test_a_request_reaches_the_proxy_with_its_login_and_socks_is_refused_by_name(monkeypatch):
    async def proxy(request):
        return web.Response(text=f"{request.host} {request.headers['Proxy-Authorization']}")

    async with RawTestServer(proxy) as server:
        monkeypatch.setenv("http_proxy", f"http://a:b@127.0.0.1:{server.port}")
        async with http_session() as session, session.get("http://slack.invalid/") as response:
            assert await response.text() == "slack.invalid Basic YTpi"

        monkeypatch.setenv("http_proxy", f"socks5://127.0.0.1:{server.port}")
        async with http_session() as session:
            with pytest.raises(UnsupportedProxy, match="socks5://"):
                await session.get("http://slack.invalid/")
