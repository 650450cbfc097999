"""The Pods that an owner has, or that a selector fails to find."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime

from bot.core.changes import Risk
from bot.core.findings import Fix
from bot.core.kinds import DAEMON_SET, DEPLOYMENT, POD, STATEFUL_SET
from bot.core.objects import Obj, created_at, is_owned_by, labels_of, map_at, name_of, namespace_of, text_at
from bot.core.reader import Listing, Reader
from bot.core.ref import Ref
from bot.core.selectors import Selector
from bot.core.wording import listed
from bot.fixes.plans import edit, nested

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


def nearest_to(selector: Obj, candidates: Sequence[Obj]) -> Obj | None:
    """The workload or Pod that a selector which matches nothing may have meant."""
    from difflib import SequenceMatcher  # Few answers need it, and the terminal starts faster.

    def likeness(candidate: Obj) -> float:
        pairs = ((str(value), str(pod_labels(candidate).get(key, ""))) for key, value in selector.items())
        return sum(SequenceMatcher(None, *pair).ratio() for pair in pairs)

    nearest = max(candidates, key=likeness, default=None)
    return None if nearest is None or (len(candidates) > 2 and likeness(nearest) < len(selector) / 2) else nearest


def mismatch(selector: Obj, candidates: Sequence[Obj]) -> str:
    """Names the labels in which the nearest workload or Pod differs."""
    unmatched = f"its selector {Selector.of(selector)} matches no Pod"
    if (nearest := nearest_to(selector, candidates)) is None:
        return unmatched
    labels, holder = pod_labels(nearest), Ref.of(nearest).brief
    unlike = (key for key in selector if labels.get(key) != selector[key])
    differing = (f"{key}={labels[key]}" if key in labels else f"no label {key}" for key in unlike)
    has = f"{holder} has" if nearest["kind"] == POD.kind else f"The Pods of {holder} have"
    return f"{unmatched}. {has} {listed(differing)}"


def reselecting(obj: Obj, path: str, candidates: Sequence[Obj]) -> Fix:
    """Points the labels at `path`, which match nothing, at the nearest workload or Pod."""
    selector = map_at(obj, path)
    nearest = nearest_to(selector, candidates)
    labels = pod_labels(nearest) if nearest else {}
    if nearest is None or labels.keys().isdisjoint(selector):
        return edit(Ref.of(obj), "Deploy the Pods that it expects, or correct the selector")
    body = nested(path, {key: labels.get(key) for key in selector if labels.get(key) != selector[key]})
    return edit(Ref.of(obj), f"If {Ref.of(nearest).brief} is meant, correct the selector", body, Risk.DISRUPTIVE)


async def pod_makers(namespace: str, reader: Reader) -> list[Obj]:
    """The workloads and Pods that a selector could match."""
    lists = (reader.list(kind, namespace, optional=True) for kind in (DEPLOYMENT, STATEFUL_SET, DAEMON_SET, POD))
    items = (item for listing in await asyncio.gather(*lists) for item in listing.items)
    return [item for item in items if text_at(item, "status.phase") not in ("Succeeded", "Failed")]
