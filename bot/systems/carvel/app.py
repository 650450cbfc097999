"""Apps and PackageRepositories, which both fetch, template and deploy."""

import asyncio

from bot.causes.cause import already_fixed
from bot.core.analysis import Analysis, Remark
from bot.core.findings import Evidence, Finding, Verdict
from bot.core.kinds import SECRET
from bot.core.objects import Obj, deleted_at, int_at
from bot.core.reader import Listing, Reader, both
from bot.core.ref import Ref
from bot.core.wording import listed
from bot.inspection.inventory import link_to
from bot.systems.carvel.errors import finding, report
from bot.systems.carvel.inventory import Inventory, follow, inventory_of, resources_in
from bot.systems.carvel.kinds import APP, INSTALL
from bot.systems.carvel.lifecycle import last_resort, pause_of
from bot.systems.carvel.losses import lost_resources
from bot.systems.carvel.package import template_at_fault
from bot.systems.carvel.references import lost_references
from bot.systems.carvel.remote import remote_success
from bot.systems.carvel.status import (
    DELETION,
    RECONCILING,
    SUCCEEDED,
    Failure,
    condition,
    failure_of,
    is_remote,
    running_output,
)

# For other groups, kapp may have been told to wait for conditions that mean nothing here.
_JUDGED_AS_BY_KAPP = ("", "apps", "batch", APP.group, INSTALL.group)
_SEVERAL_FAILURES = 3


async def analyze_app(obj: Obj, reader: Reader) -> Analysis:
    failure, state, analysis = failure_of(obj), condition(obj).type, Analysis()
    if deleted_at(obj):
        return await _deletion(obj, failure if state in DELETION else None, reader)
    if failure:
        return await _failing(failure, reader)
    # A sound App says Reconciling for a moment on every sync.
    is_routine = int_at(obj, "status.consecutiveReconcileSuccesses") > 0 and "---- " not in running_output(obj)
    if state == RECONCILING and not is_routine:
        analysis = await under_way(obj, reader)
    elif is_remote(obj) and state in (SUCCEEDED, RECONCILING):
        analysis = remote_success(obj)
    deployed, missing = await both(reader, _deployed(obj, reader), lost_references(obj, reader))
    analysis.findings += [*missing, *(await lost_resources(obj, deployed, reader) if _deploys_here(obj) else ())]
    return follow(analysis, deployed) if _deploys_here(obj) else analysis


async def under_way(obj: Obj, reader: Reader) -> Analysis:
    ref, (_, waiting, latest) = Ref.of(obj), running_output(obj).rpartition("---- waiting on")
    pending = "\n".join(line for line in latest.splitlines() if waiting and "ongoing:" in line)
    awaited = listed((resource.brief for resource in await resources_in(pending, reader)), most=3)
    progress = f": kapp is waiting for {awaited}" if awaited else ", with no error so far"
    evidence = [Evidence.at(obj, "status.deploy.stdout", pending), Evidence.of_condition(obj, condition(obj))]
    summary = f"{ref.brief} is reconciling{progress}."
    found = Finding("carvel.reconciling", ref, summary, evidence, state=Verdict.PROGRESSING, symptom=True)
    return Analysis(note="reconciling", findings=[found])


async def _failing(failure: Failure, reader: Reader) -> Analysis:
    obj = failure.obj
    analysis, template = await asyncio.gather(report(failure, reader), template_at_fault(failure, reader))
    analysis.details += template
    if condition(obj).type == RECONCILING:
        analysis.note += ", retrying"
    if (failures := int_at(obj, "status.consecutiveReconcileFailures")) >= _SEVERAL_FAILURES:
        analysis.details.append(Evidence.at(obj, "status.consecutiveReconcileFailures", str(failures)))
    if _gave_up_waiting(analysis) and (awaited := [link.ref for link in analysis.links]):
        reads = await asyncio.gather(*map(reader.get, awaited))
        if all(read.obj and Ref.of(read.obj).group in _JUDGED_AS_BY_KAPP for read in reads):
            change = (
                f"kapp gave up waiting for {listed((ref.brief for ref in awaited), 2)}, which has since become ready"
            )
            analysis.if_recovered = finding(failure, already_fixed(change))
    # Looking for kapp's record takes four reads, which pay only where the cause may lie in what was deployed.
    is_worthwhile = Inventory.of_app(obj).label or _gave_up_waiting(analysis) or pause_of(obj)
    return follow(analysis, await _deployed(obj, reader) if is_worthwhile else Listing())


async def _deletion(obj: Obj, failure: Failure | None, reader: Reader) -> Analysis:
    """Follows what kapp has deleted and still waits for."""
    analysis = await report(failure, reader) if failure else Analysis()
    if is_remote(obj) or (failure and not _gave_up_waiting(analysis)):
        return analysis
    inventory = await inventory_of(obj, reader)
    listing = await inventory.find(reader, (kind for kind in inventory.kinds if kind.key != SECRET.key), optional=True)
    held = [link_to(Ref.of(item)) for item in listing.items if deleted_at(item)]
    return Analysis(links=held, remark=Remark(fixes=last_resort(obj))) if held else analysis


async def _deployed(obj: Obj, reader: Reader) -> Listing:
    if not _deploys_here(obj):
        return Listing()
    inventory = await inventory_of(obj, reader)
    return await inventory.find(reader, inventory.fallible)


def _deploys_here(obj: Obj) -> bool:
    return obj["kind"] == APP.kind and not is_remote(obj)


def _gave_up_waiting(analysis: Analysis) -> bool:
    return any(found.rule == "carvel.resource-not-ready" for found in analysis.findings)
