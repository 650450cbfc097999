"""YAML as plain data, built in one pass over libyaml's events. PyYAML's nodes take 30 times the text's size."""

import json
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from bot.core.errors import NoAnswer

_DEPTH_LIMIT = 100
_NODE_SIZE = 8
_NO_KEY, _MERGE = object(), object()
_TAG = "tag:yaml.org,2002:"
_KEPT_AS_TEXT = {_TAG + name for name in ("str", "timestamp", "value", "binary")}
_CONSTRUCTED = {_TAG + name for name in ("null", "bool", "int", "float")}
_COLLECTIONS = {None, "!", _TAG + "map", _TAG + "seq"}


@dataclass(slots=True)
class _Open:
    """A collection that is being read."""

    items: Any
    anchor: str | None = None
    size_before: int = 0
    key: Any = _NO_KEY
    merged: list[Any] = field(default_factory=list)


def too_large(origin: str, limit: int) -> NoAnswer:
    return NoAnswer(f"{origin} is larger than {limit / 2**20:g} MiB, with any YAML aliases expanded.")


def read_yaml(text: bytes | str, origin: str, limit: int, *, as_kubectl: bool) -> Iterator[Any]:  # noqa: C901
    """Builds only what JSON can hold. Aliases count at their expanded size, and none is expanded.

    It is one function since a call for each of a dump's millions of events would cost seconds.
    """
    loader: Any = yaml.CSafeLoader(text)
    plain: dict[str, Any] = {}  # Also makes equal words one string.
    anchors: dict[str, tuple[Any, int]] = {}
    top = root = _Open([])
    opened: list[_Open] = []
    size = 0
    value: Any
    while event := loader.get_event():
        sort = type(event)
        if sort is yaml.ScalarEvent:
            value = event.value
            size += len(value) + 1
            if event.tag:
                value = _constructed(loader, event.tag, event)
            elif event.implicit[0]:
                if value not in plain:
                    plain[value] = _unquoted(loader, event, as_kubectl=as_kubectl)
                value = plain[value]
            if event.anchor:
                anchors[event.anchor] = value, len(event.value) + 1
        elif sort is yaml.MappingStartEvent or sort is yaml.SequenceStartEvent:
            if event.tag not in _COLLECTIONS:
                raise _fault(f"the tag {event.tag} is not supported", event)
            if len(opened) == _DEPTH_LIMIT:
                raise NoAnswer(f"{origin} is nested more than {_DEPTH_LIMIT} levels deep.")
            opened.append(top)
            top = _Open({} if sort is yaml.MappingStartEvent else [], event.anchor, size)
            if event.anchor:
                anchors[event.anchor] = None, limit  # An alias to a collection that is still open expands for ever.
            continue
        elif sort is yaml.MappingEndEvent or sort is yaml.SequenceEndEvent:
            value = _closed(top, event) if top.merged else top.items
            if top.anchor:
                anchors[top.anchor] = value, size - top.size_before + _NODE_SIZE
            top = opened.pop()
        elif sort is yaml.AliasEvent:
            if event.anchor not in anchors:
                raise _fault("found undefined alias", event)
            value, expanded = anchors[event.anchor]
            size += expanded + _NODE_SIZE
        else:
            yield from root.items
            root.items, anchors = [], {}
            continue
        if size > limit:
            raise too_large(origin, limit)

        items = top.items
        if type(items) is list:
            items.append("<<" if value is _MERGE else value)
        elif top.key is _MERGE:
            top.merged += value if isinstance(value, list) else [value]
            top.key = _NO_KEY
        elif top.key is not _NO_KEY:
            items[top.key] = "<<" if value is _MERGE else value
            top.key = _NO_KEY
        else:
            top.key = value if type(value) is str or value is _MERGE else json.dumps(value)
            if top.key in items:
                if not (as_kubectl and len(opened) == 1 and top.key == "apiVersion" == next(iter(items))):
                    # PyYAML would keep the last, which silently drops a channel or an object.
                    raise _fault(f"{top.key} is given twice", event)
                root.items.append(items)  # `kubectl get -o yaml >> file` writes no `---`.
                top.items = {}


def _closed(mapping: _Open, event: yaml.Event) -> dict[str, Any]:
    if not all(isinstance(one, dict) for one in mapping.merged):
        raise _fault("<< takes a mapping, or a list of them", event)
    return {key: value for one in (*reversed(mapping.merged), mapping.items) for key, value in one.items()}


def _unquoted(loader: Any, event: yaml.ScalarEvent, *, as_kubectl: bool) -> object:
    tag = loader.resolve(yaml.ScalarNode, event.value, event.implicit)
    if tag.endswith(":merge"):
        return _MERGE
    if as_kubectl and not tag.endswith((":bool", ":null")):
        return _as_go_reads(event.value)
    return _constructed(loader, tag, event)


def _constructed(loader: Any, tag: str, event: yaml.ScalarEvent) -> object:
    if tag in _KEPT_AS_TEXT or tag == "!":
        return event.value
    if tag not in _CONSTRUCTED:
        raise _fault(f"the tag {tag} is not supported", event)
    return loader.yaml_constructors[tag](loader, yaml.ScalarNode(tag, event.value))


def _as_go_reads(word: str) -> object:
    """`y` is true, `1e3` is 1000, and `1:30` is text."""
    if word in ("y", "Y", "n", "N"):
        return word in "yY"
    if not re.fullmatch(r"[-+.0-9][-+.\w]*", word, re.ASCII):
        return word
    text = word.replace("_", "")
    if re.fullmatch(r"[-+]?(?:0[xX][\da-fA-F]+|0[oO]?[0-7]+|0[bB][01]+|0|[1-9]\d{0,19})", text):
        whole = int(text, 8 if re.fullmatch(r"[-+]?0\d+", text) else 0)
        if -(2**63) <= whole < 2**64:
            return whole
    if re.fullmatch(r"[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?", text) and math.isfinite(real := float(text)):
        return int(real) if real.is_integer() and abs(real) < 2**63 else real
    return word


def _fault(problem: str, event: Any) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=event.start_mark)
