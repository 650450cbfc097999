"""Slips in a Go template that show only in what it renders: a field that does not exist, and a value without quotes."""

import re
from collections.abc import Callable

from bot.core.fieldpath import leaves, similar_field, value_at
from bot.core.findings import Evidence, Finding, Fix
from bot.core.objects import Obj
from bot.core.ref import Ref
from bot.core.wording import listed
from bot.fixes.plans import substitute
from bot.systems.crossplane.composites.fields import ask_author, field_read_by, own_fields
from bot.systems.crossplane.composites.tree import Composite

_NO_VALUE = "<no value>"
_BARE_VALUE = r"(?m)(\S+: \{\{-? *)([$.][\w.]{1,200})( *-?\}\}) *$"


def rendered_no_value(composite: Composite) -> list[Finding]:
    """Go writes those words for a field that is not there, and every condition stays True."""
    for name, child in composite.composed.items():
        written = leaves({part: child.get(part) for part in ("spec", "data")})
        if path := next((path for path, value in written if isinstance(value, str) and _NO_VALUE in value), ""):
            return [_no_value(composite, name, child, path)]
    return []


def quoting_fix(composite: Composite, is_culprit: Callable[[object], bool]) -> Fix | None:
    """For the XR's fields whose value needs quotes."""
    fields = [path for path, value in own_fields(composite.xr).items() if is_culprit(value)]
    texts = {
        f"{lead}{expression}{end}": f"{lead}{expression} | quote{end}"
        for step in composite.pipeline.steps
        for lead, expression, end in re.findall(_BARE_VALUE, step.source)
        if field_read_by(expression, step.source) in fields
    }
    intent = f"Add | quote where the template writes {listed(fields, 2, 'or')}"
    return composite.pipeline.change(intent, substitute(texts) if texts else None) if fields else None


def _no_value(composite: Composite, name: str, child: Obj, path: str) -> Finding:
    xr, pipeline, where = composite.xr, composite.pipeline, f"{path} of {Ref.of(child).brief}"
    evidence = Evidence.at(child, path, _NO_VALUE)
    lead = f"The template of {composite.composition.brief} rendered {_NO_VALUE} into {where}"
    for step in pipeline.steps:
        for expression in re.findall(r"\{\{-? *([$.][\w.]{1,200}) *(?:\| *quote *)?-?\}\}", step.source):
            field = field_read_by(expression, step.source)
            if field.startswith("spec.") and value_at(xr, field) is None:
                return _unset(composite, lead, expression, field, evidence)
    shown = str([*composite.composed.values()])
    unused = [field for field, value in own_fields(xr).items() if str(value) not in shown]
    hint = f" {listed(unused, 2, 'or')} may be meant, which reaches no resource." if unused else ""
    advice = f"Correct the field that {composite.composition.brief} reads for resource {name}.{hint}"
    return pipeline.fault("crossplane.no-value", f"{lead}: it reads a field that is not set.", advice, evidence)


def _unset(composite: Composite, lead: str, expression: str, field: str, evidence: Evidence) -> Finding:
    summary, fixes = (
        f"{lead}: it reads {field}, which {composite.author.brief} does not set",
        [ask_author(composite, field)],
    )
    if meant := similar_field(composite.xr, field):
        right = f"{expression.rpartition('.')[0]}.{meant.rpartition('.')[2]}"
        texts = {f"{expression}{after}": f"{right}{after}" for after in " }"}
        fixes.insert(0, composite.pipeline.change(f"Read {meant} in place of {field}", substitute(texts)))
        summary += f" (it has {meant})"
    return Finding("crossplane.no-value", composite.composition, f"{summary}.", [evidence], fixes)
