"""Checking what an object refers to, in its spec and in its messages, against the cluster."""

import asyncio
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from bot.causes.cause import already_fixed
from bot.causes.missing import creation_fix, missing_object
from bot.core import kinds
from bot.core.analysis import Link, Role
from bot.core.findings import Evidence, Finding, Fix, Verdict
from bot.core.objects import Obj, created_at, map_at, namespace_of
from bot.core.reader import Read, Reader
from bot.core.ref import Kind, Ref
from bot.core.wording import kubectl, listed, near_matches
from bot.inspection.groups import family_of, is_built_in
from bot.systems.generic.references import Reference, references_in
from bot.systems.generic.rules import Rule

_ABSENCE = r"(?i)not ?found|does(?: not|n't) exist|no such|missing|(?:could ?n[o']t|cannot|unable to|failed to) find"
# As the API server words it, `secrets "db" not found`, and as controllers do, `Secret 'shop/db' does not exist`.
_NAMED_ABSENCE = (
    r"\b([A-Za-z]{1,63})(?:\.([a-z0-9.-]{1,253}))? "
    r"""\\?["']?(?:([a-z0-9-]{1,63})/)?([a-z0-9][a-z0-9.-]{0,252})\\?["']?"""
    r" (?:(?:is |was )?not found|does not exist)"
)
_RETRY_WITHIN = timedelta(minutes=17)  # The longest back-off of controller-runtime is 1000 s.
_INERT = {kind.key for kind in (kinds.SECRET, kinds.CONFIG_MAP, kinds.SERVICE_ACCOUNT, kinds.STORAGE_CLASS)}


class Dependencies(NamedTuple):
    blamed: list[Finding]
    """Faults that the object's own messages speak of."""
    noticed: list[Finding]
    """Faults that they do not."""
    links: list[Link]


async def read_references(obj: Obj, reader: Reader) -> list[tuple[Reference, Read]]:
    references = references_in(obj, await reader.kinds())
    reads = await asyncio.gather(*(reader.get(wanted.ref, optional=not wanted.required) for wanted in references))
    return list(zip(references, reads, strict=True))


async def check_references(
    obj: Obj, reader: Reader, read: Sequence[tuple[Reference, Read]], reports: Sequence[Evidence]
) -> Dependencies:
    """`reports` are the object's error messages, from its status, its Events and its controller's log."""
    in_spec = {wanted.ref for wanted, _ in read}
    named = dict.fromkeys(_named_absent(obj, reports, await reader.kinds()))
    extra = [Reference(ref, "") for ref in named if not any(_is_namesake(ref, known) for known in in_spec)]
    read = [*read, *zip(extra, await asyncio.gather(*(reader.get(wanted.ref) for wanted in extra)), strict=True)]
    faults = await asyncio.gather(*(_fault(obj, wanted, found, reports, reader) for wanted, found in read))
    result = Dependencies([], [], [])
    for (wanted, found), fault in zip(read, faults, strict=True):
        if fault:
            (result.blamed if _mentions(reports, wanted.ref.name, wanted.key) else result.noticed).append(fault)
        elif found.obj and (wanted.ref.group, wanted.ref.kind) not in _INERT and _matters(wanted, reports):
            result.links.append(Link(wanted.ref, Role.DEPENDENCY, frozenset({Verdict.PAUSED})))
    return result


def _matters(wanted: Reference, reports: Sequence[Evidence]) -> bool:
    return wanted.required or not is_built_in(wanted.ref.group) or bool(_mentions(reports, wanted.ref.name))


async def _fault(
    obj: Obj, wanted: Reference, read: Read, reports: Sequence[Evidence], reader: Reader
) -> Finding | None:
    claims = [report for report in _mentions(reports, wanted.ref.name) if _calls_absent(report.text, wanted)]
    if read.obj is not None:
        return _missing_key(obj, wanted, read.obj, reports) or _just_created(obj, read.obj, claims, reader)
    if not read.absent:
        return _reported_missing(obj, wanted, claims, checked=False) if claims else None
    if not wanted.path:
        return _reported_missing(obj, wanted, claims, checked=True)
    if not (wanted.required or claims):
        return None
    finding = await missing_object(reader, Rule.REFERENCE_MISSING, wanted.ref, obj, wanted.path)
    fixes = [_creation(wanted) if fix == creation_fix(wanted.ref) else fix for fix in finding.fixes]
    return replace(finding, evidence=[*(claims or reports)[:1], *finding.evidence], fixes=fixes)


def _just_created(obj: Obj, found: Obj, claims: Sequence[Evidence], reader: Reader) -> Finding | None:
    """An old object that is still called absent is not the one that the controller looks for."""
    created = created_at(found)
    if not claims or created is None or reader.now - created > _RETRY_WITHIN:
        return None
    return already_fixed(f"{Ref.of(found).brief} now exists").finding(Ref.of(obj), "", claims[0])


def _creation(wanted: Reference) -> Fix:
    ref = wanted.ref
    if not wanted.key:
        return creation_fix(ref)
    create = ("create", "secret", "generic") if ref.kind == kinds.SECRET.kind else ("create", "configmap")
    command = kubectl(ref.namespace, *create, ref.name, f"--from-file={wanted.key}=FILE")
    return Fix(f"Create the {ref.kind} with the key {wanted.key}, and your own file in place of FILE.", command)


def _reported_missing(obj: Obj, wanted: Reference, claims: Sequence[Evidence], *, checked: bool) -> Finding:
    ref, by = wanted.ref, Ref.of(obj).brief
    place = f" in namespace {ref.namespace}" if ref.namespace else ""
    summary = (
        f"{ref.brief} does not exist{place}, but {by} needs it."
        if checked
        else f"{by} reports that {ref.brief} does not exist{place}. kubewhy could not read it to confirm."
    )
    confirm = [] if checked else [Fix("See whether it exists by now.", ref.kubectl("get"))]
    return Finding(Rule.REFERENCE_MISSING, ref, summary, claims[:1], [_creation(wanted), *confirm])


def _missing_key(obj: Obj, wanted: Reference, holder: Obj, reports: Sequence[Evidence]) -> Finding | None:
    keys = [key for field in ("keys", "data", "binaryData") for key in map_at(holder, field)]
    if not wanted.key or wanted.key in keys:
        return None
    by, similar = Ref.of(obj), near_matches(wanted.key, keys, most=1)
    has = f"Did you mean {similar[0]}?" if similar else f"It has {listed(sorted(keys)) or 'no keys'}."
    summary = f"{wanted.ref.brief} has no key {wanted.key}, which {by.brief} reads. {has}"
    fixes = [
        Fix(f"Name a key that exists in {wanted.path} of {by.brief}.", by.kubectl("edit")),
        Fix(f"Or add the key {wanted.key} to {wanted.ref.brief}.", wanted.ref.kubectl("edit")),
    ]
    evidence = [
        *(_mentions(reports, wanted.ref.name, wanted.key) or reports)[:1],
        Evidence.at(obj, wanted.path, f"{wanted.ref.name}, key {wanted.key}"),
        Evidence.at(holder, "keys", ", ".join(sorted(keys))),
    ]
    return Finding(Rule.KEY_MISSING, wanted.ref, summary, evidence, fixes, key=f"{wanted.ref} {wanted.key}")


def _mentions(reports: Sequence[Evidence], *names: str) -> list[Evidence]:
    pattern = rf"(?<![\w.-])(?:{'|'.join(map(re.escape, filter(None, names)))})(?![\w-]|\.\w)"
    return [report for report in reports if re.search(pattern, report.text)]


def _calls_absent(text: str, wanted: Reference) -> bool:
    """Whether the text says that this object is absent, not a key in it or a namesake of another kind."""
    squeezed = text.lower().replace(" ", "")
    about_key = re.search(r"(?i)\b(?:key|field|property)\b", text) and not any(
        found[4] == wanted.ref.name and found[1].lower().startswith(wanted.ref.kind.lower())
        for found in re.finditer(_NAMED_ABSENCE, text)
    )
    return bool(re.search(_ABSENCE, text)) and wanted.ref.kind.lower()[:-1] in squeezed and not about_key


def _named_absent(obj: Obj, reports: Sequence[Evidence], known: Sequence[Kind]) -> Iterator[Ref]:
    family = family_of(Ref.of(obj).group)
    for report in reports:
        for word, group, namespace, name in re.findall(_NAMED_ABSENCE, report.text)[:3]:
            for kind in known:
                near = kind.group == group if group else is_built_in(kind.group) or family_of(kind.group) == family
                placed = namespace or namespace_of(obj) or not kind.namespaced
                if near and placed and word.lower() in (kind.kind.lower(), kind.plural) and _is_api(kind, report, name):
                    yield kind.ref(name, namespace or namespace_of(obj))
                    break


def _is_api(kind: Kind, report: Evidence, name: str) -> bool:
    """`role "admin" does not exist` comes from a database. The API server says `roles.rbac.authorization.k8s.io`."""
    spellings = (kind.resource, kind.kind, *((kind.kind.lower(),) if kind.key in _INERT else ()))
    return any(re.search(rf"\b{re.escape(word)}\S* \S*{re.escape(name)}", report.text) for word in spellings)


def _is_namesake(one: Ref, other: Ref) -> bool:
    return (one.kind, one.name) == (other.kind, other.name)
