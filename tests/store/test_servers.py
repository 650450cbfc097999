"""The store on the servers that people really run."""

import asyncio
import subprocess
from contextlib import AsyncExitStack, suppress

import pytest
import redis

from bot.cli.checks.redis import check_redis
from bot.core.errors import NoAnswer
from bot.settings import Settings
from bot.store.ledger import Ledger
from bot.store.redis import PREFIX, RedisStore
from tests.support.binaries import binary
from tests.support.processes import Process, eventually, free_port
from tests.support.redis_server import RedisServer

pytestmark = pytest.mark.programs


@pytest.fixture
async def stack():
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
def server(stack, tmp_path):
    def start(*options, **more):
        (folder := tmp_path / str(free_port())).mkdir()
        stack.callback((made := RedisServer("--dir", folder, *options, **more)).stop)
        made.client = stack.enter_context(redis.Redis(port=made.port, host="127.0.0.1"))
        return made

    return start


@pytest.fixture
def store(stack):
    def opened(url):
        stack.push_async_callback((made := RedisStore(url)).close)
        return made

    return opened


async def doctor(url):
    return " ".join([result.text async for result in check_redis(Settings(redis_url=url))])


@pytest.mark.parametrize("program", ["redis-server", "valkey-server"])
async def test_what_a_replica_abandons_is_taken_once(server, store, program):
    url = server(program=program).url
    first, second = (Ledger(store(url), "work", 60) for _ in range(2))
    assert await second.take_abandoned(0) == []
    await first.remove(await first.add(b"done"))
    await first.add(b"left")

    assert await second.take_abandoned(3600) == await first.take_abandoned(0) == []
    assert await second.take_abandoned(0) == [b"left"]
    assert await Ledger(store(url), "work", 60).take_abandoned(0) == []
    assert "takes writes" in await doctor(url)


@pytest.mark.parametrize("form", ["rediss://{}/0?", "redis://{}/0?ssl=true&"])
async def test_tls(server, store, tmp_path, form):
    key, certificate, port = tmp_path / "key", tmp_path / "certificate", free_port()
    request = "req -x509 -nodes -newkey rsa:2048 -subj /CN=redis -addext subjectAltName=IP:127.0.0.1"
    command = ["openssl", *request.split(), "-out", certificate, "-keyout", key]
    await asyncio.to_thread(subprocess.run, command, check=True, capture_output=True)
    files = ("--tls-cert-file", certificate, "--tls-key-file", key, "--tls-auth-clients", "no")
    running = server("--tls-port", port, *files, program="valkey-server")
    url = form.format(f"127.0.0.1:{port}")

    await store(f"{url}ssl_ca_certs={certificate}").put("a", b"1", 60)

    assert running.client.get(PREFIX + "a") == b"1"
    assert "CERTIFICATE_VERIFY_FAILED" in await doctor(url)


async def test_a_primary_that_became_a_replica_is_said_and_then_left(server, store):
    running = server()
    await (shared := store(running.url)).put("a", b"1", 60)
    before = {client["id"] for client in running.client.client_list() if client["cmd"] == "set"}
    running.client.replicaof("127.0.0.1", free_port())

    await shared.put("b", b"2", 60)
    assert (await shared.get("b"), shared.trouble) == (b"2", "Redis is a read-only replica")
    assert before.isdisjoint(
        client["id"] for client in running.client.client_list()
    )  # Its name may lead elsewhere now.
    assert "refuses a write" in await doctor(running.url)


async def test_sentinel_leads_to_the_new_primary(server, store, stack, tmp_path, monkeypatch):
    monkeypatch.setattr("bot.store.redis._REST", 0)
    old, port = server("--repl-diskless-sync-delay", "0"), free_port()
    new = server("--replicaof", "127.0.0.1", old.port)
    await asyncio.to_thread(eventually, lambda: new.client.info()["master_link_status"] == "up", "replication")
    lines = (
        f"bind 127.0.0.1\nport {port}\ndir {tmp_path}\nrequirepass s3\nsentinel monitor main 127.0.0.1 {old.port} 1\n"
    )
    (tmp_path / "sentinel.conf").write_text(lines)
    stack.callback((sentinel := Process([binary("redis-server"), tmp_path / "sentinel.conf", "--sentinel"])).kill)
    await asyncio.to_thread(sentinel.wait_for_line, "+slave")
    url = f"redis+sentinel://127.0.0.1:{free_port()},127.0.0.1:{port}/main/0?sentinel_password=s3"
    await (shared := store(url)).put("a", b"1", 60)
    assert old.client.get(PREFIX + "a") == b"1"

    def fail_over():
        with suppress(redis.ResponseError), redis.Redis("127.0.0.1", port, password="s3") as client:
            return client.execute_command("SENTINEL", "FAILOVER", "main")

    await asyncio.to_thread(eventually, fail_over, "the Sentinel to know the replica")
    await asyncio.to_thread(sentinel.wait_for_line, "+switch-master")
    old.client.replicaof("127.0.0.1", new.port)
    await shared.put("refused", b"", 60)
    await shared.put("b", b"2", 60)

    assert (new.client.get(PREFIX + "b"), shared.trouble) == (b"2", "")
    assert "takes writes" in await doctor(url)


async def test_a_cluster_is_refused_by_name(server, store):
    url = server("--cluster-enabled", "yes", "--cluster-port", free_port()).url
    with pytest.raises(NoAnswer, match="Redis Cluster"):
        await store(url).check()
    assert "Redis Cluster" in await doctor(url)


@pytest.mark.parametrize(
    "url", ["redis://:hunter2@127.0.0.1?colour=1", "redis+sentinel://:hunter2@127.0.0.1", "hunter2"]
)
def test_a_bad_url_is_refused_unquoted(url):
    with pytest.raises(NoAnswer, match="REDIS_URL") as refusal:
        RedisStore(url)
    assert "hunter2" not in refusal.value.message
