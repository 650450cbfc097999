"""Containers that end when they should not, or never get as far as running."""

import re

from bot.causes.explain import explain_rejection
from bot.causes.messages import captured
from bot.core.changes import Input
from bot.core.findings import Evidence, Finding, Fix, Lack, Verdict
from bot.core.kinds import CONFIG_MAP
from bot.core.logs import telling_line
from bot.core.objects import map_at, maps_at, text_at
from bot.core.wording import duration
from bot.fixes.plans import edit
from bot.inspection import patience
from bot.redaction.names import is_about_a_secret
from bot.systems.workloads.pods.memory import memory_limit, oom_killed, raise_limit
from bot.systems.workloads.pods.probes import killed_by_probe
from bot.systems.workloads.pods.state import is_too_low_to_start
from bot.systems.workloads.pods.subject import Subject

_LOG_LINES = 12
_SIGKILL = 137
_SIGNALS = {134: "SIGABRT", _SIGKILL: "SIGKILL", 139: "segmentation fault", 143: "SIGTERM"}
_EXIT_CODES = {126: "not executable", 127: "command not found", **_SIGNALS}
_BY_THE_RUNTIME = r"(?i:exec format error)|^exec \S+: (?:no such file|permission denied)|^standard_init_linux"


async def crash(subject: Subject) -> Finding:
    last = subject.container.last_exit
    if subject.container.was_oom_killed:
        return oom_killed(subject, [subject.state])
    if text_at(last, "reason") in ("StartError", "ContainerCannotRun"):
        return await cannot_start(subject, text_at(last, "message"))
    if killed := await killed_by_probe(subject):
        return killed
    log = await _last_log(subject)
    line = telling_line(log) or telling_line(text_at(last, "message"))
    if re.search(_BY_THE_RUNTIME, line):
        return await cannot_start(subject, line)
    source = f"{subject.ref} log of {subject.container.name}"
    evidence = [Evidence(source, line), subject.state]
    if len(lines := log.strip().splitlines()) > 1:
        evidence.append(Evidence(f"{source}, last lines", "\n".join(lines[-_LOG_LINES:])))
    if cause := await subject.cause("program", line):
        return subject.finding(cause.rule, cause.problem, evidence, *cause.fixes, quote=line)
    return await _exited(subject, line, evidence)


async def cannot_start(subject: Subject, message: str) -> Finding:
    title = subject.container.title
    says, evidence = f"cannot start {title}", [Evidence(f"{subject.ref} {title}", message or subject.state.text)]
    if is_too_low_to_start(message):
        return oom_killed(subject, evidence)
    fix = subject.owner.edit(f"Correct what the runtime refuses about {title}")
    reason = message.rpartition("container process: ")[2]
    known = await subject.recognised("runtime", message, says, evidence)
    return known or subject.finding(
        "workloads.container-cannot-start", says, evidence, fix, quote=reason, recognised=False
    )


async def still_initializing(subject: Subject) -> Finding:
    """An init container that waits for something never fails by itself."""
    container, state = subject.container, patience.overdue(subject.up_for, patience.START)
    rule = "workloads.init-container-stuck" if state is Verdict.FAILING else "workloads.in-progress"
    line = (
        telling_line(await subject.reader.log(subject.pod, container.name))
        if rule == "workloads.init-container-stuck"
        else ""
    )
    says = f"has waited {duration(subject.up_for)} for {container.title} to finish"
    evidence = [Evidence(f"{subject.ref} log of {container.name}", line), subject.state]
    fix = subject.read_log("See what it is waiting for.", previous=False)
    return subject.finding(rule, says, evidence, fix, quote=line, state=state)


async def _last_log(subject: Subject) -> str:
    """The log of the run that ended. A waiting container's current log is that run's too."""
    container = subject.container
    log = await subject.reader.log(subject.pod, container.name, previous=not container.ended)
    if log.startswith("unable to retrieve container logs"):
        log = ""
    if log or container.running:
        return log
    return await subject.reader.log(subject.pod, container.name, previous=container.ended, optional=True)


async def _exited(subject: Subject, line: str, evidence: list[Evidence]) -> Finding:
    container, code = subject.container, subject.container.exit_code
    rule, says = "workloads.container-failed", f"failed: {container.title} exited"
    if container.restarts or container.waiting == "CrashLoopBackOff":
        rule, says = "workloads.crash-loop", f"is in a crash loop: {container.title} exits"
    read_log = subject.read_log("Read the whole log, and mend what it reports.", previous=not container.ended)
    if container.last_exit and not code:
        says += " with code 0, as if its work were done, and is restarted each time"
        stay = subject.owner.edit(f"Keep the command of {container.title} in the foreground")
        as_job = Fix("If the work is meant to end, run it as a Job.")
        return subject.finding(rule, says, evidence, stay, as_job, read_log)
    says += f" with code {code}" * bool(code) + (f" ({_EXIT_CODES[code]})" if code in _EXIT_CODES else "")
    if code == _SIGKILL and (limit := memory_limit(subject)):
        # The runtime does not always learn of the kernel's kill, above all when it hits a child process.
        says += f", perhaps out of memory at its limit of {limit}"
        return subject.finding(rule, says, evidence, read_log, raise_limit(subject), quote=line)
    refused = await explain_rejection(line, subject.pod, subject.reader)
    fixes = refused.fixes if refused else _setting_fixes(subject, line)
    lack = Lack(subject.owner.ref, key=_unset_variable(line))
    return subject.finding(rule, says, evidence, *fixes, read_log, quote=line, lack=lack)


def _unset_variable(line: str) -> str:
    is_unset = re.search(r"(?i)not set|unset|empty|missing|required|must be|undefined|KeyError", line)
    return captured(r"\b([A-Z][A-Z0-9]{0,30}(?:_[A-Z0-9]{1,30}){1,8})\b", line) if is_unset else ""


def _setting_fixes(subject: Subject, line: str) -> list[Fix]:
    """Where the file or the variable that the log complains of comes from."""
    container = subject.container
    volumes = {text_at(volume, "name"): volume for volume in maps_at(subject.pod, "spec.volumes")}
    for mount in maps_at(container.spec, "volumeMounts"):
        path, name = text_at(mount, "mountPath"), text_at(volumes.get(text_at(mount, "name")), "configMap.name")
        if name and len(path) > 1 and path in line:
            source = CONFIG_MAP.ref(name, subject.ref.namespace)
            return [edit(source, f"Correct the configuration that is mounted at {path}")]
    if not (name := _unset_variable(line)):
        return []
    value = Input("VALUE", f"The value of {name}", secret=is_about_a_secret(name))
    if any(entry.get("name") == name and map_at(entry, "valueFrom") for entry in maps_at(container.spec, "env")):
        return [Fix(f"Check the value that {name} gets through valueFrom in {container.title}.")]
    return [subject.set(f"Set {name}", {"env": [{"name": name, "value": value.blank}]}, value)]
