"""Putting an object's error into its Analysis, together with what the objects behind the error turn up."""

import asyncio
from dataclasses import replace

from bot.causes.cause import Cause, already_fixed
from bot.core.analysis import Analysis
from bot.core.findings import Finding
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import listed
from bot.systems.carvel.cleanup import with_way_out
from bot.systems.carvel.errors import explain_failure, finding, lead, unrecognised
from bot.systems.carvel.kinds import REPOSITORY
from bot.systems.carvel.references import check_references, reported_missing
from bot.systems.carvel.rules import Rule
from bot.systems.carvel.status import Failure, Stage


async def report(failure: Failure, reader: Reader) -> Analysis:
    cause, missing = await asyncio.gather(
        explain_failure(failure, reader), check_references(failure, reader, lead(failure))
    )
    analysis = Analysis(note=f"{failure.stage or 'reconcile'} failed")
    if cause is None:
        if not reported_missing(failure):
            analysis.findings.append(unrecognised(failure))
    elif cause.rule == Rule.RESOURCE_NOT_READY:
        analysis.note = f"{failure.stage} timed out" if "it timed out" in cause.problem else analysis.note
        analysis.links += cause.links
        analysis.findings.append(replace(finding(failure, cause), symptom=True))
    else:
        trace(analysis, cause, finding(failure, cause))
    # Once its ServiceAccount is gone, whatever else kapp says is beside the point.
    lost_identity = cause is None and failure.stage in (Stage.DEPLOY, Stage.DELETE)
    analysis.findings = [*missing, *analysis.findings] if lost_identity else [*analysis.findings, *missing]
    if failure.stage is Stage.DELETE and failure.ref.kind != REPOSITORY.kind:
        analysis.findings = [await with_way_out(found, failure, reader) for found in analysis.findings]
    return analysis


def trace(analysis: Analysis, cause: Cause, own: Finding) -> None:
    analysis.findings.append(own)
    analysis.links += cause.links


def excuse_if_recovered(analysis: Analysis, failure: Failure, awaited: list[Ref]) -> None:
    """kapp gave up on resources that may have come right since."""
    names = listed((ref.brief for ref in awaited), most=2)
    analysis.if_recovered = finding(
        failure, already_fixed(f"kapp gave up waiting for {names}, which has since become ready")
    )
