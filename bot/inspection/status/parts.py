"""The parts that a status describes: listeners, parents, members, components."""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Any

from bot.core.objects import Obj, text_at
from bot.inspection.status.fields import PAST
from bot.inspection.words import lexicon, words

_MOST_PARTS = 300
_DEEPEST = 3
# Records, and copies of the spec and of what lives outside the cluster, whose states follow other conventions.
_NOT_PARTS = PAST | lexicon("""
    annotations applied conditions config events inventory labels parameters provider rules selector spec
    template timestamps transitions values
""")


def parts_of(status: Obj) -> list[tuple[str, Obj]]:
    """The objects inside a status, each with its path, the outermost first."""
    parts: list[tuple[str, Obj]] = []
    holders = deque([("status", status, 1)])
    while holders and len(parts) < _MOST_PARTS:
        outer, holder, depth = holders.popleft()
        inside = list(islice(_inside(holder, outer), _MOST_PARTS))
        parts += inside
        if depth < _DEEPEST:
            holders += ((path, part, depth + 1) for path, part in inside)
    return parts


def part_name(part: Obj, path: str) -> str:
    """`listener https`, `parent edge`."""
    place = path.removeprefix("status.")
    references = (text_at(value, "name") for key, value in part.items() if key.endswith("Ref"))
    name = text_at(part, "name") or next(references, "")
    return f"{place.partition('[')[0].removesuffix('s')} {name}" if name else place


def entries_of(value: Any, path: str) -> list[tuple[str, Any]]:
    """The entries of a list, or else the value itself, each with its path."""
    return [(f"{path}[{n}]", entry) for n, entry in enumerate(value)] if isinstance(value, list) else [(path, value)]


def _inside(holder: Obj, path: str) -> Iterator[tuple[str, Obj]]:
    for key, value in holder.items():
        if isinstance(value, list | dict) and key != "lastState" and _NOT_PARTS.isdisjoint(words(key)):
            yield from ((here, entry) for here, entry in entries_of(value, f"{path}.{key}") if isinstance(entry, dict))
