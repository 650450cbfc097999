"""Probes that kill a container or keep it out of service."""

import re
from datetime import timedelta

from bot.core.changes import Input
from bot.core.findings import Evidence, Finding, Fix, Verdict
from bot.core.objects import condition_of, dig, int_at, map_at, maps_at, text_at, texts_at
from bot.core.wording import clip, listed
from bot.inspection import patience
from bot.inspection.reports import message_of, times_seen, with_reason
from bot.systems.workloads.pods.state import containers_of
from bot.systems.workloads.pods.subject import Subject

# Any program fails a few probes while it starts.
_WARM_UP_FAILURES = 5
_STOPPED_FROM_OUTSIDE = (0, 137, 143)


class Probe:
    def __init__(self, subject: Subject, kind: str) -> None:
        self.subject, self.kind, self.spec = subject, kind, map_at(subject.container.spec, f"{kind}Probe")
        self.port = dig(self.spec, "httpGet.port") or dig(self.spec, "tcpSocket.port") or dig(self.spec, "grpc.port")
        unhealthy = with_reason(subject.events, "Unhealthy")
        self.failures = [event for event in unhealthy if message_of(event).lower().startswith(f"{kind} probe")]
        self.latest = "".join(map(message_of, self.failures[:1])).partition(":")[2].strip()

    async def answer(self) -> str:
        """What the latest probe got, without the Pod's address."""
        known = await self.subject.cause("probe", self.latest)
        return known.problem if known else self.latest.rpartition("desc = ")[2]

    def failure(self) -> str:
        target = clip(" ".join(texts_at(self.spec, "exec.command")), 50) or (f"port {self.port}" if self.port else "")
        if map_at(self.spec, "httpGet"):
            target = f"GET {clip(text_at(self.spec, 'httpGet.path') or '/', 60)} on {target}"
        return f"{self.subject.container.title} fails its {self.kind} probe ({target})".removesuffix(" ()")

    def undeclared_port(self) -> str:
        """A sentence, if the probe asks a port that the container mentions nowhere else."""
        spec = self.subject.container.spec
        declared = listed(str(entry.get("containerPort")) for entry in maps_at(spec, "ports"))
        elsewhere = [spec.get(field) for field in ("ports", "command", "args", "env")]
        if not self.port or not declared or re.search(rf"\b{re.escape(str(self.port))}\b", str(elsewhere)):
            return ""
        return f"The probe asks port {self.port}, but the container declares only {declared}. "

    def fixes(self, alternative: str = "") -> list[Fix]:
        subject, container = self.subject, self.subject.container
        intent = f"{self.undeclared_port()}Correct the {self.kind}Probe of {container.title}{alternative}"
        otherwise = "If the probe is right, the log may say why the program is unwell."
        return [self._correction(intent), subject.read_log(otherwise, previous=not container.running)]

    def _correction(self, intent: str) -> Fix:
        handler = next((name for name in ("httpGet", "tcpSocket", "grpc") if name in self.spec), "")
        if self.undeclared_port():
            ports = (str(entry.get("containerPort")) for entry in maps_at(self.subject.container.spec, "ports"))
            field, blank = "port", Input.among("PORT", "The port that it listens on", ports)._replace(number=True)
        elif handler == "httpGet" and "statuscode: 404" in self.latest:
            field, blank = "path", Input("URL_PATH", "The path at which it reports its health")
        elif self.kind != "readiness" and handler and "connection refused" in self.latest:
            blank = Input("TRIES", "How many probes, 10 seconds apart, it may need to start", default="30", number=True)
            patient = {handler: self.spec[handler], "periodSeconds": 10, "failureThreshold": blank.blank}
            return self.subject.set(intent, {"startupProbe": patient}, blank)
        else:
            return self.subject.owner.edit(intent)
        return self.subject.set(intent, {f"{self.kind}Probe": {handler: {field: blank.blank}}}, blank)


async def killed_by_probe(subject: Subject) -> Finding | None:
    """A probe also fails against a container that is crashing by itself, so failures alone prove nothing."""
    for kind, slow in (("liveness", "add a startupProbe"), ("startup", "raise its failureThreshold")):
        probe, verdict = Probe(subject, kind), f"Container {subject.container.name} failed {kind} probe"
        kills = [event for event in with_reason(subject.events, "Killing") if verdict in message_of(event)]
        if kills or (probe.failures and subject.container.exit_code in _STOPPED_FROM_OUTSIDE):
            evidence = [*subject.seen(*probe.failures[:1], *kills[:1]), subject.state]
            says, fixes = f"keeps restarting: {probe.failure()}", probe.fixes(f", or {slow} if it starts slowly,")
            return subject.finding("workloads.liveness-probe-fails", says, evidence, *fixes, quote=await probe.answer())
    return None


async def not_ready(subject: Subject) -> Finding | None:
    """For a container that runs, but is not ready."""
    starting = subject.container.status.get("started") is False and map_at(subject.container.spec, "startupProbe")
    probe = Probe(subject, "startup" if starting else "readiness")
    overdue = subject.up_for > patience.MOMENT + timedelta(seconds=int_at(probe.spec, "initialDelaySeconds"))
    if not probe.failures and not (probe.spec and overdue):
        return None
    hopeless = re.search(r"statuscode: 40[0-5]|not found|exec: .*no such file", probe.latest) or probe.undeclared_port()
    # A startup probe has its own patience, and kills the container when that runs out.
    failing = hopeless or (not starting and (overdue or sum(map(times_seen, probe.failures)) >= _WARM_UP_FAILURES))
    says, evidence = f"is not ready: {probe.failure()}", subject.seen(*probe.failures[:1]) or [subject.state]
    state = Verdict.FAILING if failing else Verdict.PROGRESSING
    return subject.finding(
        "workloads.readiness-probe-fails", says, evidence, *probe.fixes(), quote=await probe.answer(), state=state
    )


def closed_gates(subject: Subject) -> list[Finding]:
    pod = subject.pod
    gates = (condition_of(pod, text_at(gate, "conditionType")) for gate in maps_at(pod, "spec.readinessGates"))
    closed = [gate for gate in gates if not gate.true]
    if not closed or not all(container.ready for container in containers_of(pod)):
        return []
    says = f"is not ready: its readiness gate {listed(gate.type for gate in closed)} is not met"
    evidence = [Evidence.of_condition(pod, gate) for gate in closed]
    fix = subject.describe("Check the controller that sets this condition, often a load balancer's.")
    state = patience.overdue(subject.age, patience.START)
    return [
        subject.finding("workloads.readiness-probe-fails", says, evidence, fix, quote=closed[0].message, state=state)
    ]
