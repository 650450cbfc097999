"""The verbs that need only a cluster, and so work alike in Slack and the terminal. Each loads on first use."""

from collections.abc import Awaitable, Callable
from pkgutil import resolve_name

from bot.cluster.reader import ScopedReader
from bot.commands.command import Command, Verb

Progress = Callable[[str], None]
"""Told in a few words how far a long run is."""

_HANDLERS = {
    Verb.DEBUG: "diagnose:debug",
    Verb.TRACE: "verbs.trace:trace",
    Verb.LOGS: "verbs.logs:logs",
    Verb.EXTRACT: "verbs.extract:extract",
    Verb.REPORT: "verbs.report:report",
    Verb.SNAPSHOT: "verbs.export:snapshot",
}


def is_bulk(command: Command) -> bool:
    """Whether the command reads whole kinds."""
    return command.verb is Verb.TRIAGE or (command.verb is Verb.DEBUG and not command.name)


async def perform(command: Command, reader: ScopedReader, progress: Progress = lambda text: None) -> object:
    if command.verb is Verb.TRIAGE:
        answer: object = await resolve_name("bot.service.verbs.triage:triage")(command, reader, progress)
    else:
        handler: Callable[[Command, ScopedReader], Awaitable[object]] = resolve_name(
            f"bot.service.{_HANDLERS[command.verb]}"
        )
        answer = await handler(command, reader)
    return await reader.session.known.scrub_aside(answer)
