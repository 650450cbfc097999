"""The bot as a real process, holding only the token of the ServiceAccount that the chart makes."""

import re

import pytest

from bot.inspection.groups import is_built_in
from bot.service.clusters import open_source
from bot.systems import systems
from tests.support.bots import bot_as_process, config_for
from tests.support.cases import ask, case_named
from tests.support.chart import install, render
from tests.support.completing import completed
from tests.support.loading import loaded

FAULTS = [
    "ansible/member-unready-two-down",
    "carvel/service-account-missing",
    "crossplane/nested-composite",
    "certmanager/secret-shared",
    "externalsecrets/store-is-cluster-wide",
    "gateway/backend-port",
    "argocd/branch-deleted",
    "flux/path-moved",
    "helm/broken-without-records",
    "generic/dependency-fails",
    "servicebinding/workload-missing-by-message",
    "workloads/crash-unset-variable",
]
# The groups that these cases' platforms invent, which an administrator would add.
OWN_GROUPS = ["platform.example.org", "rds.aws.upbound.io", "queues.burrow.example", "core.burrow.example"]
NODE = {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "node-1"}}


@pytest.fixture(scope="module")
def release(api_server):
    return install(api_server, {"rbac": {"apiGroups": OWN_GROUPS}})


def accepted(obj):
    """A case leaves out fields that the API server demands of a Deployment."""
    return completed(obj) | {"status": obj.get("status", {})} if obj["kind"] == "Deployment" else obj


def on_a_node(obj):
    """A log comes from the kubelet of a Pod's Node. The case leaves out the Pod's owner."""
    if obj["kind"] != "Pod":
        return obj
    spec = obj["spec"] | {"nodeName": NODE["metadata"]["name"]}
    return obj | {"metadata": obj["metadata"] | {"ownerReferences": []}, "spec": spec}


async def test_it_diagnoses_a_fault_of_every_system(release, api_server, redis_server, slack, tmp_path):
    cases = [case_named(fault) for fault in FAULTS]
    config = config_for(namespaces=sorted({case.command.namespace for case in cases}))
    settings = {"kubeconfig": api_server.kubeconfig(release.token), "redis_url": redis_server.url}

    async with bot_as_process(slack, config, tmp_path, progress_seconds=3600, **settings) as people:
        for case in cases:
            with loaded(api_server, [NODE, *map(on_a_node, map(accepted, case.objects))], case.logs):
                before = len(slack.sent)
                await people.command(case.ask)
                await slack.message_with("Objects", since=before)
            answer, shown = slack.sent[before].text, "\n".join(sent.text for sent in slack.sent[before:])
            assert [words for words in case.expect["says"] if str(words) not in answer] == [], shown
            assert set(re.findall(r"lacks the RBAC rule .*?resources: \[(.*?)\]", shown)) <= {"secrets"}, shown

    assert {case.id.partition("/")[0] for case in cases} == {system.name for system in systems()}
    requests = api_server.requests_by(release.user)
    assert any("/log?" in request for request in requests)
    assert [line for line in requests if not line.startswith(("get ", "list ")) and "accessreviews" not in line] == []


@pytest.mark.parametrize(
    ("fault", "verdict", "lacking"),
    [
        ("flux/path-moved", "unknown", "kustomizations"),
        ("argocd/branch-deleted", "unknown", "applications"),
        ("certmanager/secret-shared", "unknown", "certificates"),
        ("externalsecrets/pod-waits-for-remote-key", "failing", "externalsecrets"),
    ],
)
async def test_with_only_the_built_in_rules_it_answers_and_names_the_one_that_it_lacks(
    fault, verdict, lacking, api_server, monkeypatch
):
    """As after an upgrade of the image alone."""
    rules = [rule for obj in render() if obj["kind"] == "ClusterRole" for rule in obj.get("rules", [])]
    _, token = api_server.account([rule for rule in rules if is_built_in(rule["apiGroups"][0])])
    monkeypatch.setenv("KUBECONFIG", str(api_server.kubeconfig(token)))
    case, source = case_named(fault), open_source()

    with loaded(api_server, [*map(accepted, case.objects)]):
        found = await ask(source, case.ask)
    await source.close()

    assert found.verdict == verdict
    assert any("lacks the RBAC rule" in gap.why and lacking in gap.why for gap in found.unchecked), found.unchecked


# No such objects exist, so a request that got past RBAC would end in a 404 and reach nothing.
@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("POST", "/api/v1/namespaces/default/configmaps"),
        ("POST", "/api/v1/namespaces/default/pods"),
        ("POST", "/api/v1/namespaces/default/pods/absent/eviction"),
        ("POST", "/api/v1/namespaces/default/serviceaccounts/absent/token"),
        ("POST", "/apis/rbac.authorization.k8s.io/v1/clusterrolebindings"),
        ("PUT", "/apis/apps/v1/namespaces/default/deployments/absent/scale"),
        ("PATCH", "/apis/packaging.carvel.dev/v1alpha1/namespaces/default/packageinstalls/absent"),
        ("DELETE", "/apis/rds.aws.upbound.io/v1beta1/instances/absent"),
        ("DELETE", "/api/v1/namespaces/default/pods/absent"),
        *(
            (method, f"/api/v1/namespaces/default/pods/absent/{way}")
            for method in ("GET", "POST")
            for way in ("exec", "attach", "portforward", "proxy")
        ),
        ("GET", "/api/v1/namespaces/default/services/absent/proxy"),
        ("GET", "/api/v1/nodes/absent/proxy"),
        ("GET", "/api/v1/namespaces/default/secrets/absent"),
        ("GET", "/api/v1/namespaces/default/secrets"),
        ("GET", "/api/v1/secrets"),
    ],
)
def test_it_cannot_write_exec_proxy_or_read_secrets(method, path, release, api_server):
    response = api_server.http.request(
        method, api_server.url + path, headers={"Authorization": f"Bearer {release.token}"}
    )

    assert response.status_code == 403
    assert f'User "{release.user}" cannot' in response.json()["message"]
