"""Flux's past. Every retry moves Ready's time, so the start of a fault is taken from what does not move."""

import re
from collections.abc import Sequence
from datetime import datetime
from itertools import takewhile

from bot.causes.deployed import cost_of
from bot.causes.messages import captured
from bot.core.changes import Risk
from bot.core.findings import Finding, Fix
from bot.core.objects import Obj, condition_of, map_at, maps_at, text_at, time_at
from bot.core.past import Impact, Level, RecentChange, Sync
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import day, span_in
from bot.fixes.plans import edit, nested
from bot.inspection.reports import message_of, with_reason
from bot.systems.flux.kinds import KUSTOMIZATION, RELEASE
from bot.systems.flux.references import read_source
from bot.timeline.history import History, since_by_convention

_GOOD = ("ReconciliationSucceeded", "deployed", "superseded")


def _state(entry: Obj) -> str:
    return text_at(entry, "lastReconciledStatus") or text_at(entry, "status")


def _short(revision: str) -> str:
    return re.sub(r"sha\d{1,3}:([\da-f]{7})[\da-f]+", r"\1", revision)


async def _since(obj: Obj, reader: Reader) -> datetime | None:
    fetch, released = condition_of(obj, "FetchFailed"), condition_of(obj, "Released")
    moments = [await since_by_convention(obj, reader), fetch.since, released.since if released.false else None]
    if not condition_of(obj, "Ready").true:
        failures = takewhile(lambda entry: _state(entry) not in _GOOD, maps_at(obj, "status.history"))
        moments += (time_at(entry, "firstReconciled") or time_at(entry, "lastDeployed") for entry in failures)
    return min(filter(None, moments), default=None)


async def _has_worked(obj: Obj, reader: Reader) -> bool | None:
    kept = (
        map_at(obj, "status.artifact") or text_at(obj, "status.lastAppliedRevision") or condition_of(obj, "Ready").true
    )
    return bool(kept) or any(_state(entry) in _GOOD for entry in maps_at(obj, "status.history"))


def _if_unwell(obj: Obj, rule: str) -> Impact | None:
    if rule == "flux.given-up" and re.search("timeout|timed out|deadline", condition_of(obj, "Ready").message):
        return Impact(Level.NONE, "What it deployed serves, but it applies no change until it is reset.")
    if fetched := time_at(obj, "status.artifact.lastUpdateTime"):
        return Impact(Level.STALE, f"What it fetched on {day(fetched)} is still in use, and nothing newer arrives.")
    return cost_of(rule)


async def _changes(obj: Obj, reader: Reader) -> Sequence[RecentChange]:
    ref, history = Ref.of(obj), maps_at(obj, "status.history")
    if ref.key == RELEASE.key:
        return _release_changes(obj, history)
    source = (await read_source(obj, reader)).obj if ref.key == KUSTOMIZATION.key else None
    new = text_at(source, "status.artifact.revision")
    applied = (text_at(obj, "status.lastAppliedRevision"), *(text_at(entry, "metadata.revision") for entry in history))
    if not (source and new and (old := next((one for one in applied if one not in ("", new)), ""))):
        return ()
    events = with_reason(await reader.events(source), "NewArtifact") if reader.is_own(source) else []
    title = captured(r"for commit '(.{1,80})'", "".join(map(message_of, events[:1])))
    what = f"its source went from {_short(old)} to {_short(new)}" + f" ({title})" * bool(title)
    return [RecentChange(time_at(source, "status.artifact.lastUpdateTime"), ref, "source-controller", what)]


def _release_changes(obj: Obj, history: list[Obj]) -> list[RecentChange]:
    version, digest = text_at(obj, "status.lastAttemptedRevision"), text_at(obj, "status.lastAttemptedConfigDigest")
    same = [one for one in history if (one.get("chartVersion"), one.get("configDigest", digest)) == (version, digest)]
    if not (version and (before := next((one for one in history if one not in same), None))):
        return []
    old, at = text_at(before, "chartVersion"), time_at(same[-1], "lastDeployed") if same else None
    what = f"its chart went from {old} to {version}" if old != version else "its values changed"
    return [RecentChange(at or condition_of(obj, "Released").since, Ref.of(obj), "helm-controller", what)]


async def _rollback(obj: Obj, reader: Reader, cause: Finding, changes: Sequence[RecentChange]) -> Fix | None:
    """Only to an earlier chart: Flux keeps no earlier values, and a commit is reverted in Git."""
    version = text_at(obj, "status.lastAttemptedRevision")
    good = (text_at(entry, "chartVersion") for entry in maps_at(obj, "status.history") if _state(entry) in _GOOD)
    old = next(good, version)
    if old == version or not map_at(obj, "spec.chart") or cause.rule.startswith(("flux.", "chart.value-invalid")):
        return None
    intent = f"Go back to chart version {old}, which worked,"
    return edit(Ref.of(obj), intent, nested("spec.chart.spec.version", old), Risk.DISRUPTIVE)


def _sync(obj: Obj) -> Sync | None:
    last = time_at(next(iter(maps_at(obj, "status.history")), {}), "lastReconciled")
    return (
        Sync(Ref.of(obj), span_in(text_at(obj, "spec.interval")), last) if obj["kind"] == KUSTOMIZATION.kind else None
    )


HISTORY = History(_since, _has_worked, if_unwell=_if_unwell, changes=_changes, rollback=_rollback, sync=_sync)
