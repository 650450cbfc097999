"""The Usages that forbid deleting an object."""

import asyncio
from dataclasses import replace

from bot.core.analysis import Analysis, Link, Role
from bot.core.changes import Risk
from bot.core.findings import Evidence, Finding, Fix, Verdict
from bot.core.objects import Obj, annotations_of, condition_of, deleted_at, labels_of, namespace_of, text_at
from bot.core.reader import Reader
from bot.core.ref import Ref, controller_of
from bot.core.wording import clip, kubectl
from bot.fixes.plans import delete, plan
from bot.inspection.patience import RECONCILE
from bot.inspection.reports import current_warnings
from bot.systems.crossplane.kinds import USAGES, usage_end
from bot.systems.crossplane.status import not_ready, shared_cause, sync_error

_IN_USE = "crossplane.io/in-use"
_ATTEMPT = "usage.crossplane.io/deletion-attempt-with-policy"


def was_refused(obj: Obj) -> bool:
    """A refused deletion leaves only this annotation, which never goes."""
    return _ATTEMPT in annotations_of(obj)


async def blocked_by_usage(obj: Obj, analysis: Analysis, reader: Reader, *, wanted_gone: bool = False) -> None:
    """Adds the Usages that refuse the object's deletion."""
    if labels_of(obj).get(_IN_USE) != "true" or deleted_at(obj) or not (wanted_gone or was_refused(obj)):
        return
    findings = await _refusals(obj, analysis, reader)
    if not wanted_gone and await _has_owner(obj, reader):
        findings = [replace(finding, state=Verdict.HEALTHY) for finding in findings]
    analysis.findings += findings


async def _refusals(obj: Obj, analysis: Analysis, reader: Reader) -> list[Finding]:
    ref, served = Ref.of(obj), {kind.key for kind in await reader.kinds()}
    listings = await asyncio.gather(
        *(reader.list(k, namespace_of(obj), optional=True) for k in USAGES if k.key in served)
    )
    usages = [usage for listing in listings for usage in listing.items if usage_end(usage, "of") == ref]
    if usages or all(listing.complete for listing in listings):
        return [await _usage_finding(obj, usage, analysis, reader) for usage in usages]
    summary = f"{ref.brief} cannot be deleted: it is in use, protected by a Usage that could not be read."
    fix = Fix("Find the Usage that names it.", kubectl("", "get", "usages", "--all-namespaces"))
    return [
        Finding(
            "crossplane.deletion-blocked-by-usage",
            ref,
            summary,
            [Evidence.at(obj, "metadata.labels", f'{_IN_USE}: "true"')],
            [fix],
        )
    ]


async def _has_owner(obj: Obj, reader: Reader) -> bool:
    """Then it is the owner that knows whether the object should go."""
    owner = controller_of(obj)
    standing = (await reader.get(owner, optional=True)).obj if owner else None
    return standing is not None and not deleted_at(standing)


async def _usage_finding(obj: Obj, usage: Obj, analysis: Analysis, reader: Reader) -> Finding:
    ref, guard, user = Ref.of(obj), Ref.of(usage), usage_end(usage, "by")
    reason = text_at(usage, "spec.reason")
    why = f"it is in use by {user.brief}" if user else f'"{clip(reason, 100)}"' if reason else "it is in use"
    summary = f"{guard.brief} blocks the deletion of {ref.brief}: {why}."
    evidence = [Evidence.at(usage, "spec.of", str(ref)), Evidence.at(usage, "spec.reason")]
    advice = f"If the protection is no longer wanted, delete the Usage. {ref.brief} and its data can then be destroyed."
    fixes, state = [plan(advice, Risk.DESTRUCTIVE, delete(guard))], Verdict.FAILING
    if user:
        fixes.insert(0, Fix(f"Delete {user.brief} first, if it is no longer needed. That releases the Usage."))
        holder = await reader.get(user, optional=True)
        if holder.obj and deleted_at(holder.obj):  # An ordered deletion, which is as well as its first part.
            analysis.links.append(Link(user, Role.DEPENDENCY))
            state = Verdict.PROGRESSING
    return Finding("crossplane.deletion-blocked-by-usage", guard, summary, evidence, fixes, state)


async def analyze_usage(usage: Obj, reader: Reader) -> Analysis:
    if deleted_at(usage):  # It stays until its user is gone.
        user = usage_end(usage, "by")
        return Analysis(links=[Link(user, Role.DEPENDENCY)] if user else [])
    if condition_of(usage, "Ready").true and not sync_error(usage):
        return Analysis(note="protecting")
    if error := sync_error(usage) or next(iter(current_warnings(usage, await reader.events(usage), reader.now)), None):
        return await shared_cause(usage, f"{Ref.of(usage).brief} protects nothing yet", error, reader)
    return Analysis(findings=[not_ready(usage, reader.now, "it protects nothing yet", RECONCILE)])
