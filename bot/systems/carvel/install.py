"""PackageInstalls: the choice of a Package is theirs, and all the rest is their App's."""

import asyncio

from bot.causes.cause import already_fixed
from bot.core.analysis import Analysis, Link
from bot.core.findings import Finding, Verdict
from bot.core.objects import Obj, deleted_at, name_of, namespace_of, text_at
from bot.core.reader import Obstacle, Read, Reader
from bot.systems.carvel.controller import check_controller, is_neglected
from bot.systems.carvel.errors import finding
from bot.systems.carvel.kinds import APP
from bot.systems.carvel.lifecycle import being_deleted, pause_of, under_way
from bot.systems.carvel.references import check_references, lost_references
from bot.systems.carvel.remote import remote_success
from bot.systems.carvel.reporting import report, trace
from bot.systems.carvel.selection import explain_selection, lost_package
from bot.systems.carvel.status import RECONCILING, SUCCEEDED, Failure, condition, failure_of, install_failure, is_remote


async def analyze_install(install: Obj, reader: Reader) -> Analysis:
    app = APP.ref(name_of(install), namespace_of(install))
    failure = install_failure(install)
    if failure and not (failure.stage or failure.tool):  # Its own error, not a copy of its App's.
        read, selecting = await asyncio.gather(reader.get(app), _selection(failure, reader))
    else:
        read, selecting = await reader.get(app), None
    analysis = await _own(install, read, selecting, reader)
    has_own_lead = bool(analysis.links)
    if condition(install).type == SUCCEEDED and not (has_own_lead or pause_of(install) or deleted_at(install)):
        analysis.findings += await _lost(install, read.obj, reader)
    # In a dump without the App, an install that reports anything but success has said enough.
    left_out = read.gap and read.gap.obstacle is Obstacle.NOT_CAPTURED and condition(install).type != SUCCEEDED
    if not (has_own_lead or read.absent or left_out):
        analysis.links.append(Link(app))
    analysis.note = analysis.note or text_at(install, "status.version")
    return analysis


async def _own(install: Obj, app: Read, selecting: Analysis | None, reader: Reader) -> Analysis:
    if pause := pause_of(install):
        return Analysis(note="paused", findings=[pause])
    failure = install_failure(install)
    if is_neglected(install, reader.now):
        neglect = await check_controller(install, reader)
        if neglect.links or not (failure or deleted_at(install)):
            return neglect
    if selecting:
        return selecting
    is_copied = failure is None or failure.field != "status.conditions" or "usefulErrorMessage" in failure.text
    if app.obj and is_copied:
        return _mirror(install, app.obj, failure)
    if failure:
        return await report(failure, reader)
    if deleted_at(install):
        return await being_deleted(install, reader)
    if condition(install).type == RECONCILING:
        return Analysis(note="reconciling", findings=[await under_way(install, reader)])
    return Analysis()


async def _lost(install: Obj, app: Obj | None, reader: Reader) -> list[Finding]:
    """What its next sync needs, and is gone. An App that has met the loss already tells it better."""
    if app and failure_of(app):
        return []
    references, package = await asyncio.gather(lost_references(install, reader), lost_package(install, reader))
    return [*references, *package]


async def _selection(failure: Failure, reader: Reader) -> Analysis | None:
    analysis, lead = Analysis(note="no Package chosen"), f"{failure.ref.brief} cannot select a Package"
    cause, missing = await asyncio.gather(explain_selection(failure, reader), check_references(failure, reader, lead))
    if cause is None:
        return None
    own = finding(failure, cause) if cause.outdated else cause.finding(failure.ref, lead, failure.evidence)
    trace(analysis, cause, own)
    analysis.findings += missing
    return analysis


def _mirror(install: Obj, app: Obj, failure: Failure | None) -> Analysis:
    """The App knows better than the copy of its status."""
    analysis = Analysis(Verdict.PROGRESSING if deleted_at(install) else Verdict.HEALTHY)
    if failure and condition(app).type == SUCCEEDED:
        analysis.findings.append(finding(failure, already_fixed("its App has since succeeded")))
    elif is_remote(app) and condition(app).type == SUCCEEDED and not pause_of(app):
        analysis.findings += remote_success(app).findings  # The walk hands up no remarks.
    analysis.mirrors = condition(install).type != SUCCEEDED
    return analysis
