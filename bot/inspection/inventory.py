"""What a deployer lists as deployed, in the two forms that GitOps tools use, and what has become of it."""

import asyncio
import re
from collections.abc import Iterable, Sequence

from bot.core.analysis import Analysis, Link, Role
from bot.core.findings import Unchecked, Verdict
from bot.core.kinds import (
    BUILT_IN,
    CRON_JOB,
    DAEMON_SET,
    DEPLOYMENT,
    INGRESS,
    JOB,
    LASTING_KEYS,
    NAMESPACE,
    SERVICE,
    SETTING_KEYS,
    STATEFUL_SET,
    VOLUME_CLAIM,
    can_fail,
)
from bot.core.management import Deployed
from bot.core.objects import Obj, map_at, maps_at, text_at
from bot.core.reader import Listing, Reader
from bot.core.ref import Ref, controller_of
from bot.core.selectors import Selector
from bot.inspection.groups import is_built_in

_THIS_CLUSTER = {"", "in-cluster", "https://kubernetes.default.svc"}
_ELSEWHERE = Unchecked("What was deployed to another cluster", "kubewhy reads only this one.")
_USUAL = (DEPLOYMENT, STATEFUL_SET, DAEMON_SET, CRON_JOB, JOB, SERVICE, INGRESS, VOLUME_CLAIM)
_MOST_SETTINGS = 30


def link_to(ref: Ref) -> Link:
    """A workload that is suspended or scaled to zero is as its manifest wants it."""
    return Link(ref, Role.CHILD, frozenset([Verdict.PAUSED] if is_built_in(ref.group) else []))


def link_to_hook(ref: Ref) -> Link:
    """A hook serves nothing, so it is no part of the impact."""
    return Link(ref, Role.DEPENDENCY)


def follow_inventory(obj: Obj, analysis: Analysis, deployed: Iterable[Ref] | None = None) -> None:
    fallible = [ref for ref in (listed_in(obj) if deployed is None else deployed) if can_fail(*ref.key)]
    if fallible and is_remote(obj):
        analysis.blind = True
        analysis.unchecked.append(_ELSEWHERE)
    else:
        analysis.links += [link_to(ref) for ref in fallible if ref != Ref.of(obj)]


def listed_in(obj: Obj) -> list[Ref]:
    """Without hooks, which are deleted once they have run."""
    resources = (one for one in maps_at(obj, "status.resources") if one.get("version") or one.get("group"))
    entries = (*maps_at(obj, "status.inventory.entries"), *(one for one in resources if not one.get("hook")))
    return [ref for ref in map(ref_in, entries) if ref.kind and ref.name]


def ref_in(entry: Obj) -> Ref:
    """An `id` is `namespace_name_group_kind`, with two underscores for each colon in the name."""
    if found := re.fullmatch(r"([^_]*)_(.+)_([^_]*)_([^_]+)", text_at(entry, "id")):
        return Ref(found[3], found[4], found[2].replace("__", ":"), found[1], text_at(entry, "v"))
    return Ref(*(text_at(entry, field) for field in ("group", "kind", "name", "namespace", "version")))


def place_of(ref: Ref) -> str:
    """A Namespace belongs to whoever may see what is in it."""
    return ref.name if ref.key == NAMESPACE.key else ref.namespace


def deployed_by_list(manager: Obj, *destinations: str) -> Deployed:
    refs = set() if is_remote(manager) else {*listed_in(manager)}
    places = {*map(place_of, refs), *(place for place in destinations if place and not is_remote(manager))}
    return Deployed(sorted(places), lambda obj: Ref.of(obj) in refs, frozenset(map(place_of, refs)))


def is_remote(obj: Obj) -> bool:
    destination = {text_at(obj, f"spec.destination.{field}").rstrip("/") for field in ("name", "server")}
    return bool(map_at(obj, "spec.kubeConfig")) or not destination <= _THIS_CLUSTER


async def labelled(namespace: str, selector: Selector, reader: Reader) -> Listing:
    """For a deployer with no list: the usual kinds that bear its label, less what inherited that from an owner."""
    lists = await asyncio.gather(*(reader.list(kind, namespace, selector, optional=True) for kind in _USUAL))
    items = [item for listing in lists for item in listing.items if not controller_of(item)]
    return Listing(items, next((listing.gap for listing in lists if listing.gap), None))


async def gone(deployed: Sequence[Ref], reader: Reader) -> list[Ref]:
    """Those that someone has deleted since."""
    settings = [ref for ref in deployed if ref.key in SETTING_KEYS and not reader.is_bulk][:_MOST_SETTINGS]
    suspects = [*(ref for ref in deployed if ref.key in LASTING_KEYS or not is_built_in(ref.group)), *settings]
    reads = await asyncio.gather(*(reader.get(ref, optional=True) for ref in suspects))
    return [ref for ref, read in zip(suspects, reads, strict=True) if read.absent]


async def named_in(message: str, reader: Reader) -> list[Ref]:
    """What Flux and Helm name as `Kind/namespace/name`."""
    found = dict.fromkeys(re.findall(r"(?<![\w./-])([A-Z]\w{1,62})/(?:([a-z0-9-]{1,63})/)?([\w.:-]{0,252}\w)", message))
    known = {kind.kind: kind for kind in (*await reader.kinds(), *BUILT_IN)} if found else {}
    return [known[kind].ref(name, namespace) for kind, namespace, name in found if kind in known][:_MOST_SETTINGS]
