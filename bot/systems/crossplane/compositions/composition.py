"""A Composition with no XR at hand. Its code is read, never run."""

import asyncio
import re
from collections import Counter
from collections.abc import Iterator, Mapping

from bot.core.analysis import Analysis, Link, Role
from bot.core.findings import Evidence, Finding, Fix
from bot.core.kinds import CRD
from bot.core.objects import Obj, condition_of, map_at, maps_at, text_at
from bot.core.reader import Read, Reader, kind_of
from bot.core.ref import Ref
from bot.core.wording import kubectl, near_matches
from bot.systems.crossplane.composites.functions import function_missing
from bot.systems.crossplane.composites.readiness import (
    auto_ready_too_early,
    is_auto_ready,
    needing_auto_ready,
    never_ready,
)
from bot.systems.crossplane.compositions.definitions import kind_unavailable
from bot.systems.crossplane.compositions.patches import Side, flaws_of
from bot.systems.crossplane.compositions.pipeline import Language, Pipeline, Step, Template, functions_of, revisions_of
from bot.systems.crossplane.compositions.users import render_failure, revision_list, users_of
from bot.systems.crossplane.kinds import CONFIG_KINDS, FUNCTION, XRD

_NAMING = (
    r"""(?:composition-resource-name"?\s{0,4}[:=]|setResourceNameAnnotation)\s{0,4}"""
    r"""["']?([\w.-]{1,253})["']?\s{0,4}(?:$|[,}])"""
)


async def analyze_composition(obj: Obj, reader: Reader) -> Analysis:
    pipeline = Pipeline.of(obj)
    functions, definition, users, revisions = await asyncio.gather(
        functions_of(pipeline, reader),
        definition_of(pipeline, reader),
        users_of(pipeline, reader),
        revisions_of(pipeline.composition, reader),
    )
    composite = Side(pipeline.composite_type.kind, _schema(definition.obj, pipeline.composite_type), is_composite=True)
    per_template = await asyncio.gather(*(_check(pipeline, found, composite, reader) for found in pipeline.templates()))
    findings = [
        *await _type_faults(pipeline, definition, reader),
        *[
            await function_missing(pipeline, step.name, step.function, reader)
            for step in pipeline.steps
            if step.function and functions[step.function].absent
        ],
        *_invalid(pipeline),
        *(found for step in pipeline.steps for found in _duplicates(pipeline, step)),
        *_order_faults(pipeline, functions),
        *(found for group in per_template for found in group),
        *await _templated_kinds(pipeline, reader),
        *render_failure(pipeline, revisions.items, users),
    ]
    links = [Link(FUNCTION.ref(name), Role.MACHINERY) for name, read in functions.items() if read.obj]
    details = [pipeline.order(), revision_list(pipeline, revisions.items, users)]
    return Analysis(note=f"used by {len(users)}", findings=findings, links=links, details=details)


async def definition_of(pipeline: Pipeline, reader: Reader) -> Read:
    wanted = pipeline.composite_type
    read = await reader.get(XRD.ref((await kind_of(wanted, reader)).resource))
    if read.obj:
        return read
    listing = await reader.list(XRD, optional=True)  # The plural was only a guess.
    defining = (
        xrd for xrd in listing.items if (text_at(xrd, "spec.group"), text_at(xrd, "spec.names.kind")) == wanted.key
    )
    return next(map(Read, defining), Read(gap=listing.gap))


def _schema(definition: Obj | None, wanted: Ref) -> Obj:
    versions = (found for found in maps_at(definition, "spec.versions") if found.get("name") == wanted.version)
    return map_at(next(versions, None), "schema.openAPIV3Schema")


async def _type_faults(pipeline: Pipeline, definition: Read, reader: Reader) -> list[Finding]:
    wanted = pipeline.composite_type
    versions = [
        text_at(found, "name") for found in maps_at(definition.obj, "spec.versions") if found.get("referenceable")
    ]
    if definition.absent and not await reader.serves(wanted.group, wanted.kind):
        similar = near_matches(wanted.kind, (kind.kind for kind in await reader.kinds() if kind.group == wanted.group))
        problem = "which no XRD defines." + (f" Did you mean {similar[0]}?" if similar else "")
    elif versions and wanted.version not in versions:
        problem = f"but the XRD's referenceable version is {versions[0]}, so no XR can select it."
    else:
        return []
    summary = f"The compositeTypeRef of {pipeline.composition.brief} is {wanted.kind} ({wanted.api_version}), {problem}"
    advice = "Install the XRD, or create the Composition anew: compositeTypeRef cannot be changed."
    evidence = [pipeline.evidence("spec.compositeTypeRef", f"{wanted.kind} {wanted.api_version}")]
    fixes = [Fix(advice, kubectl("", "get", XRD.resource))]
    return [Finding("crossplane.composition-incompatible", pipeline.composition, summary, evidence, fixes)]


def _invalid(pipeline: Pipeline) -> Iterator[Finding]:
    if (valid := condition_of(pipeline.obj, "ValidPipeline")).false:
        yield invalid_pipeline(pipeline, valid.message, Evidence.of_condition(pipeline.obj, valid))


def invalid_pipeline(pipeline: Pipeline, reason: str, evidence: Evidence) -> Finding:
    problem = reason.removeprefix("missing required capabilities: ").rstrip(".")
    summary = f"The pipeline of {pipeline.composition.brief} is invalid: {problem}."
    advice = "Use only Functions that have the composition capability."
    return pipeline.fault("crossplane.pipeline-invalid", summary, advice, evidence)


def _duplicates(pipeline: Pipeline, step: Step) -> Iterator[Finding]:
    """In code, only where no branch could keep the two apart."""
    names = [template.name for template in step.templates if template.name]
    if not _branches(step):
        names += re.findall(_NAMING, step.source, re.MULTILINE)
    for name, count in Counter(names).items():
        if count > 1:
            summary = f'{pipeline.composition.brief} gives {count} resources the duplicate name "{name}"; one is lost.'
            seen = pipeline.evidence(f"step {step.name}", f"{name} ({count} times)")
            yield pipeline.fault(
                "crossplane.duplicate-resource-name", summary, "Give each resource its own name.", seen, part=name
            )


def _branches(step: Step) -> bool:
    return re.search(r"\b(?:if|else|with)\b", step.source) is not None


async def _templated_kinds(pipeline: Pipeline, reader: Reader) -> list[Finding]:
    """The kinds that a template always renders, where it spells them out."""
    findings = []
    for step in pipeline.steps:
        spelled = re.findall(r"(?m)^apiVersion: ([\w./-]{1,300})\nkind: (\w{1,63})$", step.source)
        for api_version, kind in () if _branches(step) else dict.fromkeys(spelled):
            wanted, seen = Ref.parse(api_version, kind, ""), pipeline.evidence(f"step {step.name}", f"kind: {kind}")
            is_real = "." in wanted.group and not wanted.group.endswith((".fn.crossplane.io", ".k8s.io"))
            if is_real and (missing := await kind_unavailable(wanted, pipeline.composition, reader, seen)):
                findings.append(missing)
    return findings


def _order_faults(pipeline: Pipeline, functions: Mapping[str, Read]) -> Iterator[Finding]:
    steps = pipeline.steps
    if not (positions := [index for index, step in enumerate(steps) if is_auto_ready(step, functions)]):
        return
    earlier, later = steps[: positions[-1]], needing_auto_ready(steps[positions[-1] :], functions)
    nothing_before = not needing_auto_ready(earlier, functions) and not any(step.templates for step in earlier)
    for step in later:
        composes = nothing_before or re.search(r"composition-resource-name|setResourceNameAnnotation", step.source)
        if composes and "/ready" not in step.source:
            yield auto_ready_too_early(pipeline, steps[positions[-1]], step)


async def _check(pipeline: Pipeline, template: Template, composite: Side, reader: Reader) -> list[Finding]:
    base, where = Ref.of(template.base), f"resource {template.name}"
    named = pipeline.evidence(where, f"{base.kind} {base.api_version}")
    if base.kind and (missing := await kind_unavailable(base, pipeline.composition, reader, named)):
        return [missing]
    definition = (
        await reader.get(CRD.ref((await kind_of(base, reader)).resource))
        if template.patches and "." in base.group
        else Read()
    )
    composed = Side(base.kind, _schema(definition.obj, base))
    findings = []
    for index, patch in enumerate(template.patches):
        seen = pipeline.evidence(f"{where}, patch {index}", str(patch))
        for flaw in flaws_of(patch, composite, composed):
            summary = f"In {pipeline.composition.brief}, patch {index} of {where} {flaw.problem}.{flaw.hint}"
            findings.append(pipeline.fault(flaw.rule, summary, flaw.advice, seen, part=flaw.problem))
    if base.kind in (*CONFIG_KINDS, "EnvironmentConfig") and not template.readiness_checks:
        findings.append(never_ready(pipeline, template.name, base.kind, Language.PATCHES, named))
    return findings
