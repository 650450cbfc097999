"""A managed resource: one thing in a cloud, and its provider's word on it."""

import asyncio
import re
from dataclasses import replace
from datetime import datetime

from bot.causes.cause import Cause
from bot.causes.clouds import unwrap
from bot.causes.explain import explain_rejection
from bot.core.analysis import Analysis, Link, Role
from bot.core.changes import Risk
from bot.core.findings import Evidence, Finding, Fix, Verdict
from bot.core.objects import Obj, annotations_of, condition_of, deleted_at, map_at, text_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import clip, duration, listed
from bot.fixes.grants import MANAGING
from bot.fixes.plans import annotate, ask_for, by_hand, edit, nested, plan
from bot.inspection.patience import CLOUD, RECONCILE, overdue
from bot.inspection.reports import Report, current_warnings
from bot.systems.crossplane.composites.fields import blank_for
from bot.systems.crossplane.connection import secret_conflict
from bot.systems.crossplane.controllers import provider_of
from bot.systems.crossplane.managed.cloud import explain_provider_error
from bot.systems.crossplane.managed.inputs import fields_quoted, input_secret_missing
from bot.systems.crossplane.managed.login import explain_login
from bot.systems.crossplane.managed.references import explain_reference
from bot.systems.crossplane.managed.upkeep import analyze_ready
from bot.systems.crossplane.status import is_unseen, shared_cause, sync_error, unready_for, without_archive

_ATTEMPTS = {"create": "be created", "update": "be updated", "delete": "be deleted", "destroy": "be deleted"}
_NOT_IN_THE_SPEC = (
    "crossplane.cloud-api-disabled",
    "crossplane.cloud-credentials",
    "crossplane.cloud-permission-denied",
    "crossplane.cloud-resource-protected",
    "crossplane.cloud-quota",
)
_DETAIL_FIELDS = 25


async def analyze_managed(resource: Obj, reader: Reader) -> Analysis:
    analysis = await _judge(resource, reader)
    if observed := _scalars(resource)[:_DETAIL_FIELDS]:
        lines = (f"{key}: {clip(value, 120)}" for key, value in observed)
        analysis.details.append(Evidence.at(resource, "status.atProvider", "\n".join(lines)))
    return analysis


def _scalars(resource: Obj) -> list[tuple[str, str]]:
    fields = map_at(resource, "status.atProvider").items()
    return [(key, str(value)) for key, value in fields if isinstance(value, str | int | float) and value != ""]


async def _judge(resource: Obj, reader: Reader) -> Analysis:
    # upjet runs its calls in the background, and Synced can be True while the last one failed.
    if error := sync_error(resource) or sync_error(resource, "LastAsyncOperation"):
        return await _explain(resource, error, reader)
    if deleted_at(resource):
        return Analysis()
    if condition_of(resource, "Ready").true and not is_unseen(resource):
        return await analyze_ready(resource, reader)
    events, provider = await asyncio.gather(reader.events(resource), provider_of(resource, reader))
    readable = (event | {"message": without_archive(text_at(event, "message"))} for event in events)
    if warnings := current_warnings(resource, readable, reader.now):
        return await _explain(resource, warnings[0], reader)
    if is_unseen(resource):
        return Analysis()
    links = [Link(provider, Role.MACHINERY)] if provider else []
    waiting = _waiting(resource, reader.now)
    note = "creating" if waiting.rule == "crossplane.creating" else "unavailable"
    return Analysis(Verdict.PROGRESSING, note, links=links, otherwise=[waiting])


async def _explain(resource: Obj, error: Report, reader: Reader) -> Analysis:
    if re.search(r"cannot resolve references|referenced field was empty", error.message):
        return await explain_reference(resource, error, reader)
    if conflict := await secret_conflict(resource, error, reader):
        return Analysis(note="no connection secret", findings=[conflict])
    attempt = re.match(r"(?:async )?(\w{1,10}) failed", error.message)
    lead = f"{Ref.of(resource).brief} cannot {_ATTEMPTS.get(attempt[1] if attempt else '', 'sync')}"
    if missing := await input_secret_missing(resource, lead, error, reader):
        return Analysis(note="not synced", findings=[missing])
    # Helm's and Kubernetes' providers may be speaking of another cluster, so nothing is checked against this one.
    if refusal := await explain_rejection(error.message, resource, None, MANAGING):
        return Analysis(note="not synced", findings=[refusal.finding(Ref.of(resource), lead, error.evidence)])
    cause = explain_provider_error(error.message)
    # Empty credentials fail in many words, so any error but the cloud's own answer puts them in doubt.
    doubtful = not cause or cause.rule == "crossplane.cloud-credentials" or error.message.startswith("connect failed")
    if doubtful and (analysis := await explain_login(resource, lead, error, cause, reader)):
        return analysis
    if cause:
        return Analysis(note="not synced", findings=[_finding(resource, lead, cause, error)])
    return replace(await shared_cause(resource, lead, error, reader, str(unwrap(error.message))), note="not synced")


def _finding(resource: Obj, lead: str, cause: Cause, error: Report) -> Finding:
    ref, (first, *others) = Ref.of(resource), cause.fixes
    if cause.rule == "crossplane.cloud-error" and (fields := fields_quoted(resource, cause.problem)):
        first = Fix(f"Correct {listed(fields, 3, 'or')}, whose value the error names.")
    if cause.rule == "crossplane.create-unconfirmed":
        first = plan(first.text, Risk.DISRUPTIVE, annotate(ref, "crossplane.io/external-create-pending", None))
    elif cause.rule in _NOT_IN_THE_SPEC:
        first = first._replace(command=ref.kubectl("describe"))
    elif cause.rule != "crossplane.name-invalid":
        first = _in_spec(resource, first, cause)
    if cause.rule == "crossplane.external-resource-missing" and (
        name := annotations_of(resource).get("crossplane.io/external-name")
    ):
        lead += f" with {clip(name, 80)}"
    # Resources of one kind that fail in the same words have one cause.
    key = f"{ref.group} {ref.kind} {cause.problem.replace(ref.name, '')}"
    return cause._replace(fixes=[first, *others], key=key).finding(ref, lead, error.evidence)


def _in_spec(resource: Obj, advice: Fix, cause: Cause) -> Fix:
    """With a command, where the error points at one field."""
    ref, inputs = Ref.of(resource), map_at(resource, "spec.forProvider")
    if (back := re.fullmatch(r'Set (\w+) back to "(.*)"\.', advice.text)) and isinstance(inputs.get(back[1]), str):
        return edit(ref, advice.text.rstrip("."), nested(f"spec.forProvider.{back[1]}", back[2]), Risk.SAFE)
    if cause.rule == "crossplane.cloud-error" and len(fields := fields_quoted(resource, cause.problem)) == 1:
        return ask_for(
            ref, f"Correct {fields[0]}, whose value the error names,", fields[0], blank_for(resource, fields[0])
        )
    return by_hand(ref, advice.text)


def _waiting(resource: Obj, now: datetime) -> Finding:
    """Synced, but not Ready: the cloud's own state says whether to wait."""
    ref, ready, span = Ref.of(resource), condition_of(resource, "Ready"), unready_for(resource, now)
    states = [(key, value) for key, value in _scalars(resource) if re.search(r"(?i)(?:status|state|phase)$", key)]
    reported = " ".join(value for _, value in states[:2]) or ready.message
    says = f"; the provider reports {clip(reported, 120)}" if reported else ""
    evidence = (
        [Evidence.of_condition(resource, ready)] if ready.status else [Evidence.at(resource, "status", "no Ready")]
    )
    evidence += [Evidence.at(resource, f"status.atProvider.{key}", value) for key, value in states[:2]]
    look = Fix("Look at the resource in the cloud's console: its events say more.", ref.kubectl("describe"))
    broken = re.search(r"(?i)fail|error|incompatible|inaccessible|degraded|full|stopped", reported)
    if ready.reason != "Unavailable" and not broken:
        state = overdue(span, CLOUD)
        if state is Verdict.FAILING:
            summary = f"{ref.brief} is stuck creating: it is not Ready after {duration(span)}, with no error{says}."
            return Finding("crossplane.creating", ref, summary, evidence, [look])
        summary = f"{ref.brief} is still being created, for {duration(span)} now, with no error{says}."
        fix = Fix("Wait: databases and clusters often take 10 to 40 minutes.")
        return Finding("crossplane.creating", ref, summary, evidence, [fix], state, key=f"{ref.group} {ref.kind}")
    in_transit = re.search(r"(?i)ing\b|in.progress|ing-", reported)
    state = Verdict.FAILING if broken else overdue(span, CLOUD if in_transit else RECONCILE)
    summary = f"{ref.brief} exists, but has been unavailable for {duration(span)}{says}."
    return Finding("crossplane.unavailable", ref, summary, evidence, [look], state)
