"""AnsibleReconcileJob. `Ready` says only that its CronJob was written, so the runs are always looked at."""

import asyncio

from bot.core.analysis import Analysis, Link, Role
from bot.core.findings import Evidence, Finding, Fix, Verdict
from bot.core.kinds import CRON_JOB
from bot.core.objects import Obj, condition_of, dig, name_of, namespace_of
from bot.core.reader import Listing, Reader
from bot.core.ref import Ref
from bot.systems.ansible.advice import set_field
from bot.systems.ansible.false_success import leftover_playbook, no_hosts_matched
from bot.systems.ansible.group import group_cycle
from bot.systems.ansible.kinds import API_GROUP, GROUP, HOST
from bot.systems.ansible.manager import not_reconciled
from bot.systems.ansible.outcome import run_findings
from bot.systems.ansible.playbook import playbook_of, setting_findings
from bot.systems.ansible.reconcile_error import missing_playbook, reconcile_error
from bot.systems.ansible.rules import Rule
from bot.systems.ansible.run import Run, latest_run

_ANY_STATE = frozenset(Verdict)


async def analyze_reconcile_job(job: Obj, reader: Reader) -> Analysis:
    namespace, ready = namespace_of(job), condition_of(job, "Ready")
    cron_ref = CRON_JOB.ref(name_of(job), namespace)
    if ready.false:
        return await reconcile_error(job, ready, await reader.get(cron_ref), reader)
    cron_job, playbook, hosts, groups, run = await asyncio.gather(
        reader.get(cron_ref),
        reader.get(playbook_of(job)),
        reader.list(HOST, namespace),
        reader.list(GROUP, namespace),
        latest_run(job, reader),
    )
    if playbook.absent:
        return Analysis(findings=[await missing_playbook(job, reader)])
    if not ready.true or (cron_job.absent and run.job is None):
        return await not_reconciled(job, reader, "has no CronJob" if ready.true else "has no status")
    leftover, of_run, unmatched = await asyncio.gather(
        leftover_playbook(job, playbook.obj, reader),
        run_findings(job, run, playbook.obj, hosts.items, reader),
        no_hosts_matched(run, playbook.obj, (hosts, groups), reader),
    )
    settings = setting_findings(playbook.obj) if playbook.obj else []
    understood = [finding for finding in of_run if finding.recognised]
    causes = [leftover, *understood, group_cycle(groups.items) or unmatched, *settings, _suspended(cron_job.obj)]
    findings = [*filter(None, causes), *(finding for finding in of_run if not finding.recognised)]
    analysis = _with_links(Analysis(note=_note(run), findings=findings), run)
    if not findings and cron_job.obj:  # It knows whether runs still start.
        analysis.links.append(Link(cron_ref, Role.DEPENDENCY, frozenset({Verdict.PROGRESSING})))
    return analysis


def _with_links(analysis: Analysis, run: Run) -> Analysis:
    """Once a cause is known, what the Job and its Pods report only follows from it."""
    explained = any(not finding.symptom for finding in analysis.findings if finding.rule != Rule.SUSPENDED)
    tolerate = _ANY_STATE if explained or run.succeeded else frozenset({Verdict.PROGRESSING})
    analysis.adopt(Listing([run.job] if run.job else [], run.gap), named=run.job is None, tolerate=tolerate)
    places = (finding.found_at for finding in analysis.findings)
    analysis.links += [Link(ref, Role.DEPENDENCY, _ANY_STATE) for ref in places if ref and ref.group == API_GROUP]
    return analysis


def _note(run: Run) -> str:
    return "last run failed" if run.failed else "last run succeeded" if run.succeeded else ""


def _suspended(cron_job: Obj | None) -> Finding | None:
    if cron_job is None or dig(cron_job, "spec.suspend") is not True:
        return None
    ref = Ref.of(cron_job)
    summary = (
        f"{ref.brief} is suspended, so no runs start. The operator reports no error, so someone did that by hand, "
        "and its next reconcile will undo it."
    )
    fix = Fix("Resume it. A run that was missed may start at once.", set_field(ref, "spec.suspend", False))
    return Finding(Rule.SUSPENDED, ref, summary, [Evidence.at(cron_job, "spec.suspend", "true")], [fix], Verdict.PAUSED)
