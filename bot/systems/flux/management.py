"""What a Kustomization and a HelmRelease decide, and what a team may see of one in the platform's namespace."""

import json
import shlex
from collections.abc import Callable

from bot.causes.values import setting_all, swaps_in, values_behind
from bot.core.changes import Change
from bot.core.management import Deployed, Hint, Management, Parts, Redirect, is_projection
from bot.core.objects import (
    Obj,
    annotations_of,
    dig,
    labels_of,
    map_at,
    maps_at,
    merged,
    name_of,
    namespace_of,
    picked,
    text_at,
)
from bot.core.reader import Reader
from bot.core.ref import Ref, controller_of
from bot.core.wording import listed
from bot.fixes.plans import appending, nested, patch
from bot.inspection.inventory import deployed_by_list, place_of, ref_in
from bot.systems.flux.kinds import CHART, KUSTOMIZATION, RELEASE
from bot.systems.flux.references import destination_of, marked_by, origin_of
from bot.timeline.writers import writer_of

_LEFT_ALONE = {"reconcile": ("disabled",), "ssa": ("ifnotpresent", "ignore")}
_STATUS = (
    *(
        "metadata.generation",
        "metadata.creationTimestamp",
        "metadata.deletionTimestamp",
        "spec.suspend",
        "spec.interval",
    ),
    *(f"status.conditions.{key}" for key in ("type", "status", "reason", "observedGeneration", "lastTransitionTime")),
    *(f"status.history.{key}" for key in ("status", "firstReconciled", "lastReconciledStatus", "lastDeployed")),
)
_SOURCE = (
    *("spec.sourceRef", "spec.path", "spec.chartRef", "spec.chart.spec.chart", "spec.chart.spec.version"),
    *("spec.chart.spec.sourceRef", "status.helmChart", "status.lastAppliedRevision", "status.lastAttemptedRevision"),
    *("status.history.metadata.revision", "status.history.chartVersion"),
)


def _hint(obj: Obj) -> Hint | None:
    """What an owner made only inherits the labels. A HelmChart has them, but its analyzer speaks for it."""
    for kind, what in ((RELEASE, "values"), (KUSTOMIZATION, "source")):
        if (ref := marked_by(obj, kind)) and not controller_of(obj) and obj["kind"] != CHART.kind:
            look = shlex.join(["flux", "-n", namespace_of(obj), "trace", obj["kind"].lower(), name_of(obj)])
            advice = Redirect(f"the {what} of Flux {ref.brief}", look=look, shows="where that comes from")
            return Hint(kind, ref.namespace, ref.name, advice)
    return None


def _deployed(manager: Obj) -> Deployed:
    is_release = manager["kind"] == RELEASE.kind
    return deployed_by_list(
        manager, destination_of(manager) if is_release else text_at(manager, "spec.targetNamespace")
    )


def _parts(manager: Obj, permits: Callable[[str], bool]) -> Parts:
    entries = [one for one in maps_at(manager, "status.inventory.entries") if permits(place_of(ref_in(one)))]
    marks = {
        key: value for key, value in labels_of(manager).items() if key.startswith((KUSTOMIZATION.group, RELEASE.group))
    }
    status = picked(
        manager, *_STATUS, *["spec.targetNamespace"] * permits(text_at(manager, "spec.targetNamespace") or "-")
    )
    source = merged(picked(manager, *_SOURCE), {"metadata": {"labels": marks}})
    return Parts(
        status, source, nested("status.inventory.entries", entries), picked(manager, "status.conditions.message")
    )


async def _redirect(change: Change, managed: Obj, manager: Obj, reader: Reader) -> Redirect | None:
    ref = Ref.of(manager)
    if dig(manager, "spec.suspend") is True and not change.deployer:
        caveat = f"That lasts only while {ref.brief} is suspended."
        return Redirect(change.target.brief, [change._replace(direct=True)], caveat=caveat)
    if ref.key == RELEASE.key:
        return _in_release(change, managed, manager)
    if ref.key != KUSTOMIZATION.key or _is_left_alone(change, managed, reader):
        return None
    source = await origin_of(manager, reader)
    return Redirect(f"{source}, which {ref.brief} deploys" if source else f"the source of {ref}", source=source)


def _is_left_alone(change: Change, managed: Obj, reader: Reader) -> bool:
    """Flux applies on the server's side, so `managedFields` shows whether a suspension came from Git."""
    marks = annotations_of(managed)
    if any(marks.get(f"{KUSTOMIZATION.group}/{key}", "").lower() in off for key, off in _LEFT_ALONE.items()):
        return True
    write = writer_of(managed, reader, "spec.suspend") if map_at(change.body, "spec").keys() == {"suspend"} else None
    return write is not None and "kustomize-controller" not in write.manager


def _in_release(change: Change, managed: Obj, release: Obj) -> Redirect:
    ref = Ref.of(release)
    if is_projection(release):
        return Redirect(f"the values of {ref} (ask the team that runs it)")
    values, inputs = values_behind(swaps_in(change, managed), release, "spec.values")
    if values:
        keys = listed(path.removeprefix("spec.values.") for path in values)
        return Redirect(f"the values of {ref.brief} ({keys})", [patch(ref, setting_all(values))], inputs=inputs)
    if not change.sets_fields or change.replaces or change.deployer or "helm.sh/hook" in annotations_of(managed):
        return Redirect(f"the values or the chart of {ref.brief}", [patch(ref, None)])
    target = {"kind": change.target.kind, "name": change.target.name}
    head = {"apiVersion": managed["apiVersion"], "kind": managed["kind"], "metadata": {"name": name_of(managed)}}
    text = json.dumps(change.body if isinstance(change.body, list) else merged(head, change.body))
    body = appending(release, "spec.postRenderers", {"kustomize": {"patches": [{"target": target, "patch": text}]}})
    return Redirect(f"a post-renderer of {ref.brief}", [patch(ref, body)])


MANAGEMENT = Management(_redirect, _hint, _deployed, _parts)
