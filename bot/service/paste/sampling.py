"""What to read of a paste that is too long to read whole."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")

# Reasons, phases, field names and `0/1`, but not names, times or addresses.
_STATE_WORD = re.compile(r"\b[a-z]{0,40}[A-Z][A-Za-z]{1,60}\b|\b\d{1,6}/\d{1,6}\b")


def most_varied(items: Sequence[T], most: int, state_of: Callable[[T], str]) -> list[T]:
    """One in each state before a second in any, so that the one that fails is kept wherever it stands."""
    seen: Counter[tuple[str, ...]] = Counter()
    turns = []
    for item in items:
        seen[state := tuple(_STATE_WORD.findall(state_of(item)))] += 1
        turns.append(seen[state])
    return [items[index] for index in sorted(sorted(range(len(items)), key=turns.__getitem__)[:most])]
