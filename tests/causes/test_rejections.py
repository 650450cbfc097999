"""What the real API server says when it refuses a request, and what is made of that."""

import pytest

from bot.causes.explain import explain_rejection
from bot.causes.rbac import grant_fix
from bot.cluster.metering import Budget
from bot.cluster.scope import Scope
from bot.core.reader import AccessQuestion
from bot.service.clusters import Cluster
from tests.support.processes import eventually

RBAC = "rbac.authorization.k8s.io"
POD = {"metadata": {"labels": {"app": "a"}}, "spec": {"containers": [{"name": "a", "image": "a"}]}}
WORKLOAD = {"selector": {"matchLabels": {"app": "a"}}, "template": POD}
RELABELLED = {"selector": {"matchLabels": {"app": "b"}}, "template": POD | {"metadata": {"labels": {"app": "b"}}}}
JOB_POD = {"restartPolicy": "Never", "containers": [{"name": "a", "image": "a"}]}


def manifest(api_version, kind, namespace, **fields):
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": "web", "namespace": namespace}} | fields


def refusal(server, obj, *, update=False, token=None):
    url = f"{server.url}{server.path_of(obj, named=update)}?fieldValidation=Strict"
    headers = {"Authorization": f"Bearer {token or server.token}"}
    if update:
        response = server.http.patch(url, json=obj, headers=headers | {"Content-Type": "application/merge-patch+json"})
    else:
        response = server.http.post(url, json=obj, headers=headers)
    assert not response.ok
    return response.json()["message"]


@pytest.fixture
async def explained(connect):
    source = await connect()
    return lambda message, obj: explain_rejection(message, obj, Cluster("test", source).reader(Scope(), Budget()))


@pytest.mark.parametrize(
    ("api_version", "kind", "spec", "rule", "says"),
    [
        ("v1", "Service", {"ports": [{"port": 80800}]}, "api.invalid-field", "spec.ports[0].port is 80800: must be"),
        ("v1", "Service", {"type": "Big", "ports": [{"port": 80}]}, "api.invalid-field", 'spec.type is "Big"'),
        ("v1", "Pod", {"containers": [{"name": "a"}]}, "api.invalid-field", "spec.containers[0].image is required"),
        (
            "apps/v1",
            "Deployment",
            WORKLOAD | {"replicas": "2"},
            "api.invalid-field",
            "spec.replicas has the wrong type",
        ),
        ("apps/v1", "Deployment", WORKLOAD | {"replica": 2}, "api.unknown-field", "unknown field spec.replica"),
    ],
)
async def test_an_invalid_object(api_version, kind, spec, rule, says, api_server, explained):
    obj = manifest(api_version, kind, api_server.namespace(), spec=spec)
    cause = await explained(refusal(api_server, obj), obj)
    assert cause.rule == rule
    assert says in cause.problem


@pytest.mark.parametrize(
    ("api_version", "kind", "before", "after", "field"),
    [
        ("apps/v1", "Deployment", WORKLOAD, RELABELLED, "spec.selector"),
        ("apps/v1", "StatefulSet", WORKLOAD, {"serviceName": "b"}, "serviceName"),
        (
            "batch/v1",
            "Job",
            {"template": {"spec": JOB_POD}},
            {"template": {"spec": {"hostname": "b"}}},
            "spec.template",
        ),
        ("v1", "Service", {"ports": [{"port": 80}]}, {"clusterIP": "None", "clusterIPs": ["None"]}, "spec.clusterIP"),
    ],
)
async def test_an_immutable_field(api_version, kind, before, after, field, api_server, explained):
    obj = manifest(api_version, kind, api_server.namespace(), spec=before)
    api_server.apply(obj)
    cause = await explained(refusal(api_server, obj | {"spec": after}, update=True), obj)
    api_server.delete(obj)
    assert cause.rule == "api.immutable-field"
    assert field in cause.problem
    assert f"{kind} web" in cause.problem
    (deletion,) = cause.fixes[0].changes
    assert (deletion.op, deletion.target.api_version) == ("delete", api_version)
    keeps_its_pods = kind == "StatefulSet"
    assert (cause.fixes[0].risk, deletion.body) == (
        ("disruptive", {"orphan": True}) if keeps_its_pods else ("destructive", None)
    )


async def test_a_missing_namespace_is_fixed_once_it_exists(api_server, explained):
    obj = manifest("v1", "ConfigMap", f"{api_server.namespace()}-later")
    message = refusal(api_server, obj)
    assert (await explained(message, obj)).rule == "api.namespace-missing"
    api_server.namespace(obj["metadata"]["namespace"])
    assert (await explained(message, obj)).outdated


async def test_a_denial_is_fixed_once_the_accounts_group_is_granted(api_server, explained):
    namespace = api_server.namespace()
    user, token = api_server.account([{"apiGroups": [""], "resources": ["pods"], "verbs": ["get"]}])
    obj = manifest("v1", "ConfigMap", namespace)
    message = refusal(api_server, obj, token=token)
    cause = await explained(message, obj)
    assert f"default/{user.rpartition(':')[2]} may not create configmaps in namespace {namespace}" in cause.problem

    rules = [{"apiGroups": [""], "resources": ["configmaps"], "verbs": ["create"]}]
    subjects = [{"kind": "Group", "name": "system:serviceaccounts:default"}]
    role = {"apiGroup": RBAC, "kind": "Role", "name": "web"}
    api_server.apply(manifest(f"{RBAC}/v1", "Role", namespace, rules=rules))
    api_server.apply(manifest(f"{RBAC}/v1", "RoleBinding", namespace, subjects=subjects, roleRef=role))
    url, headers = api_server.url + api_server.path_of(obj, named=False), {"Authorization": f"Bearer {token}"}
    eventually(lambda: api_server.http.post(url, json=obj, headers=headers).ok, "the binding to take effect")
    assert (await explained(message, obj)).outdated


async def test_an_escalation_names_what_is_not_held(api_server, explained):
    namespace = api_server.namespace()
    _, token = api_server.account([{"apiGroups": [RBAC], "resources": ["roles"], "verbs": ["create"]}])
    rules = [{"apiGroups": ["apps"], "resources": ["deployments"], "verbs": ["get", "list"]}]
    role = manifest(f"{RBAC}/v1", "Role", namespace, rules=rules)
    cause = await explained(refusal(api_server, role, token=token), role)
    assert cause.rule == "rbac.escalation"
    assert "get/list deployments.apps" in cause.problem
    assert f"kubectl -n {namespace} create role " in cause.fixes[0].command


def test_a_grant_writes_a_subresource_as_kubectl_does():
    fix = grant_fix(AccessQuestion("jo; rm", (), "patch", "apps", "deployments/scale", "shop"))
    assert (fix.risk, [change.target.kind for change in fix.changes]) == ("grants-access", ["Role", "RoleBinding"])
    assert fix.command.splitlines() == [
        "kubectl -n shop create role jo-rm-deployments-scale --verb=patch --resource=deployments.apps/scale &&",
        "kubectl -n shop create rolebinding jo-rm-deployments-scale --role=jo-rm-deployments-scale '--user=jo; rm'",
    ]
