"""`kubewhy ask`: plain words or a paste, as a mention takes them in Slack."""

import argparse
import asyncio
import json
import sys
from collections.abc import Sequence
from contextlib import suppress

from bot.cli.ask import ASKER, carry_out, exit_status, show
from bot.cli.engines import engine_for, rules_for
from bot.commands.command import Command, Verb
from bot.commands.grammar import check_options, parse
from bot.commands.question import Question, plain_command, question_in
from bot.core.errors import NoAnswer
from bot.redaction.text import redact
from bot.service.answers import Answer, Reply
from bot.service.paste.diagnose import diagnose_paste
from bot.service.paste.reading import Paste, read_paste
from bot.service.paste.source import Gathered
from bot.service.words.interpreter import Interpreter, without_a_cluster
from bot.service.words.matching import Candidates

_LONGEST_PASTE = 2**20


def main(words: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        "kubewhy ask",
        description="Takes a question in plain words, or pasted output. The options of the other verbs work too.",
        allow_abbrev=False,
    )
    parser.add_argument("sentence", help="in quotes, or - to read a paste from standard input")
    parser.add_argument("--about", metavar="KIND/NAME", help='the object that "it" stands for')
    parser.add_argument("--parse", action="store_true", help="print the verb that it means, or -, and read no cluster")
    for flag in ("--namespace", "--cluster", "--from", "--context", "--output", "--to", "--rules"):
        parser.add_argument(*([flag[1:3]] if flag in ("--namespace", "--output") else []), flag, help=argparse.SUPPRESS)
    given = vars(parser.parse_args(words))
    sentence, about, only_parse = (given.pop(name) for name in ("sentence", "about", "parse"))
    destination = given.pop("to") or ""  # It is checked once the verb is known.
    flags = [f"--{name}={value}" for name, value in given.items() if value]
    options = parse([Verb.DEBUG, about, *flags] if about else [Verb.TRIAGE, *flags], terminal=True)
    options = options._replace(destination=destination)
    if about and not options.name:
        raise NoAnswer("--about takes a kind and a name, as in: --about deployment/web")
    if sentence == "-" and options.source == "-":
        raise NoAnswer("Standard input can hold the paste or the snapshot, but not both.")
    text = _pasted() if sentence == "-" else sentence
    if only_parse:
        print(_verb_of(text, in_thread=bool(about)))
        return 0
    return exit_status(asyncio.run(_answer(_understood(text, in_thread=bool(about)), options)))


async def answer_table(text: str, command: Command) -> Answer | None:
    """For `--from` a table. None if it is no table, or lacks the object that was asked about."""
    if len(text) > _LONGEST_PASTE or command.verb not in (Verb.DEBUG, Verb.TRIAGE):
        return None
    paste = read_paste(text)
    rows = tuple(
        row._replace(kind=row.kind or command.kind)
        for row in paste.rows
        if command.name in ("", row.name) and (not command.namespace or row.namespace in ("", command.namespace))
    )
    if not rows:
        return None
    answer, _ = await diagnose_paste(
        paste._replace(rows=rows, namespace=command.namespace or paste.namespace), Gathered(), rules_for(command)
    )
    show(Reply(answer), command)
    return answer


def _pasted() -> str:
    if len(content := sys.stdin.buffer.read(_LONGEST_PASTE + 1)) > _LONGEST_PASTE:
        raise NoAnswer(f"A paste may have up to {_LONGEST_PASTE:,} bytes. Read a dump with: kubewhy triage --from -")
    if not (text := content.decode(json.detect_encoding(content), "replace")).strip():
        raise NoAnswer("Standard input is empty, so there is nothing to diagnose.")
    return text


def _understood(text: str, *, in_thread: bool) -> Command | Paste | Question:
    if command := plain_command(redact(text)):
        return command
    paste = read_paste(text)
    return paste if paste.is_output else question_in(redact(text), in_thread=in_thread)


def _verb_of(text: str, *, in_thread: bool) -> str:
    with suppress(NoAnswer):
        match _understood(text, in_thread=in_thread):
            case Command() as command:
                return command.verb
            case Paste():
                return Verb.DEBUG
            case Question() as question if question.understood:
                return question.options.verb
    return "-"


async def _answer(asked: Command | Paste | Question, options: Command) -> Answer:
    if isinstance(asked, Paste):
        reply = await _paste(asked._replace(namespace=asked.namespace or options.namespace), options)
        show(reply, options)
        return reply.answer
    subject = options if options.name else None
    if isinstance(asked, Question) and not (subject or asked.place) and options.namespace:
        asked = asked._replace(options=asked.options._replace(namespace=options.namespace), place=options.namespace)
    known = asked if isinstance(asked, Command) else without_a_cluster(asked, subject)
    async with engine_for(_in_the_terminal(known or options, options)) as engine:
        found = asked if isinstance(asked, Command) else await Interpreter(engine, ASKER).question(asked, subject)
        if isinstance(found, Candidates):
            raise found.as_error()
        return await carry_out(_in_the_terminal(found, options), engine)


async def _paste(paste: Paste, options: Command) -> Reply:
    """With no cluster in reach, the text is still read."""
    read, rules = None, rules_for(options)
    with suppress(NoAnswer):
        read, _ = await diagnose_paste(paste, Gathered(), rules)
    with suppress(*([] if options.source or options.cluster or options.context else [NoAnswer])):
        async with engine_for(options) as engine:
            if live := await Interpreter(engine, ASKER).live(paste, read):
                return live
    return Reply(read or (await diagnose_paste(paste, Gathered(), rules))[0])


def _in_the_terminal(command: Command, options: Command) -> Command:
    kept = {name: getattr(options, name) for name in ("source", "context", "output", "destination", "rules")}
    check_options(command.verb, {"destination": options.destination})
    return command._replace(
        **kept, namespace=command.namespace or options.namespace, cluster=command.cluster or options.cluster
    )
