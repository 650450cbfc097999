"""`trace`: the whole tree, with the path to the cause marked."""

from dataclasses import dataclass

from bot.cluster.reader import ScopedReader
from bot.commands.command import Command
from bot.service.answers import Debug
from bot.service.diagnose import diagnose
from bot.service.target import find_target


@dataclass(frozen=True)
class Trace(Debug):
    pass


async def trace(command: Command, reader: ScopedReader) -> Trace:
    return Trace(await diagnose(await find_target(command, reader), reader))
