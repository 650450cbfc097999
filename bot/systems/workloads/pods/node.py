"""What its node does to a Pod: it evicts it, is lost with it, or never stops it."""

from bot.core.changes import Risk
from bot.core.findings import Evidence, Finding, Fix
from bot.core.objects import condition_of, deleted_at, int_at, text_at, texts_at
from bot.core.wording import duration, quoting
from bot.fixes.plans import delete, plan
from bot.inspection.patience import elapsed
from bot.inspection.reports import with_reason
from bot.systems.workloads.pods.state import is_finished
from bot.systems.workloads.pods.subject import Subject


def lost(subject: Subject) -> list[Finding]:
    pod, node, read = subject.pod, subject.node, subject.node_read
    if not node.name or is_finished(pod):
        return []
    ready = condition_of(read.obj or {}, "Ready")
    lead = f"{subject.ref.brief} is {'stuck terminating' if deleted_at(pod) else 'down'}, because {node.brief}"
    evidence = subject.seen(*with_reason(subject.events[:2], "NodeNotReady")[:1])
    if text_at(pod, "status.reason") == "NodeLost":
        evidence = [Evidence.at(pod, "status.message", text_at(pod, "status.message") or "NodeLost")]
    if read.obj and ready.status and not ready.true:
        since = f" for {duration(subject.reader.now - ready.since)}" if ready.since else ""
        summary = quoting(f"{lead} has been NotReady{since}", ready.message)
        evidence = [Evidence.of_condition(read.obj, ready)]
    elif read.obj is None and evidence:
        summary = f"{lead} {'no longer exists' if read.absent else 'is NotReady'}."
    else:
        return []
    fixes = [Fix("Bring the node back, or have it replaced.", node.kubectl("describe")), _force(subject)]
    return [Finding("workloads.node-not-ready", node, summary, evidence, fixes)]


def not_stopped(subject: Subject) -> list[Finding]:
    """With no finalizer, a deleted Pod waits only for its kubelet."""
    if texts_at(subject.pod, "metadata.finalizers"):
        return []
    waited = duration(elapsed(deleted_at(subject.pod), subject.reader.now))
    says = f"has been stuck terminating for {waited}: node {subject.node.name} has not confirmed that it stopped"
    evidence = [*subject.seen(*subject.latest("FailedKillPod")), Evidence.at(subject.pod, "metadata.deletionTimestamp")]
    check = Fix("Check the node's kubelet and container runtime.", subject.node.kubectl("describe"))
    return [subject.finding("workloads.stuck-terminating", says, evidence, check, _force(subject))]


async def stopped(subject: Subject) -> Finding:
    """For a failed Pod: the kubelet evicted it, turned it away or ran out its deadline."""
    reason, message = text_at(subject.pod, "status.reason"), text_at(subject.pod, "status.message")
    evidence = [Evidence.at(subject.pod, "status.message", message or reason)]
    if reason == "DeadlineExceeded":
        seconds = int_at(subject.pod, "spec.activeDeadlineSeconds")
        says = f"was stopped at its deadline: activeDeadlineSeconds is {seconds}"
        fix = subject.edit(
            f"Unless it hangs, raise the Pod's activeDeadlineSeconds to {2 * seconds}",
            {"activeDeadlineSeconds": 2 * seconds},
        )
        return subject.finding("workloads.job-deadline", says, evidence, fix)
    says = f"was {'evicted from' if reason == 'Evicted' else f'stopped ({reason}) by'} node {subject.node.name}"
    fix = Fix("See what the node was short of.", subject.node.kubectl("describe"))
    known = await subject.recognised("eviction", message, says, evidence)
    return known or subject.finding("workloads.evicted", says, evidence, fix, quote=message)


def _force(subject: Subject) -> Fix:
    text = "Only if you are sure that it no longer runs, force it out. Warning: two copies at once can corrupt data."
    return plan(text, Risk.DESTRUCTIVE, delete(subject.ref, force=True))
