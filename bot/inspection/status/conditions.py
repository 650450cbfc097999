"""Reading conditions of either polarity, wherever in the status they stand."""

from collections.abc import Iterator

from bot.core.objects import Condition, Obj, int_at, text_at, time_at
from bot.inspection.status.signals import Signal, Weight
from bot.inspection.status.vocabulary import FINISHED, STEPS, Tone, reports_error, says_error, tone_of, tone_of_message
from bot.inspection.words import lexicon, words

_SUMMARIES = lexicon("ready available healthy succeeded successful success complete completed")
_ESSENTIALS = lexicon("""
    accepted admitted applied deployed established healthy installed programmed reconciled resolved synced synchronized
    valid
""")
# Conditions that inform. Either value is normal: a budget that allows no disruption, an autoscaler at its limit.
_ADVISORY = lexicon("""
    advisory allowed consolidatable deprecated deprecation drifted idle limited migratable recommended upgradeable
    warning warnings
""")
_SETTLED = FINISHED | lexicon("available deployed expected ready reconciled running stable")
# Steps on the way. Having passed one is no sign of health.
_MILESTONES = lexicon("initialised initialized launched registered scheduled")
_CHANGES = lexicon("deletion rollout restart migration")


def condition_signals(holder: Obj, path: str, generation: int, *, part: str = "") -> Iterator[Signal]:
    """From `holder`'s conditions. `part` names the listener, parent or component that they describe."""
    lists = (value for key, value in holder.items() if key.endswith(("conditions", "Conditions")))
    for raw in (raw for conditions in lists for raw in _current(conditions)):
        condition = _parsed(raw)
        if (tone := _tone(condition, text_at(raw, "severity"))) is None:
            continue
        weight = _weight(condition, tone)
        label = ", ".join(filter(None, (f"{condition.type}={condition.status}", condition.reason)))
        yield Signal(
            tone,
            min(weight, Weight.ESSENTIAL) if part else weight,
            f"{path}.conditions" if part else f"condition {condition.type}",
            f"{label} for {part}" if part else label,
            condition.message,
            condition.since,
            outdated=0 < int_at(raw, "observedGeneration") < generation,
        )


def open_questions(holder: Obj, path: str) -> Iterator[Signal]:
    """The conditions that are neither as they should be nor merely informing, or whose words are unknown."""
    for raw in _current(holder.get("conditions")):
        if not _is_settled(condition := _parsed(raw), text_at(raw, "severity")):
            label = ", ".join(filter(None, (f"{condition.type}={condition.status}", condition.reason)))
            place = f"condition {condition.type}" if path == "status" else f"{path}.conditions"
            yield Signal(Tone.DOUBTFUL, Weight.DETAIL, place, label, condition.message, condition.since)


def _is_settled(condition: Condition, severity: str) -> bool:
    name, tone, well = words(_name(condition)), _tone(condition, severity), (Tone.GOOD, Tone.IDLE)
    if tone in well or tone_of(condition.reason) in well or severity == "Info":
        return True
    if (_ADVISORY | _MILESTONES).intersection(name) or name == ("active",):  # What scales to zero is inactive at rest.
        return True
    if condition.status == "Unknown":
        return tone is None and not condition.reason  # Its controller has not looked yet.
    is_step = condition.true and not STEPS.isdisjoint(name)
    return tone is None and (is_step or bool(_polarity(condition) and (condition.true or condition.false)))


def _current(conditions: object) -> list[Obj]:
    """The conditions in force. A list that repeats a type as True is a history, of which the last entry counts."""
    if isinstance(conditions, dict):
        conditions = [{"type": key} | raw for key, raw in conditions.items() if isinstance(raw, dict)]
    if not isinstance(conditions, list):
        return []
    typed = [raw for raw in conditions if isinstance(raw, dict) and text_at(raw, "type")]
    held = [raw["type"] for raw in typed if raw.get("status") == "True"]
    by_age = sorted(typed, key=lambda raw: text_at(raw, "lastTransitionTime"))
    if len(set(held)) < len(held) == len(typed):
        return by_age[-1:]
    newest = {raw["type"]: raw for raw in by_age}
    return [raw for raw in typed if raw is newest[raw["type"]]]


def _parsed(raw: Obj) -> Condition:
    # Some operators give no status, and list a condition only while it holds.
    status = str(next((raw[key] for key in ("status", "state", "phase") if key in raw), True)).capitalize()
    reason, message = text_at(raw, "reason"), text_at(raw, "message")
    if len(reason.split()) > 6 and not message:
        reason, message = "", reason
    return Condition(raw["type"], status, reason, message, time_at(raw, "lastTransitionTime"))


def _name(condition: Condition) -> str:
    return condition.type.rpartition("/")[2]


def _weight(condition: Condition, tone: Tone) -> Weight:
    name = words(_name(condition))
    if len(name) == 1 and name[0] in _SUMMARIES:
        return Weight.SUMMARY
    essential = _ESSENTIALS.intersection(name) or (tone is Tone.BUSY and condition.true)
    unready = tone is Tone.UNREADY and name[-1:] in (("ready",), ("available",))
    return Weight.ESSENTIAL if essential or unready else Weight.DETAIL


def _tone(condition: Condition, severity: str) -> Tone | None:
    name = words(_name(condition))
    if condition.status not in ("True", "False", "Unknown", ""):
        return tone_of(condition.status)
    if _ADVISORY.intersection(name):
        return (Tone.FAILED if condition.false else Tone.DOUBTFUL) if says_error(condition.reason) else None
    if condition.true and _MILESTONES.issuperset(set(name) - {"pod"}):
        return None
    match _polarity(condition):
        case Tone.FAILED | Tone.UNREADY:
            return _of_fault(condition)
        case Tone.PAUSED:
            return Tone.PAUSED if condition.true else None
        case Tone.BUSY:
            return _of_activity(condition)
        case Tone.IDLE:
            return None
        case None if not name or not name[-1].endswith("ed"):
            return _of_unfamiliar(condition)
    return _of_goal(condition, severity)


def _polarity(condition: Condition) -> Tone | None:
    """What it means that the condition is True."""
    name = words(_name(condition))
    if _announces_change(name) or _is_reconciling(condition):
        return Tone.BUSY
    return tone_of(_name(condition))


def _announces_change(name: tuple[str, ...]) -> bool:
    """`Rollout` and `RestartRequired`, but not `RolloutCompleted`."""
    return bool(name) and (name[-1] in _CHANGES or name[-1] in ("required", "needed"))


def _is_reconciling(condition: Condition) -> bool:
    """`Running` may say that the controller is at work, and not that the object is."""
    return condition.type == "Running" and condition.true and tone_of_message(condition.message) is Tone.BUSY


def _of_fault(condition: Condition) -> Tone | None:
    """Degraded, Stalled, NotReady: True is bad."""
    if not condition.true:
        return Tone.GOOD if condition.false else None
    return _shortfall(condition) if tone_of(_name(condition)) is Tone.UNREADY else Tone.FAILED


def _of_activity(condition: Condition) -> Tone | None:
    """Progressing, Reconciling, Issuing: True is work under way, unless the reason says that it has arrived."""
    reason = tone_of(condition.reason)
    if reason is Tone.PAUSED or (reason is Tone.FAILED and (not condition.true or says_error(condition.reason))):
        return reason
    if not condition.true:
        return None
    settled = condition.reason != condition.type and _SETTLED.intersection(words(condition.reason))
    return Tone.GOOD if reason is Tone.GOOD and settled else Tone.BUSY


def _of_unfamiliar(condition: Condition) -> Tone | None:
    """The type does not tell its polarity, so only a plain reason counts."""
    faulty = tone_of(condition.reason) is Tone.FAILED
    if says_error(condition.reason) or (faulty and condition.false):
        return Tone.FAILED
    if faulty or reports_error(condition.message):
        return Tone.DOUBTFUL
    return Tone.GOOD if condition.true and tone_of(condition.reason) is Tone.GOOD else None


def _of_goal(condition: Condition, severity: str) -> Tone | None:
    """Ready, Synced, Accepted: True is good, and the reason tells a failure from a wait."""
    if condition.true:
        if says_error(condition.reason):
            return Tone.FAILED
        belied = tone_of(condition.reason) in (Tone.FAILED, Tone.UNREADY) or reports_error(condition.message)
        return Tone.DOUBTFUL if belied else Tone.GOOD
    if not condition.false:
        reason = tone_of(condition.reason)
        failed = says_error(condition.reason) or condition.reason.endswith("StatusUnknown")
        return Tone.FAILED if failed else Tone.PAUSED if reason is Tone.PAUSED else Tone.BUSY
    if severity in ("Error", "Info"):
        return Tone.FAILED if severity == "Error" else Tone.BUSY
    tone = _shortfall(condition)
    if tone is Tone.IDLE and _weight(condition, tone) is Weight.SUMMARY:
        return Tone.PAUSED
    unfinished = {"complete", "completed", "finished", "done"}.intersection(words(_name(condition)))
    return Tone.BUSY if tone is Tone.UNREADY and unfinished else tone


def _shortfall(condition: Condition) -> Tone:
    """Why a goal is not met."""
    reason = tone_of(condition.reason)
    if reason in (Tone.FAILED, Tone.PAUSED):
        return reason
    message = tone_of_message(condition.message)
    if message is Tone.FAILED and (reason is not Tone.BUSY or says_error(condition.message)):
        return Tone.FAILED
    if reason in (Tone.BUSY, Tone.IDLE):
        return reason
    return message or (Tone.BUSY if words(condition.reason)[-1:] in (("running",), ("started",)) else Tone.UNREADY)
