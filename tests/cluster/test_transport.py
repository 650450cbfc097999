"""The way to an API server: whom it trusts, what a proxy is told, and where a credential may go."""

import asyncio
import base64
import json
import ssl
import subprocess
from contextlib import asynccontextmanager, suppress

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from bot.cluster.live.connection import Connection
from bot.cluster.source import Unreadable


@pytest.fixture
async def reach(tmp_path, monkeypatch):
    """A connection to the server, with these entries in the kubeconfig's cluster."""
    connection = Connection()

    def reach(server, token="fake-token", **entries):
        cluster = {"server": str(server)} | {key.replace("_", "-"): str(value) for key, value in entries.items()}
        config = {
            "current-context": "a",
            "clusters": [{"name": "c", "cluster": cluster}],
            "users": [{"name": "u", "user": {"token": token}}],
            "contexts": [{"name": "a", "context": {"cluster": "c", "user": "u"}}],
        }
        (tmp_path / "kubeconfig").write_text(json.dumps(config))
        return connection

    monkeypatch.setenv("KUBECONFIG", str(tmp_path / "kubeconfig"))
    yield reach
    await connection.close()


@pytest.fixture
def old_authority(tmp_path):
    """A CA with no key usage, and a server's certificate with no key identifiers, as on older EKS clusters."""
    (tmp_path / "openssl.cnf").write_text(
        "[req]\ndistinguished_name=req\n[ca]\nbasicConstraints=CA:TRUE\nsubjectKeyIdentifier=none\n"
        "[server]\nsubjectAltName=IP:127.0.0.1\nsubjectKeyIdentifier=none\nauthorityKeyIdentifier=none\n"
    )
    for name, signer in (("ca", []), ("server", ["-CA", "ca.crt", "-CAkey", "ca.key"])):
        made = f"-x509 -nodes -newkey rsa:2048 -config openssl.cnf -extensions {name} -subj /CN={name}"
        files = ["-out", f"{name}.crt", "-keyout", f"{name}.key"]
        subprocess.run(
            ["openssl", "req", *made.split(), *signer, *files], cwd=tmp_path, check=True, capture_output=True
        )
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "server.crt", tmp_path / "server.key")
    return tmp_path / "ca.crt", tls


@asynccontextmanager
async def serving(handler, tls=None):
    server = RawTestServer(handler)
    await server.start_server(ssl=tls)
    async with server:
        yield server.make_url("")


async def echo(request):
    return web.json_response(dict(request.headers))


@asynccontextmanager
async def tunnel_to(port):
    """A proxy that takes every tunnel to this port. It gives its address, and the requests that it was sent."""
    asked = []

    async def copy(reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()

    async def handle(reader, writer):
        asked.append((await reader.readuntil(b"\r\n\r\n")).decode())
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        await asyncio.gather(copy(reader, far_writer), copy(far_reader, writer))

    proxy = await asyncio.start_server(handle, "127.0.0.1", 0)
    try:
        yield f"127.0.0.1:{proxy.sockets[0].getsockname()[1]}", asked
    finally:
        proxy.close()


async def test_an_older_ca_is_trusted_as_go_trusts_it(reach, old_authority):
    authority, tls = old_authority
    async with serving(echo, tls) as url:
        headers = await reach(url, certificate_authority=authority).read("/", "a rule")

    assert headers["Authorization"] == "Bearer fake-token"


async def test_the_systems_cas_count_only_where_the_kubeconfig_has_none(api_server, reach, old_authority, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(api_server.certificate))
    assert "gitVersion" in await reach(api_server.url, api_server.token).read("/version", "a rule")

    with pytest.raises(Unreadable, match="certificate"):
        await reach(api_server.url, api_server.token, certificate_authority=old_authority[0]).read("/version", "a rule")


@pytest.mark.parametrize("is_in_kubeconfig", [True, False])
async def test_a_proxy_gets_its_own_login_and_not_the_clusters(api_server, reach, monkeypatch, is_in_kubeconfig):
    entries = {"certificate_authority": api_server.certificate, "tls_server_name": "kubernetes.default"}
    async with tunnel_to(api_server.port) as (proxy, asked):
        monkeypatch.setenv("no_proxy", "*" if is_in_kubeconfig else "")
        monkeypatch.setenv("https_proxy", "" if is_in_kubeconfig else f"http://a:b@{proxy}")
        entries |= {"proxy_url": f"http://a:b@{proxy}"} if is_in_kubeconfig else {}
        connection = reach("https://api.invalid:6443", api_server.token, **entries)

        assert "gitVersion" in await connection.read("/version", "a rule")

    (request,) = asked
    assert request.startswith("CONNECT api.invalid:6443 ")
    assert base64.b64encode(b"a:b").decode() in request
    assert api_server.token not in request


async def test_a_socks_proxy_is_refused_by_name(api_server, reach):
    with pytest.raises(Unreadable, match="unreachable: its proxy is socks5://"):
        await reach(api_server.url, proxy_url=f"socks5://127.0.0.1:{api_server.port}").read("/version", "a rule")


async def test_a_redirect_to_another_server_does_not_take_the_token_along(reach, old_authority):
    authority, tls = old_authority
    async with serving(echo, tls) as elsewhere:

        async def redirect(request):
            return web.Response(status=302, headers={"Location": str(elsewhere)})

        async with serving(redirect, tls) as url:
            headers = await reach(url, certificate_authority=authority).read("/", "a rule")

    assert headers["User-Agent"] == "kubewhy"
    assert "Authorization" not in headers


async def test_requests_that_were_given_up_free_their_connections(reach):
    arrived, released = asyncio.Semaphore(0), asyncio.Event()

    async def stall(request):
        if request.path == "/stalled":
            arrived.release()
            await released.wait()
        return web.json_response({"path": request.path})

    async with serving(stall) as url:
        connection = reach(url)
        stalled = [asyncio.create_task(connection.request("/stalled")) for _ in range(100)]
        for _ in range(32):
            await arrived.acquire()
        assert len(connection._client._transfers.futures()) == 32  # The time to connect runs only for these.
        for task in stalled:
            task.cancel()
        await asyncio.wait(stalled)

        answers = await asyncio.gather(*(connection.read(f"/{number}", "a rule") for number in range(100)))
        released.set()

    assert answers == [{"path": f"/{number}"} for number in range(100)]


async def test_a_request_after_the_close_is_unread_and_no_crash(api_server, reach):
    connection = reach(api_server.url, api_server.token, certificate_authority=api_server.certificate)
    await connection.request("/version")
    await connection.close()

    with pytest.raises(Unreadable, match="kubewhy is stopping"):
        await connection.request("/version")


async def test_a_ca_that_was_saved_on_windows_is_trusted(api_server, reach, tmp_path):
    (saved := tmp_path / "ca.crt").write_text(api_server.certificate.read_text(), "utf-8-sig", newline="\r\n")

    assert "gitVersion" in await reach(api_server.url, api_server.token, certificate_authority=saved).read(
        "/version", ""
    )
