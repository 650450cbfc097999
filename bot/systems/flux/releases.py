"""A HelmRelease: its values, a release that failed, was rolled back or given up, and drift."""

import re
from dataclasses import replace
from datetime import datetime

from bot.causes.deployed import Aftermath, aftermath, hook_failed, lost
from bot.causes.manifests import Delivery, explain_delivery
from bot.causes.messages import captured
from bot.causes.values import setting_all, values_behind
from bot.core.analysis import Analysis, Remark
from bot.core.changes import Risk
from bot.core.findings import Evidence, Finding, about
from bot.core.kinds import DEPLOYMENT, JOB
from bot.core.management import is_projection
from bot.core.objects import Obj, annotations_of, condition_of, name_of, namespace_of, text_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.selectors import Selector
from bot.core.wording import listed
from bot.fixes.plans import edit, nested, nudge, plan
from bot.inspection.inventory import is_remote, labelled, link_to, link_to_hook, listed_in, named_in
from bot.inspection.reports import Report
from bot.systems.flux.kinds import FORCE, RELEASE, REQUESTED, RESET
from bot.systems.flux.lifecycle import in_progress
from bot.systems.flux.references import destination_of
from bot.systems.flux.tenants import with_tenant_rights
from bot.systems.flux.values import setter, unresolved

_WAITED = r"timeout waiting|timed out waiting|deadline exceeded|context deadline|failed early due to stalled|not ready"


async def analyze_release(obj: Obj, reader: Reader) -> Analysis:
    ref, ready, released = Ref.of(obj), condition_of(obj, "Ready"), condition_of(obj, "Released")
    if ready.true:
        return await _drift(obj, reader)
    # A rollback that succeeded hides the error from Ready.
    failed = released if released.false and ready.reason.endswith(("Succeeded", "Progressing")) else ready
    if not failed.false:
        return await _with_unlisted(obj, Analysis(findings=[in_progress(obj, ready)]), reader)
    error = Report.of_condition(obj, failed)
    if ready.reason == "ValuesError" and (found := await unresolved(obj, error.message, reader)):
        return Analysis(findings=[found.extended(evidence=[error.evidence])])
    text = re.sub(r"^Helm \w+ failed for release \S+ with chart \S+: ", "", error.message)
    lead = f"{ref.brief} cannot {'upgrade' if failed.reason == 'UpgradeFailed' else 'install'}"
    delivery = Delivery(obj, None if is_remote(obj) else reader, destination_of(obj), set_value=setter(obj))
    if cause := await explain_delivery(text, delivery):
        analysis = (await with_tenant_rights(cause, obj, text, reader)).analysis(ref, lead, error.evidence)
        if cause.outdated and condition_of(obj, "Stalled").true:
            analysis.findings = [_given_up(obj, error, cause.problem, reader.now)]
        return analysis
    found = error.unrecognised("flux.unrecognised", ref, lead, quote=text)
    if is_remote(obj) or not re.search(f"{_WAITED}|hooks? failed|(?:pre|post)-(?:install|upgrade)", text):
        return Analysis(findings=[found])
    return await _not_ready(obj, Analysis(findings=[replace(found, symptom=True)]), error, text, reader)


async def _not_ready(obj: Obj, analysis: Analysis, error: Report, text: str, reader: Reader) -> Analysis:
    awaited, phase = await named_in(text, reader), captured(r"((?:pre|post)-(?:install|upgrade)|\btest)", text)
    awaited += [JOB.ref(name, destination_of(obj)) for name in re.findall(r"job (\S{1,253}) failed", text)]
    analysis.links += map(link_to_hook if phase else link_to, awaited)
    if phase and awaited:
        analysis.findings = [hook_failed(obj, awaited[0], phase, text, error.evidence)]
        analysis.remark = Remark(f"That is the {phase} hook {awaited[0].brief}.")
    elif condition_of(obj, "Remediated").true:
        workloads = [ref for ref in awaited or listed_in(obj) if ref.group == DEPLOYMENT.group]
        reasons = [after for ref in workloads[:5] if (after := await aftermath(ref, reader))]
        analysis.findings += [_with_old_values(obj, after).extended(evidence=[error.evidence]) for after in reasons[:1]]
    elif condition_of(obj, "Stalled").true:
        analysis.if_recovered = _given_up(obj, error, "all that it deployed is healthy now", reader.now)
    return await _with_unlisted(obj, analysis, reader)


async def _with_unlisted(obj: Obj, analysis: Analysis, reader: Reader) -> Analysis:
    """The inventory is that of the last release which succeeded."""
    if not is_remote(obj) and not is_projection(obj):
        marks = {f"{RELEASE.group}/name": name_of(obj), f"{RELEASE.group}/namespace": namespace_of(obj)}
        found = await labelled(destination_of(obj), Selector.of(marks), reader)
        analysis.links += [link_to(Ref.of(one)) for one in found.items if "helm.sh/hook" not in annotations_of(one)]
        analysis.blind = bool(analysis.if_recovered) and not (found.complete or found.items or listed_in(obj))
    return analysis


def _with_old_values(obj: Obj, after: Aftermath) -> Finding:
    values, _ = values_behind(after.swaps, obj, "spec.values")
    if not values or any(fix.is_ready for fix in after.finding.fixes):
        return after.finding
    names = listed(f"{path.removeprefix('spec.values.')} back to {value}" for path, value in values.items())
    fix = edit(Ref.of(obj), f"Set {names}, as it runs now,", setting_all(values), Risk.SAFE)
    return replace(after.finding, fixes=[fix, *after.finding.fixes])


def _given_up(obj: Obj, error: Report, change: str, now: datetime) -> Finding:
    says = f"has used up its retries and given up, although {change}. A plain reconcile does not try again"
    fix = plan(
        "Reset its count of failures, so that it tries again.", Risk.SAFE, nudge(Ref.of(obj), now, REQUESTED, RESET)
    )
    return about(obj, "flux.given-up", says, [error.evidence], fix)


async def _drift(obj: Obj, reader: Reader) -> Analysis:
    ref, drifted = Ref.of(obj), condition_of(obj, "Drifted")
    repairs = text_at(obj, "spec.driftDetection.mode") == "enabled"
    again = plan(
        "Have it upgrade once, which restores that.", Risk.DISRUPTIVE, nudge(ref, reader.now, REQUESTED, FORCE)
    )
    until = (
        "until its next run brings that back" if repairs else "and does not restore it, since drift detection is off"
    )
    findings = await lost(obj, listed_in(obj), reader, again, until)
    if drifted.true and not findings and not repairs:
        body, says = (
            nested("spec.driftDetection.mode", "enabled"),
            "is Ready, but what it deployed has been changed (drift)",
        )
        mend = edit(
            ref,
            "Have it undo such changes",
            body,
            Risk.DISRUPTIVE,
            warning="Put any that should stay in its values first.",
        )
        findings = [
            about(obj, "flux.drifted", says, [Evidence.of_condition(obj, drifted)], mend, quote=drifted.message)
        ]
    return Analysis(findings=findings)
