"""Putting a release together: from its records, or else from the marks on what it deployed."""

import asyncio
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from bot.core.kinds import DEPLOYMENT, SECRET, STATEFUL_SET
from bot.core.objects import (
    Obj,
    annotations_of,
    int_at,
    map_at,
    maps_at,
    merged,
    namespace_of,
    picked,
    text_at,
    time_at,
)
from bot.core.reader import Listing, Reader
from bot.core.ref import Ref, is_valid_name
from bot.core.selectors import Selector
from bot.inspection.inventory import labelled
from bot.systems.helm.kinds import RELEASE

_MARKED = Selector.of({"app.kubernetes.io/managed-by": "Helm"})
_NO_RECORD = "Helm has no record of it in a Secret here. It may keep them elsewhere, or only have rendered the chart."


class Revision(NamedTuple):
    record: Obj

    @property
    def number(self) -> int:
        return int_at(self.record, "version")

    @property
    def status(self) -> str:
        return text_at(self.record, "info.status")

    @property
    def at(self) -> datetime | None:
        return time_at(self.record, "info.last_deployed")

    @property
    def chart(self) -> str:
        return f"{text_at(self.record, 'chart.metadata.name')} {text_at(self.record, 'chart.metadata.version')}".strip()

    def objects(self, namespace: str) -> list[Ref]:
        return [
            replace(ref, namespace=ref.namespace or namespace) for ref in map(Ref.of, maps_at(self.record, "objects"))
        ]


def revisions_in(release: Obj) -> list[Revision]:
    """Newest first."""
    return [*map(Revision, maps_at(release, "status.revisions"))]


def last_good(release: Obj) -> Revision | None:
    """Before the latest. Helm also calls a revision superseded that failed and was then rolled back."""
    earlier = (one for one in revisions_in(release)[1:] if one.status in ("deployed", "superseded"))
    return next((one for one in earlier if " failed: " not in text_at(one.record, "info.description")), None)


def release_of(obj: Obj) -> Ref | None:
    marks = annotations_of(obj)
    name, namespace = marks.get("meta.helm.sh/release-name", ""), marks.get("meta.helm.sh/release-namespace", "")
    return RELEASE.ref(name, namespace or namespace_of(obj)) if is_valid_name(name) else None


async def find(reader: Reader, namespace: str, name: str, *, sure: bool) -> Listing:
    if sure and not name:
        return await _with_workloads(reader, namespace)
    wanted = Selector.of({"owner": "helm"} | ({"name": name} if name else {}))
    secrets = await reader.list(SECRET, namespace, wanted, optional=True)
    records: dict[Ref, list[Obj]] = {}
    for secret in secrets.items:
        if record := map_at(secret, "release"):
            records.setdefault(RELEASE.ref(text_at(record, "name"), namespace_of(secret)), []).append(record)
    found = [_from_records(ref, own) for ref, own in records.items() if name in ("", ref.name)]
    if sure or (found and (name or secrets.complete)):
        return Listing(found, secrets.gap)
    marked = await labelled(namespace, _MARKED, reader)
    objects: dict[Ref, list[Obj]] = {}
    for obj in marked.items:
        if (
            (ref := release_of(obj))
            and ref not in records
            and name in ("", ref.name)
            and ref.namespace == namespace_of(obj)
        ):
            objects.setdefault(ref, []).append(picked(obj, "apiVersion", "kind", "metadata.name", "metadata.namespace"))
    why = secrets.gap.why if secrets.gap else _NO_RECORD
    found += [ref.stub | {"status": {"objects": own, "unread": why}} for ref, own in objects.items()]
    return Listing(found, marked.gap if found else secrets.gap or marked.gap)


async def _with_workloads(reader: Reader, namespace: str) -> Listing:
    """For a triage, which has listed these anyway, and so reads Secrets only where Helm is in use."""
    lists = [await reader.list(kind, namespace, _MARKED, optional=True) for kind in (DEPLOYMENT, STATEFUL_SET)]
    refs = dict.fromkeys(ref for listing in lists for obj in listing.items if (ref := release_of(obj)))
    found = await asyncio.gather(*(find(reader, ref.namespace, ref.name, sure=True) for ref in refs))
    return Listing([release for listing in found for release in listing.items])


def _from_records(ref: Ref, records: list[Obj]) -> Obj:
    records.sort(key=lambda record: int_at(record, "version"), reverse=True)
    born = {"metadata": {"creationTimestamp": text_at(records[0], "info.first_deployed")}}
    release: Obj = merged(ref.stub, born) | {"status": {"revisions": records}}
    return release
