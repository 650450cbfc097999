"""The past of an App or an install. Conditions have no times, so it comes from their stages and kapp's records."""

import asyncio
import re
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from itertools import groupby, takewhile

from bot.core.changes import Risk
from bot.core.findings import Finding, Fix
from bot.core.kinds import CONFIG_MAP
from bot.core.objects import (
    Obj,
    annotations_of,
    created_at,
    deleted_at,
    dig,
    int_at,
    map_at,
    name_of,
    namespace_of,
    text_at,
    time_at,
)
from bot.core.past import Impact, Level, RecentChange, Sync
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.versions import newest_first, satisfies
from bot.core.wording import listed, span_in
from bot.fixes.plans import plan
from bot.systems.carvel.changes import changes_of, fetched_commit
from bot.systems.carvel.kinds import APP, INSTALL, RECONCILED, in_charge_of
from bot.systems.carvel.lifecycle import pause_of
from bot.systems.carvel.references import values_of
from bot.systems.carvel.selection.constraints import choose_version
from bot.systems.carvel.selection.offer import Offer
from bot.systems.carvel.status import SUCCEEDED, Stage, condition, failure_of
from bot.timeline.history import History
from bot.timeline.writers import writer_of

_WORKLOADS = ("Deployment", "StatefulSet", "DaemonSet")
_PLANNED = rf"(?m)^\S+ +(\S+) +({'|'.join(_WORKLOADS)}) +\S+ +(?:create|update) "
_ENDINGS = {True: "succeeded", False: "failed", None: "began"}
_MOST_RECORDS = 3


async def _since(obj: Obj, reader: Reader) -> datetime | None:
    if deleted_at(obj):
        return deleted_at(obj)
    if obj["kind"] != CONFIG_MAP.kind and not failure_of(obj):
        return None
    if await _has_worked(obj, reader) is False:
        return created_at(obj)
    failed = [*takewhile(lambda change: not change.successful, await changes_of(obj, reader) or ())]
    return failed[-1].at if failed else _first_failure(obj)


def _first_failure(obj: Obj) -> datetime | None:
    """At the latest: each retry waited twice as long as the one before, up to the sync period."""
    attempts = (time_at(obj, f"status.{stage}.updatedAt") for stage in Stage)
    last, retries = max(filter(None, attempts), default=None), int_at(obj, "status.consecutiveReconcileFailures", 1) - 1
    period = _period(obj)
    early = [min(timedelta(seconds=2 ** (retry + 1)), period) for retry in range(min(retries, 20))]
    waited = (
        sum(early, timedelta()) + period * min(max(0, retries - 20), 100_000)
        if period < timedelta(days=1)
        else timedelta()
    )
    return last and last - waited


async def _has_worked(obj: Obj, reader: Reader) -> bool | None:
    if obj["kind"] == INSTALL.kind:
        read = await reader.get(APP.ref(name_of(obj), namespace_of(obj)), optional=True)
        return await _has_worked(read.obj, reader) if read.obj else False if read.absent else None
    if obj["kind"] != CONFIG_MAP.kind:
        # A stage that is not reached keeps the result of an earlier run.
        if condition(obj).type == SUCCEEDED or (
            dig(obj, "status.deploy.finished") and dig(obj, "status.deploy.exitCode") == 0
        ):
            return True
        if not map_at(obj, "status.deploy"):
            return False
    changes = await changes_of(obj, reader)
    return None if changes is None else any(change.successful for change in changes)


async def _impact(obj: Obj, reader: Reader, parts: Mapping[Ref, Impact]) -> Impact | None:
    """kapp's output shows how far an upgrade got."""
    if obj["kind"] == INSTALL.kind:
        return next((impact for ref, impact in parts.items() if ref.key == APP.key), None) if failure_of(obj) else None
    output = text_at(obj, "status.deploy.stdout") if int_at(obj, "status.deploy.exitCode") else ""
    planned = {
        f"{kind} {name}": f"ok: reconcile {kind.lower()}/{name} " in output
        for name, kind in re.findall(_PLANNED, output)
    }
    new, old = ([name for name, is_done in planned.items() if is_done is wanted] for wanted in (True, False))
    if not (new and old and await _has_worked(obj, reader)):
        return None
    version = annotations_of(obj).get("packaging.carvel.dev/package-version") or "the new version"
    level = min((Level.STALE, *(impact.level for impact in parts.values())), key=lambda level: level.rank)
    summary = f"The upgrade is half applied: {version} has reached {listed(new, 3)}, but not {listed(old, 3)}."
    return Impact(Level.DEGRADED if level is not Level.STALE else level, summary)


def _if_unwell(obj: Obj, rule: str) -> Impact | None:
    return Impact(Level.DEGRADED, "A part of it is missing.") if rule == "carvel.resource-gone" else None


async def _changes(obj: Obj, reader: Reader) -> Sequence[RecentChange]:
    ref, records = Ref.of(obj), await changes_of(obj, reader) or []
    # A retry is recorded too, so a run of failures is one change, made at its start.
    distinct = [[*run][-1] for _, run in groupby(records, lambda change: change.successful and change.at)]
    found = [
        RecentChange(
            one.at, ref, "kapp", f"a change ({one.operations or 'only waiting'}) {_ENDINGS[one.successful]}", minor=True
        )
        for one in distinct[:_MOST_RECORDS]
    ]
    if commit := fetched_commit(obj):
        is_applied = distinct and not (failure_of(obj) and records[0].successful)
        at = distinct[0].at if is_applied else _first_failure(obj) if failure_of(obj) else None
        found.insert(0, RecentChange(at, ref, "", f"its source was at {commit}", minor=at is None))
    return [*found, *await _written_values(obj, reader)]


async def _written_values(obj: Obj, reader: Reader) -> list[RecentChange]:
    holders = [] if reader.is_bulk or in_charge_of(obj) != Ref.of(obj) else values_of(obj)
    reads, born = await asyncio.gather(*(reader.get(holder, optional=True) for holder in holders)), created_at(obj)
    writes = ((Ref.of(read.obj), writer_of(read.obj, reader, "data")) for read in reads if read.obj)
    return [
        RecentChange(write.at, holder, write.manager, "its values were written")
        for holder, write in writes
        if write and write.at and born and write.at > born
    ]


async def _rollback(obj: Obj, reader: Reader, cause: Finding, changes: Sequence[RecentChange]) -> Fix | None:
    ref = Ref.of(obj)
    if pause := pause_of(obj):
        edits = [one for one in changes if one.object.key not in RECONCILED and one.by.startswith("kubectl")]
        text = f"Unpause {in_charge_of(obj).brief}. That undoes what was changed by hand, and applies what waits."
        return plan(text, Risk.DISRUPTIVE, pause.resume) if edits else None
    current = text_at(obj, "status.version")
    if (
        ref.key != INSTALL.key
        or not current
        or not cause.found_at
        or cause.found_at == ref
        or not await _has_worked(obj, reader)
    ):
        return None
    older = newest_first(
        version for version in (await Offer.to(obj, reader)).versions if satisfies(version, f"<{current}")
    )
    told = " ".join(one.what for one in changes if one.object != ref)
    seen = [version for version in older if re.search(rf"from \S*(?<![\d.]){re.escape(version)} ", told)]
    is_upgraded = any(one.object == ref and "versionSelection" in one.what for one in changes)
    if not (seen or (older and is_upgraded)):
        return None
    known = f"{seen[0]}, which ran before" if seen else f"the version that ran before, probably {older[0]}"
    return choose_version(obj, f"Go back to {known},", older, (seen or older)[0])


def _sync(obj: Obj) -> Sync | None:
    last = time_at(obj, "status.deploy.startedAt")
    return Sync(Ref.of(obj), _period(obj), last) if obj["kind"] == APP.kind else None


def _period(obj: Obj) -> timedelta:
    return max(span_in(text_at(obj, "spec.syncPeriod")), timedelta(seconds=30))


HISTORY = History(_since, _has_worked, _impact, _if_unwell, _changes, _rollback, _sync)
