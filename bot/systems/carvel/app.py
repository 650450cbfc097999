"""Apps and PackageRepositories, which both fetch, template and deploy."""

import asyncio

from bot.core.analysis import Analysis
from bot.core.findings import Evidence
from bot.core.objects import Obj, deleted_at, int_at
from bot.core.reader import Listing, Reader
from bot.core.ref import Ref
from bot.inspection.memo import once
from bot.systems.carvel.controller import check_controller, is_down, is_idle, is_neglected
from bot.systems.carvel.deploying import is_about_waiting
from bot.systems.carvel.inventory import Inventory, follow, inventory_of
from bot.systems.carvel.kinds import APP, INSTALL
from bot.systems.carvel.lifecycle import being_deleted, held_resources, pause_of, under_way
from bot.systems.carvel.package import template_at_fault
from bot.systems.carvel.references import lost_references
from bot.systems.carvel.remote import remote_success
from bot.systems.carvel.reporting import excuse_if_recovered, report
from bot.systems.carvel.rules import Rule
from bot.systems.carvel.status import DELETION, RECONCILING, Failure, condition, failure_of, is_remote, running_output

# For other groups, kapp may have been told to wait for conditions that mean nothing here.
_JUDGED_AS_BY_KAPP = ("", "apps", "batch", APP.group, INSTALL.group)
_SEVERAL_FAILURES = 3


async def analyze_app(obj: Obj, reader: Reader) -> Analysis:
    if pause := pause_of(obj):
        return _following(Analysis(note="paused", findings=[pause]), obj, await _deployed(obj, reader))
    failure = failure_of(obj)
    neglect = await check_controller(obj, reader) if is_neglected(obj, reader.now) else None
    if neglect and neglect.links:  # The controller is down, so all else is old news.
        return neglect
    if deleted_at(obj):
        return await _deletion(obj, failure, reader)
    if failure:
        return await _failing(failure, reader)
    if is_idle(obj, reader.now) and await once(reader, is_down, lambda: is_down(obj, reader)):
        return await check_controller(obj, reader)
    analysis = await _without_error(obj, neglect, reader)
    deployed, missing = await asyncio.gather(_deployed(obj, reader), lost_references(obj, reader))
    analysis.findings += missing
    return _following(analysis, obj, deployed)


def _following(analysis: Analysis, obj: Obj, deployed: Listing) -> Analysis:
    return follow(analysis, deployed) if obj["kind"] == APP.kind and not is_remote(obj) else analysis


async def _without_error(obj: Obj, neglect: Analysis | None, reader: Reader) -> Analysis:
    if condition(obj).type == RECONCILING and not _is_routine_sync(obj):
        return Analysis(note="reconciling", findings=[await under_way(obj, reader)])
    return neglect or (remote_success(obj) if is_remote(obj) else Analysis())


async def _failing(failure: Failure, reader: Reader) -> Analysis:
    analysis, deployed, template = await asyncio.gather(
        report(failure, reader), _deployed_before(failure, reader), template_at_fault(failure, reader)
    )
    analysis.details += template
    if condition(failure.obj).type == RECONCILING:
        analysis.note += ", retrying"
    if (failures := int_at(failure.obj, "status.consecutiveReconcileFailures")) >= _SEVERAL_FAILURES:
        analysis.details.append(Evidence.at(failure.obj, "status.consecutiveReconcileFailures", str(failures)))
    if _gave_up_waiting(analysis):
        awaited = [link.ref for link in analysis.links]
        reads = await asyncio.gather(*map(reader.get, awaited))
        if awaited and all(read.obj and Ref.of(read.obj).group in _JUDGED_AS_BY_KAPP for read in reads):
            excuse_if_recovered(analysis, failure, awaited)
    return follow(analysis, deployed)


async def _deletion(obj: Obj, failure: Failure | None, reader: Reader) -> Analysis:
    if failure is None or condition(obj).type not in DELETION:
        return await being_deleted(obj, reader)
    analysis, held = await asyncio.gather(report(failure, reader), held_resources(obj, reader))
    if held and _gave_up_waiting(analysis):
        return await being_deleted(obj, reader)
    return analysis


async def _deployed(obj: Obj, reader: Reader) -> Listing:
    if obj["kind"] != APP.kind or is_remote(obj):
        return Listing()
    inventory = await inventory_of(obj, reader)
    return await inventory.find(reader, inventory.fallible)


async def _deployed_before(failure: Failure, reader: Reader) -> Listing:
    """Looking for kapp's record takes four reads, which pay only where the cause lies in what was deployed."""
    if Inventory.of_app(failure.obj).label or is_about_waiting(failure):
        return await _deployed(failure.obj, reader)
    return Listing()


def _gave_up_waiting(analysis: Analysis) -> bool:
    return any(found.rule == Rule.RESOURCE_NOT_READY for found in analysis.findings)


def _is_routine_sync(obj: Obj) -> bool:
    """A sound App says Reconciling for a moment on every sync."""
    return int_at(obj, "status.consecutiveReconcileSuccesses") > 0 and "---- " not in running_output(obj)
