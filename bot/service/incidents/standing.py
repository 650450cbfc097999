"""Whether an incident is over. Only what was read, and is no longer at fault, counts as that."""

import asyncio
from enum import Enum, auto
from typing import NamedTuple

from bot.cluster.reader import OUT_OF_SCOPE, ScopedReader
from bot.core.findings import Verdict
from bot.core.ranking import Outcome
from bot.core.ref import Ref
from bot.core.walk import Walk
from bot.core.wording import listed
from bot.service.incidents.records import Incident, key_of
from bot.systems import with_lasting_fixes


class State(Enum):
    FAILING = auto()
    UNSURE = auto()
    OVER = auto()
    HIDDEN = auto()
    """The channel may no longer see its objects."""


class Standing(NamedTuple):
    state: State
    remark: str = ""


async def standing_of(incident: Incident, walk: Walk, reader: ScopedReader) -> Standing:
    reads = await asyncio.gather(*(reader.get(ref, optional=True) for ref in incident.objects))
    if any(read.gap is OUT_OF_SCOPE for read in reads):
        return Standing(State.HIDDEN)
    outcomes = await walk.outcomes([read.obj for read in reads if read.obj])
    causes = [found for one in outcomes.values() for found in one.findings if found.state is Verdict.FAILING]
    causes += await with_lasting_fixes([cause for cause in causes if cause.lack], reader)  # It may rename those.
    if any(key_of(cause) in incident.keys or cause.rule == incident.rule for cause in causes):
        return Standing(State.FAILING)
    if place := incident.found_at:  # The cause also vanishes when the object that showed it cannot be read.
        read = await reader.serving(place.stub).get(place, optional=True)
        reads += [read] * (read.gap is not OUT_OF_SCOPE)
    is_under_way = any(one.verdict is Verdict.PROGRESSING for one in outcomes.values())
    if is_under_way or reader.session.exhausted or any(read.gap for read in reads):
        return Standing(State.UNSURE)
    return Standing(State.OVER, _remark(incident, outcomes))


def _remark(incident: Incident, outcomes: dict[Ref, Outcome]) -> str:
    """Where the cause is gone, and yet not all is well."""
    by_verdict = {verdict: [ref for ref, one in outcomes.items() if one.verdict is verdict] for verdict in Verdict}
    remarks = {
        "Still failing, for another reason": by_verdict[Verdict.FAILING],
        "Health unknown": by_verdict[Verdict.UNKNOWN],
        "Paused": by_verdict[Verdict.PAUSED],
        "Deleted": [ref for ref in incident.objects if ref not in outcomes],
    }
    return " ".join(f"{what}: {listed(map(str, refs), 3)}." for what, refs in remarks.items() if refs)
