"""Slack's verbs in the terminal, with the kubeconfig's rights."""

import asyncio
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from bot.cli.engines import engine_for
from bot.cli.output import write
from bot.cluster.files.documents import NoObjects
from bot.cluster.files.snapshot import Snapshot
from bot.commands.command import Command, Verb
from bot.commands.grammar import parse
from bot.core.errors import NoAnswer
from bot.core.findings import Verdict
from bot.render.formats import formatted
from bot.service.access import EVERYWHERE, Asker
from bot.service.answers import Answer, Page, Reply
from bot.service.engine import Engine

ASKER = Asker("", EVERYWHERE)


def main(words: Sequence[str]) -> int:
    return exit_status(asyncio.run(_run(parse(words, terminal=True))))


def exit_status(answer: Answer) -> int:
    return int(answer.outcome() not in (None, Verdict.HEALTHY))


async def _run(command: Command) -> Answer:
    try:
        async with engine_for(command) as engine:
            return await carry_out(_as_exported(command, engine) if command.lacks_its_object else command, engine)
    except NoObjects as error:
        from bot.cli.sentences import answer_table

        if answer := await answer_table(error.text, command):
            return answer
        raise


def _as_exported(command: Command, engine: Engine) -> Command:
    source = engine.clusters[""].source
    if not (isinstance(source, Snapshot) and source.question):
        raise NoAnswer(
            f"Give a kind and a name: only an export knows its own question. Or try: triage --from {command.source}"
        )
    return command.moved_to(parse(source.question.split(), terminal=True))


async def carry_out(command: Command, engine: Engine) -> Answer:
    if command.verb is Verb.WATCH:
        from bot.cli.watch import watch

        return await watch(command, engine, ASKER, lambda reply: show(reply, command))
    try:
        reply = await engine.answer(command, ASKER, _progress)
    finally:
        _progress("")
    if attachment := reply.answer.file():
        from bot.cli.files import save, send

        content = attachment.content
        files = (
            formatted(content.answer, "markdown", reply.frame, _overrides()) if isinstance(content, Page) else content
        )
        if command.destination == "-":
            send(attachment.name, files)
            return reply.answer
        reply = reply.framed(saved_as=str(save(attachment.name, files, command.destination)))
    show(reply, command)
    return reply.answer


def show(reply: Reply, command: Command) -> None:
    write(formatted(reply.answer, command.output, reply.frame, _overrides()))


def _overrides() -> Path | None:
    folder = os.environ.get("KUBEWHY_TEMPLATES")
    return Path(folder) if folder else None


def _progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r\x1b[K{text}", end="", file=sys.stderr, flush=True)
