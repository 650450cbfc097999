"""Hands each built-in kind to its analyzer."""

from bot.core import kinds
from bot.core.analysis import Analysis, Analyzer
from bot.core.findings import Unchecked
from bot.core.objects import Obj
from bot.core.reader import Reader
from bot.systems.workloads import claims
from bot.systems.workloads.autoscalers import analyze_autoscaler
from bot.systems.workloads.budgets import analyze_budget
from bot.systems.workloads.controllers import cron_jobs, deployments, jobs, replicas
from bot.systems.workloads.namespaces import analyze_namespace
from bot.systems.workloads.pods.analyzer import analyze_pod
from bot.systems.workloads.services.analyzer import analyze_service
from bot.systems.workloads.services.ingresses import analyze_ingress

_ANALYZERS: dict[str, Analyzer] = {
    kinds.DEPLOYMENT.kind: deployments.analyze_deployment,
    kinds.REPLICA_SET.kind: replicas.analyze_replica_set,
    kinds.STATEFUL_SET.kind: replicas.analyze_stateful_set,
    kinds.DAEMON_SET.kind: replicas.analyze_daemon_set,
    kinds.JOB.kind: jobs.analyze_job,
    kinds.CRON_JOB.kind: cron_jobs.analyze_cron_job,
    kinds.POD.kind: analyze_pod,
    kinds.VOLUME_CLAIM.kind: claims.analyze_claim,
    kinds.SERVICE.kind: analyze_service,
    kinds.INGRESS.kind: analyze_ingress,
    kinds.AUTOSCALER.kind: analyze_autoscaler,
    kinds.DISRUPTION_BUDGET.kind: analyze_budget,
    kinds.NAMESPACE.kind: analyze_namespace,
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
    analysis = await _ANALYZERS[obj["kind"]](obj, reader)
    if gap := _UNCHECKED.get(obj["kind"]):
        analysis.unchecked.append(gap)
    return analysis
