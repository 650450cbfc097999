"""The versions of the few objects that an answer rests on, so that one round of reads tells whether it still holds."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from bot.cluster.reader import OUT_OF_SCOPE, ScopedReader
from bot.cluster.source import Source, Unreadable
from bot.core.findings import Diagnosis
from bot.core.objects import Obj, text_at, uid_of
from bot.core.reader import Gap
from bot.core.ref import Kind, Ref, is_valid_name

# Past either, walking again is the better deal.
_MOST_STAMPS = 10
_PATIENCE_SECONDS = 1


class Stamp(NamedTuple):
    kind: Kind
    namespace: str
    name: str
    version: str


async def stamps_of(diagnosis: Diagnosis, reader: ScopedReader) -> tuple[Stamp, ...]:
    """As the walk's own Reader saw them. An answer with no cause rests on all that was walked."""
    cause = diagnosis.cause
    rests_on = (cause.object, cause.found_at) if cause else (node.ref for node in diagnosis.tree.walk())
    manager = diagnosis.failing_manager.object if diagnosis.failing_manager else None
    refs = dict.fromkeys(
        filter(None, (diagnosis.target, *rests_on, manager, *(one.manager for one in diagnosis.syncs)))
    )
    if diagnosis.partial or len(refs) > _MOST_STAMPS:
        return ()
    if target := (await reader.get(diagnosis.target, optional=True)).obj:
        reader = reader.serving(target)  # The cause may be a controller in a platform namespace.
    return tuple(filter(None, await asyncio.gather(*(_stamp(ref, reader) for ref in refs))))


async def are_current(stamps: Sequence[Stamp], source: Source) -> bool:
    """Straight from the Source: nothing but a version is kept, so there is nothing to redact."""

    async def is_current(stamp: Stamp) -> bool:
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                return stamp.version == _version(await source.get(stamp.kind, stamp.namespace, stamp.name))
        except Unreadable as error:
            return stamp.version == _version(None, error.gap)
        except TimeoutError:
            return False

    return all(await asyncio.gather(*map(is_current, stamps)))


async def _stamp(ref: Ref, reader: ScopedReader) -> Stamp | None:
    """None for what no read could find, or this asker may not."""
    if (kind := await reader.kind(ref.group, ref.kind)) is None:
        return None
    ref = kind.ref(ref.name, ref.namespace)
    if not is_valid_name(ref.name) or (kind.namespaced and not is_valid_name(ref.namespace)):
        return None
    read = await reader.get(ref, optional=True)
    return None if read.gap is OUT_OF_SCOPE else Stamp(kind, ref.namespace, ref.name, _version(read.obj, read.gap))


def _version(obj: Obj | None, gap: Gap | None = None) -> str:
    if obj is None:
        return gap.obstacle.name if gap else "absent"
    return f"{uid_of(obj)} {text_at(obj, 'metadata.resourceVersion')}"
