"""Objects out of YAML and JSON, as people save them."""

import json
import math
import re
from collections.abc import Iterator
from typing import Any

import yaml

from bot.core.errors import NoAnswer
from bot.core.objects import Obj, name_of, text_at
from bot.core.wording import one_line

SIZE_LIMIT = 64 * 2**20
_DEPTH_LIMIT = 100
_NODE_SIZE = 8


class _Loader(yaml.CSafeLoader):
    """Builds only what JSON can hold."""

    def __init__(self, stream: bytes) -> None:
        super().__init__(stream)
        self._checked: set[yaml.Node] = set()

    def flatten_mapping(self, node: yaml.MappingNode) -> None:
        """PyYAML keeps the last of two equal keys, which silently drops a channel, or objects not parted by `---`."""
        if node not in self._checked:
            self._checked.add(node)
            seen: set[str] = set()
            for key in (key for key, _ in node.value if isinstance(key, yaml.ScalarNode) and key.value != "<<"):
                if key.value in seen:
                    raise yaml.MarkedYAMLError(problem=f"{key.value} is given twice", problem_mark=key.start_mark)
                seen.add(key.value)
        super().flatten_mapping(node)

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        if isinstance(node, yaml.MappingNode):
            self.flatten_mapping(node)
        pairs = self.construct_pairs(node, deep)
        return {key if isinstance(key, str) else json.dumps(key, default=str): value for key, value in pairs}


for _tag in ("timestamp", "value", "binary"):
    _Loader.add_constructor(f"tag:yaml.org,2002:{_tag}", lambda loader, node: node.value)


class _KubectlLoader(_Loader):
    """Reads unquoted words and numbers as Go does: `y` is true, `1e3` is 1000, and `1:30` is text."""

    yaml_implicit_resolvers = {  # noqa: RUF012
        first: [(tag, pattern) for tag, pattern in resolvers if tag.endswith((":bool", ":null", ":merge"))]
        for first, resolvers in _Loader.yaml_implicit_resolvers.items()
    }

    def construct_go_scalar(self, node: yaml.ScalarNode) -> object:
        text = node.value.replace("_", "")
        if text in ("y", "Y", "n", "N"):
            return text in "yY"
        if re.fullmatch(r"[-+]?(?:0[xX][\da-fA-F]+|0[oO]?[0-7]+|0[bB][01]+|0|[1-9]\d{0,19})", text):
            whole = int(text, 8 if re.fullmatch(r"[-+]?0\d+", text) else 0)
            if -(2**63) <= whole < 2**64:
                return whole
        if re.fullmatch(r"[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?", text) and math.isfinite(real := float(text)):
            return int(real) if real.is_integer() and abs(real) < 2**63 else real
        return node.value


_KubectlLoader.add_implicit_resolver(
    "!go", re.compile(r"[yYnN]$|[-+.0-9][-+.\w]*$", re.ASCII), list("yYnN-+.0123456789")
)
_KubectlLoader.add_constructor("!go", _KubectlLoader.construct_go_scalar)


def parse_documents(data: bytes, origin: str, limit: int = SIZE_LIMIT, *, as_kubectl: bool = True) -> list[Any]:
    """Errors give a position and never the text there, which may be a secret.

    kubewhy's own files, the config and exports, are not read `as_kubectl`: in those a bare `y` or `1e3` is text.
    """
    if len(data) > limit:
        raise _too_large(origin, limit)
    try:
        if origin.lower().endswith((".json", ".jsonl")):
            return list(_json_documents(data.decode(json.detect_encoding(data))))
        _check_expansion(data, origin, limit)
        return list(yaml.load_all(data, _KubectlLoader if as_kubectl else _Loader))
    except yaml.MarkedYAMLError as error:
        line = f" at line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise NoAnswer(f"{origin} is not valid YAML{line}: {error.problem}.") from None
    except json.JSONDecodeError as error:
        raise NoAnswer(f"{origin} is not valid JSON at line {error.lineno}: {error.msg}.") from None
    except (yaml.YAMLError, UnicodeError) as error:
        raise NoAnswer(f"{origin} is not UTF-8 or UTF-16 text: {one_line(str(error))}.") from None
    except (RecursionError, ValueError):
        raise NoAnswer(f"{origin} is nested too deeply, or holds a value that cannot be read.") from None


def objects_in(documents: list[Any], origin: str) -> Iterator[Obj]:
    """Unpacks Lists, and refuses anything that is not a Kubernetes object."""
    for number, document in enumerate(documents, 1):
        kind = text_at(document, "kind")
        if isinstance(document, list):
            yield from objects_in(document, origin)
        elif kind.endswith("List") and not name_of(document) and isinstance(document.get("items") or [], list):
            # The API server leaves the kind off the items of a typed list.
            typed = {"apiVersion": document.get("apiVersion"), "kind": kind.removesuffix("List")}
            items = [typed | item if isinstance(item, dict) else item for item in document.get("items") or []]
            yield from objects_in(items, origin)
        elif lacking := [path for path in ("apiVersion", "kind", "metadata.name") if not text_at(document, path)]:
            if document is not None:
                raise NoAnswer(f"Entry {number} of {origin} is not a Kubernetes object: it has no {lacking[0]}.")
        else:
            yield document


def _json_documents(text: str) -> Iterator[Any]:
    decoder, space = json.JSONDecoder(), json.decoder.WHITESPACE  # type: ignore[attr-defined]
    position = 0
    while (position := space.match(text, position).end()) < len(text):
        document, position = decoder.raw_decode(text, position)
        yield document


def _check_expansion(data: bytes, origin: str, limit: int) -> None:
    """Measures the size with aliases expanded, without expanding any."""
    total = 0
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(data, _Loader):
        if isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = len(event.value) + 1
            total += sizes[event.anchor]
        elif isinstance(event, yaml.AliasEvent):
            total += sizes.get(event.anchor, 0) + _NODE_SIZE
        elif isinstance(event, yaml.CollectionStartEvent):
            sizes[event.anchor] = limit  # An alias to a collection that is still open expands for ever.
            opened.append((event.anchor, total))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = total - before + _NODE_SIZE
        if total > limit:
            raise _too_large(origin, limit)
        if len(opened) > _DEPTH_LIMIT:
            raise NoAnswer(f"{origin} is nested more than {_DEPTH_LIMIT} levels deep.")


def _too_large(origin: str, limit: int) -> NoAnswer:
    return NoAnswer(f"{origin} is larger than {limit / 2**20:g} MiB, with any YAML aliases expanded.")
