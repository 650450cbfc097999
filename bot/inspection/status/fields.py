"""Reading the plain fields of a status: phases and states, flags and counts."""

import re
from collections.abc import Iterator

from bot.core.objects import Obj, text_at, texts_at, time_at
from bot.inspection.status.signals import Signal, Weight
from bot.inspection.status.vocabulary import FINISHED, STEPS, Tone, runs_to_completion, tone_of
from bot.inspection.words import lexicon, words

STATE_WORDS = lexicon("compliance compliant health outcome phase progress result stage state status verdict")
PAST = lexicon("desired expected history histories initial old past prev previous recent requested target")
MESSAGE_WORDS = lexicon("message msg reason description details error")
_GOALS = lexicon("compliant connected health ok passed reachable succeeded success successful synced valid")
_READY_WORDS = lexicon("ready available healthy")
_SETTING_WORDS = lexicon("allow disable enable enabled fail if ignore on skip")
_UPDATED_WORDS = lexicon("updated")
_UNITS = ("replicas", "instances", "members", "nodes", "pods", "size")
_TOTALS = (("desired",), ("desired", "scheduled"), ("total",))


def state_signals(holder: Obj, path: str, kind: str) -> Iterator[Signal]:
    """Fields such as `phase`, `health` and `clusterStatus`."""
    for key, value in holder.items():
        name = words(key)
        if not (isinstance(value, str) and name and name[-1] in STATE_WORDS) or PAST.intersection(name):
            continue
        tone = Tone.BUSY if value.lower() in STEPS else tone_of(value)
        if tone is Tone.GOOD and not FINISHED.intersection(words(value)) and _is_under_way(value, kind):
            tone = Tone.BUSY
        weight = Weight.SUMMARY if len(name) == 1 else Weight.ESSENTIAL
        if path == "status" and weight is Weight.SUMMARY and value.lower() in ("disabled", "inactive"):
            tone = Tone.PAUSED
        if tone is None and value and path == "status" and key in ("phase", "state", "health"):
            tone = Tone.DOUBTFUL  # It speaks for the whole, so lesser signs cannot vouch in its place.
        if tone and tone is not Tone.IDLE:
            field = f"{path}.{key}"
            since = time_at(holder, "lastTransitionTime")
            yield Signal(tone, weight, field, label_of(field, value), message_in(holder), since)


def flag_signals(holder: Obj, path: str) -> Iterator[Signal]:
    """Booleans such as `ready`, `readyToUse` and `failed`."""
    for key, written in holder.items():
        if not isinstance(written, bool) and written not in ("True", "true", "False", "false"):
            continue
        value, name = str(written).lower() == "true", words(key)[key.startswith("is") :]
        tone, weight = tone_of(key), Weight.DETAIL
        if _READY_WORDS.intersection(name[:1]):
            tone, weight = Tone.GOOD if value else Tone.UNREADY if "healthy" in name else Tone.BUSY, Weight.SUMMARY
        elif not value and (_GOALS | _READY_WORDS).intersection(name[-1:]) and tone in (Tone.GOOD, None):
            tone, weight = Tone.UNREADY if len(name) == 1 else Tone.DOUBTFUL, Weight.ESSENTIAL
        elif not value or tone not in (Tone.FAILED, Tone.PAUSED, Tone.GOOD):
            continue
        elif tone is Tone.FAILED and _SETTING_WORDS.intersection(name):
            continue  # A setting, such as `failOpen`.
        field = f"{path}.{key}"
        yield Signal(tone, weight, field, label_of(field, str(value).lower()), message_in(holder))


def count_signals(holder: Obj, path: str, spec: Obj) -> Iterator[Signal]:
    """Fields such as `readyReplicas` and `currentHealthy`, against what the spec or the status wants."""
    counts = {_counted(key): (key, value) for key, value in holder.items() if type(value) is int}
    yield from _ratio_signals(holder, path)
    for name, (key, have) in counts.items():
        state = next((word for word in name if word in _READY_WORDS | _UPDATED_WORDS), "")
        unit = tuple(word for word in name if word not in (state, "current"))
        if not state or (want := _wanted(unit, state, counts, spec)) is None:
            continue
        total = counts.get(unit, ("", 0))[1]
        if state in _UPDATED_WORDS:
            want = max(want, total)  # Old replicas are still to be replaced.
        label = f"{have} of {want} {' '.join(unit) or 'replicas'} {state}"
        if have < want:
            yield Signal(Tone.BUSY, Weight.ESSENTIAL, f"{path}.{key}", label)
        elif state in _READY_WORDS:
            yield Signal(Tone.GOOD, Weight.DETAIL, f"{path}.{key}", label)


def message_in(holder: Obj) -> str:
    """The prose that stands beside a state."""
    texts = (prose(value) for key, value in holder.items() if MESSAGE_WORDS.intersection(words(key)[-1:]))
    return max(texts, key=len, default="")


def label_of(field: str, value: object) -> str:
    return f"{field.removeprefix('status.')} is {value}"


def prose(value: object) -> str:
    """A string, or what an object says, or the first of a list of either."""
    if isinstance(value, list):
        value = next(iter(value), "")
    if isinstance(value, dict):
        said = text_at(value, "message") or text_at(value, "description") or "; ".join(texts_at(value, "messages"))
        return said or ", ".join(f"{key}: {text}" for key, text in value.items() if text and isinstance(text, str))
    return value.strip() if isinstance(value, str) else ""


def _counted(key: str) -> tuple[str, ...]:
    return tuple(word for word in words(key) if word not in ("count", "num", "number"))


def _ratio_signals(holder: Obj, path: str) -> Iterator[Signal]:
    """`ready: 2/3`, as written for kubectl's columns."""
    for key, value in holder.items():
        ratio = isinstance(value, str) and re.fullmatch(r"(\d{1,6}) ?/ ?(\d{1,6})", value)
        if ratio and not _READY_WORDS.union(_UNITS).isdisjoint(words(key)):
            short = int(ratio[1]) < int(ratio[2])
            tone, weight = (Tone.BUSY, Weight.ESSENTIAL) if short else (Tone.GOOD, Weight.DETAIL)
            yield Signal(tone, weight, f"{path}.{key}", f"{ratio[1]} of {ratio[2]} ready")


def _is_under_way(state: str, kind: str) -> bool:
    return runs_to_completion(kind) and bool({"running", "started", "created"}.intersection(words(state)))


def _wanted(unit: tuple[str, ...], state: str, counts: dict[tuple[str, ...], tuple[str, int]], spec: Obj) -> int | None:
    if len(unit) > 1 or (unit and unit[0] in ("max", "min")):
        return None
    if unit and unit[0] not in _UNITS:
        return next((counts[name][1] for name in (unit, ("desired", *unit), ("total", *unit)) if name in counts), None)
    for noun in unit or _UNITS:
        if type(wanted := spec.get(noun)) is int:
            return wanted
        names = (("desired", state), ("desired", noun), ("expected", noun), (noun,), ("total", noun), *_TOTALS)
        if name := next((name for name in names if name in counts), None):
            return counts[name][1]
    return None
