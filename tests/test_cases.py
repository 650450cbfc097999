"""Every case gets its answer, and every rule has a case and a line in the docs."""

from importlib import import_module
from pathlib import Path

import pytest

from tests.support.cases import all_cases

ROOT = Path(__file__).parent.parent
RULE_MODULES = [".".join(path.relative_to(ROOT).with_suffix("").parts) for path in (ROOT / "bot").rglob("rules.py")]


@pytest.mark.parametrize("case", all_cases(), ids=lambda case: case.id)
async def test_case(case, tmp_path_factory):
    case.check(await case.diagnose(tmp_path_factory.getbasetemp() / case.id))


@pytest.mark.parametrize("module", sorted(RULE_MODULES))
def test_every_rule_has_a_case(module):
    covered = {rule for case in all_cases() for rule in (case.expect.get("rule"), *case.expect.get("also", []))}
    assert {rule.value for rule in import_module(module).Rule} - covered == set()


@pytest.mark.parametrize("module", sorted(RULE_MODULES))
def test_every_rule_is_documented(module):
    manual = "".join(page.read_text() for page in (ROOT / "docs" / "systems").glob("*.md"))
    assert [rule.value for rule in import_module(module).Rule if f"`{rule.value}`" not in manual] == []
