"""A Deployment: its rollout, and the revisions that still have Pods."""

import asyncio
from datetime import datetime

from bot.core.analysis import Analysis, Remark
from bot.core.changes import Risk
from bot.core.findings import Evidence, Finding, Fix, Verdict, about
from bot.core.kinds import POD, REPLICA_SET
from bot.core.objects import Obj, condition_of, int_at, is_owned_by
from bot.core.reader import Listing, Reader
from bot.core.ref import Ref, controller_of
from bot.core.wording import counted, duration, kubectl
from bot.fixes.plans import plan
from bot.inspection import patience
from bot.inspection.pods import newest_first, selector_of
from bot.inspection.revisions import number_of, undo
from bot.systems.workloads.controllers.admission import explain_shortfall
from bot.systems.workloads.controllers.children import follow_pods
from bot.systems.workloads.controllers.replicas import by_counts, current
from bot.systems.workloads.owner import deployment_of


async def analyze_deployment(deployment: Obj, reader: Reader) -> Analysis:
    ref, selector = Ref.of(deployment), selector_of(deployment)
    sets, pods = await asyncio.gather(*(reader.list(kind, ref.namespace, selector) for kind in (REPLICA_SET, POD)))
    wanted, total = int_at(deployment, "spec.replicas", 1), int_at(deployment, "status.replicas")
    ready = int_at(deployment, "status.availableReplicas", int_at(deployment, "status.readyReplicas"))
    rolling = condition_of(deployment, "Progressing").reason not in ("", "NewReplicaSetAvailable")
    outdated = total - int_at(deployment, "status.updatedReplicas", 0 if rolling else total)
    analysis = by_counts(deployment, ready, wanted, outdated)
    if analysis.state is Verdict.PROGRESSING:
        analysis.findings = _overdue(deployment, analysis.note, reader.now) or analysis.findings
    if owned := [item for item in newest_first(sets.items) if is_owned_by(item, deployment)]:
        return _follow_revisions(deployment, analysis, sets._replace(items=owned))
    # A dump of the Deployment and its Pods leaves out what lies between.
    if condition_of(deployment, "ReplicaFailure").true:
        await explain_shortfall(deployment, reader, analysis)
    mine = [
        pod for pod in pods.items if deployment_of(pod) == ref or (selector.requirements and not controller_of(pod))
    ]
    return follow_pods(analysis, current(Listing(mine, pods.gap), reader.now, lacking=ready < wanted), reader.now)


def _follow_revisions(deployment: Obj, analysis: Analysis, sets: Listing) -> Analysis:
    latest, *older = sorted(sets.items, key=number_of, reverse=True)
    active = [item for item in older if int_at(item, "spec.replicas") or int_at(item, "status.replicas")]
    serving = [item for item in active if int_at(item, "status.readyReplicas")]
    if serving and int_at(latest, "status.readyReplicas") < int_at(latest, "spec.replicas", 1):
        old_pods = counted(sum(int_at(item, "status.readyReplicas") for item in serving), "old Pod")
        text = "Or go back to the revision that works, until it is next deployed."
        back = plan(text, Risk.DISRUPTIVE, undo(Ref.of(deployment), number_of(serving[0])))
        fixes = [] if controller_of(deployment) else [back]  # An operator would undo it at once.
        analysis.remark = Remark(f"The rollout is stuck, with {old_pods} still serving.", fixes)
    return analysis.adopt(sets._replace(items=[latest, *active]), named=False)


def _overdue(deployment: Obj, counts: str, now: datetime) -> list[Finding]:
    progressing, available = condition_of(deployment, "Progressing"), condition_of(deployment, "Available")
    down_for = patience.elapsed(available.since, now)
    if progressing.false:
        late = progressing.reason == "ProgressDeadlineExceeded"
        why = "it exceeded its progress deadline" if late else progressing.message.rstrip(".")
        rule, says, condition = "workloads.rollout-stuck", f"is stuck in its rollout: {why}", progressing
    elif available.false and progressing.reason == "NewReplicaSetAvailable" and down_for > patience.START:
        rule, condition = "workloads.not-ready", available
        says = f"has been unavailable for {duration(down_for)}, with {counts} ready"
    else:
        return []
    look = kubectl(Ref.of(deployment).namespace, "describe", "pods", f"--selector={selector_of(deployment)}")
    evidence = [Evidence.of_condition(deployment, condition)]
    return [about(deployment, rule, says, evidence, Fix("See what its Pods are doing.", look), symptom=True)]
