"""Paused, being deleted, not yet observed, or without a controller: decided here for every system.

The system's analyzer still runs, and says only what is particular to it. This lays the stage over its analysis.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from bot.core.analysis import Analysis, Analyzer, Link, Role
from bot.core.changes import Risk
from bot.core.findings import Evidence, Finding, Fix, Unchecked, Verdict
from bot.core.objects import Obj, created_at, deleted_at, int_at, texts_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import duration, listed, quoting
from bot.fixes.plans import edit, plan
from bot.inspection import patience
from bot.inspection.controllers import Controller, left_out_of_dump
from bot.inspection.groups import is_built_in
from bot.inspection.lifecycle import Expectation, Lag, Lifecycle, observed_before
from bot.inspection.patience import elapsed
from bot.inspection.pauses import Pause

_NOT_FOUND = Unchecked("Whether the controller runs", "kubewhy did not find it among what may be read from here.")
_UNLESS_PAUSED = frozenset([Verdict.PAUSED])


async def in_its_stage(obj: Obj, reader: Reader, life: Lifecycle, analyzer: Analyzer) -> Analysis:
    deleted, pause = deleted_at(obj), life.pause(obj)
    if pause and (pause.blocks_deletion or not deleted):
        return _paused(obj, pause, await analyzer(obj, reader), life)
    if deleted:
        return await _deleting(obj, await analyzer(obj, reader), reader, life)
    lag = life.lag(obj, reader.now)
    expectation = await life.expects_status(obj, reader) if lag is Lag.NO_STATUS else Expectation.ALWAYS
    if lag is None or expectation is Expectation.NEVER:
        return await analyzer(obj, reader)
    analysis, controller = await asyncio.gather(analyzer(obj, reader), life.controller(obj, reader))
    symptom = None
    if lag is not Lag.SILENT:
        analysis.note = analysis.note or "not reconciled"
        symptom = (
            _behind(obj, controller, life)
            if lag is Lag.BEHIND
            else await _no_status(obj, controller, expectation, reader, life)
        )
        if symptom.state is not Verdict.PROGRESSING and (errors := await controller.errors_about(obj, reader)):
            symptom = symptom.extended(quoting("Its log says", errors[0].message), evidence=[errors[0].evidence])
            if any(
                errors[0].evidence in found.evidence for found in analysis.findings if found.state is Verdict.FAILING
            ):
                symptom = None  # The analyzer has made a finding of that very error.
    blame_controller(analysis, symptom, controller, life, f"nothing reconciles {Ref.of(obj).brief}")
    return analysis


def _paused(obj: Obj, pause: Pause, analysis: Analysis, life: Lifecycle) -> Analysis:
    """Its own errors are from before the pause. What it deployed still counts."""
    ref, last = Ref.of(obj), next((found for found in analysis.findings if found.state is Verdict.FAILING), None)
    if deleted_at(obj):
        summary, state = f"{ref.brief} cannot finish deleting, because it is paused {pause.how}.", Verdict.FAILING
        fix = plan("Resume it. The deletion then goes ahead, and may destroy data.", Risk.DESTRUCTIVE, pause.resume)
    else:
        summary, state = f"{ref.brief} is paused {pause.how}, so {pause.effect}.", Verdict.PAUSED
        advice = "Resume it, unless it was paused on purpose. Changes made meanwhile are then applied."
        fix = plan(advice, Risk.DISRUPTIVE, pause.resume)
    finding = Finding(life.rules.paused, ref, summary, [pause.evidence], [fix], state, key=pause.key)
    if last:
        finding = finding.extended(f"Before that: {last.summary}", evidence=last.evidence[:1])
    children = [link for link in analysis.links if link.role is Role.CHILD]
    return Analysis(note="paused", findings=[finding], links=children, details=analysis.details, blind=analysis.blind)


async def _deleting(obj: Obj, analysis: Analysis, reader: Reader, life: Lifecycle) -> Analysis:
    ref, waited = Ref.of(obj), elapsed(deleted_at(obj), reader.now)
    analysis.note = analysis.note or "being deleted"
    analysis.links = await _holding_it_up(analysis.links, reader)
    finalizers = texts_at(obj, "metadata.finalizers") or texts_at(obj, "spec.finalizers")
    held = f", held by the finalizer{'s' * (len(finalizers) > 1)} {listed(finalizers, 2)}" if finalizers else ""
    evidence = [Evidence.at(obj, "metadata.deletionTimestamp"), Evidence.at(obj, "finalizers", ", ".join(finalizers))]
    wait = Fix("Wait for the clean-up.", ref.kubectl("wait", "--for=delete"))
    summary = f"{ref.brief} has been deleting for {duration(waited)}{held}."
    under_way = Finding(life.rules.deleting, ref, summary, evidence, [wait], Verdict.PROGRESSING, symptom=True)
    # The API server removes a custom resource with its last finalizer, so one that has none was caught as it went.
    is_going = not finalizers and not is_built_in(ref.group)
    if is_going:
        under_way = replace(under_way, summary=f"{summary} No finalizer holds it, so it should be gone by now.")
    if is_going or waited <= min(patience.RECONCILE, life.deletion_patience(obj)):
        analysis.findings.append(under_way)
        return analysis
    controller = await life.controller(obj, reader)
    if waited > life.deletion_patience(obj) or controller.absent:
        said = [seen for found in analysis.findings if not found.recognised for seen in found.evidence[:1]]
        said += (error.evidence for error in await controller.errors_about(obj, reader))
        why = f"{controller.name} is not running" if controller.absent else next((seen.text for seen in said), "")
        summary = quoting(f"{ref.brief} has been stuck deleting for {duration(waited)}{held}", why)
        evidence += dict.fromkeys(said)
        fixes = [controller.read_log, *life.last_resort(obj)]
        if controller.absent:  # Then there is no log, and nothing else will end it.
            fixes = [*fixes[1:], fixes[0]]
        stuck = Finding(life.rules.deletion_stuck, ref, summary, evidence, fixes, symptom=True)
        # A child that is still within its own patience excuses the wait.
        analysis.if_recovered, analysis.if_unread = stuck, [stuck]
    blame_controller(
        analysis, under_way, controller, life, f"{ref.brief} cannot finish deleting", life.last_resort(obj)
    )
    return analysis


async def _holding_it_up(links: list[Link], reader: Reader) -> list[Link]:
    """The health of a child no longer matters, unless that is being deleted too."""

    async def matters(link: Link) -> bool:
        child = (await reader.get(link.ref, optional=True)).obj if link.role is Role.CHILD else None
        return child is None or deleted_at(child) is not None

    return [link for link, kept in zip(links, await asyncio.gather(*map(matters, links)), strict=True) if kept]


async def _no_status(
    obj: Obj, controller: Controller, expectation: Expectation, reader: Reader, life: Lifecycle
) -> Finding:
    ref, waited, is_sure = Ref.of(obj), elapsed(created_at(obj), reader.now), expectation is Expectation.ALWAYS
    state, summary = Verdict.PROGRESSING, f"{ref.brief} has no status yet: {controller.name} has not reported on it."
    if created_at(obj) is None and is_sure:
        state, summary = Verdict.UNKNOWN, f"{ref.brief} has no status. It looks like a manifest that was never applied."
    elif waited > patience.RECONCILE and not is_sure and await left_out_of_dump(controller, obj, reader):
        summary = (
            f"{ref.brief} has no status yet, after {duration(waited)}. The dump does not show if its controller runs."
        )
    elif waited > patience.RECONCILE:
        state = Verdict.FAILING if is_sure else Verdict.UNKNOWN
        summary = f"{ref.brief} has no status after {duration(waited)}: {_neglect(controller, is_sure)}."
    evidence = [Evidence.at(obj, "status", "No status has been reported.")]
    key = controller.name if controller.absent else ""
    return Finding(life.rules.no_status, ref, summary, evidence, [controller.read_log], state, symptom=True, key=key)


def _neglect(controller: Controller, is_sure: bool) -> str:
    if controller.absent:
        return f"{controller.name} is not running"
    if is_sure:
        return f"{controller.name} has not reconciled it"
    if controller.workload:
        return f"its controller, {Ref.of(controller.workload)}, runs, but may not watch it or may report none"
    return "kubewhy sees no controller for it, which may be missing, or out of sight"


def _behind(obj: Obj, controller: Controller, life: Lifecycle) -> Finding:
    """When the spec changed is not recorded, so only the controller's state can prove a fault."""
    ref, generation, observed = Ref.of(obj), int_at(obj, "metadata.generation"), observed_before(obj)
    described = f"generation {observed}" if observed else "an earlier one"
    lag = f"the spec is at generation {generation}, but the status describes {described}"
    neglect = "is not running" if controller.absent else "has not yet reported on it"
    summary = f"{ref.brief} has changed, and {controller.name} {neglect}: {lag}."
    fixes = [
        *[Fix("Wait for the controller.", ref.kubectl("get", "--watch"))] * (not controller.absent),
        controller.read_log,
    ]
    state = Verdict.FAILING if controller.absent else Verdict.PROGRESSING
    return Finding(
        life.rules.behind, ref, summary, [Evidence.at(obj, "observedGeneration", lag)], fixes, state, symptom=True
    )


def blame_controller(
    analysis: Analysis,
    symptom: Finding | None,
    controller: Controller,
    life: Lifecycle,
    effect: str,
    escapes: Sequence[Fix] = (),
) -> None:
    """A controller that is down is to blame for the symptom, and whatever keeps it down is to blame before that."""
    sentence, suspects = f"That is the controller, so {effect}.", tuple(controller.needs)
    if controller.workload and controller.is_down:
        down = _down(controller.workload, life).extended(
            sentence, evidence=symptom.evidence if symptom else (), fixes=escapes
        )
        suspects = (down.object, *suspects)
        analysis.findings.insert(0, replace(down, explained_by=suspects, effect=sentence))
    elif symptom:
        suspects += () if controller.workload else tuple(map(Ref.of, controller.pods))
        analysis.findings.append(replace(symptom, explained_by=suspects, effect=sentence))
    if not (controller.workload or controller.pods or controller.needs or controller.absent):
        analysis.unchecked.append(_NOT_FOUND)
    analysis.links += [Link(ref, Role.MACHINERY, _UNLESS_PAUSED) for ref in suspects]


def _down(workload: Obj, life: Lifecycle) -> Finding:
    ref, wanted = Ref.of(workload), int_at(workload, "spec.replicas", 1)
    state, fix = "has no ready Pod", Fix("Find why its Pods are not ready.", ref.kubectl("describe"))
    if not wanted:
        state = "is scaled to zero (0 replicas)"
        fix = edit(ref, "Unless it was stopped on purpose, raise replicas", {"spec": {"replicas": 1}}, Risk.SAFE)
    evidence = [Evidence.at(workload, "replicas", f"0 of {wanted} ready")]
    return Finding(life.rules.controller_down, ref, f"{ref} {state}.", evidence, [fix])
