"""Field paths, such as `spec.rules[0].tags[example.org/team]`, in objects and in schemas."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from bot.core.objects import Obj, map_at, text_at
from bot.core.wording import near_matches


class Lookup(NamedTuple):
    """Where a path leads in a schema. Both are empty where the schema allows anything."""

    schema: Obj
    unknown: str = ""
    """The path, up to the first field that the schema does not have."""
    similar: str = ""


def segments(path: str) -> list[str]:
    return [(indexed or plain).strip("'\"") for indexed, plain in re.findall(r"\[([^\[\]]*)\]|([^.\[\]]+)", path)]


def value_at(value: Any, path: str) -> Any:
    for key in segments(path):
        if isinstance(value, list) and key.isdecimal():
            value = value[int(key)] if int(key) < len(value) else None
        else:
            value = value.get(key) if isinstance(value, dict) else None
    return value


def leaves(value: object, path: str = "") -> Iterator[tuple[str, object]]:
    """Each plain value, with its path."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from leaves(item, f"{path}.{key}".lstrip("."))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from leaves(item, f"{path}[{index}]")
    else:
        yield path, value


def similar_field(obj: Obj, path: str) -> str:
    """A field that is set, and that `path` may have meant."""
    parent, _, name = path.rpartition(".")
    siblings = value_at(obj, parent)
    keys = list(siblings) if isinstance(siblings, dict) else []
    stem = re.sub(r"[A-Z][a-z]*$", "", name)  # kmsKeyId and kmsKeyArn differ only in their last word.
    matches = near_matches(name, keys) or [key for key in keys if stem != name and key.startswith(stem)]
    return f"{parent}.{matches[0]}" if matches else ""


def schema_at(schema: Obj, path: str) -> Lookup:
    keys = segments(path)
    for depth, key in enumerate(keys):
        properties = map_at(schema, "properties")
        if text_at(schema, "type") == "array":
            schema = map_at(schema, "items")
        elif key in properties and isinstance(properties[key], dict):
            schema = properties[key]
        elif not properties or schema.get("x-kubernetes-preserve-unknown-fields") or key == "*":
            schema = map_at(schema, "additionalProperties")
        else:
            return Lookup({}, ".".join(keys[: depth + 1]), next(iter(near_matches(key, properties)), ""))
    return Lookup(schema)
