"""A document as plain text for the terminal, and as Markdown."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from bot.core.markdown import escaped
from bot.render.document import Span, plain, spans_of, verbatim


def to_text(document: Element) -> str:
    pieces = []
    for element in _flattened(document):
        if element.tag in ("pre", "command"):
            pieces.append("\n" + "\n".join(f"    {line}".rstrip() for line in verbatim(element).split("\n")))
        elif text := plain(element):
            pieces.append(("\n" if element.get("tight") else "\n\n") + text)
    return "".join(pieces).lstrip("\n") + "\n"


def to_markdown(document: Element) -> str:
    pieces = []
    for element in _flattened(document):
        if element.tag in ("pre", "command"):
            text = verbatim(element)
            fence = _backticks(text, 3)
            pieces.append(
                f"{fence}{'sh' if element.tag == 'command' else element.get('language', '')}\n{text}\n{fence}"
            )
        elif text := "".join(map(_inline, spans_of(element))):
            pieces.append({"title": "# ", "heading": "## "}.get(element.tag, "") + text)
    return "\n\n".join(pieces) + "\n"


def _flattened(document: Element) -> Iterator[Element]:
    """A page has no thread and no buttons, and shows nothing twice."""
    for element in document:
        if element.tag == "thread":
            yield from _flattened(element)
        elif element.tag != "actions" and element.get("only") != "slack":
            yield element


def _inline(span: Span) -> str:
    if span.style == "code":
        fence = _backticks(span.text, 1)
        return f"{fence} {span.text} {fence}"
    text = escaped(span.text)
    return {"b": f"**{text.strip()}**", "i": f"*{text.strip()}*"}.get(span.style, text.replace("\n", "  \n"))


def _backticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall(r"`+", text))])
