"""AnsibleReconcileJob. `Ready` says only that its CronJob was written, so the runs are always looked at."""

import asyncio

from bot.causes.missing import missing_object
from bot.core.analysis import Analysis, Link, Remark, Role
from bot.core.changes import Risk
from bot.core.findings import Evidence, Finding, Fix, Verdict
from bot.core.kinds import CONFIG_MAP, CRON_JOB
from bot.core.objects import Obj, condition_of, dig, map_at, name_of, namespace_of
from bot.core.reader import Listing, Read, Reader
from bot.core.ref import Ref
from bot.fixes.plans import delete, plan, set_field
from bot.inspection.stages import blame_controller
from bot.systems.ansible.conditions import nudge, why_unready
from bot.systems.ansible.group import group_cycle
from bot.systems.ansible.kinds import API_GROUP, GROUP, HOST
from bot.systems.ansible.lifecycle import LIFECYCLE, MANAGER
from bot.systems.ansible.playbook import PLAYBOOK_REF, playbook_of, setting_findings
from bot.systems.ansible.runs.latest import Run, latest_run
from bot.systems.ansible.runs.outcome import no_hosts_matched, run_findings

_ANY_STATE, _UNDER_WAY = frozenset(Verdict), frozenset({Verdict.PROGRESSING})


async def analyze_reconcile_job(job: Obj, reader: Reader) -> Analysis:
    namespace, ready = namespace_of(job), condition_of(job, "Ready")
    cron_ref = CRON_JOB.ref(name_of(job), namespace)
    setup = asyncio.gather(reader.get(cron_ref), reader.get(playbook_of(job), optional=ready.false))
    if ready.false:
        return await _not_set_up(job, *await setup, reader)
    (cron_job, playbook), hosts, groups, run = await asyncio.gather(
        setup, reader.list(HOST, namespace), reader.list(GROUP, namespace), latest_run(job, reader)
    )
    if playbook.absent:
        return Analysis(findings=[await _missing_playbook(job, reader)])
    if not ready.true:
        return Analysis()
    if cron_job.absent and run.job is None:
        return await _no_cron_job(job, reader)
    leftover, of_run, unmatched = await asyncio.gather(
        _leftover_playbook(job, playbook.obj, reader),
        run_findings(job, run, playbook.obj, hosts.items, reader),
        no_hosts_matched(run, playbook.obj, (hosts, groups), reader),
    )
    settings = setting_findings(playbook.obj) if playbook.obj else []
    causes = [leftover, *of_run, group_cycle(groups.items) or unmatched, *settings, _suspended(cron_job.obj)]
    analysis = _with_run(sorted(filter(None, causes), key=lambda finding: not finding.recognised), run)
    if not analysis.findings and cron_job.obj:  # It knows whether runs still start.
        analysis.links.append(Link(cron_ref, Role.DEPENDENCY, _UNDER_WAY))
    return analysis


async def _not_set_up(job: Obj, cron_job: Read, playbook: Read, reader: Reader) -> Analysis:
    """The operator then suspends the CronJob. The job's other conditions are from before the error."""
    analysis = await why_unready(job, reader)
    (finding,), analysis.note = analysis.findings, "cannot be set up"
    if playbook.absent and finding.rule == "ansible.playbook-missing":
        finding = (await _missing_playbook(job, reader)).extended(evidence=finding.evidence)
    effect = Remark("No CronJob exists, so nothing runs." if cron_job.absent else "")
    if suspension := _suspended(cron_job.obj):
        resumes = Fix("Leave the CronJob alone: the operator resumes it once this is mended.")
        effect = Remark("The operator has suspended the CronJob.", [resumes])
        finding = finding.extended(evidence=suspension.evidence)
    failing = finding.state is Verdict.FAILING
    analysis.findings = [finding.extended(effect.sentence, fixes=effect.fixes) if failing else finding]
    analysis.remark = effect
    return analysis


async def _missing_playbook(job: Obj, reader: Reader) -> Finding:
    effect = f"{Ref.of(job).brief} has nothing to run"
    return await missing_object(reader, "ansible.playbook-missing", playbook_of(job), job, PLAYBOOK_REF, effect)


async def _no_cron_job(job: Obj, reader: Reader) -> Analysis:
    ref, manager, analysis = Ref.of(job), await MANAGER.find(job, reader), Analysis(note="no CronJob")
    neglect = "is not running" if manager.absent else "has not made one"
    summary = f"{ref.brief} has no CronJob: {manager.name} {neglect}."
    fixes = [plan("Make the operator look again.", Risk.SAFE, nudge(ref, reader.now)), manager.read_log]
    evidence = [Evidence.of_condition(job, condition_of(job, "Ready"))]
    state = Verdict.FAILING if manager.absent else Verdict.UNKNOWN
    symptom = Finding("ansible.not-reconciled", ref, summary, evidence, fixes, state, symptom=True)
    blame_controller(analysis, symptom, manager, LIFECYCLE, f"{ref.brief} has no CronJob")
    return analysis


def _with_run(findings: list[Finding], run: Run) -> Analysis:
    """Once a cause is known, what the Job and its Pods report only follows from it."""
    explained = any(not finding.symptom for finding in findings if finding.rule != "ansible.cronjob-suspended")
    tolerate = _ANY_STATE if explained or run.succeeded else _UNDER_WAY
    analysis = Analysis(note="last run failed" if run.failed else "last run succeeded" if run.succeeded else "")
    analysis.adopt(Listing([run.job] if run.job else [], run.gap), named=run.job is None, tolerate=tolerate)
    places = (finding.found_at for finding in findings)
    analysis.links += [Link(ref, Role.DEPENDENCY, _ANY_STATE) for ref in places if ref and ref.group == API_GROUP]
    analysis.findings = findings
    return analysis


async def _leftover_playbook(job: Obj, playbook: Obj | None, reader: Reader) -> Finding | None:
    """The operator never removes a key from the job's ConfigMap, and the init container prefers inline content."""
    if dig(playbook, "spec.git") is None or dig(playbook, "spec.inline") is not None:
        return None
    ref = CONFIG_MAP.ref(f"{name_of(job)}-job-config", namespace_of(job))
    keys = map_at((await reader.get(ref, optional=True)).obj, "data")
    if not {"playbook.yml", "requirements.yml"} <= keys.keys():
        return None
    source = f"the Git source that {playbook_of(job).brief} names"
    summary = f"{ref.brief} still holds an old inline playbook, which runs use instead of {source}."
    text = "Delete the ConfigMap, and with it the old playbook. The operator writes a new one."
    fix = plan(text, Risk.DESTRUCTIVE, delete(ref))
    return Finding("ansible.leftover-inline-playbook", ref, summary, [Evidence(f"{ref} keys", ", ".join(keys))], [fix])


def _suspended(cron_job: Obj | None) -> Finding | None:
    if cron_job is None or dig(cron_job, "spec.suspend") is not True:
        return None
    ref = Ref.of(cron_job)
    summary = (
        f"{ref.brief} is suspended, so no runs start. The operator reports no error, so someone did that by hand, "
        "and its next reconcile will undo it."
    )
    resume = set_field(ref, "spec.suspend", False, direct=True)
    fix = plan("Resume it. A run that was missed may start at once.", Risk.DISRUPTIVE, resume)
    return Finding(
        "ansible.cronjob-suspended",
        ref,
        summary,
        [Evidence.at(cron_job, "spec.suspend", "true")],
        [fix],
        Verdict.PAUSED,
    )
