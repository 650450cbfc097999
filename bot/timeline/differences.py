"""Two revisions of something, told apart in words. A value is shown only if an export would show it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from bot.core.objects import Obj, text_at
from bot.core.wording import clip_middle, listed
from bot.redaction.allowed import allowed
from bot.redaction.values import REDACTED, WITHHELD

_VALUE_LIMIT = 70
# The word before one of these says what it is of: `limits.memory`, `secretRef.name`.
_VAGUE = ("name", "key", "cpu", "memory", "path", "port", "storage", "tag", "value")


class Difference(NamedTuple):
    path: tuple[str, ...]
    """A list's entry is known by its name."""
    before: Any
    after: Any

    def __str__(self) -> str:
        path = self.path[:-1] if self.path[-3:-2] == ("env",) else self.path
        label = ".".join(path[-2:] if path[-1] in _VAGUE else path[-1:])
        before, after = worded(self.before), worded(self.after)
        if self.before is None:
            return f"{label} was added" + f" ({after})" * bool(after)
        if self.after is None:
            return f"{label} was removed" + f" ({before})" * bool(before)
        return f"{label} went from {before} to {after}" if before and after and before != after else f"{label} changed"


def differences(before: Obj, after: Obj) -> list[Difference]:
    """Changed values come first, then what was added or removed."""
    found = _between((before, allowed(before)), (after, allowed(after)), ())
    return sorted(found, key=lambda one: None in (one.before, one.after))


def in_words(before: Obj, after: Obj, most: int = 3) -> str:
    """A clause for `RecentChange.what`. Empty where the two are the same."""
    return listed(map(str, differences(before, after)), most)


def _between(before: tuple[Any, Any], after: tuple[Any, Any], path: tuple[str, ...]) -> Iterator[Difference]:
    """Each side is the value, and what may be shown of it."""
    if before[0] == after[0] or not (before[0] or after[0] or isinstance(before[0], int) or isinstance(after[0], int)):
        return
    old, new = _entries(*before), _entries(*after)
    if old is None or new is None:
        yield Difference(path, before[1], after[1])
        return
    for key in old | new:
        yield from _between(old.get(key, (None, None)), new.get(key, (None, None)), (*path, key))


def _entries(value: Any, shown: Any) -> dict[str, tuple[Any, Any]] | None:
    if isinstance(value, dict):
        return {str(key): (item, shown[key]) for key, item in value.items()}
    names = [text_at(item, "name") for item in shown] if isinstance(value, list) else []
    return dict(zip(names, zip(value, shown, strict=True), strict=True)) if names and all(names) else None


def worded(value: Any) -> str:
    """Empty for what cannot be said in a few words, or may not be shown."""
    if isinstance(value, dict) and "name" in value and len(value) > 1:
        value = {key: item for key, item in value.items() if key != "name"}
    leaves = [*_leaves(value)]
    if len(leaves) > 4 or any(mark in leaf for leaf in leaves for mark in (REDACTED, WITHHELD)):
        return ""
    return clip_middle(" ".join(leaves), _VALUE_LIMIT)


def _leaves(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _leaves(item)
    elif value is not None:
        yield str(value).lower() if isinstance(value, bool) else str(value)
