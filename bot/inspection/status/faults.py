"""Faults that stand beside a good state: in errors, messages, tallies and fields of any name."""

import re
from collections.abc import Iterator

from bot.core.objects import Obj
from bot.core.wording import listed
from bot.inspection.status.fields import MESSAGE_WORDS, PAST, STATE_WORDS, label_of, message_in, prose
from bot.inspection.status.signals import Signal, Weight
from bot.inspection.status.vocabulary import ERRORS, Tone, reports_error, tone_of, tone_of_message
from bot.inspection.words import lexicon, words

_ERROR_WORDS = lexicon("error errors err failure failures issues problems")
_AILING = lexicon("""
    backoff broken corrupt corrupted crashed degraded down errored failing faulted faulty invalid noncompliant
    unhealthy unreachable unschedulable
""")
_BAD_VALUES = ERRORS | _AILING | lexicon("denied disconnected expired lost rejected revoked stalled stuck")
_LAGGING = lexicon("unavailable unready")
# A setting that is echoed, such as `failurePolicy: Fail`, and a name that someone chose.
_NOT_OBSERVED = PAST | lexicon("""
    action after allow allowed default id ignore ignored key kind limit log max min mode name namespace on percent
    policy rate seconds strategy threshold time timestamp
""")


def fault_signals(holder: Obj, path: str) -> Iterator[Signal]:
    for key, value in holder.items():
        name = words(key)
        if not (value and name) or isinstance(value, bool) or _NOT_OBSERVED.intersection(name):
            continue
        field = f"{path}.{key}"
        if signal := _of_number(name, value, field) if isinstance(value, int) else _of_text(name, holder, key, field):
            yield _as_record(signal, path) if "last" in words(field) else signal


def _as_record(signal: Signal, path: str) -> Signal:
    """What went wrong last may have been mended since, and nothing need have cleared it."""
    own_error = path == "status" and signal.message
    return signal._replace(tone=Tone.UNREADY if own_error else Tone.DOUBTFUL, weight=Weight.DETAIL)


def _of_number(name: tuple[str, ...], number: int, field: str) -> Signal | None:
    if _AILING.intersection(name) or "offline" in name or name[-2:] in (("exit", "code"), ("errors",)):
        tone = Tone.FAILED
    elif _LAGGING.intersection(name) or {"not", "ready"} <= set(name):
        tone = Tone.BUSY
    elif ERRORS.intersection(name) or (name[-1] == "code" and 400 <= number < 600):
        tone = Tone.DOUBTFUL  # Such a tally may count attempts that were retried.
    else:
        return None
    return Signal(tone, Weight.ESSENTIAL, field, label_of(field, number))


def _of_text(name: tuple[str, ...], holder: Obj, key: str, field: str) -> Signal | None:
    value = holder[key]
    text = prose(value)
    if _is_error_field(name):
        if text.lower() in ("", "none", "0", "false", "nil", "<nil>", "null") or re.match(r"(?i)no ?error", text):
            return None
        waits = field != f"status.{key}" and tone_of_message(text) is Tone.BUSY
        return Signal(Tone.BUSY if waits else Tone.FAILED, Weight.DETAIL, field, label_of(field, "set"), text)
    if isinstance(value, list):
        return _of_members(name, value, field)
    if not isinstance(value, str) or name[-1] in STATE_WORDS:
        return None
    if name[-1] in MESSAGE_WORDS and reports_error(text):
        # A part's prose is often a description, or a rule's own text.
        tone = Tone.UNREADY if field == f"status.{key}" else Tone.DOUBTFUL
        return Signal(tone, Weight.ESSENTIAL, field, label_of(field, "an error"), text)
    if _is_bad_value(text):
        message = message_in(holder)
        return Signal(Tone.FAILED, Weight.DETAIL, field, label_of(field, text), "" if message == text else message)
    return None


def _is_error_field(name: tuple[str, ...]) -> bool:
    """`error`, `validationErrors` and `failureMessage`, but not `errorPage`."""
    return name[-1] in _ERROR_WORDS or (name[-1] in MESSAGE_WORDS and not _ERROR_WORDS.isdisjoint(name[-2:]))


def _of_members(name: tuple[str, ...], members: list[object], field: str) -> Signal | None:
    """`failedNamespaces: [a, b]`."""
    if _AILING.isdisjoint(name) and "failed" not in name and _LAGGING.isdisjoint(name):
        return None
    tone = Tone.FAILED if _LAGGING.isdisjoint(name) else Tone.BUSY
    named = listed(filter(None, map(prose, members)))
    return Signal(tone, Weight.ESSENTIAL, field, label_of(field, "not empty"), named)


def _is_bad_value(text: str) -> bool:
    """One of an enumeration, such as `degraded` or `CrashLoopBackOff`. A name would have hyphens, digits or dots."""
    if not re.fullmatch(r"[A-Za-z_]{1,60}", text):
        return False
    said = words(text.replace("BackOff", "Backoff"))
    return not _BAD_VALUES.isdisjoint(said) and tone_of(text) is Tone.FAILED
