"""`trace`: the whole tree, with the path to the cause marked."""

from dataclasses import dataclass

from bot.cluster.reader import ScopedReader
from bot.commands.command import Command
from bot.core.findings import Diagnosis, Verdict
from bot.service.answers import Answer
from bot.service.diagnose import diagnose
from bot.service.target import find_target


@dataclass(frozen=True)
class Trace(Answer):
    diagnosis: Diagnosis

    @property
    def verdict(self) -> Verdict:
        return self.diagnosis.verdict

    def outcome(self) -> Verdict:
        return self.verdict


async def trace(command: Command, reader: ScopedReader) -> Trace:
    return Trace(await diagnose(await find_target(command, reader), reader))
