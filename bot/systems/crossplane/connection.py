"""Connection secrets that cannot be written, or never are."""

import re

from bot.core.changes import Input, Risk
from bot.core.findings import Evidence, Finding
from bot.core.kinds import SECRET
from bot.core.objects import Obj, dig, map_at, namespace_of, text_at, texts_at
from bot.core.reader import Reader
from bot.core.ref import Kind, Ref, controller_of
from bot.core.wording import listed
from bot.fixes.plans import ask_for, delete, edit, nested, plan
from bot.inspection.reports import Report
from bot.systems.crossplane.compositions.pipeline import running_pipeline
from bot.systems.crossplane.kinds import NAMESPACES, XRD
from bot.systems.crossplane.status import outdated

_FIELD = "spec.writeConnectionSecretToRef"


def connection_secret(obj: Obj) -> Ref:
    return SECRET.ref(text_at(obj, f"{_FIELD}.name"), namespace_of(obj) or text_at(obj, f"{_FIELD}.namespace"))


async def secret_conflict(obj: Obj, error: Report, reader: Reader) -> Finding | None:
    if not re.search(r"existing secret is not controlled by UID|refusing to modify uncontrolled secret", error.message):
        return None
    ref, secret = Ref.of(obj), connection_secret(obj)
    read = await reader.get(secret)
    if read.absent and secret.name:
        return outdated(ref, error, f"{secret} is gone")
    if owner := controller_of(read.obj or {}):
        holder = f"is owned by {'an earlier ' * (owner == ref)}{owner.brief}"
    elif found := re.search(r'uncontrolled secret of type "([^"]{0,100})"', error.message):
        holder = f"is not controlled by Crossplane (type {found[1]})"
    else:
        holder = "is owned by another object"
    summary = f"{ref.brief} cannot write its connection secret: Secret {secret.name} already exists and {holder}."
    fixes = [
        ask_for(
            ref,
            f"Choose another name for {_FIELD}",
            f"{_FIELD}.name",
            Input("SECRET", "A name that no Secret has", default=f"{ref.name}-connection"),
        ),
        plan("Or delete the Secret, if nothing uses it: its contents are lost.", Risk.DESTRUCTIVE, delete(secret)),
    ]
    return Finding("crossplane.connection-secret-conflict", ref, summary, [error.evidence], fixes)


async def secret_unwritten(claim: Obj, xr: Obj, reader: Reader) -> Finding | None:
    """A Ready claim whose Secret is absent or empty. No condition or Event says so."""
    ref, secret = Ref.of(claim), connection_secret(claim)
    if not secret.name:
        return None
    existing = (await reader.get(secret, optional=True)).obj
    if map_at(existing, "keys") or (not existing and dig(xr, _FIELD)):
        return None
    pipeline = await running_pipeline(xr, reader, optional=True)
    if not pipeline.obj or (not existing and text_at(pipeline.obj, "spec.writeConnectionSecretsToNamespace")):
        return None
    if existing:
        problem = "is empty: no connection details of {} reach it"
        advice = "Declare connectionDetails in the Composition, and allow their keys in the XRD's connectionSecretKeys."
    else:
        problem = "is never written: {} has no writeConnectionSecretsToNamespace"
        advice = "Set spec.writeConnectionSecretsToNamespace, for example to crossplane-system."
    summary = (
        f"{ref.brief} is Ready, but its connection secret {secret.name} {problem.format(pipeline.composition.brief)}."
    )
    body = None if existing else nested("spec.writeConnectionSecretsToNamespace", NAMESPACES[0])
    evidence = Evidence.at(claim, f"{_FIELD}.name")
    return pipeline.fault("crossplane.connection-secret-missing", summary, advice, evidence, body=body)


async def filtered_key(finding: Finding, reader: Reader) -> Finding | None:
    """A key that a workload misses in a claim's Secret, because the XRD does not let it through."""
    if not (finding.lack and finding.lack.key and (secret := finding.lack.holder)) or secret.key != SECRET.key:
        return None
    key = finding.lack.key
    for xrd in (await reader.list(XRD, optional=True)).items if await reader.serves(*XRD.key) else ():
        allowed = texts_at(xrd, "spec.connectionSecretKeys")
        kind = Kind.guess(text_at(xrd, "spec.group"), text_at(xrd, "spec.claimNames.kind"))
        claims = (
            (await reader.list(kind, secret.namespace, optional=True)).items
            if allowed and kind.kind and key not in allowed
            else ()
        )
        if claim := next((Ref.of(one) for one in claims if connection_secret(one) == secret), None):
            summary = (
                f"{secret.brief} has no key {key}, which {finding.lack.user.brief} needs: it comes from {claim.brief}, "
                f"and the connectionSecretKeys of its XRD let only {listed(allowed)} through."
            )
            body, warning = (
                nested("spec.connectionSecretKeys", [*allowed, key]),
                "Every claim of that kind then gets it.",
            )
            fix = edit(Ref.of(xrd), f"Add {key} to connectionSecretKeys", body, Risk.GRANTS_ACCESS, warning=warning)
            fix = plan(fix.text, fix.risk, fix.changes[0]._replace(in_version="v1"))  # Only v1 knows claims.
            evidence = [Evidence.at(xrd, "spec.connectionSecretKeys", ", ".join(allowed)), *finding.evidence]
            return Finding("crossplane.connection-key-filtered", Ref.of(xrd), summary, evidence, [fix])
    return None
