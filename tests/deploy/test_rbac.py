"""What each RBAC value lets the account do, as the real API server decides it."""

from importlib import import_module

import pytest

from bot.core.kinds import BUILT_IN, SECRET
from bot.core.ref import Kind
from bot.systems import known_kinds, systems
from tests.support.binaries import binary
from tests.support.chart import ROOT, Refused, install, pod_of, render
from tests.support.processes import Process, eventually

RBAC = "rbac.authorization.k8s.io"
VIEW_LABEL = "rbac.crossplane.io/aggregate-to-view"


def kinds_in_the_source():
    """Also those that a system reads without announcing them."""
    paths = [
        path.relative_to(ROOT) for folder in ("systems", "causes") for path in (ROOT / "bot" / folder).rglob("*.py")
    ]
    modules = [import_module(".".join(path.with_suffix("").parts).removesuffix(".__init__")) for path in paths]
    constants = {value for module in modules for value in vars(module).values() if isinstance(value, Kind)}
    left_out = {SECRET.key, *(one.kind.key for system in systems() for one in system.derived)}
    return sorted(kind for kind in {*constants, *BUILT_IN, *known_kinds()} if kind.key not in left_out)


def reads(server, user, group, resource, namespace=""):
    return all(server.allows(user, verb, group, resource, namespace) for verb in ("get", "list"))


@pytest.mark.parametrize("limited", [False, True], ids=["cluster-wide", "limited"])
def test_every_kind_that_a_system_reads_is_granted(limited, api_server):
    team = api_server.namespace()
    user, _ = install(api_server, {"rbac": {"namespaces": [team] if limited else []}})

    def granted(kind):
        return reads(api_server, user, kind.group, kind.plural, team if limited and kind.namespaced else "")

    assert [kind.resource for kind in kinds_in_the_source() if not granted(kind)] == []
    assert api_server.allows(user, "get", "", "pods/log", team)
    assert api_server.allows(user, "create", "authorization.k8s.io", "subjectaccessreviews")


def test_by_default_it_only_reads_named_resources_and_no_secrets():
    rules = [rule for obj in render() for rule in obj.get("rules", [])]
    granted = {
        (group, name, verb) for r in rules for group in r["apiGroups"] for name in r["resources"] for verb in r["verbs"]
    }

    assert {right for right in granted if right[2] not in ("get", "list")} == {
        ("authorization.k8s.io", "subjectaccessreviews", "create")
    }
    assert [right for right in granted if "*" in "".join(right) or right[1] == "secrets"] == []
    assert {name for _, name, _ in granted if "/" in name} == {"pods/log"}


def test_api_groups_and_resources_add_reading(api_server):
    resources = ["scaledobjects.keda.sh", "scaledjobs.keda.sh"]
    user, _ = install(api_server, {"rbac": {"apiGroups": ["s3.aws.upbound.io"], "resources": resources}})

    assert reads(api_server, user, "s3.aws.upbound.io", "buckets")
    assert reads(api_server, user, "keda.sh", "scaledobjects")
    assert reads(api_server, user, "keda.sh", "scaledjobs")
    assert not api_server.allows(user, "delete", "s3.aws.upbound.io", "buckets")
    assert not api_server.allows(user, "get", "keda.sh", "triggerauthentications")
    assert not api_server.allows(user, "get", "rds.aws.upbound.io", "instances")


def test_namespaces_limit_every_namespaced_kind(api_server):
    inside, outside = api_server.namespace(), api_server.namespace()
    cluster_scoped = {"apiGroups": ["s3.aws.upbound.io"], "resources": ["xdatabases.platform.example.org"]}
    rbac = {"namespaces": [inside, inside], "apiGroups": ["platform.example.org"], "clusterScoped": cluster_scoped}
    user, _ = install(api_server, {"rbac": rbac})
    namespaced = [(kind.group, kind.plural) for kind in kinds_in_the_source() if kind.namespaced]
    namespaced += [("", "pods/log"), ("platform.example.org", "databases")]

    assert [what for what in namespaced if not api_server.allows(user, "get", *what, inside)] == []
    assert [what for what in namespaced if api_server.allows(user, "get", *what, outside)] == []
    assert reads(api_server, user, "s3.aws.upbound.io", "buckets")
    assert reads(api_server, user, "platform.example.org", "xdatabases")


def test_secrets_are_granted_by_namespace(api_server):
    granted, other = api_server.namespace(), api_server.namespace()
    user, _ = install(api_server, {"rbac": {"secretNamespaces": [granted]}})

    assert reads(api_server, user, "", "secrets", granted)
    assert not api_server.allows(user, "update", "", "secrets", granted)
    assert not api_server.allows(user, "get", "", "secrets", other)
    assert not api_server.allows(user, "list", "", "secrets")


@pytest.fixture
def aggregating(api_server):
    flags = [f"--kubeconfig={api_server.kubeconfig()}", "--leader-elect=false", "--secure-port=0"]
    manager = Process([binary("kube-controller-manager"), *flags, "--controllers=clusterrole-aggregation"])
    yield
    manager.kill()


@pytest.mark.usefixtures("aggregating")
def test_aggregate_follows_view_roles_that_come_later_within_the_limit(api_server):
    inside, outside = api_server.namespace(), api_server.namespace()
    wide, _ = install(api_server, {"rbac": {"aggregate": [VIEW_LABEL, f"{RBAC}/aggregate-to-view"]}})
    limited, _ = install(api_server, {"rbac": {"aggregate": [VIEW_LABEL], "namespaces": [inside]}})
    for name, label, verbs in [
        ("edit", "rbac.crossplane.io/aggregate-to-edit", ["*"]),
        ("view", VIEW_LABEL, ["get", "list"]),
    ]:
        metadata = {"name": f"provider-sqs-{name}", "labels": {label: "true"}}
        rules = [{"apiGroups": ["sqs.aws.m.upbound.io"], "resources": ["queues"], "verbs": verbs}]
        api_server.apply({"apiVersion": f"{RBAC}/v1", "kind": "ClusterRole", "metadata": metadata, "rules": rules})
    queues = ("sqs.aws.m.upbound.io", "queues")

    eventually(lambda: reads(api_server, wide, *queues) and reads(api_server, limited, *queues, inside), "aggregation")

    assert not api_server.allows(limited, "get", *queues, outside)
    assert not api_server.allows(wide, "delete", *queues)
    assert reads(api_server, wide, "apps", "controllerrevisions")
    assert not api_server.allows(wide, "get", "", "secrets", inside)


def test_an_account_and_roles_of_your_own():
    objects = render({"rbac": {"create": False}, "serviceAccount": {"create": False, "name": "ours"}})

    assert [obj["kind"] for obj in objects if "Role" in obj["kind"] or obj["kind"] == "ServiceAccount"] == []
    assert pod_of(objects)["serviceAccountName"] == "ours"


@pytest.mark.parametrize("flags", [(), ("--skip-schema-validation",)], ids=["schema", "templates"])
@pytest.mark.parametrize(
    "rbac",
    [
        {"apiGroups": ["*"]},
        {"apiGroups": [""]},
        {"apiGroups": ["*.upbound.io"]},
        {"apiGroups": ['apps", "*']},
        {"resources": ["*"]},
        {"resources": ["secrets"]},
        {"resources": ["secrets."]},
        {"resources": ["secrets.*"]},
        {"resources": ["pods/exec"]},
        {"clusterScoped": {"apiGroups": ["*"]}},
        {"clusterScoped": {"resources": ["nodes/proxy"]}},
        {"aggregate": [f"{RBAC}/aggregate-to-admin"]},
        {"aggregate": ["kubernetes.io/bootstrapping"]},
        {"namespaces": [""]},
        {"secretNamespaces": [""]},
        {"secretNamespaces": ["*"]},
    ],
    ids=str,
)
def test_no_value_makes_a_wildcard_or_widens_the_core_group(rbac, flags):
    with pytest.raises(Refused, match=r"rbac[:./]"):
        render({"rbac": rbac}, *flags)
