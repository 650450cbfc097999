"""The generic reader against the real API server, in a channel's scope, and in bulk."""

import pytest

from bot.cluster.files.snapshot import Snapshot
from bot.cluster.metering import Budget
from bot.cluster.scope import Scope
from bot.core import kinds
from bot.core.ref import Kind, Ref
from bot.core.walk import Walk
from bot.service.clusters import Cluster, open_source
from bot.systems import analyze, controller_pods
from bot.systems.generic import SYSTEM
from tests.support.cases import ask, case_named
from tests.support.loading import loaded


@pytest.mark.parametrize("name", ["secret-missing", "key-missing", "dependency-fails", "unrecognised-error"])
async def test_a_live_cluster_gives_the_answer_of_its_snapshot(name, api_server, connect):
    case = case_named(f"generic/{name}")
    with loaded(api_server, case.objects, case.logs):
        case.check(await ask(await connect(), case.ask))


async def test_a_channel_reaches_a_controller_in_a_platform_namespace(tmp_path):
    case = case_named("generic/only-the-log-says-why")
    scope = Scope(("shop",), cluster_scoped=False, platform_namespaces=("burrow-system",))
    case.check(await ask(open_source(str(case.write(tmp_path))), case.ask, scope))


async def test_the_operator_is_told_from_its_webhook_and_its_operands():
    queue, operator, pod = case_named("generic/just-changed").objects

    def other(name, **metadata):
        spec = operator["spec"] | {"selector": {"matchLabels": {"app": name}}}
        return operator | {"metadata": {"name": name, "namespace": "burrow-system", **metadata}, "spec": spec}

    owner = {"apiVersion": queue["apiVersion"], "kind": "Queue", "name": "orders"}
    others = [other("burrow-a-operator-webhook"), other("burrow-a-manager", ownerReferences=[owner])]
    reader = Cluster("test", Snapshot([queue, *others, operator, pod])).reader(Scope(), Budget())
    assert [Ref.of(found) for found in await controller_pods(queue, reader)] == [Ref.of(pod)]


async def requests_for(count):
    healthy = case_named("generic/lone-healthy-object").objects[0]
    queues = [healthy | {"metadata": {"name": f"q{n}", "namespace": "shop"}} for n in range(count)]
    reader = Cluster("test", Snapshot(queues, manifest={"complete": True})).reader(Scope(), Budget(), bulk=True)
    walk = Walk(reader, analyze)
    await walk.explore(queues)
    assert {walk.outcome(Ref.of(queue)).verdict for queue in queues} == {"healthy"}
    return reader.session.requests


async def test_healthy_objects_cost_no_reads_of_their_own():
    assert await requests_for(200) == await requests_for(1) == 3  # Deployments, StatefulSets and DaemonSets.


async def test_a_controller_out_of_sight_is_said_to_be_unchecked(tmp_path):
    case = case_named("generic/controller-outside-the-channel")
    assert "Whether the controller runs" in [gap.what for gap in (await case.diagnose(tmp_path)).unchecked]


def test_triage_starts_from_custom_kinds_only():
    assert not any(map(SYSTEM.triages, kinds.BUILT_IN))
    assert SYSTEM.triages(Kind.guess("gateway.networking.k8s.io", "Gateway"))
    assert not SYSTEM.triages(Kind.guess("wgpolicyk8s.io", "PolicyReport"))
