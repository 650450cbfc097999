"""Makes each suggested command name its cluster, so that none runs against whichever happens to be current."""

import re
import shlex
from typing import TypeVar

from bot.core.findings import Fix
from bot.core.rewriting import rewritten
from bot.systems import systems

T = TypeVar("T")

_FLAGS = {
    "kubectl": "--context",
    **{program: flag for system in systems() for program, flag in system.context_flags},
}
_SINGLE_QUOTED = r"'[^']*'|\\."
# What may stand between the start of a command and its program.
_LEAD = r"(?:\s*+(?:if|then|else|do|while|until|!|\{|xargs(?: +-\S+)*|\w+=[\w./-]*)(?=\s))*\s*+"
_PROGRAM = rf"{_LEAD}({'|'.join(_FLAGS)})(?=[ \t])"
_ARGUMENTS = rf'(?s)(?:{_SINGLE_QUOTED}|"(?:[^"\\]|\\.)*+"|(?P<own>--(?:kube-?)?(?:context|config)\b)|[^|&;()\n])*'
_NEEDS_NO_CLUSTER = r" +(?:show|repo|search|pull|registry)\b"
_TOKEN = rf"(?s){_SINGLE_QUOTED}|(?<!\S)#[^\n]*|<<<|<<-? *['\"]?(?P<end>\w+)['\"]?|."
_TOKEN_IN_QUOTES = r"(?s)\\.|\$\(|."


def addressed(answer: T, context: str) -> T:
    """Any answer, with the context in every Fix that it holds."""
    if not context:
        return answer
    return rewritten(answer, Fix, lambda fix: fix._replace(command=with_context(fix.command, context)))


def with_context(script: str, context: str) -> str:
    """In pipelines, lists and substitutions too. Quoted text is left alone, as is a command that names a cluster."""
    for start in reversed(_command_starts(script) if context else []):
        if program := re.compile(_PROGRAM).match(script, start):
            end = program.end()
            arguments = re.compile(_ARGUMENTS).match(script, end)
            if not ((arguments and arguments["own"]) or re.compile(_NEEDS_NO_CLUSTER).match(script, end)):
                script = f"{script[:end]} {_FLAGS[program[1]]} {shlex.quote(context)}{script[end:]}"
    return script


def _command_starts(script: str) -> list[int]:
    starts, position, document_end = [0], 0, ""
    opened = [""]
    while token := re.compile(_TOKEN_IN_QUOTES if opened[-1] == '"' else _TOKEN).match(script, position):
        text, position = token[0], token.end()
        if (opened[-1], text) in (('"', '"'), ("(", ")")):
            opened.pop()
        elif text == '"':
            opened.append(text)
        elif text == "$(" or (text == "(" and opened[-1] != '"'):
            opened.append("(")
            starts.append(position)
        elif opened[-1] != '"':
            document_end = token["end"] or document_end
            if text == "\n" and document_end:  # A here-document is data.
                last = re.compile(rf"^\t*{document_end}$", re.MULTILINE).search(script, position)
                position, document_end = last.end() if last else len(script), ""
            elif text in "|&;\n":
                starts.append(position)
    return starts
