"""A CronJob, which is judged by its latest Job and by whether its runs start."""

import asyncio

from bot.core.analysis import Analysis
from bot.core.findings import Evidence, Finding, Fix, Verdict, about
from bot.core.kinds import JOB
from bot.core.objects import Obj, created_at, dig, event_time, is_owned_by, maps_at, text_at, time_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import day, kubectl
from bot.fixes.plans import edit
from bot.inspection.pods import newest_first
from bot.inspection.reports import with_reason
from bot.systems.workloads.controllers.admission import explain_refusal
from bot.systems.workloads.controllers.jobs import failure_of, is_complete
from bot.systems.workloads.controllers.overdue import blocked, check_schedule

_OFF_SCHEDULE = ("FailedNeedsStart", "MissSchedule", "UnparseableSchedule", "InvalidSchedule", "UnknownTimeZone")


async def analyze_cron_job(cron_job: Obj, reader: Reader) -> Analysis:
    ref, suspended = Ref.of(cron_job), dig(cron_job, "spec.suspend") is True
    listing, events = await asyncio.gather(reader.list(JOB, ref.namespace), reader.events(cron_job))
    jobs = newest_first(job for job in listing.items if is_owned_by(job, cron_job))
    running = [job for job in jobs if not is_complete(job) and not failure_of(job)]
    latest = [job for job in jobs if job not in running][:1]
    active = [JOB.ref(text_at(job, "name"), ref.namespace) for job in maps_at(cron_job, "status.active")]
    unread = [] if listing.complete else [job for job in active if job not in map(Ref.of, jobs)]
    followed = listing._replace(items=[*running, *(job for job in latest if not _is_overtaken(job, cron_job))])
    analysis = Analysis(note=text_at(cron_job, "spec.schedule"))
    analysis.adopt(followed, named=bool(unread) and not suspended, tolerate=frozenset({Verdict.PROGRESSING}))
    if suspended:
        return analysis
    scheduled = time_at(cron_job, "status.lastScheduleTime")
    skips = with_reason(events, "FailedCreate", "JobAlreadyActive", *_OFF_SCHEDULE)
    skip = next((event for event in skips if not scheduled or event_time(event) > scheduled), {})
    said = Evidence.of_event(cron_job, skip)
    if skip.get("reason") == "FailedCreate":
        await explain_refusal(cron_job, said, reader, analysis)
    elif skip.get("reason") in _OFF_SCHEDULE:
        says, fix = "misses its schedule", edit(ref, "Check schedule, timeZone and startingDeadlineSeconds")
        analysis.findings.append(about(cron_job, "workloads.schedule-missed", says, [said], fix, quote=said.text))
    else:
        check_schedule(cron_job, [*map(Ref.of, running), *unread], analysis, reader.now)
        if skip and running and not analysis.findings:
            analysis.findings.append(blocked(cron_job, Ref.of(running[-1]), said))
        if not running and (lost := _lost_run(cron_job, jobs)):
            analysis.findings.append(lost)
    return analysis


def _is_overtaken(job: Obj, cron_job: Obj) -> bool:
    """A history limit may have removed the Job that succeeded, and kept an older one that failed."""
    failure, succeeded = failure_of(job), time_at(cron_job, "status.lastSuccessfulTime")
    return bool(failure and failure.since and succeeded and failure.since < succeeded)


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
    return Finding("workloads.job-failed", ref, summary, evidence, fixes, symptom=True, key=str(ref))
