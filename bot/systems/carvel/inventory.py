"""What kapp deployed: found by label, since no ownerReference leads back, or named in its messages."""

import asyncio
import json
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from bot.core import kinds
from bot.core.analysis import Analysis
from bot.core.findings import Unchecked
from bot.core.objects import Obj, annotations_of, labels_of, map_at, maps_at, name_of, namespace_of, text_at, texts_at
from bot.core.reader import Gap, Listing, Obstacle, Reader, at_once
from bot.core.ref import Kind, Ref
from bot.core.selectors import Selector
from bot.inspection.groups import is_built_in
from bot.inspection.inventory import link_to
from bot.inspection.memo import once
from bot.systems.carvel.kinds import PACKAGE, RECORD_LABEL, RECORD_SUFFIX, record_names, record_owner
from bot.systems.carvel.status import SUCCEEDED, condition

_RESOURCE = (
    r"(?<![\w.-])([a-z0-9]{1,63})/([^\s()]{1,253}) \(([\w./-]{1,300})\) (?:namespace: ([a-z0-9-]{1,63})|cluster)"
)
CLUSTER_SCOPE = "(cluster)"
_NOT_MISSED = Unchecked(
    "Deleted resources that the last sync did not touch", "kubewhy misses them while another of their kind is left."
)


class Inventory(NamedTuple):
    label: str = ""
    """`key=value`."""
    namespaces: tuple[str, ...] = ()
    kinds: tuple[Kind, ...] = ()
    guessed: bool = False
    """Before it recorded kinds, kapp searched them all."""
    gap: Gap | None = None
    """Why kapp's record is unread."""

    @classmethod
    def of_app(cls, app: Obj) -> Self:
        recorded = map_at(app, "status.deploy.kapp.associatedResources")
        used = (Kind.guess(text_at(gk, "group"), text_at(gk, "kind")) for gk in maps_at(recorded, "groupKinds"))
        return cls(text_at(recorded, "label"), tuple(texts_at(recorded, "namespaces")), tuple(used))

    @classmethod
    def of_record(cls, record: Obj) -> Self:
        spec = record_spec(record)
        label = f"{spec.get('labelKey')}={spec['labelValue']}" if text_at(spec, "labelValue") else ""
        used = [Kind.guess(text_at(gk, "Group"), text_at(gk, "Kind")) for gk in maps_at(spec, "usedGKs")]
        used = used if "usedGKs" in spec else [*kinds.CAN_FAIL]
        namespaces = tuple(texts_at(spec, "lastChange.namespaces")) or (namespace_of(record),)
        return cls(label, namespaces, tuple(used), guessed="usedGKs" not in spec)

    @property
    def fallible(self) -> list[Kind]:
        found = (kind for kind in self.kinds if kinds.can_fail(*kind.key) and kind.group != PACKAGE.group)
        return sorted(found, key=lambda kind: not is_built_in(kind.group))

    async def find(self, reader: Reader, wanted: Iterable[Kind], *, optional: bool = False) -> Listing:
        """The objects that kapp applied itself. Those that inherit its label are reached through their owners.

        A partial dump leaves a gap only where it holds nothing of a recorded kind, or from a recorded namespace.
        """
        key, _, value = self.label.partition("=")
        if not value:
            return Listing(gap=self.gap)
        selector = Selector.of({key: value})
        namespaces = [namespace for namespace in self.namespaces if namespace != CLUSTER_SCOPE]
        known = [await reader.kind(*kind.key) or kind for kind in wanted]
        places = [(kind, namespace) for kind in known for namespace in (namespaces if kind.namespaced else [""])]
        listings = await at_once(reader, *(reader.list(*place, selector, optional=optional) for place in places))
        gaps = [listing.gap for listing in listings if listing.gap]
        gravest = min(gaps, key=lambda gap: gap.obstacle is Obstacle.NOT_CAPTURED, default=None)
        found = [obj for listing in listings for obj in listing.items]
        if gravest and gravest.obstacle is Obstacle.NOT_CAPTURED and self._is_covered(places, found):
            gravest = None
        return Listing([*filter(_is_applied, found)], gravest)

    def _is_covered(self, places: Sequence[tuple[Kind, str]], found: Sequence[Obj]) -> bool:
        if self.guessed:
            return bool(found)
        seen_kinds, seen_in = {obj["kind"] for obj in found}, {"", *map(namespace_of, found)}
        # kapp records Pod for every workload, whose own status counts them.
        return all(kind.kind in seen_kinds and place in seen_in for kind, place in places if kind.key != kinds.POD.key)


def follow(analysis: Analysis, deployed: Listing) -> Analysis:
    analysis.links += [link_to(Ref.of(item)) for item in deployed.items]
    analysis.unchecked.append(Unchecked("What kapp deployed", deployed.gap.why) if deployed.gap else _NOT_MISSED)
    return analysis.adopt(deployed._replace(items=()), named=True)


def record_spec(record: Obj) -> Obj:
    try:
        spec = json.loads(text_at(record, "data.spec"))
    except (ValueError, RecursionError):
        return {}
    return spec if isinstance(spec, dict) else {}


async def inventory_of(app: Obj, reader: Reader) -> Inventory:
    """The status leaves it out during a first deploy, and in older versions. kapp's record has it all the same."""
    inventory = Inventory.of_app(app)
    has_deployed = map_at(app, "status.deploy") or condition(app).type == SUCCEEDED
    return await recorded_for(Ref.of(app), reader) if has_deployed and not inventory.label else inventory


async def recorded_for(ref: Ref, reader: Reader) -> Inventory:
    """What kapp's record holds for this App."""
    names = [name for name in record_names(ref.name) if record_owner(name, ref.namespace) == ref]
    reads = await asyncio.gather(
        *(reader.get(kinds.CONFIG_MAP.ref(name, ref.namespace), optional=True) for name in names)
    )
    records = (read.obj for read in reads if read.obj and RECORD_LABEL in labels_of(read.obj))
    unread = Inventory(gap=next((read.gap for read in reads if read.gap), None))
    return next(map(Inventory.of_record, records), unread)


def app_name(record: Obj) -> str:
    return name_of(record).removesuffix(RECORD_SUFFIX)


async def resources_in(text: str, reader: Reader) -> list[Ref]:
    """kapp writes `deployment/web (apps/v1) namespace: shop`, with the kind in lower case."""
    mentions = dict.fromkeys(re.findall(_RESOURCE, text))

    async def spellings() -> dict[str, str]:
        return {kind.kind.lower(): kind.kind for kind in (*await reader.kinds(), *kinds.BUILT_IN)}

    spelt = await once(reader, "kinds in lower case", spellings) if mentions else {}
    return [Ref.parse(version, spelt.get(kind, kind), name, namespace) for kind, name, version, namespace in mentions]


def _is_applied(obj: Obj) -> bool:
    return "kapp.k14s.io/identity" in annotations_of(obj) or not maps_at(obj, "metadata.ownerReferences")
