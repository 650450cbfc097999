"""`report`: a diagnosis as Markdown for a bug tracker."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from itertools import groupby
from typing import NamedTuple

from bot.cluster.reader import ScopedReader
from bot.commands.command import Command
from bot.core.findings import Diagnosis, Verdict
from bot.core.objects import Condition, Obj, conditions_of, map_at, maps_at, text_at
from bot.core.ref import Ref
from bot.core.walk import Walk
from bot.core.yaml_writer import to_yaml
from bot.redaction.allowed import allowed
from bot.service.answers import Answer, Attachment, Page, file_stem
from bot.service.diagnose import diagnose
from bot.service.target import find_target
from bot.service.verbs.logs import Logs, logs_of
from bot.service.verbs.needed import needed_values
from bot.systems import analyze, controller_pods


class Exhibit(NamedTuple):
    ref: Ref
    conditions: tuple[Condition, ...]
    yaml: str
    whole: bool
    """False for a shared or platform object, of which the asker may see only the status."""


@dataclass(frozen=True)
class BugReport(Answer):
    diagnosis: Diagnosis
    exhibits: tuple[Exhibit, ...]
    logs: Logs
    server_version: str
    later: tuple[Diagnosis, ...] = ()
    """How it went on, where the report is of something that has passed."""
    operator_images: tuple[str, ...] = ()
    kubewhy_version: str = field(default_factory=lambda: version("kubewhy"))


@dataclass(frozen=True)
class Report(Answer):
    diagnosis: Diagnosis
    attachment: Attachment

    def file(self) -> Attachment:
        return self.attachment


async def report(command: Command, reader: ScopedReader) -> Report:
    walk = Walk(reader, analyze)
    diagnosis = await diagnose(await find_target(command, reader), reader, walk)
    refs = dict.fromkeys(
        (diagnosis.target, *(node.ref for node in diagnosis.path), *(f.object for f in diagnosis.findings[:1]))
    )
    objects = [walk.objects[ref] for ref in refs if ref in walk.objects]
    excerpts, needed = await logs_of(diagnosis, walk, reader), await needed_values(diagnosis, objects, reader)
    shown = await reader.session.known.scrub_aside([allowed(obj, needed.__contains__) for obj in objects])
    exhibits = tuple(_exhibit(obj, whole=reader.is_own(read)) for obj, read in zip(shown, objects, strict=True))
    images = await _operator_images([obj for obj in objects if reader.is_own(obj)], reader)
    page = BugReport(diagnosis, exhibits, excerpts, await reader.server_version(), operator_images=images)
    return Report(diagnosis, Attachment(f"report-{file_stem(diagnosis.target)}.md", Page(page)))


def report_as_it_was(seen: Sequence[Diagnosis], today: Report | None) -> Report:
    """The last trouble among these diagnoses. Objects and logs are added only while they still show it."""
    place = max((place for place, one in enumerate(seen) if one.verdict is Verdict.FAILING), default=len(seen) - 1)
    incident = seen[place]
    if today and (today.diagnosis.fingerprint == incident.fingerprint or incident.verdict is Verdict.HEALTHY):
        return today
    later = (*seen[place + 1 :], *([today.diagnosis] if today else []))
    turns = tuple(next(run) for _, run in groupby(later, lambda one: one.fingerprint))
    page = BugReport(incident, (), Logs(incident.target, (), 0, incident.unchecked), "", turns)
    return Report(incident, Attachment(f"report-{file_stem(incident.target)}.md", Page(page)))


async def _operator_images(objects: Sequence[Obj], reader: ScopedReader) -> tuple[str, ...]:
    pods = [pod for obj in objects for pod in await controller_pods(obj, reader.serving(obj))]
    return tuple(dict.fromkeys(text_at(one, "image") for pod in pods for one in maps_at(pod, "spec.containers")))


def _exhibit(obj: Obj, *, whole: bool) -> Exhibit:
    metadata = {key: value for key, value in map_at(obj, "metadata").items() if key != "managedFields"}
    head = {"apiVersion": obj["apiVersion"], "kind": obj["kind"], "metadata": metadata}
    shown = head | obj | head if whole else {"status": obj.get("status")}
    return Exhibit(Ref.of(obj), tuple(conditions_of(obj)), to_yaml(shown), whole)
