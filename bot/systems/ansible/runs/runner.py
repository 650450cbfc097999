"""What the failures in a run's output mean, for the machines and for the playbook."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.causes.cause import Cause
from bot.causes.signatures import recognise
from bot.core.findings import Finding, Fix
from bot.core.objects import Obj, name_of, text_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import clip, clip_middle, listed, one_line
from bot.systems.ansible.kinds import SIGNATURES
from bot.systems.ansible.runs.access import Endpoint, Machine, denied_access
from bot.systems.ansible.runs.latest import RUNNER, Crash, Run
from bot.systems.ansible.runs.output import failures_in


async def runner_findings(crash: Crash, playbook: Ref, hosts: Sequence[Obj], reader: Reader) -> list[Finding]:
    """Hosts that fail alike make one finding."""
    by_name = {_inventory_name(host): host for host in hosts}
    alike: dict[tuple[str, str], list[Machine]] = {}
    for failure in failures_in(crash.log):
        host = by_name.get(failure.host)
        error = failure.error.replace(Endpoint.of(host, failure.error).address, "").replace(failure.host, "")
        nameless = re.sub(r"SHA256:\S+|known_hosts:\d+", "", error)
        alike.setdefault((failure.task, nameless), []).append(Machine(failure, host, crash, reader))
    findings = []
    for first, *others in sorted(alike.values(), key=lambda machines: not machines[0].failure.error):
        finding = await denied_access(first) or _task_finding(first, playbook)
        if others:
            finding = finding.extended(f"The same goes for {listed(other.failure.host for other in others)}.")
        findings.append(replace(finding, alike=tuple(Ref.of(other.host) for other in others if other.host)))
    return findings or _unloadable(crash, playbook)


async def access_finding(host: Obj, run: Run, reader: Reader) -> Finding | None:
    """Why a run could not log in to this host, if it could not."""
    if run.crash is None or run.crash.container != RUNNER:
        return None
    failure = next((found for found in failures_in(run.crash.log) if found.host == _inventory_name(host)), None)
    return await denied_access(Machine(failure, host, run.crash, reader)) if failure else None


def _inventory_name(host: Obj) -> str:
    return text_at(host, "spec.ansibleName") or name_of(host)


def _task_finding(machine: Machine, playbook: Ref) -> Finding:
    host, task, error, _ = machine.failure
    advice = Fix(f"Put that right on {host}, or change the task in {playbook.brief}.")
    why = _gist(error) or ("it gave no reason" if task else "it is too far back in the log to tell which")
    cause = recognise(SIGNATURES, ["task"], error, playbook) or Cause("ansible.task-failed", why, [advice])
    named = f'Task "{clip(task, 80)}"' if task else "A task"
    lead = f"{named} of {playbook.brief} failed on {machine.label}"
    finding = cause._replace(key=f"{playbook} {task}").finding(playbook, lead, machine.evidence)
    return finding.extended(fixes=[Fix("Read the whole result.", machine.crash.log_command)])


def _gist(error: str) -> str:
    lines = error.strip().splitlines()[-1 if error.startswith("Traceback") else 0 :]
    # Tools print their warnings first, which would crowd out the error.
    telling = [line for line in lines if not re.search(r"(?i)^(?:\S{1,40}: )?(?:\[warning\]|warning:|W: )", line)]
    return clip_middle(one_line(" ".join(telling or lines)), 160).rstrip(".")


def _unloadable(crash: Crash, playbook: Ref) -> list[Finding]:
    """An error before any host was tried. The source that Ansible quotes after it may hold secrets, so is left out."""
    found = re.search(r"(?m)^(?:\[ERROR\]:|ERROR!) (?!Task failed)(.{1,1000}(?:\nCould not find.{0,500})?)", crash.log)
    if found is None:
        return []
    origin = re.search(r"Origin: /playbook/playbook\.yml:(\d{1,9})", crash.log[found.end() : found.end() + 500])
    lead = f"Ansible cannot load {playbook.brief}" + (f" at line {origin[1]}" if origin else "")
    advice = Fix("Correct the playbook. `ansible-playbook --syntax-check` tests it.", crash.log_command)
    cause = recognise(SIGNATURES, ["load"], found[1]) or Cause("", clip(found[1], 200).rstrip("."), [advice])
    return [cause._replace(rule="ansible.playbook-invalid").finding(playbook, lead, crash.evidence(found[1]))]
