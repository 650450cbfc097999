"""The latest run of an AnsibleReconcileJob: its Job, its Pods and the container that failed."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from bot.core.changes import Risk
from bot.core.findings import Evidence, Fix
from bot.core.kinds import JOB
from bot.core.objects import Obj, condition_of, container_statuses, created_at, int_at, time_at
from bot.core.reader import Gap, Reader
from bot.core.ref import Ref
from bot.core.selectors import Selector
from bot.core.wording import kubectl
from bot.fixes.plans import create, plan
from bot.inspection.pods import newest_first, pods_of
from bot.systems.ansible.kinds import RUN_LABEL

INIT, RUNNER = "init", "runner"
_KILLED = 137


class Crash(NamedTuple):
    """A container that ended in an error of its own, and its log if that can be read."""

    pod: Ref
    container: str
    exit_code: int
    log: str
    began: datetime

    @property
    def output(self) -> str:
        """The log without the shell's trace of its commands."""
        return "\n".join(line for line in self.log.splitlines() if not re.match(r"\+{1,9} ", line))

    def evidence(self, text: str) -> Evidence:
        return Evidence(f"{self.pod} log of {self.container}", text)

    @property
    def log_command(self) -> str:
        return kubectl(self.pod.namespace, "logs", self.pod.name, "-c", self.container)


class Run(NamedTuple):
    job: Obj | None = None
    gap: Gap | None = None
    pods: Sequence[Obj] = ()
    """Newest first. Not read for a run that succeeded."""
    crash: Crash | None = None

    @property
    def name(self) -> str:
        return Ref.of(self.job or {}).name

    @property
    def succeeded(self) -> bool:
        return int_at(self.job, "status.succeeded") > 0 or condition_of(self.job or {}, "Complete").true

    @property
    def failed(self) -> bool:
        """One failed Pod is enough, even while its retry runs."""
        gave_up = condition_of(self.job or {}, "Failed").true
        return not self.succeeded and bool(gave_up or self.crash or int_at(self.job, "status.failed"))


async def latest_run(reconcile_job: Obj, reader: Reader) -> Run:
    ref = Ref.of(reconcile_job)
    jobs = await reader.list(JOB, ref.namespace, Selector.of({RUN_LABEL: ref.name}))
    run = Run(max(jobs.items, key=started_at, default=None), jobs.gap)
    if run.job is None or run.succeeded:
        return run
    pods = newest_first((await pods_of(run.job, reader)).items)
    return run._replace(pods=pods, crash=await _crash(pods, reader))


def manual_run(reconcile_job: Obj, now: datetime) -> Fix:
    ref = Ref.of(reconcile_job)
    run = JOB.ref(f"{ref.name[:47].rstrip('-.')}-manual-{now:%m%d%H%M}", ref.namespace)
    text = "To run it without waiting for the schedule (this applies the playbook to its hosts):"
    return plan(text, Risk.DISRUPTIVE, create(run, {"fromCronJob": ref.name}))


def started_at(obj: Obj) -> datetime:
    return time_at(obj, "status.startTime") or created_at(obj) or datetime.min.replace(tzinfo=UTC)


async def _crash(pods: Sequence[Obj], reader: Reader) -> Crash | None:
    """The newest that left a log. A container that was killed is for the Pod's own rules to explain."""
    crashes = []
    for pod in pods:
        for status in container_statuses(pod):
            code, container = int_at(status, "state.terminated.exitCode"), status.get("name")
            if code and code != _KILLED and container in (INIT, RUNNER):
                log = await reader.log(pod, container)
                crashes.append(Crash(Ref.of(pod), container, code, log, started_at(pod)))
                if log:
                    return crashes[-1]
    return next(iter(crashes), None)
