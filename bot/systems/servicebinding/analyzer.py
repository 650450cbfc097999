"""A ServiceBinding: its references are checked first, since reasons mislead and controllers differ in wording."""

import asyncio
from dataclasses import replace

from bot.causes.explain import explain
from bot.core.analysis import Analysis, Link, Role
from bot.core.findings import Finding, Fix, Unchecked, Verdict
from bot.core.objects import Obj, condition_of, deleted_at, name_of
from bot.core.reader import Reader
from bot.core.wording import clip_middle
from bot.systems.servicebinding import data
from bot.systems.servicebinding.access import controller_denied, requester_denied
from bot.systems.servicebinding.binding import Binding, complaint_of, is_behind
from bot.systems.servicebinding.controller import logged_errors, unattended
from bot.systems.servicebinding.references import broken_references, is_reported_missing
from bot.systems.servicebinding.rules import Rule

_WORKLOAD = Unchecked("The health of a binding's workload", "Ask about the workload.")
_ANNOTATED = Unchecked("Secrets and ConfigMaps behind service.binding annotations", "Their paths are not evaluated.")


async def analyze(obj: Obj, reader: Reader) -> Analysis:
    if deleted_at(obj):
        return await unattended(obj, reader)
    if not complaint_of(obj).type:
        return await _without_complaint(await Binding.read(obj, reader), reader)
    analysis, errors = await asyncio.gather(_with_complaint(obj, reader), logged_errors(obj, reader))
    first = analysis.findings[0]
    analysis.findings[0] = replace(first, evidence=(*first.evidence, *errors))
    return analysis


async def _without_complaint(binding: Binding, reader: Reader) -> Analysis:
    """Nothing watches the service or the workload, so a binding stays Ready after either is deleted."""
    ready = condition_of(binding.obj, "Ready").true
    if missing := await _missing(binding, reader):
        return Analysis(note="Ready is out of date" if ready else "", findings=missing)
    if ready and not is_behind(binding.obj):
        return Analysis(unchecked=[_WORKLOAD, *([_ANNOTATED] if data.is_annotated(binding) else [])])
    return await unattended(binding.obj, reader)


async def _with_complaint(obj: Obj, reader: Reader) -> Analysis:
    binding = await Binding.read(obj, reader)
    denied, missing = await asyncio.gather(requester_denied(binding, reader), _missing(binding, reader))
    analysis = Analysis(note=binding.complaint.reason, findings=[*filter(None, [denied]), *missing])
    if not analysis.findings:
        await _add_other_cause(analysis, binding, reader)
    first = analysis.findings[0]
    analysis.findings[0] = replace(first, evidence=(*binding.evidence, *first.evidence))
    return analysis


async def _missing(binding: Binding, reader: Reader) -> list[Finding]:
    sources, references = await asyncio.gather(
        data.missing_sources(binding, reader), broken_references(binding, reader)
    )
    return [*sources, *references]


async def _add_other_cause(analysis: Analysis, binding: Binding, reader: Reader) -> None:
    ref, complaint = binding.ref, binding.complaint
    if change := _since_mended(binding):
        summary = f"{change}, so the error on {ref.brief} is out of date. It should clear when the controller retries."
        fix = Fix("Wait: retries slow down to about one every 17 minutes. Restarting the controller retries at once.")
        finding = Finding(Rule.STALE_STATUS, ref, summary, fixes=[fix], state=Verdict.PROGRESSING)
    elif binding.services and data.lacks_data(binding):
        finding = data.no_data(binding)
        if finding.symptom:
            analysis.links.append(Link(finding.object, Role.DEPENDENCY))
    elif cause := await explain(complaint.message, binding.obj, reader):
        finding = cause.finding(ref, f"{ref.brief} cannot be bound")
        analysis.links += cause.links
    else:
        finding = controller_denied(binding) or data.bad_annotation(binding) or _unrecognised(binding)
    analysis.findings.append(finding)


def _since_mended(binding: Binding) -> str:
    """Called once nothing is missing, so whatever the status calls missing has been found."""
    for reference in (*binding.services, binding.workload):
        if reference.obj and is_reported_missing(binding, reference):
            return f"{reference.kind.kind} {name_of(reference.obj)} exists now"
    if source := data.reported_source(binding):
        return f"{source.brief} exists now"
    if data.lacks_data(binding) and (ready := next(filter(data.offers_secret, binding.services), None)):
        return f"{ready.ref.brief} offers binding data now"
    return ""


def _unrecognised(binding: Binding) -> Finding:
    ref, complaint = binding.ref, binding.complaint
    summary = f"{ref.brief} is not ready: {clip_middle(complaint.message or complaint.reason, 220)}"
    fix = Fix("Read its conditions and Events.", ref.kubectl("describe"))
    state = Verdict.FAILING if complaint.false else Verdict.PROGRESSING
    return Finding(Rule.UNRECOGNISED, ref, summary, fixes=[fix], state=state, recognised=False)
