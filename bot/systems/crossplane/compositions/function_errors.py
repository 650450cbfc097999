"""What a function's fatal result means, from its text alone."""

import re
from typing import NamedTuple

from bot.causes.messages import captured
from bot.causes.signatures import Sighting
from bot.core.wording import clip, clip_middle, one_line
from bot.systems.crossplane.compositions.pipeline import Language
from bot.systems.crossplane.status import sighting

_REASON_LIMIT = 170
_FILLER = (
    r"transform at index \d+ returned error: |(?<=transform) could not resolve"
    r"|error (?:converting YAML to|unmarshaling) JSON: |\byaml: "
)
_LANGUAGES: dict[str, Language] = {"crossplane.kcl-error": Language.KCL, "crossplane.template-error": Language.TEMPLATE}


class Fault(NamedTuple):
    rule: str
    problem: str
    advice: str
    line: int = 0
    quoted: str = ""
    """The source line, where the message holds it."""
    unset: str = ""
    """An expression that was read although it has no value."""
    attribute: str = ""
    """What was read from `unset`."""
    resource: str = ""
    patch: int | None = None
    map_key: str = ""
    by_design: bool = False
    """A check in the code refuses the XR's values."""

    @property
    def place(self) -> str:
        return f" at line {self.line} of its {_LANGUAGES[self.rule]}" if self.line else ""


def failed_step(message: str) -> tuple[str, str] | None:
    """The step that failed, and what it said. In the old Resources mode there is no step to name."""
    if found := re.search(r'(?i)pipeline step "([^"]{1,253})" returned a fatal result: ', message):
        return found[1], message[found.end() :]
    if not re.search(r"cannot render From\w{1,20} patches", message):
        return None
    found = re.match(r'Pipeline step "([^"]{1,253})"', message)
    return found[1] if found else "", message


def parse_fault(text: str) -> Fault | None:
    seen = sighting("function", text)
    is_kcl = re.search(r"kcl function pipelines|compile the kcl package|\.k:\d+", text)
    if is_kcl and not (seen and seen.signature.rule == "crossplane.duplicate-resource-name"):
        return _kcl(text)
    return _fault(seen) if seen else None


def _fault(seen: Sighting, **values: str) -> Fault:
    """A signature's groups are named for the fields of a Fault."""
    unset, reason = seen("unset"), re.sub(_FILLER, "", seen("reason"))
    words = {"reason": clip_middle(one_line(reason).rstrip("."), _REASON_LIMIT), "field": unset.rpartition(".")[2]}
    cause = seen.cause(**words, expression=clip(seen("expression"), 90), **values)
    return Fault(
        cause.rule,
        cause.problem,
        cause.fixes[0].text,
        int(seen("line") or 0),
        unset=unset,
        attribute=seen("attribute"),
        resource=seen("resource"),
        patch=int(seen("patch")) if seen("patch") else None,
        map_key=seen("key"),
        by_design=bool(seen("check")),
    )


def _kcl(text: str) -> Fault | None:
    line, quoted, reason = _kcl_diagnostic(text)
    if not (seen := sighting("kcl", f"{quoted}\n{reason}")):
        return None
    holder = rf"(?<![\w.?])([\w.?]{{1,200}}?(?:\(\"params\"\)[\w.?]{{0,200}}?)?)\.{seen('attribute')}\b"
    unset = captured(holder, quoted) if seen("attribute") else ""
    sort = captured(r"\b(InvalidSyntax|CompileError|TypeError|CannotFindModule|ImmutableError)\b", text)
    fault = _fault(seen, holder=unset or "a value", sort=sort or "KCL error")
    return fault._replace(line=line, quoted=quoted, unset=unset)


def _kcl_diagnostic(text: str) -> tuple[int, str, str]:
    """The line number, source line and reason of the first diagnostic that says more than that a check failed."""
    for block in text.split("-->")[1:]:
        place, gutter = re.match(r"\s{0,8}\S{0,300}?:(\d{1,6})\b", block), re.search(r"\s\d{1,6} \| ?", block)
        if place and gutter:
            quoted, reason = _line_and_reason(block[gutter.end() :])
            if reason and not reason.startswith("Instance check failed"):
                return int(place[1]), quoted, reason
    place = re.search(r"\.k:(\d{1,6})", text)
    rest = re.sub(r"failed to run kcl function pipelines: |failed to compile the kcl package|--> \S+|\s\|", " ", text)
    return int(place[1]) if place else 0, "", rest


def _line_and_reason(excerpt: str) -> tuple[str, str]:
    """`kubectl describe` and pasting can put the whole excerpt on one line."""
    first, *rest = excerpt.strip().splitlines() or [""]
    if not rest:
        first, _, last = first.rstrip(" |").rpartition(" | ")
        rest = [last]
    return first.strip()[:1000], next(filter(None, (line.lstrip(" |^") for line in rest)), "")
