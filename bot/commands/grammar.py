"""Words to a Command, in any order and with or without a pasted `kubectl get` in front."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta
from itertools import pairwise
from typing import Any

from bot.commands.command import WITH_FILES, Command, Verb
from bot.commands.tools import PROGRAMS, ToolLine, read_tool_line
from bot.core.errors import NoAnswer
from bot.core.ref import is_valid_name
from bot.core.wording import clip, listed, near_matches, span_in
from bot.redaction.text import redact
from bot.systems import examples

OUTPUTS = ("text", "json", "slack", "markdown")

_VALUES = {
    "-n": "namespace",
    "--namespace": "namespace",
    "--cluster": "cluster",
    "--from": "source",
    "--context": "context",
    "-o": "output",
    "--output": "output",
    "--to": "destination",
    "--since": "since",
    "--rules": "rules",
}
_SWITCHES = {"-A": "all_namespaces", "--all-namespaces": "all_namespaces", "--private": "private", "--fresh": "fresh"}
_TERMINAL_ONLY = ("--from", "--context", "--to", "--rules", "--kubeconfig")
_KUBECTL = ("kubectl", "k", "oc", "kubewhy")
_KUBECTL_VERBS = ("get", "describe")
# These only change how kubectl prints, so a pasted command may keep them.
_IGNORED = (
    *("-w", "--watch", "--show-labels", "--show-managed-fields", "--show-events", "--no-headers"),
    *("-f", "--follow", "-p", "--previous", "--timestamps", "--all-containers", "--prefix", "-h", "--help"),
)
_IGNORED_WITH_VALUE = ("-c", "--container", "--tail", "--since-time")
_NO_ARGUMENTS = (Verb.TRIAGE, Verb.WATCHES, Verb.HISTORY, Verb.SUBSCRIBE, Verb.SUBSCRIPTIONS, Verb.UNMUTE)
_SLACK_ONLY = (Verb.SUBSCRIBE, Verb.MUTE, Verb.UNMUTE)
_TAKES_ID = (Verb.SHOW, Verb.UNWATCH, Verb.UNSUBSCRIBE)
_READING = tuple(verb for verb in Verb if not Command(verb).is_from_the_store)
_ONLY_FOR = {
    "--to": WITH_FILES,
    "--since": (Verb.CHANGES,),
    "--from": _READING,
    "--context": _READING,
    "--rules": _READING,
}


def parse(words: Sequence[str], *, terminal: bool = False) -> Command:
    if line := tool_line(words):
        return _from_a_tool(line, words, terminal=terminal)
    pasted = bool(words) and words[0].lower() in _KUBECTL
    positional, options = _split(iter(words[pasted:]), terminal=terminal)
    if {"-h", "--help"} & set(words) or not (positional or options):
        return Command(Verb.HELP)
    first = positional[0].lower() if positional else ""
    if first == Verb.SUBSCRIPTIONS and (positional[1:]):
        first = ""  # OLM and Knative each have a kind of that name.
    verb = Verb(first) if first in tuple(Verb) else Verb.DEBUG
    if first in (*Verb, *_KUBECTL_VERBS):
        positional = positional[1:]
    elif pasted and words[0].lower() != "kubewhy":
        raise NoAnswer(f"I only read, so I take kubectl get, describe and logs, but not {_quoted(first)}.")
    if verb is Verb.DEBUG and positional[:1] == ["kubectl"]:
        return parse(words[words.index("kubectl") :], terminal=terminal)._replace(**options)
    if pasted and verb is Verb.LOGS and len(positional) == 1 and "/" not in positional[0]:
        positional.insert(0, "pod")
    if pasted and words[0].lower() != "kubewhy":
        options.pop("since", None)  # That of `kubectl logs`.
    elif first not in (*_KUBECTL_VERBS, Verb.LOGS) and terminal and (flags := _kubectls_own(words)):
        raise NoAnswer(f"{verb} does not take {flags[0]}.")
    check_options(verb, options)
    if terminal and verb in _SLACK_ONLY:
        raise NoAnswer(f"{verb} is for a channel, so it works only in Slack.")
    if "values" in options and verb is not Verb.FIX:
        raise NoAnswer(f"--set fills a blank of a fix, as in: fix {examples()[0]} --set NAME=VALUE")
    # An export knows its own question.
    subject = {} if "source" in options and not positional else _subject(verb, positional)
    return _checked(Command(verb, **subject, **options))


def check_options(verb: Verb, options: Mapping[str, object]) -> None:
    for flag, verbs in _ONLY_FOR.items():
        if options.get(_VALUES[flag]) and verb not in verbs:
            raise NoAnswer(f"{verb} does not take {flag}." + (f" It is for {listed(verbs)}." if len(verbs) < 4 else ""))


def _kubectls_own(words: Sequence[str]) -> list[str]:
    return [flag for word in words if (flag := word.partition("=")[0]) in (*_IGNORED, *_IGNORED_WITH_VALUE)]


def tool_line(words: Sequence[str]) -> ToolLine | None:
    """`kapp web` and `helm mail` are kubewhy's own words for an object, and no command of those programs."""
    words = words[words[:1] == [Verb.DEBUG] :]
    line = read_tool_line(words) if words and words[0].lower() in PROGRAMS else None
    return line if line and (line.only_reads or line.command.name) else None


def _from_a_tool(line: ToolLine, words: Sequence[str], *, terminal: bool) -> Command:
    if not line.only_reads:
        raise NoAnswer(f"I only read, so I do not take that. Ask for: {line.command.kind} {_quoted(line.command.name)}")
    if line.context and not terminal:
        raise NoAnswer("A kubeconfig context works only in the terminal. Here, choose a cluster with --cluster NAME.")
    own = [part for pair in pairwise(words) if pair[0] in ("--from", "--rules", "-o", "--output") for part in pair]
    options = _split(iter([*own, *({"--private", "--fresh"} & {*words})]), terminal=terminal)[1]
    return _checked(line.command._replace(context=line.context, **options))


def _split(words: Iterator[str], *, terminal: bool) -> tuple[list[str], dict[str, Any]]:
    positional: list[str] = []
    options: dict[str, Any] = {}
    for word in words:
        flag, value = _flag_and_value(word)
        if not flag:
            positional.append(word)
        elif flag in _TERMINAL_ONLY and not terminal:
            raise NoAnswer(f"{flag} works only in the terminal. Here, choose a cluster with --cluster NAME.")
        elif flag == "--set":
            options["values"] = (*options.get("values", ()), _assignment(next(words, "") if value is None else value))
        elif flag in _VALUES:
            value = _value_of(flag, next(words, "") if value is None else value)
            if options.setdefault(_VALUES[flag], value) != value:
                raise NoAnswer(f"{flag} is given twice, with different values.")
        elif flag in _SWITCHES:
            options[_SWITCHES[flag]] = value != "false"
        elif flag in _IGNORED_WITH_VALUE and value is None:
            next(words, "")
        elif flag not in (*_IGNORED, *_IGNORED_WITH_VALUE):
            similar = near_matches(flag, [*_VALUES, *_SWITCHES], 1)
            raise NoAnswer(f"Unknown option {_quoted(flag)}." + (f" Did you mean {similar[0]}?" if similar else ""))
    if "since" in options:
        options["since"] = _span(options["since"])
    if not terminal:
        options.pop("output", None)  # A pasted `-o yaml` means nothing in Slack.
    return positional, options


def _value_of(flag: str, word: str) -> str:
    if not word or (word.startswith("-") and word != "-"):
        raise NoAnswer(f"{flag} needs a value.")
    return word


def _assignment(word: str) -> tuple[str, str]:
    name, equals, value = word.partition("=")
    if not (equals and re.fullmatch(r"\w{1,80}", name)):
        raise NoAnswer("--set takes NAME=VALUE, where NAME is a blank of the fix.")
    return name.upper(), value


def _span(text: str, taker: str = "--since") -> timedelta:
    if not (re.fullmatch(r"(?:\d{1,6}(?:\.\d{1,3})?[wdhms]){1,4}", text) and span_in(text)):
        raise NoAnswer(f"{taker} takes a time such as 30m, 1h or 2d{f', not {_quoted(text)}' * bool(text)}.")
    return span_in(text)


def _flag_and_value(word: str) -> tuple[str, str | None]:
    if not word.startswith("-") or word == "-":
        return "", None
    flag, equals, value = word.partition("=")
    # A phone turns both `--` and ` - ` into a long dash, so the number of dashes proves nothing.
    for spelling in (flag, "-" + flag, flag[1:]):
        if spelling in (*_VALUES, *_SWITCHES, *_TERMINAL_ONLY, "--set"):
            return spelling, value if equals else None
    return (word[:2], word[2:]) if word[:2] in _VALUES else (flag, value if equals else None)


def _subject(verb: Verb, words: list[str]) -> dict[str, Any]:
    if verb is Verb.HELP or (verb in (*_NO_ARGUMENTS, Verb.CHANGES, Verb.UNSUBSCRIBE) and not words):
        return {}
    if verb is Verb.MUTE:
        return {"since": _span("".join(words).removeprefix("for"), "mute")}
    if verb is Verb.EXPLAIN and not (len(words) == 1 and "/" in words[0]):
        return {"name": clip(redact(" ".join(words)), 200)}
    if verb in _NO_ARGUMENTS:
        raise NoAnswer(f"{verb} takes no name, but got {_quoted(words[0])}.")
    if verb in _TAKES_ID:
        if len(words) != 1:
            raise NoAnswer(f"{verb} takes one ID, as in: {verb} 7k2m9qxd")
        return {"name": words[0]}
    match [part for word in words for part in word.split("/") if part]:
        case [kind] if verb is Verb.DEBUG:
            return {"kind": kind}
        case [package] if verb is Verb.VERSIONS:
            return {"name": package}
        case [kind, name]:
            return {"kind": kind, "name": name}
        case [kind, namespace, name] if f"{namespace}/{name}" in words[-1]:
            return {"kind": kind, "name": f"{namespace}/{name}"}
        case [] | [_]:
            raise NoAnswer(f"Give a kind and a name, as in: {verb} {examples()[0]}")
        case parts:
            raise NoAnswer(
                f"Give one kind and one name, as in: {verb} {examples()[0]}. I got {listed(map(_quoted, parts))}."
            )


def _checked(command: Command) -> Command:
    is_words = command.verb is Verb.EXPLAIN and not command.kind
    namespace, _, name = ("", "", command.name) if is_words else command.name.rpartition("/")
    if namespace and command.namespace not in ("", namespace):
        raise NoAnswer(f"Two namespaces are given: {_quoted(namespace)} and {_quoted(command.namespace)}.")
    namespace = (namespace or command.namespace).lower()
    if namespace and not re.fullmatch(r"[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?", namespace):
        raise NoAnswer(f"{_quoted(namespace)} cannot be a namespace: those have only letters, digits and dashes.")
    if name and not is_words and not is_valid_name(name):
        raise NoAnswer(f"{_quoted(name)} cannot be the name of an object.")
    if command.output not in OUTPUTS:
        raise NoAnswer(f"-o takes {listed(OUTPUTS, last='or')}, not {_quoted(command.output)}.")
    return command._replace(name=name, namespace=namespace, all_namespaces=command.all_namespaces and not namespace)


def _quoted(word: str) -> str:
    return f'"{clip(redact(word), 60)}"'
