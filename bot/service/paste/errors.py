"""An error with no object around it."""

import re
from collections.abc import Iterator, Sequence

from bot.core.findings import Finding, Fix, Verdict
from bot.core.logs import telling_line
from bot.core.pastes import UNKNOWN_NAMESPACE, UNNAMED, ErrorForm, PastedError
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import clip_middle, kubectl, one_line
from bot.service.paste.answer import Named, Part, Statement
from bot.service.paste.steps import ANY_OBJECT, Shows, Step, object_step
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


def holds_error(blocks: Sequence[str]) -> bool:
    return any(_errors_in(blocks))


def is_stderr(blocks: Sequence[str]) -> bool:
    """Whether it is a tool's error, which a container's log would not hold."""
    return any(not form.in_logs for form, _ in _errors_in(blocks))


async def explain_error(blocks: Sequence[str], reader: Reader) -> Part | None:
    """The first error of a known program, else any error."""
    if not (first := next(_errors_in(blocks), None)):
        return None
    form, found = first
    start = found.string.rfind("\n", 0, found.start()) + 1 if form is _ANY_ERROR else found.start()
    text = _without_sign_off(clip_middle(found.string[start:], _MOST_TEXT))
    source = next(filter(None, found.groups()), form.source)
    said = await explained(PastedError(text, UNNAMED, form.lead.format(source=source)), reader) or _unrecognised(text)
    if named := form.names and re.search(form.names, one_line(text)):
        ref = Ref.parse(**named.groupdict(default=""))
        return Part(said.verdict, said, Named.of(ref), object_step(ref), source=source)
    step = Step(kubectl("", "get", form.survey, "-A"), Shows.LIST, UNNAMED) if form.survey else ANY_OBJECT
    return Part(said.verdict, said, None, step, source=source)


async def explained(error: PastedError, reader: Reader) -> Statement | None:
    """By the team's own rules, or else the first system that knows the error."""
    if finding := reader.team_rules.recognised(error.text, error.subject, error.lead):
        return _without_blanks(finding, error.subject)
    for hooks in paste_hooks():
        if hooks.explain and (finding := await hooks.explain(error, reader)):
            return _without_blanks(finding, error.subject)
    return None


def _without_blanks(finding: Finding, subject: Ref) -> Statement:
    """A namespace is easily filled in. But nothing may be there for a command that changes an unnamed object."""

    def worded(text: str) -> str:
        text = text.replace(UNNAMED.brief, "the object").replace(f"{UNNAMED.kind} {subject.name}", subject.name)
        return text.replace(f" in namespace {UNKNOWN_NAMESPACE}", "")

    unnamed = rf"\b{UNNAMED.resource}[ /]{re.escape(subject.name)}\b"
    fixes = [fix._replace(text=worded(fix.text)) for fix in finding.fixes]
    fixes = [Fix(fix.text) if re.search(unnamed, fix.command) else fix for fix in fixes]
    return Statement(finding.state, finding.rule, worded(finding.summary), fixes, finding.recognised, finding.symptom)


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
