"""What a function's fatal result means, from its text alone."""

import re
from typing import NamedTuple

from bot.core.wording import clip, clip_middle, one_line
from bot.systems.crossplane.compositions.pipeline import Language
from bot.systems.crossplane.rules import Rule

_REASON_LIMIT = 170


class Fault(NamedTuple):
    rule: Rule
    problem: str
    advice: str
    language: Language | None = None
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
        return f" at line {self.line} of its {self.language}" if self.line else ""


def failed_step(message: str) -> tuple[str, str] | None:
    """The step that failed, and what it said. In the old Resources mode there is no step to name."""
    if found := re.search(r'(?i)pipeline step "([^"]{1,253})" returned a fatal result: ', message):
        return found[1], message[found.end() :]
    if not re.search(r"cannot render From\w{1,20} patches", message):
        return None
    found = re.match(r'Pipeline step "([^"]{1,253})"', message)
    return found[1] if found else "", message


def parse_fault(text: str) -> Fault | None:
    return _duplicate(text) or _kcl(text) or _template(text) or _patch(text) or _input(text)


def _reason(text: str) -> str:
    return clip_middle(one_line(text).rstrip("."), _REASON_LIMIT)


def _duplicate(text: str) -> Fault | None:
    found = re.search(
        r'multiple composed resources with name "([^"]{0,253})"|duplicate resource names (\S{0,253}) ', text
    )
    if not found:
        return None
    name = found[1] or found[2] or ""
    kinds = re.search(r"returned: (\w{1,63})/\S{0,253} and (\w{1,63})/", text)
    both = f" ({kinds[1]} and {kinds[2]})" if kinds else ""
    problem = f'it returns duplicate resources{both} with the same name, "{name}"'
    advice = "Give each resource its own krm.kcl.dev/composition-resource-name annotation, or its own metadata.name."
    return Fault(Rule.DUPLICATE_NAME, problem, advice, resource=name)


def _kcl(text: str) -> Fault | None:
    if not re.search(r"kcl function pipelines|compile the kcl package|\.k:\d+", text):
        return None
    line, quoted, reason = _kcl_diagnostic(text)
    fault = Fault(Rule.KCL_ERROR, "", "Correct the KCL source.", Language.KCL, line, quoted)
    if found := re.search(r"invalid value '(?:UndefinedType|NoneType)' to load attribute '(\w{1,100})'", reason):
        holder = re.search(rf"(?<![\w.?])([\w.?]{{1,200}}?(?:\(\"params\"\)[\w.?]{{0,200}}?)?)\.{found[1]}\b", quoted)
        unset = holder[1] if holder else ""
        problem = f"it reads {found[1]} from {unset or 'a value'}, which is not set (undefined)"
        advice = f"Guard the read with ?.{found[1]} and a default, or give the field a default in the XRD."
        return fault._replace(problem=problem, advice=advice, unset=unset, attribute=found[1])
    if quoted.startswith("assert ") or reason.startswith("Check failed"):
        problem = f"a check fails: {_reason(reason.removeprefix('Check failed on the condition: '))}"
        return fault._replace(problem=problem, advice="If the check is wrong, correct it.", by_design=True)
    sort = re.search(r"\b(InvalidSyntax|CompileError|TypeError|CannotFindModule|ImmutableError)\b", text)
    if sort and sort[1] == "CannotFindModule":
        fault = fault._replace(advice="Correct the import, or add the module to the step's input.spec.dependencies.")
    return fault._replace(problem=f"{_reason(reason)} ({sort[1] if sort else 'KCL error'})")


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


def _template(text: str) -> Fault | None:
    fault = Fault(Rule.TEMPLATE_ERROR, "", "Correct the template.", Language.TEMPLATE)
    if found := re.search(r'"(\w{0,63})" template is missing required "([^"]{1,200})" annotation', text):
        problem = f"its {found[1]} manifest is missing the required annotation {found[2]}"
        advice = 'Name the resource: add {{ setResourceNameAnnotation "NAME" }} under its metadata.annotations.'
        return fault._replace(problem=problem, advice=advice, resource=found[1])
    if "cannot decode manifest" in text:
        reason = re.sub(r"error (?:converting YAML to|unmarshaling) JSON: |yaml: ", "", text.partition("manifest: ")[2])
        advice = "Check indentation and quoting in the template. A line number counts in the rendered output."
        return fault._replace(problem=f"its template renders invalid YAML: {_reason(reason)}", advice=advice)
    if not (found := re.search(r"template: [\w./-]{1,100}:(\d{1,6})(?::\d{1,6})?: ", text)):
        return None
    fault, reason = fault._replace(line=int(found[1])), text[found.end() :]
    if executing := re.match(r'executing "[^"]{0,100}" at <(.{1,300}?)>: ', reason):
        return _template_execution(fault, executing[1], reason[executing.end() :])
    if unknown := re.match(r'function "(\w{1,63})" not defined', reason):
        fault = fault._replace(
            advice=f"Replace {unknown[1]}: function-go-templating has Sprig's functions, not Helm's."
        )
    return fault._replace(problem=f"it does not parse: {_reason(reason)}")


def _template_execution(fault: Fault, expression: str, reason: str) -> Fault:
    found = re.match(r'nil pointer evaluating [^.]{0,60}\.(\w{1,100})|map has no entry for key "(\w{1,100})"', reason)
    if not found:
        return fault._replace(problem=f"{clip(expression, 80)} fails: {_reason(reason)}")
    attribute = found[1] or found[2]
    holder = re.split(rf"\.{attribute}\b", expression)[0]
    unset = holder if found[1] else f"{holder}.{attribute}"
    return fault._replace(
        problem=f"it reads {clip(expression, 90)}, but {clip(unset.rpartition('.')[2], 60)} is not set (nil)",
        advice="Guard the read with `with` or `dig`, or give the field a default in the XRD.",
        unset=unset,
        attribute=attribute,
    )


def _patch(text: str) -> Fault | None:
    found = re.search(
        r'cannot render (?:composed resource "([^"]{1,253})" "\w{1,40}"|\w{1,40} patches for composed resource '
        r'"([^"]{1,253})": cannot apply the(?: "\w{1,40}")?) patch at index (\d{1,4}): ',
        text,
    )
    if not found:
        return None
    resource, index = found[1] or found[2], int(found[3])
    reason = re.sub(r"transform at index \d+ returned error: ", "", text[found.end() :])
    fault = Fault(Rule.PATCH_ERROR, "", "Correct the patch.", Language.PATCHES, resource=resource, patch=index)
    if key := re.search(r"key (.{0,200}?) is not found in map", reason):
        problem = f'the map transform of resource {resource} has no key "{key[1]}"'
        return fault._replace(problem=problem, advice=f'Add "{key[1]}" to the map transform.', map_key=key[1])
    if "transform could not resolve" in reason:
        reason = reason.replace("transform could not resolve", "transform")
        fault = fault._replace(advice="Correct the transform or its input. A convert transform changes the type.")
    return fault._replace(problem=f"patch {index} of resource {resource} fails: {_reason(reason)}")


def _input(text: str) -> Fault | None:
    found = re.search(
        r"(?i)(?:invalid function input|cannot get function input(?: from \S{1,60})?): |(?=cannot resolve PatchSets)",
        text,
    )
    if not found:
        return None
    return Fault(Rule.PIPELINE_INVALID, f"its input is invalid: {_reason(text[found.end() :])}", "Correct the input.")
