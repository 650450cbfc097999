"""Values that follow a sensitive name, in JSON, YAML, logfmt, env files, HCL, connection strings and Go's structs."""

import re
import string
from collections.abc import Iterator
from typing import NamedTuple

from bot.redaction.names import CUES, Holds, holds, is_secret
from bot.redaction.values import (
    QUOTE,
    Span,
    is_expression,
    is_name,
    is_placeholder,
    is_random,
    quoted_at,
    run_at,
    word_at,
)

_NAME_CHARACTERS = string.ascii_letters + string.digits + "_.-"
_SEPARATOR = r"""(?:\\{0,7}["']\]?|\](?= =>))?[ \t]{0,40}+(?:=>|:=|: str =|:|%3d|\\{1,7}u003d|=(?![=~]))[ \t]{0,40}"""
# Indentation, a list's dash, and the margin of a diff or a quoted excerpt.
_MARGIN = r"""(?:\S{1,100}:\d+ \|)?[\s\d,:>│|+#-]*+["']?"""
_SCHEME = r"(?i)\[?(?:bearer|basic|token|negotiate|apikey|digest|ntlm|splunk|ssws|geniekey|oauth|bot|key) +(?=\S)"
_STRUCTURE = r"""map\[|&?[\w.]{0,80}\{ ?\\{0,7}["']?\w{1,80}\\{0,7}["']? ?[:=]|[{\[(][ \r]*(?:\n|$)"""
_COMPLAINT = (
    r"(?i)^(?:is|was|has)\b|(?<!\S)(?:not?|cannot|can't|unable|fail\w*|error|invalid|required|missing|must|(?:un)?expected"
    r"|unknown|denied|refused|expired|empty|incorrect|wrong|forbidden|unauthorized|timeout|exceeded|unsupported|EOF)"
    r"(?![\w-])"
)
# A value is judged by its start, and followed to its end only if it is a secret. That keeps the time linear.
_GLANCE = 100


class _Assignment(NamedTuple):
    text: str
    lead: str
    """What comes before the name on its line."""
    name: str
    separator: str
    start: int
    """Of the value."""

    @property
    def held(self) -> Holds:
        """`API key` is the one name that is written as two words. `PWD` is a folder, but for ODBC."""
        if self.name == "PWD" and self.lead.endswith(";"):
            return Holds.PASSWORD
        return holds("apiKey" if self.name.lower() == "key" and self.lead.lower().endswith("api ") else self.name)

    @property
    def glance(self) -> str:
        return self.text[self.start : self.start + _GLANCE].partition("\n")[0].rstrip()


def assignments(text: str, folded: str) -> Iterator[Span]:
    done = 0
    for found in re.finditer(rf"((?:{'|'.join(CUES)})[\w-]{{0,16}}+)({_SEPARATOR})", folded):
        before = text[max(0, found.start() - 160) : found.end(1)].rpartition("\n")[2]
        lead = before.rstrip(_NAME_CHARACTERS)
        if found.start() < done or lead.endswith("\\"):  # What follows an escaped line break is read in its own pass.
            continue
        if span := _secret(_Assignment(text, lead, before[len(lead) :], found[2], found.end())):
            done = span[1]
            yield span


def named_values(text: str, folded: str) -> Iterator[Span]:
    """A container's `name: DB_PASSWORD` followed by its `value`."""
    name, done = rf"(?:name|key){QUOTE} ?[:=] ?{QUOTE}([\w.-]{{1,80}}+){QUOTE}", 0
    for found in re.finditer(rf"{name},?([\s\d,│|+]{{0,80}}+){QUOTE}value({_SEPARATOR})", folded):
        lead = found[2].rpartition("\n")[2] if "\n" in found[2] else '"'
        assignment = _Assignment(text, lead, text[found.start(1) : found.end(1)], found[3], found.end())
        if found.start() >= done and (span := _secret(assignment)):
            done = span[1]
            yield span


def is_complaint(word: str) -> bool:
    """As `expired` is, which tells of a credential and is none."""
    return re.fullmatch(_COMPLAINT, word.rstrip(".")) is not None


def _secret(it: _Assignment) -> Span | None:
    if it.held is Holds.NOTHING:
        return None
    if quoted := quoted_at(it.text, it.start):
        return _in_quotes(it, *quoted)
    if scheme := re.match(_SCHEME, it.glance):
        return _after_scheme(it, it.start + scheme.end())
    if re.match(_STRUCTURE, it.glance) or (it.separator != "=" and is_expression(it.glance)):
        return None
    if not it.glance and (below := _word_below(it)):
        return below
    if (it.separator[-1] in " \t" or not it.glance) and re.fullmatch(_MARGIN, it.lead):
        return _rest_of_line(it)
    return _extent(it) if _is_inline_secret(it) else None


def _word_below(it: _Assignment) -> Span | None:
    """An answer joins a line that ends in a colon to the next."""
    word = re.compile(r"\s{1,80}+([^\s:=]{1,256}+)[ \r]{0,80}+(?![^\n])").match(it.text, it.start)
    return word.span(1) if word and is_random(word[1]) and is_secret(it.held, word[1]) else None


def _in_quotes(it: _Assignment, start: int, end: int) -> Span | None:
    value = it.text[start:end]
    if re.fullmatch(r"[\s,:)}\]]*", value):  # The quote closed a string: "Enter the password: ", "…
        return None
    if scheme := re.match(_SCHEME, value):
        return None if is_placeholder(value[scheme.end() :]) else (start + scheme.end(), end)
    return (start, end) if is_secret(it.held, value) else None


def _after_scheme(it: _Assignment, start: int) -> Span | None:
    value = it.text[slice(*word_at(it.text, start, _GLANCE))]
    is_header = "auth" in it.name.lower() and not is_name(value)
    return word_at(it.text, start) if (is_header or is_random(value)) and not is_placeholder(value) else None


def _rest_of_line(it: _Assignment) -> Span | None:
    """A line of YAML or INI, or the indented lines that continue it."""
    value = it.glance.removesuffix(",").partition(" #")[0].rstrip()
    if not value or re.fullmatch(r"[|>][+-]?\d?", value):
        return _lines_below(it, is_block=bool(value))
    first = value.split()[0]
    is_wordy = first.endswith(":") or not is_random(first) or not is_secret(it.held, first)
    is_sentence = first != value and is_wordy and re.search(_COMPLAINT, value)
    if is_sentence or re.fullmatch(r"&[a-z_-]+", value) or not is_secret(it.held, value):
        return None
    return it.start, it.start + len(it.text[slice(*run_at(it.text, it.start, r"[^\n]*"))].rstrip().removesuffix(","))


def _lines_below(it: _Assignment, *, is_block: bool) -> Span | None:
    end = run_at(it.text, it.start, r"[^\n]*")[1]
    first = it.text[end : end + 400].strip().partition("\n")[0].rstrip()
    is_scalar = it.held in (Holds.PASSWORD, Holds.SECRET) and re.fullmatch(r"(?:- )?[^\s:#{]+", first)
    if not (is_block or is_scalar) or not is_secret(it.held, first):
        return None
    return run_at(it.text, end, rf"(?:\n(?:[ \t]{{{len(it.lead) + 1}}}[^\n]*|[ \r]*(?=\n)))*+")


def _is_inline_secret(it: _Assignment) -> bool:
    value = it.text[slice(*word_at(it.text, it.start, _GLANCE))]
    if not is_secret(it.held, value) or is_placeholder(it.glance) or re.match(r"<\w+>", value):
        return False
    if ":" not in it.separator or "=" in it.separator:
        return it.held is Holds.PASSWORD or not is_complaint(value)
    if it.separator == ":":  # Go prints structs and maps like this, but so are images, hosts and ARNs written.
        is_port_or_tag = re.match(r"(?:\d{1,5}|v?\d+\.[\w.-]+|latest)(?:$|[/:@])|//", value)
        return not it.lead.endswith(("/", ":", "@")) and (it.held is Holds.PASSWORD or not is_port_or_tag)
    # In a sentence, `token: …` is far more often one link of an error chain.
    if value.endswith(":") or is_complaint(value):
        return False
    goes_on = re.match(r" +[A-Za-z\"\\/][^\s=:]*(?:\s|$|: \D)", it.glance[len(value) :])
    return is_random(value) or (it.held is Holds.PASSWORD and not goes_on) or it.lead.endswith(('"', "'"))


def _extent(it: _Assignment) -> Span:
    """A word, unless the format lets a bare value hold spaces."""
    if it.name.lower().endswith("cookie"):
        run = r"[^\s=;\"]{1,80}=[^\n\"\]]*"
    elif it.lead.endswith(";"):
        run = r"\{[^}\n]{1,256}\}|[^;\n\"]{1,256}(?=;)"
    else:
        run = r"\[[^\s\]]{1,4096}\](?![^\s,;)}\]])"
    start, end = run_at(it.text, it.start, run)
    return (start, end) if end > start else word_at(it.text, start)
