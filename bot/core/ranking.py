"""How an object's own findings combine with those below it, and which comes first."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.core.analysis import Analysis, Link, Obstruction, Role
from bot.core.findings import Finding, Verdict, worst
from bot.core.ref import Ref
from bot.core.wording import SUMMARY_LIMIT, clip_sentences


class Outcome(NamedTuple):
    """The verdict on an object together with all below it, root cause first."""

    state: Verdict = Verdict.HEALTHY
    findings: tuple[Finding, ...] = ()
    blind: bool = False
    """A child is unread."""

    @property
    def verdict(self) -> Verdict:
        return worst(self.state, Verdict.UNKNOWN) if self.blind else self.state


def across(link: Link, outcome: Outcome) -> Outcome:
    """What a linked object's result means for the object that links to it."""
    blind = link.role is Role.CHILD and outcome.blind
    if outcome.state in link.tolerate or outcome.state in (Verdict.HEALTHY, Verdict.UNKNOWN):
        why_blind = tuple(found for found in outcome.findings if blind and found.state is Verdict.UNKNOWN)
        return Outcome(findings=why_blind, blind=blind)
    findings = (
        replace(found, alike=(*found.alike, *link.stands_for))
        if link.stands_for and found.object == link.ref
        else found
        for found in outcome.findings
        if found.state not in link.tolerate
    )
    return Outcome(outcome.state, tuple(findings), blind)


def settle(analysis: Analysis, linked: Sequence[tuple[Ref, Outcome]]) -> Outcome:
    """The object's own causes come first, then those below it. Symptoms stay only while nothing explains them."""
    below = _together([outcome for _, outcome in linked])
    blind = analysis.blind or below.blind
    own = _said(analysis, below.state, blind=blind) if analysis.is_conditional else analysis.findings
    if not own and not below.findings and analysis.state is not Verdict.UNKNOWN:  # Nearly every object.
        return Outcome(worst(analysis.state, below.state), (), blind)
    own = [_explained(finding, linked) for finding in own]
    state = worst(analysis.state, *(finding.state for finding in own))
    explaining = [*below.findings, *(finding for finding in own if not finding.symptom)]
    explained = max((finding.state.severity for finding in explaining), default=-1)
    own = [finding for finding in own if not finding.symptom or finding.state.severity > explained]
    if state is Verdict.UNKNOWN and not own and below.state is not Verdict.HEALTHY:
        state = below.state
    findings = _annotated(analysis, rank([*own, *below.findings]))
    if analysis.retries:
        findings = tuple(replace(found, retries=(*found.retries, *analysis.retries)) for found in findings)
    return Outcome(worst(state, below.state), findings, blind)


def rank(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """Gravest first, causes before symptoms, else in the order given. Findings of one cause become one."""
    groups: dict[tuple[str, str], list[Finding]] = {}
    for finding in sorted(findings, key=lambda finding: (-finding.state.severity, finding.symptom)):
        groups.setdefault(finding.identity, []).append(finding)
    return tuple(_folded(group) for group in groups.values())


def _together(siblings: Sequence[Outcome]) -> Outcome:
    """Among siblings, a cause that a rule understands comes before an error that none does."""
    if not siblings or (len(siblings) == 1 and siblings[0].state is Verdict.HEALTHY and not siblings[0].findings):
        return siblings[0] if siblings else Outcome()
    findings = sorted((found for outcome in siblings for found in outcome.findings), key=lambda f: not f.recognised)
    states = (outcome.state for outcome in siblings if outcome.state is not Verdict.UNKNOWN)
    return Outcome(worst(Verdict.HEALTHY, *states), rank(findings), any(outcome.blind for outcome in siblings))


def _said(analysis: Analysis, below: Verdict, *, blind: bool) -> list[Finding]:
    if below is not Verdict.HEALTHY:
        return analysis.findings
    causes = [finding for finding in analysis.findings if not finding.symptom]
    if blind and analysis.if_unread is not None:
        return [*causes, *analysis.if_unread]
    if analysis.if_recovered and not blind:
        return [analysis.if_recovered, *causes]
    return [*analysis.findings, *analysis.otherwise]


def _explained(finding: Finding, linked: Sequence[tuple[Ref, Outcome]]) -> Finding:
    """A fault counts as the reason only behind a link that the finding itself names."""
    if not finding.explained_by:
        return finding
    behind = _together([outcome for ref, outcome in linked if ref in finding.explained_by])
    if not behind.findings or (reason := behind.findings[0]).state is not Verdict.FAILING:
        return replace(finding, explained_by=(), effect="")
    return replace(reason.extended(finding.effect, evidence=finding.evidence), symptom=False)


def _annotated(analysis: Analysis, findings: tuple[Finding, ...]) -> tuple[Finding, ...]:
    if not findings or (cause := findings[0]).state is not Verdict.FAILING:
        return findings
    others = findings[1:]
    if analysis.remark and cause.found_at:  # Only a finding from further down has been given a place yet.
        cause = cause.extended(analysis.remark.sentence, fixes=analysis.remark.fixes)
    if analysis.obstruction and _obstructs(analysis.obstruction, cause):
        cause = _merged(cause, analysis.obstruction.finding)
        others = tuple(finding for finding in others if finding.identity != cause.identity)
    return cause, *others


def _obstructs(obstruction: Obstruction, cause: Finding) -> bool:
    _, rules, objects = obstruction
    return not (rules or objects) or cause.rule in rules or cause.object in objects


def _merged(cause: Finding, obstruction: Finding) -> Finding:
    return replace(
        obstruction,
        summary=f"{clip_sentences(cause.summary, SUMMARY_LIMIT - len(obstruction.summary) - 1)} {obstruction.summary}",
        evidence=(*cause.evidence, *obstruction.evidence),
        fixes=(*obstruction.fixes, *cause.fixes),
        state=cause.state,
    )


def _folded(group: list[Finding]) -> Finding:
    first = group[0]
    if len(group) == 1:
        return first
    others = dict.fromkeys(ref for finding in group for ref in (finding.object, *finding.alike))
    return replace(first, alike=tuple(ref for ref in others if ref != first.object))
