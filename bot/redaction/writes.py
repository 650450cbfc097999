"""The field paths in `managedFields`. Their keys can embed values, of which only an entry's name is kept."""

import re
from collections.abc import Iterator
from functools import lru_cache

from bot.core.objects import Obj, map_at, text_at, texts_at, time_at
from bot.core.past import Write
from bot.redaction.looks import is_opaque
from bot.redaction.text import redact
from bot.redaction.values import REDACTED

_MOST_FIELDS = 200
_DEEPEST = 20


def write_in(entry: Obj) -> Write:
    """An export holds the paths themselves, as `fields`."""
    subresource = text_at(entry, "subresource")
    paths = () if subresource == "status" else texts_at(entry, "fields") or [*_paths(map_at(entry, "fieldsV1"), "", 0)]
    manager, *fields = _redacted(text_at(entry, "manager"), *[*dict.fromkeys(paths)][:_MOST_FIELDS])
    return Write(manager, time_at(entry, "time"), tuple(fields), subresource)


@lru_cache(128)
def _redacted(manager: str, *paths: str) -> tuple[str, ...]:
    """A tool writes the same fields in object after object."""
    return redact(manager), *redact("\n".join(paths)).splitlines()


def _paths(fields: Obj, path: str, depth: int) -> Iterator[str]:
    steps = {key: below for key, below in fields.items() if str(key)[:2] in ("f:", "k:") and depth < _DEEPEST}
    if path and not steps:
        yield path.lstrip(".")
    for key, below in steps.items():
        named = re.search(r'"name":"([\w.-]{1,63})"', key)
        step = f".{_plain(key[2:])}" if key.startswith("f:") else f"[{_plain(named[1]) if named else ''}]"
        yield from _paths(below if isinstance(below, dict) else {}, path + step, depth + 1)


@lru_cache(2048)
def _plain(name: str) -> str:
    return name if re.fullmatch(r"[\w./-]{1,120}", name) and not is_opaque(name) else REDACTED
