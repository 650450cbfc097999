"""The XRs that use a Composition: which revision each runs, and what their errors say of it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.findings import Evidence, Finding, Verdict
from bot.core.objects import Obj, int_at, name_of, namespace_of, text_at
from bot.core.reader import Reader, kind_of
from bot.core.wording import counted, followed_by, listed
from bot.systems.crossplane.composites.rendering import explain_result
from bot.systems.crossplane.composites.tree import Composite
from bot.systems.crossplane.compositions.function_errors import failed_step, parse_fault
from bot.systems.crossplane.compositions.pipeline import Pipeline, machinery_of
from bot.systems.crossplane.status import sync_error


async def users_of(pipeline: Pipeline, reader: Reader) -> list[Obj]:
    listing = await reader.list(await kind_of(pipeline.composite_type, reader))
    return [xr for xr in listing.items if text_at(machinery_of(xr), "compositionRef.name") == pipeline.composition.name]


def revision_of(xr: Obj) -> str:
    return text_at(machinery_of(xr), "compositionRevisionRef.name")


def render_failure(pipeline: Pipeline, revisions: Sequence[Obj], users: Sequence[Obj]) -> list[Finding]:
    """The Composition's own fault if it renders for no XR, and no XR's value is to blame. Otherwise a remark."""
    checked = [name_of(found) for found in ([pipeline.obj] if pipeline.number else revisions[:1])]
    current = [xr for xr in users if not checked or revision_of(xr) in checked]
    failures = [
        (xr, result, error) for xr in current if (error := sync_error(xr)) and (result := failed_step(error.message))
    ]
    if not failures:
        return []
    xr, (step, text), error = failures[0]
    finding, fault = explain_result(Composite(xr, pipeline, {}, ()), step, text, error), parse_fault(text)
    by_value = not finding.recognised or (fault and (fault.unset or fault.map_key or fault.by_design))
    state = Verdict.HEALTHY if by_value or len(failures) < len(current) else Verdict.FAILING
    summary = followed_by(finding.summary, f"This affects {len(failures)} of {counted(len(current), 'XR')}.")
    return [replace(finding, summary=summary, state=state, symptom=True)]


def revision_list(pipeline: Pipeline, revisions: Sequence[Obj], users: Sequence[Obj]) -> Evidence:
    by_revision: dict[str, list[str]] = {name_of(revision): [] for revision in revisions}
    for xr in users:
        name = f"{namespace_of(xr)}/{name_of(xr)}".lstrip("/")
        manual = machinery_of(xr).get("compositionUpdatePolicy") == "Manual"
        by_revision.setdefault(revision_of(xr) or "no revision yet", []).append(name + " (Manual)" * manual)
    numbers = {name_of(revision): f"{int_at(revision, 'spec.revision')}  " for revision in revisions}
    lines = (
        f"{numbers.get(revision, '')}{revision}: "
        + (f"{counted(len(names), 'XR')}, {listed(names, 6)}" if names else "unused")
        for revision, names in by_revision.items()
    )
    return Evidence(f"{pipeline.composition} revisions, newest first", "\n".join(lines))
