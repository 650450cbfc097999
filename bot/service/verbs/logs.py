"""`logs`: the logs that bear on an object. Its Pods' own come first, then what its controllers say about it."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bot.cluster.reader import ScopedReader
from bot.commands.command import Command
from bot.core.analysis import Role
from bot.core.findings import Diagnosis, Unchecked, Verdict
from bot.core.kinds import POD
from bot.core.logs import telling_line
from bot.core.objects import Obj, container_statuses, int_at, maps_at, namespace_of, text_at
from bot.core.ref import Ref, controller_of
from bot.core.walk import Walk
from bot.core.wording import clip
from bot.service.answers import Answer
from bot.service.diagnose import diagnose
from bot.service.target import find_target
from bot.service.verbs.needed import quoted_in
from bot.systems import analyze, controller_pods

LINES = 100
_LINE_LENGTH = 2000
_SUBJECTS = 8
_PODS = 6
_PODS_PER_OWNER = 2


class Excerpt(NamedTuple):
    pod: Ref
    container: str
    previous: bool
    text: str
    filtered: bool
    """Only the lines about the object."""


@dataclass(frozen=True)
class Logs(Answer):
    target: Ref
    excerpts: tuple[Excerpt, ...]
    pods_left_out: int
    unchecked: tuple[Unchecked, ...]


async def logs(command: Command, reader: ScopedReader) -> Logs:
    walk = Walk(reader, analyze)
    return await logs_of(await diagnose(await find_target(command, reader), reader, walk), walk, reader)


async def logs_of(diagnosis: Diagnosis, walk: Walk, reader: ScopedReader) -> Logs:
    path = [node.ref for node in diagnosis.path] or [diagnosis.target]
    ordered = sorted(diagnosis.tree.walk(), key=lambda node: (node.ref not in path, node.state is Verdict.HEALTHY))
    objects = [walk.objects[node.ref] for node in ordered if node.ref in walk.objects]
    own = _without_machinery(diagnosis.target, walk)
    subjects = [obj for obj in objects if Ref.of(obj) in own and reader.is_own(obj)][:_SUBJECTS]
    for subject in subjects:
        reader = reader.serving(subject)
    walked = [obj for obj in objects if (obj["apiVersion"], obj["kind"]) == (POD.api_version, POD.kind)]
    pods = _representative(walked)
    found = await asyncio.gather(*(controller_pods(subject, reader) for subject in subjects))
    shown = set(map(Ref.of, pods))
    serving = {Ref.of(pod): pod for group in found for pod in group}
    controllers = _representative([pod for ref, pod in serving.items() if ref not in shown])

    async def excerpt(pod: Obj, container: str, previous: bool) -> Excerpt:
        text = await reader.log(pod, container, previous=previous, optional=previous)
        is_controller = Ref.of(pod) not in shown or Ref.of(pod) not in own
        is_cut = is_controller and reader.permits(namespace_of(pod))  # The Reader has cut the others.
        lines = reader.lines_served(text, pod, container, previous=previous) if is_cut else text.splitlines()
        if is_cut and (error := telling_line(text)) in quoted_in(diagnosis) and error not in lines:
            lines = [*lines, error]
        tail = "\n".join(clip(line, _LINE_LENGTH) for line in lines[-LINES:])
        return Excerpt(Ref.of(pod), container, previous, tail, is_controller or not reader.is_own(pod))

    excerpts = await asyncio.gather(*(excerpt(pod, *run) for pod in (*pods, *controllers) for run in _runs(pod)))
    distinct = {(one.pod, one.container, one.text): one for one in excerpts if one.text.strip()}
    return Logs(diagnosis.target, tuple(distinct.values()), len(walked) - len(pods), tuple(sorted(reader.unchecked)))


def _without_machinery(target: Ref, walk: Walk) -> set[Ref]:
    """What the target leads to, short of the controllers that it shares with other objects."""
    links = [(parent, link.ref) for parent, link in walk.links() if link.role is not Role.MACHINERY]
    reached = {target}
    while further := {ref for parent, ref in links if parent in reached} - reached:
        reached |= further
    return reached


def _representative(pods: list[Obj]) -> list[Obj]:
    """Replicas say the same things, so a few of each owner's will do."""
    seen: Counter[Ref] = Counter()
    chosen = []
    for pod in pods:
        owner = controller_of(pod) or Ref.of(pod)
        seen[owner] += 1
        if seen[owner] <= _PODS_PER_OWNER:
            chosen.append(pod)
    return chosen[:_PODS]


def _runs(pod: Obj) -> Iterator[tuple[str, bool]]:
    """Each container, those in trouble first, with its previous run before its current one if it has restarted."""
    statuses = {text_at(status, "name"): status for status in container_statuses(pod)}
    names = [
        text_at(one, "name") for field in ("initContainers", "containers") for one in maps_at(pod, f"spec.{field}")
    ]
    for name in sorted(names, key=lambda name: statuses.get(name, {}).get("ready") is True):
        if int_at(statuses.get(name), "restartCount"):
            yield name, True
        yield name, False
