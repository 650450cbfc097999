"""ReplicaSets, StatefulSets and DaemonSets: how many Pods they want, and how many they have."""

import asyncio
from collections.abc import Sequence
from datetime import datetime

from bot.core.analysis import Analysis, Remark
from bot.core.changes import Risk
from bot.core.findings import Evidence, Fix, Verdict, about
from bot.core.kinds import REPLICA_SET
from bot.core.objects import Obj, conditions_of, dig, int_at, labels_of, map_at, name_of, text_at
from bot.core.reader import Listing, Reader
from bot.core.ref import Ref, controller_of
from bot.core.wording import counted, listed
from bot.fixes.plans import delete, edit, plan
from bot.inspection import patience
from bot.inspection.pods import newest_first, pods_of
from bot.systems.workloads.controllers.admission import explain_shortfall
from bot.systems.workloads.controllers.children import follow_pods
from bot.systems.workloads.findings import under_way
from bot.systems.workloads.pods.placement import demands
from bot.systems.workloads.pods.state import is_finished, is_ready


async def analyze_replica_set(replica_set: Obj, reader: Reader) -> Analysis:
    wanted = int_at(replica_set, "spec.replicas", 1)
    analysis = by_counts(replica_set, int_at(replica_set, "status.readyReplicas"), wanted)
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
    analysis = by_counts(stateful_set, int_at(stateful_set, "status.readyReplicas"), wanted, outdated)
    pods = await _follow(stateful_set, reader, analysis, short=total < wanted)
    older = (pod for pod in pods if revision and labels_of(pod).get("controller-revision-hash", revision) != revision)
    # A StatefulSet waits for a broken Pod to become ready before it replaces it, so a corrected template is not enough.
    if stale := next((pod for pod in older if not is_ready(pod)), None):
        text = "If the template is already corrected, delete the Pod so that it is made anew. Its claims are kept."
        anew = plan(text, Risk.DISRUPTIVE, delete(Ref.of(stale)))
        analysis.remark = Remark(f"Pod {name_of(stale)} still has an older template.", [anew])
    return analysis


async def analyze_daemon_set(daemon_set: Obj, reader: Reader) -> Analysis:
    wanted = int_at(daemon_set, "status.desiredNumberScheduled")
    outdated = wanted - int_at(daemon_set, "status.updatedNumberScheduled", wanted) if _rolls(daemon_set) else 0
    analysis = by_counts(daemon_set, int_at(daemon_set, "status.numberReady"), wanted, outdated)
    observed = int_at(daemon_set, "status.observedGeneration")
    if not wanted and observed:
        selected = listed(map(str, demands(map_at(daemon_set, "spec.template.spec"))[0]))
        says = f"runs no Pods: no node matches its {f'node selector {selected}' if selected else 'tolerations'}"
        fix = edit(Ref.of(daemon_set), "If it should run somewhere, correct the node selector or the tolerations")
        evidence = [Evidence.at(daemon_set, "status.desiredNumberScheduled", "0")]
        analysis.findings.append(
            about(daemon_set, "workloads.no-matching-node", says, evidence, fix, state=Verdict.HEALTHY)
        )
    # An older controller writes no status for as long as its first Pods are refused.
    short = int_at(daemon_set, "status.currentNumberScheduled") < wanted or not (wanted or observed)
    await _follow(daemon_set, reader, analysis, short=short)
    return analysis


def by_counts(workload: Obj, ready: int, wanted: int, outdated: int = 0) -> Analysis:
    """The state that the counts alone give. The Pods say whether a shortfall is a start or a fault."""
    ref, note = Ref.of(workload), f"{ready}/{wanted}"
    if dig(workload, "spec.replicas") == 0:
        evidence, says = [Evidence.at(workload, "spec.replicas", "0")], "is scaled to zero replicas"
        idle = about(workload, "workloads.scaled-to-zero", says, evidence, scale_up(workload), state=Verdict.PAUSED)
        return Analysis(note=note, findings=[idle])
    if not map_at(workload, "status"):
        return Analysis(Verdict.UNKNOWN, "no status")
    if ready >= wanted and outdated <= 0:
        return Analysis(note=note)
    counts = f"{ready} of {counted(wanted, 'Pod')} ready" + f", {outdated} still to be replaced" * (outdated > 0)
    watch = ref.kubectl("get", "--watch") if ref.kind == REPLICA_SET.kind else ref.kubectl("rollout status")
    evidence = [Evidence.at(workload, "status", counts)]
    found = under_way(workload, f"is rolling out: {counts}", evidence, Fix("Follow it.", watch), symptom=True)
    return Analysis(Verdict.PROGRESSING, note, [found])


def scale_up(workload: Obj) -> Fix:
    return edit(Ref.of(workload), "If it should run, raise replicas", {"spec": {"replicas": 1}}, Risk.SAFE)


def current(pods: Listing, now: datetime, *, lacking: bool) -> Listing:
    """An evicted Pod stays listed long after it was replaced. It counts only while its loss is still felt."""
    alive = [pod for pod in pods.items if not is_finished(pod)]

    def is_felt(pod: Obj) -> bool:
        recent = any(found.since and now - found.since < patience.START for found in conditions_of(pod))
        return is_finished(pod) and (recent or not alive)

    return pods._replace(items=[*alive, *newest_first(filter(is_felt, pods.items if lacking else ()))])


async def _follow(workload: Obj, reader: Reader, analysis: Analysis, *, short: bool) -> Sequence[Obj]:
    if short:
        pods, _ = await asyncio.gather(pods_of(workload, reader), explain_shortfall(workload, reader, analysis))
    else:
        pods = await pods_of(workload, reader)
    follow_pods(analysis, current(pods, reader.now, lacking=analysis.state is Verdict.PROGRESSING), reader.now)
    return pods.items


def _rolls(workload: Obj) -> bool:
    return text_at(workload, "spec.updateStrategy.type") != "OnDelete"
