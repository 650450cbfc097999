"""`snapshot`: what a diagnosis needs, for someone else to ask again."""

import shlex
from dataclasses import dataclass

from bot.cluster.files.recorder import Recorder
from bot.cluster.reader import ScopedReader
from bot.commands.command import Command
from bot.core.findings import Diagnosis
from bot.service.answers import Answer, Attachment, file_stem
from bot.service.diagnose import diagnose
from bot.service.target import find_target
from bot.service.verbs.needed import needed_values
from bot.systems import systems


@dataclass(frozen=True)
class Export(Answer):
    diagnosis: Diagnosis
    ask: str
    """What to ask of the snapshot."""
    objects: int
    withheld: int
    attachment: Attachment

    def command(self, folder: str) -> str:
        return f"kubewhy debug {self.ask} --from {shlex.quote(folder)}"

    def file(self) -> Attachment:
        return self.attachment


async def snapshot(command: Command, reader: ScopedReader) -> Export:
    ref = (await find_target(command, reader)).ref
    recorder, exact = Recorder(reader, systems()), Command.about(ref)
    diagnosis = await diagnose(await find_target(exact, recorder), recorder)
    ask = shlex.join([exact.kind, ref.name, *(("-n", ref.namespace) if ref.namespace else ())])
    needed = await needed_values(diagnosis, recorder.objects.values(), reader)
    attachment = Attachment(f"snapshot-{file_stem(ref)}", await recorder.files(ask, needed))
    return Export(diagnosis, ask, len(recorder.objects), len(recorder.withheld), attachment)
