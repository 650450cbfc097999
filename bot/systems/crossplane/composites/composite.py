"""An XR, in an expert's order: is a Composition selected, does it render, are the resources created, and ready?"""

import re
from dataclasses import replace

from bot.core.analysis import Analysis, Link
from bot.core.changes import Risk
from bot.core.findings import Evidence, Finding, Fix, Verdict, about
from bot.core.objects import Obj, condition_of, conditions_of, created_at, deleted_at, map_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import clip, counted, listed
from bot.fixes.plans import delete, plan
from bot.inspection.patience import CLOUD, RECONCILE, elapsed, overdue
from bot.inspection.reports import Report, current_warnings, warnings
from bot.systems.crossplane.composites.applying import explain_apply, resource_named
from bot.systems.crossplane.composites.functions import explain_call
from bot.systems.crossplane.composites.pinning import blame_the_pin, newer_revision, pinned
from bot.systems.crossplane.composites.readiness import explain_unready, has_no_status, unready_names
from bot.systems.crossplane.composites.rendering import explain_result, skipped_resources
from bot.systems.crossplane.composites.selection import explain_selection
from bot.systems.crossplane.composites.templates import rendered_no_value
from bot.systems.crossplane.composites.tree import Composite, read_composite
from bot.systems.crossplane.compositions.composition import invalid_pipeline
from bot.systems.crossplane.compositions.function_errors import failed_step
from bot.systems.crossplane.compositions.pipeline import functions_of
from bot.systems.crossplane.connection import secret_conflict
from bot.systems.crossplane.status import is_unseen, not_ready, shared_cause, sighting, sync_error
from bot.systems.crossplane.usages import blocked_by_usage, was_refused

_UNSELECTED = "no Composition selected"
_UNRENDERED = "does not render"
_UNAPPLIED = "resources not created"
# Older versions only warn of these, and go on without the resource.
_FAILS_WHILE_SYNCED = r"^cannot (?:apply|publish)|cannot render From\w{1,20} patches"


async def analyze_composite(xr: Obj, reader: Reader) -> Analysis:
    composite = await read_composite(xr, reader)
    analysis = await _judge(composite, reader)
    analysis.links[:0] = map(Link, composite.children)
    analysis.details.append(_progress(composite, analysis.note))
    analysis.findings += await remarks(composite, reader)
    if newer := await newer_revision(composite, reader):
        blame_the_pin(analysis, composite, newer)
    return analysis


async def remarks(composite: Composite, reader: Reader) -> list[Finding]:
    """Worth knowing about an XR, though no fault."""
    newer = await newer_revision(composite, reader)
    return [
        *await _orphaned(composite.xr, reader),
        *([pinned(composite, newer)] if newer else []),
        *_throttled(composite),
    ]


async def _orphaned(xr: Obj, reader: Reader) -> list[Finding]:
    claim = Ref.named_in(map_at(xr, "spec.claimRef"))
    if not claim.name or deleted_at(xr) or not (await reader.get(claim, optional=True)).absent:
        return []
    fix = plan("If it is not needed, delete it. That deletes all its resources.", Risk.DESTRUCTIVE, delete(Ref.of(xr)))
    says, evidence = f"outlives its claim {claim.namespace}/{claim.name}", [Evidence.at(xr, "spec.claimRef.name")]
    return [about(xr, "crossplane.orphaned", says, evidence, fix, state=Verdict.HEALTHY)]


async def _judge(composite: Composite, reader: Reader) -> Analysis:
    xr = composite.xr
    if deleted_at(xr):
        return await _being_deleted(composite, reader)
    if errors := _errors(composite, reader):
        analysis = await _explain(composite, errors[0], reader)
        for error in errors[1:]:
            analysis.findings += (await _explain(composite, error, reader)).findings
        return analysis
    if is_unseen(xr):
        return Analysis()
    skipped = skipped_resources(composite, reader)
    certain = [*(found for found in skipped if not found.symptom), *_missing_children(composite, reader)]
    if not certain and (blanks := rendered_no_value(composite)):
        return Analysis(note="renders <no value>", findings=blanks)
    waiting = [found for found in skipped if found.symptom]
    if certain or waiting:
        return Analysis(note=_UNAPPLIED, findings=certain, otherwise=waiting)
    return Analysis(note="ready") if condition_of(xr, "Ready").true else await _unready(composite, reader)


def _errors(composite: Composite, reader: Reader) -> list[Report]:
    """The Synced condition's error. Where that only lists names, or is not set, the Events hold the reasons."""
    xr, error = composite.xr, sync_error(composite.xr)
    if error and not re.match(r"(?:Unsynced|Invalid) resources", error.message):
        return [error]
    if error:
        reports = (Report.of_event(xr, event) for event in warnings(composite.events))
        said = [found for found in reports if (name := resource_named(found.message)) and name in error.message]
    else:
        said = current_warnings(xr, composite.events, reader.now)
        if condition_of(xr, "Synced").true:
            said = [found for found in said if re.search(_FAILS_WHILE_SYNCED, found.message)]
    newest = {resource_named(found.message): found for found in reversed(said) if not _is_notice(found)}
    return list(reversed(newest.values()))[:5] or ([error] if error else [])


def _is_notice(warning: Report) -> bool:
    """A function's result that did not stop the pipeline, or a skip, which has a rule of its own."""
    message = warning.message
    return "no such field" in message or (message.startswith('Pipeline step "') and not failed_step(message))


async def _explain(composite: Composite, error: Report, reader: Reader) -> Analysis:
    message = error.message
    if finding := await explain_selection(composite, error, reader):
        return Analysis(note=_UNSELECTED, findings=[finding])
    if seen := sighting("call", message):
        return replace(await explain_call(composite, seen, error, reader), note=_UNRENDERED)
    if result := failed_step(message):
        return Analysis(note=_UNRENDERED, findings=[explain_result(composite, *result, error)])
    if "does not have a valid function pipeline" in message:
        finding = invalid_pipeline(composite.pipeline, message.partition("pipeline: ")[2], error.evidence)
        return Analysis(note=_UNRENDERED, findings=[finding])
    return await _explain_apply(composite, error, reader)


async def _explain_apply(composite: Composite, error: Report, reader: Reader) -> Analysis:
    message, ref = error.message, composite.ref
    if "resource is in-use by" in message:  # The pipeline no longer wants a resource that a Usage protects.
        analysis = Analysis(note="cannot remove a resource")
        for child in filter(was_refused, composite.composed.values()):
            await blocked_by_usage(child, analysis, reader, wanted_gone=True)
        if analysis.findings:
            return analysis
    if finding := await secret_conflict(composite.xr, error, reader) or await explain_apply(composite, error, reader):
        return Analysis(note=_UNAPPLIED, findings=[finding])
    name = resource_named(message)
    lead = f"{ref.brief} cannot apply resource {name}" if name else f"{ref.brief} is not synced"
    text = re.sub(r'cannot compose resources: |cannot apply composed resource "[^"]{1,253}": ', "", message)
    return replace(
        await shared_cause(composite.xr, lead, error, reader, text), note=_UNAPPLIED if name else "not synced"
    )


def _missing_children(composite: Composite, reader: Reader) -> list[Finding]:
    if not (absent := [ref for ref, read in composite.children.items() if read.absent]):
        return []
    ref = composite.ref
    summary = (
        f"{ref.brief} lists {listed(child.brief for child in absent)}, which does not exist, and reports no error."
    )
    evidence = [Evidence.at(composite.xr, "resourceRefs", "\n".join(map(str, absent)))]
    fix = Fix(
        "Look for a refused create in its Events, and for whatever deletes the resource.", ref.kubectl("describe")
    )
    state = overdue(elapsed(created_at(composite.xr), reader.now), RECONCILE)
    return [Finding("crossplane.composed-resource-missing", absent[0], summary, evidence, [fix], state, symptom=True)]


async def _unready(composite: Composite, reader: Reader) -> Analysis:
    xr, composed = composite.xr, composite.composed
    names = unready_names(xr) or list(composed)
    waits = f"it waits for {listed(names)}" if names else "its pipeline does not mark it ready"
    unread = not_ready(xr, reader.now, f"{waits}, which could not be read", CLOUD)
    functions = await functions_of(composite.pipeline, reader, optional=True)
    seen = Evidence.of_condition(xr, condition_of(xr, "Ready"))
    causes = [
        cause
        for name in names[:20]
        if name in composed and (cause := explain_unready(composite.pipeline, functions, name, composed[name], seen))
    ]
    # The XR learns of a change only at its next reconcile.
    changes = [found.since for child in composed.values() for found in conditions_of(child)]
    changes += map(created_at, composed.values())
    quiet = min(elapsed(moment, reader.now) for moment in (created_at(xr), *filter(None, changes)))
    waiting = not_ready(xr, reader.now, f"{waits}, and nothing below it reports a fault", RECONCILE)
    if created_at(xr) and quiet < RECONCILE:
        waiting = replace(waiting, state=Verdict.PROGRESSING)
        causes = [
            cause
            for cause in causes
            if cause.rule in ("crossplane.auto-ready-too-early", "crossplane.nothing-marks-ready")
            or (
                cause.rule == "crossplane.never-reports-ready"
                and any(map(has_no_status, (composed.get(name, {}) for name in names)))
            )
        ]
    notices = [warning.evidence for warning in current_warnings(xr, composite.events, reader.now)[:2]]
    waiting = waiting.extended(evidence=notices)
    return Analysis(Verdict.PROGRESSING, "resources not ready", otherwise=causes or [waiting], if_unread=[unread])


async def _being_deleted(composite: Composite, reader: Reader) -> Analysis:
    analysis = Analysis()
    if error := sync_error(composite.xr):
        refused = await shared_cause(composite.xr, f"{composite.ref.brief} cannot be deleted", error, reader)
        analysis.findings += [replace(finding, symptom=True) for finding in refused.findings]
    for child in composite.composed.values():
        await blocked_by_usage(child, analysis, reader, wanted_gone=True)
    return analysis


def _throttled(composite: Composite) -> list[Finding]:
    responsive = condition_of(composite.xr, "Responsive")
    if not responsive.false:
        return []
    summary = f"Crossplane throttles {composite.ref.brief}, so changes reach it late: {clip(responsive.message, 180)}"
    fix = Fix("Find what keeps changing that resource: often another controller, or a value that differs each render.")
    evidence = [Evidence.of_condition(composite.xr, responsive)]
    return [Finding("crossplane.watch-circuit-open", composite.ref, summary, evidence, [fix], Verdict.HEALTHY)]


def _progress(composite: Composite, note: str) -> Evidence:
    """How far the XR got."""
    pipeline, reads = composite.pipeline, composite.children.values()
    revision = f", revision {pipeline.number}" if pipeline.number else ""
    unread = sum(read.gap is not None for read in reads)
    created = f"{sum(read.obj is not None for read in reads)} of {counted(len(reads), 'resource')}"
    rendered = condition_of(composite.xr, "Synced").true or note == _UNAPPLIED
    renders = "no" if note == _UNRENDERED else "yes" if rendered else "unknown"
    lines = (
        f"Composition selected: {'no' if note == _UNSELECTED else pipeline.composition.name + revision or 'no'}",
        f"Renders: {renders}",
        f"Created: {created if reads else 'nothing'}" + (f", {unread} unread" if unread else ""),
        f"Reports Ready: {'yes' if condition_of(composite.xr, 'Ready').true else 'no'}",
    )
    return Evidence(f"{composite.ref} step by step", "\n".join(lines))
