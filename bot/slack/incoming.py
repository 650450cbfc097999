"""A message that the bot is asked about: a mention, a DM, or the subject of the shortcut."""

import re
from collections.abc import Iterator
from typing import NamedTuple, Self

from bot.commands.typed import unwrap
from bot.core.objects import Obj, map_at, maps_at, text_at
from bot.slack.origin import Origin

_ATTACHMENT_TEXTS = ("pretext", "author_name", "title", "text", "footer", "title_link", "fallback")


class Incoming(NamedTuple):
    origin: Origin
    """With a thread only if the message is in one: Slack shows no private reply in a thread not yet begun."""
    ts: str
    author: str
    """Empty where a bot wrote it."""
    text: str
    """Not yet redacted."""
    files: list[Obj]
    is_own: bool
    """The asker wrote it to the bot. Someone else's message is never a command."""

    @classmethod
    def from_event(cls, body: Obj) -> Self:
        event = map_at(body, "event")
        team = text_at(event, "user_team") or text_at(event, "team")
        origin = Origin(event["user"], event["channel"], team, shared=body.get("is_ext_shared_channel") is True)
        return cls._of(event, origin, is_own=True)

    @classmethod
    def from_shortcut(cls, body: Obj) -> Self:
        user, channel, team = (text_at(body, path) for path in ("user.id", "channel.id", "user.team_id"))
        origin = Origin(user, channel, team, response_url=text_at(body, "response_url"))
        return cls._of(map_at(body, "message"), origin, is_own=False)

    @classmethod
    def _of(cls, message: Obj, origin: Origin, *, is_own: bool) -> Self:
        ts, thread_ts, by_bot = text_at(message, "ts"), text_at(message, "thread_ts"), is_from_bot(message)
        # A person's blocks repeat their text.
        parts = [text_at(message, "text"), *_block_texts(message if by_bot else {}), *_attachment_texts(message)]
        text = unwrap(re.sub(r"<[@!#][^<>]{1,200}>[,:]? ?", "", "\n".join(filter(None, parts))))
        author = "" if by_bot else text_at(message, "user")
        return cls(origin._replace(thread_ts=thread_ts), ts, author, text, maps_at(message, "files"), is_own)

    @property
    def thread(self) -> Origin:
        """Where a public answer goes: under the message, except that a DM reads as a conversation."""
        if self.origin.direct and self.is_own:
            return self.origin
        return self.origin._replace(thread_ts=self.origin.thread_ts or self.ts)


def is_from_bot(message: Obj) -> bool:
    return bool(message.get("bot_id")) or message.get("subtype") == "bot_message"


def _attachment_texts(message: Obj) -> Iterator[str]:
    """An alert's, or a forwarded message's. A link's preview is no part of what was said."""
    for attachment in maps_at(message, "attachments"):
        if "original_url" not in attachment or attachment.get("is_msg_unfurl"):
            yield from (text_at(attachment, field) for field in _ATTACHMENT_TEXTS)
            yield from (f"{text_at(one, 'title')}: {text_at(one, 'value')}" for one in maps_at(attachment, "fields"))
            yield from _block_texts(attachment)


def _block_texts(holder: Obj) -> Iterator[str]:
    return (text for block in maps_at(holder, "blocks") for text in _texts(block))


def _texts(element: Obj) -> Iterator[str]:
    if text_at(element, "type").startswith("rich_text_") and element["type"] != "rich_text_list":
        yield "".join(text_at(leaf, "text") or text_at(leaf, "url") for leaf in maps_at(element, "elements"))
        return
    yield text_at(element, "text") or text_at(element, "text.text")
    for inner in (*maps_at(element, "fields"), *maps_at(element, "elements")):
        yield from _texts(inner)
