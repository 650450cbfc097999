"""The verbs that need only a cluster, and so work alike in Slack and the terminal. Each loads on first use."""

from collections.abc import Awaitable, Callable
from functools import partial
from pkgutil import resolve_name

from bot.cluster.reader import ScopedReader
from bot.commands.command import Command, Verb
from bot.service.answers import Answer

Progress = Callable[[str], None]
"""Told in a few words how far a long run is."""

_HANDLERS = {
    Verb.DEBUG: "bot.service.diagnose:debug",
    Verb.VALUES: f"{__name__}.inputs:values",
    Verb.VERSIONS: f"{__name__}.inputs:versions",
    Verb.TRACE: f"{__name__}.trace:trace",
    Verb.LOGS: f"{__name__}.logs:logs",
    Verb.EXTRACT: f"{__name__}.extract:extract",
    Verb.REPORT: f"{__name__}.report:report",
    Verb.SNAPSHOT: f"{__name__}.export:snapshot",
}
_WITH_PROGRESS = {Verb.TRIAGE: f"{__name__}.triage:triage", Verb.CHANGES: f"{__name__}.changes:changes"}


def is_bulk(command: Command) -> bool:
    """Whether the command reads whole kinds."""
    return command.verb in (Verb.TRIAGE, Verb.DEBUG, Verb.CHANGES) and not command.name


async def perform(command: Command, reader: ScopedReader, progress: Progress = lambda text: None) -> Answer:
    handler: Callable[[Command, ScopedReader], Awaitable[Answer]]
    if command.verb in _WITH_PROGRESS:
        handler = partial(resolve_name(_WITH_PROGRESS[command.verb]), progress=progress)
    else:
        handler = resolve_name(_HANDLERS[command.verb])
    answer: Answer = await reader.session.known.scrub_aside(await handler(command, reader))
    return answer
