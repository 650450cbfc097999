"""The Pods that act on an object: its provider, its functions and Crossplane itself."""

import asyncio
import re
from collections.abc import Callable, Iterable, Sequence
from datetime import timedelta

from bot.causes.messages import captured
from bot.core.analysis import Analysis, Link, Role
from bot.core.findings import Evidence, Finding, Fix, Verdict
from bot.core.kinds import CRD, DEPLOYMENT, POD
from bot.core.logs import telling_line
from bot.core.objects import (
    Obj,
    conditions_of,
    created_at,
    dig,
    is_owned_by,
    map_at,
    maps_at,
    name_of,
    namespace_of,
    text_at,
    time_at,
)
from bot.core.reader import Reader
from bot.core.ref import Kind, Ref, controller_of, owners_of
from bot.core.selectors import EVERYTHING, Selector
from bot.core.wording import clip_middle, duration, kubectl
from bot.systems.crossplane.compositions.pipeline import Pipeline, running_pipeline
from bot.systems.crossplane.kinds import FUNCTION, MRD, NAMESPACES, PROVIDER, REVISIONS, XRD, Shape
from bot.systems.crossplane.rules import Rule
from bot.systems.crossplane.status import CONTROLLER_PATIENCE, age, kind_of, overdue, shape_in, unless_explained

_RECENT_CRASH = timedelta(minutes=30)
_CORE = Selector.of({"app": "crossplane"})
_ENDPOINT = r"^dns:///[\w-]{1,63}\.([a-z0-9-]{1,63})"
_REVISION = "pkg.crossplane.io/revision"


async def pods_serving(obj: Obj, reader: Reader) -> Sequence[Obj]:
    """For an XR its functions and Crossplane; for a managed resource its provider. The walk adds the children's."""
    shape, ref = await shape_in(obj, reader), Ref.of(obj)
    if shape in (Shape.MANAGED, Shape.PROVIDER_CONFIG):
        provider = await provider_of(obj, reader)
        return await package_pods(provider, obj, reader) if provider else []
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
    kind = await kind_of(Ref.of(obj), reader)
    return owners_of((await reader.get(CRD.ref(kind.resource), optional=True)).obj or {})


async def provider_of(obj: Obj, reader: Reader) -> Ref | None:
    owners = await _definers(obj, reader)
    for definition in [owner for owner in owners if (owner.group, owner.kind) == MRD.key]:
        owners += owners_of((await reader.get(definition, optional=True)).obj or {})
    revision = next((owner for owner in owners if owner.kind == REVISIONS[PROVIDER.kind].kind), None)
    if revision is None:
        return next((owner for owner in owners if (owner.group, owner.kind) == PROVIDER.key), None)
    return controller_of((await reader.get(revision, optional=True)).obj or {}) or revision


async def provider_package(obj: Obj, reader: Reader) -> Obj | None:
    provider = await provider_of(obj, reader)
    return (await reader.get(provider, optional=True)).obj if provider else None


async def controller_links(obj: Obj, reader: Reader) -> list[Link]:
    """What must be well for the object to be reconciled at all."""
    if await shape_in(obj, reader) in (Shape.MANAGED, Shape.PROVIDER_CONFIG):
        provider = await provider_of(obj, reader)
        return [Link(provider, Role.MACHINERY)] if provider else []
    owners, core = await asyncio.gather(_definers(obj, reader), _in_platform(DEPLOYMENT, obj, reader, fits=_is_core))
    definitions = [owner for owner in owners if (owner.group, owner.kind) == XRD.key]
    return [Link(ref, Role.MACHINERY) for ref in (*map(Ref.of, core), *definitions)]


def _is_core(deployment: Obj) -> bool:
    return _CORE.matches(map_at(deployment, "spec.selector.matchLabels"))


async def recent_errors(pods: Sequence[Obj], served: Obj, reader: Reader) -> list[Evidence]:
    """The last error of a Pod that runs, or of the run before if that has just crashed."""
    for pod in pods[:1]:
        container = next((text_at(found, "name") for found in maps_at(pod, "spec.containers")), "")
        ends = (time_at(found, "lastState.terminated.finishedAt") for found in maps_at(pod, "status.containerStatuses"))
        previous = any(end and reader.now - end < _RECENT_CRASH for end in ends)
        line = telling_line(await reader.serving(served).log(pod, container, previous=previous, optional=True))
        if re.search(r"(?i)error|panic|fatal|fail|forbidden|cannot", line):
            return [Evidence(f"{Ref.of(pod)} {'previous ' * previous}log", line)]
    return []


def log_says(logged: Sequence[Evidence]) -> str:
    return f" Its log says: {clip_middle(logged[0].text, 150)}" if logged else ""


async def unreconciled(obj: Obj, reader: Reader) -> Analysis:
    """No controller has reported on the object, so the controller is the suspect."""
    ref, span = Ref.of(obj), age(created_at(obj), reader.now)
    links = await controller_links(obj, reader)
    if not links and not created_at(obj):  # A manifest that was never applied.
        return Analysis(Verdict.UNKNOWN, "no status")
    actor = links[0].ref if links else None
    who = actor.brief if actor else "its controller"
    if conditions_of(obj):  # When the spec changed is not recorded, so only the controller can prove a fault.
        problem, state = f"has changed, and {who} has not reconciled it yet", Verdict.PROGRESSING
    else:
        problem = f"has had no status for {duration(span)}: {who} has not reconciled it"
        state = overdue(span, CONTROLLER_PATIENCE)
    pods = await pods_serving(obj, reader) if state is Verdict.FAILING else []
    logged = await recent_errors(pods[-1:], obj, reader)
    evidence = [Evidence.at(obj, "status.conditions", "none for its current spec"), *logged]
    logs = kubectl(namespace_of(pods[-1]), "logs", name_of(pods[-1])) if pods else kubectl(NAMESPACES[0], "get", "pods")
    fix = Fix("Check that the controller runs, and read its log.", logs)
    summary = f"{ref.brief} {problem}.{log_says(logged)}"
    finding = Finding(Rule.NOT_RECONCILED, ref, summary, evidence, [fix], state, symptom=True)
    analysis = Analysis(Verdict.PROGRESSING, "not reconciled", links=links)
    if actor and actor.kind == DEPLOYMENT.kind:
        core = (await reader.serving(obj).get(actor)).obj or {}
        analysis.findings += scaled_to_zero(core, Fix("Scale it up.", actor.kubectl("scale", "--replicas=1")))
    return unless_explained(analysis, finding)


def scaled_to_zero(deployment: Obj, fix: Fix) -> list[Finding]:
    if dig(deployment, "spec.replicas") != 0:
        return []
    ref = Ref.of(deployment)
    summary = f"{ref.brief} is scaled to zero (0 replicas), so no Pod runs and nothing that needs it is reconciled."
    return [Finding(Rule.PACKAGE_STOPPED, ref, summary, [Evidence.at(deployment, "spec.replicas", "0")], [fix])]
