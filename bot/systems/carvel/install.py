"""PackageInstalls: the choice of a Package is theirs, and all the rest is their App's."""

import asyncio

from bot.causes.cause import already_fixed
from bot.core.analysis import Analysis, Link
from bot.core.objects import Obj, deleted_at, name_of, namespace_of, text_at
from bot.core.reader import Obstacle, Reader, both
from bot.systems.carvel.app import under_way
from bot.systems.carvel.errors import finding, report
from bot.systems.carvel.kinds import APP
from bot.systems.carvel.lifecycle import pause_of
from bot.systems.carvel.references import check_references, lost_references
from bot.systems.carvel.remote import remote_success
from bot.systems.carvel.selection.names import lost_package
from bot.systems.carvel.stages.scene import Scene
from bot.systems.carvel.status import RECONCILING, SUCCEEDED, Failure, condition, failure_of, install_failure, is_remote


async def analyze_install(install: Obj, reader: Reader) -> Analysis:
    ref, failure = APP.ref(name_of(install), namespace_of(install)), install_failure(install)
    app, selecting = await both(reader, reader.get(ref), _selection(failure, reader))
    analysis, succeeded = (
        selecting or await _own(install, app.obj, failure, reader),
        condition(install).type == SUCCEEDED,
    )
    # An App that has met a loss already tells it better.
    if succeeded and not (pause_of(install) or deleted_at(install) or (app.obj and failure_of(app.obj))):
        references, package = await both(reader, lost_references(install, reader), lost_package(install, reader))
        analysis.findings += [*references, *package]
    # In a dump without the App, an install that reports anything but success has said enough.
    left_out = app.gap and app.gap.obstacle is Obstacle.NOT_CAPTURED and not succeeded
    if not (analysis.links or app.absent or left_out):
        analysis.links.append(Link(ref))
    analysis.note = analysis.note or ("" if deleted_at(install) else text_at(install, "status.version"))
    return analysis


async def _own(install: Obj, app: Obj | None, failure: Failure | None, reader: Reader) -> Analysis:
    is_copied = failure is None or failure.field != "status.conditions" or "usefulErrorMessage" in failure.text
    if app and is_copied:
        return _mirror(install, app, failure)
    if failure:
        return await report(failure, reader)
    return await under_way(install, reader) if condition(install).type == RECONCILING else Analysis()


async def _selection(failure: Failure | None, reader: Reader) -> Analysis | None:
    """None unless the error is the install's own, from choosing a Package."""
    if failure is None or failure.stage or failure.tool:
        return None
    lead = f"{failure.ref.brief} cannot select a Package"
    cause, missing = await asyncio.gather(
        Scene(failure, reader).explain("selection"), check_references(failure, reader, lead)
    )
    if cause is None:
        return None
    own = finding(failure, cause) if cause.outdated else cause.finding(failure.ref, lead, failure.evidence)
    return Analysis(note="no Package chosen", findings=[own, *missing], links=[*cause.links])


def _mirror(install: Obj, app: Obj, failure: Failure | None) -> Analysis:
    """The App knows better than the copy of its status."""
    analysis = Analysis(mirrors=condition(install).type != SUCCEEDED)
    if failure and condition(app).type == SUCCEEDED:
        analysis.findings.append(finding(failure, already_fixed("its App has since succeeded")))
    elif is_remote(app) and condition(app).type == SUCCEEDED and not pause_of(app):
        analysis.findings += remote_success(app).findings  # The walk hands up no remarks.
    return analysis
