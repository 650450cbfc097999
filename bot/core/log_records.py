"""One line of a structured log: JSON, logfmt, klog, or zap's console format."""

import json
import re
from typing import NamedTuple

# Picked out and not parsed whole: a long stack trace leaves a line cut short, and redaction may break its syntax.
_FIELD = r'(?:"([\w.]{1,40})": ?|(?<!\S)([\w.]{1,40})=)(?:"((?:[^"\\]|\\.)*+)"?|([^\s,{}\[\]]*))'
_KLOG = r'([IWEF])\d{4} [^\]]{1,100}\] (?:"((?:[^"\\]|\\.)*+)")?'
_CONSOLE = r"\S{1,40}\t([A-Za-z]{4,6})\t(?:[^\t{]{1,200}\t){0,2}?([^\t{]*)(?:\t\{|$)"
# By a level's first letter, which is all that klog writes, and by pino's and Bunyan's numbers.
_GRAVITY = dict.fromkeys("fpc6", 0) | dict.fromkeys("es5", 1) | dict.fromkeys("w4", 2)
ROUTINE = 3


class LogRecord(NamedTuple):
    level: str
    message: str
    error: str
    fields: dict[str, str]

    @property
    def gravity(self) -> int:
        """0 is fatal, 1 an error and 2 a warning."""
        return _GRAVITY.get(self.level[:1].lower(), ROUTINE)

    @property
    def text(self) -> str:
        return ": ".join(
            dict.fromkeys(filter(None, (self.message.rstrip(".") if self.error else self.message, self.error)))
        )


def parse_record(line: str) -> LogRecord | None:
    """None for a line of prose."""
    head = re.match(_KLOG, line) or re.match(_CONSOLE, line)
    if not (head or re.match(r"\{|[\w.]{1,40}=", line)):
        return None
    fields: dict[str, str] = {}
    for json_key, key, quoted, bare in re.findall(_FIELD, line):
        name = json_key or key
        # The message of a nested error object follows the record's own.
        name = "error" if name == "message" and "" in (fields.get("error"), fields.get("err")) else name
        fields[name] = fields.get(name) or bare or unescaped(quoted)
    level = head[1] if head else _first(fields, "level", "severity", "lvl", "levelname")
    message = unescaped(head[2] or line[head.end() :]) if head else _first(fields, "msg", "message", "event")
    record = LogRecord(level, message, _first(fields, "error", "err"), fields)
    return record if record.text else None


def _first(fields: dict[str, str], *keys: str) -> str:
    return next((fields[key] for key in keys if fields.get(key) not in (None, "", "null")), "")


def unescaped(text: str) -> str:
    try:
        return str(json.loads(f'"{text}"'))
    except ValueError:
        return text.replace('\\"', '"')
