"""A Pod, examined in the order of its life: scheduling, volumes, images, start, probes, end."""

import asyncio

from bot.core.analysis import Analysis, Link, Role
from bot.core.findings import Evidence, Finding, Verdict
from bot.core.objects import Obj, condition_of, deleted_at, map_at, text_at
from bot.core.reader import Reader
from bot.core.wording import duration
from bot.inspection import patience
from bot.inspection.reports import message_of, warnings
from bot.systems.workloads.lifecycle import is_stuck_deleting
from bot.systems.workloads.pods import crashes, images, node, probes, references, scheduling, startup
from bot.systems.workloads.pods.state import claims_of, containers_of, is_finished, is_well, status_word
from bot.systems.workloads.pods.subject import Subject

_NOT_STARTED = ("", "ContainerCreating", "PodInitializing")


async def analyze_pod(pod: Obj, reader: Reader) -> Analysis:
    note, is_leaving = status_word(pod), deleted_at(pod) and not is_stuck_deleting(pod, reader.now)
    if is_well(pod, reader.now) or is_leaving or not map_at(pod, "status"):
        return Analysis(note=note)
    subject = await Subject.examine(pod, reader)
    if deleted_at(pod):
        return Analysis(note=note, findings=node.lost(subject) or node.not_stopped(subject))
    findings = node.lost(subject) or await _findings(subject) or [_unexplained(subject)]
    claims = claims_of(pod) if text_at(pod, "status.phase") == "Pending" else []
    return Analysis(Verdict.PROGRESSING, note, findings, [Link(claim, Role.DEPENDENCY) for claim in claims])


async def _findings(subject: Subject) -> list[Finding]:
    pod, containers = subject.pod, containers_of(subject.pod)
    if is_finished(pod) and text_at(pod, "status.reason"):
        return [await node.stopped(subject)]
    if not (subject.node.name or containers or is_finished(pod) or condition_of(pod, "PodScheduled").true):
        return [found] if (found := await scheduling.unscheduled(subject)) else []
    if all(not (item.running or item.last_exit) and item.waiting in _NOT_STARTED for item in containers):
        return await startup.not_created(subject)
    if is_finished(pod):  # The kubelet kills the sidecars once the rest has ended.
        containers = [container for container in containers if not container.sidecar]
    each = await asyncio.gather(*(_container_findings(subject.within(container)) for container in containers))
    return [found for findings in each for found in findings] or probes.closed_gates(subject)


async def _container_findings(subject: Subject) -> list[Finding]:
    container, said = subject.container, subject.waiting
    if container.waiting in images.PULL_REASONS:
        return [await images.image_failure(subject)]
    if container.has_crashed(subject.reader.now):
        return [await crashes.crash(subject)]
    if container.waiting not in _NOT_STARTED:
        is_config = container.waiting == "CreateContainerConfigError" and "runAsNonRoot" not in said.text
        unmet = await references.unmet_needs(subject, [said]) if is_config else []
        return unmet or [await crashes.cannot_start(subject, said.text)]
    if container.running and not container.ready and (unready := await probes.not_ready(subject)):
        return [unready]
    if container.running and container.init and not container.sidecar:
        return [await crashes.still_initializing(subject)]
    return []


def _unexplained(subject: Subject) -> Finding:
    pod, ready, word = subject.pod, condition_of(subject.pod, "Ready"), status_word(subject.pod)
    waited = patience.elapsed(ready.since, subject.reader.now) or subject.age
    # A Job's Pod is not ready once one of its containers is done, while the others work on.
    winding_down = any(item.ended and not item.init and not item.exit_code for item in containers_of(pod))
    if not is_finished(pod) and (waited < patience.START or winding_down):
        says = f"is {'finishing' if winding_down else 'starting'} ({word})"
        return subject.finding(
            "workloads.in-progress", says, subject.seen(*subject.events[:1]), state=Verdict.PROGRESSING
        )
    warned = warnings(subject.events)[:1]
    says = f"{'failed' if is_finished(pod) else f'has not been ready for {duration(waited)}'} ({word})"
    evidence = [*subject.seen(*warned), Evidence.at(pod, "status.phase", word or "not set")]
    why = "".join(map(message_of, warned)) or ready.message
    fix = subject.describe()
    return subject.finding("workloads.not-ready", says, evidence, fix, quote=why, recognised=False, symptom=True)
