"""The rule records and the error signatures agree with the code and the manual."""

import re
from pathlib import Path
from pkgutil import resolve_name

import pytest

import bot
from bot.causes.signatures import sightings, signatures_in
from bot.core.rulebook import rules_in, terms_in
from bot.service.verbs.explain import explain
from tests.support.rule_tables import PAGES, with_tables

ROOT = Path(__file__).parent.parent


def packages_with(name):
    return sorted(".".join(path.parent.relative_to(ROOT).parts) for path in (ROOT / "bot").rglob(name))


SIGNATURES = [(package, one) for package in packages_with("signatures.yaml") for one in signatures_in(package)]
RECORDED = {rule for package in packages_with("rules.yaml") for rule in rules_in(package)}
FAMILIES = "|".join({rule.partition(".")[0] for rule in RECORDED})
RULE_ID = rf'"((?:{FAMILIES})\.(?!(?:io|sh|authorization|values|parameters)")[a-z-]+)"'
USED = {rule for path in (ROOT / "bot").rglob("*.py") for rule in re.findall(RULE_ID, path.read_text())}
USED |= {signature.rule for _, signature in SIGNATURES}


def test_no_rule_id_is_mistyped():
    assert set() == USED - RECORDED


@pytest.mark.parametrize("package", packages_with("rules.yaml"))
def test_every_rule_has_its_record_and_its_table(package):
    assert set(rules_in(package)) <= USED
    assert all(all(record) for record in rules_in(package).values())
    assert any(f"<!-- rules: {package} -->" in page.read_text() for page in PAGES)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_tables_are_current(page):
    assert with_tables(page.read_text()) == page.read_text(), "run `make docs`"


@pytest.mark.parametrize(("package", "signature"), SIGNATURES, ids=[signature.rule for _, signature in SIGNATURES])
def test_a_signature_knows_its_examples_in_its_own_context_alone(package, signature):
    assert signature.examples
    assert any(signature.rule in rules_in(known) for known in (package, "bot.causes"))
    assert callable(resolve_name(f"{package}.{signature.then}")) if signature.then else signature.problem
    for example in signature.examples:
        assert re.search(signature.pattern, example)
        # Only a signature that may decline, through its `then`, may stand in the way of a later one.
        seen = [one.signature for one in sightings(package, signature.context[:1], example)]
        assert [one for one in seen if one == signature or not one.then][:1] == [signature]
        assert list(sightings(package, ["another tool"], example)) == []


def test_every_term_is_found_by_each_of_its_names_and_cites_rules_that_exist():
    packages = (
        ".".join(path.parent.parts[path.parts.index("bot") :]) for path in Path(bot.__file__).parent.rglob("terms.yaml")
    )
    terms = [term for package in packages for term in terms_in(package)]

    assert len(terms) > 50
    for term in terms:
        assert [explain(name).term for name in (term.name, *term.also)] == [term] * (1 + len(term.also))
