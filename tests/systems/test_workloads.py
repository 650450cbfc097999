"""What the cases cannot show: folding, cost, odd input and arithmetic."""

from copy import deepcopy
from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.cluster.files.snapshot import Snapshot
from bot.cluster.metering import Budget
from bot.cluster.scope import Scope
from bot.cluster.source import Log
from bot.commands.command import Command, Verb
from bot.core.findings import Finding
from bot.core.kinds import CRON_JOB, DAEMON_SET, DEPLOYMENT, JOB, POD, REPLICA_SET, STATEFUL_SET
from bot.core.quantities import amount, pod_request, written
from bot.core.ref import Ref
from bot.fixes.plans import edit, nested
from bot.service.clusters import Cluster
from bot.service.verbs.triage import triage
from bot.systems import with_lasting_fixes
from tests.support.cases import ask, case_named, cases_of


class Recording(Snapshot):
    def __init__(self, objects):
        super().__init__(objects, manifest={"complete": True, "capturedAt": "2026-01-01T12:00:00Z"})
        self.asked = []

    def pages(self, query):
        self.asked.append(query.kind.kind)
        return super().pages(query)

    async def log(self, pod, container, *, previous):
        self.asked.append("log")
        return Log("fatal: no database")


async def test_twenty_pods_that_fail_alike_are_one_finding_and_cost_three_logs():
    case = case_named("workloads/rollout-stuck-behind-old-pods")
    *owners, pod = case.objects
    source = Recording([*owners, *(pod | {"metadata": pod["metadata"] | {"name": f"web-new-{n}"}} for n in range(20))])
    (finding,) = (await ask(source, case.ask)).findings
    assert len({finding.object, *finding.alike}) == 20
    assert source.asked.count("log") == 3


async def test_pods_that_fail_differently_are_not_hidden_by_the_many():
    case = case_named("workloads/rollout-stuck-behind-old-pods")
    *owners, pod = case.objects
    pods = [deepcopy(pod) | {"metadata": pod["metadata"] | {"name": f"web-new-{n}"}} for n in range(9)]
    pods[-1]["status"]["containerStatuses"][0]["lastState"] = {"terminated": {"exitCode": 137, "reason": "OOMKilled"}}
    findings = (await ask(Recording([*owners, *pods]), case.ask)).findings
    assert [finding.rule for finding in findings] == ["workloads.crash-loop", "workloads.out-of-memory"]


async def test_a_healthy_deployment_costs_two_lists():
    case = case_named("workloads/deployment-healthy")
    source = Recording(case.objects)
    assert (await ask(source, case.ask)).verdict == "healthy"
    assert sorted(source.asked) == ["Pod", "ReplicaSet"]


async def triaged(source):
    reader = Cluster("test", source).reader(Scope(), Budget(), bulk=True)
    return await triage(Command(Verb.TRIAGE), reader, lambda text: None)


@pytest.mark.parametrize(
    "name", ["storage-class-missing", "selector-matches-no-pod", "load-balancer-without-controller"]
)
async def test_triage_finds_a_claim_or_a_service_that_no_workload_leads_to(name):
    case = case_named(f"workloads/{name}")
    (group,) = (await triaged(Recording(case.objects))).groups
    assert group.cause.rule == case.expect["rule"]


async def test_triage_finds_a_bare_pod_and_counts_an_owned_one_once():
    *owners, pod = case_named("workloads/rollout-stuck-behind-old-pods").objects
    bare = pod | {"metadata": {"name": "debug", "namespace": "shop"}}
    groups = (await triaged(Recording([*owners, pod, bare]))).groups
    assert sorted(ref.brief for group in groups for ref in (*group.objects, *group.parts)) == [
        "Deployment web",
        "Pod debug",
    ]


async def test_healthy_claims_and_services_cost_a_triage_no_events_or_endpoints():
    cases = case_named("workloads/claim-bound"), case_named("workloads/service-with-one-good-pod")
    source = Recording([obj for case in cases for obj in case.objects if obj["metadata"]["name"] != "web-2"])
    assert (await triaged(source)).verdict == "healthy"
    assert {"Event", "log", "Endpoints", "EndpointSlice", "StorageClass"}.isdisjoint(source.asked)


async def test_a_long_log_line_keeps_its_reason(tmp_path):
    case = case_named("workloads/crash-python-with-password")
    line = f"error: starting: {'loading module: ' * 40}disk is full"
    diagnosis = await replace(case, logs=dict.fromkeys(case.logs, line)).diagnose(tmp_path)
    assert diagnosis.cause.summary.endswith("disk is full.")


LIMIT = {"spec": {"containers": [{"name": "app", "resources": {"limits": {"memory": "1Gi"}}}]}}
NEW_IMAGE = {"op": "replace", "path": "/spec/containers/0/image", "value": "web:2"}


def lineage(*kinds):
    """Objects of which each owns the next."""
    objects = []
    for kind in kinds:
        metadata = {"name": kind.kind.lower(), "namespace": "shop"}
        for owner in objects[-1:]:
            link = {"apiVersion": owner["apiVersion"], "kind": owner["kind"], "name": owner["metadata"]["name"]}
            metadata["ownerReferences"] = [link | {"controller": True}]
        objects.append({"apiVersion": kind.api_version, "kind": kind.kind, "metadata": metadata})
    return objects


@pytest.mark.parametrize(
    ("kinds", "body", "kind", "moved"),
    [
        ((DEPLOYMENT, REPLICA_SET, POD), LIMIT, DEPLOYMENT, nested("spec.template", LIMIT)),
        ((STATEFUL_SET, POD), LIMIT, STATEFUL_SET, nested("spec.template", LIMIT)),
        ((DAEMON_SET, POD), [NEW_IMAGE], DAEMON_SET, [NEW_IMAGE | {"path": "/spec/template/spec/containers/0/image"}]),
        ((CRON_JOB, JOB, POD), LIMIT, CRON_JOB, nested("spec.jobTemplate.spec.template", LIMIT)),
        ((DEPLOYMENT, REPLICA_SET), {"spec": {"replicas": 2}}, DEPLOYMENT, {"spec": {"replicas": 2}}),
        ((CRON_JOB, JOB), nested("spec.backoffLimit", 9), CRON_JOB, nested("spec.jobTemplate.spec.backoffLimit", 9)),
        ((CRON_JOB, JOB), nested("spec.suspend", False), JOB, nested("spec.suspend", False)),
    ],
)
async def test_a_change_goes_to_the_template_that_decides_it(kinds, body, kind, moved):
    objects = lineage(*kinds)
    target, reader = Ref.of(objects[-1]), Cluster("test", Recording(objects)).reader(Scope(), Budget())
    (found,) = await with_lasting_fixes([Finding("any", target, "", fixes=[edit(target, "Change it", body)])], reader)
    assert [(change.target.kind, change.body) for fix in found.fixes for change in fix.changes] == [(kind.kind, moved)]


@pytest.mark.parametrize("kinds", [(POD,), (JOB, POD)])
async def test_no_patch_is_offered_that_the_api_server_would_refuse(kinds):
    *owners, pod = lineage(*kinds)
    status = {"containerStatuses": [{"name": "app", "state": {"terminated": {"exitCode": 137, "reason": "OOMKilled"}}}]}
    (fix,) = (await ask(Recording([*owners, pod | LIMIT | {"status": status}]), "pod pod -n shop")).cause.fixes
    assert fix.text.endswith(f"That deletes the {kinds[0].kind}, and creates it anew.")
    assert fix.command.endswith("replace --force -f -")


def fields(value):
    """Each place in an object's spec and status."""
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        if key not in ("apiVersion", "kind", "metadata"):
            yield value, key
            if isinstance(item, dict | list):
                yield from fields(item)


@pytest.mark.parametrize("topic", ["pod", "deploy", "job", "cronjob", "pvc", "svc"])
@given(data=st.data())
async def test_a_trimmed_dump_is_still_analyzed(topic, data):
    case = data.draw(st.sampled_from([case for case in cases_of("workloads") if case.ask.startswith(topic)]))
    objects = deepcopy(case.objects)
    holder, key = data.draw(st.sampled_from(list(fields(objects))).filter(lambda place: place[0] is not objects))
    del holder[key]
    diagnosis = await ask(Recording(objects), case.ask)
    assert [gap for gap in diagnosis.unchecked if "could not make sense" in gap.why] == []


@pytest.mark.parametrize(
    ("quantity", "value"),
    [
        ("500m", "0.5"),
        (2, "2"),
        (0.5, "0.5"),
        ("1.5Ki", "1536"),
        ("2k", "2000"),
        ("1e3", "1000"),
        ("1E", "1e18"),
        ("1GB", "0"),
        (None, "0"),
        ("nan", "0"),
        ("1e999", "0"),
        ("k", "0"),
    ],
)
def test_quantities(quantity, value):
    assert amount(quantity) == Decimal(value)


@pytest.mark.parametrize(
    ("quantity", "resource", "text"),
    [
        ("16069420Ki", "memory", "15.3Gi"),
        ("1536Mi", "memory", "1536Mi"),
        ("10240Mi", "memory", "10Gi"),
        ("3920m", "cpu", "3920m"),
    ],
)
def test_quantities_are_written_for_people(quantity, resource, text):
    assert written(amount(quantity), resource) == text


def test_sidecars_add_to_a_request_and_init_containers_only_set_a_floor():
    def wanting(cpu, **more):
        return {"resources": {"requests": {"cpu": cpu}}, **more}

    spec = {"containers": [wanting(2)], "initContainers": [wanting(1, restartPolicy="Always"), wanting("2500m")]}
    assert pod_request(spec, "cpu") == 3
    assert pod_request(spec | {"initContainers": [wanting(5)]}, "cpu") == 5
