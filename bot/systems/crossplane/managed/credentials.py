"""A ProviderConfig, and the Secret that it logs in with."""

import asyncio
from dataclasses import replace
from typing import NamedTuple

from bot.causes.missing import creation_fix, keys_of, missing_key
from bot.core.analysis import Analysis
from bot.core.changes import Risk
from bot.core.findings import Evidence, Finding, Fix
from bot.core.kinds import SECRET
from bot.core.objects import Obj, created_at, deleted_at, int_at, map_at, maps_at, name_of, namespace_of, text_at
from bot.core.reader import KeyShape, Reader
from bot.core.ref import Ref, controller_of
from bot.core.wording import counted, kubectl, listed, near_matches
from bot.fixes.plans import edit, nested
from bot.inspection.patience import RUN, elapsed, overdue
from bot.systems.crossplane.kinds import NAMESPACES

_FIELD = "spec.credentials.secretRef"


class Login(NamedTuple):
    secret: Ref
    key: str


def logins_of(config: Obj) -> list[Login]:
    """Upjet's providers read a namespaced config's Secret from its own namespace, whatever it names."""
    home = namespace_of(config)
    confined = home if Ref.of(config).group.endswith(".upbound.io") else ""
    sources = maps_at(config, "spec.credentials") or [map_at(config, "spec.credentials")]
    return [
        Login(
            SECRET.ref(name, confined or text_at(found, "secretRef.namespace") or home), text_at(found, "secretRef.key")
        )
        for found in sources
        if found.get("source", "Secret") == "Secret" and (name := text_at(found, "secretRef.name"))
    ]


def view_for(config: Obj, reader: Reader) -> Reader:
    """A tenant wrote a namespaced config, and may have filled in a composed one, so neither may point outside."""
    return reader if namespace_of(config) or controller_of(config) else reader.serving(config)


async def analyze_config(config: Obj, reader: Reader) -> Analysis:
    ref, users = Ref.of(config), int_at(config, "status.users")
    findings = await secret_faults(config, reader)
    if deleted_at(config) and users:
        summary = f"{ref.brief} cannot finish deleting: it is in use by {counted(users, 'managed resource')}."
        command = kubectl(
            ref.namespace, "get", f"providerconfigusages.{ref.group}", "-l", f"crossplane.io/provider-config={ref.name}"
        )
        fix = Fix("Move those resources to another ProviderConfig, or let their deletion finish.", command)
        state = overdue(elapsed(deleted_at(config), reader.now), RUN)
        evidence = [Evidence.at(config, "status.users", str(users))]
        findings.append(Finding("crossplane.deleting", ref, summary, evidence, [fix], state))
    return Analysis(findings=findings)


async def secret_faults(config: Obj, reader: Reader) -> list[Finding]:
    view, findings = view_for(config, reader), []
    for login in logins_of(config):
        read = await view.get(login.secret)
        if read.absent:
            findings.append(await secret_missing(config, login, reader))
        elif read.obj and login.key and map_at(read.obj, "keys").get(login.key, KeyShape.EMPTY) == KeyShape.EMPTY:
            findings.append(_key_missing(config, login, read.obj))
    if controller_of(config) is None:
        return findings
    # A composed ProviderConfig often reads the kubeconfig of a cluster that is still being built.
    state = overdue(elapsed(created_at(config), reader.now), RUN)
    return [
        replace(f, state=state, symptom=True) if f.rule == "crossplane.credentials-secret-missing" else f
        for f in findings
    ]


async def secret_missing(config: Obj, login: Login, reader: Reader) -> Finding:
    ref, secret, view = Ref.of(config), login.secret, view_for(config, reader)
    elsewhere, names = await asyncio.gather(
        _namespace_holding(secret, config, view), view.names(SECRET, secret.namespace)
    )
    summary = f"{secret.brief} does not exist in namespace {secret.namespace}, so {ref.brief} has no credentials."
    fixes = [creation_fix(secret, [login.key] if login.key else [])]
    if elsewhere and ref.namespace:
        summary += f" There is one in {elsewhere}, but a namespaced ProviderConfig reads only from its own namespace."
    elif elsewhere:
        summary += f" There is one in namespace {elsewhere}."
        fixes.insert(0, _repoint(config, "namespace", elsewhere))
    elif similar := near_matches(secret.name, names):
        summary += f" Did you mean {listed(similar, last='or')}?"
        fixes.insert(0, _repoint(config, "name", similar[0]))
    evidence = [Evidence.at(config, _FIELD, f"{secret.namespace}/{secret.name}, key {login.key}")]
    return Finding(
        "crossplane.credentials-secret-missing",
        ref if elsewhere and not ref.namespace else secret,
        summary,
        evidence,
        fixes,
    )


async def _namespace_holding(secret: Ref, config: Obj, view: Reader) -> str:
    """The likely places first. All Secrets are listed only once their names show that it is worth it."""
    likely = [name for name in dict.fromkeys((text_at(config, f"{_FIELD}.namespace"), *NAMESPACES, "default")) if name]
    reads = await asyncio.gather(*(view.get(SECRET.ref(secret.name, name), optional=True) for name in likely))
    found = [read.obj for read in reads if read.obj]
    if not found and secret.name in await view.names(SECRET):
        found = [obj for obj in (await view.list(SECRET, optional=True)).items if name_of(obj) == secret.name]
    return namespace_of(found[0]) if found else ""


def _repoint(config: Obj, field: str, value: str) -> Fix:
    body = nested(f"{_FIELD}.{field}", value) if map_at(config, "spec.credentials") else None
    return edit(Ref.of(config), f"If {value} is meant, set secretRef.{field} to it", body, Risk.DISRUPTIVE)


def _key_missing(config: Obj, login: Login, secret: Obj) -> Finding:
    ref, keys = Ref.of(config), list(keys_of(secret))
    effect = f"{ref.brief} has no credentials"
    finding = missing_key(
        "crossplane.credentials-key-missing", login.secret, login.key, secret, config, f"{_FIELD}.key", effect
    )
    adding = [fix for fix in finding.fixes if fix.changes and fix.changes[0].target == login.secret]
    if login.key in keys:
        return replace(finding, summary=f"The key {login.key} of {login.secret} is empty, so {effect}.", fixes=adding)
    if not keys:
        return finding
    # A Secret that holds credentials under another key is more likely right than the config that names it.
    meant = (near_matches(login.key, keys) or keys)[0]
    return replace(finding, object=ref, fixes=[_repoint(config, "key", meant), *adding])
