"""Jobs, and the CronJobs that are judged by their latest."""

import asyncio
from datetime import datetime

from bot.core.analysis import Analysis, Remark
from bot.core.findings import Evidence, Finding, Fix, Verdict
from bot.core.kinds import JOB
from bot.core.objects import (
    Condition,
    Obj,
    condition_of,
    conditions_of,
    created_at,
    dig,
    event_time,
    int_at,
    is_owned_by,
    map_at,
    maps_at,
    namespace_of,
    text_at,
    time_at,
)
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import counted, day, kubectl
from bot.systems.workloads.admission import explain_refusal, explain_shortfall
from bot.systems.workloads.children import follow_pods, newest_first, pods_of
from bot.systems.workloads.events import message_of, with_reason
from bot.systems.workloads.overdue import blocked, check_schedule
from bot.systems.workloads.owner import Owner, owner_of
from bot.systems.workloads.phrases import quoting
from bot.systems.workloads.pod import is_finished
from bot.systems.workloads.rules import Rule

_NOT_STARTED = (
    "FailedCreate",
    "FailedNeedsStart",
    "MissSchedule",
    "UnparseableSchedule",
    "InvalidSchedule",
    "UnknownTimeZone",
    "JobAlreadyActive",
)


async def analyze_job(job: Obj, reader: Reader) -> Analysis:
    listing = await pods_of(job, reader)
    pods = newest_first(listing.items)
    failed = [pod for pod in pods if text_at(pod, "status.phase") == "Failed"]
    if _is_complete(job):
        analysis, pods = Analysis(note="complete"), [pod for pod in pods if text_at(pod, "status.phase") == "Succeeded"]
    elif failure := _failure(job):
        analysis, pods = await _failed(job, failure, reader), failed or pods
    elif dig(job, "spec.suspend") is True:
        analysis, pods = Analysis(note="suspended", findings=[_suspended(job)]), []
    elif not map_at(job, "status") and not created_at(job):
        analysis = Analysis(Verdict.UNKNOWN, "no status")
    else:
        # Earlier tries matter only between retries: the one that is running may yet succeed.
        analysis, pods = _running(job), [pod for pod in pods if not is_finished(pod)] or failed
        if not int_at(job, "status.active"):
            await explain_shortfall(job, reader, analysis)
    return follow_pods(analysis, listing._replace(items=pods), reader.now)


async def analyze_cron_job(cron_job: Obj, reader: Reader) -> Analysis:
    listing, events = await asyncio.gather(reader.list(JOB, namespace_of(cron_job)), reader.events(cron_job))
    jobs = newest_first(job for job in listing.items if is_owned_by(job, cron_job))
    running = [job for job in jobs if not _is_complete(job) and not _failure(job)]
    latest = [job for job in jobs if job not in running][:1]
    # A history limit may have removed the Job that succeeded, and kept an older one that failed.
    succeeded = time_at(cron_job, "status.lastSuccessfulTime")
    latest = [job for job in latest if not _failed_before(job, succeeded)]
    analysis = Analysis(note=text_at(cron_job, "spec.schedule"))
    active = [JOB.ref(text_at(job, "name"), namespace_of(cron_job)) for job in maps_at(cron_job, "status.active")]
    unread = [] if listing.complete else [job for job in active if job not in map(Ref.of, jobs)]
    followed = listing._replace(items=[*running, *latest])
    suspended = dig(cron_job, "spec.suspend") is True
    analysis.adopt(followed, named=bool(unread) and not suspended, tolerate=frozenset({Verdict.PROGRESSING}))
    scheduled = time_at(cron_job, "status.lastScheduleTime")
    skips = [event for event in with_reason(events, *_NOT_STARTED) if not scheduled or event_time(event) > scheduled]
    if suspended:
        analysis.findings.append(_suspended(cron_job))
    elif skips and text_at(skips[0], "reason") == "FailedCreate":
        await explain_refusal(cron_job, Evidence.of_event(cron_job, skips[0]), reader, analysis)
    elif skips and text_at(skips[0], "reason") != "JobAlreadyActive":
        analysis.findings.append(await _skipped(cron_job, skips[0], reader))
    else:
        await check_schedule(cron_job, [*map(Ref.of, running), *unread], analysis, reader)
        if skips and running and not analysis.findings:
            analysis.findings.append(blocked(cron_job, Ref.of(running[-1]), Evidence.of_event(cron_job, skips[0])))
        if not running and (lost := _lost_run(cron_job, jobs)):
            analysis.findings.append(lost)
    return analysis


def _lost_run(cron_job: Obj, jobs: list[Obj]) -> Finding | None:
    """The status alone shows that the last run ended without success, where its Job is unread or gone."""
    scheduled, succeeded = time_at(cron_job, "status.lastScheduleTime"), time_at(cron_job, "status.lastSuccessfulTime")
    if not scheduled or dig(cron_job, "status.active") or (succeeded and succeeded >= scheduled):
        return None
    # A Job that is deleted the moment it ends may be gone before its success is recorded.
    fleeting = dig(cron_job, "spec.jobTemplate.spec.ttlSecondsAfterFinished") == 0
    if fleeting or any((created_at(job) or scheduled) >= scheduled for job in jobs):
        return None
    ref = Ref.of(cron_job)
    history = f"It last succeeded on {day(succeeded)}" if succeeded else "No run has succeeded yet"
    summary = f"The last run of {ref.brief}, on {day(scheduled)}, did not succeed: it failed or was deleted. {history}."
    evidence = [Evidence.at(cron_job, f"status.{field}") for field in ("lastScheduleTime", "lastSuccessfulTime")]
    fixes = [
        Fix("Find that run's Job, and ask about it.", kubectl(ref.namespace, "get", "jobs")),
        Fix("If it is gone, keep the next one: see failedJobsHistoryLimit and ttlSecondsAfterFinished."),
    ]
    return Finding(Rule.JOB_FAILED, ref, summary, evidence, fixes, symptom=True, key=str(ref))


def _is_complete(job: Obj) -> bool:
    return condition_of(job, "Complete").true or condition_of(job, "SuccessCriteriaMet").true


def _failure(job: Obj) -> Condition | None:
    return next(
        (found for found in conditions_of(job) if found.true and found.type in ("Failed", "FailureTarget")), None
    )


def _failed_before(job: Obj, moment: datetime | None) -> bool:
    failure = _failure(job)
    return bool(failure and failure.since and moment and failure.since < moment)


async def _failed(job: Obj, failure: Condition, reader: Reader) -> Analysis:
    ref, owner = Ref.of(job), await owner_of(job, reader)
    evidence, key = [Evidence.of_condition(job, failure)], str(owner.ref)
    if failure.reason == "DeadlineExceeded":
        seconds = int_at(job, "spec.activeDeadlineSeconds")
        summary = f"{ref.brief} failed: it exceeded its deadline of {seconds} seconds (activeDeadlineSeconds)."
        fix = owner.change("Find out why it is slow or never starts, or raise activeDeadlineSeconds")
        return Analysis(
            note="deadline exceeded", findings=[Finding(Rule.JOB_DEADLINE, ref, summary, evidence, [fix], key=key)]
        )
    tries = counted(max(1, int_at(job, "status.failed")), "failed Pod")
    exhausted = failure.reason == "BackoffLimitExceeded"
    summary = (
        f"{ref.brief} reached its backoff limit after {tries}."
        if exhausted
        else quoting(f"{ref.brief} failed", failure.message)
    )
    fix = Fix(
        "Read its Pods' logs. If none is left, run it again with restartPolicy Never, which keeps them.",
        kubectl(ref.namespace, "logs", f"job/{ref.name}"),
    )
    analysis = Analysis(
        note="failed", findings=[Finding(Rule.JOB_FAILED, ref, summary, evidence, [fix], symptom=True, key=key)]
    )
    analysis.remark = Remark(summary)
    return analysis


def _running(job: Obj) -> Analysis:
    ref, failures = Ref.of(job), int_at(job, "status.failed")
    done = f"{int_at(job, 'status.succeeded')}/{int_at(job, 'spec.completions', 1)}"
    summary = f"{ref.brief} is running, with {done} done" + (
        f" and {counted(failures, 'failed Pod')} so far." if failures else "."
    )
    return Analysis(
        note=done, findings=[Finding(Rule.IN_PROGRESS, ref, summary, state=Verdict.PROGRESSING, symptom=True)]
    )


def _suspended(obj: Obj) -> Finding:
    ref = Ref.of(obj)
    patch = ("patch", "--type=merge", "-p", '{"spec":{"suspend":false}}')
    if ref.kind == JOB.kind:  # One of the few fields of a Job that can be edited.
        fix = Fix("Resume it.", ref.kubectl(*patch))
    else:
        fix = Owner.of(obj).change("To resume it, set suspend to false", *patch)
    summary = f"{ref.brief} is suspended, so it starts nothing."
    return Finding(Rule.PAUSED, ref, summary, [Evidence.at(obj, "spec.suspend", "true")], [fix], Verdict.PAUSED)


async def _skipped(cron_job: Obj, event: Obj, reader: Reader) -> Finding:
    ref, evidence = Ref.of(cron_job), [Evidence.of_event(cron_job, event)]
    fix = (await owner_of(cron_job, reader)).change("Check schedule, timeZone and startingDeadlineSeconds")
    return Finding(
        Rule.SCHEDULE_MISSED, ref, quoting(f"{ref.brief} misses its schedule", message_of(event)), evidence, [fix]
    )
