import asyncio

import pytest
from aiohttp import web

from bot.cluster.live import cluster as live
from bot.cluster.metering import Budget
from bot.cluster.scope import Scope
from bot.core.kinds import API_SERVICE, SERVICE_ACCOUNT
from bot.service.clusters import Cluster
from tests.support.bots import ANSWER, QUESTION, config_for
from tests.support.gadgets import DNS, GADGET
from tests.support.loading import install_kinds
from tests.support.processes import eventually
from tests.support.slack_people import CHANNEL


def status(code, **headers):
    return web.json_response({"kind": "Status", "message": "injected", "code": code}, status=code, headers=headers)


async def test_down_and_back(serve, ask, gadgets, api_server):
    people, question = await serve(), gadgets.set("db") + " --fresh"
    assert "is healthy" in (await ask(people, question)).text

    api_server.process.kill()
    try:
        assert "The API server is unreachable" in (await ask(people, question)).text
    finally:
        await asyncio.to_thread(api_server.start)

    await asyncio.to_thread(install_kinds, api_server, [GADGET])
    assert "is healthy" in (await ask(people, question)).text


async def test_hanging_ends_at_the_deadline(serve, ask, frozen, gadgets, api_server):
    people, question = await serve(deadline_seconds=1), gadgets.set("db")

    with frozen(api_server.process):
        assert "did not answer within the deadline of 1 s" in (await ask(people, question)).text


async def test_one_cluster_hanging_does_not_hold_up_another(serve, ask, relay, gadgets, broken_install):
    entry = {"clusters": ["prod", "saved"], "namespaces": ["*"]}
    config = config_for(
        clusters={"prod": {}, "saved": {"snapshot": str(broken_install)}}, channels={CHANNEL: entry}, users={}
    )
    people, never, reached = await serve(config, via=relay.url, workers=1, backlog=0), asyncio.Event(), asyncio.Event()

    async def hang(request):
        if request.path.endswith("/gadgets/db"):
            reached.set()
            await never.wait()

    relay.interfere = hang
    await people.command(gadgets.set("db"))
    await reached.wait()

    assert ANSWER in (await ask(people, f"{QUESTION} --cluster saved")).text


@pytest.mark.parametrize(("refusals", "says"), [(2, "is healthy"), (100, "answered 429")])
async def test_429(serve, ask, relay, gadgets, refusals, says):
    async def throttle(request):
        is_throttled = request.path.endswith("/gadgets/db") and relay.seen.count(request.path_qs) <= refusals
        return status(429, **{"Retry-After": "0"}) if is_throttled else None

    relay.interfere = throttle

    assert says in (await ask(await serve(via=relay.url), gadgets.set("db"))).text


@pytest.mark.parametrize(("expiries", "complete"), [(1, True), (100, False)])
async def test_410_restarts_a_list_once(relay, gadgets, api_server, monkeypatch, expiries, complete):
    async def expire(request):
        continued = [path for path in relay.seen if "continue=" in path]
        return status(410) if "continue" in request.query and len(continued) <= expiries else None

    relay.interfere = expire
    monkeypatch.setattr(live, "PAGE_SIZE", 2)
    monkeypatch.setenv("KUBECONFIG", str(api_server.kubeconfig(url=relay.url)))
    for name in "abc":
        gadgets.set(name)
    source = live.LiveCluster()

    listing = await Cluster("", source).reader(Scope(), Budget(seconds=120)).list(GADGET, gadgets.namespace)
    await source.close()

    assert (len(listing.items), listing.complete) == (3 if complete else 2, complete)


async def test_503_for_one_group(serve, ask, gadgets, api_server):
    """A real aggregated API whose Service does not exist."""
    backend = {"service": {"namespace": "default", "name": "gone"}, "insecureSkipTLSVerify": True}
    spec = {"group": "down.example", "version": "v1", "groupPriorityMinimum": 1, "versionPriority": 1, **backend}
    api = {"apiVersion": API_SERVICE.api_version, "kind": API_SERVICE.kind, "metadata": {"name": "v1.down.example"}}
    api_server.apply(api | {"spec": spec})
    try:
        accept = {"Accept": "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList"}
        eventually(lambda: "Stale" in api_server.http.get(f"{api_server.url}/apis", headers=accept).text, "the outage")
        people = await serve()

        assert "does not resolve" in (await ask(people, gadgets.set("db", DNS))).text
        assert "API that is down: down.example" in (await ask(people, f"thingummy x -n {gadgets.namespace}")).text
    finally:
        api_server.delete(api)


async def test_503_for_what_an_object_deployed_is_not_healthy(serve, ask, relay, gadgets, api_server):
    async def fail_replica_sets(request):
        return status(503) if request.path.endswith(("/replicasets", "/pods")) else None

    relay.interfere = fail_replica_sets
    labels = {"app": "web"}
    template = {"metadata": {"labels": labels}, "spec": {"containers": [{"name": "web", "image": "web:1"}]}}
    counts = dict.fromkeys(
        ("observedGeneration", "replicas", "readyReplicas", "availableReplicas", "updatedReplicas"), 1
    )
    deployment = {
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": {"name": "web", "namespace": gadgets.namespace},
    }
    api_server.apply(
        deployment | {"spec": {"selector": {"matchLabels": labels}, "template": template}, "status": counts}
    )

    reply = await ask(await serve(via=relay.url), f"deploy web -n {gadgets.namespace}")

    assert "could not be judged" in reply.text
    assert "answered 503" in reply.text


async def test_a_server_without_aggregated_discovery(serve, ask, relay, gadgets, api_server):
    async def older(request):
        return web.json_response(api_server.call("GET", request.path)) if request.path in ("/api", "/apis") else None

    relay.interfere = older

    assert "does not resolve" in (await ask(await serve(via=relay.url), gadgets.set("db", DNS))).text


async def test_a_rotated_token(serve, ask, gadgets, api_server, account):
    (user, old), question = account, gadgets.set("db") + " --fresh"
    kubeconfig, name = api_server.kubeconfig(old), user.rpartition(":")[2]
    people = await serve(kubeconfig=kubeconfig)
    assert "is healthy" in (await ask(people, question)).text

    identity = {"apiVersion": "v1", "kind": SERVICE_ACCOUNT.kind, "metadata": {"name": name, "namespace": "default"}}
    api_server.delete(identity)
    api_server.apply(identity)
    as_before = {"Authorization": f"Bearer {old}"}
    await asyncio.to_thread(
        eventually,
        lambda: api_server.http.get(f"{api_server.url}/api", headers=as_before).status_code == 401,
        "revocation",
    )
    assert "rejects kubewhy's credentials" in (await ask(people, question)).text

    kubeconfig.write_text(kubeconfig.read_text().replace(old, api_server.token_for("default", name)))
    assert "is healthy" in (await ask(people, question)).text
