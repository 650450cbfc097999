"""Which values a diagnosis rests on. It is made again without them, so no rule has to say what it reads."""

import asyncio
from collections.abc import Iterable

from bot.cluster.files.recorder import Recorder
from bot.cluster.reader import ScopedReader
from bot.core.findings import Diagnosis
from bot.core.objects import Obj
from bot.core.ref import Ref
from bot.redaction.allowed import allowed, withheld_from
from bot.service.diagnose import diagnose
from bot.service.target import Target
from bot.systems import systems

# What is still undecided after this many diagnoses is withheld.
_MOST_TRIALS = 200


async def needed_values(diagnosis: Diagnosis, objects: Iterable[Obj], reader: ScopedReader) -> set[str]:
    """What it quotes, and the ones it needs of those that the allow-list withholds from these objects."""
    needed = quoted_in(diagnosis)
    spare: set[str] = set()
    undecided = [sorted(await asyncio.to_thread(lambda: {value for obj in objects for value in withheld_from(obj)}))]
    outcome, reads = await _without(spare, diagnosis.target, reader)
    for _ in range(_MOST_TRIALS):
        if not undecided or not (values := undecided.pop()):
            break
        new_outcome, new_reads = await _without(spare.union(values), diagnosis.target, reader)
        if new_outcome == outcome and new_reads <= reads:
            spare.update(values)
        elif half := len(values) // 2:
            undecided += [values[:half], values[half:]]
        else:
            needed.update(values)
    return needed


def quoted_in(diagnosis: Diagnosis) -> set[str]:
    return {evidence.text for finding in diagnosis.findings for evidence in finding.evidence}


async def _without(values: set[str], target: Ref, reader: ScopedReader) -> tuple[object, set[object]]:
    """The outcome with these values withheld, and the reads that led to it."""
    view = Recorder(reader, systems(), lambda obj: allowed(obj, lambda value: value not in values))
    found = await diagnose(Target(target, (await view.get(target)).obj), view)
    return (found.verdict, found.findings, found.tree), view.reads
