"""An Application's past. Its history holds only the syncs that succeeded."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import pairwise

from bot.causes.deployed import cost_of
from bot.core.changes import Risk
from bot.core.findings import Finding, Fix
from bot.core.objects import (
    Obj,
    condition_of,
    conditions_of,
    deleted_at,
    dig,
    map_at,
    maps_at,
    picked,
    text_at,
    time_at,
)
from bot.core.past import Impact, Level, RecentChange, Sync
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.fixes.plans import edit, nested
from bot.systems.argocd.kinds import APPLICATION
from bot.systems.argocd.operations import is_superseded
from bot.systems.argocd.sources import revisions_in
from bot.timeline.differences import in_words
from bot.timeline.history import History
from bot.timeline.writers import writer_of


def _short(revisions: str) -> str:
    return re.sub(r"\b([\da-f]{7})[\da-f]{33}\b", r"\1", revisions)


async def _since(obj: Obj, reader: Reader) -> datetime | None:
    if obj["kind"] != APPLICATION.kind:
        return condition_of(obj, "ErrorOccurred").since if condition_of(obj, "ErrorOccurred").true else None
    moments = [deleted_at(obj), *(one.since for one in conditions_of(obj) if one.type.endswith("Error"))]
    if text_at(obj, "status.health.status") != "Healthy":
        moments.append(time_at(obj, "status.health.lastTransitionTime"))
    if text_at(obj, "status.sync.status") == "OutOfSync" and text_at(obj, "status.operationState.phase") != "Succeeded":
        moments.append(time_at(obj, "status.operationState.startedAt"))
    return min(filter(None, moments), default=None)


async def _has_worked(obj: Obj, reader: Reader) -> bool | None:
    return bool(maps_at(obj, "status.history" if obj["kind"] == APPLICATION.kind else "status.resources"))


def _if_unwell(obj: Obj, rule: str) -> Impact | None:
    if rule == "argocd.needs-pruning":
        return Impact(Level.NONE, "All that its source holds is applied. What is left over still runs.")
    if rule in ("argocd.fight", "argocd.drifted"):
        return Impact(Level.DEGRADED, "What runs is not what its source says.")
    return cost_of(rule)


async def _changes(obj: Obj, reader: Reader) -> Sequence[RecentChange]:
    """From the last sync to what is wanted now, and from the sync before to the last."""
    history, ref = maps_at(obj, "status.history"), Ref.of(obj)
    wanted = picked(map_at(obj, "spec"), "source", "sources")
    if text_at(obj, "status.sync.status") != "Unknown":  # Then it only repeats targetRevision.
        wanted |= picked(map_at(obj, "status.sync"), "revision", "revisions")
    write = writer_of(obj, reader, "spec.source")
    steps = [*history[-2:], wanted]
    found = []
    for old, new in reversed([*pairwise(steps)]):
        edited = in_words(picked(old, "source", "sources"), picked(new, "source", "sources"))
        before, after = _short(revisions_in(old)), _short(revisions_in(new))
        at = time_at(new, "deployStartedAt") or time_at(new, "deployedAt")
        if edited:
            found.append(
                RecentChange(
                    at or (write.at if write else None), ref, write.manager if write and not at else "", edited
                )
            )
        elif before and after and before != after:
            began = time_at(obj, "status.operationState.startedAt") if not is_superseded(obj) else None
            found.append(
                RecentChange(at or began, ref, "argocd-controller", f"its source went from {before} to {after}")
            )
    return found[:1]


async def _rollback(obj: Obj, reader: Reader, cause: Finding, changes: Sequence[RecentChange]) -> Fix | None:
    """Only to an earlier targetRevision. A commit is reverted in Git."""
    now = text_at(obj, "spec.source.targetRevision")
    earlier = (text_at(one, "source.targetRevision") for one in reversed(maps_at(obj, "status.history")[-2:]))
    old, is_recent = (
        next((one for one in earlier if one != now), ""),
        any("targetRevision" in one.what for one in changes),
    )
    if not (old and now and is_recent) or cause.rule.startswith(("argocd.", "source.", "chart.value-invalid")):
        return None
    intent = f"Go back to {old}, which was deployed before,"
    return edit(Ref.of(obj), intent, nested("spec.source.targetRevision", old), Risk.DISRUPTIVE)


def _sync(obj: Obj) -> Sync | None:
    is_healing = dig(obj, "spec.syncPolicy.automated.selfHeal") is True
    return Sync(Ref.of(obj), timedelta(minutes=3), time_at(obj, "status.reconciledAt")) if is_healing else None


HISTORY = History(_since, _has_worked, if_unwell=_if_unwell, changes=_changes, rollback=_rollback, sync=_sync)
