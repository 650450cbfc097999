"""A PodDisruptionBudget: whether it protects any Pods, and whether a node can still be drained."""

from collections.abc import Sequence

from bot.core.analysis import Analysis, Remark
from bot.core.changes import Risk
from bot.core.findings import Evidence, Finding, about
from bot.core.kinds import DISRUPTION_BUDGET, POD
from bot.core.objects import Obj, condition_of, dig, int_at, labels_of, map_at, name_of, namespace_of
from bot.core.reader import Reader
from bot.core.ref import Ref, controller_of
from bot.core.selectors import Selector
from bot.core.wording import counted
from bot.fixes.plans import delete, edit, plan
from bot.inspection.pods import mismatch, nearest_to, newest_first, pod_labels, pod_makers, reselecting
from bot.systems.workloads.controllers.children import follow_pods
from bot.systems.workloads.controllers.replicas import current
from bot.systems.workloads.findings import under_way

_HANGS = "allows no eviction, so a drain would hang"


async def analyze_budget(budget: Obj, reader: Reader) -> Analysis:
    ref, selector = Ref.of(budget), Selector.parse(map_at(budget, "spec.selector"))
    healthy, expected = int_at(budget, "status.currentHealthy"), int_at(budget, "status.expectedPods")
    analysis = Analysis(note=f"{healthy}/{expected}")
    if (allowed := condition_of(budget, "DisruptionAllowed")).reason == "SyncFailed":
        fix = edit(ref, "Use a whole number for minAvailable, or select only Pods of one workload")
        evidence = [Evidence.of_condition(budget, allowed)]
        analysis.findings = [
            about(budget, "workloads.budget-blocks-drain", _HANGS, evidence, fix, quote=allowed.message)
        ]
    if analysis.findings or dig(budget, "spec.selector") is None or "expectedPods" not in map_at(budget, "status"):
        return analysis
    pods = await reader.list(POD, ref.namespace, selector, optional=True)
    if not expected and not pods.items:
        analysis.findings = await _selects_none(budget, selector, reader) if pods.complete else []
    elif int_at(budget, "status.disruptionsAllowed"):
        analysis.findings = await _overlap(budget, pods.items, reader)
    elif healthy < expected:
        counts = f"{healthy} of {counted(expected, 'Pod')} healthy"
        analysis.findings = [under_way(budget, f"{_HANGS}: it has {counts}", [_counts(budget)], symptom=True)]
        analysis.remark = Remark(f"So {ref.brief} {_HANGS}.")
        follow_pods(analysis, current(pods, reader.now, lacking=True), reader.now)
    elif expected and not controller_of(budget):  # An operator guards a primary so, and moves it before a drain.
        analysis.findings = [_too_strict(budget, expected)]
    return analysis


def _too_strict(budget: Obj, expected: int) -> Finding:
    field = "maxUnavailable" if "maxUnavailable" in map_at(budget, "spec") else "minAvailable"
    says = f"{_HANGS}: {field} is {dig(budget, f'spec.{field}')}, and it covers {counted(expected, 'Pod')}, all healthy"
    body, warning = {"spec": {"minAvailable": None, "maxUnavailable": 1}}, "A drain may then stop one of them."
    fix = edit(Ref.of(budget), "Run one more Pod, or set maxUnavailable to 1", body, Risk.DISRUPTIVE, warning=warning)
    return about(budget, "workloads.budget-blocks-drain", says, [_counts(budget)], fix)


async def _selects_none(budget: Obj, selector: Selector, reader: Reader) -> list[Finding]:
    """A workload that is scaled to zero, or a Job's Pods that come and go, leave a sound budget with none."""
    path, candidates = "spec.selector.matchLabels", await pod_makers(namespace_of(budget), reader)
    labels = map_at(budget, path)
    if any(selector.matches(pod_labels(one)) for one in candidates) or not (labels and nearest_to(labels, candidates)):
        return []
    says, evidence = f"protects nothing: {mismatch(labels, candidates)}", [Evidence.at(budget, path, str(selector))]
    return [about(budget, "workloads.budget-selects-none", says, evidence, reselecting(budget, path, candidates))]


async def _overlap(budget: Obj, pods: Sequence[Obj], reader: Reader) -> list[Finding]:
    """The API server refuses to evict a Pod that two budgets select."""
    for other in (await reader.list(DISRUPTION_BUDGET, namespace_of(budget), optional=True)).items:
        theirs = Selector.parse(map_at(other, "spec.selector"))
        is_rival = name_of(other) != name_of(budget) and dig(other, "spec.selector") is not None
        if is_rival and any(theirs.matches(labels_of(pod)) for pod in pods):
            newer = Ref.of(newest_first([budget, other])[0])
            fix = plan(f"Keep one of the two: delete {newer.brief}, the newer.", Risk.DESTRUCTIVE, delete(newer))
            says = f"{_HANGS}: {Ref.of(other).brief} selects the same Pods, and a Pod may have only one budget"
            evidence = [Evidence.at(other, "spec.selector", str(theirs) or "every Pod")]
            return [about(budget, "workloads.budget-blocks-drain", says, evidence, fix, key=str(newer))]
    return []


def _counts(budget: Obj) -> Evidence:
    fields = ("disruptionsAllowed", "currentHealthy", "desiredHealthy", "expectedPods")
    return Evidence.at(budget, "status", ", ".join(f"{field}: {int_at(budget, f'status.{field}')}" for field in fields))
