"""How Crossplane's objects are paused, observed and deleted."""

from datetime import datetime, timedelta

from bot.core.findings import Evidence
from bot.core.objects import Obj, annotations_of, condition_of, conditions_of, dig, text_at, texts_at
from bot.core.ref import Ref
from bot.fixes.plans import patch, set_field
from bot.inspection.lifecycle import Lag, Lifecycle, StageRules, always, remove_finalizers
from bot.inspection.patience import CLOUD, RECONCILE
from bot.inspection.pauses import Pause
from bot.systems.crossplane.controllers import controller_for
from bot.systems.crossplane.kinds import COMPOSITION, COMPOSITION_REVISION, CONFIG_KINDS
from bot.systems.crossplane.status import is_unseen

_PAUSED = "crossplane.io/paused"
_WITHOUT_CONDITIONS = (COMPOSITION.kind, COMPOSITION_REVISION.kind, *CONFIG_KINDS)


def pause_of(obj: Obj) -> Pause | None:
    """An empty list of management policies pauses too, and shows only in the condition."""
    synced = condition_of(obj, "Synced")
    if annotations_of(obj).get(_PAUSED) == "true":
        pause = Pause.by_annotation(obj, _PAUSED)
    elif synced.reason != "ReconcilePaused":
        return None
    elif dig(obj, "spec.managementPolicies") == []:
        resume = set_field(Ref.of(obj), "spec.managementPolicies", ["*"])
        pause = Pause("by its empty managementPolicies", Evidence.of_condition(obj, synced), resume)
    else:
        pause = Pause("(ReconcilePaused)", Evidence.of_condition(obj, synced), patch(Ref.of(obj), None))
    return pause._replace(effect="Crossplane applies no change to it", blocks_deletion=True)


def _lag(obj: Obj, now: datetime) -> Lag | None:
    is_inactive = "Inactive" in (text_at(obj, "spec.desiredState"), text_at(obj, "spec.state"))
    if obj["kind"] in _WITHOUT_CONDITIONS or not is_unseen(obj) or is_inactive:
        return None
    return Lag.BEHIND if conditions_of(obj) else Lag.NO_STATUS


def _deletion_patience(obj: Obj) -> timedelta:
    """A cloud may be slow, but only while the provider's own finalizer waits for it."""
    return CLOUD if "finalizer.managedresource.crossplane.io" in texts_at(obj, "metadata.finalizers") else RECONCILE


LIFECYCLE = Lifecycle(
    controller=controller_for,
    pause=pause_of,
    lag=_lag,
    expects_status=always,
    deletion_patience=_deletion_patience,
    last_resort=lambda obj: remove_finalizers(obj, "can leave cloud resources behind, still billed"),
    rules=StageRules(
        "crossplane.paused",
        "crossplane.deleting",
        "crossplane.deleting",
        "crossplane.not-reconciled",
        "crossplane.not-reconciled",
        "crossplane.package-scaled-to-zero",
    ),
)
