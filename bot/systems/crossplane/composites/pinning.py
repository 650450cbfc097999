"""An XR that stays on an old revision of its Composition."""

from bot.core.analysis import Analysis, Obstruction
from bot.core.changes import Risk
from bot.core.findings import Evidence, Finding, Verdict
from bot.core.objects import condition_of
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.fixes.plans import patch, plan, set_field
from bot.systems.crossplane.composites.tree import Composite
from bot.systems.crossplane.compositions.function_errors import failed_step
from bot.systems.crossplane.compositions.pipeline import Pipeline, machinery_of, machinery_path, may_lag, revisions_of

_OF_THE_PIPELINE = ("crossplane.function-missing", "crossplane.kind-not-activated")


async def newer_revision(composite: Composite, reader: Reader) -> Pipeline | None:
    if not (may_lag(composite.xr) and composite.pipeline.number):
        return None
    revisions = (await revisions_of(composite.composition, reader)).items
    return next(
        (newest for newest in map(Pipeline.of, revisions[:1]) if newest.number > composite.pipeline.number), None
    )


def pinned(composite: Composite, newer: Pipeline) -> Finding:
    """No fault in itself: pinning is a choice."""
    xr, path, revision = composite.xr, machinery_path(composite.xr), Ref.of(newer.obj).name
    manual = machinery_of(xr).get("compositionUpdatePolicy") == "Manual"
    summary = (
        f"{composite.author.brief} is pinned to old revision {composite.pipeline.number} by "
        f"{'compositionUpdatePolicy Manual' if manual else 'its compositionRevisionSelector'}; "
        f"revision {newer.number} is newer."
    )
    advice = f"Move it to revision {newer.number}. Compare the two first: a revision can change or delete resources."
    field, author = f"{path}.compositionRevisionRef.name", composite.author
    fix = plan(advice, Risk.DISRUPTIVE, set_field(author, field, revision) if manual else patch(author, None))
    return Finding("crossplane.revision-pinned", author, summary, [Evidence.at(xr, field)], [fix], Verdict.HEALTHY)


def blame_the_pin(analysis: Analysis, composite: Composite, newer: Pipeline) -> None:
    """A pinned XR gets no correction of its Composition, so a fault there is first of all the pin's."""
    pin, failed = pinned(composite, newer), failed_step(condition_of(composite.xr, "Synced").message)
    if not failed:
        analysis.obstruction = Obstruction(pin, frozenset(_OF_THE_PIPELINE), frozenset([composite.composition]))
    elif newer.step(failed[0]) != composite.pipeline.step(failed[0]):  # Or else the newer revision would fail alike.
        analysis.obstruction = Obstruction(pin)
