"""What an object's status lists as deployed, in the two forms that GitOps tools use."""

from collections.abc import Iterator

from bot.core.analysis import Analysis, Link, Role
from bot.core.findings import Unchecked, Verdict
from bot.core.kinds import can_fail
from bot.core.objects import Obj, map_at, maps_at, text_at
from bot.core.ref import Ref

_THIS_CLUSTER = {"", "in-cluster", "https://kubernetes.default.svc"}
_ELSEWHERE = Unchecked("What was deployed to another cluster", "kubewhy reads only this one.")


def follow_inventory(obj: Obj, analysis: Analysis) -> None:
    deployed = [ref for ref in _listed(obj) if ref.kind and ref.name and can_fail(ref.group, ref.kind)]
    if deployed and _is_remote(obj):
        analysis.blind = True
        analysis.unchecked.append(_ELSEWHERE)
    else:
        analysis.links += [Link(ref, Role.CHILD, frozenset({Verdict.PAUSED})) for ref in deployed]


def _listed(obj: Obj) -> Iterator[Ref]:
    for entry in maps_at(obj, "status.inventory.entries"):
        if len(parts := text_at(entry, "id").split("_")) == 4:
            namespace, name, group, kind = parts
            yield Ref(group, kind, name, namespace)
    for entry in maps_at(obj, "status.resources"):
        # A hook is deleted once it has run.
        if (text_at(entry, "version") or text_at(entry, "group")) and not entry.get("hook"):
            yield Ref(*(text_at(entry, field) for field in ("group", "kind", "name", "namespace")))


def _is_remote(obj: Obj) -> bool:
    destination = {text_at(obj, f"spec.destination.{field}").rstrip("/") for field in ("name", "server")}
    return bool(map_at(obj, "spec.kubeConfig")) or not destination <= _THIS_CLUSTER
