"""Checking patch-and-transform's patches against schemas, without running them."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.core.fieldpath import Lookup, schema_at, segments
from bot.core.objects import Obj, map_at, text_at, texts_at
from bot.core.wording import listed
from bot.systems.crossplane.compositions.pipeline import Patch

# Crossplane adds these to every XR, so no XRD declares them.
_INJECTED = {
    "spec": {
        *("claimRef", "crossplane", "resourceRefs", "environmentConfigRefs"),
        *("compositionRef", "compositionSelector", "compositionUpdatePolicy"),
        *("compositionRevisionRef", "compositionRevisionSelector"),
        *("writeConnectionSecretToRef", "publishConnectionDetailsTo"),
    },
    "status": {"conditions", "connectionDetails", "claimConditionTypes", "crossplane"},
}
_NUMBERS = ("integer", "number")
_TRANSFORMS = ("map", "match", "math", "string", "convert")
# In Resources mode the API server filled these in. The function does not.
_FORMER_DEFAULTS = {"string": "Format", "math": "Multiply"}
_CONVERTED = {
    "string": "string",
    "bool": "boolean",
    "object": "object",
    "array": "array",
    "int": "integer",
    "int64": "integer",
    "float64": "number",
}
_JSON_TYPES = {str: "string", bool: "boolean", int: "integer", float: "number", dict: "object", list: "array"}


class Side(NamedTuple):
    """One end of a patch. An empty schema allows anything."""

    name: str
    schema: Obj
    is_composite: bool = False

    def lookup(self, path: str) -> Lookup:
        first, second, *_ = [*segments(path), "", ""]
        if first in ("metadata", "apiVersion", "kind") or (self.is_composite and second in _INJECTED.get(first, ())):
            return Lookup({})
        return schema_at(self.schema, path)


class Flaw(NamedTuple):
    rule: str
    problem: str
    advice: str
    hint: str = ""


def flaws_of(patch: Patch, composite: Side, composed: Side) -> Iterator[Flaw]:
    if patch.type == "PatchSet":  # One that exists has been spliced in.
        name = text_at(patch.fields, "patchSetName")
        yield Flaw(
            "crossplane.pipeline-invalid", f"names PatchSet {name}, which does not exist", "Correct patchSetName."
        )
        return
    environment = Side("the environment", {})
    source = composite if patch.reads_composite else environment if "FromEnvironment" in patch.type else composed
    target = composite if patch.writes_composite else environment if "ToEnvironment" in patch.type else composed
    read = [source.lookup(path) for path in patch.sources]
    written = target.lookup(patch.target)
    for path, found in zip(patch.sources, read, strict=True):
        if found.unknown:
            effect = "the resource is never created" if patch.required else "the patch silently does nothing"
            yield _unknown(f"reads {path}", source, found, effect, "fromFieldPath")
    if written.unknown:
        yield _unknown(f"writes {patch.target}", target, written, "the value is dropped or rejected", "toFieldPath")
    combined = patch.type.startswith("Combine")
    start = {"type": "string"} if combined else read[0].schema if read else {}
    yield from _type_flaws(patch, start, text_at(written.schema, "type"))


def _unknown(action: str, side: Side, found: Lookup, effect: str, field: str) -> Flaw:
    hint = f" Did you mean {found.similar}?" if found.similar else ""
    problem = f"{action}, which does not exist in the schema of {side.name}, so {effect}"
    return Flaw(
        "crossplane.patch-path-unknown",
        problem,
        f"Correct {field}, or add {found.unknown} to the schema if it is yours.",
        hint,
    )


def _type_flaws(patch: Patch, start: Obj, wanted: str) -> Iterator[Flaw]:
    current, values, origin = text_at(start, "type"), texts_at(start, "enum"), listed(patch.sources)
    for transform in patch.transforms:
        if flaw := _transform_flaw(transform, current, values, origin):
            yield flaw
            return
        current, values = _result_type(transform, current), []
    if current and wanted and current != wanted and not (current in _NUMBERS and wanted in _NUMBERS):
        problem = f"writes type {current} from {origin} to {patch.target}, which must be of type {wanted}"
        yield Flaw(
            "crossplane.patch-type-mismatch", problem, f"End the patch with a convert transform that gives {wanted}."
        )


def _transform_flaw(transform: Obj, given: str, values: list[str], origin: str) -> Flaw | None:
    sort = text_at(transform, "type")
    if sort not in _TRANSFORMS:
        problem = f'has the unknown transform type "{sort}"'
        return Flaw("crossplane.patch-type-mismatch", problem, f"Use one of {listed(_TRANSFORMS, 5, 'or')}.")
    if sort not in transform:
        return Flaw(
            "crossplane.patch-type-mismatch",
            f"has a {sort} transform without its {sort} settings",
            f"Add the {sort} field.",
        )
    accepted = {"math": _NUMBERS, "map": ("string",), "match": ("string",)}.get(sort)
    if given and accepted and given not in accepted:
        problem = f"applies a {sort} transform, which needs a {accepted[-1]}, to {origin} of type {given}"
        return Flaw(
            "crossplane.patch-type-mismatch", problem, "Put a convert transform before it, or change the field's type."
        )
    if sort == "map" and (unmapped := [value for value in values if value not in map_at(transform, "map")]):
        problem = f"has a map transform with no key for {listed(unmapped)}, which the schema allows for {origin}"
        return Flaw("crossplane.patch-error", problem, "Add the missing keys to the map.")
    if sort in _FORMER_DEFAULTS and not text_at(transform, f"{sort}.type"):
        problem = f"has a {sort} transform with {sort}.type missing, which patch-and-transform requires"
        return Flaw(
            "crossplane.pipeline-invalid", problem, f"Set {sort}.type, for example to {_FORMER_DEFAULTS[sort]}."
        )
    return None


def _result_type(transform: Obj, given: str) -> str:
    match text_at(transform, "type"):
        case "string":
            return "string"
        case "math":
            return given
        case "convert":
            return _CONVERTED.get(text_at(transform, "convert.toType"), "")
        case "map":
            types = {_JSON_TYPES.get(type(value), "") for value in map_at(transform, "map").values()}
            return types.pop() if len(types) == 1 else ""
    return ""
