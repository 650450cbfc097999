"""A v1 claim: a namespaced front for an XR, which holds nearly all that can go wrong."""

import asyncio
from dataclasses import replace

from bot.core.analysis import Analysis, Link
from bot.core.changes import Risk
from bot.core.findings import Evidence, Finding, Fix, Verdict
from bot.core.objects import Obj, condition_of, created_at, deleted_at, map_at
from bot.core.reader import Read, Reader
from bot.core.ref import Ref
from bot.fixes.plans import plan, set_field
from bot.inspection.patience import CLOUD, RECONCILE, elapsed, overdue
from bot.inspection.reports import Report, current_warnings
from bot.systems.crossplane.composites.composite import remarks
from bot.systems.crossplane.composites.tree import Composite, composite_of
from bot.systems.crossplane.compositions.pipeline import Pipeline, may_lag, running_pipeline
from bot.systems.crossplane.connection import connection_secret, secret_conflict, secret_unwritten
from bot.systems.crossplane.kinds import COMPOSITION
from bot.systems.crossplane.status import is_unseen, not_ready, shared_cause, sync_error
from bot.systems.crossplane.usages import blocked_by_usage


def is_bound_elsewhere(xr: Obj, claim: Obj) -> bool:
    holder, ref = Ref.named_in(map_at(xr, "spec.claimRef")), Ref.of(claim)
    return bool(holder.name) and (holder.namespace, holder.name) != (ref.namespace, ref.name)


async def analyze_claim(claim: Obj, reader: Reader) -> Analysis:
    target = composite_of(claim)
    read, error = await asyncio.gather(_read(target, reader), _error(claim, reader))
    if (read.obj and is_bound_elsewhere(read.obj, claim)) or (error and "not bound to this claim" in error.message):
        return Analysis(note="not bound", findings=[_bound_elsewhere(claim, target, read.obj)])
    analysis = await _judge(claim, target, read, error, reader)
    if target:
        analysis.links.insert(0, Link(target))
    return analysis


async def _read(target: Ref | None, reader: Reader) -> Read:
    return await reader.get(target) if target else Read()


async def _error(claim: Obj, reader: Reader) -> Report | None:
    """Older versions of Crossplane report a failure to bind, or to copy the Secret, only in an Event."""
    synced = condition_of(claim, "Synced")
    if synced.false or (synced.true and not connection_secret(claim).name):
        return sync_error(claim)
    warnings = current_warnings(claim, await reader.events(claim), reader.now)
    return next((found for found in warnings if not synced.true or "cannot propagate" in found.message), None)


async def _judge(claim: Obj, target: Ref | None, read: Read, error: Report | None, reader: Reader) -> Analysis:
    ref = Ref.of(claim)
    if error and (conflict := await secret_conflict(claim, error, reader)):
        return Analysis(note="no connection secret", findings=[conflict])
    if deleted_at(claim):
        analysis = Analysis()
        await blocked_by_usage(read.obj or {}, analysis, reader, wanted_gone=True)
        if analysis.findings or not error:
            return analysis
    if error:
        return replace(await shared_cause(claim, f"{ref.brief} is not synced", error, reader), note="not synced")
    if is_unseen(claim):
        return Analysis()
    if target is None:
        return Analysis(note="not bound", findings=[not_ready(claim, reader.now, "it has no XR yet", RECONCILE)])
    if read.absent:
        return Analysis(note="not bound", findings=[_composite_gone(claim, target, reader)])
    if condition_of(claim, "Ready").true:
        return Analysis(note="ready", findings=await _though_ready(claim, read.obj, reader) if read.obj else [])
    lagging = not_ready(claim, reader.now, f"{target.brief} is, but the claim does not follow", RECONCILE)
    if elapsed(condition_of(read.obj or {}, "Ready").since, reader.now) < RECONCILE:
        lagging = replace(lagging, state=Verdict.PROGRESSING)
    unread = not_ready(claim, reader.now, f"it waits for {target.brief}, which could not be read in full", CLOUD)
    return Analysis(Verdict.PROGRESSING, "waiting", otherwise=[lagging], if_unread=[unread])


async def _though_ready(claim: Obj, xr: Obj, reader: Reader) -> list[Finding]:
    """The walk passes up nothing from a healthy XR, so the claim repeats what is worth knowing."""
    pipeline = await running_pipeline(xr, reader) if may_lag(xr) else Pipeline(COMPOSITION.ref(""), {})
    unwritten = await secret_unwritten(claim, xr, reader)
    return [*([unwritten] if unwritten else []), *await remarks(Composite(xr, pipeline, {}, ()), reader)]


def _bound_elsewhere(claim: Obj, target: Ref | None, xr: Obj | None) -> Finding:
    ref = Ref.of(claim)
    holder = Ref.named_in(map_at(xr, "spec.claimRef")) if xr else "another claim"
    named = target.brief if target else "an XR"
    summary = f"{ref.brief} cannot bind: its resourceRef names {named}, which is already bound to {holder}."
    advice = "Remove spec.resourceRef, which was probably copied. Crossplane then creates new resources."
    fix = plan(advice, Risk.SAFE, set_field(ref, "spec.resourceRef", None))
    return Finding("crossplane.claim-unbound", ref, summary, [Evidence.at(claim, "spec.resourceRef.name")], [fix])


def _composite_gone(claim: Obj, target: Ref, reader: Reader) -> Finding:
    ref = Ref.of(claim)
    summary = f"{ref.brief} is not bound: its composite, {target.brief}, does not exist."
    fix = Fix("Crossplane should create it again. Its Events say why it does not.", ref.kubectl("describe"))
    state = overdue(elapsed(created_at(claim), reader.now), RECONCILE)
    return Finding(
        "crossplane.claim-unbound", ref, summary, [Evidence.at(claim, "spec.resourceRef.name")], [fix], state
    )
