"""A patch, written as the ytt overlay that makes the same change to a manifest."""

import json
from collections.abc import Iterator
from functools import reduce
from typing import Any

from bot.core.changes import Change
from bot.core.kinds import SECRET
from bot.core.objects import Obj, merged, text_at

_REPLACED = {"metadata": {"annotations": {"kapp.k14s.io/update-strategy": "fallback-on-replace"}}}


def overlay_for(change: Change, *, by_namespace: bool) -> str:
    """Empty for a change that no overlay can carry: one with no body, a secret value, or a file's content."""
    target, body = change.target, change.body
    if not change.sets_fields or target.kind == SECRET.kind or 'FILE"' in json.dumps(body):
        return ""
    trees = [merged(body, _REPLACED) if change.replaces else body]
    if isinstance(body, list):
        steps = [step for step in body if step["op"] != "test"]
        if not all(map(_is_expressible, steps)):
            return ""
        trees = [*map(_tree, steps)]
    place = {"namespace": target.namespace} if by_namespace and target.namespace else {}
    subset = json.dumps({"kind": target.kind, "metadata": {"name": target.name, **place}})
    head = [f"#@overlay/match by=overlay.subset({subset})", "#@overlay/match-child-defaults missing_ok=True", "---"]
    by_name = "." not in target.group and isinstance(body, dict)  # As kubectl merges the lists of built-in kinds.
    lines = (line for tree in trees for line in (*head, *_lines(tree, by_name=by_name)))
    return "\n".join(['#@ load("@ytt:overlay", "overlay")', *lines, ""])


class _Whole(list[Any]):
    """Holds a value that replaces what is there, and is not merged into it."""


def _is_expressible(step: Obj) -> bool:
    is_insertion = step["op"] == "add" and step["path"].rpartition("/")[2].isdecimal()
    return step["op"] in ("add", "replace", "remove") and not is_insertion


def _tree(step: Obj) -> Any:
    """One step of a JSON patch, nested. A position in a list becomes an integer key, and its end becomes -1."""
    words = (word.replace("~1", "/").replace("~0", "~") for word in reversed(step["path"].split("/")[1:]))
    keys = (-1 if word == "-" else int(word) if word.isdecimal() else word for word in words)
    leaf: Any = None if step["op"] == "remove" else _Whole([step["value"]])
    return reduce(lambda below, key: {key: below}, keys, leaf)


def _lines(tree: dict[Any, Any], *, by_name: bool) -> Iterator[str]:
    for key, value in tree.items():
        lead = "-" if isinstance(key, int) else f"{json.dumps(key)}:"
        if isinstance(key, int):
            yield "#@overlay/append" if key < 0 else f"#@overlay/match by=overlay.index({key})"
        if value is None:
            yield from ("#@overlay/remove", f"{lead} null")
        elif isinstance(value, dict) and value:
            yield from (lead, *(f"  {line}" for line in _lines(value, by_name=by_name)))
        elif by_name and isinstance(value, list) and value and all(text_at(entry, "name") for entry in value):
            yield lead
            for entry in value:
                yield from _entry(entry)
        else:
            if isinstance(value, list) and key != -1:
                yield "#@overlay/replace or_add=True"
            yield f"{lead} {json.dumps(value[0] if isinstance(value, _Whole) else value)}"


def _entry(entry: Obj) -> Iterator[str]:
    yield '#@overlay/match by="name", missing_ok=True'
    if entry.get("$patch") == "delete":
        yield "#@overlay/remove"
    fields = {key: value for key, value in entry.items() if not key.startswith("$")}
    yield from ("-", *(f"  {line}" for line in _lines(fields, by_name=True)))
