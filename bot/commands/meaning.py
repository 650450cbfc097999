"""Which verb a sentence asks for, and over what time. `phrases.yaml` holds the wordings."""

import re
from collections.abc import Sequence
from datetime import timedelta
from functools import cache
from itertools import count
from typing import NamedTuple

from bot.commands.command import Verb
from bot.core.rulebook import packaged

_PHRASES = packaged("bot.commands", "phrases.yaml")
TROUBLE = frozenset(_PHRASES["trouble"].split())
FILLER = frozenset(_PHRASES["filler"].split()) | TROUBLE

_AGAIN = "again"
_LEADING = {verb.value: verb for verb in (Verb.TRACE, Verb.EXTRACT, Verb.REPORT, Verb.SNAPSHOT, Verb.WATCH)}
_LEADING |= {"logs": Verb.LOGS, "log": Verb.LOGS, "debug": Verb.DEBUG, "diagnose": Verb.DEBUG, "triage": Verb.TRIAGE}
_MOST_BARE_WORDS = 2
_AROUND_A_NAME = frozenset({"in", "on", "the", "namespace", "ns", "please"})
_HOURS = {"m": 1 / 60, "h": 1, "d": 24, "w": 168}
_AMOUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "couple of": 2, "couple": 2, "few": 3, "half": 0.5}
_AMOUNT = rf"(\d{{1,4}}|{'|'.join(_AMOUNTS)}) ?"
_SPAN = (
    rf"(?:(?:in|over|during|within|for|since|from) )?(?:the )?(?:(?:last|past|previous) (?:{_AMOUNT})?"
    rf"|{_AMOUNT}(?=\w+ ago))(min(?:ute)?s?|m|h(?:ou)?rs?|h|days?|d|weeks?)(?: ago)?"
)
# The asker's time zone is not known, so each is long enough for any.
_NAMED_SPANS = {
    "(?:since )?(?:this morning|this afternoon|today|overnight|last night|lunch)": 24,
    "(?:since )?yesterday": 48,
    "(?:this|over the) week(?:end)?": 168,
}


class Meaning(NamedTuple):
    verb: Verb | None
    """None where the sentence is not understood."""
    rest: tuple[str, ...]
    """The words that did not say the verb or the time. A name is among them."""
    again: bool = False
    since: timedelta | None = None


def meaning_of(words: Sequence[str], *, in_thread: bool) -> Meaning:
    since, text = _without_time(" ".join(words))
    verb, rest = _verb_in(text, in_thread=in_thread)
    is_again, names = verb == _AGAIN, [word for word in rest if word not in FILLER]
    if is_again:
        verb = Verb.DEBUG
    is_general = not names or (_finds(_PHRASES["everything"], " ".join(words[:3])) and names[0].endswith("s"))
    if verb == Verb.DEBUG and not in_thread and (is_general or not _without_place(rest)):
        verb = Verb.TRIAGE if not names or not _finds("wrong with|up with|on with|why", text) else verb
    elif verb == Verb.DEBUG and not names and not is_again and _finds("everything|anything|cluster", text):
        verb = Verb.TRIAGE
    return Meaning(Verb(verb) if verb else None, tuple(rest), is_again, since)


def _verb_in(text: str, *, in_thread: bool) -> tuple[str, list[str]]:
    words = text.split()
    has_trouble = not TROUBLE.isdisjoint(words)
    if lead := _leading_verb(words, has_trouble=has_trouble):
        words.remove(lead)
        return _LEADING[lead], words
    if found := _match("phrases", text):
        return found
    if _finds(_PHRASES["orders"], text) or (_finds(_PHRASES["doubtful_orders"], text) and not has_trouble):
        return "", words
    hinted = _match("hints", text) if in_thread and not _finds(_PHRASES["chatter"], text) else None
    if has_trouble and not _asks_for_a_term(text):
        return hinted or (Verb.DEBUG, words)
    found = _match("words", text)
    # "What is …" may ask for more than a meaning.
    if found := (hinted or found) if not found or (found[0] == Verb.EXPLAIN and len(found[1]) > 2) else found:
        return found
    bare = _without_place(words)
    is_name = 0 < len(bare) <= _MOST_BARE_WORDS and {*words} & FILLER <= _AROUND_A_NAME
    return Verb.DEBUG * is_name, words


def _leading_verb(words: Sequence[str], *, has_trouble: bool) -> str:
    """In "why is report failing", that word is a name."""
    lead = next((word for word in words if word not in FILLER), "")
    if lead not in _LEADING or (words[0] != lead and (has_trouble or words[0] == "how")):
        return ""
    return "" if _finds(f"{lead} (?:is|keeps|has|back|in$)", " ".join(words)) else lead


def _asks_for_a_term(text: str) -> bool:
    """`what is CrashLoopBackOff`, but not `what is failing`."""
    return _finds(r"^(?:what is|whats|explain) (?:\w+backoff|oom\w*|outofsync|notready)$|^explain(?! what)", text)


def _match(tier: str, text: str) -> tuple[str, list[str]] | None:
    """The first verb that fits, and the words that it leaves."""
    for verb, patterns in _PHRASES[tier].items():
        if matches := [found for pattern in patterns.splitlines() for found in _compiled(pattern).finditer(text)]:
            said = {place for found in matches for place in _outside_gaps(found)}
            return verb, [word[0] for word in re.finditer(r"\S+", text) if word.start() not in said]
    return None


def _outside_gaps(found: re.Match[str]) -> set[int]:
    gaps = {place for group in found.groupdict() for place in range(*found.span(group))}
    return {*range(*found.span())} - gaps


def _finds(pattern: str, text: str) -> bool:
    return _compiled(pattern).search(text) is not None


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    numbers = count()
    whole = re.sub(r"<(\w+)>", lambda part: f"(?:{_PHRASES['parts'][part[1]]})", pattern)
    whole = re.sub("…", lambda gap: rf"(?P<gap{next(numbers)}>\S+(?: \S+){{0,5}}?)", whole)
    whole = re.sub(r"(?<=[: ])\\w\+(?= )", lambda gap: rf"(?P<gap{next(numbers)}>\S+)", whole)
    return re.compile(rf"(?<!\S)(?:{whole})(?:(?!\S)|(?<= ))")


def _without_time(text: str) -> tuple[timedelta | None, str]:
    hours: float | None = None
    if found := _compiled(_SPAN).search(text):
        amount = found[1] or found[2] or "1"
        hours = (_AMOUNTS.get(amount) or int(amount)) * _HOURS[found[3][0]]
    for pattern, named in _NAMED_SPANS.items():
        if not found and (found := _compiled(pattern).search(text)):
            hours = named
    rest = " ".join(text.replace(found[0], "").split()) if found else text
    return timedelta(hours=hours) if hours else None, rest


def _without_place(words: Sequence[str]) -> list[str]:
    """The names, less the one that says where."""
    rest = re.sub(
        r"(?<!\S)(?:(?:in|on)(?: the| my| our)?(?: namespace)? \S+|namespace \S+|\S+ namespace)", "", " ".join(words)
    )
    return [word for word in rest.split() if word not in FILLER]
