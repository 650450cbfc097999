"""`explain`: what a rule, a reason or a term means. It reads no cluster."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from bot.core.errors import NoAnswer
from bot.core.findings import Diagnosis
from bot.core.rulebook import RuleRecord, Term, terms_in
from bot.core.team_rules import NO_TEAM_RULES, TeamRules
from bot.core.wording import listed, near_matches
from bot.service.answers import Answer
from bot.systems import rule_packages, rule_records

_MOST_RULES = 3


@dataclass(frozen=True)
class Explanation(Answer):
    term: Term | None
    rules: tuple[RuleRecord, ...]
    diagnosis: Diagnosis | None = None
    """Where it is about an object's cause."""


def explain(words: str, team_rules: TeamRules = NO_TEAM_RULES) -> Explanation:
    rules, terms = _rules(team_rules), [term for package in rule_packages() for term in terms_in(package)]
    if not words:
        raise NoAnswer("Give a rule's ID, or one of these:", ", ".join(term.name for term in terms))
    if named := [rules[word] for word in words.lower().split() if word in rules]:
        return Explanation(None, tuple(named[:_MOST_RULES]))
    asked = _stems(words)
    fits = [
        (len(name), len(alias), term)
        for term in terms
        for alias in (term.name, *term.also)
        if (name := _stems(alias)) <= asked
    ]
    if fits:
        term = max(fits, key=lambda fit: fit[:2])[2]
        return Explanation(term, tuple(rules[id_] for id_ in term.rules))
    by_id = [rule for rule in rules.values() if asked <= _stems(rule.id)]
    if found := by_id or [rule for rule in rules.values() if asked <= _stems(f"{rule.id} {rule.means} {rule.check}")]:
        return Explanation(None, tuple(found[:_MOST_RULES]))
    similar = near_matches(words, [*rules, *(alias for term in terms for alias in (term.name, *term.also))])
    hint = f" Did you mean {listed(similar, last='or')}?" if similar else " For what I can explain, ask: explain"
    raise NoAnswer(f'I can\'t tell what "{words}" means.{hint}')


def explain_cause(diagnosis: Diagnosis, team_rules: TeamRules) -> Explanation:
    rules = (_rules(team_rules).get(finding.rule) for finding in diagnosis.findings[:1])
    return Explanation(None, tuple(filter(None, rules)), diagnosis)


def _rules(team_rules: TeamRules) -> dict[str, RuleRecord]:
    return {**rule_records(), **team_rules.records}


def _stems(text: str) -> set[str]:
    """So that "rendering Compositions" is "render a composition"."""
    words: Iterable[str] = re.findall(r"[a-z0-9]+", text.lower())
    return {re.sub(r"(?<=\w{3})(?:g?ing|ed|ies|y|es|e|s)$", "", word) for word in words if word not in ("a", "an", "s")}
