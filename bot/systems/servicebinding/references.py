"""A workload or backing service that is not there. Where it cannot be read, the status is believed."""

import asyncio
import re
from collections.abc import Sequence

from bot.causes.cause import Cause
from bot.causes.missing import missing_object
from bot.core.changes import Risk
from bot.core.fieldpath import value_at
from bot.core.findings import Evidence, Finding, Fix
from bot.core.kinds import DAEMON_SET, DEPLOYMENT, STATEFUL_SET
from bot.core.objects import Obj, labels_of, map_at, name_of
from bot.core.reader import Reader
from bot.core.ref import Kind, Ref
from bot.core.selectors import Selector
from bot.core.wording import clip, kubectl, listed, near_matches
from bot.fixes.plans import edit, nested, replacing
from bot.inspection.pods import nearest_to
from bot.systems.servicebinding.binding import Binding, Reference, mended

_NO_WORKLOAD = r"cannot find application resources|(?:workload|application) (?:was )?not found"
_NO_KIND = r"no matches for (?:kind )?|could not find the requested resource"


async def broken_references(binding: Binding) -> list[Finding]:
    """Services first, as the controller checks them."""
    checks = (_broken(binding, one, binding.reader) for one in (*binding.services, binding.workload) if one.kind.kind)
    return [finding for finding in await asyncio.gather(*checks) if finding]


def found_since(binding: Binding, source: Ref | None) -> Cause | None:
    """Called once nothing is missing, so whatever the status calls missing has been found."""
    reported = (one.obj for one in (*binding.services, binding.workload) if _is_reported_missing(binding, one))
    found = next((Ref.of(obj) for obj in reported if obj), source)
    return mended(f"{found.brief} exists now") if found else None


def _is_reported_missing(binding: Binding, reference: Reference) -> bool:
    reason, message = binding.complaint.reason, binding.complaint.message
    if reference is binding.workload:
        return reason == "WorkloadNotFound" or bool(re.search(_NO_WORKLOAD, message) and "forbidden" not in message)
    return reason == "ServiceNotFound" or names_as_missing(message, reference.kind, reference.ref.name)


def names_as_missing(message: str, kind: Kind, name: str) -> bool:
    sorts = "|".join(map(re.escape, (kind.plural, kind.kind)))
    return re.search(rf'(?i)\b(?:{sorts})(?:\.[\w.-]{{1,253}})? "{re.escape(name)}" not found', message) is not None


async def _broken(binding: Binding, reference: Reference, reader: Reader) -> Finding | None:
    if _is_unserved(binding, reference):
        return await _unknown_kind(binding, reference, reader)
    if reference.obj or (reference.gap and not _is_reported_missing(binding, reference)):
        return None
    if reference.selector is not None:
        return await _no_match(binding, reference, reference.selector, reader)
    field, ref = f"{reference.field}.name", reference.ref
    if reference is not binding.workload:
        effect = f"{binding.ref.brief} has no backing service"
        return await missing_object(reader, "servicebinding.service-missing", ref, binding.obj, field, effect)
    if other := await _namesake(reference, reader):
        summary = f"{ref.brief}, the workload of {binding.ref.brief}, does not exist: {ref.name} is a {other.kind}."
        intent = f"Make {reference.field} refer to a {other.kind} ({other.resource})"
        fix = edit(binding.ref, intent, _naming(binding, reference, other), Risk.DISRUPTIVE)
        return Finding(
            "servicebinding.workload-missing", binding.ref, summary, [Evidence.at(binding.obj, field, ref.name)], [fix]
        )
    effect = f"{binding.ref.brief} has no workload to bind"
    return await missing_object(reader, "servicebinding.workload-missing", ref, binding.obj, field, effect)


def _is_unserved(binding: Binding, reference: Reference) -> bool:
    """A snapshot may lack the CRD of a kind with no objects, so the controller's word outweighs discovery."""
    message = binding.complaint.message
    if reference.served or not binding.complaint.type:
        return False
    if re.search(_NO_KIND, message):
        return reference.served is False or reference.kind.kind.lower() in message.lower()
    return reference.served is False and not reference.obj and not _is_reported_missing(binding, reference)


async def _unknown_kind(binding: Binding, reference: Reference, reader: Reader) -> Finding:
    kind = reference.kind
    same = [other for other in await reader.kinds() if other.kind == kind.kind or other.plural == kind.plural]
    hint = f" It has {same[0].kind} in {same[0].api_version}." if same else " Its CRD is missing, or the name is wrong."
    summary = (
        f"{binding.ref.brief} refers to {reference.ref.name or 'objects'} of kind {kind.kind} in {kind.api_version}, "
        f"a kind that does not exist in this cluster.{hint}"
    )
    install = Fix("Or install its operator.", kubectl("", "api-resources", f"--api-group={kind.group}"))
    body = _naming(binding, reference, same[0]) if same else None
    fixes = [
        edit(binding.ref, f"Correct the group, version and kind of {reference.field}", body, Risk.DISRUPTIVE),
        install,
    ]
    evidence = [Evidence.at(binding.obj, reference.field, f"{kind.api_version} {kind.kind}")]
    return Finding(
        "servicebinding.kind-unknown", binding.ref, summary, evidence, fixes, key=f"{kind.api_version} {kind.kind}"
    )


def _naming(binding: Binding, reference: Reference, kind: Kind) -> list[Obj]:
    """A patch that gives a reference this kind, in whichever fields it uses for that."""
    fields = {
        "apiVersion": kind.api_version,
        "group": kind.group,
        "version": kind.version,
        "kind": kind.kind,
        "resource": kind.plural,
    }
    written = value_at(binding.obj, reference.field)
    used = {*written} | ({"group"} if "version" in written else set())
    return [step for key in fields if key in used for step in replacing(f"{reference.field}.{key}", fields[key])]


async def _namesake(workload: Reference, reader: Reader) -> Kind | None:
    others = [kind for kind in (DEPLOYMENT, STATEFUL_SET, DAEMON_SET) if kind.key != workload.kind.key]
    names = await asyncio.gather(*(reader.names(kind, workload.ref.namespace) for kind in others))
    return next((kind for kind, found in zip(others, names, strict=True) if workload.ref.name in found), None)


async def _no_match(binding: Binding, workload: Reference, selector: Selector, reader: Reader) -> Finding:
    kind, namespace = workload.kind, workload.ref.namespace
    candidates = (await reader.list(kind, namespace, optional=True)).items
    summary = (
        f"The label selector {clip(str(selector), 80)} of {binding.ref.brief} matches no {kind.kind} "
        f"in namespace {namespace}, so nothing is bound. {_selector_hint(selector, candidates)}"
    )
    advice = f"Give the {kind.kind} itself those labels, or correct the selector in {workload.field}."
    fixes = [*_labelling(selector, candidates), Fix(advice, kubectl(namespace, "get", kind.resource, "--show-labels"))]
    evidence = [Evidence.at(binding.obj, workload.field, str(selector) or "(every object)")]
    return Finding("servicebinding.selector-matches-nothing", binding.ref, summary, evidence, fixes)


def _labelling(selector: Selector, candidates: Sequence[Obj]) -> list[Fix]:
    """A new label breaks no other selector, where a changed one might."""
    wanted = {one.key: one.values[0] for one in selector.requirements if one.operator == "In" and one.values}
    nearest = nearest_to(wanted, candidates) if wanted else None
    if nearest is None or not labels_of(nearest).keys().isdisjoint(wanted):
        return []
    intent = f"If it is the one meant, add the labels {Selector.of(wanted)}"
    return [edit(Ref.of(nearest), intent, nested("metadata.labels", wanted), Risk.DISRUPTIVE)]


def _selector_hint(selector: Selector, candidates: Sequence[Obj]) -> str:
    for candidate in candidates:
        if selector.matches(map_at(candidate, "spec.template.metadata.labels")):
            return f"{name_of(candidate)} has those labels only on its Pod template."
    for wanted in selector.requirements:
        values = {labels_of(candidate).get(wanted.key, "") for candidate in candidates} - {""}
        if wanted.operator == "In" and wanted.values and values and values.isdisjoint(wanted.values):
            closest = near_matches(wanted.values[0], values) or sorted(values)
            return f"The nearest: {listed((f'{wanted.key}={value}' for value in closest), most=3, last='or')}."
    return ""
