"""Lists of namespace patterns: names and globs, less those that start with `!`, in any order."""

import re
import string
from fnmatch import fnmatchcase
from functools import lru_cache
from itertools import product

Patterns = tuple[str, ...]
_Rest = tuple[str, ...]
"""What is left of a glob to match: single characters, `?`, `[sets]` and `*`."""

_CHARACTERS = string.ascii_lowercase + string.digits + "-"
_LONGEST = 63


def is_glob(pattern: str) -> bool:
    return any(character in pattern for character in "*?[")


def included(patterns: Patterns) -> Patterns:
    return tuple(pattern for pattern in patterns if not pattern.startswith("!"))


def excluded(patterns: Patterns) -> Patterns:
    """Without their `!`."""
    return tuple(pattern[1:] for pattern in patterns if pattern.startswith("!"))


@lru_cache(maxsize=4096)
def matches(namespace: str, patterns: Patterns) -> bool:
    is_included = any(fnmatchcase(namespace, pattern) for pattern in included(patterns))
    return is_included and not exclusions_of(namespace, patterns)


def exclusions_of(namespace: str, patterns: Patterns) -> Patterns:
    return tuple(f"!{pattern}" for pattern in excluded(patterns) if fnmatchcase(namespace, pattern))


@lru_cache(maxsize=1024)
def contains(wide: Patterns, narrow: Patterns) -> bool:
    """Whether `wide` matches every possible namespace that `narrow` does."""
    left_out = excluded(narrow)
    return not any(
        _has_name((pattern,), left_out + included(wide))
        or any(_has_name((pattern, hole), left_out) for hole in excluded(wide))
        for pattern in included(narrow)
    )


def checked(patterns: Patterns) -> Patterns:
    """Raises ValueError for a pattern that could never take effect, since it would be trusted to."""
    for pattern in patterns:
        if re.search(r"[^a-z0-9*?\[\]!-]", pattern) or not _has_name((pattern.removeprefix("!"),), ()):
            raise ValueError(
                f'"{pattern}" can match no namespace. A name has up to {_LONGEST} lower-case letters, digits and '
                "dashes, with no dash at either end"
            )
    if patterns and not included(patterns):
        raise ValueError('exclusions alone leave no namespace. Add "*" for all the others')
    for pattern in included(patterns):
        if not _has_name((pattern,), excluded(patterns)):
            raise ValueError(f'the exclusions leave nothing of "{pattern}". An exclusion wins wherever it stands')
    return patterns


def _has_name(wanted: Patterns, unwanted: Patterns) -> bool:
    """Whether a valid name matches all that is wanted and nothing unwanted. It is sought one character at a time."""
    states = {(tuple(map(_parts, wanted)), frozenset(map(_parts, unwanted)))}
    for length in range(_LONGEST):
        following = set()
        for (musts, nots), character in product(states, _CHARACTERS if length else _CHARACTERS[:-1]):
            for left in product(*(_after(rest, character) for rest in musts)):
                avoided = frozenset(after for rest in nots for after in _after(rest, character))
                if character != "-" and all(map(_may_end, left)) and not any(map(_may_end, avoided)):
                    return True
                if ("*",) not in avoided:
                    following.add((left, avoided))
        if following == states and length:
            break
        states = following
    return False


def _parts(glob: str) -> _Rest:
    return tuple(re.findall(r"\[!?+\]?+[^\]]*\]|.", re.sub(r"\*+", "*", glob)))


def _after(rest: _Rest, character: str) -> list[_Rest]:
    if rest[:1] == ("*",):
        return [rest, *_after(rest[1:], character)]
    return [rest[1:]] if rest and fnmatchcase(character, rest[0]) else []


def _may_end(rest: _Rest) -> bool:
    return rest in ((), ("*",))
