"""Which of two saved copies of one object is the newer."""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from typing import Any

from bot.core.objects import Obj, dig, time_at
from bot.core.ref import Ref

_PAST_MOMENTS = (
    *("deletionTimestamp", "lastTimestamp", "lastTransitionTime", "lastUpdateTime", "lastHeartbeatTime"),
    *("lastScheduleTime", "startedAt", "finishedAt", "updatedAt", "time"),
)


def newest_copies(objects: Iterable[Obj]) -> list[Obj]:
    newest: dict[Ref, Obj] = {}
    for obj in objects:
        ref = Ref.of(obj)
        newest[ref] = newer(newest[ref], obj) if ref in newest else obj
    return list(newest.values())


def newer(first: Obj, second: Obj) -> Obj:
    """By the strongest sign that both have and differ in. With none, the second."""
    signs: tuple[Callable[[Obj], Any], ...] = (
        lambda obj: time_at(obj, "metadata.creationTimestamp"),  # One that was made again starts its counters anew.
        lambda obj: _number(obj, "metadata.resourceVersion"),
        lambda obj: _number(obj, "metadata.generation"),
        lambda obj: _number(obj, "status.observedGeneration"),
        lambda obj: max(filter(None, _moments([obj["metadata"], obj.get("status")])), default=None),
        lambda obj: bool(obj.get("status")),  # A manifest tells less than what a cluster made of it.
        lambda obj: bool(dig(obj, "metadata.deletionTimestamp")),
    )
    for sign in signs:
        one, other = sign(first), sign(second)
        if one is not None and other is not None and one != other:
            return first if one > other else second
    return second


def _number(obj: Obj, path: str) -> int | None:
    text = str(dig(obj, path))
    return int(text) if text.isdecimal() and len(text) < 100 else None


def _moments(value: object) -> Iterator[datetime | None]:
    if isinstance(value, dict):
        yield from (time_at(value, key) for key in _PAST_MOMENTS if key in value)
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _moments(item)
