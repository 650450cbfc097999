"""A Pod that is not well, with all that the rules need to know about it."""

import asyncio
from collections.abc import Sequence
from datetime import timedelta
from typing import Any, NamedTuple, Self

from bot.causes.cause import Cause
from bot.causes.messages import captured
from bot.causes.signatures import Sighting, investigate
from bot.core.changes import Input
from bot.core.findings import Evidence, Finding, Fix, about
from bot.core.kinds import NODE, STATEFUL_SET
from bot.core.objects import Obj, created_at, map_at, maps_at, text_at, texts_at, time_at
from bot.core.reader import Read, Reader
from bot.core.ref import Ref
from bot.core.wording import kubectl
from bot.fixes.plans import delete, nested, then
from bot.inspection.patience import elapsed
from bot.inspection.reports import with_reason
from bot.systems.workloads.owner import Owner, owner_of
from bot.systems.workloads.pods.state import Container


class Subject(NamedTuple):
    pod: Obj
    reader: Reader
    node: Ref
    owner: Owner
    events: Sequence[Obj]
    node_read: Read
    container: Container = Container({}, {}, init=False)

    @classmethod
    async def examine(cls, pod: Obj, reader: Reader) -> Self:
        node = NODE.ref(text_at(pod, "spec.nodeName"))
        reads = await asyncio.gather(owner_of(pod, reader), reader.events(pod), reader.get(node, optional=True))
        return cls(pod, reader, node, *reads)

    def within(self, container: Container) -> Self:
        """Narrowed to one container, with the Events about it and those that name none."""
        paths = ((event, text_at(event, "involvedObject.fieldPath")) for event in self.events)
        events = [event for event, path in paths if not path or path.endswith(f"{{{container.name}}}")]
        return self._replace(container=container, events=events)

    @property
    def ref(self) -> Ref:
        return Ref.of(self.pod)

    @property
    def age(self) -> timedelta:
        return elapsed(created_at(self.pod), self.reader.now)

    @property
    def up_for(self) -> timedelta:
        return elapsed(time_at(self.container.status, "state.running.startedAt"), self.reader.now)

    @property
    def waiting(self) -> Evidence:
        message = text_at(self.container.status, "state.waiting.message")
        return Evidence(f"{self.ref} {self.container.title}", message or self.container.waiting)

    @property
    def state(self) -> Evidence:
        container, last = self.container, self.container.last_exit
        parts = [": ".join(dict.fromkeys((container.waiting, self.waiting.text)))]
        if last:
            parts += [f"{last.get('reason') or 'Exited'}, exit code {container.exit_code}", text_at(last, "message")]
        parts += [f"restart count {container.restarts}" if container.restarts else ""]
        return Evidence(self.waiting.source, "; ".join(filter(None, parts)) or "Running, not ready")

    def latest(self, *reasons: str) -> list[Obj]:
        return with_reason(self.events, *reasons)[:1]

    def seen(self, *events: Obj) -> list[Evidence]:
        return [Evidence.of_event(self.pod, event) for event in events]

    def describe(self, text: str = "See the Pod's state and Events.") -> Fix:
        return Fix(text, self.ref.kubectl("describe"))

    def read_log(self, text: str, *, previous: bool) -> Fix:
        flags = ("-c", self.container.name, *["--previous"] * previous)
        return Fix(text, kubectl(self.ref.namespace, "logs", self.ref.name, *flags))

    def set(self, intent: str, fields: Obj, *inputs: Input) -> Fix:
        """A patch of the container."""
        group = "initContainers" if self.container.init else "containers"
        return self.edit(intent, {group: [{"name": self.container.name, **fields}]}, *inputs)

    def edit(self, intent: str, spec: Obj | None, *inputs: Input) -> Fix:
        """A StatefulSet waits for a broken Pod to become ready before it replaces it, so that one is deleted."""
        fix = self.owner.edit(intent, spec, *inputs)
        return then(fix, delete(self.ref)) if spec and self.owner.ref.key == STATEFUL_SET.key else fix

    def finding(self, rule: str, says: str, evidence: Sequence[Evidence], *fixes: Fix, **rest: Any) -> Finding:
        """Keyed by the owner and the `part` at fault, so that its Pods which fail alike are one finding."""
        key = f"{self.owner.ref} {rest.pop('part', self.container.name)}".strip()
        return about(self.pod, rule, says, evidence, *fixes, key=key, **rest)

    async def cause(self, stage: str, message: str) -> Cause | None:
        return await investigate("bot.systems.workloads", [stage], message, self)

    async def recognised(self, stage: str, message: str, says: str, evidence: Sequence[Evidence]) -> Finding | None:
        cause = await self.cause(stage, message)
        return cause and self.finding(cause.rule, f"{says}: {cause.problem}", evidence, *cause.fixes)


def in_template(seen: Sighting) -> Cause:
    """For a signature whose advice is an order to change the Pod's spec."""
    cause = seen.cause()
    return cause._replace(fixes=[seen.it.owner.edit(cause.fixes[0].text)])


def as_other_user(seen: Sighting) -> Cause:
    user = Input("UID", "A user that may read the image's files", default="65532", number=True)
    cause = seen.cause()
    return cause._replace(
        fixes=[seen.it.set(cause.fixes[0].text, {"securityContext": {"runAsUser": user.blank}}, user)]
    )


def request_more(seen: Sighting) -> Cause:
    """For an eviction, whose message says what the container used."""
    cause, resource = seen.cause(), seen("resource")
    name, used = (captured(pattern, seen.text) for pattern in (r"Container (\S+) was using", r"was using (\w+)"))
    blank = Input("AMOUNT", f"The {resource} that it uses", default=used or None)
    request = {"resources": {"requests": {resource: blank.blank}}}
    fix = seen.it.owner.edit_containers(
        cause.fixes[0].text, lambda one: request if name in ("", one["name"]) else {}, blank
    )
    return cause._replace(fixes=[fix])


def prefer_apart(seen: Sighting) -> Cause:
    """Only where the rule is the Pod's own."""
    cause, rules = seen.cause(), map_at(seen.it.pod, "spec.affinity.podAntiAffinity")
    required, preferred = (f"{word}DuringSchedulingIgnoredDuringExecution" for word in ("required", "preferred"))
    terms = [{"weight": 100, "podAffinityTerm": term} for term in maps_at(rules, required)]
    loosened = nested("affinity.podAntiAffinity", {required: None, preferred: [*maps_at(rules, preferred), *terms]})
    return cause._replace(fixes=[seen.it.edit(cause.fixes[0].text, loosened if terms else None)])


def with_other_command(seen: Sighting) -> Cause:
    cause, (_, *arguments) = seen.cause(), texts_at(seen.it.container.spec, "command") or [""]
    program, image = Input("PROGRAM", "The path of the program in the image"), Input("IMAGE", "The image to run")
    title, has_command = seen.it.container.title, bool(texts_at(seen.it.container.spec, "command"))
    fixes = [seen.it.set(f"Correct the command of {title}", {"command": [program.blank, *arguments]}, program)]
    return cause._replace(fixes=[*fixes * has_command, seen.it.set(cause.fixes[0].text, {"image": image.blank}, image)])
