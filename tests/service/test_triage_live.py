"""What a triage asks of a real API server."""

import asyncio
from contextlib import contextmanager

from benchmarks.shapes import bundle, installed, reconciled, shaped
from bot.cluster import metering, session
from bot.cluster.batching import NARROW_READS
from bot.cluster.live import cluster as live
from bot.cluster.metering import Budget
from bot.cluster.scope import Scope
from bot.commands.command import Command, Verb
from bot.core import kinds
from bot.core.reader import AccessQuestion, Obstacle
from bot.render.formats import formatted
from bot.service.clusters import Cluster
from bot.service.verbs.triage import triage
from tests.support.cases import channel_scope
from tests.support.loading import loaded

EVERYTHING = [{"apiGroups": ["*"], "resources": ["*"], "verbs": ["get", "list", "create"]}]
NO_ACCOUNT = 'Preparing kapp: Getting service account: serviceaccounts "installer" not found'
POD_SPEC = {"restartPolicy": "Never", "containers": [{"name": "main", "image": "main"}]}


@contextmanager
def broken_installs(api_server, namespaces, each):
    places = [api_server.namespace() for _ in range(namespaces)]
    families = (
        installed(place, f"web-{n}", bundle("web"), reconciled(NO_ACCOUNT)) for place in places for n in range(each)
    )
    with loaded(api_server, [obj for family in families for obj in family]):
        yield places


def bulk_reader(source, scope=None, budget=None):
    return Cluster("test", source).reader(scope or Scope(), budget or Budget(120, 2000), bulk=True)


async def run(reader, namespace=""):
    return await triage(Command(Verb.TRIAGE, namespace=namespace), reader, lambda text: None)


def reads_by(api_server, account):
    return [request for request in api_server.requests_by(account) if request not in ("get /api", "get /apis")]


async def test_it_lists_by_kind_with_paging_and_gets_only_config_maps_singly(api_server, connect, monkeypatch):
    monkeypatch.setattr(live, "PAGE_SIZE", 10)
    account, token = api_server.account(EVERYTHING)
    with broken_installs(api_server, namespaces=8, each=3) as places:
        found = await run(bulk_reader(await connect(token)))

    requests = reads_by(api_server, account)
    assert [len(group.objects) for group in found.groups if group.example.namespace in places] == [3] * 8
    assert {request.split()[0] for request in requests if "/configmaps/" not in request} == {"list"}
    assert sum("/packageinstalls?" in request for request in requests) >= 3
    assert not [request for request in requests if "/namespaces/" in request and "k14s.io/v1alpha1" in request]
    assert sum("/serviceaccounts?" in r and "continue" not in r for r in requests) <= NARROW_READS + 1


async def test_one_namespace_costs_no_list_of_the_whole_cluster(api_server, connect):
    account, token = api_server.account(EVERYTHING)
    with broken_installs(api_server, namespaces=2, each=1) as (mine, other):
        found = await run(bulk_reader(await connect(token)), mine)

    requests = reads_by(api_server, account)
    assert [group.namespaces for group in found.groups] == [[mine]]
    assert [r for r in requests if other in r or ("/packageinstalls" in r and mine not in r)] == []
    assert [r for r in requests if "/serviceaccounts" in r and mine not in r] == []


async def test_a_channels_triage_reads_only_its_namespaces(api_server, connect):
    account, token = api_server.account(EVERYTHING)
    with broken_installs(api_server, namespaces=2, each=1) as (mine, other):
        found = await run(bulk_reader(await connect(token), channel_scope(mine)))

    assert ([group.namespaces for group in found.groups], found.unread) == ([[mine]], ())
    assert other not in formatted(found, "json") + "".join(reads_by(api_server, account))


async def test_a_forbidden_kind_is_named_and_never_healthy(api_server, connect):
    _, token = api_server.account([{"apiGroups": ["", "apps", "batch"], "resources": ["*"], "verbs": ["list"]}])
    with broken_installs(api_server, namespaces=1, each=1) as (place,):
        found = await run(bulk_reader(await connect(token)), place)

    assert (found.verdict, found.groups) == ("unknown", ())
    assert "packageinstalls.packaging.carvel.dev" in found.unread
    assert "resources: [packageinstalls], verbs: [list]" in formatted(found, "text")


async def test_unreadable_secrets_cost_few_requests_and_few_lines(api_server, connect, monkeypatch):
    monkeypatch.setattr(metering, "BULK_SINGLES", 3)
    account, token = api_server.account([{"apiGroups": [""], "resources": ["pods"], "verbs": ["list"]}])
    reader = bulk_reader(await connect(token))

    reads = [await reader.get(kinds.SECRET.ref("values", f"team-{number}")) for number in range(30)]

    assert {read.gap.obstacle for read in reads} == {Obstacle.FORBIDDEN}
    assert sum("/secrets" in request for request in reads_by(api_server, account)) == NARROW_READS + 1 + 3
    assert len(reader.unchecked) == NARROW_READS + 1


async def test_a_spent_budget_is_partial_and_never_healthy(api_server, connect):
    found = await run(bulk_reader(await connect(), budget=Budget(requests=1)), api_server.namespace())

    assert (found.verdict, found.partial) == ("unknown", True)


async def test_logs_and_access_reviews_are_rationed(api_server, connect, monkeypatch):
    monkeypatch.setattr(metering, "BULK_SINGLES", 3)
    account, token = api_server.account(EVERYTHING)
    reader = bulk_reader(await connect(token))
    questions = [AccessQuestion(f"user-{number}", (), "get", "", "pods") for number in range(10)]

    answers = await asyncio.gather(*map(reader.may, [*questions, questions[0]]))
    logs = [await reader.session.log(kinds.POD.ref(f"pod-{n}", "default"), "main", previous=False) for n in range(10)]

    assert answers == [False] * 3 + [None] * 7 + [False]
    assert [gap.obstacle for gap in logs[3:]] == [Obstacle.OUT_OF_BUDGET] * 7
    assert len(reads_by(api_server, account)) == 6
    assert any("at most 3 access reviews" in gap.why for gap in reader.unchecked)


async def test_other_work_gets_turns_while_it_runs(api_server, connect):
    """Counted in objects, not in seconds: no step of the event loop analyzes more than a turn's worth."""
    place, turns, seen_at = api_server.namespace(), 0, []

    async def bystander():
        nonlocal turns
        while True:
            turns += 1
            await asyncio.sleep(0)

    spec = {"schedule": "0 2 * * *", "suspend": True, "jobTemplate": {"spec": {"template": {"spec": POD_SPEC}}}}
    with loaded(api_server, [shaped(kinds.CRON_JOB, place, f"job-{n}", spec=spec) for n in range(201)]):
        reader, other = bulk_reader(await connect()), asyncio.create_task(bystander())
        await triage(Command(Verb.TRIAGE, namespace=place), reader, lambda text: seen_at.append((text, turns)))
        other.cancel()

    checks = [turn for text, turn in seen_at if text.startswith("checked")]
    assert len(set(checks)) == 3


async def test_a_workload_that_is_well_keeps_the_names_of_its_variables_and_its_secrets_stay_known(api_server, connect):
    env = [{"name": "MODE", "value": "fast"}, {"name": "DB_PASSWORD", "value": "fakeZq81hw02k"}]
    namespace, spec = api_server.namespace(), POD_SPEC | {"containers": [POD_SPEC["containers"][0] | {"env": env}]}
    pods = [
        shaped(kinds.POD, namespace, name, spec=spec, status={"phase": phase})
        for name, phase in (("done", "Succeeded"), ("failed", "Failed"))
    ]
    reader = bulk_reader(await connect())
    with loaded(api_server, pods[:1]):
        (done,) = (await reader.list(kinds.POD, namespace)).items
        assert "fakeZq81hw02k" not in reader.session.known.scrub("denied for fakeZq81hw02k")
        whole = await reader.whole(done)
    with loaded(api_server, pods[1:]):
        (failed,) = (await bulk_reader(await connect()).list(kinds.POD, namespace)).items

    firsts = [pod["spec"]["containers"][0]["env"][0] for pod in (done, whole, failed)]
    assert firsts == [{"name": "MODE"}, env[0], env[0]]


async def test_among_many_events_only_those_of_what_fails_are_read(api_server, connect, monkeypatch):
    monkeypatch.setattr(session, "LONGEST_SAMPLE", 2)
    namespace, reader = api_server.namespace(), bulk_reader(await connect())
    pods = [shaped(kinds.POD, namespace, f"pod-{n}", spec=POD_SPEC) for n in range(4)]
    about = [{"kind": "Pod", "name": f"pod-{n}", "namespace": namespace} for n in range(4)]
    events = [shaped(kinds.EVENT, namespace, f"event-{n}", involvedObject=one) for n, one in enumerate(about)]
    with loaded(api_server, events):
        found = await reader.events(pods[3])

    assert [event["metadata"]["name"] for event in found] == ["event-3"]
    assert reader.session.already_read(kinds.EVENT) == found


async def test_many_custom_kinds_are_each_listed_once_for_a_team(api_server, connect, monkeypatch):
    monkeypatch.setattr("bot.service.verbs.triage.roots._MANY_KINDS", 1)
    account, token = api_server.account(EVERYTHING)
    with broken_installs(api_server, namespaces=3, each=1) as (*mine, _):
        found = await run(bulk_reader(await connect(token), channel_scope(*mine)))

    requests = reads_by(api_server, account)
    assert sorted(group.example.namespace for group in found.groups) == sorted(mine)
    assert [sum(f"/{plural}?" in request for request in requests) for plural in ("packageinstalls", "pods")] == [1, 2]
