"""What reads cost on a real API server, in requests and in bytes after decompression."""

import asyncio

import pytest
import yaml

from bot.cluster.batching import NARROW_READS, SAMPLE_SIZE
from bot.cluster.files.dumps import load_snapshot
from bot.cluster.files.recorder import Recorder
from bot.cluster.live.client import Client
from bot.cluster.live.cluster import LiveCluster
from bot.cluster.metering import Budget
from bot.cluster.scope import Scope
from bot.commands.question import question_in
from bot.core.kinds import CONFIG_MAP, EVENT, POD, SERVICE_ACCOUNT
from bot.core.reader import Obstacle
from bot.service.clusters import Cluster
from bot.service.words.matching import Matcher
from tests.support.cases import ask

BULK = "x" * 300_000
MANY = 3 * SAMPLE_SIZE


def reader_of(source, requests=200, bulk=False):
    return Cluster("", source).reader(Scope(), Budget(120, requests), bulk=bulk)


def create(server, kind, name, namespace, annotations=None, **fields):
    metadata = {"name": name, "namespace": namespace, "annotations": annotations or {}}
    return server.apply({"apiVersion": kind.api_version, "kind": kind.kind, "metadata": metadata, **fields})


def rule(verbs, **more):
    return {"apiGroups": [""], "resources": ["configmaps"], "verbs": verbs, **more}


@pytest.fixture
def answers(monkeypatch):
    """The responses that kubewhy has read, other than discovery."""
    seen, send = [], Client.send

    async def counted(client, route, url, *more):
        response = await send(client, route, url, *more)
        if not url.endswith(("/api", "/apis")):
            seen.append(response)
        return response

    monkeypatch.setattr(Client, "send", counted)
    return seen


def size_of(responses):
    return sum(len(response.body) for response in responses)


@pytest.fixture(scope="module")
def crowded(api_server):
    """Large ConfigMaps and accounts, with an annotation such as `kubectl apply` leaves, beside a few small ones."""
    namespace = api_server.namespace()
    for number in range(MANY):
        copy = {"applied": BULK[:50_000]}
        create(api_server, CONFIG_MAP, f"large-{number}", namespace, copy, data={"bulk": BULK})
        create(api_server, SERVICE_ACCOUNT, f"account-{number}", namespace, {"applied": BULK[:20_000]})
    for number in range(8):
        create(api_server, CONFIG_MAP, f"small-{number}", namespace, data={"key": "value"})
    yield namespace
    for plural in ("configmaps", "serviceaccounts", "pods"):
        api_server.call("DELETE", f"/api/v1/namespaces/{namespace}/{plural}")


@pytest.mark.parametrize("present", [3, 8])
async def test_a_pod_pays_only_for_its_own_config_maps(api_server, connect, crowded, answers, present):
    names = [*(f"small-{number}" for number in range(present)), "smal-1"]
    container = {"name": "web", "image": "web:1", "envFrom": [{"configMapRef": {"name": name}} for name in names]}
    waiting = {"reason": "CreateContainerConfigError", "message": 'configmap "smal-1" not found'}
    state = {"name": "web", "image": "web:1", "imageID": "", "ready": False, "restartCount": 0}
    status = {"phase": "Pending", "containerStatuses": [state | {"state": {"waiting": waiting}}]}
    create(api_server, POD, f"web-{present}", crowded, spec={"containers": [container]}, status=status)

    diagnosis = await ask(await connect(), f"pod web-{present} -n {crowded}")

    assert diagnosis.cause.object.name == "smal-1"
    assert "small-1" in str(diagnosis.cause)
    assert size_of(answers) < 50_000


@pytest.mark.parametrize("bulk", [False, True])
async def test_a_few_of_many_config_maps_are_not_listed(connect, crowded, answers, bulk):
    reader = reader_of(await connect(), bulk=bulk)

    reads = await asyncio.gather(*(reader.get(CONFIG_MAP.ref(f"small-{number}", crowded)) for number in range(8)))

    assert all(read.obj for read in reads)
    assert len(await reader.names(CONFIG_MAP, crowded)) == MANY + 8
    assert (len(answers), size_of(answers) < 50_000) == (8 + 2, True)


@pytest.mark.parametrize(("wanted", "requests"), [(6, 6 + 1), (20, NARROW_READS + 2), (40, NARROW_READS + 1)])
async def test_size_decides_between_gets_and_a_list(connect, crowded, answers, wanted, requests):
    reader = reader_of(await connect())

    reads = await asyncio.gather(*(reader.get(SERVICE_ACCOUNT.ref(f"account-{n}", crowded)) for n in range(wanted)))

    assert all(read.obj for read in reads)
    assert len(answers) == requests


async def test_a_short_list_costs_one_request(api_server, connect, answers):
    reader, namespace = reader_of(await connect()), api_server.namespace()

    reads = [await reader.get(SERVICE_ACCOUNT.ref(f"account-{number}", namespace)) for number in range(30)]

    assert all(read.absent for read in reads)
    assert len(answers) == NARROW_READS + 1


async def test_a_large_list_is_better_than_a_spent_budget(connect, crowded):
    reader = reader_of(await connect(), requests=12)

    reads = [await reader.get(CONFIG_MAP.ref(f"absent-{number}", crowded)) for number in range(20)]

    assert all(read.absent for read in reads)


async def test_events_are_picked_by_the_server(api_server, connect, answers):
    namespace = api_server.namespace()
    pods = [{"apiVersion": "v1", "kind": "Pod", "name": f"pod-{n}", "namespace": namespace} for n in range(MANY)]
    for pod in pods:
        create(api_server, EVENT, pod["name"], namespace, {"padding": BULK[:20_000]}, involvedObject=pod)
    reader = reader_of(await connect())

    found = [await reader.events({"apiVersion": "v1", "kind": "Pod", "metadata": pod}) for pod in pods[:6]]

    assert [len(events) for events in found] == [1] * 6
    assert size_of(answers) < (6 + SAMPLE_SIZE) * 22_000


@pytest.mark.parametrize("named", [["account-7"], ["account-7", "a,b=c\\"]])
async def test_a_name_is_found_without_reading_the_others(connect, crowded, answers, named):
    listing = await reader_of(await connect()).browse(SERVICE_ACCOUNT, named=named)

    assert [obj["metadata"] for obj in listing.items] == [{"name": "account-7", "namespace": crowded}]
    assert listing.complete
    assert size_of(answers) < (SAMPLE_SIZE + 1) * 22_000


async def test_a_bare_name_reads_every_name_only_after_a_miss(connect, crowded, answers):
    source = await connect()

    async def match(name):
        matcher = await Matcher.on(reader_of(source))
        return await matcher.question(question_in(f"what's wrong with serviceaccount {name} in {crowded}"))

    assert (await match("account-47")).name == "account-47"
    assert size_of(answers) < (SAMPLE_SIZE + 1) * 22_000
    assert (await match("acount-47")).choices[0].command.name == "account-47"


async def test_a_search_by_name_replays(connect, crowded, tmp_path):
    recorder = Recorder(reader_of(await connect()), ())
    searches = [["account-7"], ["nobody"]]
    live = [await recorder.browse(SERVICE_ACCOUNT, named=named) for named in searches]
    for name, text in (await recorder.files("")).items():
        (tmp_path / name).write_text(text)
    replay = reader_of(load_snapshot(str(tmp_path)))

    assert [await replay.browse(SERVICE_ACCOUNT, named=named) for named in searches] == live


@pytest.mark.parametrize("together", [True, False])
@pytest.mark.parametrize("allowed", [[], ["small-0"], ["small-7"], [f"small-{n}" for n in range(NARROW_READS)]])
async def test_refusals_are_few_and_permitted_names_are_still_read(api_server, connect, crowded, allowed, together):
    rules = [rule(["watch"]), rule(["get"], resourceNames=[*allowed, "other"])]
    account, token = api_server.account(rules)
    reader = reader_of(await connect(token))
    names = [*(f"small-{number}" for number in range(8)), *(f"large-{number}" for number in range(30))]
    gets = [reader.get(CONFIG_MAP.ref(name, crowded)) for name in names]

    reads = await asyncio.gather(*gets) if together else [await get for get in gets]

    assert [read.obj["metadata"]["name"] for read in reads if read.obj] == allowed
    (gap,) = {read.gap for read in reads if not read.obj}
    assert (gap.obstacle, "verbs: [get]" in gap.why) == (Obstacle.FORBIDDEN, True)
    sent = [request for request in api_server.requests_by(account) if request.startswith("get /api/v1/")]
    assert len(sent) <= len(allowed) + (NARROW_READS if together else 1)


@pytest.mark.parametrize(("verb", "bulk"), [("get", False), ("get", True), ("list", True)])
async def test_one_verb_is_enough(api_server, connect, verb, bulk):
    namespace = api_server.namespace()
    refs = [CONFIG_MAP.ref(f"map-{number}", namespace) for number in range(8)]
    for ref in refs:
        create(api_server, CONFIG_MAP, ref.name, namespace)
    reader = reader_of(await connect(api_server.account([rule([verb])])[1]), bulk=bulk)

    assert all(read.obj for read in await asyncio.gather(*map(reader.get, refs)))


@pytest.mark.parametrize(("disabled", "encoding"), [(False, "gzip"), (True, "")])
async def test_large_answers_are_compressed_as_for_kubectl(
    api_server, crowded, answers, monkeypatch, disabled, encoding
):
    path = api_server.kubeconfig()
    config = yaml.safe_load(path.read_text())
    config["clusters"][0]["cluster"]["disable-compression"] = disabled
    path.write_text(yaml.safe_dump(config))
    monkeypatch.setenv("KUBECONFIG", str(path))
    source = LiveCluster()

    await source.get(CONFIG_MAP, crowded, "large-0")
    await source.close()

    assert [response.header("Content-Encoding") for response in answers] == [encoding]
