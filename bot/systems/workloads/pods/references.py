"""ConfigMaps, Secrets and their keys that a Pod needs before it can start."""

import asyncio
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.causes.missing import TLS_KEYS, creation_fix, keys_of, missing_key, reported_absent
from bot.core.findings import Evidence, Finding, Verdict
from bot.core.kinds import CONFIG_MAP, SECRET, SERVICE_ACCOUNT
from bot.core.objects import Obj, map_at, maps_at, namespace_of, text_at
from bot.core.ref import Kind, Ref
from bot.inspection.words import words
from bot.systems.workloads.pods.subject import Subject

_KINDS = {"configMap": CONFIG_MAP, "secret": SECRET}
# The control plane puts it in every namespace, and dumps often leave it out.
_ROOT_CA = "kube-root-ca.crt"


class Need(NamedTuple):
    ref: Ref
    keys: tuple[str, ...]
    field: str
    volume: str = ""


class Suspect(NamedTuple):
    """A need, with the kubelet's word that the object or one key of it is missing, if it has said so."""

    need: Need
    key: str = ""
    said: Evidence | None = None


async def unmet_needs(subject: Subject, messages: Sequence[Evidence]) -> list[Finding]:
    """What the kubelet complains of, checked against the cluster. If it has not complained, all that the Pod needs."""
    needs = list(needs_of(subject.pod))
    complaints = {found.need.ref: found for said in reversed(messages) if (found := _complaint(said, needs, subject))}
    checks = (_check(subject, *suspect) for suspect in complaints.values() or map(Suspect, needs))
    findings = filter(None, await asyncio.gather(*checks))
    return sorted(findings, key=lambda found: found.rule != "workloads.key-missing")


def needs_of(pod: Obj) -> Iterator[Need]:
    for kind, source, field, volume in _sources(pod):
        name = text_at(source, "secretName") or text_at(source, "name")
        if name and name != _ROOT_CA and source.get("optional") is not True:
            keys = tuple(filter(None, (text_at(item, "key") for item in (source, *maps_at(source, "items")))))
            yield Need(kind.ref(name, namespace_of(pod)), keys, field, volume)


def _sources(pod: Obj) -> Iterator[tuple[Kind, Obj, str, str]]:
    for word, kind in _KINDS.items():
        for volume in maps_at(pod, "spec.volumes"):
            name = text_at(volume, "name")
            for holder in (volume, *maps_at(volume, "projected.sources")):
                yield kind, map_at(holder, word), f"volumes[{name}]", name
        for group in ("initContainers", "containers"):
            for container in maps_at(pod, f"spec.{group}"):
                place = f"{group}[{text_at(container, 'name')}]"
                for entry in maps_at(container, "envFrom"):
                    yield kind, map_at(entry, f"{word}Ref"), f"{place}.envFrom", ""
                for entry in maps_at(container, "env"):
                    yield kind, map_at(entry, f"valueFrom.{word}KeyRef"), f"{place}.env[{text_at(entry, 'name')}]", ""


def _complaint(said: Evidence, needs: list[Need], subject: Subject) -> Suspect | None:
    def need_of(word: str, name: str, key: str = "") -> Need:
        ref = (SECRET if word.lower() == "secret" else CONFIG_MAP).ref(name, subject.ref.namespace)
        matching = (need for need in needs if need.ref == ref and (not key or key in need.keys))
        return next(matching, Need(ref, (), "containers"))

    if (absent := reported_absent(said.text, subject.ref.namespace)) and absent.kind != SERVICE_ACCOUNT.kind:
        return Suspect(need_of(absent.kind, absent.name), "", said)
    if found := re.search(r"couldn't find key (\S{1,253}) in (Secret|ConfigMap) [\w-]+/([\w.-]{1,253})", said.text):
        return Suspect(need_of(found[2], found[3], found[1]), found[1], said)
    if found := re.search(r'volume "([^"]{1,253})" ?: .{0,40}non-existent (?:secret|config) key: ([\w.-]+)', said.text):
        mounted = (need for need in needs if need.volume == found[1] and found[2] in need.keys)
        return next((Suspect(need, found[2], said) for need in mounted), None)
    return None


async def _check(subject: Subject, need: Need, key: str, complaint: Evidence | None) -> Finding | None:
    owner, said = subject.owner, [complaint] if complaint else []
    read = await subject.reader.get(need.ref, optional=not said)
    effect = f"{subject.ref.brief} cannot {f'mount volume {need.volume}' if need.volume else 'start'}"
    if read.absent or (read.gap and said and not key):
        keys = dict.fromkeys(name for other in needs_of(subject.pod) if other.ref == need.ref for name in other.keys)
        is_certificate = not keys and need.volume and need.ref.key == SECRET.key and "tls" in words(need.ref.name)
        creation = creation_fix(need.ref, TLS_KEYS if is_certificate else [*keys])
        found = await owner.lacks("workloads.config-missing", need.ref, need.field, effect, subject.reader, creation)
        return owner.backed(found, said)
    suspects = (key, *need.keys) if read.obj else (key,)
    if lacking := next((name for name in suspects if name and name not in keys_of(read.obj)), ""):
        found = missing_key(
            "workloads.key-missing", need.ref, lacking, read.obj, owner.obj, owner.path(need.field), effect
        )
        return owner.backed(found, said)
    says = f"was waiting for {need.ref.brief}, which is in place now. The kubelet retries by itself"
    return subject.finding("workloads.in-progress", says, said, state=Verdict.PROGRESSING) if said else None
