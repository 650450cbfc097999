"""The two ends of a Service: the load balancer in front, and the port behind."""

import asyncio
import re
from collections.abc import Sequence
from datetime import timedelta

from bot.core.findings import Evidence, Finding, Fix, Verdict
from bot.core.objects import Obj, annotations_of, created_at, maps_at, text_at, texts_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import duration, listed
from bot.systems.workloads.events import message_of, warnings
from bot.systems.workloads.owner import owner_of
from bot.systems.workloads.phrases import elapsed, quoting
from bot.systems.workloads.rules import Rule

_BALANCER_TAKES = timedelta(minutes=5)


def lacks_address(service: Obj) -> bool:
    is_balanced = "status" in service and text_at(service, "spec.type") == "LoadBalancer"
    return is_balanced and not maps_at(service, "status.loadBalancer.ingress")


async def pending_load_balancer(service: Obj, reader: Reader) -> Finding:
    ref, waited = Ref.of(service), elapsed(created_at(service), reader.now)
    events, owner = await asyncio.gather(reader.events(service), owner_of(service, reader))
    lead = f"{ref.brief} of type LoadBalancer has no external address"
    failures = [event for event in warnings(events) if "Endpoint" not in text_at(event, "reason")]
    evidence = [Evidence.of_event(service, event) for event in (failures or events)[:1]]
    evidence.append(Evidence.at(service, "status.loadBalancer", "no ingress: EXTERNAL-IP is pending"))
    if failures:
        reason = re.sub(
            r"^Error syncing load balancer: (?:failed to ensure load balancer: )?", "", message_of(failures[0])
        )
        text = "Correct the Service's settings, or the address pool, subnet or quota that the message names."
        return Finding(Rule.LOAD_BALANCER, ref, quoting(lead, reason), evidence, [Fix(text, ref.kubectl("describe"))])
    # A controller that takes a Service on leaves an Event or a finalizer at once.
    taken_on = bool(events or texts_at(service, "metadata.finalizers"))
    if taken_on and waited < _BALANCER_TAKES:
        return Finding(Rule.IN_PROGRESS, ref, f"{lead} yet: it is being created.", evidence, state=Verdict.PROGRESSING)
    wanted = f" for class {name}" if (name := text_at(service, "spec.loadBalancerClass")) else ""
    why = (
        "its load balancer is still pending"
        if taken_on
        else f"it is pending, and no controller{wanted} has taken it on"
    )
    fixes = [
        Fix("Check that the cluster has a load balancer controller, such as its cloud's, MetalLB or kube-vip."),
        owner.change("Or do without one: set type to NodePort", "patch", "-p", '{"spec":{"type":"NodePort"}}'),
    ]
    return Finding(Rule.LOAD_BALANCER, ref, f"{lead} after {duration(waited)}: {why}.", evidence, fixes)


async def wrong_target_port(service: Obj, pods: Sequence[Obj], reader: Reader) -> list[Finding]:
    """Only where none of its ports leads anywhere: charts often list a port that the program may leave closed."""
    containers, targets = _containers(pods), _targets(service)
    declared = [port for container in containers for port in maps_at(container, "ports")]

    def may_answer(target: object) -> bool:
        if isinstance(target, str):
            return any(port.get("name") == target for port in declared)
        # A program may listen on a port that it does not declare, so any mention of the number clears it.
        if not declared or any(port.get("containerPort") == target for port in declared):
            return True
        return (
            re.search(rf"(?<![\w.]){re.escape(str(target))}\b", str([containers, annotations_of(pods[0])])) is not None
        )

    if not targets or any(map(may_answer, targets)):
        return []
    ref, certain = Ref.of(service), isinstance(targets[0], str)
    offered = listed(f"{port.get('containerPort')} ({text_at(port, 'name')})".removesuffix(" ()") for port in declared)
    lead = f"{ref.brief} {'has no endpoints' if certain else 'probably reaches nothing'}"
    declaration = f"only port {offered}" if offered else "no port"
    summary = f"{lead}: its targetPort is {targets[0]}, but its Pods declare {declaration}."
    fix = (await owner_of(service, reader)).change("Set targetPort to the Pods' port")
    evidence = [Evidence.at(service, "spec.ports", f"targetPort: {targets[0]}"), Evidence.at(pods[0], "ports", offered)]
    return [Finding(Rule.TARGET_PORT, ref, summary, evidence, [fix], symptom=not certain)]


def has_undeclared_target(service: Obj, pods: Sequence[Obj]) -> bool:
    ports = (port for container in _containers(pods) for port in maps_at(container, "ports"))
    declared = [port.get(field) for port in ports for field in ("name", "containerPort")]
    return any(target not in declared for target in _targets(service))


def _containers(pods: Sequence[Obj]) -> list[Obj]:
    return [
        item for pod in pods for group in ("containers", "initContainers") for item in maps_at(pod, f"spec.{group}")
    ]


def _targets(service: Obj) -> list[object]:
    return [port.get("targetPort") or port.get("port") for port in maps_at(service, "spec.ports")]
