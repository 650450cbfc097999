"""The fields that a claim or an XR sets, and the revisions of its Composition with who runs them."""

import asyncio
from collections.abc import Sequence

from bot.core.inputs import Inputs, Offering, ValueSource, Version
from bot.core.objects import Obj, int_at, name_of
from bot.core.reader import Reader
from bot.systems.crossplane.composites.fields import own_fields
from bot.systems.crossplane.composites.tree import author_of
from bot.systems.crossplane.compositions.pipeline import Pipeline, revisions_of, running_pipeline
from bot.systems.crossplane.compositions.users import revision_of, users_of
from bot.systems.crossplane.kinds import Shape
from bot.systems.crossplane.status import shape_in


async def _values(obj: Obj, reader: Reader) -> Sequence[ValueSource]:
    fields = [*own_fields(obj)] if await shape_in(obj, reader) in (Shape.CLAIM, Shape.COMPOSITE, Shape.MANAGED) else []
    return [ValueSource(f"The spec of {author_of(obj).brief}", fields)] if fields else []


async def _versions(obj: Obj, reader: Reader) -> Offering | None:
    is_composition = await shape_in(obj, reader) is Shape.COMPOSITION
    pipeline = Pipeline.of(obj) if is_composition else await running_pipeline(obj, reader, optional=True)
    if not pipeline.obj:
        return None
    revisions, users = await asyncio.gather(revisions_of(pipeline.composition, reader), users_of(pipeline, reader))
    versions = [
        Version(
            f"revision {int_at(one, 'spec.revision')}",
            [author_of(xr) for xr in users if revision_of(xr) == name_of(one)],
            name_of(one),
        )
        for one in revisions.items
    ]
    return Offering(pipeline.composition.brief, versions) if versions else None


INPUTS = Inputs(_values, _versions)
