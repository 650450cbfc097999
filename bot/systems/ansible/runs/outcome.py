"""What became of an AnsibleReconcileJob's latest run."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.core.changes import Input, Risk
from bot.core.findings import Evidence, Finding, Fix, Verdict
from bot.core.logs import telling_line
from bot.core.objects import Obj, condition_of, text_at
from bot.core.reader import Listing, Reader
from bot.core.ref import Ref
from bot.core.wording import clip, duration, kubectl, listed, near_matches
from bot.fixes.plans import delete, edit, plan, substitute
from bot.inspection import patience
from bot.inspection.pods import newest_first, pods_of
from bot.systems.ansible.host import blocking_hosts
from bot.systems.ansible.kinds import RUN_LABEL
from bot.systems.ansible.playbook import INLINE_PLAYBOOK, playbook_of
from bot.systems.ansible.runs.init_log import init_finding
from bot.systems.ansible.runs.latest import INIT, RUNNER, Run, manual_run, started_at
from bot.systems.ansible.runs.runner import runner_findings

_IMPLICIT = ("all", "ungrouped", "localhost")
_EXIT_CODES = {2: "a task failed", 4: "a host was unreachable or the playbook did not parse"}


async def run_findings(job: Obj, run: Run, playbook: Obj | None, hosts: Sequence[Obj], reader: Reader) -> list[Finding]:
    """The Job is trusted over the conditions, which lag it and count a Pod that was retried as a failure."""
    pending = next((pod for pod in run.pods[:1] if text_at(pod, "status.phase") == "Pending"), None)
    blockers = await blocking_hosts(hosts, pending, reader)
    if pending and blockers:
        return [_holding_up(blocker, run, pending, reader) for blocker in blockers]
    blockers = [found.extended("Every run mounts this host, so the next will hang in Pending.") for found in blockers]
    if run.failed or (run.job is None and condition_of(job, "Successful").false):
        first, *others = await _failed(job, run, playbook, hosts, reader)
        return [first.extended(fixes=[manual_run(job, reader.now)]), *others, *blockers]
    if run.job and not run.succeeded:
        return [*blockers, _unfinished(run.job, pending, reader)]
    return blockers or _idle(job, run, reader)


async def _failed(job: Obj, run: Run, playbook: Obj | None, hosts: Sequence[Obj], reader: Reader) -> list[Finding]:
    findings: list[Finding] = []
    if run.crash and run.crash.container == INIT:
        findings += filter(None, [init_finding(run.crash, playbook_of(job), playbook)])
    elif run.crash:
        findings += await runner_findings(run.crash, playbook_of(job), hosts, reader)
    place = run.crash.pod if run.crash else None
    return [replace(finding, found_at=place) for finding in findings or [_unexplained(job, run)]]


def _unexplained(job: Obj, run: Run) -> Finding:
    ref, crash, successful = Ref.of(job), run.crash, condition_of(job, "Successful")
    evidence = [Evidence.of_condition(job, successful)] if successful.false else []
    lead = f"The latest run of {ref.brief} failed"
    if crash is None:
        blamed = Ref.of(run.job) if run.job else ref
        evidence = evidence or [Evidence(f"{blamed} status", "A Pod failed.")]
        runs = kubectl(ref.namespace, "get", "jobs", "-l", f"{RUN_LABEL}={ref.name}")
        summary, fix = f"{lead}, and no log that says why can be read.", Fix("List its runs, then read the log.", runs)
        return Finding("ansible.run-failed", blamed, summary, evidence, [fix], symptom=True, recognised=False)
    line = telling_line(crash.output)
    meaning = "it could not fetch the playbook or its requirements" if crash.container == INIT else ""
    why = clip(line, 160) or meaning or _EXIT_CODES.get(crash.exit_code, "its log cannot be read")
    summary = f"{lead} in container {crash.container} with exit code {crash.exit_code}: {why}"
    evidence.insert(0, crash.evidence(line or f"Exit code {crash.exit_code}; the log cannot be read."))
    fix = Fix("Read the container's log.", crash.log_command)
    return Finding("ansible.run-failed", crash.pod, summary, evidence, [fix], recognised=False)


def _holding_up(blocker: Finding, run: Run, pod: Obj, reader: Reader) -> Finding:
    wait = duration(reader.now - started_at(pod))
    advice = "The stuck run then starts by itself. If you rename the Secret or remove the host, delete that run."
    fix = plan(advice, Risk.DISRUPTIVE, delete(Ref.of(run.job or pod)))
    return blocker.extended(f"The run has been stuck Pending on it for {wait}, blocking later runs.", fixes=[fix])


def _unfinished(run: Obj, pending: Obj | None, reader: Reader) -> Finding:
    ref, age = Ref.of(run), reader.now - started_at(pending or run)
    evidence = [Evidence.at(run, "status.startTime")]
    if pending is None or age < patience.START:
        follow = Fix("Follow its log.", kubectl(ref.namespace, "logs", "-f", f"job/{ref.name}", "--all-containers"))
        summary = f"Run {ref.name} has been in progress for {duration(age)}. No other starts until it ends."
        return Finding("ansible.run-in-progress", ref, summary, evidence, [follow], Verdict.PROGRESSING, symptom=True)
    pod = Ref.of(pending)
    summary = f"Run {ref.name} has been stuck Pending for {duration(age)}. It has no deadline, and blocks later runs."
    drop = plan("If that is gone for good, delete the run, so that the next starts.", Risk.DISRUPTIVE, delete(ref))
    fixes = [Fix("See what its Pod waits for.", pod.kubectl("describe")), drop]
    return Finding(
        "ansible.run-stuck", pod, summary, [Evidence.at(pending, "status.phase"), *evidence], fixes, symptom=True
    )


def _idle(job: Obj, run: Run, reader: Reader) -> list[Finding]:
    ref, successful = Ref.of(job), condition_of(job, "Successful")
    if run.succeeded and successful.false:
        summary = f"The latest run, {run.name}, succeeded. Successful=False comes from an earlier attempt that failed."
        evidence = [Evidence.of_condition(job, successful)]
        return [Finding("ansible.run-recovered", ref, summary, evidence, state=Verdict.HEALTHY)]
    if run.succeeded:
        return []
    if (progressing := condition_of(job, "Progressing")).true and run.gap:
        summary, evidence = f"A run of {ref.brief} is in progress.", [Evidence.of_condition(job, progressing)]
        return [Finding("ansible.run-in-progress", ref, summary, evidence, state=Verdict.PROGRESSING)]
    if successful.true:
        return []
    summary = f'{ref.brief} is set up and has not run yet. Its schedule is "{text_at(job, "spec.schedule")}".'
    evidence = [Evidence.at(job, "spec.schedule")]
    return [Finding("ansible.no-run-yet", ref, summary, evidence, [manual_run(job, reader.now)], Verdict.PROGRESSING)]


async def no_hosts_matched(run: Run, playbook: Obj | None, known: Sequence[Listing], reader: Reader) -> Finding | None:
    """The log of a good run is read unless a play of an inline playbook names something in the inventory."""
    if playbook is None or run.job is None or not run.succeeded or not all(part.complete for part in known):
        return None
    names = {text_at(obj, "spec.ansibleName") for part in known for obj in part.items}
    patterns = re.findall(r"""(?m)^[- ] hosts: ["']?([^\n"']{1,200})""", text_at(playbook, INLINE_PLAYBOOK))
    if not {*names, *_IMPLICIT}.isdisjoint(patterns) or not (
        pods := newest_first((await pods_of(run.job, reader)).items)
    ):
        return None
    log = await reader.log(pods[0], RUNNER)
    unmatched = re.search(r"Could not match supplied host pattern, ignoring: (\S{1,200})", log)
    if unmatched is None or re.search(r'\bok=\d|"ok": \d', log):
        return None
    ref, similar = Ref.of(playbook), listed(near_matches(unmatched[1], names), last="or")
    summary = f"Run {run.name} succeeded but did nothing: no hosts matched {unmatched[1]}, which {ref.brief} targets."
    blank = Input.among("HOSTS", "The spec.ansibleName of a host or group", sorted(names - {""})[:20], unmatched[1])
    line = re.search(rf"""hosts: ["']?{re.escape(unmatched[1])}\b""", text_at(playbook, INLINE_PLAYBOOK))
    body = substitute({line[0]: line[0].removesuffix(unmatched[1]) + blank.blank}) if line else None
    intent = "Target the spec.ansibleName of a host or group, and not its metadata.name,"
    fix = edit(ref, intent, body, Risk.DISRUPTIVE if body else None, [blank])
    evidence = [Evidence(f"{Ref.of(pods[0])} log of {RUNNER}", unmatched[0])]
    finding = Finding("ansible.no-hosts-matched", ref, summary, evidence, [fix])
    return finding.extended(f"Did you mean {similar}?") if similar else finding
