"""The command lines of other programs than kubectl, as their systems describe them."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.commands.command import Command, Verb
from bot.systems import systems

_FORMS = [form for system in systems() for form in system.tool_commands]
PROGRAMS = tuple(dict.fromkeys(form.program for form in _FORMS))

_READING = {
    **dict.fromkeys(("get", "status", "list", "ls", "inspect", "describe", "diff", "events", "resources"), Verb.DEBUG),
    **dict.fromkeys(("trace", "tree"), Verb.TRACE),
    "logs": Verb.LOGS,
    "history": Verb.CHANGES,
}
_NAMESPACE_FLAGS = ("-n", "--namespace", "-N", "--app-namespace")
_CONTEXT_FLAGS = ("--context", "--kube-context", "--kubeconfig-context", "--kubeconfig")
_WITH_A_VALUE = (
    *_NAMESPACE_FLAGS,
    *_CONTEXT_FLAGS,
    "-o",
    "--output",
    "-f",
    "--file",
    "--values",
    "--set",
    "--cluster",
    "--from",
)


class ToolLine(NamedTuple):
    command: Command
    only_reads: bool
    context: str
    """The kubeconfig or the context that it names."""


def read_tool_line(words: Sequence[str]) -> ToolLine | None:
    """None if it names no kind."""
    parts = [part for word in words[1:] for part in (word.split("=", 1) if word.startswith("-") else [word])]
    after = {flag: value for flag, value in pairwise(parts) if flag.startswith("-") and not value.startswith("-")}

    def given(*flags: str) -> str:
        return next((after[flag] for flag in flags if flag in after), "")

    for form in (form for form in _FORMS if form.program == words[0].lower()):
        takers = (*_WITH_A_VALUE, *form.name_flags)
        plain = [word for flag, word in pairwise(["", *parts]) if flag not in takers and not word.startswith("-")]
        if found := re.match(rf"(?:{form.words})(?: |$)" if form.words else "", " ".join(plain)):
            groups = found.groupdict(default="")
            name, everywhere = given(*form.name_flags) or groups.get("name", ""), {"-A", "--all-namespaces"} & {*parts}
            verb = next((_READING[word] for word in plain[:3] if word in _READING and word != name), None)
            namespace = given(*_NAMESPACE_FLAGS) or ("" if everywhere or "/" in name else form.namespace)
            command = Command(verb if verb and name else Verb.DEBUG, form.kind or groups["kind"], name, namespace)
            command = command._replace(all_namespaces=bool(everywhere), cluster=given("--cluster"))
            return ToolLine(command, verb is not None, given(*_CONTEXT_FLAGS))
    return None
