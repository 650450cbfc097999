"""An XR together with what is read about it at once: its pipeline, its composed resources and its Events."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from bot.core.objects import Obj, annotations_of, map_at, maps_at, namespace_of, text_at
from bot.core.reader import Read, Reader
from bot.core.ref import Ref
from bot.systems.crossplane.compositions.pipeline import Pipeline, machinery_of, running_pipeline


class Composite(NamedTuple):
    xr: Obj
    pipeline: Pipeline
    children: dict[Ref, Read]
    events: Sequence[Obj]

    @property
    def ref(self) -> Ref:
        return Ref.of(self.xr)

    @property
    def author(self) -> Ref:
        return author_of(self.xr)

    @property
    def composition(self) -> Ref:
        """What to blame for a fault in the pipeline. The XR stands in while it names no Composition."""
        return self.pipeline.composition if self.pipeline.composition.name else self.ref

    @property
    def composed(self) -> dict[str, Obj]:
        """The children that were read, by the names that messages use."""
        return {resource_name(read.obj) or ref.name: read.obj for ref, read in self.children.items() if read.obj}


def author_of(xr: Obj) -> Ref:
    """Where the spec is written: a claimed XR's is copied from its claim."""
    claim = Ref.named_in(map_at(xr, "spec.claimRef"))
    return claim if claim.name and claim.kind else Ref.of(xr)


def composite_of(claim: Obj) -> Ref | None:
    ref = Ref.named_in(map_at(claim, "spec.resourceRef") | {"namespace": ""})
    return ref if ref.name else None


def resource_name(child: Obj) -> str:
    return annotations_of(child).get("crossplane.io/composition-resource-name", "")


def child_refs(xr: Obj) -> list[Ref]:
    """A namespaced XR composes only in its own namespace, whatever a reference says."""
    namespace = namespace_of(xr)
    references = (found for found in maps_at(machinery_of(xr), "resourceRefs") if text_at(found, "name"))
    return [Ref.named_in(found | {"namespace": namespace} if namespace else found) for found in references]


async def read_children(xr: Obj, reader: Reader) -> dict[Ref, Read]:
    refs = child_refs(xr)
    return dict(zip(refs, await asyncio.gather(*map(reader.get, refs)), strict=True))


async def read_composite(xr: Obj, reader: Reader) -> Composite:
    """Events are read even for a Ready XR: a skipped resource shows nowhere else."""
    return Composite(
        xr, *await asyncio.gather(running_pipeline(xr, reader), read_children(xr, reader), reader.events(xr))
    )
