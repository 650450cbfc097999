"""Objects out of YAML and JSON."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import yaml

from bot.cluster.files.yaml_reader import read_yaml, too_large
from bot.core.errors import NoAnswer
from bot.core.objects import Obj, name_of, text_at
from bot.core.wording import one_line

SIZE_LIMIT = 64 * 2**20


class Malformed(NoAnswer):
    """Its message gives a position and never the text there, which may be a secret."""


class NoObjects(NoAnswer):
    def __init__(self, message: str, text: str) -> None:
        super().__init__(message)
        self.text = text
        """Not yet redacted. It may be a table."""


def parse_documents(data: bytes, origin: str, limit: int = SIZE_LIMIT, *, as_kubectl: bool = True) -> list[Any]:
    """kubewhy's own files, the config and exports, are not read `as_kubectl`: in those a bare `y` or `1e3` is text."""
    if len(data) > limit:
        raise too_large(origin, limit)
    return parse_text(decoded(data, origin), origin, limit, as_kubectl=as_kubectl)


def decoded(data: bytes, origin: str) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeError as error:
        raise Malformed(f"{origin} is not UTF-8 or UTF-16 text: {one_line(str(error))}.") from None


def parse_text(text: str, origin: str, limit: int = SIZE_LIMIT, *, as_kubectl: bool = True) -> list[Any]:
    """As with kubectl, the content tells JSON from YAML, and the file's name does not."""
    try:
        if re.match(r'[\s\[]*\{\s*"', text):
            try:
                return list(_json_documents(text))
            except json.JSONDecodeError:
                with suppress(yaml.YAMLError):  # YAML may start like JSON.
                    return list(read_yaml(text, origin, limit, as_kubectl=as_kubectl))
                raise
        return list(read_yaml(text, origin, limit, as_kubectl=as_kubectl))
    except yaml.MarkedYAMLError as error:
        line = f" at line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise Malformed(f"{origin} is not valid YAML{line}: {error.problem}.") from None
    except json.JSONDecodeError as error:
        raise Malformed(f"{origin} is not valid JSON at line {error.lineno}: {error.msg}.") from None
    except yaml.YAMLError as error:
        raise Malformed(f"{origin} is not UTF-8 or UTF-16 text: {one_line(str(error))}.") from None
    except (RecursionError, ValueError, LookupError):
        raise Malformed(f"{origin} is nested too deeply, or holds a value that cannot be read.") from None


def objects_in(documents: list[Any], origin: str, skip: Callable[[str], None] | None = None) -> Iterator[Obj]:
    """Unpacks Lists. Anything that is not a Kubernetes object is refused, or told to `skip`."""
    for number, document in enumerate(documents, 1):
        kind = text_at(document, "kind")
        if isinstance(document, list):
            yield from objects_in(document, origin, skip)
        elif kind.endswith("List") and not name_of(document) and isinstance(document.get("items") or [], list):
            # The API server leaves the kind off the items of a typed list.
            typed = {"apiVersion": document.get("apiVersion"), "kind": kind.removesuffix("List")}
            items = [typed | item if isinstance(item, dict) else item for item in document.get("items") or []]
            yield from objects_in(items, origin, skip)
        elif lacking := [path for path in ("apiVersion", "kind", "metadata.name") if not text_at(document, path)]:
            if document is not None:
                problem = f"Entry {number} of {origin} is not a Kubernetes object: it has no {lacking[0]}."
                if skip is None:
                    raise NoAnswer(problem)
                skip(problem)
        else:
            yield document


def _json_documents(text: str) -> Iterator[Any]:
    decoder, space = json.JSONDecoder(), json.decoder.WHITESPACE  # type: ignore[attr-defined]
    position = 0
    while (position := space.match(text, position).end()) < len(text):
        document, position = decoder.raw_decode(text, position)
        yield document
