"""The YAML and JSON objects in a text that also holds prose."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from bot.cluster.files.documents import objects_in, parse_documents
from bot.core.errors import NoAnswer
from bot.core.objects import Obj

_ORIGIN = "the paste"
_NOT_WHOLE = "The JSON in the paste is not whole."
_MOST_DOCUMENTS = 1000
_MOST_BROKEN_JSON = 20
_MOST_EXPANDED = 4 * 2**20
_FIRST_KEY = r"( {0,40})(?:- )?(?:apiVersion|kind|items|metadata):(?: |$)"
# Lower case, unlike `Thanks:`, and not the start of a program's error.
_NEXT_KEY = r"(?!\w{1,60}: Error:|(?:error|note|edit|ps):)[a-z]\w{0,60}:(?: |$)"
_ELISION = r"\s*(?:[\[(<]?(?:\.\.\.|…)[\])>]?|[\[(<](?:snip|cut|trimmed|omitted|truncated)\w{0,4}[\])>])\s*"
_JSON_START = r'\{\s{0,40}"(?:apiVersion|kind|items|metadata)"'


class Manifests(NamedTuple):
    objects: list[Obj]
    """Not yet redacted."""
    rest: str
    problem: str


def manifests_in(text: str) -> Manifests:
    objects: list[Obj] = []
    rest: list[str] = []
    problem = fragment = ""
    for number, (is_yaml, lines) in enumerate(_stretches(text)):
        if number > 2 * _MOST_DOCUMENTS:
            problem = f"Only the first {_MOST_DOCUMENTS} documents of the paste were read."
            break
        stretch = "\n".join(lines)
        try:
            documents, prose, is_whole = (_yaml(stretch), "", True) if is_yaml else _json_in(stretch)
            fragment = fragment if is_whole else _NOT_WHOLE
            objects += objects_in(documents, _ORIGIN)
            rest.append(prose)
        except NoAnswer as error:
            # A lone `kind: Pod` is a line of an alert, and no object that failed.
            problem = problem or (error.message if len(lines) > 3 else "")
            fragment = error.message if "apiVersion" in stretch else fragment
            objects += _whole_items(stretch) if is_yaml else ()
            rest += lines
    return Manifests(objects, "\n".join(rest), problem or (fragment if objects else ""))


def _stretches(text: str) -> Iterator[tuple[bool, list[str]]]:
    """The lines of each YAML document, and those between them."""
    lines = text.split("\n")
    start = index = 0
    while index < len(lines):
        if lead := re.fullmatch(r"(\w[^\"{\n]{0,300}[\s:?])(apiVersion: \S+)", lines[index]):
            yield False, [*lines[start:index], lead[1]]
            lines[index], start = lead[2], index
        if first := re.match(_FIRST_KEY, lines[index]):
            yield False, lines[start:index]
            start = _end_of_document(lines, index, len(first[1]))
            yield True, [line[len(first[1]) :] for line in lines[index:start] if not re.fullmatch(_ELISION, line)]
        index = max(index + 1, start)
    yield False, lines[start:]


def _end_of_document(lines: list[str], start: int, indent: int) -> int:
    """At the first line that cannot belong to it. A second `apiVersion` means that a `---` was left out."""
    keys: set[str] = set()
    in_list = lines[start][indent:].startswith("- ")
    for index in range(start, len(lines)):
        line = lines[index]
        body = line[indent:]
        if not line.strip() or line.startswith(" " * (indent + 1)) or re.fullmatch(_ELISION, line):
            continue
        if body.startswith("#") or (in_list and body.startswith("- ")):
            continue
        key = body.partition(":")[0]
        if line[:indent].strip() or not re.match(_NEXT_KEY, body) or key in keys:
            return index
        keys.add(key)
        in_list = body.rstrip().endswith(":")
    return len(lines)


def _yaml(document: str, limit: int = _MOST_EXPANDED) -> list[Any]:
    # Stars that someone put over a password would be an alias.
    document = re.sub(r"(?m)(?<=: )\*{2,}$", "'***'", document)
    return parse_documents(document.encode(errors="replace"), _ORIGIN, limit)


def _whole_items(document: str) -> Iterator[Obj]:
    """Of a List that is cut short or has a broken item. The last item is left out, as it may have lost its end."""
    for item in re.split(r"(?m)^(?=- apiVersion: )", document)[1:-1][:_MOST_DOCUMENTS]:
        with suppress(NoAnswer):
            yield from objects_in(_yaml(item, 4 * len(item)), _ORIGIN)


def _json_in(text: str) -> tuple[list[Any], str, bool]:
    """The documents, the other text, and whether none was broken. A List that was cut short gives its whole items."""
    documents: list[Any] = []
    rest: list[str] = []
    done = broken = 0
    for start in re.finditer(_JSON_START, text):
        if broken > _MOST_BROKEN_JSON:
            break
        if start.start() < done:
            continue
        try:
            document, end = json.JSONDecoder().raw_decode(text, start.start())
        except (ValueError, RecursionError):
            broken += 1
            continue
        if "kind" in document and "metadata" in document:
            # Through the YAML reader for its limit on depth.
            documents += _yaml(json.dumps(document, ensure_ascii=False))
            rest.append(text[done : start.start()])
            done = end
    if broken and not documents and text.count("\n") > 3:
        raise NoAnswer(_NOT_WHOLE)
    return documents, "\n".join([*rest, text[done:]]), not broken
