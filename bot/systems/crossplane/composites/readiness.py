"""Why a pipeline does not count a composed resource as ready, although nothing is wrong with the resource."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.core.fieldpath import value_at
from bot.core.findings import Evidence, Finding, Fix
from bot.core.kinds import can_fail
from bot.core.objects import Obj, condition_of, text_at
from bot.core.reader import Read
from bot.core.ref import Ref
from bot.core.wording import clip, listed
from bot.fixes.plans import replacing, substitute
from bot.systems.crossplane.compositions.pipeline import Language, Pipeline, Step, Template

_READY_ANNOTATION = {Language.KCL: "krm.kcl.dev/ready", Language.TEMPLATE: "gotemplating.fn.crossplane.io/ready"}
_IN_ANY_FUNCTION = (
    f'in the function that produces it: in a Go template, with {_READY_ANNOTATION[Language.TEMPLATE]}: "True"'
)
_NAMING = r"""\S*composition-resource-name: ['"]?|\S.*setResourceNameAnnotation ['"]"""
_JUDGED_KINDS = ("ConfigMap", "DaemonSet", "Deployment", "Job", "Secret", "Service", "StatefulSet")
_COMPOSING_NOTHING = r"environment-configs|extra-resources|sequencer|status-transformer|cel-filter|tag-manager"


def unready_names(xr: Obj) -> list[str]:
    message = condition_of(xr, "Ready").message
    names = re.split(r",? and |, ", message.partition("Unready resources: ")[2][:2000])
    return [name for name in names if name and not re.fullmatch(r"\d+ more", name)]


def is_auto_ready(step: Step, functions: Mapping[str, Read]) -> bool:
    return "auto-ready" in _identity(step, functions)


def _identity(step: Step, functions: Mapping[str, Read]) -> str:
    return text_at(functions.get(step.function, Read()).obj, "spec.package") or step.function


def needing_auto_ready(steps: Sequence[Step], functions: Mapping[str, Read]) -> list[Step]:
    """The steps that may compose resources without judging them. patch-and-transform judges its own."""
    return [
        step
        for step in steps
        if step.language is not Language.PATCHES
        and not re.search(rf"auto-ready|{_COMPOSING_NOTHING}", _identity(step, functions))
    ]


def auto_ready_too_early(pipeline: Pipeline, auto_ready: Step, producer: Step, *evidence: Evidence) -> Finding:
    summary = (
        f"{pipeline.composition.brief} runs auto-ready (step {auto_ready.name}) before step {producer.name}, which "
        "produces the resources. It sees only earlier steps' resources, so nothing marks them ready."
    )
    advice = f"Move step {auto_ready.name} to the end of the pipeline."
    place = f"/spec/pipeline/{pipeline.steps.index(auto_ready)}"
    move = [
        {"op": "test", "path": f"{place}/step", "value": auto_ready.name},
        {"op": "move", "from": place, "path": "/spec/pipeline/-"},
    ]
    return pipeline.fault("crossplane.auto-ready-too-early", summary, advice, pipeline.order(), *evidence, body=move)


def has_no_status(child: Obj) -> bool:
    """A built-in kind that neither reports Ready nor is known to any version of function-auto-ready."""
    ref = Ref.of(child)
    return bool(ref.kind) and not can_fail(*ref.key) and ref.kind not in (*_JUDGED_KINDS, "Namespace", "ServiceAccount")


def never_ready(pipeline: Pipeline, name: str, kind: str, language: Language | None, *evidence: Evidence) -> Finding:
    if language is Language.PATCHES:
        lacks, advice = "has no readinessChecks", f"Add readinessChecks: [{{type: None}}] to resource {name}."
    else:
        annotation = _READY_ANNOTATION.get(language) if language else None
        how = f'with the annotation {annotation}: "True"' if annotation else _IN_ANY_FUNCTION
        lacks, advice = "does not mark it ready", f"Mark resource {name} ready {how}."
    summary = (
        f"Resource {name} can never report Ready: a {kind} has no Ready condition, and "
        f"{pipeline.composition.brief} {lacks}{' for it' * (language is Language.PATCHES)}."
    )
    return pipeline.fault(
        "crossplane.never-reports-ready", summary, advice, *evidence, part=name, body=_marking_ready(pipeline, name)
    )


def _marking_ready(pipeline: Pipeline, name: str) -> Obj | list[Obj] | None:
    if not (step := pipeline.step_rendering(name)):
        return None
    if name in (names := [template.name for template in step.templates]):
        return pipeline.in_step(step.name, f"input.resources[{names.index(name)}].readinessChecks", [{"type": "None"}])
    naming = rf"""(?m)^( +)(?:{_NAMING}){re.escape(name)}['"]?(?: *-?}}}})? *\n"""
    found = re.search(naming, step.source) if step.language is Language.TEMPLATE else None
    return found and substitute({found[0]: f'{found[0]}{found[1]}{_READY_ANNOTATION[Language.TEMPLATE]}: "True"\n'})


def explain_unready(
    pipeline: Pipeline, functions: Mapping[str, Read], name: str, child: Obj, seen: Evidence
) -> Finding | None:
    """For a child that is itself well. `seen` is the XR's word that it is not ready."""
    has_ready = bool(condition_of(child, "Ready").status)
    if template := pipeline.template(name):
        if template.readiness_checks:
            return _failed_check(pipeline, template, child, seen)
        return None if has_ready else never_ready(pipeline, name, child["kind"], Language.PATCHES, seen)
    steps = pipeline.steps
    if not (producers := needing_auto_ready(steps, functions)):
        return never_ready(pipeline, name, child["kind"], None, seen) if not steps and has_no_status(child) else None
    producer = next((step for step in producers if name in step.source), producers[-1])
    auto_ready = [step for step in steps if is_auto_ready(step, functions)]
    if auto_ready and steps.index(auto_ready[-1]) < steps.index(producer):
        return auto_ready_too_early(pipeline, auto_ready[-1], producer, seen)
    if verdict := _declared_verdict(pipeline, producer, name, child, seen):
        return verdict
    if not auto_ready:
        summary = (
            f"{Ref.of(child).brief} is fine, but nothing marks resource {name} ready: {pipeline.composition.brief} "
            f"has no function-auto-ready step after step {producer.name}."
        )
        advice = "Install function-auto-ready, and add it as the pipeline's last step."
        last = replacing("spec.pipeline.-", {"step": "auto-ready", "functionRef": {"name": "function-auto-ready"}})
        return pipeline.fault("crossplane.nothing-marks-ready", summary, advice, pipeline.order(), seen, body=last)
    return None if has_ready else _unjudged(pipeline, producer, _identity(auto_ready[-1], functions), name, child, seen)


def _unjudged(pipeline: Pipeline, step: Step, package: str, name: str, child: Obj, seen: Evidence) -> Finding | None:
    """A child with no Ready condition, left to the auto-ready in `package`."""
    finding = never_ready(pipeline, name, child["kind"], step.language, seen)
    version = re.search(r":v?(\d{1,4})\.(\d{1,4})\.\d{1,4}", package)
    if not version or child["kind"] not in _JUDGED_KINDS:
        return finding
    if (int(version[1]), int(version[2])) >= (0, 6):
        return None
    summary = f"{finding.summary} function-auto-ready {version[0][1:]} checks only that condition."
    upgrade = Fix(f"Upgrade function-auto-ready to v0.6.0 or later, which can judge a {child['kind']}.")
    return replace(finding, summary=summary, fixes=[upgrade, *finding.fixes])


def _declared_verdict(pipeline: Pipeline, step: Step, name: str, child: Obj, seen: Evidence) -> Finding | None:
    """The step sets the ready annotation beside this resource's name, and auto-ready keeps what it says."""
    annotation = _READY_ANNOTATION.get(step.language) if step.language else None
    lines = step.source.split("\n")
    naming = [number for number, line in enumerate(lines, 1) if re.search(rf"[\s\"']{re.escape(name)}(?![\w-])", line)]
    for number, line in enumerate(lines, 1):
        if annotation and annotation in line and any(abs(number - other) <= 3 for other in naming):
            summary = (
                f"{Ref.of(child).brief} is fine, but step {step.name} of {pipeline.composition.brief} decides the "
                f"readiness of resource {name} itself with {annotation}, and does not say True."
            )
            advice = f"Correct the annotation at line {number}, or remove it and let auto-ready decide."
            return pipeline.fault(
                "crossplane.readiness-check-fails", summary, advice, pipeline.quote(step, number), seen
            )
    return None


def _failed_check(pipeline: Pipeline, template: Template, child: Obj, seen: Evidence) -> Finding | None:
    if not (unmet := [problem for check in template.readiness_checks if (problem := _unmet(check, child))]):
        return None
    name = template.name
    lead = f"Resource {name} ({Ref.of(child).brief}) fails its readiness check in {pipeline.composition.brief}"
    advice = f"Correct the readinessChecks of resource {name}."
    return pipeline.fault("crossplane.readiness-check-fails", f"{lead}: {listed(unmet)}.", advice, seen, part=name)


def _unmet(check: Obj, child: Obj) -> str:
    sort, path = text_at(check, "type"), text_at(check, "fieldPath")
    if sort == "MatchCondition":
        path = f"condition {text_at(check, 'matchCondition.type') or 'Ready'}"
        actual = condition_of(child, path.partition(" ")[2]).status or None
    else:
        actual = value_at(child, path)
    expected = {
        "MatchCondition": text_at(check, "matchCondition.status") or "True",
        "MatchString": check.get("matchString"),
        "MatchInteger": check.get("matchInteger"),
        "MatchTrue": True,
        "MatchFalse": False,
    }
    if sort == "NonEmpty" and actual is None:
        return f"{path} is not set"
    if sort not in expected or actual == expected[sort]:
        return ""
    return f"{path} should be {expected[sort]!r}, but is {'not set' if actual is None else clip(repr(actual), 40)}"
