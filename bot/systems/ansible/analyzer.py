"""Sends each kind to its rules, and adds what the manager's log knows of a failing object."""

import asyncio
import re

from bot.core.analysis import Analysis, Analyzer
from bot.core.findings import Evidence
from bot.core.objects import Obj, condition_of, conditions_of
from bot.core.reader import Reader
from bot.systems.ansible import kinds
from bot.systems.ansible.group import analyze_group
from bot.systems.ansible.host import analyze_host
from bot.systems.ansible.lifecycle import MANAGER
from bot.systems.ansible.playbook import analyze_playbook
from bot.systems.ansible.reconcile_job import analyze_reconcile_job

_ANALYZERS: dict[str, Analyzer] = {
    kinds.HOST.kind: analyze_host,
    kinds.GROUP.kind: analyze_group,
    kinds.PLAYBOOK.kind: analyze_playbook,
    kinds.RECONCILE_JOB.kind: analyze_reconcile_job,
}
# What follows from trying to suspend a CronJob that was never created.
_NOISE = r"unable to (?:fetch|update) cronjob"


async def analyze(obj: Obj, reader: Reader) -> Analysis:
    rules = _ANALYZERS[obj["kind"]]
    if not (condition_of(obj, "Ready").false or condition_of(obj, "Successful").false):
        return await rules(obj, reader)
    analysis, logged = await asyncio.gather(rules(obj, reader), _only_logged(obj, reader))
    analysis.findings[:1] = [first.extended(evidence=logged) for first in analysis.findings[:1]]
    return analysis


async def _only_logged(obj: Obj, reader: Reader) -> list[Evidence]:
    """The manager's errors about an object, other than those that its conditions repeat."""
    known = [condition.message for condition in conditions_of(obj) if condition.message]
    errors = await (await MANAGER.find(obj, reader)).errors_about(obj, reader)
    new = (error for error in errors if not any(error.message in said or said in error.message for said in known))
    return [error.evidence for error in new if not re.match(_NOISE, error.evidence.text)]
