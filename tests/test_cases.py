"""Every case gets its answer, and every rule has a case."""

from pathlib import Path

import pytest

from bot.core.rulebook import rules_in
from tests.support.cases import all_cases

ROOT = Path(__file__).parent.parent
PACKAGES = [".".join(path.parent.relative_to(ROOT).parts) for path in (ROOT / "bot").rglob("rules.yaml")]


@pytest.mark.parametrize("case", all_cases(), ids=lambda case: case.id)
async def test_case(case, tmp_path_factory):
    case.check(await case.diagnose(tmp_path_factory.getbasetemp() / case.id))


@pytest.mark.parametrize("package", sorted(PACKAGES))
def test_every_rule_has_a_case(package):
    covered = {rule for case in all_cases() for rule in (case.expect.get("rule"), *case.expect.get("also", []))}
    assert set(rules_in(package)) - covered == set()
