"""Finding an owner's Pods, and choosing those to examine."""

from collections.abc import Iterable
from datetime import UTC, datetime

from bot.core.analysis import Analysis, Link
from bot.core.kinds import POD
from bot.core.objects import Obj, condition_of, created_at, deleted_at, is_owned_by, map_at, name_of, namespace_of
from bot.core.reader import Listing, Reader
from bot.core.ref import Ref
from bot.core.selectors import Selector
from bot.systems.workloads.lifecycle import is_stuck_deleting
from bot.systems.workloads.owner import TEMPLATE_HASH
from bot.systems.workloads.pods.state import containers_of, is_well, status_word

# Of Pods that look alike, this many are examined. Each costs a log, and a DaemonSet may have thousands.
_SAMPLE = 3


def selector_of(owner: Obj) -> Selector:
    """Without the template's hash, so that a Deployment and all its ReplicaSets share one list of Pods."""
    requirements = Selector.parse(map_at(owner, "spec.selector")).requirements
    return Selector(tuple(requirement for requirement in requirements if requirement.key != TEMPLATE_HASH))


async def pods_of(owner: Obj, reader: Reader) -> Listing:
    listing = await reader.list(POD, namespace_of(owner), selector_of(owner))
    return listing._replace(items=[pod for pod in listing.items if is_owned_by(pod, owner)])


def newest_first(objects: Iterable[Obj]) -> list[Obj]:
    never = datetime.min.replace(tzinfo=UTC)
    return sorted(objects, key=lambda obj: (created_at(obj) or never, name_of(obj)), reverse=True)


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
