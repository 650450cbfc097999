"""Services: whether anything answers behind one, and whether a load balancer stands in front."""

import asyncio

from bot.core.analysis import Analysis, Link, Remark, Role
from bot.core.findings import Evidence, Finding, Fix, Unchecked, Verdict
from bot.core.kinds import ENDPOINT_SLICE, ENDPOINTS, POD
from bot.core.objects import Obj, deleted_at, dig, int_at, map_at, maps_at, name_of, namespace_of, text_at
from bot.core.reader import Reader, both
from bot.core.ref import Ref
from bot.core.selectors import Selector
from bot.core.wording import kubectl
from bot.fixes.plans import edit
from bot.inspection.pods import mismatch, pod_labels, pod_makers, reselecting
from bot.systems.workloads.controllers.children import follow_pods
from bot.systems.workloads.controllers.replicas import scale_up
from bot.systems.workloads.pods.state import is_finished, is_ready
from bot.systems.workloads.services import exposure


async def analyze_service(service: Obj, reader: Reader) -> Analysis:
    if text_at(service, "spec.type") == "ExternalName":
        return Analysis(note="ExternalName")
    if (namespace_of(service), name_of(service)) == ("default", "kubernetes"):
        return Analysis(note="the API server")  # It keeps its own endpoints, or is set up to need none.
    if not exposure.lacks_address(service):
        return await _backends(service, reader)
    analysis, pending = await both(reader, _backends(service, reader), exposure.pending_balancer(service, reader))
    analysis.note = "no external address"
    analysis.findings.insert(0, pending)
    return analysis


async def _backends(service: Obj, reader: Reader) -> Analysis:
    ref, selector = Ref.of(service), Selector.of(map_at(service, "spec.selector"))
    if not selector.requirements:
        return await _by_endpoints(service, reader, "it has no selector, and nothing has written any for it")
    listing = await reader.list(POD, ref.namespace, selector)
    pods = [pod for pod in listing.items if not is_finished(pod) and not deleted_at(pod)]
    if not pods and listing.complete:
        return await _without_pods(service, selector, reader)
    if not pods:
        return await _by_endpoints(service, reader, f"no ready Pod matches its selector {selector}")
    ready = [pod for pod in pods if is_ready(pod)]
    faults = exposure.wrong_target_port(service, pods)
    # The endpoints controller resolves a port's name itself, so its result outranks ours.
    if faults and not faults[0].symptom and await _has_endpoints(service, reader):
        faults = []
    analysis = Analysis(note=f"{len(ready)}/{len(pods)} endpoints", findings=faults)
    if not faults and exposure.has_undeclared_target(service, pods):
        analysis.unchecked.append(Unchecked("Whether a Service's targetPort answers", "Its Pods do not declare it."))
    if not ready:
        analysis.state = Verdict.PROGRESSING
        analysis.remark = Remark(f"{ref.brief} has no ready endpoints.")
    # While some Pods answer, the others are their workload's concern.
    return follow_pods(analysis, listing._replace(items=ready or pods), reader.now)


async def _has_endpoints(service: Obj, reader: Reader) -> bool | None:
    """None where that is unknown."""
    name, namespace = name_of(service), namespace_of(service)
    slices, legacy = await asyncio.gather(
        reader.list(ENDPOINT_SLICE, namespace, Selector.of({"kubernetes.io/service-name": name}), optional=True),
        reader.get(ENDPOINTS.ref(name, namespace), optional=True),
    )
    usable = [item for item in slices.items if item.get("ports") or not dig(service, "spec.ports")]
    endpoints = [endpoint for item in usable for endpoint in maps_at(item, "endpoints")]
    if any(dig(endpoint, "conditions.ready") is not False for endpoint in endpoints):
        return True
    if any(subset.get("addresses") for subset in maps_at(legacy.obj, "subsets")):
        return True
    return False if slices.items or legacy.obj or slices.complete else None


async def _by_endpoints(service: Obj, reader: Reader, why: str) -> Analysis:
    if await _has_endpoints(service, reader) is not False:
        return Analysis()
    return _no_endpoints(service, why, [edit(Ref.of(service), "Set a selector that matches ready Pods")])


async def _without_pods(service: Obj, selector: Selector, reader: Reader) -> Analysis:
    ref = Ref.of(service)
    answering, candidates = await asyncio.gather(_has_endpoints(service, reader), pod_makers(ref.namespace, reader))
    if answering:
        return Analysis()
    behind = [item for item in candidates if item["kind"] != POD.kind and selector.matches(pod_labels(item))]
    if any(dig(item, "spec.replicas") != 0 for item in behind):
        serving = any(int_at(item, "status.readyReplicas") or int_at(item, "status.numberReady") for item in behind)
        links, remark = [Link(Ref.of(item), Role.DEPENDENCY) for item in behind], f"{ref.brief} has no endpoints."
        return Analysis(note="" if serving else "no endpoints", links=links, remark=Remark(remark))
    if behind:
        idle = Ref.of(behind[0])
        return _no_endpoints(service, f"{idle.brief} is scaled to zero replicas", [scale_up(behind[0])], idle)
    correct = reselecting(service, "spec.selector", candidates)
    compare = Fix("Compare it with the Pods' labels.", kubectl(ref.namespace, "get", "pods", "--show-labels"))
    return _no_endpoints(service, mismatch(map_at(service, "spec.selector"), candidates), [correct, compare])


def _no_endpoints(service: Obj, why: str, fixes: list[Fix], blame: Ref | None = None) -> Analysis:
    ref, selector = Ref.of(service), str(Selector.of(map_at(service, "spec.selector")))
    evidence = [Evidence.at(service, "spec.selector", selector or "not set")]
    found = Finding("workloads.no-endpoints", blame or ref, f"{ref.brief} has no endpoints: {why}.", evidence, fixes)
    return Analysis(note="no endpoints", findings=[found])
