"""The end of a container's log, in whole lines."""

import json
import re

from bot.cluster.source import Log
from bot.core.wording import counted

WINDOW_BYTES = 8 * 1024 * 1024
"""How much of a log's end is fetched, so that there are lines left once the overlong ones are clipped."""

_KEPT = 256 * 1024
_LONGEST_LINE = _KEPT // 4
# Lines longer than this share half of the room, so that a few cannot crowd out all others.
_LONG_LINE = 8 * 1024
_CLIPPED_LINE = 2000


def excess(size: int) -> int:
    """How many bytes to skip of a log of this size: an even number, so that no UTF-16 unit is split."""
    return max(0, size - WINDOW_BYTES) // 2 * 2


def trim_to_window(arriving: bytearray) -> None:
    """Only once it is twice too long, so that a long log is not moved for every chunk."""
    if len(arriving) > 2 * WINDOW_BYTES:
        del arriving[: excess(len(arriving))]


def log_of(data: bytes | bytearray, *, cut: bool) -> Log:
    if cut:  # A line break shows the encoding as well as a file's start does.
        data = data[data.find(b"\n") // 2 * 2 :]
    lines = data.decode(json.detect_encoding(data), "replace").rsplit("\n", _KEPT)
    kept: list[str] = []
    room, room_for_long, clipped = _KEPT, _KEPT // 2, 0
    # A line that lost its start may have lost the key that marks its secret, so it is dropped.
    for line in reversed(lines[1:] if cut else lines):
        if _LONG_LINE < len(line) <= _LONGEST_LINE:
            room_for_long -= len(line)
        is_overlong = len(line) > (_LONGEST_LINE if room_for_long >= 0 else _LONG_LINE)
        shown = _start_of(line) if is_overlong else line
        if (room := room - len(shown) - 1) < 0:
            break
        kept.append(shown)
        clipped += is_overlong
    text = "\n".join(reversed(kept))
    unread = [f"Only its last {counted(len(text.splitlines()), 'line')} could be read."] * (len(kept) < len(lines))
    unread += [f"It has {counted(clipped, 'overlong line')}, of which only the start was read."] * bool(clipped)
    return Log(text, " ".join(unread))


def _start_of(line: str) -> str:
    """Up to the end of a word or a JSON field, since half of a secret may not be known for one."""
    whole_words = re.match(r'.*(?:\s|",)', line[:_CLIPPED_LINE])
    return f"{whole_words[0]}…" if whole_words else ""
