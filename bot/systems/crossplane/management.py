"""Where a change lasts: Crossplane rewrites a package's Deployment, a composed resource and a claim's XR."""

from collections.abc import Mapping
from functools import reduce

from bot.core.changes import Change
from bot.core.fieldpath import assignments, value_at
from bot.core.kinds import DEPLOYMENT
from bot.core.management import Deployed, Hint, Management, Redirect
from bot.core.objects import Obj, map_at, maps_at, merged, namespace_of, text_at
from bot.core.reader import Reader
from bot.core.ref import Kind, Ref
from bot.core.wording import listed
from bot.fixes.plans import nested, patch, replacing, setting
from bot.systems.crossplane.composites.fields import blank_for, field_behind
from bot.systems.crossplane.composites.tree import author_of, composite_of, resource_name
from bot.systems.crossplane.compositions.pipeline import running_pipeline
from bot.systems.crossplane.kinds import OBJECTS, RUNTIME_CONFIG, Shape, applied_by
from bot.systems.crossplane.status import shape_in

_CONTAINERS = "template.spec.containers"


def runtime_config_of(package: Obj) -> Ref:
    return RUNTIME_CONFIG.ref(text_at(package, "spec.runtimeConfigRef.name") or "default")


def deployment_template(spec: Obj) -> Obj:
    """A patch of a runtime config. Its schema demands a selector and a template, and empty ones change nothing."""
    return nested("spec.deploymentTemplate.spec", {"selector": {}, "template": {}} | spec)


async def _redirect(change: Change, managed: Obj, manager: Obj, reader: Reader) -> Redirect | None:
    if isinstance(change.body, dict) and change.body.keys() == {"metadata"}:  # Labels and annotations are merged.
        return None
    ref = Ref.of(manager)
    match await shape_in(manager, reader):
        case Shape.PACKAGE_REVISION if managed["kind"] == DEPLOYMENT.kind:
            return await _in_runtime_config(change, runtime_config_of(manager), reader)
        case Shape.COMPOSITE:
            return await _in_composite(change, managed, manager, reader)
        case Shape.MANAGED if applied_by(manager) == Ref.of(managed):
            return _in_manifest(change, managed, ref)
        case Shape.CLAIM:
            return Redirect(ref.brief, [change._replace(target=ref)])
        case Shape.PACKAGE_REVISION:
            return Redirect(f"the source of package {text_at(manager, 'spec.image') or ref.name}")
        case Shape.PACKAGE | Shape.COMPOSITION | Shape.DEFINITION:
            return Redirect(ref.brief, [patch(ref, None)])
    return None


async def _in_composite(change: Change, composed: Obj, xr: Obj, reader: Reader) -> Redirect:
    """The author's fields that feed the changed ones, or else the step that renders the resource."""
    author, name = author_of(xr), resource_name(composed)
    pipeline = await running_pipeline(xr, reader, optional=True)
    wanted = dict(assignments(change.body, composed)) if change.sets_fields else {}
    template, step = pipeline.template(name), pipeline.step_rendering(name)
    feeds = [template.patch_to(path) if template else None for path in wanted]
    if wanted and all(feed and all(path.startswith("spec.") for path in feed.sources) for feed in feeds):
        sources = [path for feed in feeds if feed for path in feed.sources]
        copied = all(feed and feed.copies(path) for feed, path in zip(feeds, wanted, strict=True))
        body = reduce(merged, map(nested, sources, wanted.values())) if copied else None
        return Redirect(f"{listed(sources)} of {author.brief}", [patch(author, body)])
    if not template and (traced := _by_value(wanted, composed, xr)):
        return traced
    composition = pipeline.composition
    place = f"step {step.name} of {composition.brief}" if step and step.name else composition.brief
    if wanted and template:
        return Redirect(f"resource {name} in {place}", [patch(composition, None)])
    return Redirect(f"{author.brief} or {place if composition.name else 'its Composition'}", [patch(author, None)])


def _by_value(wanted: Mapping[str, object], composed: Obj, xr: Obj) -> Redirect | None:
    """Code is never run, but a field of the XR that holds the old value is nearly always its source."""
    if len(wanted) != 1:
        return None
    ((path, new),), author = wanted.items(), author_of(xr)
    if (old := value_at(composed, path)) is None or not (field := field_behind(xr, old, path)):
        return None
    own, place = value_at(xr, field), f"{field} of {author.brief}"
    if str(own) == str(old):
        value = int(str(new)) if type(own) is int and str(new).isdecimal() else new
        return Redirect(place, [patch(author, setting(field, value))])
    blank = blank_for(xr, field)._replace(name="NEW_VALUE", about=f"The value of {field}, which is now {own}")
    return Redirect(place, [patch(author, setting(field, blank.name))], inputs=[blank])


def _in_manifest(change: Change, applied: Obj, holder: Ref) -> Redirect:
    fields = assignments(change.body, applied) if change.sets_fields else ()
    body = [step for path, value in fields for step in replacing(f"spec.forProvider.manifest.{path}", value)]
    return Redirect(f"the manifest of {holder.brief}", [patch(holder, body or None)])


async def _in_runtime_config(change: Change, config: Ref, reader: Reader) -> Redirect:
    wanted = map_at(change.body, "spec") if isinstance(change.body, dict) else {}
    spec = _template_patch(wanted, (await reader.get(config, optional=True)).obj)
    body = deployment_template(spec) if spec else None
    shared = ", which packages share unless they name their own" * (config.name == "default")
    return Redirect(config.brief + shared, [patch(config, body)])


def _template_patch(wanted: Obj, config: Obj | None) -> Obj:
    """A merge patch replaces a list whole, so it must repeat the config's containers. Empty where it cannot."""
    if not _has_list(wanted):
        return wanted
    changed = maps_at(wanted, _CONTAINERS)
    if config is None or wanted != nested(_CONTAINERS, changed) or any(map(_has_list, changed)):
        return {}
    containers = {found.get("name"): found for found in maps_at(config, f"spec.deploymentTemplate.spec.{_CONTAINERS}")}
    containers |= {found.get("name"): merged(containers.get(found.get("name"), {}), found) for found in changed}
    return nested(_CONTAINERS, [*containers.values()])


def _has_list(value: object) -> bool:
    return any(map(_has_list, value.values())) if isinstance(value, dict) else isinstance(value, list)


def _hint(obj: Obj) -> Hint | None:
    """provider-kubernetes applies a manifest under the name of its Object."""
    for entry in maps_at(obj, "metadata.managedFields"):
        if (manager := text_at(entry, "manager")).startswith("provider-kubernetes/"):
            return Hint(OBJECTS[0], namespace_of(obj), manager.partition("/")[2], other_kinds=OBJECTS[1:])
    return _claim_hint(obj)


def _deployed(manager: Obj) -> Deployed:
    if applied := applied_by(manager):
        return Deployed([applied.namespace], lambda obj: Ref.of(obj) == applied)
    return Deployed([""] if composite_of(manager) else [], lambda xr: composite_of(manager) == Ref.of(xr))


def _claim_hint(xr: Obj) -> Hint | None:
    """A namespaced claim cannot own its cluster-scoped XR, so the two name each other."""
    claim = author_of(xr)
    is_claimed = claim != Ref.of(xr) and "compositionRef" in map_at(xr, "spec")
    return Hint(Kind.guess(claim.group, claim.kind), claim.namespace, claim.name) if is_claimed else None


MANAGEMENT = Management(_redirect, _hint, _deployed)
