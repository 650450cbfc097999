"""A composed resource that renders, but that the API server does not take."""

import re

from bot.causes.rbac import check_denial, parse_denial
from bot.core.findings import Finding, Fix
from bot.core.kinds import CLUSTER_ROLE
from bot.core.reader import AccessQuestion, Reader
from bot.core.ref import Ref
from bot.core.wording import clip, clip_middle, listed, one_line
from bot.systems.crossplane.composites.tree import Composite
from bot.systems.crossplane.compositions.definitions import kind_unavailable
from bot.systems.crossplane.compositions.pipeline import Patch
from bot.systems.crossplane.fieldpath import segments, similar_field, value_at
from bot.systems.crossplane.kinds import XRD
from bot.systems.crossplane.rules import Rule
from bot.systems.crossplane.status import Error, apply_command, kind_of, outdated

_AGGREGATE = "rbac.crossplane.io/aggregate-to-crossplane"
_VERBS = ("get", "list", "watch", "create", "update", "patch", "delete")


def resource_named(message: str) -> str:
    found = re.search(r'composed resource "([^"]{1,253})"', message)
    return found[1] if found else ""


async def explain_apply(composite: Composite, error: Error, reader: Reader) -> Finding | None:
    message = error.message
    if "denied the request" in message or "denied request" in message:  # A policy's reason may quote anything.
        return None
    if found := re.search(r'no matches for kind "(\w{1,63})" in version "([^"]{1,300})"', message):
        wanted = Ref.parse(found[2], found[1], "")
        finding = await kind_unavailable(wanted, composite.composition, reader, error.evidence, claimed=True)
        return finding or outdated(composite.ref, error, f"the kind {wanted.kind} is installed by now")
    if denied := await _denied(composite, message, reader):
        return await _forbidden(composite, denied, error, reader)
    return (
        _cluster_scoped(composite, error)
        or await _undeclared_status(composite, error, reader)
        or _taken(composite, error)
        or _invalid(composite, error)
    )


async def _denied(composite: Composite, message: str, reader: Reader) -> AccessQuestion | None:
    if denied := parse_denial(message):
        return denied
    pattern = r"(\S{1,300}) is not allowed to \[(\w{1,20})[^\]]{0,99}\] resource ([\w-]{1,63})\.?([\w.-]{0,253})/?\w*"
    if found := re.search(rf"(?<![^\s\[]){pattern}(?: in namespace ([\w-]{{1,63}}))?", message):
        return AccessQuestion(found[1].lstrip("["), (), found[2], found[4], found[3], found[5] or "")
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


async def _forbidden(composite: Composite, denied: AccessQuestion, error: Error, reader: Reader) -> Finding:
    resource = f"{denied.resource}.{denied.group}".rstrip(".")
    if (checked := await check_denial(error.message, reader)) and checked.outdated:
        return checked.finding(composite.ref, "", error.evidence)
    name = resource_named(error.message)
    role = {
        "apiVersion": CLUSTER_ROLE.api_version,
        "kind": CLUSTER_ROLE.kind,
        "metadata": {"name": f"crossplane-compose-{resource}", "labels": {_AGGREGATE: "true"}},
        "rules": [{"apiGroups": [denied.group], "resources": [denied.resource], "verbs": _VERBS}],
    }
    summary = (
        f"{composite.ref.brief} cannot create {f'resource {name}' if name else 'its resources'}: Crossplane "
        f"{'has' if denied.user else 'appears to have'} no RBAC permission to {denied.verb} {resource}. "
        f"It needs a ClusterRole labelled {_AGGREGATE}."
    )
    advice = f"Add an aggregated ClusterRole. It lets every Composition manage {resource} in all namespaces."
    fix = Fix(advice, apply_command(role))
    return Finding(Rule.CHILD_FORBIDDEN, composite.ref, summary, [error.evidence], [fix], key=resource)


def _cluster_scoped(composite: Composite, error: Error) -> Finding | None:
    found = re.search(r'cluster scoped composed resource "([^"]{1,253})" \(a (\w{1,63}) named', error.message)
    if not found:
        return None
    summary = (
        f"{composite.composition.brief} renders resource {found[1]} as a cluster-scoped {found[2]}, which the "
        f"namespaced {composite.ref.brief} cannot compose. It needs the namespaced kind, whose API group has .m. in it."
    )
    advice = f"Use the namespaced {found[2]}, as in s3.aws.m.upbound.io, or give the XRD scope Cluster."
    return Finding(
        Rule.CHILD_SCOPE, composite.composition, summary, [error.evidence], [composite.pipeline.edit(advice)]
    )


def _taken(composite: Composite, error: Error) -> Finding | None:
    message = error.message
    taken = r"Only one reference can have Controller set to true|is already controlled by|is not controlled by UID"
    if not (name := resource_named(message)) or not re.search(taken, message):
        return None
    found = re.search(r'(\w{1,63})(?:\.[\w.-]{1,253})? "([^"]{1,253})" is invalid', message)
    what = f"{found[1]} {found[2]}" if found else "an object of that name"
    summary = f"{composite.ref.brief} cannot apply resource {name}: {what} exists and is controlled by another owner."
    fix = composite.pipeline.edit("Give the resource a name that is unique to each XR, or let Crossplane generate one.")
    return Finding(Rule.CHILD_TAKEN, composite.composition, summary, [error.evidence], [fix])


async def _undeclared_status(composite: Composite, error: Error, reader: Reader) -> Finding | None:
    found = re.search(r"\.(status\.[\w.]{1,200}): field not declared in schema", error.message)
    if not found or resource_named(error.message):
        return None
    definition = XRD.ref((await kind_of(composite.ref, reader)).resource)
    summary = (
        f"{composite.composition.brief} writes {found[1]} to {composite.ref.brief}, "
        f"but that field is not declared in the schema of XRD {definition.name}."
    )
    fixes = [
        Fix(f"Add {found[1]} to the XRD's schema.", definition.kubectl("edit")),
        composite.pipeline.edit("Or correct the name that the Composition writes."),
    ]
    return Finding(Rule.STATUS_UNDECLARED, composite.composition, summary, [error.evidence], fixes)


def rejection(message: str) -> tuple[str, str] | None:
    """The field that the API server refuses, where it names one, and all that it says."""
    found = re.search(r'" is invalid: |failed to create typed patch object(?: \([^)]{0,600}\))?: (?:errors:)?', message)
    if not found:
        return None
    reasons = one_line(message[found.end() :]).removeprefix("[")
    reasons = re.sub(r",? ?<nil>: Invalid value: \"?null\"?: some validation rules were not checked[^\]]*", "", reasons)
    reasons = re.sub(r" \(e\.g\. .{0,300}?regex used for validation is '[^']{0,500}'\)", "", reasons)
    reasons = (
        reasons.removesuffix("]").replace('Invalid value: "object": ', "").replace("spec: spec.", "spec.").lstrip(", .")
    )
    field = re.search(r"\b(spec\.[\w.\[\]]{1,300}) is a required parameter", reasons)
    field = field or re.match(r"([\w.\[\]/-]{1,300}): ", reasons)
    return field[1] if field else "", reasons


def _invalid(composite: Composite, error: Error) -> Finding | None:
    name, refused = resource_named(error.message), rejection(error.message)
    if not refused:
        return None
    (field, reasons), pipeline, author = refused, composite.pipeline, composite.author
    kind = re.search(r'(?<![\w.])(\w{1,63})(?:\.[\w.-]{1,253})? "[^"]{0,253}" is invalid', error.message)
    template = pipeline.template(name)
    patch = next((found for found in (template.patches if template else []) if _writes(found, field)), None)
    subject = f"resource {name}" if name else "a resource"
    said = clip_middle(reasons, 150 if patch else 220)
    summary = f"The API server rejects {subject}{f' ({kind[1]})' if kind else ''} as invalid: {said}."
    evidence, fixes = [error.evidence], [pipeline.edit(f"Correct {field or 'the fields'} of {subject}.")]
    if patch:
        sources = listed(patch.sources)
        evidence.append(pipeline.evidence(f"resource {name}", str(patch)))
        if unset := [path for path in patch.sources if value_at(composite.xr, path) is None]:
            similar = similar_field(composite.xr, unset[0])
            summary += f" Its patch reads {unset[0]}, which is not set{f' ({similar} is)' if similar else ''}."
        else:
            summary += f" The value comes from {clip(sources, 80)}."
        verb = "Set" if unset else "Correct"
        fixes.insert(0, Fix(f"{verb} {sources} on {author.brief}.", author.kubectl("edit")))
    if "immutable" in reasons:
        fixes.insert(
            0, Fix("Undo the change. Or delete the composed resource so that it is made anew, losing its data.")
        )
    key = f"{composite.composition} {name} {field}"
    return Finding(Rule.CHILD_INVALID, composite.composition, summary, evidence, fixes, key=key)


def _writes(patch: Patch, field: str) -> bool:
    target = segments(patch.target)
    return patch.reads_composite and bool(target) and segments(field)[: len(target)] == target
