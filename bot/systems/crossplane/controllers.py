"""The Pods that act on an object: its provider, its functions and Crossplane itself."""

import asyncio
import re
from collections.abc import Callable, Iterable, Sequence

from bot.causes.messages import captured
from bot.core.kinds import DEPLOYMENT, POD
from bot.core.objects import Obj, is_owned_by, map_at, maps_at, namespace_of, text_at
from bot.core.reader import Reader, kind_of
from bot.core.ref import Kind, Ref, controller_of, owners_of
from bot.core.selectors import EVERYTHING, Selector
from bot.inspection.controllers import Controller, running
from bot.inspection.guessing import definition_of
from bot.inspection.memo import once
from bot.systems.crossplane.compositions.pipeline import Pipeline, running_pipeline
from bot.systems.crossplane.kinds import FUNCTION, MRD, NAMESPACES, PROVIDER, REVISIONS, XRD, Shape
from bot.systems.crossplane.status import shape_in

_PROVIDED = (Shape.MANAGED, Shape.PROVIDER_CONFIG)
_CORE = Selector.of({"app": "crossplane"})
_ENDPOINT = r"^dns:///[\w-]{1,63}\.([a-z0-9-]{1,63})"
_REVISION = "pkg.crossplane.io/revision"


async def pods_serving(obj: Obj, reader: Reader) -> Sequence[Obj]:
    """For an XR its functions and Crossplane; for a managed resource its provider. The walk adds the children's."""
    shape, ref = await shape_in(obj, reader), Ref.of(obj)
    if shape in _PROVIDED:
        return (await controller_for(obj, reader)).pods
    packages = [ref] if shape in (Shape.PACKAGE, Shape.PACKAGE_REVISION) else []
    if shape in (Shape.COMPOSITE, Shape.COMPOSITION):
        pipeline = Pipeline.of(obj) if shape is Shape.COMPOSITION else await running_pipeline(obj, reader)
        packages = [FUNCTION.ref(name) for name in dict.fromkeys(step.function for step in pipeline.steps) if name]
    groups = await asyncio.gather(*(package_pods(found, obj, reader) for found in packages), _pods(_CORE, obj, reader))
    return [pod for group in groups for pod in group]


async def package_pods(package: Ref, served: Obj, reader: Reader) -> list[Obj]:
    """Of a Provider, a Function or a revision of either."""
    label = _REVISION if package.kind.endswith("Revision") else f"pkg.crossplane.io/{package.kind.lower()}"
    pods = await _pods(Selector.of({label: package.name}), served, reader)
    if pods or label == _REVISION:
        return pods
    # A provider's label holds the name inside its package, which the Provider object need not share.
    revision = text_at((await reader.get(package, optional=True)).obj, "status.currentRevision")
    return await _pods(Selector.of({_REVISION: revision}), served, reader) if revision else []


async def _pods(selector: Selector, served: Obj, reader: Reader) -> list[Obj]:
    return await _in_platform(POD, served, reader, selector) or [
        *(await reader.list(POD, "", selector, optional=True)).items
    ]


async def _in_platform(
    kind: Kind, served: Obj, reader: Reader, selector: Selector = EVERYTHING, fits: Callable[[Obj], bool] = bool
) -> list[Obj]:
    """The usual namespaces first, which spares nearly every cluster the search."""

    async def within(namespaces: Iterable[str]) -> list[Obj]:
        view = reader.serving(served)
        listings = await asyncio.gather(*(view.list(kind, name, selector, optional=True) for name in namespaces))
        return [obj for listing in listings for obj in listing.items if fits(obj)]

    return await within(NAMESPACES) or await within(await _other_namespaces(reader))


async def _other_namespaces(reader: Reader) -> list[str]:
    """Where else Crossplane may run. A glob cannot be listed, but a function's address names the namespace."""
    revisions, core = await asyncio.gather(
        reader.list(REVISIONS[FUNCTION.kind], optional=True), reader.list(POD, "", _CORE, optional=True)
    )
    addressed = {captured(_ENDPOINT, text_at(revision, "status.endpoint")) for revision in revisions.items} - {""}
    configured = {name for name in reader.platform_namespaces if re.fullmatch(r"[a-z0-9-]+", name)}
    return sorted({*(addressed or configured), *map(namespace_of, core.items)} - {*NAMESPACES})


async def runtime_deployments(revision: Obj, reader: Reader) -> list[Obj]:
    """By owner, since a DeploymentRuntimeConfig can rename the Deployment."""
    return await _in_platform(DEPLOYMENT, revision, reader, fits=lambda found: is_owned_by(found, revision))


async def _definers(obj: Obj, reader: Reader) -> list[Ref]:
    """The owners of the object's CRD: an XRD, or a provider's revision and perhaps a ManagedResourceDefinition."""
    return owners_of((await definition_of(obj, reader)).obj or {})


async def provider_of(obj: Obj, reader: Reader) -> Ref | None:
    ref = Ref.of(obj)
    return await once(reader, ("provider", ref.group, ref.kind), lambda: _find_provider(obj, reader))


async def _find_provider(obj: Obj, reader: Reader) -> Ref | None:
    """A revision lists its CRDs, which spares reading them: a provider's can come to many megabytes."""
    name = (await kind_of(Ref.of(obj), reader)).resource
    for listed in (await reader.list(REVISIONS[PROVIDER.kind], optional=True)).items:
        defines = any(found.get("name") == name for found in maps_at(listed, "status.objectRefs"))
        if defines and text_at(listed, "spec.desiredState") == "Active":
            return controller_of(listed) or Ref.of(listed)
    owners = await _definers(obj, reader)
    for definition in [owner for owner in owners if owner.key == MRD.key]:
        owners += owners_of((await reader.get(definition, optional=True)).obj or {})
    revision = next((owner for owner in owners if owner.kind == REVISIONS[PROVIDER.kind].kind), None)
    if revision is None:
        return next((owner for owner in owners if owner.key == PROVIDER.key), None)
    return controller_of((await reader.get(revision, optional=True)).obj or {}) or revision


async def controller_for(obj: Obj, reader: Reader) -> Controller:
    """A managed resource's provider. For all else Crossplane itself, which serves a kind only while its XRD is well."""
    if await shape_in(obj, reader) in _PROVIDED:
        if provider := await provider_of(obj, reader):
            return Controller(provider.brief, pods=await package_pods(provider, obj, reader), needs=[provider])
        return Controller("its provider")
    owners, core = await asyncio.gather(_definers(obj, reader), _in_platform(DEPLOYMENT, obj, reader, fits=_is_core))
    controller = await running("Crossplane", next(iter(core), None), obj, reader)
    return controller._replace(needs=[owner for owner in owners if owner.key == XRD.key])


def _is_core(deployment: Obj) -> bool:
    return _CORE.matches(map_at(deployment, "spec.selector.matchLabels"))
