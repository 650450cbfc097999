"""Undoing what Slack and phones do to typed text."""

import re
import unicodedata

from bot.commands.command import Command
from bot.commands.grammar import parse

_PUNCTUATION = str.maketrans(
    {"“": '"', "”": '"', "„": '"', "‘": "'", "’": "'", "‐": "-", "‑": "-", "−": "-", "–": "-", "—": "--", "―": "--"}
    | dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff", "")
)
_SET = r"""(?<!\S)--?set[ =](\w+)=(?:"([^"]*)"|'([^']*)'|([^\s`]*))"""


def unwrap(text: str) -> str:
    """Slack's message text as it was typed: links give way to their labels, and entities are decoded once."""
    text = re.sub(r"<(?:[a-z]+:[^|<>\s]*\|([^<>]*)|([a-z]+:[^|<>\s]*))>", lambda link: link[1] or link[2] or "", text)
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def words_of(text: str) -> list[str]:
    """No name has a space or a quote in it, so quotes and emphasis are only ever wrapping. A value to set may."""
    plain = unicodedata.normalize("NFKC", unwrap(text).translate(_PUNCTUATION))
    values = [f"--set={name}={''.join(value)}" for name, *value in re.findall(_SET, plain)]
    plain = re.sub(_SET, "", plain)
    plain = re.sub(r"""[`"']|\\\n""", lambda mark: " " if mark[0] == "\\\n" else "", plain.partition(" | ")[0])
    words = [word.strip("*_~") for word in plain.split()]
    return [*(word for word in words if word not in ("", "$")), *values]


def parse_typed(text: str) -> Command:
    return parse(words_of(text))
