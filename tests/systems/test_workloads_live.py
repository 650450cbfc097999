"""The real admission plugins, controller manager and scheduler word these faults, not a fixture."""

import pytest

from bot.cluster.live.cluster import LiveCluster
from tests.support.apiserver import ApiServer
from tests.support.cases import ask
from tests.support.processes import eventually


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    # No kubelet runs to lift the taint that marks a new node as not ready.
    server = ApiServer(tmp_path_factory.mktemp("controllers"), admission_off="TaintNodesByCondition")
    try:
        server.start_controllers()
        size = {"cpu": "4", "memory": "64Gi", "pods": "100"}
        status = {"allocatable": size, "capacity": size, "conditions": [{"type": "Ready", "status": "True"}]}
        taints = [{"key": "dedicated", "value": "ml", "effect": "NoSchedule"}]
        for pool, spec in (("general", {}), ("gpu", {"taints": taints})):
            server.apply(core("Node", pool, labels={"pool": pool}) | {"spec": spec, "status": status})
        yield server
    finally:
        server.stop()


@pytest.fixture
def namespace(cluster):
    name = cluster.namespace()
    account = f"{cluster.url}/api/v1/namespaces/{name}/serviceaccounts/default"
    eventually(lambda: cluster.http.get(account).ok, "the default ServiceAccount")
    return name


@pytest.fixture
async def diagnose(cluster, namespace, monkeypatch):
    """Creates a workload, waits for the control plane to complain of it, and asks why."""
    monkeypatch.setenv("KUBECONFIG", str(cluster.kubeconfig()))
    source = LiveCluster()

    async def diagnosed(kind, reported, *, resources=None, **pod_spec):
        cluster.apply(workload(kind, namespace, resources or {}, pod_spec))
        for resource, words in reported.items():
            url = f"{cluster.url}/{resource.format(f'namespaces/{namespace}')}"
            eventually(lambda url=url, words=words: words in cluster.http.get(url).text, words)
        diagnosis = await ask(source, f"{kind} web -n {namespace}")
        assert diagnosis.verdict == "failing"
        (finding,) = diagnosis.findings
        return finding

    yield diagnosed
    await source.close()


UNSCHEDULABLE = {"api/v1/{}/pods": "nodes are available"}
REFUSED = {"api/v1/{}/events": "FailedCreate"}


def core(kind, name, **metadata):
    return {"apiVersion": "v1", "kind": kind, "metadata": {"name": name, **metadata}}


def workload(kind, namespace, resources, pod_spec):
    labels, containers = {"app": "web"}, [{"name": "app", "image": "web", "resources": resources}]
    template = {"metadata": {"labels": labels}, "spec": {"containers": containers, **pod_spec}}
    spec = {"template": template} | ({} if kind == "Job" else {"selector": {"matchLabels": labels}})
    api_version = "batch/v1" if kind == "Job" else "apps/v1"
    return core(kind, "web", namespace=namespace) | {"apiVersion": api_version, "spec": spec}


async def test_requests_are_compared_with_the_nodes(diagnose):
    finding = await diagnose("Deployment", UNSCHEDULABLE, resources={"requests": {"memory": "200Gi"}})
    assert finding.summary.endswith("cannot be scheduled: it requests 200Gi of memory, and no node has more than 64Gi.")
    assert finding.fixes[0].command.endswith("""[{"name":"app","resources":{"requests":{"memory":"AMOUNT"}}}]}}}}'""")


@pytest.mark.parametrize(
    ("pool", "rule", "words"),
    [("gpus", "workloads.no-matching-node", "pool=gpus"), ("gpu", "workloads.untolerated-taint", "dedicated=ml")],
)
async def test_a_wrong_selector_is_told_from_a_taint(diagnose, pool, rule, words):
    finding = await diagnose("StatefulSet", UNSCHEDULABLE, nodeSelector={"pool": pool})
    assert finding.rule == rule
    assert words in finding.summary


@pytest.mark.parametrize(
    ("resources", "rule", "words"),
    [
        ({"limits": {"cpu": "3"}}, "workloads.quota-exceeded", "limits.cpu needs 3 more, with 0 of 2 used"),
        ({}, "workloads.quota-needs-resources", "specify limits.cpu."),
    ],
)
async def test_quota(cluster, namespace, diagnose, resources, rule, words):
    quota = core("ResourceQuota", "team", namespace=namespace) | {"spec": {"hard": {"limits.cpu": "2"}}}
    cluster.apply(quota)
    eventually(lambda: cluster.call("GET", cluster.path_of(quota))["status"].get("used"), "the quota to be counted")
    finding = await diagnose("Deployment", {"api/v1/{}/events": "quota: team"}, resources=resources)
    assert finding.rule == rule
    assert words in finding.summary


async def test_limit_range(cluster, namespace, diagnose):
    limits = [{"type": "Container", "max": {"memory": "1Gi"}}]
    cluster.apply(core("LimitRange", "sizes", namespace=namespace) | {"spec": {"limits": limits}})
    finding = await diagnose("Job", REFUSED, resources={"limits": {"memory": "4Gi"}}, restartPolicy="Never")
    assert finding.rule == "workloads.limit-range"
    assert all(words in finding.summary for words in ("LimitRange sizes", "1Gi", "4Gi"))


async def test_pod_security(cluster, namespace, diagnose):
    cluster.apply(core("Namespace", namespace, labels={"pod-security.kubernetes.io/enforce": "restricted"}))
    finding = await diagnose("DaemonSet", REFUSED)
    assert finding.rule == "workloads.pod-security"
    assert "level restricted" in finding.summary
    assert all(setting in finding.fixes[0].text for setting in ("capabilities.drop", "runAsNonRoot", "seccompProfile"))


@pytest.mark.parametrize(
    ("field", "kind"),
    [
        ("serviceAccountName", "ServiceAccount"),
        ("priorityClassName", "PriorityClass"),
        ("runtimeClassName", "RuntimeClass"),
    ],
)
async def test_a_missing_name_is_the_object_to_create(diagnose, field, kind):
    finding = await diagnose("Deployment", REFUSED, **{field: "special"})
    assert finding.object.brief == f"{kind} special"
    assert "does not exist" in finding.summary


async def test_missing_claim(diagnose):
    volumes = [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]
    finding = await diagnose("Deployment", UNSCHEDULABLE, volumes=volumes)
    assert (finding.rule, finding.object.name) == ("workloads.claim-missing", "data")


async def test_missing_storage_class(cluster, namespace, diagnose):
    spec = {"storageClassName": "ssd", "accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
    cluster.apply(core("PersistentVolumeClaim", "data", namespace=namespace) | {"spec": spec})
    reported = {"api/v1/{}/pods": "unbound", "api/v1/{}/events": "ProvisioningFailed"}
    volumes = [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]
    finding = await diagnose("Deployment", reported, volumes=volumes)
    assert finding.object.brief == "StorageClass ssd"
    assert finding.evidence[0].text == 'storageclass.storage.k8s.io "ssd" not found'
