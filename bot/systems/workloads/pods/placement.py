"""Which nodes a Pod's spec allows."""

from bot.core.objects import Obj, dig, labels_of, map_at, maps_at, name_of, text_at
from bot.core.quantities import amount
from bot.core.selectors import Requirement, Selector

CORDON = "node.kubernetes.io/unschedulable"

REQUIRED_TERMS = "affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms"


def demands(spec: Obj) -> list[list[Requirement]]:
    """The nodeSelector joined with each term of the node affinity. A node must meet all of any one list."""
    selector = Selector.of(map_at(spec, "nodeSelector")).requirements
    terms = [
        [*maps_at(term, "matchExpressions"), *maps_at(term, "matchFields")] for term in maps_at(spec, REQUIRED_TERMS)
    ]
    return [[*selector, *Selector.parse({"matchExpressions": term}).requirements] for term in terms or [[]]]


def meets(node: Obj, requirement: Requirement) -> bool:
    labels = {**labels_of(node), "metadata.name": name_of(node)}
    if requirement.operator not in ("Gt", "Lt"):
        return requirement.matches(labels)
    if requirement.key not in labels or not requirement.values:
        return False
    value, bound = amount(labels[requirement.key]), amount(requirement.values[0])
    return value > bound if requirement.operator == "Gt" else value < bound


def is_selected(node: Obj, spec: Obj) -> bool:
    return any(all(meets(node, requirement) for requirement in term) for term in demands(spec))


def untolerated(node: Obj, spec: Obj) -> list[Obj]:
    cordon = [{"key": CORDON, "effect": "NoSchedule"}] if dig(node, "spec.unschedulable") else []
    return [
        taint
        for taint in (*cordon, *maps_at(node, "spec.taints"))
        if taint.get("effect") != "PreferNoSchedule"
        and not any(_tolerates(toleration, taint) for toleration in maps_at(spec, "tolerations"))
    ]


def _tolerates(toleration: Obj, taint: Obj) -> bool:
    if any(text_at(toleration, field) not in ("", text_at(taint, field)) for field in ("key", "effect")):
        return False
    return toleration.get("operator") == "Exists" or text_at(toleration, "value") == text_at(taint, "value")
