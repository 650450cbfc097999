"""The Pods that an owner has, or that a selector fails to find."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime

from bot.core.kinds import POD
from bot.core.objects import Obj, created_at, is_owned_by, labels_of, map_at, name_of, namespace_of
from bot.core.reader import Listing, Reader
from bot.core.ref import Ref
from bot.core.selectors import Selector
from bot.core.wording import listed

TEMPLATE_HASH = "pod-template-hash"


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


def pod_labels(obj: Obj) -> Mapping[str, str]:
    return labels_of(obj if obj["kind"] == POD.kind else map_at(obj, "spec.template"))


def mismatch(selector: Obj, candidates: Sequence[Obj]) -> str:
    """Names the labels in which the nearest workload or Pod differs."""
    from difflib import SequenceMatcher  # Few answers need it, and the terminal starts faster.

    def likeness(candidate: Obj) -> float:
        pairs = ((str(value), str(pod_labels(candidate).get(key, ""))) for key, value in selector.items())
        return sum(SequenceMatcher(None, *pair).ratio() for pair in pairs)

    unmatched = f"its selector {Selector.of(selector)} matches no Pod"
    nearest = max(candidates, key=likeness, default=None)
    if nearest is None or (len(candidates) > 2 and likeness(nearest) < len(selector) / 2):
        return unmatched
    labels, holder = pod_labels(nearest), Ref.of(nearest).brief
    unlike = (key for key in selector if labels.get(key) != selector[key])
    differing = (f"{key}={labels[key]}" if key in labels else f"no label {key}" for key in unlike)
    has = f"{holder} has" if nearest["kind"] == POD.kind else f"The Pods of {holder} have"
    return f"{unmatched}. {has} {listed(differing)}"
