"""An object that is not where a reference looks, but exists under a sibling kind or in another namespace."""

from dataclasses import replace

from bot.causes.missing import missing_object
from bot.core.changes import Input, Risk
from bot.core.fieldpath import value_at
from bot.core.findings import Evidence, Finding, Fix
from bot.core.objects import Obj, namespace_of
from bot.core.reader import Reader, kind_of
from bot.core.ref import Kind, Ref
from bot.core.wording import listed
from bot.fixes.plans import ask_for, create, edit, plan, setting


async def elsewhere(wanted: Ref, reader: Reader) -> list[str]:
    """The other namespaces that hold a namesake, among those that the asker may see."""
    listing = await reader.browse(await kind_of(wanted, reader), named=[wanted.name])
    return sorted({namespace_of(obj) for obj in listing.items} - {wanted.namespace, ""})


def copying(wanted: Ref, home: str) -> Fix:
    text = f"Copy {wanted.brief} from namespace {home} into {wanted.namespace}. The copy does not follow later changes."
    return plan(text, Risk.GRANTS_ACCESS, create(wanted, {"copyFrom": home}))


async def misplaced(
    reader: Reader, rule: str, wanted: Ref, sibling: Kind, referrer: Obj, path: str, effect: str
) -> Finding:
    """As `missing_object`, for a reference at `path` whose `kind` may be namespaced or cluster-wide."""
    by, other = Ref.of(referrer), sibling.ref(wanted.name, wanted.namespace or namespace_of(referrer))
    if (await reader.get(other, optional=True)).obj:
        article = "an" if sibling.kind[0] in "AEIOU" else "a"
        stated = value_at(referrer, f"{path}.kind")
        asks = f"asks for {wanted.brief}" if stated else f"gives no kind, which means {wanted.brief}"
        summary = f"{by.brief} {asks}, and that does not exist: {wanted.name} is {article} {sibling.kind}."
        fix = edit(by, f"Set {path}.kind to {sibling.kind}", setting(f"{path}.kind", sibling.kind), Risk.SAFE)
        return Finding(rule, by, summary, [Evidence.at(referrer, f"{path}.kind", str(stated or "not set"))], [fix])
    found = await missing_object(reader, rule, wanted, referrer, f"{path}.name", effect)
    if not (homes := await elsewhere(wanted, reader) if wanted.namespace else []):
        return found
    summary = (
        f"{wanted.brief} does not exist in namespace {wanted.namespace}, so {effect}. "
        f"It is in {listed(homes, 2)}, and serves only its own namespace."
    )
    shared = Fix(f"Or have its owners turn it into a {sibling.kind}, which every namespace can use.")
    return replace(found, summary=summary, fixes=[copying(wanted, homes[0]), shared])


async def missing_or_elsewhere(
    reader: Reader, rule: str, wanted: Ref, referrer: Obj, path: str, effect: str
) -> Finding:
    """As `missing_object`, for a reference at `path` that may state a `namespace`."""
    found = await missing_object(reader, rule, wanted, referrer, f"{path}.name", effect)
    if not (homes := await elsewhere(wanted, reader)):
        return found
    blank = Input.among("NAMESPACE", f"The namespace of {wanted.brief}", homes)
    fix = ask_for(Ref.of(referrer), f"Give the namespace of {wanted.brief}", f"{path}.namespace", blank, Risk.SAFE)
    return replace(found.extended(f"It is in namespace {listed(homes, 2)}."), fixes=[fix])
