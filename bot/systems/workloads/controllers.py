"""Deployments, ReplicaSets, StatefulSets and DaemonSets: how many Pods they want, and how many they have."""

import asyncio
from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.core.analysis import Analysis, Remark
from bot.core.findings import Evidence, Finding, Fix, Verdict
from bot.core.kinds import POD, REPLICA_SET
from bot.core.objects import (
    Obj,
    annotations_of,
    condition_of,
    conditions_of,
    dig,
    int_at,
    is_owned_by,
    labels_of,
    map_at,
    name_of,
    namespace_of,
    text_at,
)
from bot.core.reader import Listing, Reader
from bot.core.ref import Ref, controller_of
from bot.core.wording import counted, duration, kubectl, listed
from bot.systems.workloads.admission import explain_shortfall
from bot.systems.workloads.children import follow_pods, newest_first, pods_of, selector_of
from bot.systems.workloads.managers import manager_of
from bot.systems.workloads.owner import Owner, deployment_of
from bot.systems.workloads.phrases import elapsed
from bot.systems.workloads.placement import demands
from bot.systems.workloads.pod import is_finished, is_ready
from bot.systems.workloads.quantities import amount
from bot.systems.workloads.rules import Rule

_RECOVERY_TAKES = timedelta(minutes=10)


async def analyze_deployment(deployment: Obj, reader: Reader) -> Analysis:
    namespace, selector = namespace_of(deployment), selector_of(deployment)
    sets, pods = await asyncio.gather(
        reader.list(REPLICA_SET, namespace, selector), reader.list(POD, namespace, selector)
    )
    wanted, total = int_at(deployment, "spec.replicas", 1), int_at(deployment, "status.replicas")
    ready = int_at(deployment, "status.availableReplicas", int_at(deployment, "status.readyReplicas"))
    rolling = condition_of(deployment, "Progressing").reason not in ("", "NewReplicaSetAvailable")
    outdated = total - int_at(deployment, "status.updatedReplicas", 0 if rolling else total)
    analysis = _counted(deployment, ready, wanted, outdated)
    analysis.findings += _deployment_findings(deployment, analysis, reader.now)
    if owned := [item for item in newest_first(sets.items) if is_owned_by(item, deployment)]:
        return _follow_revisions(deployment, analysis, sets._replace(items=owned))
    # A dump of the Deployment and its Pods leaves out what lies between.
    if condition_of(deployment, "ReplicaFailure").true:
        await explain_shortfall(deployment, reader, analysis)
    mine = [
        pod
        for pod in pods.items
        if deployment_of(pod) == Ref.of(deployment) or (selector.requirements and not controller_of(pod))
    ]
    return follow_pods(analysis, _current(Listing(mine, pods.gap), ready < wanted, reader.now), reader.now)


def _follow_revisions(deployment: Obj, analysis: Analysis, sets: Listing) -> Analysis:
    latest, *older = sorted(sets.items, key=_revision, reverse=True)
    active = [item for item in older if int_at(item, "spec.replicas") or int_at(item, "status.replicas")]
    analysis.adopt(sets._replace(items=[latest, *active]), named=False)
    serving = [item for item in active if int_at(item, "status.readyReplicas")]
    if serving and int_at(latest, "status.readyReplicas") < int_at(latest, "spec.replicas", 1):
        old_pods = counted(sum(int_at(item, "status.readyReplicas") for item in serving), "old Pod")
        undo = Ref.of(deployment).kubectl("rollout undo", f"--to-revision={_revision(serving[0])}")
        brief_relief = " That lasts only until it is deployed again." if manager_of(deployment) else ""
        back = Fix(f"Or go back to the revision that works.{brief_relief}", undo)
        analysis.remark = Remark(
            f"The rollout is stuck, with {old_pods} still serving.", [] if controller_of(deployment) else [back]
        )
    return analysis


async def analyze_replica_set(replica_set: Obj, reader: Reader) -> Analysis:
    wanted = int_at(replica_set, "spec.replicas", 1)
    analysis = _counted(replica_set, int_at(replica_set, "status.readyReplicas"), wanted)
    if controller_of(replica_set):  # Its owner speaks for the rollout, and scales old revisions to zero.
        analysis.findings.clear()
    await _follow(replica_set, reader, analysis, short=int_at(replica_set, "status.replicas") < wanted)
    return analysis


async def analyze_stateful_set(stateful_set: Obj, reader: Reader) -> Analysis:
    wanted, total = int_at(stateful_set, "spec.replicas", 1), int_at(stateful_set, "status.replicas")
    revision = text_at(stateful_set, "status.updateRevision")
    rolling = _rolls(stateful_set) and revision != text_at(stateful_set, "status.currentRevision")
    held = int_at(stateful_set, "spec.updateStrategy.rollingUpdate.partition")
    outdated = wanted - held - int_at(stateful_set, "status.updatedReplicas") if rolling else 0
    analysis = _counted(stateful_set, int_at(stateful_set, "status.readyReplicas"), wanted, outdated)
    pods = await _follow(stateful_set, reader, analysis, short=total < wanted)
    # A StatefulSet waits for a broken Pod to become ready before it replaces it, so a corrected template is not enough.
    stale = [
        pod
        for pod in pods
        if not is_ready(pod) and labels_of(pod).get("controller-revision-hash", revision) != revision
    ]
    if stale and revision:
        text = "If the template is already corrected, delete the Pod so that it is made anew. Its claims are kept."
        analysis.remark = Remark(
            f"Pod {name_of(stale[0])} still has an older template.",
            [Fix(text, Ref.of(stale[0]).kubectl("delete"))],
        )
    return analysis


async def analyze_daemon_set(daemon_set: Obj, reader: Reader) -> Analysis:
    wanted = int_at(daemon_set, "status.desiredNumberScheduled")
    outdated = wanted - int_at(daemon_set, "status.updatedNumberScheduled", wanted) if _rolls(daemon_set) else 0
    analysis = _counted(daemon_set, int_at(daemon_set, "status.numberReady"), wanted, outdated)
    observed = int_at(daemon_set, "status.observedGeneration")
    if not wanted and observed:
        ref, selected = Ref.of(daemon_set), listed(map(str, demands(map_at(daemon_set, "spec.template.spec"))[0]))
        demand = f"node selector {selected}" if selected else "tolerations"
        summary = f"{ref.brief} runs no Pods: no node matches its {demand}."
        fix = Owner.of(daemon_set).change("If it should run somewhere, correct the node selector or the tolerations")
        evidence = [Evidence.at(daemon_set, "status.desiredNumberScheduled", "0")]
        analysis.findings.append(Finding(Rule.NODE_SELECTOR, ref, summary, evidence, [fix], Verdict.HEALTHY))
    # An older controller writes no status for as long as its first Pods are refused.
    short = int_at(daemon_set, "status.currentNumberScheduled") < wanted or not (wanted or observed)
    await _follow(daemon_set, reader, analysis, short=short)
    return analysis


def _counted(workload: Obj, ready: int, wanted: int, outdated: int = 0) -> Analysis:
    """The state that the counts alone give. The Pods say whether a shortfall is a start or a fault."""
    ref, note = Ref.of(workload), f"{ready}/{wanted}"
    if dig(workload, "spec.replicas") == 0:
        fix = Owner.of(workload).scale_up()
        summary, evidence = f"{ref.brief} is scaled to zero replicas.", [Evidence.at(workload, "spec.replicas", "0")]
        return Analysis(
            note=note, findings=[Finding(Rule.SCALED_TO_ZERO, ref, summary, evidence, [fix], Verdict.PAUSED)]
        )
    if not map_at(workload, "status"):
        return Analysis(Verdict.UNKNOWN, "no status")
    generation = int_at(workload, "metadata.generation")
    unseen = int_at(workload, "status.observedGeneration", generation) < generation
    if ready >= wanted and outdated <= 0 and not unseen:
        return Analysis(note=note)
    counts = f"{ready} of {counted(wanted, 'Pod')} ready" + (
        f", {outdated} still to be replaced" if outdated > 0 else ""
    )
    summary = f"{ref.brief} is rolling out: {'its controller has yet to see the latest change' if unseen else counts}."
    watch = Fix(
        "Follow it.", ref.kubectl("get", "--watch") if ref.kind == REPLICA_SET.kind else ref.kubectl("rollout status")
    )
    evidence = [Evidence.at(workload, "status", counts)]
    return Analysis(
        Verdict.PROGRESSING,
        note,
        [Finding(Rule.IN_PROGRESS, ref, summary, evidence, [watch], Verdict.PROGRESSING, symptom=True)],
    )


def _deployment_findings(deployment: Obj, analysis: Analysis, now: datetime) -> list[Finding]:
    ref = Ref.of(deployment)
    progressing, available = condition_of(deployment, "Progressing"), condition_of(deployment, "Available")
    if dig(deployment, "spec.paused") is True:
        summary = f"{ref.brief} is paused, so changes to its template are not rolled out."
        fix = Fix("Resume it.", ref.kubectl("rollout resume"))
        return [
            Finding(Rule.PAUSED, ref, summary, [Evidence.at(deployment, "spec.paused", "true")], [fix], Verdict.PAUSED)
        ]
    if analysis.state is not Verdict.PROGRESSING:
        return []
    if progressing.false:
        late = progressing.reason == "ProgressDeadlineExceeded"
        why = "it exceeded its progress deadline" if late else progressing.message
        summary, condition = f"The rollout of {ref.brief} is stuck: {why}.", progressing
    elif (
        available.false
        and progressing.reason == "NewReplicaSetAvailable"
        and elapsed(available.since, now) > _RECOVERY_TAKES
    ):
        down_for = duration(elapsed(available.since, now))
        summary, condition = f"{ref.brief} has been unavailable for {down_for}, with {analysis.note} ready.", available
    else:
        return []
    fix = Fix(
        "See what its Pods are doing.",
        kubectl(ref.namespace, "describe", "pods", f"--selector={selector_of(deployment)}"),
    )
    rule = Rule.ROLLOUT_STUCK if progressing.false else Rule.NOT_READY
    return [Finding(rule, ref, summary, [Evidence.of_condition(deployment, condition)], [fix], symptom=True)]


async def _follow(workload: Obj, reader: Reader, analysis: Analysis, *, short: bool) -> Sequence[Obj]:
    if short:
        pods, _ = await asyncio.gather(pods_of(workload, reader), explain_shortfall(workload, reader, analysis))
    else:
        pods = await pods_of(workload, reader)
    follow_pods(analysis, _current(pods, analysis.state is Verdict.PROGRESSING, reader.now), reader.now)
    return pods.items


def _current(pods: Listing, lacking: bool, now: datetime) -> Listing:
    """An evicted Pod stays listed long after it was replaced. It counts only while its loss is still felt."""
    alive = [pod for pod in pods.items if not is_finished(pod)]

    def is_felt(pod: Obj) -> bool:
        recent = any(found.since and now - found.since < _RECOVERY_TAKES for found in conditions_of(pod))
        return lacking and is_finished(pod) and (recent or not alive)

    return pods._replace(items=[*alive, *newest_first(filter(is_felt, pods.items))])


def _revision(replica_set: Obj) -> int:
    return int(amount(annotations_of(replica_set).get("deployment.kubernetes.io/revision")))


def _rolls(workload: Obj) -> bool:
    return text_at(workload, "spec.updateStrategy.type") != "OnDelete"
