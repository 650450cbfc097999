"""A Certificate. Its Ready judges only the Secret, so a renewal can be stuck under it."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.causes.messages import captured
from bot.causes.missing import TLS_KEYS
from bot.causes.writers import SecretWriter
from bot.core.analysis import Analysis, Remark
from bot.core.changes import Change, Input, Risk
from bot.core.findings import Evidence, Finding, Fix, Lack, Verdict, about
from bot.core.objects import (
    Obj,
    annotations_of,
    condition_of,
    created_at,
    int_at,
    name_of,
    namespace_of,
    text_at,
    time_at,
)
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import clock, day, duration, kubectl, listed
from bot.fixes.plans import ask_for, plan, retry
from bot.inspection import patience
from bot.inspection.reports import Report
from bot.systems.certmanager.chain import issuer_of, owned
from bot.systems.certmanager.errors import explained
from bot.systems.certmanager.issuers import check_issuer
from bot.systems.certmanager.kinds import CERTIFICATE, REQUEST
from bot.systems.certmanager.lifecycle import has_expired

_FIRST_BACK_OFF, _LONGEST_BACK_OFF = timedelta(hours=1), timedelta(hours=32)
# No change of the issuer's settings mends these.
_ABOUT_THE_NAMES = "rejectedIdentifier|rateLimited"


async def analyze_certificate(obj: Obj, reader: Reader) -> Analysis:
    ready, issuing, now = condition_of(obj, "Ready"), condition_of(obj, "Issuing"), reader.now
    if not ready.status and not issuing.status:
        return Analysis()
    if ready.reason == "IncorrectCertificate":
        return Analysis(note=ready.reason, findings=[await _conflict(obj, reader)])
    analysis, renewal = await check_issuer(obj, reader), time_at(obj, "status.renewalTime") if created_at(obj) else None
    is_due = bool(renewal and renewal <= now) or has_expired(obj, now)
    cost = _cost(obj, now, is_due=is_due or issuing.true)
    if is_due or issuing.true or not ready.true:
        analysis.note = "renewing" if ready.true else ready.reason
        await _follow_attempt(obj, analysis, reader)
    analysis.findings = [found.extended(cost) for found in analysis.findings]
    analysis.remark = Remark(cost)
    return analysis


def _cost(obj: Obj, now: datetime, *, is_due: bool) -> str:
    end, name = time_at(obj, "status.notAfter"), Ref.of(obj).brief
    if has_expired(obj, now):
        return f"{name} expired {duration(now - end)} ago." if end else f"{name} has expired."
    if not end or not condition_of(obj, "Ready").true:
        return ""
    return f"{name} {'cannot' if is_due else 'will not'} be renewed, and expires in {duration(end - now)}."


async def _follow_attempt(obj: Obj, analysis: Analysis, reader: Reader) -> None:
    issuing, ref = condition_of(obj, "Issuing"), Ref.of(obj)
    failed = None if issuing.true else time_at(obj, "status.lastFailureTime")
    revision, listing = str(int_at(obj, "status.revision") + 1), await owned(obj, REQUEST, reader)
    requests = [
        one
        for one in listing.items
        if annotations_of(one).get("cert-manager.io/certificate-revision", revision) == revision
    ][:1]
    if failed:
        analysis.retries = [retry(ref, "status.lastFailureTime", None)._replace(subresource="status")]
    if failed and not analysis.findings and await _is_mended(obj, failed, reader):
        analysis.findings.append(_backing_off(obj, failed, analysis.retries[0]))
        return
    analysis.adopt(listing._replace(items=requests), named=False)
    if failed and not requests:
        error = Report.of_condition(obj, issuing)
        analysis.findings += (await explained(error, obj, f"{ref.brief} cannot be issued", reader)).findings
    elif not analysis.findings:
        analysis.findings.append(_waiting(obj, reader.now))


def _waiting(obj: Obj, now: datetime) -> Finding:
    ready, issuing = condition_of(obj, "Ready"), condition_of(obj, "Issuing")
    said = issuing if issuing.status else ready
    began = issuing.since if issuing.true else time_at(obj, "status.renewalTime") if ready.true else ready.since
    waited = patience.elapsed(began, now) if created_at(obj) else timedelta()
    is_lost = has_expired(obj, now) or (not issuing.true and not ready.true and ready.reason != "RequestChanged")
    state = Verdict.FAILING if is_lost or issuing.false else patience.overdue(waited, patience.RUN)
    says = "is being issued" if state is Verdict.PROGRESSING else "has not been issued"
    look = Fix(
        "Follow its current attempt.", kubectl(namespace_of(obj), "get", "certificaterequests,orders,challenges")
    )
    rule, evidence = (
        "certmanager.issuing" if state is Verdict.PROGRESSING else "certmanager.not-issued",
        [Evidence.of_condition(obj, said)],
    )
    return about(obj, rule, says, evidence, look, quote=said.message, state=state, symptom=True)


async def _is_mended(obj: Obj, failed: datetime, reader: Reader) -> bool:
    """An issuer's Ready need not flip, but its controller writes the status again after each change."""
    issuer, error = (await reader.get(issuer_of(obj), optional=True)).obj, condition_of(obj, "Issuing").message
    if not issuer or not (ready := condition_of(issuer, "Ready")).true or re.search(_ABOUT_THE_NAMES, error):
        return False
    if profile := captured(r"advertise a profile with name (\S+)", error):
        return profile != text_at(issuer, "spec.acme.profile")
    return any(at and at > failed for at in (ready.since, *(write.at for write in reader.writes(issuer))))


def _backing_off(obj: Obj, failed: datetime, end_it: Change) -> Finding:
    attempts = min(max(int_at(obj, "status.failedIssuanceAttempts"), 1), 6)
    due = failed + min(_FIRST_BACK_OFF * 2 ** (attempts - 1), _LONGEST_BACK_OFF)
    says = (
        f"failed at {clock(failed)}. {issuer_of(obj).brief} has changed since, "
        f"but cert-manager is backing off, and will not try again before {day(due)}"
    )
    fix = plan("End the back-off by clearing lastFailureTime. An annotation does not end it.", Risk.SAFE, end_it)
    return about(obj, "certmanager.backing-off", says, [Evidence.of_condition(obj, condition_of(obj, "Issuing"))], fix)


async def _conflict(obj: Obj, reader: Reader) -> Finding:
    ref, secret, ready = Ref.of(obj), text_at(obj, "spec.secretName"), condition_of(obj, "Ready")
    others = [one for one in (await reader.list(CERTIFICATE, ref.namespace, optional=True)).items if Ref.of(one) != ref]
    rivals = [name_of(one) for one in others if _secret_of(one) == secret]
    holder = next(iter(rivals), "") or captured(r'issued for "([^"]{1,253})"', ready.message) or "another"
    taken = {secret, *map(_secret_of, others)}
    free = next(name for name in (f"{ref.name}-tls", f"{ref.name}-own-tls") if name not in taken or "-own-" in name)
    blank = Input("SECRET", "A name for a Secret of its own", default=free)
    warning = "Whatever should serve this certificate must then name that Secret."
    fix = ask_for(ref, "Set another secretName", "spec.secretName", blank, Risk.SAFE, warning)
    says = f"is never issued: it shares Secret {secret} with Certificate {holder}, which already holds it"
    return about(obj, "certmanager.secret-shared", says, [Evidence.of_condition(obj, ready)], fix)


def _secret_of(obj: Obj) -> str:
    return text_at(obj, "spec.secretName")


def _supply(obj: Obj, lack: Lack, keys: Sequence[str]) -> Finding | None:
    if not lack.key:
        return None
    says = f"does not write the key {lack.key}, which {lack.user.brief} reads: it writes {listed(keys or TLS_KEYS)}"
    why = "Only an issuer that knows its CA adds ca.crt, which ACME does not. " * (lack.key == "ca.crt")
    fix = Fix(f"{why}Have {lack.user.brief} read another key, or take that one from another Secret.")
    return about(obj, "certmanager.key-not-written", says, [Evidence.at(obj, "spec.secretName")], fix)


WRITER = SecretWriter(CERTIFICATE, _secret_of, _supply)
