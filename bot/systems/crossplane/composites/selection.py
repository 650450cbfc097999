"""Which Composition and revision an XR gets, and why it gets none or an old one."""

from collections.abc import Sequence

from bot.causes.missing import missing_object
from bot.core.changes import Input, Risk
from bot.core.findings import Evidence, Finding, Fix
from bot.core.objects import Obj, labels_of, map_at, name_of, text_at
from bot.core.reader import Reader
from bot.core.selectors import Selector
from bot.core.wording import kubectl, listed, near_matches
from bot.fixes.plans import ask_for, by_hand, edit, nested, plan, set_field
from bot.inspection.reports import Report
from bot.systems.crossplane.composites.fields import ask_author
from bot.systems.crossplane.composites.tree import Composite
from bot.systems.crossplane.compositions.pipeline import Pipeline, machinery_of, machinery_path, revisions_of
from bot.systems.crossplane.kinds import COMPOSITION
from bot.systems.crossplane.status import outdated, sighting

_LIST = kubectl("", "get", COMPOSITION.resource, "--show-labels")


async def explain_selection(composite: Composite, error: Report, reader: Reader) -> Finding | None:
    if not (seen := sighting("selection", error.message)):
        return None
    if seen.signature.rule == "crossplane.no-matching-composition":
        return await _no_match(composite, error, reader)
    if seen.signature.rule == "crossplane.composition-incompatible":
        return _incompatible(composite, error)
    if seen("unmatched"):  # Crossplane has read the Composition by then.
        return await _no_revision(composite, error, reader)
    missing = await _composition_missing(composite, error, reader, claimed=bool(seen("composition")))
    if missing or seen.signature.rule == "crossplane.composition-missing":
        return missing
    return await _no_revision(composite, error, reader)


async def _no_match(composite: Composite, error: Report, reader: Reader) -> Finding:
    xr, author = composite.xr, composite.author
    wanted = map_at(machinery_of(xr), "compositionSelector.matchLabels")
    listing = await reader.list(COMPOSITION)
    of_kind = [found for found in listing.items if Pipeline.of(found).composite_type.kind == xr["kind"]]
    fitting = [found for found in of_kind if Pipeline.of(found).composite_type.api_version == xr["apiVersion"]]
    if matching := [found for found in fitting if Selector.of(wanted).matches(labels_of(found))]:
        return outdated(composite.ref, error, f"Composition {name_of(matching[0])} matches by now")
    if fitting:
        return _wrong_labels(composite, wanted, fitting, error)
    if of_kind:
        other = Pipeline.of(of_kind[0])
        summary = (
            f"No Composition matches {composite.ref.brief}: it is {xr['apiVersion']}, but the compositeTypeRef of "
            f"{other.composition.brief} names {other.composite_type.api_version}."
        )
        fix = Fix(f"compositeTypeRef cannot be changed: create a Composition for {xr['apiVersion']}.", _LIST)
        return Finding("crossplane.composition-incompatible", other.composition, summary, [error.evidence], [fix])
    labelled = f" and the labels {Selector.of(wanted)}" if wanted else ""
    summary = (
        f"No Composition matches {author.brief}: none has compositeTypeRef {xr['kind']} ({xr['apiVersion']}){labelled}."
    )
    fix = Fix(f"Install a Composition for {xr['kind']}, or the Configuration that brings it.", _LIST)
    return Finding("crossplane.no-matching-composition", author, summary, [error.evidence], [fix])


def _wrong_labels(composite: Composite, wanted: Obj, offered: Sequence[Obj], error: Report) -> Finding:
    author, field = composite.author, f"{machinery_path(composite.xr)}.compositionSelector.matchLabels"
    unmet = {key: value for key, value in wanted.items() if all(labels_of(c).get(key) != value for c in offered)}
    unmet = unmet or wanted
    offers = listed(f"{_labels_among(found, unmet)} ({name_of(found)})" for found in offered)
    summary = (
        f"No Composition matches the selector of {author.brief}: it asks for {Selector.of(unmet)}. On offer: {offers}."
    )
    evidence = [
        Evidence.at(composite.xr, field, str(Selector.of(wanted))),
        *(Evidence.at(found, "metadata.labels", _labels_among(found, wanted)) for found in offered[:5]),
        error.evidence,
    ]
    fixes = [by_hand(author, f"Change {field} to labels on offer, or label a Composition.")]
    if len(unmet) == 1 and (
        values := [labels_of(one)[key] for one in offered for key in unmet if key in labels_of(one)]
    ):
        blank = Input.among("VALUE", f"A value of {listed(unmet)} that is on offer", values)
        fixes = [
            edit(
                author,
                "Select a Composition that is on offer",
                nested(field, dict.fromkeys(unmet, blank.blank)),
                Risk.SAFE,
                [blank],
            )
        ]
    if meant := _labels_meant(wanted, offered):
        changed = {key: value for key, value in meant.items() if value != wanted[key]}
        fixes.insert(
            0, plan(f"If {Selector.of(changed)} is meant, select it.", Risk.SAFE, set_field(author, field, changed))
        )
    return Finding("crossplane.no-matching-composition", author, summary, evidence, fixes)


def _labels_meant(wanted: Obj, offered: Sequence[Obj]) -> Obj:
    """The labels of the one Composition that a slip of spelling would match."""
    offers = ({key: str(labels_of(found).get(key, "")) for key in wanted} for found in offered)
    close = [
        offer
        for offer in offers
        if all(value == wanted[key] or near_matches(str(wanted[key]), [value]) for key, value in offer.items())
    ]
    return close[0] if len(close) == 1 else {}


def _labels_among(obj: Obj, keys: Obj) -> str:
    labels = labels_of(obj)
    return ", ".join(f"{key}={labels[key]}" if key in labels else f"no {key} label" for key in sorted(keys))


def _incompatible(composite: Composite, error: Report) -> Finding:
    wanted = composite.pipeline.composite_type
    made_for = f"is for {wanted.kind} ({wanted.api_version})" if wanted.kind else "names another kind or version"
    summary = (
        f"{composite.composition.brief} is not compatible with {composite.ref.brief} ({composite.ref.api_version}): "
        f"its compositeTypeRef {made_for}."
    )
    fix = ask_author(
        composite,
        f"{machinery_path(composite.xr)}.compositionRef.name",
        f"Point compositionRef at a Composition for {composite.ref.kind}",
    )
    return Finding("crossplane.composition-incompatible", composite.author, summary, [error.evidence], [fix])


async def _composition_missing(composite: Composite, error: Report, reader: Reader, *, claimed: bool) -> Finding | None:
    wanted = composite.pipeline.composition
    read = await reader.get(wanted)
    if not wanted.name or not (read.absent or claimed):
        return None
    if read.obj:
        return outdated(composite.ref, error, f"{wanted.brief} exists by now")
    field = f"{machinery_path(composite.xr)}.compositionRef.name"
    author = (await reader.get(composite.author, optional=True)).obj or composite.xr
    finding = await missing_object(reader, "crossplane.composition-missing", wanted, author, field)
    return finding.extended(evidence=[error.evidence])


async def _no_revision(composite: Composite, error: Report, reader: Reader) -> Finding:
    fields, author = machinery_of(composite.xr), composite.author
    wanted = map_at(fields, "compositionRevisionSelector.matchLabels")
    revisions = (await revisions_of(composite.composition, reader)).items
    if wanted and "no compatible" in error.message:
        problem = f"matches its compositionRevisionSelector, {Selector.of(wanted)}"
        offers = [_labels_among(found, wanted) for found in revisions]
    else:
        problem = f"is named {text_at(fields, 'compositionRevisionRef.name')}, which it is pinned to"
        offers = [name_of(found) for found in revisions]
    summary = f"{author.brief} has no CompositionRevision: none of {composite.composition.brief} {problem}."
    summary += f" On offer: {listed(offers, 3)}." if offers else ""
    path, of = machinery_path(composite.xr), f"of {composite.composition.brief}"
    if wanted and "no compatible" in error.message:
        newest = {key: labels_of(revisions[0]).get(key) for key in wanted} if revisions else {}
        body = nested(f"{path}.compositionRevisionSelector", {"matchLabels": newest} if any(newest.values()) else None)
        labelled = f" ({_labels_among(revisions[0], wanted)})" if revisions else ""
        fix = edit(author, f"Select the newest revision {of}{labelled}", body, Risk.DISRUPTIVE)
    else:
        blank = Input("REVISION", f"A revision {of}", tuple(offers), next(iter(offers), None))
        fix = ask_for(author, "Pin it to a revision that exists", f"{path}.compositionRevisionRef.name", blank)
    return Finding("crossplane.revision-missing", author, summary, [error.evidence], [fix])
