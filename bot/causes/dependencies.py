"""Checking what an object refers to, in its spec and in its messages, against the cluster."""

import asyncio
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.causes.cause import already_fixed
from bot.causes.missing import creation_fix, keys_of, missing_key, missing_object
from bot.core import kinds
from bot.core.analysis import Link, Role
from bot.core.findings import Evidence, Finding, Fix, Verdict
from bot.core.objects import Obj, created_at, namespace_of
from bot.core.reader import Read, Reader
from bot.core.ref import Kind, Ref
from bot.inspection import patience
from bot.inspection.groups import family_of, is_built_in
from bot.inspection.references import Reference, references_in

_ABSENCE = r"(?i)not ?found|does(?: not|n't) exist|no such|missing|(?:could ?n[o']t|cannot|unable to|failed to) find"
# As the API server words it, `secrets "db" not found`, and as controllers do, `Secret 'shop/db' does not exist`.
_NAMED_ABSENCE = (
    r"\b([A-Za-z]{1,63})(?:\.([a-z0-9.-]{1,253}))? "
    r"""\\?["']?(?:([a-z0-9-]{1,63})/)?([a-z0-9][a-z0-9.-]{0,252})\\?["']?"""
    r" (?:(?:is |was )?not found|does not exist)"
)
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
    ref, key = wanted.ref, wanted.key
    claims = [report for report in _mentions(reports, ref.name) if _calls_absent(report.text, wanted)]
    creation = creation_fix(ref, [key] if key else [])
    if read.obj is not None and key and key not in keys_of(read.obj):
        finding = missing_key("generic.key-missing", ref, key, read.obj, obj, f"{wanted.path.rpartition('.')[0]}.key")
        claims = _mentions(reports, ref.name, key)
    elif read.obj is not None:
        # An old object that is still called absent is not the one that the controller looks for.
        created = created_at(read.obj)
        is_new = claims and created and reader.now - created <= patience.RETRY
        return already_fixed(f"{ref.brief} now exists").finding(Ref.of(obj), "", claims[0]) if is_new else None
    elif read.absent and wanted.path and (wanted.required or claims):
        finding = await missing_object(reader, "generic.reference-missing", ref, obj, wanted.path, creation=creation)
    else:
        return _reported_missing(Ref.of(obj), ref, claims[0], creation, checked=read.absent) if claims else None
    return replace(finding, evidence=[*(claims or reports)[:1], *finding.evidence])


def _reported_missing(by: Ref, ref: Ref, claim: Evidence, creation: Fix, *, checked: bool) -> Finding:
    absent = f"{ref.brief} does not exist" + (f" in namespace {ref.namespace}" if ref.namespace else "")
    if checked:
        return Finding("generic.reference-missing", ref, f"{absent}, but {by.brief} needs it.", [claim], [creation])
    summary = f"{by.brief} reports that {absent}. kubewhy could not read it to confirm."
    fixes = [creation, Fix("See whether it exists by now.", ref.kubectl("get"))]
    return Finding("generic.reference-missing", ref, summary, [claim], fixes)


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
