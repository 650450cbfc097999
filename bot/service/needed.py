"""Which values a diagnosis rests on. It is made again without them, so no rule has to say what it reads."""

import asyncio
from collections.abc import Iterable

from bot.cluster.reader import ScopedReader
from bot.cluster.rewritten import Rewritten
from bot.core.findings import Diagnosis
from bot.core.objects import Obj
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
    for _ in range(_MOST_TRIALS):
        if not undecided or not (values := undecided.pop()):
            break
        if await _stands_without(spare.union(values), diagnosis, reader):
            spare.update(values)
        elif half := len(values) // 2:
            undecided += [values[:half], values[half:]]
        else:
            needed.update(values)
    return needed


def quoted_in(diagnosis: Diagnosis) -> set[str]:
    return {evidence.text for finding in diagnosis.findings for evidence in finding.evidence}


async def _stands_without(values: set[str], diagnosis: Diagnosis, reader: ScopedReader) -> bool:
    view = Rewritten(reader, systems(), lambda obj: allowed(obj, lambda value: value not in values))
    again = await diagnose(Target(diagnosis.target, (await view.get(diagnosis.target)).obj), view)
    return (again.verdict, again.findings, again.tree) == (diagnosis.verdict, diagnosis.findings, diagnosis.tree)
