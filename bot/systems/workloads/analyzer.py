"""Hands each built-in kind to its analyzer."""

from bot.core import kinds
from bot.core.analysis import Analysis, Analyzer
from bot.core.findings import Unchecked
from bot.core.objects import Obj, texts_at
from bot.core.reader import Reader
from bot.systems.workloads import claims, controllers, jobs, pod, services
from bot.systems.workloads.lifecycle import held_by_finalizers, is_stuck_deleting

_ANALYZERS: dict[str, Analyzer] = {
    kinds.DEPLOYMENT.kind: controllers.analyze_deployment,
    kinds.REPLICA_SET.kind: controllers.analyze_replica_set,
    kinds.STATEFUL_SET.kind: controllers.analyze_stateful_set,
    kinds.DAEMON_SET.kind: controllers.analyze_daemon_set,
    kinds.JOB.kind: jobs.analyze_job,
    kinds.CRON_JOB.kind: jobs.analyze_cron_job,
    kinds.POD.kind: pod.analyze_pod,
    kinds.VOLUME_CLAIM.kind: claims.analyze_claim,
    kinds.SERVICE.kind: services.analyze_service,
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
    if is_stuck_deleting(obj, reader.now) and texts_at(obj, "metadata.finalizers"):
        analysis.findings.append(held_by_finalizers(obj, reader.now))
    if gap := _UNCHECKED.get(obj["kind"]):
        analysis.unchecked.append(gap)
    return analysis
