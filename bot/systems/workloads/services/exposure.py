"""The two ends of a Service: the load balancer in front, and the port behind."""

import re
from collections.abc import Sequence

from bot.core.changes import Input, Risk
from bot.core.findings import Evidence, Finding, Fix, about
from bot.core.objects import Obj, annotations_of, created_at, maps_at, text_at, texts_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import duration, listed
from bot.fixes.plans import ask_for, edit
from bot.inspection import patience
from bot.inspection.reports import message_of, warnings
from bot.systems.workloads.findings import under_way

_GROUPS = ("spec.containers", "spec.initContainers")


def lacks_address(service: Obj) -> bool:
    is_balanced = "status" in service and text_at(service, "spec.type") == "LoadBalancer"
    return is_balanced and not maps_at(service, "status.loadBalancer.ingress")


async def pending_balancer(service: Obj, reader: Reader) -> Finding:
    ref, waited = Ref.of(service), patience.elapsed(created_at(service), reader.now)
    says, events = "of type LoadBalancer has no external address", await reader.events(service)
    failures = [event for event in warnings(events) if "Endpoint" not in text_at(event, "reason")]
    evidence = [Evidence.of_event(service, event) for event in (failures or events)[:1]]
    evidence.append(Evidence.at(service, "status.loadBalancer", "no ingress: EXTERNAL-IP is pending"))
    if failures:
        reason = re.split(r"(?:Error syncing|failed to ensure) load balancer: ", message_of(failures[0]))[-1]
        text = "Correct the Service's settings, or the address pool, subnet or quota that the message names."
        return about(
            service, "workloads.load-balancer-pending", says, evidence, Fix(text, ref.kubectl("describe")), quote=reason
        )
    # A controller that takes a Service on leaves an Event or a finalizer at once.
    taken_on = bool(events or texts_at(service, "metadata.finalizers"))
    if taken_on and waited < patience.RECONCILE:
        return under_way(service, f"{says} yet: it is being created", evidence)
    wanted = f" for class {name}" if (name := text_at(service, "spec.loadBalancerClass")) else ""
    unclaimed = f"it is pending, and no controller{wanted} has taken it on"
    why = "its load balancer is still pending" if taken_on else unclaimed
    check = Fix("Check that the cluster has a load balancer controller, such as its cloud's, MetalLB or kube-vip.")
    without = edit(ref, "Or do without one: set type to NodePort", {"spec": {"type": "NodePort"}}, Risk.DISRUPTIVE)
    return about(
        service, "workloads.load-balancer-pending", f"{says} after {duration(waited)}: {why}", evidence, check, without
    )


def wrong_target_port(service: Obj, pods: Sequence[Obj]) -> list[Finding]:
    """Only where none of its ports leads anywhere: charts often list a port that the program may leave closed."""
    containers, targets = _containers(pods), _targets(service)
    declared = [port for container in containers for port in maps_at(container, "ports")]

    def may_answer(target: object) -> bool:
        if isinstance(target, str):
            return any(port.get("name") == target for port in declared)
        # A program may listen on a port that it does not declare, so any mention of the number clears it.
        if not declared or any(port.get("containerPort") == target for port in declared):
            return True
        return bool(re.search(rf"(?<![\w.]){re.escape(str(target))}\b", str([containers, annotations_of(pods[0])])))

    if not targets or any(map(may_answer, targets)):
        return []
    ref, certain = Ref.of(service), isinstance(targets[0], str)
    offered = listed(f"{port.get('containerPort')} ({text_at(port, 'name')})".removesuffix(" ()") for port in declared)
    lead = f"{ref.brief} {'has no endpoints' if certain else 'probably reaches nothing'}"
    declaration = f"only port {offered}" if offered else "no port"
    summary = f"{lead}: its targetPort is {targets[0]}, but its Pods declare {declaration}."
    numbers = (str(port.get("containerPort")) for port in declared)
    port = Input.among("PORT", "The port that the Pods listen on", numbers)._replace(number=True)
    fix = ask_for(ref, "Set targetPort to the Pods' port", "spec.ports[0].targetPort", port, Risk.SAFE)
    evidence = [Evidence.at(service, "spec.ports", f"targetPort: {targets[0]}"), Evidence.at(pods[0], "ports", offered)]
    return [Finding("workloads.target-port", ref, summary, evidence, [fix], symptom=not certain)]


def has_undeclared_target(service: Obj, pods: Sequence[Obj]) -> bool:
    ports = (port for container in _containers(pods) for port in maps_at(container, "ports"))
    declared = [port.get(field) for port in ports for field in ("name", "containerPort")]
    return any(target not in declared for target in _targets(service))


def _containers(pods: Sequence[Obj]) -> list[Obj]:
    return [item for pod in pods for group in _GROUPS for item in maps_at(pod, group)]


def _targets(service: Obj) -> list[object]:
    return [port.get("targetPort") or port.get("port") for port in maps_at(service, "spec.ports")]
