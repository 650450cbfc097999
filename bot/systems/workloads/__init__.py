"""Kubernetes' own workloads, with the claims, Services, Ingresses, autoscalers and budgets that go with them."""

from bot.core import kinds
from bot.core.objects import Obj, maps_at
from bot.core.system import System

_USUALLY_OWNED = (kinds.REPLICA_SET, kinds.POD)
_KEYS = {
    kind.key
    for kind in (
        *(kinds.DEPLOYMENT, kinds.STATEFUL_SET, kinds.DAEMON_SET, kinds.CRON_JOB, kinds.JOB),
        *(kinds.VOLUME_CLAIM, kinds.SERVICE, kinds.INGRESS, kinds.AUTOSCALER, kinds.DISRUPTION_BUDGET, *_USUALLY_OWNED),
    )
}
_OWNED_TYPES = {(kind.api_version, kind.kind) for kind in _USUALLY_OWNED}


def _speaks_through_owner(obj: Obj) -> bool:
    """The Node that owns a static Pod does not lead to it."""
    is_usually_owned = (obj["apiVersion"], obj["kind"]) in _OWNED_TYPES
    return is_usually_owned and any(link.get("kind") != "Node" for link in maps_at(obj, "metadata.ownerReferences"))


SYSTEM = System(
    "workloads",
    claims=lambda obj, kind: kind.key in _KEYS or kind.key == kinds.NAMESPACE.key,
    analyzer="bot.systems.workloads.analyzer:analyze",
    examples=("deploy/web -n shop",),
    lifecycle="bot.systems.workloads.lifecycle:LIFECYCLE",
    management="bot.systems.workloads.management:MANAGEMENT",
    history="bot.systems.workloads.history:HISTORY",
    inputs="bot.systems.workloads.inputs:INPUTS",
    triages=lambda kind: kind.key in _KEYS,
    speaks_through_owner=_speaks_through_owner,
)
