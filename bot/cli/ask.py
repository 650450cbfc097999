"""Slack's verbs in the terminal, with the kubeconfig's rights."""

import asyncio
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from bot.cli.engines import engine_for
from bot.cli.files import save
from bot.commands.command import Command, Verb
from bot.commands.grammar import parse
from bot.core.findings import Verdict
from bot.render.formats import formatted
from bot.service.access import EVERYWHERE, Asker
from bot.service.answers import Answer, Attachment, Frame, Page, Reply
from bot.service.engine import Engine

ASKER = Asker("", EVERYWHERE)


def main(words: Sequence[str]) -> int:
    return exit_status(asyncio.run(_run(parse(words, terminal=True))))


def exit_status(answer: Answer) -> int:
    return int(answer.outcome() not in (None, Verdict.HEALTHY))


async def _run(command: Command) -> Answer:
    async with engine_for(command) as engine:
        return await carry_out(command, engine)


async def carry_out(command: Command, engine: Engine) -> Answer:
    if command.verb is Verb.WATCH:
        from bot.cli.watch import watch

        return await watch(command, engine, ASKER, lambda reply: show(reply, command))
    try:
        reply = await engine.answer(command, ASKER, _progress)
    finally:
        _progress("")
    if attachment := reply.answer.file():
        reply = reply.framed(saved_as=str(_save(attachment, reply.frame, command.destination)))
    show(reply, command)
    return reply.answer


def _save(attachment: Attachment, frame: Frame, destination: str) -> Path:
    content = attachment.content
    files = formatted(content.answer, "markdown", frame, _overrides()) if isinstance(content, Page) else content
    return save(attachment.name, files, destination)


def show(reply: Reply, command: Command) -> None:
    text = formatted(reply.answer, command.output, reply.frame, _overrides())
    sys.stdout.buffer.write(text.encode(sys.stdout.encoding, errors="replace"))
    sys.stdout.flush()


def _overrides() -> Path | None:
    folder = os.environ.get("KUBEWHY_TEMPLATES")
    return Path(folder) if folder else None


def _progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r\x1b[K{text}", end="", file=sys.stderr, flush=True)
