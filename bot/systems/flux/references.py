"""What a Flux object points at: its source, and the objects that it waits for."""

from collections.abc import Sequence
from dataclasses import replace

from bot.causes.addresses import public
from bot.causes.nearby import misplaced, missing_or_elsewhere
from bot.core.analysis import Analysis, Link, Role
from bot.core.changes import Risk, Source
from bot.core.findings import Evidence, Finding, Fix, about
from bot.core.objects import Obj, condition_of, labels_of, maps_at, namespace_of, text_at
from bot.core.reader import Gap, Obstacle, Read, Reader
from bot.core.ref import Kind, Ref, is_valid_name
from bot.fixes.plans import edit, removing
from bot.systems.flux.kinds import BUCKET, CHART, GIT, KUSTOMIZATION, RELEASE, SOURCES
from bot.systems.flux.lifecycle import in_progress, is_behind

_SOURCE_FIELDS = ("spec.sourceRef", "spec.chartRef", "spec.chart.spec.sourceRef")
_LONGEST_CYCLE = 20


def source_of(obj: Obj) -> tuple[str, Ref | None]:
    """With the path of the reference."""
    for path in _SOURCE_FIELDS:
        if name := text_at(obj, f"{path}.name"):
            namespace = text_at(obj, f"{path}.namespace") or namespace_of(obj)
            return path, Ref(GIT.group, text_at(obj, f"{path}.kind"), name, namespace, GIT.version)
    return "", None


def chart_of(release: Obj) -> Ref | None:
    """The HelmChart that it generates, in its source's namespace."""
    namespace, _, name = text_at(release, "status.helmChart").partition("/")
    return CHART.ref(name, namespace) if name else None


def role_of(obj: Obj) -> Role:
    """A tenant can name any source. One in the platform's namespace is followed only once Flux has accepted that."""
    ready = condition_of(obj, "Ready")
    is_accepted = ready.status and ready.reason != "AccessDenied" and not is_behind(obj)
    return Role.MACHINERY if is_accepted else Role.DEPENDENCY


async def read_source(obj: Obj, reader: Reader, ref: Ref | None = None) -> Read:
    if (ref := ref or source_of(obj)[1]) is None:
        return Read(gap=Gap(Obstacle.OUT_OF_SCOPE, "It names no source."))
    return await (reader.serving(obj) if role_of(obj) is Role.MACHINERY else reader).get(ref, optional=True)


def revision_of(source: Obj) -> tuple[str, str]:
    """The field that picks what to fetch, in Flux's order of precedence, and its value."""
    fields = (f"spec.ref.{name}" for name in ("commit", "digest", "name", "semver", "tag", "branch"))
    default = ("spec.ref.branch", "master") if source.get("kind") == GIT.kind else ("spec.ref.tag", "latest")
    return next(((field, value) for field in fields if (value := text_at(source, field))), default)


async def origin_of(obj: Obj, reader: Reader) -> Source | None:
    """Where a Kustomization's manifests are."""
    source, path = (await read_source(obj, reader)).obj, text_at(obj, "spec.path").removeprefix("./")
    if source and source["kind"] == BUCKET.kind:
        return Source(f"bucket://{text_at(source, 'spec.endpoint')}/{text_at(source, 'spec.bucketName')}", "", path)
    url = text_at(source, "spec.url")
    return Source(public(url), revision_of(source)[1], path) if source and url else None


async def check_source(obj: Obj, reader: Reader) -> Analysis:
    """A source that fails or is suspended keeps its last artifact, so it is followed under a green object too."""
    (path, wanted), ref, ready = source_of(obj), Ref.of(obj), condition_of(obj, "Ready")
    if wanted is None:
        return Analysis()
    if ready.reason == "AccessDenied":
        says = f"may not use {wanted}: this Flux forbids references to other namespaces"
        fix = Fix(f"Create a {wanted.kind} in namespace {ref.namespace}, and name that in {path}.")
        return Analysis(findings=[about(obj, "flux.source-missing", says, [Evidence.of_condition(obj, ready)], fix)])
    read = await read_source(obj, reader)
    if not (read.absent or (read.gap and f'"{wanted.name}" not found' in ready.message)):
        sources = (wanted, *filter(None, [chart_of(obj)]))
        return Analysis(links=[Link(one, role_of(obj)) for one in sources])
    return Analysis(findings=[await _no_source(obj, path, wanted, reader)])


async def _no_source(obj: Obj, path: str, wanted: Ref, reader: Reader) -> Finding:
    ref, rule = Ref.of(obj), "flux.source-missing"
    siblings = [
        kind for kind in SOURCES if (await reader.get(kind.ref(wanted.name, wanted.namespace), optional=True)).obj
    ]
    if siblings:
        return await misplaced(reader, rule, wanted, siblings[0], obj, path, "")
    return await missing_or_elsewhere(reader, rule, wanted, obj, path, f"{ref.brief} has nothing to deploy")


def _waited_for(obj: Obj) -> list[Ref]:
    return [
        replace(Ref.of(obj), name=text_at(entry, "name"), namespace=text_at(entry, "namespace") or namespace_of(obj))
        for entry in maps_at(obj, "spec.dependsOn")
    ]


async def check_dependencies(obj: Obj, said: Evidence, reader: Reader) -> Analysis:
    """dependsOn finds only objects of the same kind, and a cycle reads like any other wait."""
    ref, wanted = Ref.of(obj), _waited_for(obj)
    for index, other in enumerate(wanted):
        if (await reader.get(other)).absent:
            return Analysis(findings=[(await _no_dependency(obj, index, other, reader)).extended(evidence=[said])])
    if cycle := await _cycle([ref], wanted, reader, set()):
        names = " → ".join(one.name for one in (*cycle, ref))
        body = removing(f"spec.dependsOn[{wanted.index([*cycle, ref][1])}]")
        fix = edit(ref, f"Break the cycle, such as by removing {[*cycle, ref][1].name} from dependsOn", body, Risk.SAFE)
        summary = f"These {ref.kind}s wait for each other in a cycle, so none is ever applied: {names}."
        return Analysis(
            findings=[Finding("flux.dependency-cycle", ref, summary, [said], [fix], key=str(sorted(map(str, cycle))))]
        )
    waiting = in_progress(obj, condition_of(obj, "Ready"))
    return Analysis(findings=[waiting], links=[Link(other, Role.DEPENDENCY) for other in wanted])


async def _no_dependency(obj: Obj, index: int, wanted: Ref, reader: Reader) -> Finding:
    ref, path, rule = Ref.of(obj), f"spec.dependsOn[{index}]", "flux.dependency-missing"
    other = (RELEASE if ref.key == KUSTOMIZATION.key else KUSTOMIZATION).ref(wanted.name, wanted.namespace)
    if (await reader.get(other, optional=True)).obj:
        says = f"waits for ever for {wanted.name}, which is a {other.kind}: dependsOn finds only {ref.kind}s"
        warning = f"To keep the order, depend on the {ref.kind} that goes with it."
        fix = edit(ref, f"Remove {wanted.name} from dependsOn", removing(path), Risk.SAFE, warning=warning)
        return about(obj, rule, says, [Evidence.at(obj, f"{path}.name", wanted.name)], fix)
    return await missing_or_elsewhere(reader, rule, wanted, obj, path, f"{ref.brief} waits for ever")


async def _cycle(path: list[Ref], ahead: Sequence[Ref], reader: Reader, seen: set[Ref]) -> list[Ref]:
    """One that leads back to the start of the path."""
    for ref in ahead:
        if ref == path[0]:
            return path
        if ref not in seen and len(path) < _LONGEST_CYCLE:
            seen.add(ref)
            obj = (await reader.get(ref, optional=True)).obj
            if obj and (found := await _cycle([*path, ref], _waited_for(obj), reader, seen)):
                return found
    return []


def marked_by(obj: Obj, kind: Kind) -> Ref | None:
    """The Kustomization or HelmRelease that an object's labels name."""
    name, namespace = (labels_of(obj).get(f"{kind.group}/{key}", "") for key in ("name", "namespace"))
    return kind.ref(name, namespace or namespace_of(obj)) if is_valid_name(name) else None


def destination_of(obj: Obj) -> str:
    return text_at(obj, "spec.targetNamespace") or namespace_of(obj)
