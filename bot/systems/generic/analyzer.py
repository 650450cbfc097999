"""Reads an object's status by convention, and looks further only where that leaves a question."""

from datetime import datetime

from bot.causes.dependencies import check_references, read_references
from bot.core import kinds
from bot.core.analysis import Analysis, Link, Role
from bot.core.findings import Fix, Unchecked, Verdict
from bot.core.objects import Obj, deleted_at, map_at, text_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.team_rules import Judgement
from bot.core.wording import clip
from bot.inspection.children import servers_of
from bot.inspection.groups import is_built_in
from bot.inspection.inventory import follow_inventory
from bot.inspection.lifecycle import Expectation, Lag, Lifecycle, expectation_by_definition
from bot.inspection.status.reading import Reading, read_status
from bot.inspection.status.signals import Signal, Weight
from bot.inspection.status.vocabulary import Tone
from bot.systems.generic import findings
from bot.systems.generic.inquiry import inquire

# The built-in kinds that some controller must report on. The others work by existing.
_REPORTED_ON = {kind.key for kind in (kinds.API_SERVICE, kinds.CRD, kinds.NODE, kinds.VOLUME)}
_TONES = {Verdict.HEALTHY: Tone.GOOD, Verdict.PROGRESSING: Tone.BUSY, Verdict.FAILING: Tone.FAILED}
_NO_RULES = Unchecked(
    "Faults that a custom resource's status does not show, and children that it neither owns nor lists",
    "kubewhy has no rules for its operator.",
)


def _lag(obj: Obj, now: datetime) -> Lag | None:
    """An object that a controller does not report on may look like one that it has not reached."""
    ref = Ref.of(obj)
    if is_built_in(ref.group) and ref.key not in _REPORTED_ON:
        return None
    reading = read_status(obj)
    return Lag.NO_STATUS if reading.silent else None if reading.behind is None else Lag.BEHIND


async def _expects_status(obj: Obj, reader: Reader) -> Expectation:
    if (judgement := reader.team_rules.judgement(obj, reader)) and judgement.verdict:
        return Expectation.NEVER
    return Expectation.PERHAPS if is_built_in(Ref.of(obj).group) else await expectation_by_definition(obj, reader)


LIFECYCLE = Lifecycle(lag=_lag, expects_status=_expects_status)


async def analyze(obj: Obj, reader: Reader) -> Analysis:
    judgement = reader.team_rules.judgement(obj, reader)
    reading = _as_judged(read_status(obj), judgement) if judgement else read_status(obj)
    analysis = await _analysis(obj, reading, reader)
    ref = Ref.of(obj)
    if not (is_built_in(ref.group) or judgement):
        analysis.unchecked.append(_NO_RULES)
    if reading.headline and reading.verdict is not Verdict.HEALTHY and not deleted_at(obj):
        analysis.note = clip(reading.headline.label, 60)
    return analysis


def _as_judged(reading: Reading, judgement: Judgement) -> Reading:
    """A team's verdict replaces that of the conventions, which still find the messages."""
    if (
        judgement.verdict is None
        and reading.verdict is not Verdict.HEALTHY
        and (reading.silent or reading.verdict is not Verdict.UNKNOWN)
    ):
        return reading
    verdict = judgement.verdict or Verdict.PROGRESSING
    others = [signal for signal in reading.signals if signal.tone not in (Tone.GOOD, Tone.DOUBTFUL)]
    message = judgement.message or next(iter(reading.messages), "")
    since = max((signal.since for signal in others if signal.since), default=None)
    headline = Signal(_TONES[verdict], Weight.SUMMARY, "status", judgement.label, message, since)
    return Reading(
        verdict,
        [headline, *others * (verdict is Verdict.FAILING)],
        behind=None if judgement.verdict else reading.behind,
    )


async def _analysis(obj: Obj, reading: Reading, reader: Reader) -> Analysis:
    ref = Ref.of(obj)
    if deleted_at(obj):
        return await inquire(obj, reading, reader)
    if reading.verdict is Verdict.PAUSED:
        # Only its status says so: the life cycle has found no switch.
        fix = Fix("Its spec or its Events should show what paused it.", ref.kubectl("describe"))
        paused = findings.quoted(obj, LIFECYCLE.rules.paused, Verdict.PAUSED, "is paused", reading.signals[0], fix)
        return Analysis(Verdict.PAUSED, "paused", [paused])
    if is_built_in(ref.group):
        return await _built_in(obj, reading, reader)
    if reading.verdict is Verdict.HEALTHY:
        analysis = Analysis(links=await servers_of(obj, reader))
        follow_inventory(obj, analysis)
        return analysis
    if reading.silent and ref.kind.endswith("Template"):
        return Analysis()  # What it refers to is looked up wherever it is used.
    if reading.silent and await expectation_by_definition(obj, reader) is Expectation.NEVER:
        return await _by_references(obj, reader)
    return await inquire(obj, reading, reader)


async def _built_in(obj: Obj, reading: Reading, reader: Reader) -> Analysis:
    ref = Ref.of(obj)
    key = ref.group, ref.kind
    if reading.verdict is Verdict.HEALTHY or (reading.verdict is Verdict.UNKNOWN and key not in _REPORTED_ON):
        return Analysis()
    if key != kinds.API_SERVICE.key or not (service := map_at(obj, "spec.service")):
        return await inquire(obj, reading, reader)
    # Its Service is the platform's, so it is reached as machinery and not as a tenant's reference.
    analysis = await inquire(obj | {"spec": {}}, reading, reader)
    backend = kinds.SERVICE.ref(text_at(service, "name"), text_at(service, "namespace"))
    analysis.links.append(Link(backend, Role.MACHINERY))
    return analysis


async def _by_references(obj: Obj, reader: Reader) -> Analysis:
    """With no status to speak for it, a fault shows only in what it refers to."""
    needs = await check_references(obj, reader, await read_references(obj, reader), ())
    return Analysis(findings=needs.noticed, links=needs.links)
