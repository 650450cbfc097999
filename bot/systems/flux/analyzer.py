"""What a Kustomization and a HelmRelease share: a source, objects to wait for, and an inventory."""

import re
from dataclasses import replace

from bot.causes.explain import explain_rejection
from bot.core.analysis import Analysis
from bot.core.findings import Evidence
from bot.core.objects import Condition, Obj, condition_of, created_at, deleted_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.fixes.plans import nudge
from bot.inspection import patience
from bot.inspection.inventory import follow_inventory
from bot.inspection.reports import Report
from bot.inspection.stages import blame_controller
from bot.systems.flux.kinds import KUSTOMIZATION, RELEASE, REQUESTED, RESET
from bot.systems.flux.kustomizations import analyze_kustomization
from bot.systems.flux.lifecycle import LIFECYCLE, SOURCE_CONTROLLER, in_progress
from bot.systems.flux.references import check_dependencies, check_source, destination_of
from bot.systems.flux.releases import analyze_release
from bot.systems.flux.sources import analyze_source

_NO_ARTIFACT = r"Source artifact not found|is not ready|no artifact"
_UNDOWNLOADED = r"(?:download|fetch|load).{0,300}source-controller"


async def analyze(obj: Obj, reader: Reader) -> Analysis:
    ref, ready = Ref.of(obj), condition_of(obj, "Ready")
    if ref.key not in (KUSTOMIZATION.key, RELEASE.key):
        return Analysis() if deleted_at(obj) else await analyze_source(obj, reader)
    if deleted_at(obj):
        return await _unpruned(obj, reader)
    analysis = await check_source(obj, reader)
    own = Analysis() if analysis.findings or not ready.status else await _own(obj, ready, reader)
    own.findings, own.links = [*analysis.findings, *own.findings], [*analysis.links, *own.links]
    follow_inventory(obj, own)
    own.note = ready.reason * (not ready.true)
    if not ready.true:
        is_stalled = ref.key == RELEASE.key and condition_of(obj, "Stalled").true
        own.retries = [nudge(ref, reader.now, REQUESTED, *[RESET] * is_stalled)]
    return own


async def _own(obj: Obj, ready: Condition, reader: Reader) -> Analysis:
    said = Evidence.of_condition(obj, ready)
    if ready.reason == "DependencyNotReady":
        return await check_dependencies(obj, said, reader)
    if ready.false and re.search(_UNDOWNLOADED, ready.message):
        analysis, lead = Analysis(), f"{Ref.of(obj).brief} cannot download its source from source-controller"
        found = Report.of_condition(obj, ready).unrecognised("flux.unrecognised", Ref.of(obj), lead)
        controller = await SOURCE_CONTROLLER.find(obj, reader)
        blame_controller(analysis, found, controller, LIFECYCLE, f"{Ref.of(obj).brief} gets no source")
        return analysis
    if ready.reason in ("ArtifactFailed", "SourceNotReady") and re.search(_NO_ARTIFACT, ready.message):
        # With its source well and out of sight, only time tells a wait from a fault.
        waited = patience.elapsed(created_at(obj), reader.now)
        found = replace(in_progress(obj, ready), state=patience.overdue(waited, patience.RECONCILE))
        return Analysis(findings=[in_progress(obj, ready)], if_unread=[found], otherwise=[found])
    return await (analyze_kustomization if obj["kind"] == KUSTOMIZATION.kind else analyze_release)(obj, reader)


async def _unpruned(obj: Obj, reader: Reader) -> Analysis:
    """Ready stays as it was, the Event leaves out the cause, and the log names only the first verb that is denied."""
    ref = Ref.of(obj)
    errors = await (await LIFECYCLE.controller(obj, reader)).errors_about(obj, reader)
    if (ready := condition_of(obj, "Ready")).false:
        errors.append(Report.of_condition(obj, ready))
    for error in errors:
        if cause := await explain_rejection(error.message, obj, reader, ("get", "list", "delete"), destination_of(obj)):
            analysis = cause.analysis(ref, f"{ref.brief} cannot finish deleting", error.evidence)
            analysis.findings[0] = analysis.findings[0].extended(fixes=LIFECYCLE.last_resort(obj))
            analysis.retries = [nudge(ref, reader.now, REQUESTED)]
            return analysis
    analysis = Analysis()
    follow_inventory(obj, analysis)
    return analysis
