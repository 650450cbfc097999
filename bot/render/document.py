"""An answer through its template, into the small XML vocabulary that every output format starts from.

Templates escape all that they interpolate, so text from a cluster is only ever character data, whatever it holds.
docs/templates.md lists the elements.
"""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring

from jinja2 import BytecodeCache, Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from bot.core.wording import clip, clip_middle, clock, counted, day, duration, listed, moment, relative_to
from bot.render.tree import shortened_path, tree_rows
from bot.service.answers import Answer, Frame
from bot.systems import examples

_PACKAGE = Path(__file__).parent.parent
# A wheel holds the templates inside the package, and a checkout beside it.
_BUNDLED = (_PACKAGE.parent / "templates", _PACKAGE / "templates")
# Control characters, direction overrides, and what XML cannot hold. Redaction strips them, so few come this far.
# They become spaces: to drop one could join what redaction saw apart.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_FILTERS = (clip, clip_middle, clock, counted, day, duration, listed, moment, relative_to, shortened_path, tree_rows)


class Span(NamedTuple):
    """A run of text inside a paragraph. Its style is the tag around it, if any."""

    text: str
    style: str = ""
    target: str = ""


class Templates:
    def __init__(self, overrides: Path | None = None, compiled: BytecodeCache | None = None) -> None:
        self._environment = Environment(
            loader=FileSystemLoader([*filter(None, [overrides]), *reversed(_BUNDLED)]),
            autoescape=True,
            undefined=StrictUndefined,
            finalize=lambda value: value if isinstance(value, Markup) else _shown(str(value)),
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            bytecode_cache=compiled,
        )
        self._environment.globals["examples"] = examples()
        self._environment.filters.update({helper.__name__: helper for helper in _FILTERS})

    def render(self, answer: Answer, frame: Frame) -> Element:
        name = re.sub(r"(?<!^)(?=[A-Z])", "_", type(answer).__name__).lower()
        return fromstring(self._environment.get_template(f"{name}.xml.j2").render(answer=answer, frame=frame))


@cache
def precompiled(overrides: Path | None) -> Templates:
    """Compiling the templates takes as long as a diagnosis, so a private temporary folder keeps the result."""
    return Templates(overrides, FileSystemBytecodeCache(pattern="kubewhy-%s.cache"))


def _shown(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text.replace("\r\n", "\n"))


def spans_of(paragraph: Element) -> list[Span]:
    """White space collapses as in HTML, so only `<br/>` starts a new line."""

    def runs() -> Iterator[Span]:
        yield Span(paragraph.text or "")
        for child in paragraph:
            yield Span("".join(child.itertext()), child.tag, child.get("to", ""))
            yield Span(child.tail or "")

    spans: list[Span] = []
    for run in runs():
        text = re.sub(r"\s+", " ", run.text)
        if not spans or spans[-1].text.endswith((" ", "\n")):
            text = text.lstrip()
        if run.style == "br":
            spans.append(Span("\n"))
        elif text:
            spans.append(run._replace(text=text))
    if spans and (last := spans.pop()).text.strip():
        spans.append(last._replace(text=last.text.rstrip()))
    return spans


def plain(paragraph: Element) -> str:
    return "".join(span.text for span in spans_of(paragraph))


def verbatim(element: Element) -> str:
    return "".join(element.itertext()).strip("\n").rstrip()
