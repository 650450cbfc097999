"""Reading a real API server."""

import asyncio

import pytest

from bot.cluster.batching import NARROW_READS
from bot.cluster.live import cluster as live
from bot.cluster.metering import Budget
from bot.cluster.scope import Scope
from bot.core.errors import NoAnswer
from bot.core.findings import Verdict
from bot.core.kinds import CONFIG_MAP, SECRET
from bot.core.reader import AccessQuestion, Obstacle
from bot.core.ref import Kind
from bot.service.clusters import Cluster
from tests.support.cases import ask, case_named, channel_scope
from tests.support.loading import crd_for, install_kinds, loaded
from tests.support.processes import eventually

READ_CONFIG = [{"apiGroups": [""], "resources": ["configmaps"], "verbs": ["get", "list"]}]


def reader_of(source, scope=None, budget=None):
    return Cluster("", source).reader(scope or Scope(), budget or Budget(seconds=120))


def create(server, kind, name, namespace, **fields):
    metadata = {"name": name, "namespace": namespace, **fields.pop("metadata", {})}
    return server.apply({"apiVersion": kind.api_version, "kind": kind.kind, "metadata": metadata, **fields})


async def test_absent_and_forbidden_are_different_and_a_403_names_the_rule(api_server, connect):
    reader = reader_of(await connect(api_server.account(READ_CONFIG)[1]))

    absent, forbidden = await reader.get(CONFIG_MAP.ref("x", "default")), await reader.get(SECRET.ref("x", "default"))

    assert absent.absent
    assert forbidden.gap.obstacle is Obstacle.FORBIDDEN
    assert '{apiGroups: [""], resources: [secrets], verbs: [get]} in namespace default' in forbidden.gap.why


async def test_a_forbidden_target_is_unknown(api_server, connect):
    diagnosis = await ask(await connect(api_server.account(READ_CONFIG)[1]), "deploy web -n default")

    assert diagnosis.verdict is Verdict.UNKNOWN
    assert "resources: [deployments]" in diagnosis.unchecked[0].why


async def test_a_secrets_values_never_leave_the_reader(api_server, connect):
    namespace, copy = api_server.namespace(), {"annotations": {"note": "hunter2"}}
    create(api_server, SECRET, "login", namespace, stringData={"password": "hunter2"}, metadata=copy)
    reader = reader_of(await connect())

    seen = [await reader.browse(SECRET, namespace), await reader.get(SECRET.ref("login", namespace))]

    assert seen[1].obj["keys"] == {"password": "opaque"}
    assert "hunter2" not in str(seen)
    assert "aHVudGVyMg" not in str(seen)


async def test_many_gets_of_one_kind_become_one_paged_list(api_server, connect, monkeypatch):
    monkeypatch.setattr(live, "PAGE_SIZE", 20)
    namespace, (account, token) = api_server.namespace(), api_server.account(READ_CONFIG)
    refs = [CONFIG_MAP.ref(f"map-{number}", namespace) for number in range(30)]
    for ref in refs:
        create(api_server, CONFIG_MAP, ref.name, namespace)
    reader = reader_of(await connect(token))

    reads = await asyncio.gather(*map(reader.get, refs * 2))

    assert [read.obj["metadata"]["name"] for read in reads] == [ref.name for ref in refs * 2]
    # The first gets, the count, and two pages.
    assert len([request for request in api_server.requests_by(account) if namespace in request]) == NARROW_READS + 1 + 2


async def test_running_out_of_budget_gives_a_partial_answer_that_says_so(api_server, connect):
    with loaded(api_server, case_named("carvel/service-account-missing").objects):
        diagnosis = await ask(await connect(), "pkgi foo -n bar", budget=Budget(seconds=120, requests=1))

    assert diagnosis.partial
    assert diagnosis.verdict is Verdict.FAILING
    assert "budget of 1 request" in diagnosis.unchecked[0].why


async def test_a_namespace_outside_the_scope_is_not_even_requested(api_server, connect):
    ours, theirs, (account, token) = api_server.namespace(), api_server.namespace(), api_server.account(READ_CONFIG)
    reader = reader_of(await connect(token), channel_scope(ours))

    await asyncio.gather(
        reader.get(CONFIG_MAP.ref("x", theirs)), reader.list(CONFIG_MAP, theirs), reader.list(CONFIG_MAP)
    )

    assert [request for request in api_server.requests_by(account) if "configmaps" in request] == [
        f"list /api/v1/namespaces/{ours}/configmaps?limit=500"
    ]


async def test_kinds_resolve_as_in_kubectl_with_a_refresh_on_a_miss(api_server, connect):
    source, namespace = await connect(), api_server.namespace()
    ours, theirs = (
        Kind(f"{vendor}.example", "v1", "Doodad", "doodads", short_names=(vendor,)) for vendor in ("gz", "zg")
    )
    install_kinds(api_server, [ours, theirs])
    create(api_server, ours, "one", namespace)

    for word in ("gz", "Doodad", "doodads.gz.example", "doodad.v1.gz.example", "doodad.gz"):
        assert (await ask(source, f"{word} one -n {namespace}")).target.group == "gz.example"

    create(api_server, theirs, "one", namespace)
    with pytest.raises(NoAnswer, match="names several kinds") as error:
        await ask(source, f"doodad one -n {namespace}")
    assert sorted(error.value.snippet.split()[::4]) == ["doodad.gz.example", "doodad.zg.example"]


async def test_with_no_namespace_only_the_permitted_ones_are_offered(api_server, connect):
    namespaces = [api_server.namespace() for _ in range(3)]
    for namespace in namespaces:
        create(api_server, CONFIG_MAP, "twin", namespace)

    with pytest.raises(NoAnswer, match="several namespaces") as error:
        await ask(await connect(), "cm twin", channel_scope(*namespaces[:2]))

    assert sorted(error.value.snippet.splitlines()) == sorted(f"cm twin -n {name}" for name in namespaces[:2])


async def test_a_kind_whose_version_was_dropped_is_found_at_its_new_one(api_server, connect):
    old, namespace = Kind("moving.example", "v1", "Mover", "movers"), api_server.namespace()
    install_kinds(api_server, [old])
    create(api_server, old, "one", namespace)
    getting, listing = await connect(), await connect()
    crd = crd_for(old)
    (version,) = crd["spec"]["versions"]
    crd["spec"]["versions"] = [version | {"served": False}, version | {"name": "v2", "storage": False}]
    api_server.apply(crd)
    aggregated = {"Accept": "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList"}

    def has_moved():
        groups = api_server.http.get(f"{api_server.url}/apis", headers=aggregated).json()["items"]
        served = [
            one["version"]
            for group in groups
            if group["metadata"]["name"] == old.group
            for one in group["versions"]
            if one.get("resources")
        ]
        return served == ["v2"] and api_server.call("GET", "/apis/moving.example/v1/movers", allow=[404]) is None

    eventually(has_moved, "the new version")

    assert (await reader_of(getting).get(old.ref("one", namespace))).obj["apiVersion"] == "moving.example/v2"
    assert len((await reader_of(listing).list(old, namespace)).items) == 1


async def test_a_channel_cannot_learn_what_another_teams_account_may_do(connect):
    reader = reader_of(await connect(), channel_scope("bar"))

    def question(home, place=""):
        return AccessQuestion(f"system:serviceaccount:{home}:ci", (), "list", "", "secrets", place)

    asked = [
        question("bar"),
        question("crossplane-system"),
        question("other", "bar"),
        question("other"),
        question("bar", "other"),
    ]

    assert [await reader.may(one) for one in asked] == [False, False, False, None, None]
