"""Choosing which of an owner's Pods to examine."""

from datetime import datetime

from bot.core.analysis import Analysis, Link
from bot.core.objects import Obj, condition_of, deleted_at
from bot.core.reader import Listing
from bot.core.ref import Ref
from bot.systems.workloads.lifecycle import is_stuck_deleting
from bot.systems.workloads.pods.state import containers_of, is_well, status_word

# Of Pods that look alike, this many are examined. Each costs a log, and a DaemonSet may have thousands.
_SAMPLE = 3


def follow_pods(analysis: Analysis, pods: Listing, now: datetime) -> Analysis:
    """Links a sample of each group of Pods that look alike, and counts the rest into the sample's findings."""
    groups: dict[object, list[Obj]] = {}
    for pod in pods.items:
        if not deleted_at(pod) or is_stuck_deleting(pod, now):
            groups.setdefault(_looks(pod, now), []).append(pod)
    for group in groups.values():
        first, *others = map(Ref.of, group)
        analysis.links += [Link(first, stands_for=tuple(others[_SAMPLE - 1 :])), *map(Link, others[: _SAMPLE - 1])]
    return analysis.adopt(pods._replace(items=()), named=False)


def _looks(pod: Obj, now: datetime) -> object:
    if is_well(pod, now):
        return None
    exits = tuple((container.ready, container.exit_code) for container in containers_of(pod))
    return status_word(pod), exits, condition_of(pod, "PodScheduled").message
