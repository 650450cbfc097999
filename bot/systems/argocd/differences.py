"""Why an Application stays OutOfSync with no error and no running sync."""

import re
import shlex
from collections.abc import Mapping
from datetime import timedelta

from bot.causes.deployed import lost, two_owners
from bot.causes.manifests import in_source
from bot.core.analysis import Analysis
from bot.core.changes import Risk
from bot.core.findings import Evidence, Finding, Fix, Verdict, about
from bot.core.kinds import AUTOSCALER
from bot.core.objects import Obj, dig, int_at, map_at, maps_at, name_of, picked, text_at, time_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import listed
from bot.fixes.plans import appending, edit, plan
from bot.inspection import patience
from bot.inspection.inventory import gone, is_remote, listed_in, ref_in
from bot.inspection.reports import Report
from bot.systems.argocd.kinds import APPLICATION
from bot.systems.argocd.lifecycle import sync
from bot.systems.argocd.operations import is_automated, is_superseded
from bot.systems.argocd.projects import blocking_window, project_of
from bot.systems.argocd.sources import origin_of

# One is common just after an ordinary sync.
_FIGHTS_OFTEN = 3
_LONGEST_PAUSE = timedelta(minutes=6)


async def check_differences(app: Obj, errors: Mapping[str, Report], reader: Reader) -> Analysis:
    if shared := errors.get("SharedResourceWarning"):
        return Analysis(findings=[await _shared(app, shared, reader)])
    if found := await _fight(app, reader):
        return Analysis(findings=[found])
    if text_at(app, "status.sync.status") == "OutOfSync":
        return Analysis(findings=[await blocking_window(app, reader) or await _out_of_sync(app, errors, reader)])
    again = plan(f"Have {Ref.of(app).brief} compare and sync now.", Risk.DISRUPTIVE, sync(app))
    return Analysis(findings=await lost(app, listed_in(app), reader, again, "until it next looks"))


async def _shared(app: Obj, error: Report, reader: Reader) -> Finding:
    ref, found = Ref.of(app), re.search(r"(\w+)/(\S+) is part of applications (\S+) and (\S+)", error.message)
    if not found:
        return error.unrecognised("argocd.unrecognised", ref, f"{ref.brief} shares an object with another Application")
    names = [name.replace("_", "/").rpartition("/") for name in found.group(3, 4)]
    others = (APPLICATION.ref(name, place or project_of(app).namespace) for place, _, name in names)
    other = next((one for one in others if one != ref), ref)
    shared = next((one for one in listed_in(app) if (one.kind, one.name) == found.group(1, 2)), ref)
    sources = [origin_of(app), origin_of((await reader.get(other, optional=True)).obj or {})]
    return two_owners(shared, ref, other, sources, error.evidence)


async def _fight(app: Obj, reader: Reader) -> Finding | None:
    """Every sync succeeds, and between two of them it may even be Synced."""
    last = map_at(app, "status.operationState.operation.sync")
    times, ended = int_at(last, "autoHealAttemptsCount"), time_at(app, "status.operationState.finishedAt")
    if times < _FIGHTS_OFTEN or patience.elapsed(ended, reader.now) > _LONGEST_PAUSE or is_remote(app):
        return None
    healed = {(one.get("kind"), one.get("name")) for one in maps_at(last, "resources")}
    evidence = [Evidence.at(app, "status.operationState", f"autoHealAttemptsCount: {times}")]
    for ref in (one for one in listed_in(app) if (one.kind, one.name) in healed):
        scalers = (await reader.list(AUTOSCALER, ref.namespace, optional=True)).items
        if scaler := next(
            (
                one
                for one in scalers
                if picked(map_at(one, "spec.scaleTargetRef"), "kind", "name") == {"kind": ref.kind, "name": ref.name}
            ),
            None,
        ):
            says = f"and the autoscaler {name_of(scaler)} keep undoing each other's replicas of {ref.brief}"
            return about(app, "argocd.fight", says, evidence, *_leave_replicas(app, ref))
        if text_at(app, "status.sync.status") == "OutOfSync":
            writes = reader.writes((await reader.get(ref, optional=True)).obj or ref.stub)
            others = listed(one.manager for one in writes if "argocd" not in one.manager and not one.subresource)
            says = f"has set {ref.brief} back {times} times, and {others or 'something else'} keeps changing it"
            look = Fix(
                "See which field differs. Take it out of the source, or list it in ignoreDifferences.", _diff(app)
            )
            return about(app, "argocd.fight", says, evidence, look)
    return None


def _leave_replicas(app: Obj, ref: Ref) -> list[Fix]:
    entry = {"group": ref.group, "kind": ref.kind, "name": ref.name, "jsonPointers": ["/spec/replicas"]}
    body = appending(app, "spec.ignoreDifferences", entry)
    body += appending(app, "spec.syncPolicy.syncOptions", "RespectIgnoreDifferences=true")
    ignore = edit(Ref.of(app), "Leave the replicas to the autoscaler, with ignoreDifferences", body, Risk.SAFE)
    return [ignore, in_source(f"Or remove replicas from {ref.brief}", origin_of(app))]


def _diff(app: Obj) -> str:
    return shlex.join(["argocd", "app", "diff", name_of(app)])


async def _out_of_sync(app: Obj, errors: Mapping[str, Report], reader: Reader) -> Finding:
    differing = [one for one in maps_at(app, "status.resources") if one.get("status") == "OutOfSync"]
    names, policy = (
        listed((ref_in(one).brief for one in differing), 3) or "something",
        map_at(app, "spec.syncPolicy.automated"),
    )
    evidence = [Evidence.at(app, "status.resources", f"OutOfSync: {names}")]
    apply = plan(f"Sync it, which overwrites {names} with what the source says.", Risk.DISRUPTIVE, sync(app))
    if (error := errors.get("SyncError")) and "wipe out" in error.message:
        says = "finds no manifest at all in its source, so auto-sync refuses, since it would delete all its resources"
        restore = in_source("Put the manifests back, or correct the path,", origin_of(app))
        return about(app, "argocd.source-empty", says, [error.evidence], restore)
    if differing and all(one.get("requiresPruning") for one in differing):
        if not policy.get("prune") or "SyncError" in errors or _has_synced(app):
            says = f"stays OutOfSync: its source no longer holds {names}, and that has not been pruned"
            fix = plan(f"Sync with pruning. Warning: that deletes {names}.", Risk.DESTRUCTIVE, sync(app, prune=True))
            said = [error.evidence for error in errors.values()]
            return about(
                app,
                "argocd.needs-pruning",
                says,
                [*evidence, *said],
                fix,
                in_source("Or put that back", origin_of(app)),
            )
    elif not is_automated(app):
        says = f"is OutOfSync in {names}, and auto-sync is off, so that waits until someone syncs"
        return about(
            app, "argocd.manual-sync", says, evidence, apply, Fix("See what differs.", _diff(app)), state=Verdict.PAUSED
        )
    elif _has_synced(app) and not policy.get("selfHeal"):
        gone_ones = await gone([*map(ref_in, differing)], reader) if not is_remote(app) else []
        what = (
            f"{listed(one.brief for one in gone_ones)} has been deleted" if gone_ones else f"{names} has been changed"
        )
        says = f"stays OutOfSync: {what} in the cluster since the last sync, and selfHeal is off"
        return about(app, "argocd.drifted", says, evidence, apply, Fix("See what differs.", _diff(app)))
    wait = Fix("Wait for auto-sync. This shows what differs.", _diff(app))
    return about(
        app,
        "argocd.syncing",
        f"is OutOfSync in {names}, and a sync is due",
        evidence,
        wait,
        state=Verdict.PROGRESSING,
        symptom=True,
    )


def _has_synced(app: Obj) -> bool:
    """To the very revision and source that it is compared with."""
    result = map_at(app, "status.operationState.syncResult")
    is_same = all(result.get(key) in (None, dig(app, f"spec.{key}")) for key in ("source", "sources"))
    return text_at(app, "status.operationState.phase") == "Succeeded" and is_same and not is_superseded(app)
