"""`extract`: the files that render an object locally, as its system makes them."""

from dataclasses import dataclass

from bot.cluster.reader import ScopedReader
from bot.cluster.rewritten import Rewritten
from bot.commands.command import Command
from bot.core.errors import NoAnswer
from bot.core.extracts import Extractor
from bot.core.findings import Fix
from bot.core.objects import Obj
from bot.core.ref import Ref
from bot.core.system import load
from bot.redaction.objects import without_opaque_values
from bot.service.answers import Answer, Attachment
from bot.service.target import find_readable
from bot.systems import system_of, systems


@dataclass(frozen=True)
class Extract(Answer):
    target: Ref
    commands: list[Fix]
    redacted: list[str]
    notes: list[str]
    attachment: Attachment

    def file(self) -> Attachment:
        return self.attachment


async def extract(command: Command, reader: ScopedReader) -> Extract:
    target = await find_readable(command, reader)
    if not (hook := (await system_of(target, reader)).extract):
        takes = ", nor ".join(load(system.extract).takes for system in systems() if system.extract)
        raise NoAnswer(f"{Ref.of(target)} is not {takes}, so nothing renders it.")
    extractor: Extractor = load(hook)

    def cautious(obj: Obj) -> Obj:
        clean: Obj = without_opaque_values(reader.session.known.scrub(obj))
        return clean

    await extractor.make(target, reader)  # Only once all is read are all its credentials known.
    made = await extractor.make(cautious(target), Rewritten(reader, systems(), cautious))
    return Extract(Ref.of(target), made.commands, made.redacted, made.notes, Attachment(made.folder, made.files))
