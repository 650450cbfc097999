"""What a value looks like, and where it ends."""

import re
import sys
from collections.abc import Iterator

REDACTED = "[redacted]"
WITHHELD = "[withheld]"

QUOTE = r"""(?:\\{0,7}["'])?"""
"""A pattern for a quote that may be escaped, or left out."""

Span = tuple[int, int]

_PLACEHOLDER = (
    r"\{\{|\$\((?!\))|#@|<--|path=\{|!vault|\((?:sensitive|known after)|\$\{(?![^}]{0,80}:-)"
    r"|(?:\[(?:redacted|withheld)\]|<[\w -]{1,40}>|\*+|\$[A-Z_][A-Z_\d]*|\$[A-Za-z]*\.[\w.]+|%[sqv]|~|\{\}|\[\]"
    r"|(?i:true|false|null|nil|none|yes|no|str|string|redacted))$"
)
_BARE = r"""(?:[\w+/.-]++|(?![;&,] ?[A-Za-z_][\w .-]{0,30}=|\\{1,7}["n]|["'](?:[\s,:;)}\]]|$))\S)*+"""
_EXPRESSION = (
    r"(?:_\w*|oxr|dxr|ocds|dcds|ctx|params|spec|var|local|data|module|values|os|self|config|settings)\??\.[A-Za-z_]"
    r"|[a-z_][A-Za-z_.?]{0,100}(?:\((?:[\"')]|[a-z_]{1,40}[.,)(])|\[(?:[\"']|\d\]))|_[a-z][A-Za-z_]*(?![^\s,}])"
    r"|[a-z]\w{0,40}(?:\??\.\w{1,40}){0,8}\??\.\w{0,40}(?i:password|token|secret|key)(?![^\s,}])"
)


def is_placeholder(value: str) -> bool:
    """Template expressions, switches and masks give nothing away, and a rule may need them."""
    return not value.strip() or re.match(_PLACEHOLDER, value) is not None


def is_expression(value: str) -> bool:
    """Source code that computes a secret, such as `params.password`."""
    return re.match(_EXPRESSION, value) is not None


def is_name(value: str) -> bool:
    """As people name objects and keys: `db-login`, `team/tls-7f9c4`, `API_KEY`, `accessKey`."""
    if len(value) > 253:
        return False
    kebab = r"[a-z]{1,20}\d{0,2}(?:[-_./]{1,2}(?:[a-z]{1,20}|[a-z\d]{1,10})(?![a-z\d]))++"
    camel = r"[A-Za-z][a-z]{1,19}(?:[A-Z][a-z]{2,12}){0,5}"
    namespaced = r"[a-z][a-z-]{0,62}/[a-z\d.-]+"
    return re.fullmatch(rf"{kebab}|{camel}|{namespaced}|[a-z]{{1,3}}\d{{1,2}}|[A-Z]+(?:_[A-Z]+)+", value) is not None


def is_random(value: str) -> bool:
    """Unlike a word, a number or a path: it mixes letters with digits, or changes case as no name does."""
    value = value[:256]
    if len(value) < 6 or re.match(r"[./~]|\w+://|arn:|v?\d+\.\d|\d+[a-z]{1,2}$|\d{4}-\d\d-\d\d", value):
        return False
    mixed = r"\d|[A-Za-z][!#$%^&*+]|[a-z][A-Z]{2,}[a-z]?[A-Z]|[A-Z][a-z][A-Z][a-z]?[A-Z]|[A-Z]{3}-[a-z]"
    return bool(re.search(r"[A-Za-z]", value) and re.search(mixed, value))


def quoted_at(text: str, start: int) -> Span | None:
    """The inside of the string that opens here, however often it has been escaped. An open one ends with its line."""
    opening = re.compile(r"(?:\[\]string\{|\[\s{0,80}|[bur])?(\\{0,7})(\"\"\"|'''|[\"'`])").match(text, start)
    if opening is None:
        return None
    depth, quote = len(opening[1]), opening[2]
    # YAML doubles a single quote to escape it, and only a triple-quoted string spans lines.
    marks = "''|'" if quote == "'" else quote
    ends = rf"(?<!\\)(\\*+)({marks})" + ("|\n" if len(quote) == 1 else "")
    for end in re.compile(ends).finditer(text, opening.end()):
        if end[0] == "\n":
            return opening.end(), end.start()
        # Each level of escaping doubles the backslashes, and adds one before a quote.
        if end[2] == quote and (len(end[1]) % (2 * depth + 2) == depth or len(end[1]) < depth):
            return opening.end(), max(end.start(), end.start(2) - depth)
    return opening.end(), len(text)


def run_at(text: str, start: int, pattern: str) -> Span:
    """What the pattern matches here, which may be nothing."""
    found = re.compile(pattern).match(text, start)
    return found.span() if found else (start, start)


def word_at(text: str, start: int, most: int = sys.maxsize) -> Span:
    """A bare value ends at a space, at the next field, or where the string or the brackets around it do."""
    found = re.compile(_BARE).match(text, start, min(len(text), start + most))
    return start, start + len(found[0].rstrip(",;)]}") if found else "")


def argument_at(text: str, start: int) -> Span:
    return quoted_at(text, start) or word_at(text, start)


def occurrences(text: str, part: str) -> Iterator[Span]:
    start = text.find(part)
    while start >= 0:
        yield start, start + len(part)
        start = text.find(part, start + len(part))


def masked(text: str, spans: list[Span]) -> str:
    if not spans:
        return text
    merged: list[list[int]] = []
    # An earlier mark that a span touches becomes part of it, so marks never pile up.
    for start, end in sorted([*spans, *occurrences(text, REDACTED)]):
        if merged and start <= merged[-1][1]:
            merged[-1][1] = max(merged[-1][1], end)
        elif start < end:
            merged.append([start, end])
    pieces, done = [], 0
    for start, end in merged:
        lines = (
            line.replace(line.strip(), REDACTED, 1) if line.strip() else line for line in text[start:end].split("\n")
        )
        pieces += [text[done:start], "\n".join(lines)]
        done = end
    return "".join(pieces) + text[done:]
