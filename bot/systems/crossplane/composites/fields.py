"""The fields that an XR's author sets: finding the one behind a value, and asking for a better one."""

import re
from collections.abc import Iterable
from typing import Any

from bot.causes.messages import captured
from bot.core.changes import Input
from bot.core.fieldpath import leaves, value_at
from bot.core.findings import Fix
from bot.core.objects import Obj, map_at
from bot.fixes.plans import ask_for
from bot.inspection.words import words
from bot.redaction.names import is_about_a_secret
from bot.systems.crossplane.composites.tree import Composite

_MACHINERY = (
    r"spec\.(?:crossplane|claimRef|resourceRefs?|composition\w+|writeConnectionSecretToRef|environmentConfigRefs)\b"
)
_SHORTEST_PART = 3


def own_fields(xr: Obj) -> dict[str, Any]:
    """By path, without those that Crossplane adds."""
    fields = leaves(map_at(xr, "spec"), "spec")
    return {path: value for path, value in fields if value not in (None, "") and not re.match(_MACHINERY, path)}


def field_behind(xr: Obj, value: object, near: str = "") -> str:
    """The one field that holds this value, or a part of it as a tag is of an image. `near` breaks a tie by name."""
    fields, text = own_fields(xr), str(value)
    found = [path for path, own in fields.items() if str(own) == text]
    found = found or [path for path, own in fields.items() if _is_part(str(own), text)]
    if len(found) > 1:
        wanted = {*words(near), *("tag", "version") * near.endswith("image")} - {"spec"}
        found = [path for path in found if wanted.intersection(words(path))]
    return found[0] if len(found) == 1 else ""


def _is_part(part: str, text: str) -> bool:
    return len(part) >= _SHORTEST_PART and re.search(rf"(?<![\w.-]){re.escape(part)}(?![\w.-])", text) is not None


def field_read_by(expression: str, source: str) -> str:
    """The XR's field that an expression stands for, after following plain assignments. Nothing is evaluated."""
    if not source:  # Templates nearly always call the XR so.
        return captured(r"(?:^\$xr|\boxr|observed\.composite\.resource)\.(spec\b[\w.]*)$", expression)
    for _ in range(5):
        expression = expression.replace("?", "")
        if found := re.search(
            r"(?:\boxr|observed\.composite\.resource)\.((?:spec|status|metadata)\b[\w.]*)$", expression
        ):
            return found[1]
        head, dot, rest = expression.partition(".")
        assigned = head and re.search(rf"(?<![\w$.]){re.escape(head)} ?:?= ?([\w$.?()\"]{{1,200}})", source)
        if not assigned:
            break
        expression = assigned[1] + dot + rest
    return ""


def blank_for(xr: Obj, field: str, choices: Iterable[str] = ()) -> Input:
    value = value_at(xr, field)
    blank = Input.among("VALUE", f"The value of {field}", choices, str(value or ""))
    return blank._replace(number=type(value) in (int, float), secret=is_about_a_secret(field))


def ask_author(composite: Composite, field: str, intent: str = "", choices: Iterable[str] = ()) -> Fix:
    verb = "Set" if value_at(composite.xr, field) is None else "Correct"
    return ask_for(composite.author, intent or f"{verb} {field}", field, blank_for(composite.xr, field, choices))
