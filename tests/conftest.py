import gc
import os
from contextlib import AsyncExitStack

import pytest
from hypothesis import is_hypothesis_test, settings

from bot.cluster.live.cluster import LiveCluster
from tests.support.apiserver import ApiServer
from tests.support.bots import bot_in_process, config_for
from tests.support.cases import case_named
from tests.support.gadgets import Gadgets
from tests.support.redis_server import RedisServer
from tests.support.slack_api import SlackApi

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=["too_slow"])
settings.load_profile("seeded")

SERVERS = {"api_server", "redis_server", "slack"}
PROGRAM_STARTERS = {"subprocess", "binary", "ApiServer", "Process"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if (
            SERVERS & {*item.fixturenames}
            or PROGRAM_STARTERS & vars(item.module).keys()
            or item.path.parent.name == "deploy"
        ):
            item.add_marker("programs")
        if is_hypothesis_test(item.function):
            item.add_marker("sweep")


def pytest_collection_finish():
    """The cases live for the whole run, and looking for cycles in them would take a fifth of it."""
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.fixture(autouse=True)
def isolated_environment(monkeypatch, tmp_path_factory):
    """No test may find the developer's cluster, workspace or proxy."""
    for name in list(os.environ):
        if name.upper().startswith(("SLACK_", "KUBEWHY_", "KUBERNETES_", "REDIS_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setenv("KUBECONFIG", str(tmp_path_factory.getbasetemp() / "no-kubeconfig"))


@pytest.fixture(scope="session")
def api_server(tmp_path_factory):
    server = ApiServer(tmp_path_factory.mktemp("api-server"))
    yield server
    server.stop()


@pytest.fixture
async def connect(api_server, monkeypatch):
    """Makes live Sources: as the administrator, or with a ServiceAccount's token."""
    sources = []

    async def connected(token=None):
        monkeypatch.setenv("KUBECONFIG", str(api_server.kubeconfig(token)))
        sources.append(LiveCluster())
        await sources[-1].catalog()
        return sources[-1]

    yield connected
    for source in sources:
        await source.close()


@pytest.fixture
def redis_server():
    server = RedisServer()
    yield server
    server.stop()


@pytest.fixture
async def slack():
    async with SlackApi() as stand_in:
        yield stand_in


@pytest.fixture
async def start_bot(slack, redis_server):
    """Starts a replica on real Redis, and returns the People who talk to it."""
    async with AsyncExitStack() as stack:

        async def start(config, **settings):
            bot = bot_in_process(slack, config, **{"redis_url": redis_server.url} | settings)
            return await stack.enter_async_context(bot)

        yield start


@pytest.fixture
def broken_install(tmp_path):
    """A snapshot in which PackageInstall bar/foo lacks its ServiceAccount."""
    return case_named("carvel/service-account-missing").write(tmp_path / "broken-install")


@pytest.fixture
async def people(start_bot, broken_install):
    return await start_bot(config_for(broken_install))


@pytest.fixture
def gadgets(api_server, monkeypatch):
    """A namespace of their own, in the cluster that the kubeconfig now names."""
    monkeypatch.setenv("KUBECONFIG", str(api_server.kubeconfig()))
    return Gadgets(api_server)
