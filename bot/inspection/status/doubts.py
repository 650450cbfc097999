"""A last look at a status that seems healthy. Whatever in it could contradict that must be understood not to."""

import re
from collections.abc import Iterator
from itertools import islice

from bot.core.objects import Obj
from bot.core.wording import clip
from bot.inspection.status.conditions import open_questions
from bot.inspection.status.fields import PAST, STATE_WORDS, label_of, message_in, prose
from bot.inspection.status.parts import entries_of
from bot.inspection.status.signals import Signal, Weight
from bot.inspection.status.vocabulary import Tone, tone_of, tone_of_message
from bot.inspection.words import lexicon, words

_MOST_PARTS = 5000
# Records, and copies of settings.
_SKIPPED = (PAST - {"target"}) | lexicon("""
    annotations conditions events labels last parameters selector spec template timestamps transitions values
""")
_SETTINGS = lexicon("action allow allowed default ignore limit max min mode on policy strategy threshold")
# False is a matter of course for these.
_SWITCHES = lexicon("active activated created current enabled enforced generated promoted protected restored updated")
_STATES = STATE_WORDS - {"progress", "stage"}
_WELL = (Tone.GOOD, Tone.IDLE)


def doubts_in(status: Obj) -> Iterator[Signal]:
    parts = [*islice(_parts(status, "status"), _MOST_PARTS + 1)]
    if len(parts) > _MOST_PARTS:
        yield _doubt("status", f"it has more than {_MOST_PARTS:,} parts, and the rest are unread")
    for path, part in parts:
        yield from open_questions(part, path)
        yield from _odd_one_out({f"{path}.{key}": value for key, value in part.items()})
        for key, value in part.items():
            if _SKIPPED.isdisjoint(name := words(key)) and name and _SETTINGS.isdisjoint(name):
                field = f"{path}.{key}"
                if isinstance(value, list):
                    yield from _odd_one_out(dict(entries_of(value, field)))
                if _is_doubtful(key, value, is_outermost=path == "status"):
                    yield _doubt(field, label_of(field, clip(prose(value) or str(value).lower(), 60)), message_in(part))


def _parts(holder: Obj, path: str) -> Iterator[tuple[str, Obj]]:
    yield path, holder
    for key, value in holder.items():
        if isinstance(value, list | dict) and _SKIPPED.isdisjoint(words(key)) and key != "atProvider":
            for here, entry in entries_of(value, f"{path}.{key}"):
                yield from _parts(entry, here) if isinstance(entry, dict) else ()


def _is_doubtful(key: str, value: object, *, is_outermost: bool) -> bool:
    name = words(key)
    if isinstance(value, bool):
        return not value and (tone_of(key) is Tone.GOOD or "quorum" in name) and _SWITCHES.isdisjoint(name)
    if isinstance(value, list | int):
        is_bad = tone_of(key) is Tone.FAILED or "warnings" in name
        return bool(value) and is_bad and (is_outermost or not isinstance(value, int))
    if name[-1] in _STATES and isinstance(value, str) and re.fullmatch(r"[A-Za-z][A-Za-z _-]{1,60}", value):
        return tone_of(value) not in _WELL
    return is_outermost and key in ("message", "reason") and tone_of_message(prose(value)) is Tone.FAILED


def _odd_one_out(members: Obj) -> Iterator[Signal]:
    """Where each member is given by one word, and some are well: `{a: Ready, b: NotReady}`."""
    if all(isinstance(word, str) and word.isalpha() for word in members.values()):
        tones = {field: tone_of(word) for field, word in members.items()}
        for field, tone in tones.items() if Tone.GOOD in tones.values() else ():
            if tone and tone not in _WELL and _SKIPPED.isdisjoint(words(field)):
                yield _doubt(field, label_of(field, members[field]))


def _doubt(field: str, label: str, message: str = "") -> Signal:
    return Signal(Tone.DOUBTFUL, Weight.DETAIL, field, label, message)
