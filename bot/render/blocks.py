"""A document as Block Kit messages that fit Slack's limits.

Text goes only into rich-text leaves and plain text, where Slack parses no markup, mention or link.
"""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from bot.core.wording import clip
from bot.render.document import Span, plain, spans_of, verbatim

Block = dict[str, Any]

MAX_BLOCKS = 50
# Slack's limit on a whole message is undocumented; refusals have been seen from about 11,000 characters.
MAX_BYTES = 9000
MAX_THREAD_MESSAGES = 3
_STYLES = {"b": "bold", "i": "italic", "code": "code"}


class Message(NamedTuple):
    text: str
    blocks: list[Block]

    def payload(self) -> dict[str, Any]:
        """The arguments of chat.postMessage that keep the notification text inert too."""
        inert = {"mrkdwn": False, "parse": "none", "unfurl_links": False, "unfurl_media": False}
        return {"text": self.text, "blocks": self.blocks, **inert}


@dataclass
class Post:
    message: Message
    _lay_out_thread: Callable[[], list[Message]]
    scripts: list[str]
    """The commands that no message can hold, to be sent as files."""

    @cached_property
    def thread(self) -> list[Message]:
        """Laid out only now, so that the message does not wait for it."""
        return self._lay_out_thread()


def to_blocks(document: Element, max_bytes: int = MAX_BYTES) -> Post:
    """What does not fit the message moves to its thread, and what does not fit there is said to be left out."""
    long = _take_long_commands(document, _room(max_bytes))
    scripts = [text for text in long if _size(text) >= max_bytes - 300]
    elements = [element for element in document if element.tag != "thread"]
    footer = list(_blocks([elements.pop()], max_bytes)) if elements and elements[-1].tag == "actions" else []
    first, *overflow = _pages(list(_blocks(elements, max_bytes)), max_bytes - _size(footer)) or [[]]
    headline = " ".join(plain(element) for element in elements[:2] if element.tag in ("title", "p"))

    def thread() -> list[Message]:
        detail = _blocks([element for part in document.findall("thread") for element in part], max_bytes)
        pages = _pages([*(block for page in overflow for block in page), *detail], max_bytes - 200)
        if len(pages) > MAX_THREAD_MESSAGES:
            pages = pages[:MAX_THREAD_MESSAGES]
            pages[-1].append(_note("The rest does not fit in Slack. The same command in a terminal prints it all."))
        commands = (Message("The command", [_preformatted(text)]) for text in long if text not in scripts)
        return [*commands, *(Message("Details", page) for page in pages)]

    return Post(Message(_inert(headline), first + footer), thread, scripts)


def _take_long_commands(document: Element, room: int) -> list[str]:
    """Half a command is not safe, so each leaves a note in its place."""
    long = {element: text for element in document.iter("command") if _size(text := verbatim(element)) > room}
    numbers = {text: number for number, text in enumerate(dict.fromkeys(long.values()), 1)}
    for element, text in long.items():
        element.clear()
        element.text = (
            f"# This command is long, so it follows whole{f' (number {numbers[text]})' * (len(numbers) > 1)}."
        )
    return [f"# Number {number}\n" * (len(numbers) > 1) + text for text, number in numbers.items()]


def _preformatted(text: str) -> Block:
    return {"type": "rich_text", "elements": [{"type": "rich_text_preformatted", "elements": [_leaf(Span(text))]}]}


def _room(max_bytes: int) -> int:
    return min(max_bytes // 3, 3000)


def to_view(document: Element) -> Block:
    """The Home tab, which has room for a hundred blocks and no thread."""
    return {"type": "home", "blocks": list(_blocks(list(document), MAX_BYTES))[:100]}


def _blocks(elements: list[Element], max_bytes: int) -> Iterator[Block]:
    room = _room(max_bytes)
    pending: list[Block] = []
    for element in elements:
        part = None if element.get("button") else _rich_part(element, room)
        # Code sits close under the paragraph that introduces it.
        joins = (
            part
            and (element.tag in ("pre", "command") or element.get("tight"))
            and _size([*pending, part]) < 1.5 * room
        )
        if pending and not joins:
            yield {"type": "rich_text", "elements": pending}
            pending = []
        if part:
            pending.append(part)
        elif label := element.get("button"):
            yield {"type": "section", "text": plain_text(plain(element), room), "accessory": _button(element, label)}
        elif element.tag == "note" and (text := plain(element)):
            yield _note(_fit(text, room))
        elif element.tag == "actions" and len(element):
            yield {"type": "actions", "elements": [_button(button, plain(button)) for button in element[:5]]}
    if pending:
        yield {"type": "rich_text", "elements": pending}


def _rich_part(element: Element, room: int) -> Block | None:
    if element.tag in ("pre", "command"):
        text = verbatim(element)
        text = _fit(text[::-1], room)[::-1] if element.get("keep") == "end" else _fit(text, room)
        kind, leaves = "rich_text_preformatted", [_leaf(Span(text))] if text else []
    elif element.tag in ("title", "heading", "p"):
        spans = spans_of(element)
        spans = spans if element.tag == "p" else [span._replace(style=span.style or "b") for span in spans]
        kind, leaves = "rich_text_section", list(_leaves(spans, room))
    else:
        return None
    return {"type": kind, "elements": leaves} if leaves else None


def _leaves(spans: list[Span], room: int) -> Iterator[Block]:
    for span in spans:
        leaf = _leaf(span._replace(text=_fit(span.text, max(room - 60, 20))))
        yield leaf
        if (room := room - _size(leaf)) < 20:
            return


def _leaf(span: Span) -> Block:
    if span.style == "link" and span.target.startswith("https://") and len(span.target) < 500:
        return {"type": "link", "url": span.target, "text": span.text}
    if span.style == "mention" and re.fullmatch(r"[UWS][A-Z0-9]+", span.target):
        sort = "usergroup" if span.target.startswith("S") else "user"
        return {"type": sort, f"{sort}_id": span.target}
    style = {"style": {_STYLES[span.style]: True}} if span.style in _STYLES else {}
    return {"type": "text", "text": span.text, **style}


def _note(text: str) -> Block:
    return {"type": "context", "elements": [plain_text(text, 2000)]}


def _button(element: Element, label: str) -> Block:
    """An action's ID must be unique in its block, so it carries the value too."""
    action, value = element.attrib["action"], element.attrib["value"]
    return {"type": "button", "text": plain_text(label, 75), "action_id": f"{action}:{value}", "value": value}


def plain_text(text: str, room: int) -> Block:
    return {"type": "plain_text", "text": _fit(text, room), "emoji": False}


def _pages(blocks: list[Block], max_bytes: int) -> list[list[Block]]:
    pages: list[list[Block]] = []
    used = max_bytes
    for block in blocks:
        size = _size(block) + 2
        if used + size > max_bytes or len(pages[-1]) >= MAX_BLOCKS - 1:
            pages.append([])
            used = 0
        pages[-1].append(block)
        used += size
    return pages


def _fit(text: str, room: int) -> str:
    """Clipped by its size on the wire, where a character takes up to twelve bytes."""
    text = clip(text, room)
    while (size := _size(text) - 2) > room and len(text) > 2:
        text = clip(text, max(2, len(text) * room // size - 1))
    return text


def _inert(text: str) -> str:
    return clip(text, 500).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;") or "kubewhy"


def _size(value: object) -> int:
    return len(json.dumps(value))
