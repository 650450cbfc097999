"""Reading Crossplane's conditions and messages, and what all of its analyzers conclude alike."""

import re
from datetime import datetime, timedelta

from bot.causes.cause import already_fixed
from bot.causes.explain import explained_or_quoted
from bot.causes.signatures import Sighting, sightings
from bot.core.analysis import Analysis
from bot.core.findings import Evidence, Finding, Fix
from bot.core.objects import Obj, condition_of, created_at, maps_at
from bot.core.reader import Reader, kind_of
from bot.core.ref import Ref
from bot.core.wording import duration
from bot.inspection.lifecycle import observed_before
from bot.inspection.patience import elapsed, overdue
from bot.inspection.reports import Report
from bot.systems.crossplane.kinds import Shape, shape_of

PACKAGE = "bot.systems.crossplane"


async def shape_in(obj: Obj, reader: Reader) -> Shape | None:
    return shape_of(obj, await kind_of(Ref.of(obj), reader))


def sighting(stage: str, text: str) -> Sighting | None:
    """The first of that stage's signatures that matches."""
    return next(sightings(PACKAGE, [stage], text), None)


def sync_error(obj: Obj, condition_type: str = "Synced") -> Report | None:
    found = condition_of(obj, condition_type)
    failed = found.false and found.reason != "ReconcilePaused"
    return Report.of_condition(obj, found._replace(message=without_archive(found.message))) if failed else None


def without_archive(message: str) -> str:
    """provider-terraform appends its whole output, gzipped, where redaction cannot see into it."""
    return re.sub(r"H4sI[\w+/=]{16,}", "…", message)


def is_unseen(obj: Obj) -> bool:
    """Whether no controller has reported on the object as it is now."""
    return not maps_at(obj, "status.conditions") or observed_before(obj) is not None


def unready_for(obj: Obj, now: datetime) -> timedelta:
    return elapsed(condition_of(obj, "Ready").since or created_at(obj), now)


def not_ready(obj: Obj, now: datetime, why: str, patience: timedelta) -> Finding:
    ref, span = Ref.of(obj), unready_for(obj, now)
    summary = f"{ref.brief} has not been Ready for {duration(span)}: {why}."
    evidence = [Evidence.of_condition(obj, condition_of(obj, "Ready"))]
    fix = Fix("Read its conditions and Events.", ref.kubectl("describe"))
    return Finding("crossplane.not-ready", ref, summary, evidence, [fix], overdue(span, patience), symptom=True)


def outdated(ref: Ref, error: Report, change: str) -> Finding:
    return already_fixed(change).finding(ref, "", error.evidence)


async def shared_cause(obj: Obj, lead: str, error: Report, reader: Reader, quote: str = "") -> Analysis:
    return await explained_or_quoted(error, "crossplane.error", obj, lead, reader, quote)
