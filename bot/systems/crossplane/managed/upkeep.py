"""A Ready managed resource. Its conditions stay as they are once nothing is left to reconcile it."""

import asyncio

from bot.causes.missing import missing_object
from bot.core.analysis import Analysis, Link, Role
from bot.core.findings import Evidence, Finding, Fix, Unchecked, Verdict
from bot.core.kinds import can_fail
from bot.core.objects import Obj, condition_of, map_at, text_at
from bot.core.reader import Read, Reader
from bot.core.ref import Ref
from bot.core.wording import kubectl
from bot.inspection.memo import once
from bot.systems.crossplane.controllers import provider_of
from bot.systems.crossplane.kinds import PROVIDER, applied_by
from bot.systems.crossplane.managed.credentials import secret_faults
from bot.systems.crossplane.managed.login import config_of

_SPARED = frozenset({Verdict.PROGRESSING, Verdict.PAUSED})
_UNFOUND = Unchecked("Whether a managed resource's provider runs", "kubewhy found no Provider for its kind.")
_DEPLOYED = Unchecked("What provider-helm and provider-kubernetes deployed", "It may be in another cluster.")


async def analyze_ready(resource: Obj, reader: Reader) -> Analysis:
    ref, analysis = Ref.of(resource), Analysis(note="ready")
    provider, (wanted, config) = await asyncio.gather(provider_of(resource, reader), _config(resource, reader))
    if provider and not (await reader.get(provider)).absent:
        analysis.links.append(Link(provider, Role.MACHINERY, _SPARED))
    elif provider or await _none_installed(resource, reader, has_config=not config.absent):
        analysis.findings.append(_provider_gone(resource, provider))
    else:
        analysis.unchecked.append(_UNFOUND)
    if config.obj:
        analysis.findings += await secret_faults(config.obj, reader)
    elif wanted and config.absent:
        effect, field = f"{ref.brief} cannot connect, though it still says Ready", "spec.providerConfigRef.name"
        analysis.findings.append(
            await missing_object(reader, "crossplane.provider-config-missing", wanted, resource, field, effect)
        )
    if (applied := applied_by(resource)) and text_at(config.obj, "spec.credentials.source") == "InjectedIdentity":
        analysis.links += [Link(applied, Role.CHILD, frozenset({Verdict.PAUSED}))] * can_fail(*applied.key)
    elif _deploys(resource):
        analysis.blind = True
        analysis.unchecked.append(_DEPLOYED)
    return analysis


async def _config(resource: Obj, reader: Reader) -> tuple[Ref | None, Read]:
    ref, named = Ref.of(resource), map_at(resource, "spec.providerConfigRef")
    key = ("config", ref.group, ref.namespace, text_at(named, "kind"), text_at(named, "name"))
    wanted = await once(reader, key, lambda: config_of(resource, "", reader)) if named else None
    return wanted, await reader.get(wanted) if wanted else Read()


async def _none_installed(resource: Obj, reader: Reader, *, has_config: bool) -> bool:
    """A provider can also run by itself, in a cluster without Crossplane."""
    providers = await reader.list(PROVIDER, optional=True)
    if providers.items or not providers.complete:
        return False
    lacks_config = bool(map_at(resource, "spec.providerConfigRef")) and not has_config
    return lacks_config or bool(await reader.serves(*PROVIDER.key))


def _provider_gone(resource: Obj, provider: Ref | None) -> Finding:
    ref = Ref.of(resource)
    lack = f"{provider.brief} does not exist" if provider else f"No Provider is installed for {ref.group}"
    summary = f"{lack}, so nothing reconciles {ref.brief}, and its Ready condition is out of date."
    fix = Fix("Install the Provider again, with its ProviderConfig.", kubectl("", "get", PROVIDER.resource))
    evidence = [Evidence.of_condition(resource, condition_of(resource, "Ready"))]
    return Finding(
        "crossplane.provider-missing", provider or ref, summary, evidence, [fix], key=str(provider or ref.group)
    )


def _deploys(resource: Obj) -> bool:
    """Whether it is a Helm release, or an Object whose manifest can fail while it stays Ready."""
    manifest = map_at(resource, "spec.forProvider.manifest")
    if kind := text_at(manifest, "kind"):
        watched = text_at(resource, "spec.readiness.policy") not in ("", "SuccessfulCreate")
        return can_fail(text_at(manifest, "apiVersion").rpartition("/")[0], kind) and not watched
    return bool(map_at(resource, "spec.forProvider.chart"))
