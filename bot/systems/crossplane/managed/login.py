"""A managed resource whose provider cannot log in, followed to its ProviderConfig."""

import asyncio
import re
from dataclasses import replace

from bot.causes.cause import Cause
from bot.causes.clouds import shortened, unwrap
from bot.causes.missing import content_of, missing_object
from bot.core.analysis import Analysis, Link, Role
from bot.core.changes import Risk
from bot.core.fieldpath import leaves
from bot.core.findings import Finding, Fix, worst
from bot.core.objects import Obj, text_at
from bot.core.reader import Read, Reader
from bot.core.ref import Kind, Ref
from bot.core.wording import listed
from bot.fixes.plans import edit, holding, nested
from bot.inspection.reports import Report
from bot.systems.crossplane.kinds import CONFIG_KINDS
from bot.systems.crossplane.managed.credentials import logins_of, secret_faults, secret_missing, view_for
from bot.systems.crossplane.managed.inputs import unfound_secret
from bot.systems.crossplane.status import outdated, sighting


async def explain_login(
    resource: Obj, lead: str, error: Report, cause: Cause | None, reader: Reader
) -> Analysis | None:
    """Checks the resource's ProviderConfig. None if the error is not about logging in, and nothing there is wrong."""
    ref, wanted = Ref.of(resource), await config_of(resource, error.message, reader)
    read = await reader.get(wanted) if wanted else Read()
    said_missing = sighting("config", error.message)
    if read.obj is None:
        if wanted and (read.absent or said_missing):
            return Analysis(note="no ProviderConfig", findings=[await _config_missing(resource, wanted, error, reader)])
    elif said_missing:
        return Analysis(findings=[outdated(ref, error, f"{Ref.of(read.obj).brief} exists by now")])
    links = [Link(Ref.of(read.obj), Role.DEPENDENCY)] if read.obj else []
    if read.obj and (faults := await secret_faults(read.obj, reader)):  # The link reports them.
        return Analysis(worst(*(fault.state for fault in faults)), "cannot log in", links=links)
    finding = await _from_message(resource, read.obj, lead, error, cause, reader)
    return Analysis(note="cannot log in", findings=[finding], links=links) if finding else None


async def _from_message(
    resource: Obj, config: Obj | None, lead: str, error: Report, cause: Cause | None, reader: Reader
) -> Finding | None:
    """The Secret looks well or is unread, as it is by default, so the message is all there is."""
    ref, logins = Ref.of(resource), logins_of(config or {})
    unfound = unfound_secret(error.message)
    if unfound and config and (login := next((found for found in logins if found.secret.name == unfound), None)):
        if (await view_for(config, reader).get(login.secret)).obj:
            return outdated(ref, error, f"{login.secret} exists by now")
        finding = await secret_missing(config, login, reader)
        return finding.extended(evidence=[error.evidence])
    if unfound and "credentials" in error.message:
        summary = f"{lead}: the credentials Secret {unfound} of its ProviderConfig does not exist."
        fix = Fix("Create the Secret, in the namespace that the ProviderConfig names.")
        return Finding("crossplane.credentials-secret-missing", ref, summary, [error.evidence], [fix], key=unfound)
    if not (config and cause and cause.rule == "crossplane.cloud-credentials"):
        return None
    owner, source = Ref.of(config), text_at(config, "spec.credentials.source")
    origin = f"key {logins[0].key} of {logins[0].secret}" if logins else f"source {source or 'unset'}"
    problem = (
        "they are rejected (Unauthorized)" if "other cluster" in cause.problem else shortened(unwrap(error.message))
    )
    roles = (
        str(value)
        for path, value in leaves(config.get("spec"))
        if re.search(r"(?i)rolearn$|clientid$|serviceaccount\.name$", path)
    )
    identity = listed(roles, 1)
    summary = f"The credentials of {owner.brief} ({origin}) do not work for {ref.brief}: {problem}."
    if logins:
        (secret, key), file = logins[0], content_of(*logins[0])
        intent = f"Put credentials that are valid and have not expired under the key {key}"
        fix = edit(secret, intent, holding(secret, {key: file.blank}), Risk.SAFE, [file])
    else:
        advice = "Check that the provider's ServiceAccount is annotated with a cloud identity, and that this trusts it."
        fix = Fix(advice + f" It logs in as {identity}." * bool(identity), owner.kubectl("describe"))
    return Finding("crossplane.cloud-credentials", owner, summary, [error.evidence], [fix])


async def _config_kinds(group: str, reader: Reader) -> list[Kind]:
    """Of the group or its parents, nearest first."""
    kinds = [k for k in await reader.kinds() if k.kind in CONFIG_KINDS and f".{group}".endswith(f".{k.group}")]
    return sorted(kinds, key=lambda kind: -len(kind.group))


async def config_of(resource: Obj, message: str, reader: Reader) -> Ref | None:
    ref = Ref.of(resource)
    name = text_at(resource, "spec.providerConfigRef.name") or "default"
    written = text_at(resource, "spec.providerConfigRef.kind")
    wanted = written or ("ClusterProviderConfig" if ref.namespace else "ProviderConfig")
    kinds = await _config_kinds(ref.group, reader)
    if kind := next((kind for kind in kinds if kind.kind == wanted), None if written or not kinds else kinds[0]):
        return kind.ref(name, ref.namespace)
    found = re.search(r'\b(\w{0,7}ProviderConfig)\.([\w.-]{1,253}) "', message)
    return Ref(found[2], found[1], name, ref.namespace if found[1] == "ProviderConfig" else "") if found else None


async def _config_missing(resource: Obj, wanted: Ref, error: Report, reader: Reader) -> Finding:
    ref = Ref.of(resource)
    effect = f"{ref.brief} cannot connect"
    finding = await missing_object(
        reader, "crossplane.provider-config-missing", wanted, resource, "spec.providerConfigRef.name", effect
    )
    finding = replace(finding, evidence=[error.evidence, *finding.evidence])
    family = wanted.group.replace(".m.", ".")
    kinds = [k for k in await reader.kinds() if k.kind in CONFIG_KINDS and k.group.replace(".m.", ".") == family]
    reads = await asyncio.gather(*(reader.get(kind.ref(wanted.name, ref.namespace), optional=True) for kind in kinds))
    if not (twins := [Ref.of(read.obj) for read in reads if read.obj]):
        return finding
    twin = min(twins, key=lambda twin: twin.group != wanted.group)
    if twin.group != wanted.group:
        return replace(
            finding, summary=f"{finding.summary} {twin.brief} of {twin.group} does not serve {wanted.group}."
        )
    fix = edit(
        ref,
        f"Set providerConfigRef.kind to {twin.kind}",
        nested("spec.providerConfigRef.kind", twin.kind),
        Risk.DISRUPTIVE,
    )
    summary = f"{finding.summary} {twin} exists, but providerConfigRef.kind does not name it, and there is no fallback."
    return replace(finding, summary=summary, fixes=[fix, *finding.fixes])
