"""A pipeline that runs but fails, or skips a resource: the step, the field and the line."""

import re
from datetime import timedelta

from bot.causes.messages import captured
from bot.causes.transfer import Transfer, explain_transfer
from bot.core.fieldpath import similar_field, value_at
from bot.core.findings import Evidence, Finding, Fix, Verdict
from bot.core.objects import created_at, map_at, text_at
from bot.core.reader import Reader
from bot.core.wording import clip, clip_middle, followed_by, listed, one_line
from bot.fixes.plans import by_hand
from bot.inspection.patience import RECONCILE, elapsed, overdue
from bot.inspection.reports import Report, current_warnings
from bot.inspection.words import words
from bot.systems.crossplane.composites.fields import ask_author, field_behind, field_read_by, own_fields
from bot.systems.crossplane.composites.templates import quoting_fix
from bot.systems.crossplane.composites.tree import Composite, resource_name
from bot.systems.crossplane.compositions.function_errors import Fault, parse_fault
from bot.systems.crossplane.compositions.pipeline import Patch, Step
from bot.systems.crossplane.status import sighting


def explain_result(composite: Composite, step_name: str, text: str, error: Report) -> Finding:
    lead = f"Step {step_name} of {composite.composition.brief}" if step_name else composite.composition.brief
    step, fault = composite.pipeline.step(step_name), parse_fault(text)
    if not (fault and (fault.line or fault.resource)) and re.search(r"(?i)pull|download|clone|oci://", text):
        address = text_at(step.input, "spec.source") if step and not step.source else ""
        if cause := explain_transfer(text, Transfer(address.strip())):
            return cause.finding(composite.composition, f"{lead} cannot fetch its source", error.evidence)
    if fault is None:
        summary = f"{lead} fails: {clip_middle(one_line(text), 200)}"
        fix = Fix(f"Correct {composite.author.brief} or the step. `extract` gives the files to reproduce this locally.")
        return Finding("crossplane.function-failed", composite.ref, summary, [error.evidence], [fix], recognised=False)
    if fault.patch is not None:
        return _patch_finding(composite, lead, step, fault, error)
    return _source_finding(composite, lead, step, fault, error)


def _source_finding(composite: Composite, lead: str, step: Step | None, fault: Fault, error: Report) -> Finding:
    pipeline, problem, blame = composite.pipeline, fault.problem, composite.composition
    fixes = [pipeline.edit(fault.advice)]
    lines = _lines_at_fault(step.source, fault) if step else []
    field = field_read_by(fault.unset, source := step.source if step else "")
    if field and value_at(composite.xr, field) is None:
        problem = (
            f"it reads {fault.attribute}, but {field} is not set on {composite.author.brief}{_but(composite, field)}"
        )
        if field.startswith("spec."):
            whole = captured(rf"<({re.escape(fault.unset)}[\w.]*)", error.message) or f"{fault.unset}.{fault.attribute}"
            fixes.insert(0, ask_author(composite, field_read_by(whole, source) or field))
    if fault.by_design:
        blame = composite.author
        fixes.insert(0, _pass_the_check(composite, f"{fault.problem} {fault.quoted}"))
    elif "invalid YAML" in problem and (quoting := quoting_fix(composite, lambda value: _breaks_yaml(value, error))):
        fixes.insert(0, quoting)
    quotes = [pipeline.quote(step, line) for line in lines if step]
    summary = f"{lead} fails{fault.place}: {problem}."
    # Most compiler errors name no field, but the line does.
    if fault.line and not fault.unset and (line := fault.quoted or next((quote.text for quote in quotes), "")):
        summary = followed_by(summary, f"The line is `{one_line(line)}`.")
    key = f"{lead} {fault.line} {fault.problem}"
    return Finding(fault.rule, blame, summary, [*quotes, error.evidence], fixes, key="" if fault.by_design else key)


def _pass_the_check(composite: Composite, check: str) -> Fix:
    """Of the fields that the check names, a number is the likeliest to be out of range."""
    fields, said = own_fields(composite.xr), {*words(check)}
    named = [path for path in fields if said.issuperset(words(path.rpartition(".")[2]))]
    named = named or [path for path in fields if isinstance(fields[path], str) and fields[path] in check]
    if field := min(named, key=lambda path: type(fields[path]) is not int or not re.search(r"\d", check), default=""):
        return ask_author(composite, field, f"Give {field} a value that passes the check")
    return by_hand(composite.author, f"Give {composite.author.brief} values that pass the check.")


def _breaks_yaml(value: object, error: Report) -> bool:
    is_risky = isinstance(value, str) and re.search(r": |:$| #|^[-*&!%@`{\[|>'\"]", value) is not None
    return is_risky and (str(value) in error.message or " near: " not in error.message)


def _lines_at_fault(source: str, fault: Fault) -> list[int]:
    lines = dict(enumerate(source.split("\n"), 1))
    if fault.quoted:  # The number may count in an imported module.
        same = [number for number, line in lines.items() if line.strip() == fault.quoted]
        return [fault.line] if fault.line in same else same[:1]
    if fault.resource:
        naming = rf"""(?:name|kind)"?\]? ?[:=] ?["']?{re.escape(fault.resource)}(?![\w.-])"""
        return [number for number, line in lines.items() if re.search(naming, line[:1000])][:2]
    return [fault.line] if fault.line else []


def _but(composite: Composite, field: str) -> str:
    similar = similar_field(composite.xr, field)
    return f" (it has {similar.rpartition('.')[2]})" if similar else ""


def _patch_finding(composite: Composite, lead: str, step: Step | None, fault: Fault, error: Report) -> Finding:
    pipeline, author = composite.pipeline, composite.author
    templates = [template for template in (step.templates if step else []) if template.name == fault.resource]
    patches = [patch for template in templates for index, patch in enumerate(template.patches) if index == fault.patch]
    fix = pipeline.edit(fault.advice)
    if not patches:
        if field := field_behind(composite.xr, fault.map_key or captured(r'parsing "([^"]{1,200})"', fault.problem)):
            summary = f"{lead} fails on {field} of {author.brief}: {fault.problem}."
            return Finding(fault.rule, author, summary, [error.evidence], [ask_author(composite, field), fix])
        return Finding(fault.rule, composite.composition, f"{lead} fails: {fault.problem}.", [error.evidence], [fix])
    patch, fields = patches[0], listed(patches[0].sources)
    evidence = [pipeline.evidence(f"resource {fault.resource}, patch {fault.patch}", str(patch)), error.evidence]
    if fault.map_key and patch.reads_composite:
        keys = [key for transform in patch.transforms for key in map_at(transform, "map")]
        summary = f'{lead} fails: {fields} is "{fault.map_key}", but the map transform of resource {fault.resource} '
        choose = ask_author(composite, patch.sources[0], f"Set {fields} to a value that the map has", keys)
        return Finding(fault.rule, author, f"{summary}has only {listed(keys, 6)}.", evidence, [choose, fix])
    value = value_at(composite.xr, patch.sources[0]) if patch.reads_composite and len(patch.sources) == 1 else None
    shown = f" ({clip(repr(value), 40)})" if isinstance(value, str | int | float) else ""
    summary = f"{lead} fails on {fields}{shown}: {fault.problem}."
    if shown and f'parsing "{value}"' in fault.problem:  # Another value of that type would do.
        return Finding(fault.rule, author, summary, evidence, [ask_author(composite, fields), fix])
    return Finding(fault.rule, composite.composition, summary, evidence, [fix])


def skipped_resources(composite: Composite, reader: Reader) -> list[Finding]:
    """Resources that a Required patch keeps from being created. The XR can turn Ready without them."""
    skipped: dict[str, tuple[str, list[Evidence]]] = {}
    for warning in current_warnings(composite.xr, composite.events, reader.now):
        if found := sighting("skip", warning.message):
            skipped.setdefault(found("resource"), (found("field"), [warning.evidence]))
    all_known = all(read.obj and resource_name(read.obj) for read in composite.children.values())
    composed = composite.composed
    for template in composite.pipeline.templates():
        for patch in template.patches:
            if (path := _unmet_source(composite, patch)) and (all_known or template.name in skipped):
                seen = skipped.get(template.name, ("", []))[1]
                quoted = composite.pipeline.evidence(f"resource {template.name}", str(patch))
                skipped[template.name] = path, [*seen, quoted]
                break
    span = elapsed(created_at(composite.xr), reader.now)
    return [
        _skipped(composite, name, path, evidence, span)
        for name, (path, evidence) in skipped.items()
        if name not in composed and value_at(composite.xr, path) is None
    ]


def _unmet_source(composite: Composite, patch: Patch) -> str:
    sources = patch.sources if patch.required and patch.reads_composite else []
    return next((path for path in sources if value_at(composite.xr, path) is None), "")


def _skipped(composite: Composite, name: str, path: str, evidence: list[Evidence], span: timedelta) -> Finding:
    author, composition = composite.author, composite.composition
    summary = f"{composition.brief} skips resource {name}, so it is never created: its Required patch reads {path}, "
    correct = composite.pipeline.edit("Correct the patch's fromFieldPath, or drop its Required policy.")
    if path.startswith(("spec.", "metadata.")):
        summary += f"which {author.brief} does not set{_but(composite, path)}."
        fixes = [ask_author(composite, path), correct]
        return Finding(
            "crossplane.required-patch-skips-resource",
            composition,
            summary,
            evidence,
            fixes,
            key=f"{composition} {name}",
        )
    # Waiting for a sibling's output is what Required is for, so this is a fault only once nothing else is pending.
    state = overdue(span, RECONCILE)
    if state is Verdict.PROGRESSING:
        summary = summary.replace("is never created", "is not created yet")
    fixes = [Fix(f"Check the patch or step that should write {path}."), correct]
    summary += "which nothing has set."
    return Finding(
        "crossplane.required-patch-skips-resource", composition, summary, evidence, fixes, state, symptom=True
    )
