"""The ServiceAccounts, Secrets and ConfigMaps that a spec names."""

import asyncio
import re
from collections.abc import Iterator
from dataclasses import replace

from bot.causes.cause import already_fixed
from bot.causes.missing import creation_fix, missing_object, reported_absent
from bot.core.changes import Risk
from bot.core.findings import Finding, Fix
from bot.core.kinds import CONFIG_MAP, SECRET, SERVICE_ACCOUNT
from bot.core.objects import Obj, annotations_of, deleted_at, map_at, namespace_of, text_at
from bot.core.reader import Reader, at_once
from bot.core.ref import Ref
from bot.fixes.plans import PASSWORD, USER, create, holding, plan
from bot.systems.carvel.kinds import EXTENSION_PREFIX, in_charge_of
from bot.systems.carvel.lifecycle import kick
from bot.systems.carvel.rights import deploy_rights
from bot.systems.carvel.sources import LOGIN
from bot.systems.carvel.status import Failure, Stage, condition, is_remote

_KINDS_BY_FIELD = {"secretRef": SECRET, "privateKeysSecretRef": SECRET, "configMapRef": CONFIG_MAP}
_RULES = {
    SERVICE_ACCOUNT.kind: "carvel.service-account-missing",
    SECRET.kind: "carvel.secret-missing",
    CONFIG_MAP.kind: "carvel.config-map-missing",
}
_KUBECONFIG = "spec.cluster.kubeconfigSecretRef.name"


def kubeconfig_of(obj: Obj) -> Ref | None:
    name = text_at(obj, _KUBECONFIG)
    return SECRET.ref(name, namespace_of(obj)) if name and is_remote(obj) else None


def references_of(obj: Obj) -> dict[Ref, str]:
    """Each with the field that names it."""
    namespace, found = namespace_of(obj), {}
    if account := text_at(obj, "spec.serviceAccountName"):
        found[SERVICE_ACCOUNT.ref(account, namespace)] = "spec.serviceAccountName"
    if kubeconfig := kubeconfig_of(obj):
        found[kubeconfig] = _KUBECONFIG
    for key, name in annotations_of(obj).items():
        if key.startswith(EXTENSION_PREFIX) and "secret-name" in key:
            found[SECRET.ref(name, namespace)] = f"the annotation {key}"
    return found | dict(_named_in(map_at(obj, "spec"), "spec", namespace))


def values_of(obj: Obj) -> list[Ref]:
    return [ref for ref, field in references_of(obj).items() if re.search(r"\.values(?:From)?\[", field)]


def reported_missing(failure: Failure) -> Ref | None:
    """The object that the controller itself could not find."""
    return None if failure.tool else reported_absent(failure.flat, failure.ref.namespace)


async def check_references(failure: Failure, reader: Reader, effect: str) -> list[Finding]:
    """All that are missing, though the controller stops at the first. `effect` says what that one prevents."""
    obj, reported = failure.obj, reported_missing(failure)
    fields = references_of(obj)
    wanted = [
        ref
        for ref, field in fields.items()
        if ref != reported
        and (failure.stage is not Stage.DELETE or ref.kind == SERVICE_ACCOUNT.kind or field == _KUBECONFIG)
    ]
    first, reads = await asyncio.gather(
        _reported(failure, reported, reader, effect), asyncio.gather(*map(reader.get, wanted))
    )
    absent = (ref for ref, read in zip(wanted, reads, strict=True) if read.absent)
    return [*first, *await asyncio.gather(*(_missing(ref, obj, reader) for ref in absent))]


async def lost_references(obj: Obj, reader: Reader) -> list[Finding]:
    """A success stays in the status until the next sync, though what that needs is gone."""
    if not condition(obj).type:  # It may be a manifest, to be applied together with them.
        return []
    wanted, effect = [*references_of(obj)], f"the next sync of {in_charge_of(obj).brief} will fail"
    reads = await at_once(reader, *map(reader.get, wanted))
    return [await _missing(ref, obj, reader, effect) for ref, read in zip(wanted, reads, strict=True) if read.absent]


async def _reported(failure: Failure, ref: Ref | None, reader: Reader, effect: str) -> list[Finding]:
    if ref is None:
        return []
    obj = failure.obj
    # It is seldom there by now, so the near matches are looked for at once.
    read, found = await asyncio.gather(reader.get(ref), _missing(ref, obj, reader, effect))
    if read.obj:
        change = f"{ref.brief} now exists"
    elif ref not in references_of(obj) and "fetch" in map_at(obj, "spec"):  # An install omits its Package's.
        change = f"its spec no longer names {ref.brief}"
    else:
        return [replace(found, evidence=(failure.evidence, *found.evidence))]
    return [already_fixed(change)._replace(fixes=[kick(obj)]).finding(failure.ref, "", failure.evidence)]


async def _missing(ref: Ref, obj: Obj, reader: Reader, effect: str = "") -> Finding:
    """Names the field of the install, where the App only copies it."""
    manager = in_charge_of(obj)
    install = (await reader.get(manager, optional=True)).obj if manager != Ref.of(obj) else None
    referrer = install if install and ref in references_of(install) else obj
    field = references_of(referrer).get(ref, "spec")
    found = await missing_object(
        reader, _RULES[ref.kind], ref, referrer, field, effect, await _creation(ref, field, obj, reader)
    )
    return replace(found, summary=f"The kubeconfig {found.summary}") if field == _KUBECONFIG else found


async def _creation(ref: Ref, field: str, obj: Obj, reader: Reader) -> Fix | None:
    if ref.key == SERVICE_ACCOUNT.key:
        return None if deleted_at(obj) else await deploy_rights(obj, ref, reader)
    if field == _KUBECONFIG:
        return creation_fix(ref, [text_at(obj, "spec.cluster.kubeconfigSecretRef.key") or "value"])
    if re.search(r"values|pathsFrom|ytt-paths", field):  # Every key is read as a file, and ytt goes by its ending.
        return creation_fix(ref, ["values.yml" if "values" in field else "config.yml"])
    if re.search(r"(?:git|http|repository)\.secretRef", field):
        return plan(
            f"Create {ref.brief}, with a login.", Risk.SAFE, create(ref, holding(ref, LOGIN)), inputs=[USER, PASSWORD]
        )
    return None


def _named_in(value: object, path: str, namespace: str) -> Iterator[tuple[Ref, str]]:
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from _named_in(item, f"{path}[{index}]", namespace)
    elif isinstance(value, dict):
        for key, item in value.items():
            if key in _KINDS_BY_FIELD and (name := text_at(item, "name")):
                yield _KINDS_BY_FIELD[key].ref(name, namespace), f"{path}.{key}.name"
            elif isinstance(item, (dict, list)):
                yield from _named_in(item, f"{path}.{key}", namespace)
