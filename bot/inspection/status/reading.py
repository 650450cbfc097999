"""An object's verdict from its own status, by convention alone."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.core.findings import Verdict
from bot.core.objects import Obj, int_at, map_at, text_at
from bot.core.ref import Ref
from bot.inspection.groups import is_built_in
from bot.inspection.lifecycle import has_content, observed_before
from bot.inspection.status import fields
from bot.inspection.status.conditions import condition_signals
from bot.inspection.status.doubts import doubts_in
from bot.inspection.status.faults import fault_signals
from bot.inspection.status.parts import part_name, parts_of
from bot.inspection.status.signals import Signal, Weight
from bot.inspection.status.vocabulary import Tone, runs_to_completion
from bot.inspection.words import words

VERDICTS = {
    Tone.FAILED: Verdict.FAILING,
    Tone.PAUSED: Verdict.PAUSED,
    Tone.BUSY: Verdict.PROGRESSING,
    Tone.UNREADY: Verdict.FAILING,
    Tone.DOUBTFUL: Verdict.UNKNOWN,
    Tone.GOOD: Verdict.HEALTHY,
}


class Reading(NamedTuple):
    verdict: Verdict
    signals: Sequence[Signal] = ()
    """Those that bear on the verdict, the most telling first."""
    silent: bool = False
    """No controller has written a status."""
    behind: int | None = None
    """The generation that the status describes, if that is not the latest. Zero where it is unknown which."""

    @property
    def headline(self) -> Signal | None:
        return self.signals[0] if self.signals else None

    @property
    def messages(self) -> list[str]:
        return list(dict.fromkeys(s.message for s in self.signals if s.message and s.tone is not Tone.GOOD))


def read_status(obj: Obj) -> Reading:
    status = _status_of(obj)
    signals = _signals(obj, status)
    if not signals and _is_blank(status):
        return Reading(Verdict.UNKNOWN, silent=True)
    dated = [signal for signal in signals if signal.is_condition]
    if dated and all(signal.outdated for signal in _weightiest(dated)):
        return Reading(Verdict.PROGRESSING, _decisive(signals), behind=observed_before(obj) or 0)
    decisive = _decisive([signal for signal in signals if not signal.outdated])
    verdict = VERDICTS[decisive[0].tone] if decisive else Verdict.UNKNOWN
    if verdict is Verdict.HEALTHY and _has_unread_part(status, signals):
        verdict = Verdict.UNKNOWN
    if verdict is Verdict.HEALTHY and _may_be_doubted(obj, signals) and (doubt := next(doubts_in(status), None)):
        verdict, decisive = Verdict.UNKNOWN, [doubt]
    behind = observed_before(obj)
    # Many controllers record a generation only once it has succeeded, so a failure stands.
    if behind is not None and verdict in (Verdict.HEALTHY, Verdict.UNKNOWN):
        verdict = Verdict.PROGRESSING
    return Reading(verdict, decisive, behind=behind)


def _may_be_doubted(obj: Obj, signals: list[Signal]) -> bool:
    """The conventions were written for Kubernetes' own kinds, and a run that ended well may have retried a step."""
    has_ended = runs_to_completion(text_at(obj, "kind")) or any(map(_tells_of_completion, signals))
    return not (has_ended or is_built_in(Ref.of(obj).group))


def _status_of(obj: Obj) -> Obj:
    return {"status": obj["status"]} if isinstance(obj.get("status"), str) else map_at(obj, "status")


def _signals(obj: Obj, status: Obj) -> list[Signal]:
    generation, kind = int_at(obj, "metadata.generation"), text_at(obj, "kind")
    states = list(fields.state_signals(status, "status", kind))
    signals = [
        *condition_signals(status, "status", generation),
        *states,
        *fields.flag_signals(status, "status"),
        *fault_signals(status, "status"),
        *fields.count_signals(status, "status", map_at(obj, "spec")),
    ]
    # The phase of a run sums up its steps, some of which may have failed and been retried.
    phases = [state for state in states if state.weight is Weight.SUMMARY]
    if phases and (runs_to_completion(kind) or any(phase.tone is not Tone.GOOD for phase in phases)):
        return signals
    parts = parts_of(status)
    of_parts = [signal for path, part in parts for signal in _part_signals(part, path, kind, generation)]
    if not any(map(_tells_of_completion, (*signals, *of_parts))):
        of_parts += (signal for path, part in parts for signal in fault_signals(part, path))
    return [*signals, *map(_of_part, of_parts)]


def _part_signals(part: Obj, path: str, kind: str, generation: int) -> Iterator[Signal]:
    yield from condition_signals(part, path, generation, part=part_name(part, path))
    yield from fields.count_signals(part, path, {})
    yield from (flag for flag in fields.flag_signals(part, path) if flag.tone not in (Tone.GOOD, Tone.PAUSED))
    # That one part is well says nothing of the whole, unless it stands under `applicationState` or the like.
    is_whole = not (fields.STATE_WORDS | {"statuses"}).isdisjoint(words(path.split(".")[1])[-1:])
    yield from (state for state in fields.state_signals(part, path, kind) if is_whole or state.tone is not Tone.GOOD)


def _of_part(signal: Signal) -> Signal:
    """No part speaks for the whole, and a part of a part still less."""
    nested = signal.path.count(".") > 2 and "[" in signal.path and not signal.is_condition
    return signal._replace(weight=min(signal.weight, Weight.DETAIL if nested else Weight.ESSENTIAL))


def _tells_of_completion(signal: Signal) -> bool:
    """Work that ended well may have retried what failed in it."""
    return bool(re.search(r"(?i)^(?:succeeded|complete)=True|^(?:\w+\.)?(?:state|phase) is completed?$", signal.label))


def _decisive(signals: list[Signal]) -> list[Signal]:
    """The signals of the gravest tone that counts, followed by the other bad ones."""
    if any(signal.tone is Tone.GOOD and signal.weight is Weight.SUMMARY for signal in signals):
        signals = [_beside_success(signal) for signal in signals]
    order = list(VERDICTS)
    ranked = sorted(
        (signal for signal in signals if signal.tone in VERDICTS),
        key=lambda signal: (order.index(signal.tone), not signal.message, -signal.weight),
    )
    return [signal for signal in ranked if signal.tone is not Tone.GOOD] or ranked


def _beside_success(signal: Signal) -> Signal:
    """Where a summary says that all is well, a detail counts only if it fails, pauses or records an error."""
    if signal.weight > Weight.DETAIL or signal.tone not in (Tone.BUSY, Tone.UNREADY):
        return signal
    is_record = signal.tone is Tone.UNREADY and not signal.is_condition
    return signal._replace(tone=Tone.DOUBTFUL if is_record else Tone.IDLE)


def _weightiest(signals: list[Signal]) -> list[Signal]:
    most = max(signal.weight for signal in signals)
    return [signal for signal in signals if signal.weight is most]


def _has_unread_part(status: Obj, signals: list[Signal]) -> bool:
    """With nothing said of the whole, every part that has conditions must be understood."""
    paths = {signal.path for signal in signals}
    return all("[" in path for path in paths) and any(
        "conditions" in part and f"{path}.conditions" not in paths for path, part in parts_of(status)
    )


def _is_blank(status: Obj) -> bool:
    """Nothing but defaults, or a place for conditions with none in it yet."""
    holders = (status, *(part for _, part in parts_of(status)))
    return not has_content(status) or any(holder.get("conditions") == [] for holder in holders)
