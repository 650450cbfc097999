"""The words that operators use in phases, reasons and condition types, and what they mean."""

import re
from enum import Enum, auto
from functools import lru_cache

from bot.core.rulebook import packaged
from bot.inspection.words import LONGEST_PHRASE, lexicon, words


class Tone(Enum):
    FAILED = auto()
    PAUSED = auto()
    BUSY = auto()
    UNREADY = auto()
    """Not as it should be, with no word on why: a failure, unless something else says that work is under way."""
    DOUBTFUL = auto()
    """It may be a fault, or a record of one that has passed. Enough to withhold `healthy`, and no more."""
    IDLE = auto()
    """Switched off or not needed, and meant to be."""
    GOOD = auto()


_LISTED = packaged("bot.inspection.status", "vocabulary.yaml")
_IDIOMS = [("|".join(phrases), meaning) for meaning, phrases in _LISTED["idioms"].items()]
_WORDS = {name: lexicon(text) for name, text in _LISTED.items() if name != "idioms"}
ERRORS, WAITING, FINISHED, STEPS = _WORDS["errors"], _WORDS["waiting"], _WORDS["finished"], _WORDS["steps"]
_NEGATORS = lexicon("no non not never without")
_TONES = {
    **dict.fromkeys(FINISHED | _WORDS["good"], Tone.GOOD),
    **dict.fromkeys(_WORDS["idle"], Tone.IDLE),
    **dict.fromkeys(_WORDS["unready"], Tone.UNREADY),
    **dict.fromkeys(WAITING | _WORDS["busy"], Tone.BUSY),
    **dict.fromkeys(_WORDS["paused"], Tone.PAUSED),
    **dict.fromkeys(ERRORS | _WORDS["failed"], Tone.FAILED),
}


def tone_of(phrase: str) -> Tone | None:
    """What a phase or a reason says: `UpgradeFailed`, `NOT_READY`, `Cluster in healthy state`."""
    return _tone_of(words(phrase))


def tone_of_message(message: str) -> Tone | None:
    """Only whether prose speaks of a failure, a pause or work under way."""
    tones = _tones(tuple(word for word in words(_plain(message)) if word not in ("new", "binding")))
    return next((tone for tone in (Tone.FAILED, Tone.PAUSED, Tone.BUSY) if tone in tones), None)


def says_error(text: str) -> bool:
    """Whether it holds one of the few words that mean failure wherever they stand."""
    said = words(text)
    return any(word in ERRORS and not _is_negated(said, index) for index, word in enumerate(said))


def reports_error(message: str) -> bool:
    return says_error(_plain(message))


def runs_to_completion(name: str) -> bool:
    """Whether a kind or a field is named for work that ends, so that `Running` is not yet success."""
    return not _WORDS["runs"].isdisjoint(words(name)[-1:]) and not {"cron", "scheduled", "scaled"} & set(words(name))


def _plain(message: str) -> str:
    """Prose without its quoted and hyphenated names, and without tallies of zero: `0 errors`, `Failed: 0`."""
    return re.sub(r""""[^"]*"|\b\w+(?:[-/.]\w+)+|\b0 \w+|\b\w+ ?[:=] ?0\b""", " ", message[:LONGEST_PHRASE])


@lru_cache(4096)
def _tone_of(said: tuple[str, ...]) -> Tone | None:
    tones = _tones(said)
    if decisive := next((tone for tone in (Tone.FAILED, Tone.PAUSED) if tone in tones), None):
        return decisive
    if said[:1] and said[0] != "new" and _TONES.get(said[0]) is Tone.BUSY and not FINISHED.intersection(said[-1:]):
        # `WaitingForNodesReady` still waits, but `ScalingActive` and `ProvisioningSucceeded` have arrived.
        return tones[-1] if tones and len(said) == 2 and said[0] not in WAITING else Tone.BUSY
    if tones:
        return Tone.UNREADY if tones[-1] is Tone.GOOD and Tone.UNREADY in tones else tones[-1]
    if _NEGATORS.intersection(said):
        # `NotAllowed` falls short of something. `NotPaused` does not.
        is_known = any(word in _TONES or word.endswith("ing") for word in said)
        return Tone.UNREADY if "not" in said and not is_known else None
    return Tone.BUSY if any(word.endswith("ing") and word not in _WORDS["nouns"] for word in said) else None


def _tones(said: tuple[str, ...]) -> list[Tone]:
    text = " ".join(said)
    for idiom, meaning in _IDIOMS:
        text = re.sub(rf"\b(?:{idiom})\b", meaning, text)
    plain = tuple(text.split())
    return [tone for index in range(len(plain)) if (tone := _tone_in_place(plain, index))]


def _tone_in_place(said: tuple[str, ...], index: int) -> Tone | None:
    word = said[index]
    tone = _TONES.get(word)
    if tone is None and _TONES.get(re.sub(r"^(?:un|not)", "", word)) is Tone.GOOD:
        return Tone.UNREADY
    if tone is None and word.endswith(("failed", "failure", "error", "backoff")) and not word.startswith("no"):
        tone = Tone.FAILED  # Words run together: `createfailed`.
    if tone and _is_negated(said, index):
        return {Tone.GOOD: Tone.UNREADY, Tone.FAILED: Tone.GOOD}.get(tone)
    return tone


def _is_negated(said: tuple[str, ...], index: int) -> bool:
    return not _NEGATORS.isdisjoint(said[max(0, index - 2) : index])
