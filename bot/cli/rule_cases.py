"""Cases for a rule file: each is a folder with a `case.yaml` and a `snapshot`."""

from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ValidationError

from bot.cluster.files.documents import parse_documents
from bot.cluster.metering import Budget
from bot.cluster.scope import Scope
from bot.commands.typed import parse_typed
from bot.core.errors import NoAnswer
from bot.core.findings import Diagnosis, Verdict
from bot.core.team_rules import TeamRules
from bot.core.wording import listed
from bot.service.clusters import Cluster, open_source
from bot.service.diagnose import diagnose
from bot.service.target import find_target

_AnyOf = Annotated[list[str], BeforeValidator(lambda value: value if isinstance(value, list) else [value])]


class _Expected(BaseModel, coerce_numbers_to_str=True):
    verdict: Verdict
    rule: str = ""
    cause: _AnyOf = []
    says: list[_AnyOf] = []


class _Case(BaseModel):
    ask: str
    expect: _Expected


async def run_cases(folder: Path, rules: TeamRules) -> dict[str, str]:
    """What is wrong with each answer. It is empty for a right one."""
    if not (paths := sorted(folder.rglob("case.yaml"))):  # noqa: ASYNC240
        raise NoAnswer(f"There is no case.yaml under {folder}.")
    results = {}
    for path in paths:
        try:
            case = _case_at(path)
            command = parse_typed(case.ask)
            source = open_source(str(path.parent / "snapshot"), namespace=command.namespace)
            reader = Cluster("", source).reader(Scope(), Budget(), team_rules=rules)
            results[str(path.parent)] = _fault(await diagnose(await find_target(command, reader), reader), case.expect)
        except NoAnswer as error:
            results[str(path.parent)] = error.message
    return results


def _case_at(path: Path) -> _Case:
    try:
        return _Case.model_validate(next(iter(parse_documents(path.read_bytes(), str(path), as_kubectl=False)), None))
    except ValidationError as error:
        first = error.errors()[0]
        raise NoAnswer(f"{'.'.join(map(str, ('case.yaml', *first['loc'])))}: {first['msg']}.") from None


def _fault(found: Diagnosis, expected: _Expected) -> str:
    cause = found.cause
    rule, summary = (cause.rule, cause.summary) if cause else ("none", "")
    blamed = f"{cause.object.kind}/{cause.object.namespace}/{cause.object.name}" if cause else "none"
    unsaid = [choices[0] for choices in expected.says if not any(one.lower() in summary.lower() for one in choices)]
    checks = (
        (found.verdict is expected.verdict, f"the verdict is {found.verdict}, not {expected.verdict}."),
        (expected.rule in ("", rule), f"the rule is {rule}, not {expected.rule}."),
        (any(fnmatchcase(blamed, one) for one in expected.cause or ["*"]), f"the cause is {blamed}."),
        (not unsaid, f"it does not say {listed(unsaid)}."),
    )
    return next((f"{fault} {summary}".strip() for holds, fault in checks if not holds), "")
