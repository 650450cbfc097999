"""Rule files, checked. Every fault is named with its line."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import yaml
from pydantic import ValidationError

from bot.cluster.files.documents import decoded, parse_documents
from bot.core.errors import NoAnswer
from bot.core.ref import Ref
from bot.systems import rule_records
from bot.team_rules.book import Book
from bot.team_rules.entries import RuleFile
from bot.team_rules.expressions import Unevaluated
from bot.team_rules.health import judged
from bot.team_rules.signatures import Signatures

_LIMIT = 2**20

_Fault = tuple[Sequence[str | int], str]


def load_rules(paths: Sequence[str], read: Callable[[Path], bytes] = Path.read_bytes) -> Book:
    files: list[RuleFile] = []
    for path in paths:
        try:
            files.append(_checked(read(Path(path)), path, files))
        except OSError as error:
            raise NoAnswer(f"Cannot read the rule file {path}: {error.strerror}.") from None
    return Book(files, hashlib.sha256(repr(files).encode()).hexdigest())


def _checked(data: bytes, path: str, earlier: Sequence[RuleFile]) -> RuleFile:
    documents = [one for one in parse_documents(data, path, _LIMIT, as_kubectl=False) if one is not None]
    if len(documents) != 1 or not isinstance(documents[0], dict):
        raise NoAnswer(f"The rule file {path} must hold one YAML mapping, which starts with version: 1")
    try:
        # A section whose entries are all commented out is empty.
        file = RuleFile.model_validate({key: value for key, value in documents[0].items() if value is not None})
    except ValidationError as error:
        faults: list[_Fault] = [(one["loc"], one["msg"].removeprefix("Value error, ")) for one in error.errors()]
    else:
        if not (faults := [*_repeats(file, earlier), *_failed_examples(file, earlier)]):
            return file
    raise NoAnswer(f"The rule file {path} is not valid:", "\n".join(_placed(faults, decoded(data, path), path)))


def _repeats(file: RuleFile, earlier: Sequence[RuleFile]) -> Iterator[_Fault]:
    ids = {*rule_records(), *(error.id for one in earlier for error in one.errors)}
    for index, error in enumerate(file.errors):
        if error.id in ids:
            yield ("errors", index, "id"), f"there is a rule {error.id} already"
        ids.add(error.id)
    judged_kinds = {check.key for one in earlier for check in one.health_check_exprs}
    for index, check in enumerate(file.health_check_exprs):
        if check.key in judged_kinds:
            yield ("healthCheckExprs", index), f"{check.kind or check.key[0]} has its expressions already"
        judged_kinds.add(check.key)


def _failed_examples(file: RuleFile, earlier: Sequence[RuleFile]) -> Iterator[_Fault]:
    for index, check in enumerate(file.health_check_exprs):
        for number, example in enumerate(check.examples):
            place = "healthCheckExprs", index, "examples", number
            try:
                judgement = judged(check, {"apiVersion": check.api_version, "kind": check.kind} | example.object)
            except Unevaluated as error:
                yield place, str(error)
                continue
            found = (judgement.verdict or "progressing") if judgement else "not judged"
            if found != example.verdict:
                yield place, f"it is {found}, and not {example.verdict}"
    signatures = Signatures([error for one in (*earlier, file) for error in one.errors])
    for index, rule in enumerate(file.errors):
        kind, _, group = next(iter(rule.kinds), "Example").partition(".")
        for number, text in enumerate(rule.examples):
            cause = signatures.cause(text, Ref(group, kind, "example", "example"))
            if not cause or cause.rule != rule.id:
                problem = f"{cause.rule} matches it first" if cause else "the rule does not match it"
                yield ("errors", index, "examples", number), problem


def _placed(faults: Iterable[_Fault], text: str, path: str) -> Iterator[str]:
    try:
        root = next(node for node in yaml.compose_all(text, yaml.CSafeLoader) if isinstance(node, yaml.MappingNode))
    except yaml.YAMLError:  # JSON may have what YAML does not take.
        root = None
    for place, problem in faults:
        name = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in place).lstrip(".")
        yield f"{path}:{_line(root, place)}: {name}: {problem}"


def _line(node: yaml.Node | None, place: Sequence[str | int]) -> int:
    """Of the deepest part of the place that is written."""
    line = node.start_mark.line if node else 0
    for step in place:
        if isinstance(node, yaml.MappingNode):
            start, node = next(((key, value) for key, value in node.value if key.value == step), (None, None))
        else:
            start = node = node.value[step] if isinstance(node, yaml.SequenceNode) and isinstance(step, int) else None
        line = start.start_mark.line if start else line
    return line + 1
