"""Field paths, such as `spec.rules[0].tags[example.org/team]`, in objects and in schemas."""

import re
from collections.abc import Iterator
from functools import reduce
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


def pointer(path: str) -> str:
    """The path as a JSON patch writes it."""
    return "".join("/" + key.replace("~", "~0").replace("/", "~1") for key in segments(path))


def assignments(patch: object, current: object, path: str = "") -> Iterator[tuple[str, Any]]:
    """What a patch sets, by field path. A merge names a list's entries, where a path numbers them."""
    if isinstance(patch, dict):
        for key, value in patch.items():
            yield from assignments(value, current.get(key) if isinstance(current, dict) else None, _below(path, key))
    elif isinstance(patch, list) and not path:
        for step in (step for step in patch if step["op"] != "test"):
            keys = (key.replace("~1", "/").replace("~0", "~") for key in step["path"].split("/")[1:])
            yield reduce(_below, keys, ""), step.get("value")
    elif isinstance(patch, list) and isinstance(current, list) and patch and all(text_at(one, "name") for one in patch):
        names = [text_at(entry, "name") for entry in current]
        for entry in patch:
            index = [*names, entry["name"]].index(entry["name"])
            changed = {key: value for key, value in entry.items() if key != "name" or index == len(names)}
            yield from assignments(changed, [*current, None][index], f"{path}[{index}]")
    else:
        yield path, patch


def _below(path: str, key: str) -> str:
    return f"{path}[{key}]" if key.isdecimal() or "." in key else f"{path}.{key}".lstrip(".")


def similar_field(obj: Obj, path: str) -> str:
    """A field that is set, and that `path` may have meant."""
    parent, _, name = path.rpartition(".")
    siblings = value_at(obj, parent)
    keys = list(siblings) if isinstance(siblings, dict) else []
    stem = re.sub(r"[A-Z][a-z]*$", "", name)  # kmsKeyId and kmsKeyArn differ only in their last word.
    matches = near_matches(name, keys) or [key for key in keys if stem != name and key.startswith(stem)]
    if last := name.removeprefix(stem):  # So do dbHost and databaseHost in their first.
        matches += [key for key in keys if key != name and key.endswith(last)]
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
