"""AnsibleHost: its key, the scan of its host key, what runs have found out since, and whether it blocks them."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import replace

from bot.causes.cause import Cause
from bot.causes.signatures import Sighting, recognise
from bot.core.analysis import Analysis
from bot.core.findings import Evidence, Finding, Verdict
from bot.core.kinds import CONFIG_MAP
from bot.core.objects import Obj, condition_of, name_of, namespace_of
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.inspection.reports import Report
from bot.systems.ansible.conditions import mended, why_unready
from bot.systems.ansible.kinds import RECONCILE_JOB, SIGNATURES
from bot.systems.ansible.private_key import claimed_key_fault, key_finding, key_secret
from bot.systems.ansible.runs.access import Endpoint
from bot.systems.ansible.runs.latest import latest_run, manual_run
from bot.systems.ansible.runs.runner import access_finding


async def analyze_host(host: Obj, reader: Reader) -> Analysis:
    ready, claim = condition_of(host, "Ready"), claimed_key_fault(host)
    if claim and (finding := await key_finding(host, reader, claim)):
        return Analysis(note=ready.reason, findings=[finding])
    if ready.false:
        since = claim and mended(f"{key_secret(host).brief} now holds a private key", Ref.of(host), reader.now)
        return await why_unready(host, reader, since)
    bad_key, failed_login = await asyncio.gather(key_finding(host, reader), _failed_login(host, reader))
    return Analysis(findings=[*filter(None, [bad_key or failed_login])])


def failed_scan(seen: Sighting) -> Cause | None:
    error = seen.found.string
    obstacle = recognise(SIGNATURES, ["connection"], error, Endpoint.of(seen.it.obj, error))
    return obstacle and seen.cause(obstacle=obstacle.problem)._replace(fixes=obstacle.fixes)


async def _failed_login(host: Obj, reader: Reader) -> Finding | None:
    """The operator never logs in, so a dead or reinstalled machine shows only in the runs that failed on it."""
    schedules = (await reader.list(RECONCILE_JOB, namespace_of(host), optional=True)).items
    failing = [schedule for schedule in schedules if condition_of(schedule, "Successful").false]
    runs = await asyncio.gather(*(latest_run(schedule, reader) for schedule in failing))
    for schedule, run in zip(failing, runs, strict=True):
        if finding := await access_finding(host, run, reader):
            retry = manual_run(schedule, reader.now)
            return finding.extended("The host stays Ready because the operator never logs in.", fixes=[retry])
    return None


async def blocking_hosts(hosts: Sequence[Obj], pending: Obj | None, reader: Reader) -> list[Finding]:
    """The cause in each host that keeps a run from starting. Its Pod mounts the key and variables of all hosts."""
    reports = [Report.of_event(pending, event) for event in await reader.events(pending)] if pending else []
    named = ((re.search(r'failed for volume "([^"]{1,253})-mount"', one.message), one) for one in reversed(reports))
    unmounted = {volume[1]: report for volume, report in named if volume}

    async def blocks(host: Obj) -> Finding | None:
        key, variables = (unmounted.get(f"{name_of(host)}-{volume}") for volume in ("key", "host"))
        finding = await _unmountable(host, key, bool(key or variables), reader)
        if finding is None or finding.state is not Verdict.FAILING:
            return None
        seen: list[Evidence] = [report.evidence for report in (key, variables) if report]
        return replace(finding, found_at=Ref.of(host), symptom=False).extended(evidence=seen[:1])

    suspects = (host for host in hosts if unmounted or condition_of(host, "Ready").false)
    return [finding for finding in await asyncio.gather(*map(blocks, suspects)) if finding]


async def _unmountable(host: Obj, key: Report | None, reported: bool, reader: Reader) -> Finding | None:
    if not condition_of(host, "Ready").false:
        claim = key and recognise(SIGNATURES, ["mount"], key.message, key_secret(host))
        return await key_finding(host, reader, claim) if key else None
    keyless = (claim := claimed_key_fault(host)) and claim.rule in (
        "ansible.key-secret-missing",
        "ansible.key-entry-missing",
    )
    # A host that was Ready once still has its variables, so can be mounted.
    if reported or keyless or (await reader.get(CONFIG_MAP.ref(f"{name_of(host)}-vars", namespace_of(host)))).absent:
        return next(iter((await analyze_host(host, reader)).findings), None)
    return None
