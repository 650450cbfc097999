"""A CronJob whose runs do not start. The controller's Events about that last an hour, if it writes any."""

from collections.abc import Sequence
from datetime import datetime
from itertools import islice, takewhile

from bot.core.analysis import Analysis
from bot.core.changes import Risk
from bot.core.findings import Evidence, Finding, Fix, Unchecked, Verdict, about
from bot.core.objects import Obj, created_at, dig, int_at, maps_at, text_at, time_at
from bot.core.ref import Ref
from bot.core.schedules import Schedule
from bot.core.wording import day, duration, kubectl
from bot.fixes.plans import delete, edit, nested, plan
from bot.inspection import patience

_BLOCKS_FOR = 2 * patience.RUN
_DEADLINE = "spec.startingDeadlineSeconds"
_SAFE_DEADLINE = 300
_SCHEDULE = "Whether a CronJob keeps its schedule"


def check_schedule(cron_job: Obj, running: Sequence[Ref], analysis: Analysis, now: datetime) -> None:
    last = time_at(cron_job, "status.lastScheduleTime")
    if not (start := last or created_at(cron_job)):
        return
    forbids = text_at(cron_job, "spec.concurrencyPolicy") == "Forbid"
    if forbids and not running:  # What fell due during the last run was skipped on purpose.
        start = max(start, time_at(cron_job, "status.lastSuccessfulTime") or start)
    try:
        missed = _missed(cron_job, start, now)
    except ValueError:
        analysis.unchecked.append(Unchecked(_SCHEDULE, "Its schedule or time zone is invalid, or never comes round."))
        return
    if not missed:
        return
    if forbids and running:
        stuck = len(missed) > 1 and now - missed[0] > _BLOCKS_FOR
        evidence = Evidence.at(cron_job, "status.lastScheduleTime")
        analysis.findings.append(blocked(cron_job, running[-1], evidence, missed[0] if stuck else None))
    elif missed := _missed(cron_job, max(start, _changed_at(cron_job) or start), now):
        analysis.findings.append(_not_started(cron_job, last, missed[0], now))
    else:
        why = "It missed runs, but has been changed or resumed since, and no run has been due yet."
        analysis.unchecked.append(Unchecked(_SCHEDULE, why))


def blocked(cron_job: Obj, job: Ref, evidence: Evidence, stuck_since: datetime | None = None) -> Finding:
    skips = f"has skipped every run since {day(stuck_since)}" if stuck_since else "skips its runs"
    says = f"{skips}: {job.brief} is still running, and concurrencyPolicy is Forbid"
    fix = plan("If that Job hangs, delete it. Warning: this stops its work midway.", Risk.DESTRUCTIVE, delete(job))
    state = Verdict.FAILING if stuck_since else Verdict.PROGRESSING
    return about(cron_job, "workloads.schedule-missed", says, [evidence], fix, state=state, symptom=bool(stuck_since))


def _missed(cron_job: Obj, since: datetime, now: datetime) -> list[datetime]:
    """The first two runs that should have started."""
    schedule = Schedule.of(cron_job)
    leeway = schedule.leeway(time_at(cron_job, "status.lastScheduleTime"))
    return [*takewhile(lambda due: due + leeway + patience.RECONCILE < now, islice(schedule.after(since + leeway), 2))]


def _changed_at(cron_job: Obj) -> datetime | None:
    """The only trace of a resumption or a new schedule."""
    writes = (entry for entry in maps_at(cron_job, "metadata.managedFields") if not entry.get("subresource"))
    return max(filter(None, (time_at(entry, "time") for entry in writes)), default=None)


def _not_started(cron_job: Obj, last: datetime | None, due: datetime, now: datetime) -> Finding:
    ref, schedule = Ref.of(cron_job), text_at(cron_job, "spec.schedule")
    history = f"last ran {duration(now - last)} ago" if last else "has never run"
    summary = f"{ref.brief} {history}, though its schedule ({schedule}) had a run due on {day(due)}."
    evidence = [Evidence.at(cron_job, field) for field in ("spec.schedule", "spec.timeZone", "status.lastScheduleTime")]
    events = kubectl(ref.namespace, "get", "events", f"--field-selector=involvedObject.name={ref.name}")
    fixes = [Fix("Check that kube-controller-manager runs, and see whether its Jobs are refused.", events)]
    if dig(cron_job, _DEADLINE) is not None and (seconds := int_at(cron_job, _DEADLINE)) < _SAFE_DEADLINE:
        summary += f" Its startingDeadlineSeconds is {seconds}, so a run that cannot start that soon is dropped."
        evidence.append(Evidence.at(cron_job, _DEADLINE, str(seconds)))
        advice = f"Raise startingDeadlineSeconds to {_SAFE_DEADLINE}"
        fixes.insert(0, edit(ref, advice, nested(_DEADLINE, _SAFE_DEADLINE), Risk.SAFE))
    return Finding("workloads.schedule-missed", ref, summary, evidence, fixes)
