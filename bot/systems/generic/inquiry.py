"""Why an object is not healthy: everything around it is read at once, and the best explanation is put first."""

import asyncio
from datetime import datetime
from typing import NamedTuple

from bot.causes.dependencies import check_references, read_references
from bot.causes.explain import explain
from bot.causes.transfer import Transfer
from bot.core.analysis import Analysis
from bot.core.findings import Finding, Verdict
from bot.core.kinds import SECRET
from bot.core.objects import Obj, created_at, deleted_at, map_at, namespace_of, text_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.inspection import patience
from bot.inspection.children import children_of, links_to
from bot.inspection.controllers import Controller, left_out_of_dump
from bot.inspection.groups import is_built_in
from bot.inspection.guessing import guess_controller
from bot.inspection.patience import elapsed
from bot.inspection.reports import Report, current_warnings
from bot.inspection.status.reading import Reading
from bot.inspection.status.vocabulary import Tone, runs_to_completion
from bot.inspection.words import lexicon, words
from bot.systems.generic import findings

_ADDRESS_WORDS = lexicon("endpoint image repo repository server uri url")


class _Facts(NamedTuple):
    obj: Obj
    reading: Reading
    reports: dict[Report, str]
    """Each with the rule for it, should no other understand it."""
    controller: Controller
    now: datetime
    alone: bool
    """It was saved without its controller, and with no warning about it."""

    @property
    def is_new(self) -> bool:
        """So new that what it refers to may be on its way."""
        created = created_at(self.obj)
        return created is not None and self.now - created <= patience.MOMENT

    def failing(self, report: Report | None) -> Finding:
        headline = self.reading.headline
        signal = headline if headline and headline.tone is not Tone.GOOD else None
        rule = self.reports[report] if report else "generic.failing"
        return self.with_log(findings.failing(self.obj, rule, signal, report))

    def with_log(self, finding: Finding) -> Finding:
        return finding.extended(fixes=[self.controller.read_log]) if self.controller.workload else finding


async def inquire(obj: Obj, reading: Reading, reader: Reader) -> Analysis:
    async def owned() -> list[Obj]:
        return [] if is_built_in(Ref.of(obj).group) else await children_of(obj, reader, reading.messages)

    children, references, facts = await asyncio.gather(
        owned(), read_references(obj, reader), _gather(obj, reading, reader)
    )
    said = [report.evidence for report in facts.reports]
    needs, shared = await asyncio.gather(check_references(obj, reader, references, said), _shared_cause(facts, reader))
    analysis = Analysis(findings=[*needs.blamed]) if needs.blamed else shared
    analysis.details = list(dict.fromkeys([*(signal.evidence(obj) for signal in reading.signals[:5]), *said]))
    analysis.links += links_to(children)
    if deleted_at(obj):
        analysis.findings += [facts.failing(report) for report in facts.reports if report.firm][:1]
        return analysis
    analysis.links += needs.links
    if reading.verdict is Verdict.FAILING or not facts.is_new:
        analysis.findings += needs.noticed
    if not any(finding.rule == "api.already-fixed" for finding in analysis.findings):
        analysis.findings += filter(None, [_symptom(facts)])
    return analysis


async def _gather(obj: Obj, reading: Reading, reader: Reader) -> _Facts:
    events, controller = await asyncio.gather(reader.events(obj), guess_controller(obj, reader))
    stated = (
        Report(signal.message, signal.evidence(obj), firm=signal.tone is Tone.FAILED)
        for signal in reading.signals[:5]
        if signal.message and signal.tone not in (Tone.GOOD, Tone.DOUBTFUL)
    )
    reports = dict.fromkeys(stated, "generic.failing")
    reports |= dict.fromkeys(current_warnings(obj, events, reader.now)[:3], "generic.warning-event")
    reports |= dict.fromkeys((await controller.errors_about(obj, reader))[:1], "generic.controller-error")
    alone = "generic.warning-event" not in reports.values() and await left_out_of_dump(controller, obj, reader)
    return _Facts(obj, reading, reports, controller, reader.now, alone)


async def _shared_cause(facts: _Facts, reader: Reader) -> Analysis:
    obj, ref = facts.obj, Ref.of(facts.obj)
    # While an object starts, its controller often cannot reach it yet, and says so.
    starting = facts.reading.verdict is Verdict.PROGRESSING and elapsed(created_at(obj), facts.now) <= patience.START
    reports = [report for report in facts.reports if report.firm or not starting]
    messages = (report.message for report in reports)
    causes = await asyncio.gather(*(explain(text, obj, reader, _transfer_in(obj, text)) for text in messages))
    lead = f"{ref.brief} cannot be deleted" if deleted_at(obj) else f"{ref.brief} is failing"
    found = (cause.analysis(ref, lead, report.evidence) for cause, report in zip(causes, reports, strict=True) if cause)
    return next(found, Analysis())


def _symptom(facts: _Facts) -> Finding | None:
    """None where the life cycle says it all: the object has no status, or one for an earlier spec."""
    obj, reading, headline = facts.obj, facts.reading, facts.reading.headline
    firm = [report for report in facts.reports if report.firm]
    if reading.verdict is Verdict.FAILING:
        return facts.failing(next(iter([*firm, *facts.reports]), None))
    # The status of an earlier generation may hold an error that the change has mended.
    if (current := [report for report in firm if facts.reports[report] != "generic.failing"]) and not facts.is_new:
        return facts.failing(current[0])
    if reading.silent or (reading.behind is not None and not (headline and headline.tone is Tone.BUSY)):
        return None
    if headline is None or headline.tone is Tone.GOOD:
        return findings.unreadable(obj)
    if headline.tone is Tone.DOUBTFUL:
        return facts.with_log(findings.doubtful(obj, headline))
    # An object with no creation time was written by hand, and so were the times in it.
    for signal in reading.signals if created_at(obj) and not runs_to_completion(obj["kind"]) else ():
        if signal.tone is not Tone.DOUBTFUL and (waited := elapsed(signal.since, facts.now)) > patience.CLOUD:
            return facts.with_log(findings.long_wait(obj, signal, waited, alone=facts.alone))
    return findings.quoted(obj, "generic.progressing", Verdict.PROGRESSING, "is in progress", headline)


def _transfer_in(obj: Obj, message: str) -> Transfer:
    """The address in the spec that a message is about, and the Secret beside it."""
    spec = map_at(obj, "spec")
    for holder in (spec, *(value for value in spec.values() if isinstance(value, dict))):
        for key, address in holder.items():
            is_address = isinstance(address, str) and _ADDRESS_WORDS.intersection(words(key)[-1:])
            if is_address and address and address in message:
                secret = text_at(holder, "secretRef.name")
                return Transfer(address, login=SECRET.ref(secret, namespace_of(obj)) if secret else None)
    return Transfer()
