"""Where a workload gets its settings, and the revisions that it keeps."""

import asyncio
from collections.abc import Sequence

from bot.causes.addresses import short
from bot.causes.missing import value_source
from bot.core.inputs import Inputs, Offering, ValueSource, Version
from bot.core.objects import Obj, int_at, map_at, maps_at, text_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import listed
from bot.inspection.revisions import revisions_of
from bot.systems.workloads.owner import Owner
from bot.systems.workloads.pods.references import needs_of


async def _values(obj: Obj, reader: Reader) -> Sequence[ValueSource]:
    owner = Owner(obj)
    pod = {"metadata": obj["metadata"], "spec": map_at(obj, owner.path(""))}
    variables = [
        ValueSource(f"The variables of container {text_at(container, 'name')}", names)
        for container in owner.all("containers")
        if (names := [text_at(entry, "name") for entry in maps_at(container, "env")])
    ]
    holders = dict.fromkeys(need.ref for need in needs_of(pod))
    return [*variables, *await asyncio.gather(*(value_source(holder, reader) for holder in holders))]


async def _versions(obj: Obj, reader: Reader) -> Offering | None:
    ref, revisions = Ref.of(obj), await revisions_of(obj, reader)
    versions = [
        Version(
            f"revision {revision.number}",
            [ref] * (revision is revisions[0] or bool(int_at(revision.obj, "status.readyReplicas"))),
            listed(short(text_at(container, "image")) for container in maps_at(revision.template, "spec.containers")),
        )
        for revision in revisions
    ]
    return Offering(ref.brief, versions) if versions else None


INPUTS = Inputs(_values, _versions)
