"""A composed resource that renders, but that the API server does not take."""

import re

from bot.causes.messages import captured
from bot.causes.rbac import check_denial, parse_denial
from bot.causes.signatures import Sighting
from bot.causes.validation import IMMUTABLE, field_errors, immutable
from bot.core.changes import Risk
from bot.core.fieldpath import similar_field, value_at
from bot.core.findings import Finding
from bot.core.reader import AccessQuestion, Reader, kind_of
from bot.core.ref import Ref
from bot.core.wording import clip, clip_middle, listed, one_line
from bot.fixes.grants import MANAGING, Access, role
from bot.fixes.plans import edit, plan
from bot.inspection.groups import is_built_in
from bot.inspection.reports import Report
from bot.systems.crossplane.composites.fields import ask_author, field_behind
from bot.systems.crossplane.composites.templates import quoting_fix
from bot.systems.crossplane.composites.tree import Composite
from bot.systems.crossplane.compositions.definitions import kind_unavailable
from bot.systems.crossplane.kinds import XRD
from bot.systems.crossplane.status import outdated, sighting

_AGGREGATE = "rbac.crossplane.io/aggregate-to-crossplane"


def resource_named(message: str) -> str:
    found = re.search(r'composed resource "([^"]{1,253})"', message)
    return found[1] if found else ""


async def explain_apply(composite: Composite, error: Report, reader: Reader) -> Finding | None:
    message = error.message
    if "denied the request" in message or "denied request" in message:  # A policy's reason may quote anything.
        return None
    seen = sighting("apply", message)
    # Crossplane appends its own access review to any error, so that counts only where nothing else is said.
    if denied := parse_denial(message) or (None if seen else await _suspected_denial(composite, message, reader)):
        return await _forbidden(composite, denied, error, reader)
    if not seen:
        return None
    match seen.signature.rule:
        case "crossplane.kind-not-installed":
            wanted = Ref.parse(seen("version"), seen("kind"), "")
            finding = await kind_unavailable(wanted, composite.composition, reader, error.evidence, claimed=True)
            return finding or outdated(composite.ref, error, f"the kind {wanted.kind} is installed by now")
        case "crossplane.composed-resource-invalid":
            return _invalid(composite, seen, error)
    definition = XRD.ref((await kind_of(composite.ref, reader)).resource)
    cause = seen.cause(xrd=f"XRD {definition.name}")
    fixes = [composite.pipeline.edit(cause.fixes[0].text)]
    if cause.rule == "crossplane.status-field-undeclared":
        fixes.insert(0, edit(definition, f"Add {seen('field')} to the schema"))
    lead = f"{composite.composition.brief} fails for {composite.ref.brief}"
    return cause._replace(fixes=fixes).finding(composite.composition, lead, error.evidence)


async def _suspected_denial(composite: Composite, message: str, reader: Reader) -> AccessQuestion | None:
    if seen := sighting("authorizer", message):
        return AccessQuestion(seen("user"), (), seen("verb"), seen("group"), seen("resource"), seen("namespace"))
    if "Informer to sync" not in message:
        return None
    # A cache that may not list a kind never syncs, and the message names no resource.
    named = re.search(r"\(a (\w{1,63}) named|Kind=(\w{1,63})", message)
    absent = [ref for ref, read in composite.children.items() if read.obj is None]
    suspects = [ref for ref in composite.children if named and ref.kind in named.groups()] or absent
    if not (suspects := suspects or [ref for ref in composite.children if len(composite.children) == 1]):
        return None
    kind = await kind_of(suspects[0], reader)
    return AccessQuestion("", (), "watch", kind.group, kind.plural)


async def _forbidden(composite: Composite, denied: AccessQuestion, error: Report, reader: Reader) -> Finding:
    resource = f"{denied.resource}.{denied.group}".rstrip(".")
    if (checked := await check_denial(error.message, reader)) and checked.outdated:
        return checked.finding(composite.ref, "", error.evidence)
    name = resource_named(error.message)
    summary = (
        f"{composite.ref.brief} cannot create {f'resource {name}' if name else 'its resources'}: Crossplane "
        f"{'has' if denied.user else 'appears to have'} no RBAC permission to {denied.verb} {resource}. "
        f"It needs a ClusterRole labelled {_AGGREGATE}."
    )
    advice = f"Add an aggregated ClusterRole. It lets every Composition manage {resource} in all namespaces."
    access = Access(denied.group, denied.resource, MANAGING)
    fix = plan(
        advice, Risk.GRANTS_ACCESS, role(f"crossplane-compose-{resource}", [access], labels={_AGGREGATE: "true"})
    )
    return Finding(
        "crossplane.composed-resource-forbidden", composite.ref, summary, [error.evidence], [fix], key=resource
    )


def rejection(seen: Sighting) -> tuple[str, str]:
    """The field that the API server refuses, where it names one, and all that it says."""
    reasons = re.sub(r", \S{1,300} is not allowed to \[.*", "", one_line(seen("reason")).removeprefix("["))
    reasons = re.sub(r",? ?<nil>: Invalid value: \"?null\"?: some validation rules were not checked[^\]]*", "", reasons)
    reasons = re.sub(r" \(e\.g\. .{0,300}?regex used for validation is '[^']{0,500}'\)", "", reasons)
    reasons = (
        reasons.removesuffix("]").replace('Invalid value: "object": ', "").replace("spec: spec.", "spec.").lstrip(", .")
    )
    field = re.search(r"\b(spec\.[\w.\[\]]{1,300}) is a required parameter", reasons)
    field = field or re.match(r"([\w.\[\]/-]{1,300}): ", reasons)
    return field[1] if field else "", reasons


def _invalid(composite: Composite, seen: Sighting, error: Report) -> Finding:
    name, (field, reasons) = resource_named(error.message), rejection(seen)
    pipeline, kind = composite.pipeline, seen("kind")
    choices = re.findall(r'"([^"]{1,63})"', reasons.partition("supported values:")[2])
    template = pipeline.template(name)
    patch = template.patch_to(field) if template else None
    subject = f"resource {name}" if name else "a resource"
    said = clip_middle(reasons, 150 if patch else 220)
    summary = f"The API server rejects {subject}{f' ({kind})' if kind else ''} as invalid: {said}."
    evidence, fixes = [error.evidence], [pipeline.edit(f"Correct {field or 'the fields'} of {subject}.")]
    if patch:
        sources = listed(patch.sources)
        evidence.append(pipeline.evidence(f"resource {name}", str(patch)))
        if unset := [path for path in patch.sources if value_at(composite.xr, path) is None]:
            similar = similar_field(composite.xr, unset[0])
            summary += f" Its patch reads {unset[0]}, which is not set{f' ({similar} is)' if similar else ''}."
        else:
            summary += f" The value comes from {clip(sources, 80)}."
        fixes.insert(0, ask_author(composite, (unset or patch.sources)[0], choices=choices))
    elif source := field_behind(
        composite.xr, captured(r'(?:Invalid|Unsupported) value: "?([^"\s]{1,200}?)"?:', reasons), field
    ):
        summary += f" The value comes from {source}."
        fixes.insert(0, ask_author(composite, source, choices=choices))
    if number := captured(r"expected string, got \S*?Value:(\w{1,30})", reasons):
        quoting = quoting_fix(composite, lambda value: str(value).lower() == number)
        fixes.insert(0, quoting or pipeline.change(f"Put quotes around {number} in {subject}, as | quote does", None))
    frozen = [one for one in field_errors(seen("reason")) if re.search(IMMUTABLE, one.detail)]
    if frozen and (child := composite.composed.get(name)):
        anew = immutable(Ref.of(child), frozen).fixes
        fixes = [*anew, *fixes] if is_built_in(Ref.of(child).group) else [*fixes, *anew]
    key = f"{composite.composition} {name} {field}"
    return Finding("crossplane.composed-resource-invalid", composite.composition, summary, evidence, fixes, key=key)
