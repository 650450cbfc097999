"""Passwords among the arguments of a command or a call, as shell traces, stack traces and errors quote them."""

import re
from collections.abc import Iterator

from bot.redaction.looks import is_opaque
from bot.redaction.names import Holds, holds, is_secret
from bot.redaction.values import Span, argument_at, is_placeholder, is_random

_EARLIER = r"(?: [^\n|;&]{0,160}?)?"
_USER = r"""['"]?[A-Za-z][\w.@\\-]{0,64}"""
_OPTIONS = r"(?: +-\S{1,40}){0,6}"
_WORD = r" +[^\s|;&]{1,200}"
# What stands between each program's name and its password.
PROGRAMS = {
    **dict.fromkeys(("login", "sshpass", "mongo", "cqlsh", "rabbitmqadmin"), rf"\w{{0,7}}{_EARLIER} -p *(?!\s)"),
    **dict.fromkeys(("mysql", "mariadb", "7z"), rf"[\w-]{{0,7}}{_EARLIER} -p(?!\s)"),
    **dict.fromkeys(("sqlcmd", "bcp", "ipmitool", "mosquitto_", "zip"), rf"\w{{0,3}}{_EARLIER} -P *"),
    **dict.fromkeys(("redis-cli", "valkey-cli"), rf"{_EARLIER} (?:-a|AUTH|auth) +"),
    **dict.fromkeys(("sqlplus", "expdp", "impdp", "sqlldr", "rman"), rf"{_EARLIER} {_USER}/(?=[^\s/]{{1,80}}@)"),
    "connect to": rf"{_WORD} +user{_WORD} +using +",
    "ldap": rf"[a-z]{{3,6}}{_EARLIER} -w +",
    "snmp": rf"[a-z]{{3,8}}{_EARLIER} -[AXc] +",
    "smbclient": rf"{_EARLIER} -U *{_USER}%",
    "lftp": rf"{_EARLIER} -u *{_USER},",
    "openssl": rf"{_EARLIER} (?:-k +|pass:)",
    "htpasswd": rf"{_OPTIONS} +-[A-Za-z]{{0,4}}b[A-Za-z]{{0,4}}{_OPTIONS}(?:{_WORD}){{1,2}} +(?=[^\s|>&;])",
    "rabbitmqctl": rf"{_OPTIONS} +(?:add_user|change_password|authenticate_user){_WORD} +",
    **dict.fromkeys(("alias set", "host add"), rf"{_WORD} +http\S{{1,200}}{_WORD} +"),
    **dict.fromkeys((" -u", "--user", "-creds"), rf"[ =]*{_USER}:"),
}
_CALLS = r"(?:connect|login|auth|bind|construct|credential|client|session)\w{0,20}+=?\(([^\n)]{0,600}+)"


def flags(text: str, folded: str) -> Iterator[Span]:
    """`--password x`. With an equals sign, it is an assignment."""
    text, done = _as_a_line(text), 0
    for found in re.finditer(r"-(?<![\w-]-)-?([A-Za-z][\w.-]{1,60}+) ++(?!-)", text):
        if found.end() >= done and holds(found[1]) is not Holds.NOTHING:
            start, done = argument_at(text, found.end())
            is_prose = re.fullmatch(r"is|was|flag|option|must|and|or|to|not|requires?|via", text[start:done])
            if not is_prose and is_secret(holds(found[1]), text[start:done]):
                yield start + 5 * text.startswith("pass:", start), done


def programs(text: str, folded: str) -> Iterator[Span]:
    """Those that take a password after a single letter, or by its position."""
    text = _as_a_line(text)
    for program in filter(folded.__contains__, PROGRAMS):
        done, lead = 0, re.compile(PROGRAMS[program])
        for name in re.finditer(re.escape(program), text):
            if name.end() >= done and (found := lead.match(text, name.end())):
                start, done = argument_at(text, found.end())
                if found[0].endswith("/"):
                    done = start + len(text[start:done].partition("@")[0])
                if not is_placeholder(text[start:done]) and not text.startswith("-", found.end()):
                    yield start, done


def traced(text: str, folded: str) -> Iterator[Span]:
    """Under `set -x` a shell prints every command with its variables filled in."""
    for line in re.finditer(r"\+(?<![^\s+\"]\+) [\w./'][^\n]*", text):
        for word in re.compile(r"""[^\s"'\\:,=]{8,}+""").finditer(text, *line.span()):
            if is_opaque(word[0]):
                yield word.span()


def calls(text: str, folded: str) -> Iterator[Span]:
    """`connect("db", "app", "…")`, and a name beside its value: `put("password", "…")`."""
    string = r"""\\{0,7}["']([^\s"'\\]{1,256}+)\\{0,7}["']"""
    for call in re.finditer(_CALLS, folded):
        for place, found in enumerate(re.compile(string).finditer(text, *call.span(1))):
            # A host or a user comes first. After it, capitals with a number are a password and no name.
            if is_opaque(found[1]) or (place and re.fullmatch(r"(?=.*[A-Z])[A-Za-z]{5,}\d{2,}", found[1])):
                yield found.span(1)
    for found in re.finditer(rf"\(b?{string}, ?b?{string}", text):
        if is_random(found[2]) and is_secret(holds(found[1]), found[2]):
            yield found.span(2)


def _as_a_line(text: str) -> str:
    """`"mysql", "-p…"` with spaces between its words, each where it was."""
    if "," not in text:
        return text
    return re.sub(r"""["'], ?\\{0,7}["']""", lambda found: " " * len(found[0]), text.replace('\\",', ' ",'))
