"""What a Pod's own fields say of it and of its containers, with no further read."""

import re
from datetime import datetime
from typing import NamedTuple

from bot.core.kinds import VOLUME_CLAIM
from bot.core.objects import Obj, condition_of, deleted_at, int_at, map_at, maps_at, name_of, text_at, time_at
from bot.core.ref import Ref
from bot.inspection import patience


class Container(NamedTuple):
    spec: Obj
    status: Obj
    init: bool

    @property
    def name(self) -> str:
        return text_at(self.status, "name")

    @property
    def title(self) -> str:
        return f"{'init container' if self.init else 'container'} {self.name}"

    @property
    def sidecar(self) -> bool:
        return self.init and self.spec.get("restartPolicy") == "Always"

    @property
    def image(self) -> str:
        return text_at(self.spec, "image") or text_at(self.status, "image")

    @property
    def waiting(self) -> str:
        return text_at(self.status, "state.waiting.reason")

    @property
    def running(self) -> bool:
        return "running" in map_at(self.status, "state")

    @property
    def ready(self) -> bool:
        return self.status.get("ready") is True

    @property
    def ended(self) -> bool:
        return bool(map_at(self.status, "state.terminated"))

    @property
    def last_exit(self) -> Obj:
        return map_at(self.status, "state.terminated") or map_at(self.status, "lastState.terminated")

    @property
    def restarts(self) -> int:
        return int_at(self.status, "restartCount")

    @property
    def exit_code(self) -> int:
        return int_at(self.last_exit, "exitCode")

    @property
    def was_oom_killed(self) -> bool:
        return self.last_exit.get("reason") == "OOMKilled" or is_too_low_to_start(text_at(self.last_exit, "message"))

    def has_crashed(self, now: datetime) -> bool:
        """A looping container is also caught in the moments when it is up."""
        if self.ended:
            return bool(self.exit_code) or self.was_oom_killed or (self.restarts >= 3 and not self.init)
        if not self.running:
            return self.waiting == "CrashLoopBackOff"
        finished = time_at(self.last_exit, "finishedAt")
        recent = finished is not None and now - finished < patience.START
        return recent and self.restarts >= (3 if self.ready else 1 if self.was_oom_killed else 2)


def containers_of(pod: Obj) -> list[Container]:
    """Those that the kubelet has reported on, in the order that they start."""
    found = []
    for field, init in (("initContainer", True), ("container", False)):
        specs = {text_at(spec, "name"): spec for spec in maps_at(pod, f"spec.{field}s")}
        statuses = maps_at(pod, f"status.{field}Statuses")
        found += [Container(specs.get(text_at(status, "name"), {}), status, init) for status in statuses]
    return found


def is_finished(pod: Obj) -> bool:
    return text_at(pod, "status.phase") in ("Succeeded", "Failed")


def is_ready(pod: Obj) -> bool:
    if (ready := condition_of(pod, "Ready")).status:
        return ready.true
    statuses = maps_at(pod, "status.containerStatuses")
    return text_at(pod, "status.phase") == "Running" and all(status.get("ready") for status in statuses)


def is_well(pod: Obj, now: datetime) -> bool:
    if deleted_at(pod):
        return False
    if text_at(pod, "status.phase") == "Succeeded":
        return True
    return is_ready(pod) and not any(container.has_crashed(now) for container in containers_of(pod))


def status_word(pod: Obj) -> str:
    """Much as the STATUS column of `kubectl get pods`."""
    if deleted_at(pod):
        return "Terminating"
    reasons = (
        container.waiting or (text_at(container.last_exit, "reason") if container.ended else "")
        for container in containers_of(pod)
    )
    telling = next((reason for reason in reasons if reason not in ("", "Completed")), "")
    return text_at(pod, "status.reason") or telling or text_at(pod, "status.phase")


def is_too_low_to_start(runtime_error: str) -> bool:
    return re.search(r"OOM-killed|(?i:minimum memory limit|memory limit \S{0,20} ?too low)", runtime_error) is not None


def claims_of(pod: Obj) -> list[Ref]:
    volumes = maps_at(pod, "spec.volumes")
    names = [text_at(volume, "persistentVolumeClaim.claimName") for volume in volumes]
    names += (f"{name_of(pod)}-{text_at(volume, 'name')}" for volume in volumes if "ephemeral" in volume)
    return [VOLUME_CLAIM.ref(name, Ref.of(pod).namespace) for name in names if name]
