"""An error with no object around it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.core.findings import Fix, Verdict
from bot.core.logs import telling_line
from bot.core.pastes import UNNAMED, ErrorForm, PastedError
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import clip_middle, one_line
from bot.service.paste.statements import Named, Statement, explained
from bot.service.paste.steps import ANY_OBJECT, Step, object_step, survey_step
from bot.systems import paste_hooks

_MOST_TEXT = 30_000
_ANY_ERROR = ErrorForm(
    r"(?im)^\W{0,4}(?:error|fatal|panic)\b[^\n]{0,80}?: \S[^\n]{10}|\bx509: |\bdial tcp\b|\brpc error: | is forbidden: "
    r"|\" is invalid: |no matches for kind |admission webhook \"|failed calling webhook|\bfailed to [^\n]{3,200}?: \S",
    source="",
    survey="",
    lead="The request fails",
    in_logs=True,
)
_SIGN_OFF = r"(?i)\s*$|[^\s].{0,200}\?\W{0,5}$|(?:thank|thx|cheers|any (?:idea|help)|please)"


class Explained(NamedTuple):
    statement: Statement
    source: str
    """The program, where the text tells."""
    named: Named | None
    step: Step


def holds_error(blocks: Sequence[str]) -> bool:
    return any(_errors_in(blocks))


def is_stderr(blocks: Sequence[str]) -> bool:
    """Whether it is a tool's error, which a container's log would not hold."""
    return any(not form.in_logs for form, _ in _errors_in(blocks))


async def explain_error(blocks: Sequence[str], reader: Reader) -> Explained | None:
    """The first error of a known program, else any error."""
    if not (first := next(_errors_in(blocks), None)):
        return None
    form, found = first
    start = found.string.rfind("\n", 0, found.start()) + 1 if form is _ANY_ERROR else found.start()
    text = _without_sign_off(clip_middle(found.string[start:], _MOST_TEXT))
    source = next(filter(None, found.groups()), form.source)
    statement = await explained(PastedError(text, UNNAMED, form.lead.format(source=source)), reader)
    step = survey_step(form.survey) if form.survey else ANY_OBJECT
    if named := form.names and re.search(form.names, one_line(text)):
        ref = Ref.parse(**named.groupdict(default=""))
        return Explained(statement or _unrecognised(text), source, Named.of(ref), object_step(ref))
    return Explained(statement or _unrecognised(text), source, None, step)


def _errors_in(blocks: Sequence[str]) -> Iterator[tuple[ErrorForm, re.Match[str]]]:
    """System by system, in the order of the text: an error quotes those that caused it."""
    for forms in (*(hooks.errors for hooks in paste_hooks()), (_ANY_ERROR,)):
        for block in blocks:
            seen = [(form, found) for form in forms if (found := re.search(form.pattern, block))]
            yield from sorted(seen, key=lambda one: one[1].start())


def _without_sign_off(text: str) -> str:
    lines = text.split("\n")
    while len(lines) > 1 and re.match(_SIGN_OFF, lines[-1]):
        lines.pop()
    return "\n".join(lines)


def _unrecognised(text: str) -> Statement:
    summary = clip_middle(one_line(text) if text.count("\n") < 8 else telling_line(text), 280)
    fixes = [Fix("Correct what the message names.")]
    return Statement(Verdict.FAILING, "paste.unrecognised", summary, fixes, recognised=False)
