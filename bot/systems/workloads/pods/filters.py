"""The scheduler says which of its filters a Pod failed. These compare the Pod with the nodes, to say by how much."""

import re
from collections.abc import Sequence
from decimal import Decimal

from bot.causes.cause import Cause
from bot.causes.signatures import Sighting
from bot.core.changes import Input
from bot.core.findings import Fix
from bot.core.kinds import NODE
from bot.core.objects import Obj, labels_of, map_at, maps_at, picked, text_at
from bot.core.quantities import amount, pod_request, request_of, written
from bot.core.wording import kubectl, listed
from bot.fixes.plans import nested
from bot.systems.workloads.pods.placement import CORDON, REQUIRED_TERMS, demands, is_selected, meets, untolerated
from bot.systems.workloads.pods.subject import Subject

_LIST_NODES = kubectl("", "get", "nodes")


async def shut_out(seen: Sighting) -> Cause | None:
    """Whatever the other nodes lack, a taint is the cause if it is on all those that would do."""
    spec, nodes, scarce = await _facts(seen)
    large_enough = (node for node in nodes if all(_has(node, name) >= pod_request(spec, name) for name in scarce))
    taints = [untolerated(node, spec) for node in large_enough if is_selected(node, spec)]
    if not taints or not all(taints):
        return None
    which = "every node" if len(taints) == len(nodes) else "every node that suits it"
    return _tainted(seen.it, [found[0] for found in taints], which)


async def too_little(seen: Sighting) -> Cause:
    spec, nodes, scarce = await _facts(seen)
    selected = [node for node in nodes if is_selected(node, spec)]
    most = {name: max((_has(node, name) for node in selected), default=Decimal("Infinity")) for name in scarce}
    impossible = [name for name in scarce if pod_request(spec, name) > most[name]]
    resource = (impossible or scarce)[0]
    containers = [*maps_at(spec, "containers"), *maps_at(spec, "initContainers")]
    hungriest = max(containers, key=lambda container: amount(request_of(container, resource)), default={})
    if not impossible:
        lack, remedy = f"that much free (insufficient {listed(scarce)})", "Add a node"
    elif most[resource]:
        lack, remedy = f"more than {written(most[resource], resource)}", "Add a larger node"
    else:
        lack, remedy = "any", f"Add a node with {resource} and its device plugin"
    total, own = pod_request(spec, resource), request_of(hungriest, resource)
    asked = own if amount(own) == total and own else written(total, resource)
    no_node = "no node" if len(selected) == len(nodes) else "no node that it selects"
    fix = _ask_for_less(seen.it, remedy, resource, hungriest, most[resource] if impossible else total)
    return Cause(
        "workloads.insufficient-resources", f"it requests {asked} of {resource}, and {no_node} has {lack}", [fix]
    )


def _ask_for_less(subject: Subject, remedy: str, resource: str, hungriest: Obj, too_much: Decimal) -> Fix:
    intent = f"{remedy}, or lower resources.requests.{resource} of container {hungriest.get('name')}"
    if resource not in ("cpu", "memory"):
        return subject.owner.edit(intent)
    less = Input("AMOUNT", f"The {resource} that it needs", default=written(too_much / 2, resource))
    request = {"resources": {"requests": {resource: less.blank}}}
    return subject.owner.edit_containers(intent, lambda one: request if one["name"] == hungriest["name"] else {}, less)


async def unmatched(seen: Sighting) -> Cause:
    spec, nodes, _ = await _facts(seen)
    wanted = demands(spec)[0]
    unmet = [demand for demand in wanted if nodes and not any(meets(node, demand) for node in nodes)] or wanted
    field = "node selector" if any(demand.key in map_at(spec, "nodeSelector") for demand in unmet) else "node affinity"
    clause = f"no node matches its {field} {listed(map(str, unmet))}".rstrip()
    key = unmet[0].key if unmet else ""
    if values := sorted({labels_of(node)[key] for node in nodes if key in labels_of(node)}):
        clause += f"; the nodes have {key}={listed(values, last='or')}"
    fix = seen.it.owner.edit(f"Add or label a node to match, or correct the {field}")
    if nodes and (wrong := map_at(spec, "nodeSelector").get(key)):
        value = Input.among("VALUE", f"The value of {key} on the nodes that it should run on", values, str(wrong))
        intent = f"Add or label a node to match, or {'correct' if values else 'drop'} the node selector {key}"
        fix = seen.it.edit(intent, {"nodeSelector": {key: value.blank if values else None}}, value)
    elif values and (terms := maps_at(spec, REQUIRED_TERMS)):
        value = Input.among(
            "VALUE", f"The value of {key} on the nodes that it should run on", values, listed(unmet[0].values)
        )
        corrected = [
            term
            | {
                "matchExpressions": [
                    one | {"values": [value.blank]} if (one.get("key"), one.get("operator")) == (key, "In") else one
                    for one in maps_at(term, "matchExpressions")
                ]
            }
            for term in terms
        ]
        if unmet[0].operator == "In":
            fix = seen.it.edit(
                f"Add or label a node to match, or correct the node affinity {key}",
                nested(REQUIRED_TERMS, corrected),
                value,
            )
    return Cause("workloads.no-matching-node", clause, [fix])


def reported_taints(seen: Sighting) -> Cause:
    named = re.findall(r"taint \{([^:{}]{1,320}): ?([^{}]{0,63})\}", seen.text)
    cordon = [(CORDON, "")] * ("were unschedulable" in seen.text)
    return _tainted(seen.it, [{"key": key, "value": value} for key, value in named + cordon], "every node")


async def _facts(seen: Sighting) -> tuple[Obj, Sequence[Obj], list[str]]:
    """The Pod's spec, the nodes if all are read, and the resources that the scheduler found scarce."""
    nodes = await seen.it.reader.list(NODE)
    scarce = [name.rstrip(".") for name in re.findall(r"Insufficient ([\w./-]+)", seen.text)]
    return map_at(seen.it.pod, "spec"), nodes.items if nodes.complete else (), scarce


def _has(node: Obj, resource: str) -> Decimal:
    return amount((map_at(node, "status.allocatable") or map_at(node, "status.capacity")).get(resource))


def _tainted(subject: Subject, taints: list[Obj], nodes: str) -> Cause:
    # Control-plane nodes are tainted in any cluster, so theirs is news only when there is no other.
    taints = [taint for taint in taints if not text_at(taint, "key").startswith("node-role.")] or taints
    keys = {text_at(taint, "key") for taint in taints}
    if keys == {CORDON}:
        fix = Fix("Find the cordoned nodes, and uncordon one when its maintenance is over.", _LIST_NODES)
        return Cause("workloads.untolerated-taint", f"{nodes} is cordoned (unschedulable) or closed to it", [fix])
    added = [
        picked(taint, "key", "value", "effect") | {"operator": "Equal" if taint.get("value") else "Exists"}
        for taint in taints[:1]
        if map_at(subject.owner.obj, "spec")
    ]
    spec = {"tolerations": [*subject.owner.all("tolerations"), *added]} if added else None
    fix = subject.edit("If the Pod belongs on those nodes, add a toleration", spec)
    if keys and all(key.startswith("node.kubernetes.io/") for key in keys):
        fix = Fix("That taint marks an unhealthy node. Repair or replace it.", _LIST_NODES)
    names = listed((f"{text_at(taint, 'key')}={text_at(taint, 'value')}".rstrip("=") for taint in taints), 3, "or")
    return Cause(
        "workloads.untolerated-taint", f"{nodes} has a taint that it does not tolerate, {names}".rstrip(", "), [fix]
    )
