"""Picking the lines that matter out of a log."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from bot.core.log_records import ROUTINE, parse_record
from bot.core.objects import Obj, name_of, namespace_of, text_at, uid_of
from bot.core.wording import clip, clip_middle, one_line

_LINE_LIMIT = 1000
# An error further back than this is something that the process lived through.
_RECENT_LINES = 60
_NOISE = (
    r"\s*$|\s+(?:at |File \"|from \S+:\d|/|\.\.\. \d+ |\d+: |[\^~]+\s*$)|goroutine \d+ |created by |\[signal |#\d+ "
    r"|[\w./*()\[\]-]{1,300}\((?:0x|\{|\.\.\.|\)$)|[re]\w{1,5} +0x|\++ |npm (?:ERR!|error)|exit status \d+$|Node\.js v"
    r"|note: run with|Traceback \(most|During handling of|The above exception|[*=_-]{5,}\s*$"
    r"""|\s*(?:[\]})]+|"\w{1,80}": (?:\d+|true|false|null|""|[{\[][\]}]?)),?$"""
)
_TIMESTAMP = r"^\[?\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z| UTC| ?[+-]\d\d:?\d\d)?\]?[ \t:-]*"
_BY_GRAVITY = (
    r"(?i:(?<![\w-])(?:fatal|panic|panicked|emerg|critical)\b)|^(?:Caused by|Description):|^Exception in thread"
    r"|^(?:Uncaught )?[\w.$]{0,200}(?:Error|Exception)(?: \[\w+\])?(?::|$)",
    r"(?i)\b(?:error|err|exception)\b",
    r"(?i)\b(?:fail\w*|cannot|can't|could not|unable|denied|refused|invalid|missing|required"
    r"|not found|not set|not defined|no such|unknown|unrecognized)\b",
)
_ROUTINE_LEVEL = r"\b(?:INFO|DEBUG|TRACE|NOTICE|WARN(?:ING)?)\b|\[(?:info|debug|notice|warn)\]"


class _Line(NamedTuple):
    gravity: int
    """0 is the gravest."""
    text: str


def telling_line(log: str) -> str:
    """The line that best says why a process ended: the last of the gravest sort, else the very last.

    Stack frames and timestamps are left out, and a JSON or logfmt record is cut to its message and its error.
    """
    recent = map(_judged, islice(_lines_backwards(log), _RECENT_LINES))
    return clip_middle(one_line(min(recent, key=lambda line: line.gravity, default=_Line(0, "")).text), _LINE_LIMIT)


def _without_help(log: str) -> Iterator[str]:
    """A program that rejects its arguments prints its help, whose words only sound like errors."""
    in_help = False
    for line in log.splitlines():
        is_heading, opens = line.endswith(":"), re.match(r"(?i)usage(?::| of \S{1,200}:$)", line) is not None
        in_help = opens or (in_help and (is_heading or not line[:1].strip()))
        if not in_help or (opens and not is_heading):
            yield line


def _lines_backwards(log: str) -> Iterator[str]:
    following = ""
    for raw in reversed(list(_without_help(log))):
        line = clip_middle(raw, 16 * _LINE_LIMIT).rstrip()
        if not re.match(_NOISE, line):
            # Rust and Spring Boot put the reason under a heading.
            yield f"{line} {following}" if line.endswith(":") else line
            following = line


def _judged(line: str) -> _Line:
    record = parse_record(line)
    if record and record.level:
        return _Line(record.gravity if record.gravity <= 1 else ROUTINE, record.text)
    text = record.text if record else re.sub(_TIMESTAMP, "", line)
    if not record and re.search(_ROUTINE_LEVEL, line[:60]):
        return _Line(ROUTINE, text)
    by_words = next((rank for rank, words in enumerate(_BY_GRAVITY) if re.search(words, text[:_LINE_LIMIT])), ROUTINE)
    # An indented line is the source code in a traceback, or the tail of a message.
    return _Line(max(by_words, ROUTINE - 1) if line[0].isspace() else by_words, text)


def lines_about(log: str, obj: Obj) -> list[str]:
    """A controller's lines that hold the object's UID, or its namespace and name as fields.

    This decides what a tenant sees of a log that all tenants share, so a mention in passing is not enough.
    """
    uid, namespace, name = uid_of(obj), namespace_of(obj), name_of(obj)

    def is_about(line: str) -> bool:
        if uid and uid in line and re.search(rf"(?<![\w-]){re.escape(uid)}(?![\w-])", line):
            return True
        if not name or name not in line:
            return False
        # A line that names a second namespace may be about a namesake there.
        namespaces = _values("namespace", line) - {""}
        if not namespaces <= {namespace}:
            return False
        if not namespace and not _is_of_kind(line, obj):
            return False
        if f"{namespace}/{name}" in _values(r"(?:request|object|key|pod)" if not namespace else r"\w", line):
            return True
        return name in _values(r"(?<![\w-])(?:resource_)?name", line) and bool(namespaces) == bool(namespace)

    return [clip(line, 4 * _LINE_LIMIT) for line in log.splitlines() if is_about(line)]


def _is_of_kind(line: str, obj: Obj) -> bool:
    """At cluster scope, two tenants can give one name to objects of different kinds."""
    kind = text_at(obj, "kind").lower()
    folded = re.sub(rf"(?<![a-z]){re.escape(name_of(obj))}(?![a-z])", "", line).lower()
    is_named = re.search(rf"(?<![a-z]){re.escape(kind.removesuffix('y'))}(?:y|ies|e?s)?(?![a-z])", folded)
    return bool(is_named) and not _values(r"(?<![a-z])uid", line) - {"", uid_of(obj)}


def _values(key: str, line: str) -> set[str]:
    """Of the fields whose key ends like this, as JSON, logfmt and klog write them."""
    found = re.findall(rf'(?i:{key})(?:(?:": ?|=)"([^"\\]{{0,320}})"|=([^\s",]{{1,320}})(?![^\s,]))', line)
    return {quoted or bare for quoted, bare in found}
