"""A Namespace that stays Terminating, and the object or the API that holds it."""

import asyncio
import re
from collections.abc import Sequence

from bot.causes.explain import explain_rejection
from bot.core.analysis import Analysis, Link
from bot.core.changes import Risk
from bot.core.findings import Evidence, Finding, Fix, about
from bot.core.objects import Condition, Obj, condition_of, deleted_at, name_of, text_at, texts_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import duration, kubectl, listed
from bot.fixes.plans import plan, set_field
from bot.inspection import patience
from bot.inspection.groups import is_built_in
from bot.inspection.reports import Report

_REMAINING = r"([a-z0-9-]{1,63})\.([a-z0-9.-]{0,253}) has \d+ resource instances"
_FAILURES = ("NamespaceDeletionDiscoveryFailure", "NamespaceDeletionContentFailure")
_MOST_HELD = 10


async def analyze_namespace(namespace: Obj, reader: Reader) -> Analysis:
    if not deleted_at(namespace):
        return Analysis(note=text_at(namespace, "status.phase"))
    ref = Ref.of(namespace)
    for failure in (found for name in _FAILURES if (found := condition_of(namespace, name)).true):
        said, lead = Report.of_condition(namespace, failure), f"{ref.brief} is stuck terminating"
        if cause := await explain_rejection(said.message, namespace, reader):
            return cause.analysis(ref, lead, said.evidence)
    remaining = await _remaining(namespace, reader)
    analysis = Analysis(note="Terminating")
    for held in sorted(remaining, key=lambda obj: not _foreign_finalizers(obj))[:_MOST_HELD]:
        # An operator's object may have a better way out than to lose its finalizer.
        links = [Link(Ref.of(held))] * (not is_built_in(Ref.of(held).group) or not _foreign_finalizers(held))
        analysis.links += links
        analysis.findings += [_held_by(namespace, held, links, reader)] if _foreign_finalizers(held) else []
    if not remaining and (finalizers := condition_of(namespace, "NamespaceFinalizersRemaining")).true:
        analysis.findings.append(_held_unseen(namespace, finalizers, reader))
    return analysis


async def _remaining(namespace: Obj, reader: Reader) -> list[Obj]:
    named = re.findall(_REMAINING, condition_of(namespace, "NamespaceContentRemaining").message)
    kinds = (kind for kind in await reader.kinds() if (kind.plural, kind.group) in named)
    listings = await asyncio.gather(*(reader.list(kind, name_of(namespace)) for kind in kinds))
    return [item for listing in listings for item in listing.items]


def _foreign_finalizers(obj: Obj) -> list[str]:
    """Kubernetes removes its own as soon as what they wait for has gone."""
    own = ("kubernetes.io/", "batch.kubernetes.io/", "foregroundDeletion", "orphan")
    return [name for name in texts_at(obj, "metadata.finalizers") if not name.startswith(own)]


def _held_by(namespace: Obj, held: Obj, links: Sequence[Link], reader: Reader) -> Finding:
    ref, finalizers = Ref.of(held), _foreign_finalizers(held)
    waited, names = patience.elapsed(deleted_at(namespace), reader.now), listed(finalizers, 2)
    summary = (
        f"{Ref.of(namespace).brief} has been terminating for {duration(waited)}: "
        f"{ref.brief} is held by the finalizer {names}, which its controller has not removed."
    )
    kept = [name for name in texts_at(held, "metadata.finalizers") if name not in finalizers]
    text = f"If the controller behind {names} is gone, remove the finalizer. Warning: that skips its clean-up."
    fix = plan(text, Risk.DESTRUCTIVE, set_field(ref, "metadata.finalizers", kept or None, direct=True))
    return Finding(
        "workloads.namespace-held",
        ref,
        summary,
        [Evidence.at(held, "metadata.finalizers", ", ".join(finalizers))],
        [fix],
        patience.overdue(waited, patience.RECONCILE),
        explained_by=tuple(link.ref for link in links),
        effect=f"That keeps {Ref.of(namespace).brief} terminating.",
    )


def _held_unseen(namespace: Obj, finalizers: Condition, reader: Reader) -> Finding:
    remaining = condition_of(namespace, "NamespaceContentRemaining")
    resources = ",".join(f"{plural}.{group}".rstrip(".") for plural, group in re.findall(_REMAINING, remaining.message))
    fix = Fix("Find the objects that hold these finalizers.", kubectl(name_of(namespace), "get", resources or "all"))
    evidence = [Evidence.of_condition(namespace, found) for found in (finalizers, remaining)]
    state = patience.overdue(patience.elapsed(deleted_at(namespace), reader.now), patience.RECONCILE)
    says, quote = "is held by finalizers of objects that kubewhy cannot read", finalizers.message.partition(": ")[2]
    return about(namespace, "workloads.namespace-held", says, evidence, fix, quote=quote, state=state)
