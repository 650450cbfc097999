"""`extract`: the files that render a Crossplane composite locally."""

from dataclasses import dataclass

from bot.cluster.reader import ScopedReader
from bot.cluster.rewritten import Rewritten
from bot.commands.command import Command
from bot.core.errors import NoAnswer
from bot.core.findings import Fix
from bot.core.objects import Obj
from bot.core.ref import Ref
from bot.redaction.objects import without_opaque_values
from bot.service.answers import Answer, Attachment
from bot.service.target import find_target
from bot.systems import systems
from bot.systems.crossplane import bundle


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
    target = await find_target(command, reader)
    if target.obj is None:
        raise NoAnswer(" ".join([f"Cannot read {target.ref}.", *(gap.why for gap in reader.unchecked)]))

    def cautious(obj: Obj) -> Obj:
        clean: Obj = without_opaque_values(reader.session.known.scrub(obj))
        return clean

    await bundle.extract(target.obj, reader)  # Only once all is read are all its credentials known.
    made = await bundle.extract(cautious(target.obj), Rewritten(reader, systems(), cautious))
    return Extract(target.ref, made.commands, made.redacted, made.notes, Attachment(made.folder, made.files))
