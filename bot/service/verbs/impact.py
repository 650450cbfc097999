"""`impact`: how bad it is, and what else fails from the same cause."""

from dataclasses import dataclass

from bot.cluster.reader import ScopedReader
from bot.core.findings import Diagnosis, Verdict
from bot.core.ref import Ref
from bot.service.answers import Debug
from bot.service.verbs import Progress
from bot.service.verbs.triage.sweep import sweep


@dataclass(frozen=True)
class Damage(Debug):
    others: tuple[Ref, ...] = ()
    """The top-level objects that have the same cause."""
    namespace: str = ""
    """Where they were looked for. Empty for all that the asker may see."""
    complete: bool = True


async def impact(diagnosis: Diagnosis, reader: ScopedReader, progress: Progress) -> Damage:
    if (cause := diagnosis.cause) is None or diagnosis.verdict is not Verdict.FAILING:
        return Damage(diagnosis)
    # A host, an image or a shared object may take down any namespace.
    namespace = (
        diagnosis.target.namespace if cause.object.namespace == diagnosis.target.namespace and not cause.key else ""
    )
    swept, own = await sweep([namespace], reader, progress), {node.ref for node in diagnosis.tree.walk()}
    alike = (
        group for group in swept.sections[Verdict.FAILING] if group.cause and group.cause.identity == cause.identity
    )
    above = swept.lineage.ancestors(diagnosis.target) if diagnosis.target in swept.walk.objects else set()
    others = tuple(ref for group in alike for ref in group.objects if ref not in own | above)
    return Damage(diagnosis, others, namespace, complete=not (swept.unread or reader.session.exhausted))
