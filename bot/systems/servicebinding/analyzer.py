"""A ServiceBinding: its references are checked first, since reasons mislead and controllers differ in wording."""

import asyncio
from dataclasses import replace

from bot.causes.explain import explain
from bot.core.analysis import Analysis
from bot.core.findings import Finding, Unchecked, Verdict
from bot.core.objects import Obj, condition_of, deleted_at
from bot.core.reader import Reader
from bot.inspection.reports import Report
from bot.systems.servicebinding import data
from bot.systems.servicebinding.binding import Binding
from bot.systems.servicebinding.injection import stripped
from bot.systems.servicebinding.lifecycle import LIFECYCLE
from bot.systems.servicebinding.references import broken_references, found_since

_WORKLOAD = Unchecked("The health of a binding's workload", "Ask about the workload.")
_ANNOTATED = Unchecked("Secrets and ConfigMaps behind service.binding annotations", "Their paths are not evaluated.")


async def analyze(obj: Obj, reader: Reader) -> Analysis:
    if deleted_at(obj):
        return Analysis()
    binding = await Binding.read(obj, reader)
    sources, references = await asyncio.gather(data.missing_sources(binding), broken_references(binding))
    missing = [*sources, *references]
    if not binding.complaint.type:
        missing = missing or [*filter(None, [stripped(binding)])]
        # Nothing watches the service or the workload, so a binding stays Ready after either is deleted.
        note = "Ready is out of date" if missing and condition_of(obj, "Ready").true else ""
        return Analysis(note=note, findings=missing, unchecked=[_WORKLOAD, *[_ANNOTATED] * data.is_annotated(binding)])
    analysis, controller = await asyncio.gather(_why_unbound(binding, missing), LIFECYCLE.controller(obj, reader))
    first, logged = analysis.findings[0], [error.evidence for error in await controller.errors_about(obj, reader)]
    evidence = dict.fromkeys((Report.of_condition(obj, binding.complaint).evidence, *first.evidence, *logged))
    analysis.findings[0], analysis.note = replace(first, evidence=[*evidence]), binding.complaint.reason
    return analysis


async def _why_unbound(binding: Binding, missing: list[Finding]) -> Analysis:
    obj, ref, complaint, reader = binding.obj, binding.ref, binding.complaint, binding.reader
    cause = await binding.investigate("requester")
    if not (cause or missing):
        cause = found_since(binding, data.reported_source(binding)) or await explain(complaint.message, obj, reader)
        cause = cause or await binding.investigate("binding")
    if cause:
        return Analysis(findings=[cause.finding(ref, f"{ref.brief} cannot be bound"), *missing], links=[*cause.links])
    quoted = Report.of_condition(obj, complaint).unrecognised(
        "servicebinding.unrecognised", ref, f"{ref.brief} is not ready"
    )
    return Analysis(findings=missing or [quoted if complaint.false else replace(quoted, state=Verdict.PROGRESSING)])
