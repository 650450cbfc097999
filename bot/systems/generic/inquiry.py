"""Why an object is not healthy: everything around it is read at once, and the best explanation is put first."""

import asyncio
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot.causes.cause import Cause
from bot.causes.explain import explain
from bot.causes.rules import Rule as SharedRule
from bot.core.analysis import Analysis, Link, Role
from bot.core.findings import Finding, Verdict
from bot.core.kinds import DEPLOYMENT
from bot.core.objects import Obj, created_at, deleted_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import clip
from bot.systems.generic import findings
from bot.systems.generic.children import children_of, links_to
from bot.systems.generic.controller import controller_of, logged_about
from bot.systems.generic.dependencies import check_references, read_references
from bot.systems.generic.groups import is_built_in
from bot.systems.generic.references import transfer_in
from bot.systems.generic.reports import Report, event_reports, log_reports, status_reports
from bot.systems.generic.rules import Rule
from bot.systems.generic.status import Reading
from bot.systems.generic.vocabulary import Tone, runs_to_completion

GRACE = timedelta(minutes=10)
"""How long a controller may take to report, to clean up, or to make what its spec names."""
PATIENCE = timedelta(hours=2)
"""How long work may be under way. Cloud databases and clusters take most of an hour."""


@dataclass(frozen=True, slots=True)
class _Facts:
    obj: Obj
    reading: Reading
    reports: list[Report]
    controller: Obj | None
    now: datetime

    def overdue(self, since: datetime | None, limit: timedelta = GRACE) -> timedelta | None:
        return self.now - since if since and self.now - since > limit else None

    @property
    def firm_report(self) -> Report | None:
        return next((report for report in self.reports if report.firm), None)


async def inquire(obj: Obj, reading: Reading, reader: Reader) -> Analysis:
    async def owned() -> list[Obj]:
        return [] if is_built_in(Ref.of(obj).group) else await children_of(obj, reader, reading.messages)

    children, references, events, controller, logged = await asyncio.gather(
        owned(),
        read_references(obj, reader),
        event_reports(obj, reader),
        controller_of(obj, reader),
        logged_about(obj, reader),
    )
    facts = _Facts(obj, reading, [*status_reports(obj, reading), *events, *log_reports(logged)], controller, reader.now)
    said = [report.evidence for report in facts.reports]
    needs, cause = await asyncio.gather(check_references(obj, reader, references, said), _shared_cause(facts, reader))

    details = dict.fromkeys([*(signal.evidence(obj) for signal in reading.signals[:5]), *said, *logged])
    analysis = Analysis(findings=[*needs.blamed], details=list(details))
    if deleted_at(obj):
        analysis.links = links_to([child for child in children if deleted_at(child)])
    else:
        analysis.links = [*links_to(children), *needs.links]
    if cause and not needs.blamed:
        _add_cause(analysis, obj, *cause)
    if deleted_at(obj):
        analysis.findings = _with_deletion(facts, analysis.findings)
        return analysis
    if reading.verdict is Verdict.FAILING or not _is_new(facts):
        analysis.findings += needs.noticed
    suspected = reading.silent or reading.behind is not None
    if suspected and controller is None and not is_built_in(Ref.of(obj).group):
        await reader.list(DEPLOYMENT)  # Already read: this notes in the answer what hid the controller, if anything.
    if suspected and controller and findings.is_down(controller):
        _blame_controller(analysis, findings.controller_down(obj, reading, controller), Ref.of(obj))
    elif not any(finding.rule == SharedRule.ALREADY_FIXED for finding in analysis.findings):
        analysis.findings.append(_symptom(facts))
    return analysis


async def _shared_cause(facts: _Facts, reader: Reader) -> tuple[Cause, Report] | None:
    # While an object starts, its controller often cannot reach it yet, and says so.
    reports = [report for report in facts.reports if report.firm or not _is_starting(facts)]
    causes = await asyncio.gather(
        *(explain(report.text, facts.obj, reader, transfer_in(facts.obj, report.text)) for report in reports)
    )
    return next(((cause, report) for cause, report in zip(causes, reports, strict=True) if cause), None)


def _add_cause(analysis: Analysis, obj: Obj, cause: Cause, report: Report) -> None:
    ref = Ref.of(obj)
    lead = f"{ref.brief} cannot be deleted" if deleted_at(obj) else f"{ref.brief} is failing"
    analysis.findings.append(cause.finding(ref, lead, report.evidence))
    analysis.links += cause.links


def _blame_controller(analysis: Analysis, down: Finding, served: Ref) -> None:
    if down.symptom:
        effect = f"That is the controller, so nothing reconciles {clip(served.brief, 70)}."
        down = replace(down, symptom=False, explained_by=(down.object,), effect=effect)
        analysis.links.append(Link(down.object, Role.MACHINERY))
    analysis.findings.insert(0, down)


def _is_new(facts: _Facts) -> bool:
    """So new that what it refers to may be on its way."""
    created = created_at(facts.obj)
    return created is not None and not facts.overdue(created, GRACE / 5)


def _is_starting(facts: _Facts) -> bool:
    return facts.reading.verdict is Verdict.PROGRESSING and not facts.overdue(created_at(facts.obj))


def _with_deletion(facts: _Facts, causes: list[Finding]) -> list[Finding]:
    obj, report = facts.obj, facts.firm_report
    if overdue := facts.overdue(deleted_at(obj)):
        held = findings.deleting(obj, overdue, report or next(iter(facts.reports), None), facts.controller)
        return [*(replace(cause, evidence=[*cause.evidence, *held.evidence[:2]]) for cause in causes), held]
    failed = [findings.failing(obj, facts.reading.headline, report, facts.controller)] if report else []
    return [*causes, *failed, findings.deleting(obj, None, None, facts.controller)]


def _symptom(facts: _Facts) -> Finding:
    obj, reading, controller = facts.obj, facts.reading, facts.controller
    headline = reading.headline if reading.headline and reading.headline.tone is not Tone.GOOD else None
    if reading.verdict is Verdict.FAILING:
        return findings.failing(obj, headline, facts.firm_report or next(iter(facts.reports), None), controller)
    # The status of an earlier generation may hold an error that the change has mended.
    current = [report for report in facts.reports if report.firm and report.rule is not Rule.FAILING]
    if current and not _is_new(facts):
        return findings.failing(obj, headline, current[0], controller)
    if reading.silent:
        return findings.no_status(obj, facts.overdue(created_at(obj)), controller)
    if reading.behind is not None and not (headline and headline.tone is Tone.BUSY):
        return findings.stale(obj, reading, controller)
    if headline is None:
        return findings.unreadable(obj)
    if headline.tone is Tone.DOUBTFUL:
        return findings.doubtful(obj, headline, controller)
    # An object with no creation time was written by hand, and so were the times in it.
    for signal in reading.signals if created_at(obj) and not runs_to_completion(obj["kind"]) else ():
        if signal.tone is not Tone.DOUBTFUL and (waited := facts.overdue(signal.since, PATIENCE)):
            return findings.stuck(obj, signal, waited, controller)
    return findings.progressing(obj, headline)
