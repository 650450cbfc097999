"""Hands each built-in kind to its analyzer."""

from bot.core import kinds
from bot.core.analysis import Analysis, Analyzer
from bot.core.findings import Unchecked
from bot.core.objects import Obj
from bot.core.reader import Reader
from bot.core.system import load

# Each loads on first use, so that the terminal starts quickly.
_ANALYZERS = {
    kinds.DEPLOYMENT.kind: "controllers.deployments:analyze_deployment",
    kinds.REPLICA_SET.kind: "controllers.replicas:analyze_replica_set",
    kinds.STATEFUL_SET.kind: "controllers.replicas:analyze_stateful_set",
    kinds.DAEMON_SET.kind: "controllers.replicas:analyze_daemon_set",
    kinds.JOB.kind: "controllers.jobs:analyze_job",
    kinds.CRON_JOB.kind: "controllers.cron_jobs:analyze_cron_job",
    kinds.POD.kind: "pods.analyzer:analyze_pod",
    kinds.VOLUME_CLAIM.kind: "claims:analyze_claim",
    kinds.SERVICE.kind: "services.analyzer:analyze_service",
    kinds.INGRESS.kind: "services.ingresses:analyze_ingress",
    kinds.AUTOSCALER.kind: "autoscalers:analyze_autoscaler",
    kinds.DISRUPTION_BUDGET.kind: "budgets:analyze_budget",
    kinds.NAMESPACE.kind: "namespaces:analyze_namespace",
}
_NEXT_POD = Unchecked(
    "Secrets and ConfigMaps that only the next Pod will miss", "kubewhy looks once a Pod fails to start."
)
_AROUND = Unchecked(
    "A workload's autoscaler, disruption budget and Ingress, and what its next Pod needs",
    "kubewhy judges it by the Pods that it has.",
)
_UNCHECKED = {
    **{kind.kind: _AROUND for kind in (kinds.DEPLOYMENT, kinds.STATEFUL_SET, kinds.DAEMON_SET)},
    kinds.CRON_JOB.kind: _NEXT_POD,
}


async def analyze(obj: Obj, reader: Reader) -> Analysis:
    analyzer: Analyzer = load(f"{__package__}.{_ANALYZERS[obj['kind']]}")
    analysis = await analyzer(obj, reader)
    if gap := _UNCHECKED.get(obj["kind"]):
        analysis.unchecked.append(gap)
    return analysis
