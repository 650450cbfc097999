"""The credentials that one answer has met, so that each goes from wherever else it is repeated."""

import asyncio
import base64
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import TypeVar
from urllib.parse import quote, quote_plus, unquote

from bot.core.ref import Ref
from bot.core.rewriting import rewritten
from bot.redaction.values import REDACTED, Span, is_random, masked, occurrences

T = TypeVar("T")

_SHORTEST = 6
_LONGEST = 1024
_SHORTEST_FRAGMENT = 4
# Past this many, one pass over a text is cheaper than a search for each.
_MOST_SEARCHES = 200
# Poor passwords that errors use as words.
_WORDS = re.compile(
    r"(?i)(?:pass(?:word|wd)|secrets?|default|postgres(?:ql)?|database|required|optional|enabled|disabled|unknown)"
)
# An object is found by these, so they stay whatever they repeat.
_NAMES = frozenset({"apiVersion", "kind", "name", "namespace", "uid", "labels", "matchLabels"})


class Known:
    """Held in memory for one answer, and never stored. Any thread may add to it, and one at a time scrub with it."""

    def __init__(self) -> None:
        self.searched: set[str] = set()
        """Texts in which no finder found anything. A cluster repeats most of its strings thousands of times."""
        self._added: list[str] = []
        self._forms: set[str] = set()
        self._lengths: defaultdict[str, set[int]] = defaultdict(set)
        """Of the forms that start alike."""
        self._names: list[str] = []

    def __bool__(self) -> bool:
        return bool(self._added or self._forms)

    def add(self, *secrets: str) -> None:
        self._added += [
            secret
            for secret in secrets
            if _SHORTEST <= len(secret) <= _LONGEST and REDACTED not in secret and not _WORDS.fullmatch(secret)
        ]

    def spare(self, ref: Ref) -> None:
        """A password that is a plain word stays where it is also in this name: commands would not run without it."""
        self._names.append(f"{ref.namespace} {ref.name}")

    def scrub(self, value: T) -> T:
        """The same text, object or answer without them. What holds none is not copied."""
        if not self:
            return value
        self._index()
        names = " ".join(self._names)
        self._forms -= {form for form in self._forms if not is_random(form) and _is_word_of(names, form)}
        return rewritten(value, str, cache(self._scrubbed), except_keys=_NAMES)

    async def scrub_aside(self, value: T) -> T:
        """For a value of any size on the event loop."""
        return await asyncio.to_thread(self.scrub, value) if self else value

    def spans(self, text: str) -> Iterator[Span]:
        self._index()
        if len(self._lengths) <= _MOST_SEARCHES:
            starts = (start for head in self._lengths if head in text for start in _starts(text, head))
        else:
            starts = (start for start in range(len(text)) if text[start : start + _SHORTEST] in self._lengths)
        for start in starts:
            for length in self._lengths[text[start : start + _SHORTEST]]:
                if (form := text[start : start + length]) in self._forms and _stands_out(form, text, start):
                    yield start, start + len(form)

    def _index(self) -> None:
        while self._added:
            if (secret := self._added.pop()) in self._forms:
                continue
            raw = secret.encode(errors="replace")
            escaped = json.dumps(secret)[1:-1], secret.replace("'", "'\"'\"'")
            encoded = quote(raw, safe=""), quote_plus(raw), unquote(secret), base64.b64encode(raw).decode().rstrip("=")
            for form in (secret, *escaped, *encoded):
                if len(form) >= _SHORTEST:
                    self._forms.add(form)
                    self._lengths[form[:_SHORTEST]].add(len(form))

    def _fragments(self, text: str) -> Iterator[Span]:
        """What clipping left of one, on either side of its ellipsis."""
        for cut in re.finditer(r" ?… ?", text) if "…" in text else ():
            before, after = text[max(0, cut.start() - _LONGEST) : cut.start()], text[cut.end() : cut.end() + _LONGEST]
            end, start = before[-_SHORTEST_FRAGMENT:], after[:_SHORTEST_FRAGMENT]
            for form in self._forms:
                if len(end) == _SHORTEST_FRAGMENT and end in form:
                    heads = (form[:stop] for _, stop in occurrences(form, end))
                    yield from ((cut.start() - len(head), cut.start()) for head in heads if before.endswith(head))
                if len(start) == _SHORTEST_FRAGMENT and start in form:
                    tails = (form[first:] for first, _ in occurrences(form, start))
                    yield from ((cut.end(), cut.end() + len(tail)) for tail in tails if after.startswith(tail))

    def _scrubbed(self, text: str) -> str:
        return masked(text, [*self.spans(text), *self._fragments(text)])


def _starts(text: str, head: str) -> Iterator[int]:
    start = -1
    while (start := text.find(head, start + 1)) >= 0:
        yield start


def _is_word_of(names: str, word: str) -> bool:
    return any(not _has_neighbours(word, names, start) for start in _starts(names, word))


def _has_neighbours(form: str, text: str, start: int) -> bool:
    return any(map(str.isalnum, text[max(0, start - 1) : start] + text[start + len(form) : start + len(form) + 1]))


def _stands_out(form: str, text: str, start: int) -> bool:
    """A password that reads as a word or a number goes only where it is not part of a longer one."""
    return not _has_neighbours(form, text, start) or len(form) >= 12 or is_random(form)
