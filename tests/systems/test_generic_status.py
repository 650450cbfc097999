"""The verdict that a status alone gives, in the ways that operators word it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.cluster.files.snapshot import Snapshot
from bot.cluster.metering import Budget
from bot.cluster.scope import Scope
from bot.core.ref import Ref
from bot.core.walk import Walk
from bot.service.clusters import Cluster
from bot.systems import analyze


def conditions(*written, **extra):
    """Each is `Type=Status Reason message`."""
    parsed = (text.replace("=", " ", 1).split(" ", 3) for text in written)
    keys = ("type", "status", "reason", "message")
    return {"conditions": [dict(zip(keys, parts, strict=False)) | extra for parts in parsed]}


async def verdict_of(status, kind="Widget", api_version="acme.example/v1", **fields):
    metadata = {"name": "w", "namespace": "shop", "generation": 2}
    obj = {"apiVersion": api_version, "kind": kind, "metadata": metadata, "status": status, **fields}
    reader = Cluster("test", Snapshot([obj])).reader(Scope(), Budget())
    (stored,) = (await reader.list(await reader.kind(Ref.of(obj).group, kind))).items
    walk = Walk(reader, analyze)
    await walk.explore([stored])
    assert not [gap for gap in walk.unchecked if "could not make sense" in gap.why]
    return walk.outcome(Ref.of(stored)).verdict


HEALTHY = [
    conditions("Ready=True", "Active=False ScalerNotActive", "Fallback=False NoFallbackFound"),
    conditions("Available=True", "Progressing=False AsExpected", "Degraded=False", "Upgradeable=False"),
    conditions("Available=True", "Progressing=True NewReplicaSetAvailable"),
    conditions("Ready=True", "Paused=False NotPaused", "Deleting=False NotDeleting", "Warning=True OldField"),
    conditions("Running=True Successful Awaiting next reconciliation"),
    conditions("Created=True", "Running=False JobFinished", "Succeeded=True"),
    conditions("Error=True", "Ready=True", "Error=True", "Ready=True"),
    {"phase": "Cluster in healthy state"},
    {"state": "UPGRADE_COMPLETE", "error": "none"},
    conditions("Succeeded=True Succeeded Tasks completed: 3 (Failed: 0)", "Running=False") | {"workers": {"failed": 1}},
    conditions("Ready=True Synced synced for error-tracker", "Scheduled=True"),
    {"phase": "Ready", "maxUnavailable": 1, "failurePolicy": "Fail", "failOpen": True, "errorPage": "/50x.html"},
    {"phase": "Ready", "containers": [{"ready": True, "lastState": {"terminated": {"exitCode": 137}}}]},
    {"ready": "3/3"},
    {"phase": "Running", "phaseTransitions": [{"phase": "Pending"}]},
    conditions("Ready=True", "Install=True"),
    {"readyToUse": True},
    {"replicas": 2, "readyReplicas": 2, "observedGeneration": "5c788f4484"},
    {"appState": {"state": "RUNNING"}},
    {"phase": "Ready", "history": [{"phase": "Failed"}]},
]
PROGRESSING = [
    {},
    {"conditions": []},
    conditions("Ready=Unknown RevisionMissing"),
    conditions("Ready=False WaitingForControlPlaneAvailable"),
    conditions("Ready=False DependencyNotReady"),
    conditions("Ready=False DoesNotExist", "Issuing=True DoesNotExist"),
    conditions("NotReady=True Creating"),
    conditions("Ready=False Unspecified", severity="Info"),
    conditions("Ready=False BuildFailed", observedGeneration=1),
    conditions("Ready=True") | {"observedGeneration": 1},
    {"phase": "ScalingUp"},
    {"phase": "Upgrade"},
    {"phase": "Defragmenting"},
    {"replicas": 3, "readyReplicas": 3, "updatedReplicas": 1},
    {"ready": False},
    {"phase": "Ready", "shardCount": 3, "readyShardCount": 2},
    {"phase": "Ready", "unavailableReplicas": 1},
]
PAUSED = [conditions("Ready=True", "Synced=False ReconcilePaused"), {"printableStatus": "Stopped"}, {"paused": True}]
FAILING = [
    conditions("Ready=False"),
    conditions("Ready=True", "Synced=False ReconcileError"),
    conditions("Ready=False BuildFailed", "Reconciling=True ProgressingWithRetry") | {"observedGeneration": -1},
    conditions("Ready=False Pending failed to reach the issuer"),
    conditions("Available=True", "Degraded=True"),
    conditions("Available=True", "Progressing=False ProgressDeadlineExceeded"),
    conditions("ACK.Terminal=True"),
    {"conditions": [{"type": "ComparisonError", "message": "no such path"}]},
    {"conditions": {"ready": {"status": "False", "reason": "Invalid"}}},
    conditions("Accepted=True") | {"listeners": [{"name": "https", **conditions("ResolvedRefs=False BadCertificate")}]},
    {"phase": "PartiallyFailed"},
    {"state": "storage-full"},
    {"phase": "Ready", "store": {"health": "red"}},
    {"compliant": "NonCompliant"},
    {"failureMessage": "the instance is gone"},
    {"validationErrors": ["no such bucket"]},
    {"lastError": "timed out"},
    {"state": "createfailed"},
    {"state": "notready"},
    conditions("Ready=True", "BackupReady=False"),
    conditions("Ready=True", "Quorum=False QuorumLost"),
    {
        "conditions": [
            {"type": "Ready", "status": "False", "lastTransitionTime": "2026-01-02T00:00:00Z"},
            {"type": "Ready", "status": "True", "lastTransitionTime": "2026-01-01T00:00:00Z"},
        ]
    },
    *(
        {"phase": "Running"} | fault
        for fault in (
            {"message": "unable to reach the primary"},
            {"robustness": "degraded"},
            {"synced": False},
            {"certificate": "Expired"},
            {"check": {"passed": False}},
            {"cluster": {"status": "NO_QUORUM"}},
            {"errors": 2},
            {"errors": {"eu": "quota used up"}},
            {"exitCode": 99},
            {"degradedMachineCount": 1},
            {"failedNamespaces": ["a"]},
            {"components": {"api": "Running", "db": "Error"}},
            {"nodes": [{"healthy": True}, {"healthy": False}]},
            {"pods": [{"errors": [{"message": "parse error"}]}]},
            {"container": {"waiting": {"reason": "CrashLoopBackOff"}}},
            {"clusterConditions": [{"type": "Degraded", "status": "True"}]},
        )
    ),
]
UNKNOWN = [
    {"url": "https://w.example"},
    {"phase": "Purple"},
    {"phase": "Purple", "replicas": 1, "readyReplicas": 1},
    {"phase": "Ready", "failedAttempts": 2},
    {"phase": "Ready", "statusCode": 500},
    conditions("Initialized=True"),
    conditions("Ready=True Degraded"),
    conditions("Ready=True", "Warning=True ReconcileFailed"),
    conditions("Synced=True Done error: the record was not written"),
    conditions("Frobnicate=True"),
    {"backup": {"state": "Done"}},
]
BY_VERDICT = {"healthy": HEALTHY, "progressing": PROGRESSING, "paused": PAUSED, "failing": FAILING, "unknown": UNKNOWN}


@pytest.mark.parametrize(
    ("status", "verdict"), [(status, verdict) for verdict, all_ in BY_VERDICT.items() for status in all_], ids=str
)
async def test_status_is_read_by_convention(status, verdict):
    assert await verdict_of(status) == verdict


async def test_running_is_success_only_for_what_runs_for_good():
    assert await verdict_of({"phase": "Running"}, "Database") == "healthy"
    assert await verdict_of({"phase": "Running"}, "DatabaseBackup") == "progressing"


async def test_a_finished_run_may_have_retried_a_step():
    assert await verdict_of({"phase": "Succeeded", "steps": [{"phase": "Failed"}]}, "PipelineRun") == "healthy"


@pytest.mark.parametrize(
    ("spec", "verdict"),
    [
        ({"paused": True}, "paused"),
        ({"enabled": False}, "paused"),
        ({"stopOnError": True, "suspend": False}, "healthy"),
    ],
)
async def test_only_a_switch_pauses(spec, verdict):
    assert await verdict_of({"phase": "Ready"}, spec=spec) == verdict


NODE = ("MemoryPressure=False KubeletHasSufficientMemory", "KernelDeadlock=False KernelHasNoDeadlock")
BUDGET = {"currentHealthy": 1, "desiredHealthy": 1, **conditions("DisruptionAllowed=False InsufficientPods")}


@pytest.mark.parametrize(
    ("api_version", "kind", "status", "verdict"),
    [
        ("v1", "ConfigMap", None, "healthy"),
        ("rbac.authorization.k8s.io/v1", "Role", None, "healthy"),
        ("v1", "ResourceQuota", {"hard": {"pods": "4"}}, "healthy"),
        ("v1", "Namespace", {"phase": "Active"}, "healthy"),
        ("v1", "PersistentVolume", {"phase": "Failed"}, "failing"),
        ("v1", "Node", conditions(*NODE, "FrequentKubeletRestart=False NoFrequentRestart", "Ready=True"), "healthy"),
        ("v1", "Node", conditions(*NODE, "DiskPressure=True KubeletHasDiskPressure", "Ready=True"), "failing"),
        ("v1", "Node", conditions("Ready=Unknown NodeStatusUnknown"), "failing"),
        ("apiregistration.k8s.io/v1", "APIService", conditions("Available=False MissingEndpoints"), "failing"),
        ("policy/v1", "PodDisruptionBudget", BUDGET, "healthy"),
        ("autoscaling/v2", "HorizontalPodAutoscaler", conditions("AbleToScale=True", "ScalingLimited=True"), "healthy"),
        ("autoscaling/v2", "HorizontalPodAutoscaler", conditions("ScalingActive=False FailedGetMetric"), "failing"),
    ],
)
async def test_built_in_kinds(api_version, kind, status, verdict):
    assert await verdict_of(status, kind, api_version) == verdict


FIELDS = st.sampled_from(
    ("conditions", "type", "status", "reason", "message", "phase", "ready", "error", "name", "kind", "key", "secretRef")
)
ANYTHING = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.sampled_from(("", "True", "False", "Ready", "Failed", "Secret", "é")),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(FIELDS, inner, max_size=4),
)


@given(status=ANYTHING, spec=ANYTHING)
async def test_fields_of_any_type_get_a_verdict(status, spec):
    assert await verdict_of(status, spec=spec) in BY_VERDICT
