"""A real API server and Redis, with the bot and the bare client as processes behind the Slack stand-in."""

import asyncio
import itertools
import json
import ssl
import sys
import time
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import ExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import aiohttp

from bot.core.objects import Obj, namespace_of
from bot.systems.carvel import kinds as carvel
from tests.support.apiserver import ApiServer
from tests.support.bots import bot_as_process
from tests.support.loading import install_kinds
from tests.support.processes import Process
from tests.support.redis_server import RedisServer
from tests.support.slack_api import APP_TOKEN, BOT_TOKEN, Sent, SlackApi
from tests.support.slack_people import People

CHANNELS = [f"C0BENCH{number:04}" for number in range(200)]
_KINDS = (carvel.APP, carvel.INSTALL, carvel.REPOSITORY, carvel.PACKAGE, carvel.PACKAGE_METADATA)
_GROUPS = ["apps", "batch", "apiextensions.k8s.io", "apiregistration.k8s.io", *{kind.group for kind in _KINDS}]
_CORE = ["pods", "pods/log", "events", "configmaps", "serviceaccounts", "services", "namespaces", "nodes"]
_READ_ONLY = [
    {
        "apiGroups": [*_GROUPS, *(f"service{number}.cloud.example" for number in range(100))],
        "resources": ["*"],
        "verbs": ["get", "list"],
    },
    {"apiGroups": [""], "resources": _CORE, "verbs": ["get", "list"]},
    {"apiGroups": ["authorization.k8s.io"], "resources": ["subjectaccessreviews"], "verbs": ["create"]},
]
_people = (f"U0BENCH{number}" for number in itertools.count())


class Request(NamedTuple):
    method: str
    path: str
    accept: str = "application/json"
    body: str = ""


class Timing(NamedTuple):
    """Seconds from sending a command."""

    acked: float
    posted: float
    message: Sent


class StopwatchSlack(SlackApi):
    """Notes when a channel's answer arrives, before the stand-in spends time on checking it."""

    def __init__(self) -> None:
        super().__init__()
        self.threads: set[tuple[str, str]] = set()
        self.awaited: dict[str, asyncio.Future[tuple[float, Sent]]] = {}

    def _record(self, via: str, channel: str, ts: str, payload: Obj, only_for: str = "") -> Sent:
        arrived = time.perf_counter()
        sent: Sent = super()._record(via, channel, ts, payload, only_for)
        self.sent[:-1000] = []
        is_first = (channel, sent.thread_ts) not in self.threads
        self.threads.add((channel, sent.thread_ts or ts))
        if is_first and not payload["text"].startswith("Working") and channel in self.awaited:
            self.awaited.pop(channel).set_result((arrived, sent))
        return sent


class Client(NamedTuple):
    """The bot or the bare client, as Slack sees it."""

    slack: StopwatchSlack
    pid: int
    url: str = ""

    async def ask(self, text: str, channel: str = CHANNELS[0]) -> Timing:
        """A new person asks, so that the limit for one person stays out of it. "what…" is a mention."""
        answered = self.slack.awaited[channel] = asyncio.get_running_loop().create_future()
        started = time.perf_counter()
        people = People(self.slack)
        await (people.mention if text.startswith("what") else people.command)(text, channel=channel, user=next(_people))
        acked = time.perf_counter()
        posted, message = await asyncio.wait_for(answered, 180)
        return Timing(acked - started, posted - started, message)


@dataclass
class Lab:
    folder: Path
    server: ApiServer
    redis: RedisServer
    account: str
    token: str

    def http(self, token: str) -> aiohttp.ClientSession:
        tls = aiohttp.TCPConnector(ssl=ssl.create_default_context(cafile=self.server.certificate))
        return aiohttp.ClientSession(self.server.url, connector=tls, headers={"Authorization": f"Bearer {token}"})

    async def create(self, families: Iterable[Sequence[Obj]]) -> None:
        """Each family's objects in their order, so that owners and the subjects of Events get their UIDs first."""
        families = list(families)
        for namespace in {namespace_of(obj) for family in families for obj in family} - {""}:
            self.server.namespace(namespace)
        pending = iter(families)
        async with self.http(self.server.token) as http:

            async def work() -> None:
                for family in pending:
                    await self._create_family(http, family)

            await asyncio.gather(*(work() for _ in range(8)))

    @asynccontextmanager
    async def bot(self, grant: Obj, *, via: str | None = None, compressed: bool = True) -> AsyncIterator[Client]:
        """`kubewhy serve` with default settings, where every channel has this grant."""
        config = {"clusters": {"prod": {}}, "channels": {name: {"clusters": ["prod"], **grant} for name in CHANNELS}}
        async with self.configured(config, kubeconfig=self.server.kubeconfig(self.token, via, compressed)) as client:
            yield client

    @asynccontextmanager
    async def configured(self, config: Obj, **settings: object) -> AsyncIterator[Client]:
        settings = {"kubeconfig": self.server.kubeconfig(self.token), "redis_url": self.redis.url} | settings
        async with StopwatchSlack() as slack, bot_as_process(slack, config, self.folder, **settings) as people:
            await slack.until(lambda: slack.sockets)
            yield Client(slack, people.process.popen.pid, people.url)

    @asynccontextmanager
    async def bare(self, rounds: Sequence[Sequence[Request]], message: Obj) -> AsyncIterator[Client]:
        async with StopwatchSlack() as slack:
            cluster = {"server": self.server.url, "certificate": str(self.server.certificate), "token": self.token}
            plan = {**cluster, "slack": slack.url, "slack_token": BOT_TOKEN, "app_token": APP_TOKEN}
            plan |= {"rounds": rounds, "message": message}
            (path := self.folder / "plan.json").write_text(json.dumps(plan))
            process = Process([sys.executable, "-m", "benchmarks.bare", path])
            try:
                await slack.until(lambda: slack.sockets)
                yield Client(slack, process.popen.pid)
            finally:
                process.kill()

    async def _create_family(self, http: aiohttp.ClientSession, family: Sequence[Obj]) -> None:
        uids: dict[str, str] = {}

        async def send(method: str, path: str, body: Obj) -> Any:
            async with http.request(method, path, json=body) as response:
                assert response.ok, await response.text()
                return await response.json()

        for obj in family:
            for link in filter(None, [*obj["metadata"].get("ownerReferences", ()), obj.get("involvedObject")]):
                link["uid"] = uids[link["uid"]]
            stored = await send("POST", self.server.path_of(obj, named=False), obj)
            uids[obj["metadata"]["uid"]] = stored["metadata"]["uid"]
            if obj.get("status") and "." not in obj["apiVersion"]:  # Built-in kinds take their status separately.
                await send("PUT", self.server.path_of(obj) + "/status", stored | {"status": obj["status"]})


@asynccontextmanager
async def open_lab(folder: Path) -> AsyncIterator[Lab]:
    with ExitStack() as stack:
        stack.callback((server := ApiServer(folder)).stop)
        stack.callback((redis := RedisServer()).stop)
        install_kinds(server, _KINDS)
        yield Lab(folder, server, redis, *server.account(_READ_ONLY))
