"""Connection secrets that cannot be written, or never are."""

import re

from bot.core.changes import Risk
from bot.core.findings import Evidence, Finding
from bot.core.kinds import SECRET
from bot.core.objects import Obj, dig, map_at, namespace_of, text_at
from bot.core.reader import Reader
from bot.core.ref import Ref, controller_of
from bot.fixes.plans import by_hand, delete, plan
from bot.inspection.reports import Report
from bot.systems.crossplane.compositions.pipeline import running_pipeline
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
        by_hand(ref, f"Choose another name in {_FIELD}."),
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
    return pipeline.fault("crossplane.connection-secret-missing", summary, advice, Evidence.at(claim, f"{_FIELD}.name"))
