"""Why the operator calls an object not Ready, checked against the cluster."""

from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from bot.causes.cause import Cause
from bot.causes.explain import explained_or_quoted
from bot.causes.signatures import Sighting, investigate
from bot.core.analysis import Analysis
from bot.core.changes import Change, Risk
from bot.core.kinds import CONFIG_MAP
from bot.core.objects import Obj, condition_of, is_owned_by
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.fixes.plans import delete, plan, retry
from bot.inspection.reports import Report
from bot.systems.ansible.kinds import SIGNATURES


class Unready(NamedTuple):
    obj: Obj
    ref: Ref
    reader: Reader


async def why_unready(obj: Obj, reader: Reader, known: Cause | None = None) -> Analysis:
    ref, ready = Ref.of(obj), condition_of(obj, "Ready")
    lead, report = f"{ref.brief} is not ready", Report.of_condition(obj, ready)
    cause = known or await investigate(SIGNATURES, [ref.kind], report.message, Unready(obj, ref, reader))
    analysis = cause and cause.analysis(ref, lead, report.evidence)
    return replace(
        analysis or await explained_or_quoted(report, "ansible.unrecognised", obj, lead, reader), note=ready.reason
    )


def mended(change: str, ref: Ref, now: datetime) -> Cause:
    """`change` is a clause: `Secret login exists now`."""
    fix = plan("Wait, or make the operator look again now.", Risk.SAFE, nudge(ref, now))
    return Cause("ansible.stale-status", change, [fix], mended=True)


def nudge(ref: Ref, now: datetime) -> Change:
    """Any change to an object makes the operator reconcile it."""
    return retry(ref, "metadata.annotations", {"reconcile-requested-at": f"{now:%Y-%m-%dT%H:%M:%SZ}"})


async def name_taken(seen: Sighting) -> Cause:
    obj, ref, reader = seen.it
    read = await reader.get(taken := CONFIG_MAP.ref(seen("name"), ref.namespace))
    if read.absent or (read.obj and is_owned_by(read.obj, obj)):
        return mended(f"{taken.brief} is no longer in the way", ref, reader.now)
    removal = plan("If it is a leftover, delete it. Its contents are lost.", Risk.DESTRUCTIVE, delete(taken))
    return seen.cause()._replace(blame=taken).showing(taken.kubectl("get", "-o", "yaml")).offering(removal)
