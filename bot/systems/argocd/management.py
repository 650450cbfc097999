"""What an Application decides, and what a team may see of one in Argo CD's namespace."""

import re
import shlex
from collections.abc import Callable

from bot.causes.values import swaps_in, values_behind
from bot.core.changes import Change
from bot.core.management import Deployed, Hint, Management, Parts, Redirect, is_projection
from bot.core.objects import Obj, annotations_of, dig, labels_of, maps_at, merged, picked, text_at
from bot.core.reader import Reader
from bot.core.ref import Ref, controller_of, is_valid_name
from bot.core.wording import listed
from bot.fixes.plans import nested, patch
from bot.inspection.inventory import deployed_by_list, place_of, ref_in
from bot.systems.argocd.kinds import APPLICATION, APPLICATION_SET, NAMESPACES
from bot.systems.argocd.operations import is_automated
from bot.systems.argocd.sets import in_generator
from bot.systems.argocd.sources import deploying, destination_of, origin_of, with_values, written_values

_STATUS = (
    *("metadata.creationTimestamp", "metadata.deletionTimestamp", "spec.syncPolicy", "status.controllerNamespace"),
    *("status.sync.status", "status.health.status", "status.health.lastTransitionTime", "status.history.deployedAt"),
    *("status.conditions.type", "status.conditions.lastTransitionTime", "status.reconciledAt"),
    *(f"status.operationState.{key}" for key in ("phase", "startedAt", "finishedAt")),
)
_OF_A_SOURCE = ("repoURL", "path", "chart", "targetRevision", "ref")
_SOURCE = (
    *(f"{holder}.{key}" for holder in ("spec.source", "spec.sources", "status.history.source") for key in _OF_A_SOURCE),
    *(f"status.{holder}.revision{s}" for holder in ("sync", "history", "operationState.syncResult") for s in ("", "s")),
    "spec.project",
)
_ERRORS = ("status.conditions.message", "status.operationState.message", "status.operationState.syncResult.resources")
_TRACKING = "argocd.argoproj.io/tracking-id"


def _tracked_by(obj: Obj) -> str:
    """An annotation that names another object was copied. The usual label is a chart's too, so it needs a witness."""
    ref, labels = Ref.of(obj), labels_of(obj)
    app, _, tracked = annotations_of(obj).get(_TRACKING, "").partition(":")
    if re.fullmatch(rf"{re.escape(f'{ref.group}/{ref.kind}')}:[^/]*/{re.escape(ref.name)}", tracked):
        return app
    is_applied = any(one.get("manager") == "argocd-controller" for one in maps_at(obj, "metadata.managedFields"))
    by_label = labels.get("argocd.argoproj.io/instance") or labels.get("app.kubernetes.io/instance", "") * is_applied
    return "" if tracked or controller_of(obj) else by_label


def _hint(obj: Obj) -> Hint | None:
    namespace, _, name = _tracked_by(obj).rpartition("_")
    if not is_valid_name(name):
        return None
    look = shlex.join(["argocd", "app", "get", f"{namespace}/{name}".lstrip("/")])
    advice = Redirect(f"the source of Argo CD Application {name}", look=look, shows="its repository and path")
    return Hint(
        APPLICATION, namespace or NAMESPACES[0], name, advice, other_namespaces=() if namespace else NAMESPACES[1:]
    )


def _deployed(app: Obj) -> Deployed:
    """A hook may run in a namespace that holds nothing else of it."""
    results = maps_at(app, "status.operationState.syncResult.resources")
    return deployed_by_list(app, destination_of(app), *(text_at(one, "namespace") for one in results))


def _parts(app: Obj, permits: Callable[[str], bool]) -> Parts:
    resources = [one for one in maps_at(app, "status.resources") if permits(place_of(ref_in(one)))]
    status = picked(app, *_STATUS, *["spec.destination"] * permits(destination_of(app) or "-"))
    marks = {"annotations": {key: value for key, value in annotations_of(app).items() if key == _TRACKING}}
    source = merged(picked(app, *_SOURCE), {"metadata": marks})
    return Parts(status, source, nested("status.resources", resources), picked(app, *_ERRORS))


async def _redirect(change: Change, managed: Obj, manager: Obj, reader: Reader) -> Redirect | None:
    if manager["kind"] == APPLICATION_SET.kind:
        return in_generator(change, managed, manager)
    ref, source = Ref.of(manager), origin_of(manager)
    at_once = is_automated(manager) and dig(manager, "spec.syncPolicy.automated.selfHeal") is True
    for path, one in deploying(manager).items():
        values, inputs = values_behind(swaps_in(change, managed), {"values": written_values(one)}, "values")
        if values and not any("[" in key for key in values):
            keyed = {key.removeprefix("values."): value for key, value in values.items()}
            changes = [patch(ref, with_values(manager, path, keyed))]
            return Redirect(f"the values of {ref.brief} ({listed(keyed)})", changes, inputs=inputs, at_once=at_once)
    if source:
        overridden = any("kustomize" in one or "helm" in one for one in deploying(manager).values())
        place = f"{source}, which {ref.brief} deploys" + ", unless its spec overrides that" * overridden
        return Redirect(place, source=source, at_once=at_once)
    if is_projection(manager):
        return Redirect(f"the sources or values of {ref} (ask the team that runs it)", at_once=at_once)
    return Redirect(f"the sources or values of {ref.brief}", [patch(ref, None)], at_once=at_once)


MANAGEMENT = Management(_redirect, _hint, _deployed, _parts)
