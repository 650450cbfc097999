"""`trace`: the whole tree, with the path to the cause marked."""

from typing import NamedTuple

from bot.cluster.reader import ScopedReader
from bot.commands.command import Command
from bot.core.findings import Diagnosis, Verdict
from bot.service.diagnose import diagnose
from bot.service.target import find_target


class Trace(NamedTuple):
    diagnosis: Diagnosis

    @property
    def verdict(self) -> Verdict:
        return self.diagnosis.verdict


async def trace(command: Command, reader: ScopedReader) -> Trace:
    return Trace(await diagnose(await find_target(command, reader), reader))
