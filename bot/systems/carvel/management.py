"""Who decides a kapp-labelled object: its App, that App's PackageInstall, and whatever deploys that in turn."""

from collections.abc import Callable
from itertools import count

from bot.causes.addresses import public
from bot.core.changes import Change, Source
from bot.core.kinds import SECRET
from bot.core.management import Deployed, Hint, Management, Parts, Redirect, is_projection
from bot.core.objects import (
    Obj,
    annotations_of,
    deleted_at,
    is_owned_by,
    labels_of,
    map_at,
    maps_at,
    merged,
    namespace_of,
    picked,
    text_at,
)
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import kubectl, listed
from bot.fixes.plans import annotate, create, holding, nested, patch
from bot.systems.carvel.inventory import CLUSTER_SCOPE, Inventory
from bot.systems.carvel.kinds import APP, APP_LABEL, BY_HAND, EXTENSION_PREFIX, INSTALL, RECORD_LABEL, in_charge_of
from bot.systems.carvel.lifecycle import pause_of
from bot.systems.carvel.manifests import values_behind
from bot.systems.carvel.overlays import overlay_for
from bot.systems.carvel.status import is_remote
from bot.systems.carvel.values import MORE_VALUES, as_document, overriding, where_values_are

_OVERLAY = f"{EXTENSION_PREFIX}ytt-paths-from-secret-name"
_PASSED_DOWN = {"serviceAccountName", "cluster", "syncPeriod", "noopDelete", "paused", "canceled", "defaultNamespace"}
# Kubernetes copies labels onto these without an owner, and kapp leaves alone what it did not apply.
_INHERITING = ("PersistentVolumeClaim", "Endpoints")
_STATUS = (
    *("metadata.generation", "spec.paused", "spec.canceled", "status.observedGeneration"),
    *("status.conditions.type", "status.conditions.status", "status.deploy.startedAt", "status.deploy.updatedAt"),
)
_SOURCE = (
    *("metadata.ownerReferences", "spec.packageRef", "status.version"),
    *("spec.fetch.git.url", "spec.fetch.git.ref", "spec.fetch.git.subPath"),
    *("spec.fetch.image.url", "spec.fetch.imgpkgBundle.image"),
    *("spec.fetch.helmChart.name", "spec.fetch.helmChart.version", "spec.fetch.helmChart.repository.url"),
)
_ERRORS = ("status.usefulErrorMessage", "status.friendlyDescription", "status.conditions.message")


def _hint(obj: Obj) -> Hint | None:
    if (install := in_charge_of(obj)) != Ref.of(obj):
        return Hint(INSTALL, install.namespace, install.name)
    app_id = str(labels_of(obj).get(APP_LABEL, ""))
    is_owned = any(owner.get("controller") for owner in maps_at(obj, "metadata.ownerReferences"))
    is_inherited = obj["kind"] in _INHERITING and "kapp.k14s.io/identity" not in annotations_of(obj)
    if not app_id.isalnum() or is_owned or is_inherited:
        return None
    columns = "custom-columns=:.metadata.namespace,:.metadata.name,:.data.spec"
    look = f"{kubectl('', 'get', 'configmaps', '-A', '-l', RECORD_LABEL, '-o', columns)} | grep -F {app_id}"
    advice = Redirect("the package's values or the manifests that kapp deploys", look=look, shows="which app that is")
    return Hint(APP, namespace_of(obj), unconfirmed=advice)


def _deployed(manager: Obj) -> Deployed:
    if manager["kind"] == INSTALL.kind:
        return Deployed([namespace_of(manager)], lambda app: is_owned_by(app, manager))
    inventory = Inventory() if is_remote(manager) else Inventory.of_app(manager)
    namespaces = ["" if namespace == CLUSTER_SCOPE else namespace for namespace in inventory.namespaces]
    return Deployed(namespaces, lambda obj: inventory.label == f"{APP_LABEL}={labels_of(obj).get(APP_LABEL)}")


def _parts(manager: Obj, permits: Callable[[str], bool]) -> Parts:
    """The recorded kinds are left out, since they do not say whose namespace they are in."""
    marks = {
        "labels": {key: value for key, value in labels_of(manager).items() if key == APP_LABEL},
        "annotations": {key: "" for key in annotations_of(manager) if key == BY_HAND},
    }
    recorded, inventory = Inventory.of_app(manager), {}
    if recorded.label:
        places = [place for place in recorded.namespaces if permits("" if place == CLUSTER_SCOPE else place)]
        inventory = nested("status.deploy.kapp.associatedResources", {"label": recorded.label, "namespaces": places})
    source = merged(picked(manager, *_SOURCE), {"metadata": marks})
    return Parts(picked(manager, *_STATUS), source, inventory, picked(manager, *_ERRORS))


async def _redirect(change: Change, managed: Obj, manager: Obj, reader: Reader) -> Redirect | None:
    if deleted_at(managed) and manager["kind"] == APP.kind:  # It is no longer among the manifests.
        return None
    if is_projection(manager):
        return await _out_of_reach(manager, reader)
    if manager["kind"] == INSTALL.kind:
        return _from_app_to_install(change, Ref.of(manager))
    if pause_of(manager) and not change.deployer:
        caveat = f"That lasts only while {in_charge_of(manager).brief} is paused."
        return Redirect(change.target.brief, [change._replace(direct=True)], caveat=caveat)
    # A manifest often leaves its namespace to kapp, so it is named only to tell namesakes apart.
    usual = text_at(manager, "spec.defaultNamespace") or namespace_of(manager)
    is_ambiguous = len({*_deployed(manager).namespaces} - {""}) > 1 and change.target.namespace != usual
    overlay = overlay_for(change, by_namespace=is_ambiguous)
    if (ref := in_charge_of(manager)).kind != INSTALL.kind:
        return _in_app(overlay, manager)
    install = (await reader.get(ref, optional=True)).obj
    if install and (values := values_behind(change, managed, manager)):
        return Redirect(f"{where_values_are(install)} ({listed(values)})", overriding(install, as_document(values)))
    # An install hands its overlays to the Package's first ytt step, and drops them where there is none.
    if install and overlay and any("ytt" in step for step in maps_at(manager, "spec.template")):
        return _in_overlay(overlay, install)
    if install:
        return Redirect(where_values_are(install), overriding(install, MORE_VALUES.name), inputs=[MORE_VALUES])
    return Redirect(f"the values of {ref.brief} (add a Secret to spec.values)", [patch(ref, None)])


def _from_app_to_install(change: Change, install: Ref) -> Redirect | None:
    if isinstance(change.body, dict) and "spec" not in change.body:
        return None
    if (fields := map_at(change.body, "spec")) and fields.keys() <= _PASSED_DOWN:
        return Redirect(install.brief, [change._replace(target=install)])
    return Redirect(f"{install.brief}, or the Package that it selects", [patch(install, None)])


def _in_overlay(overlay: str, install: Obj) -> Redirect:
    ref = Ref.of(install)
    number = next(number for number in count() if f"{_OVERLAY}.{number}" not in annotations_of(install))
    secret = SECRET.ref(f"{ref.name}-overlay-{number}", ref.namespace)
    changes = [
        create(secret, holding(secret, {f"overlay-{number}.yml": overlay})),
        annotate(ref, f"{_OVERLAY}.{number}", secret.name),
    ]
    return Redirect(f"an overlay on {ref.brief}", changes)


def _in_app(overlay: str, app: Obj) -> Redirect:
    ref, source = Ref.of(app), _git_source(app)
    step = {"ytt": {"paths": ["-"], "inline": {"paths": {"overlay.yml": overlay}}}}
    changes = [patch(ref, [{"op": "add", "path": "/spec/template/-", "value": step}])] if overlay else []
    if source:
        return Redirect(f"{source}, which {ref.brief} deploys", changes, source=source)
    if changes:
        return Redirect(f"an overlay on {ref.brief}", changes)
    return Redirect(f"the source or the values of {ref.brief}", [patch(ref, None)])


async def _out_of_reach(manager: Obj, reader: Reader) -> Redirect:
    """No command can be written for another team's object, so this says what to ask them for."""
    chain = {Ref.of(manager): manager}
    while (above := (await reader.manager_of(manager)).obj) and Ref.of(above) not in chain:
        chain[Ref.of(above)] = manager = above
    source = _git_source(manager)
    place = f"{source}, which {Ref.of(manager)} deploys" if source else str(Ref.of(manager))
    return Redirect(f"{place} (ask the team that runs it)", source=source)


def _git_source(app: Obj) -> Source | None:
    """With several sources, nothing tells which of them holds an object."""
    match maps_at(app, "spec.fetch"):
        case [{"git": git}] if url := text_at(git, "url"):
            return Source(public(url), text_at(git, "ref"), text_at(git, "subPath"))
    return None


MANAGEMENT = Management(_redirect, _hint, _deployed, _parts)
