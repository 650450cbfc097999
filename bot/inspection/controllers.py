"""The controller that acts on an object: where it runs, whether it is up, and what it logged."""

import asyncio
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.core.findings import Evidence, Fix
from bot.core.kinds import DEPLOYMENT, POD
from bot.core.log_records import parse_record
from bot.core.logs import lines_about
from bot.core.objects import (
    Obj,
    annotations_of,
    int_at,
    labels_of,
    map_at,
    maps_at,
    name_of,
    namespace_of,
    text_at,
    texts_at,
)
from bot.core.reader import Listing, Obstacle, Reader
from bot.core.ref import Kind, Ref
from bot.core.selectors import EVERYTHING, Selector
from bot.core.wording import kubectl
from bot.inspection.reports import RETRIED, Report

_MOST_PODS = 3
_MOST_ERRORS = 2


class Controller(NamedTuple):
    name: str = "its controller"
    """As a sentence has it."""
    workload: Obj | None = None
    """Its Deployment or StatefulSet."""
    pods: Sequence[Obj] = ()
    needs: Sequence[Ref] = ()
    """What else must be well for it to act, such as the package that installs it."""
    absent: bool = False
    """It surely runs nowhere."""

    @property
    def is_down(self) -> bool:
        ready = (int_at(self.workload, f"status.{count}Replicas") for count in ("ready", "available"))
        return self.workload is not None and not any(ready)

    @property
    def read_log(self) -> Fix:
        if (source := self.workload or next(iter(self.pods), None)) is None:
            listing = kubectl("", "get", "deployments", "--all-namespaces")
            return Fix(f"Check that {self.name} is installed, runs, and watches this object.", listing)
        ref = Ref.of(source)
        command = kubectl(ref.namespace, "logs", f"{ref.resource}/{ref.name}", "--all-containers", "--tail=200")
        return Fix(f"Read the log of {self.name}.", command)

    def flag(self, name: str) -> str | None:
        """The value of one of its command-line flags: empty if it is not given, and None if that is unknown."""
        source = map_at(self.workload, "spec.template") or next(iter(self.pods), {})
        given = [word for one in maps_at(source, "spec.containers") for word in texts_at(one, "args")]
        values = (word.partition("=")[2] or "true" for word in given if word.partition("=")[0] == f"--{name}")
        return next(values, "" if given else None)

    async def errors_about(self, obj: Obj, reader: Reader) -> list[Report]:
        """Its last distinct errors about the object, newest first, back to where it said that all went well."""
        pods, view = self.pods[:_MOST_PODS], reader.serving(obj)
        logs = await asyncio.gather(*(view.log(pod, main_container(pod), optional=True) for pod in pods))
        each = (_errors(Ref.of(pod), lines_about(log, obj), obj["kind"]) for pod, log in zip(pods, logs, strict=True))
        return max(each, key=len, default=[])  # Only the leader has much to say.


class Installation(NamedTuple):
    """A controller that is known by the labels of its Pods."""

    name: str
    selector: Selector
    namespaces: tuple[str, ...]
    """Where it usually runs. The platform's other namespaces, and then all, are searched if it is not there."""
    names: str = "(?!)"
    """A pattern for its Deployment's and Pods' names, for an installer that drops those labels."""
    runs_as: Kind = DEPLOYMENT

    async def find(self, obj: Obj, reader: Reader) -> Controller:
        view = reader.serving(obj)
        others = [name for name in reader.platform_namespaces if re.fullmatch(r"[a-z0-9-]+", name)]
        for namespaces in (self.namespaces, [*(name for name in others if name not in self.namespaces), ""]):
            listings = await self._listings(namespaces, view)
            found = [item for listing in listings for item in listing.items if self._runs_it(item)]
            if found:
                workloads = (item for item in found if item["kind"] != POD.kind)
                workload = max(workloads, key=lambda item: int_at(item, "status.readyReplicas"), default=None)
                return Controller(self.name, workload, [item for item in found if item["kind"] == POD.kind])
        return Controller(self.name, absent=all(listing.complete for listing in listings))

    async def _listings(self, namespaces: Iterable[str], view: Reader) -> Sequence[Listing]:
        def narrowed(namespace: str) -> Selector:
            return EVERYTHING if namespace in self.namespaces else self.selector

        places = [(kind, namespace, narrowed(namespace)) for kind in (self.runs_as, POD) for namespace in namespaces]
        return await asyncio.gather(*(view.list(*place, optional=True) for place in places))

    def _runs_it(self, item: Obj) -> bool:
        labels = {**labels_of(item), **map_at(item, "spec.template.metadata.labels")}
        return self.selector.matches(labels) or re.match(self.names, name_of(item)) is not None


async def running(name: str, workload: Obj | None, served: Obj, reader: Reader) -> Controller:
    """The controller that a workload runs, with its Pods."""
    selector = Selector.parse(map_at(workload, "spec.selector"))
    if workload is None or not selector.requirements:
        return Controller(name, workload)
    pods = await reader.serving(served).list(POD, namespace_of(workload), selector, optional=True)
    return Controller(name, workload, pods.items)


async def left_out_of_dump(controller: Controller, served: Obj, reader: Reader) -> bool:
    """Whether the object was saved without its controller, so that nothing but the clock speaks against a long wait."""
    if controller.workload or controller.pods or controller.absent:
        return False
    gap = (await reader.list(DEPLOYMENT, namespace_of(served), optional=True)).gap
    return gap is not None and gap.obstacle is Obstacle.NOT_CAPTURED


def main_container(pod: Obj) -> str:
    names = [text_at(container, "name") for container in maps_at(pod, "spec.containers")]
    default = annotations_of(pod).get("kubectl.kubernetes.io/default-container")

    def unlikeliness(name: str) -> tuple[bool, ...]:
        return name != default, not re.search("controller|manager|operator", name), "proxy" in name

    return min(names, key=unlikeliness, default="")


def _errors(pod: Ref, lines: Sequence[str], kind: str) -> list[Report]:
    errors: dict[str, Report] = {}
    for line in reversed(lines):
        record = parse_record(line)
        # One manager runs the controllers of many kinds, whose objects often share a name.
        if RETRIED in line or (record and record.fields.get("controllerKind", kind) != kind):
            continue
        if record and (record.gravity <= 1 or record.error):
            error = record.error or record.message
            errors.setdefault(error, Report(error, Evidence(f"{pod} log", record.text)))
        elif not record and re.search(r"\bERROR\b", line):
            errors.setdefault(line, Report(line, Evidence(f"{pod} log", line)))
        elif re.search(r"(?i)\bsucce(?:ss|eded)", line):
            break
    return list(errors.values())[:_MOST_ERRORS]
