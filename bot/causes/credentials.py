"""The Secrets, ConfigMaps and ServiceAccounts that a connection's settings name, checked against the cluster."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.causes.missing import content_of, creation_fix, keys_of, missing_key, missing_object, reported_absent
from bot.causes.nearby import copying, elsewhere
from bot.core.changes import Input, Risk
from bot.core.fieldpath import leaves, value_at
from bot.core.findings import Finding, Fix
from bot.core.kinds import CONFIG_MAP, SECRET, SERVICE_ACCOUNT
from bot.core.objects import Obj, name_of, namespace_of, text_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import listed
from bot.fixes.plans import ask_for, edit, holding, setting
from bot.inspection.references import Reference


async def unmet(obj: Obj, needs: Iterable[Reference], said: str, reader: Reader, effect: str) -> Finding | None:
    """The first that is absent or lacks its key. Where it is unread, the word of the error `said` is taken."""
    needs = [*needs]
    for need in needs:
        ref, read = need.ref, await reader.get(need.ref, optional=True)
        keys = [*dict.fromkeys(other.key for other in needs if other.ref == ref and other.key)]
        if read.absent or (read.gap and reported_absent(said, ref.namespace) == ref):
            return await _absent(obj, need, keys, reader, effect)
        is_reported = read.gap and re.search(rf'(?i)\b(?:key|for):? "{re.escape(need.key)}"', said)
        if need.key and (need.key not in keys_of(read.obj) if read.obj else is_reported):
            field = f"{need.path.rpartition('.')[0]}.key"
            found = missing_key("generic.key-missing", ref, need.key, read.obj, obj, field, effect)
            if len(present := [*keys_of(read.obj)]) == len(keys) == 1 and value_at(obj, field) == need.key:
                use = edit(
                    Ref.of(obj), f"If {present[0]} is meant, name that key", setting(field, present[0]), Risk.SAFE
                )
                return replace(found, fixes=[use, *(fix for fix in found.fixes if fix.inputs)])
            return found
    return None


async def _absent(obj: Obj, need: Reference, keys: Sequence[str], reader: Reader, effect: str) -> Finding:
    ref, creation = need.ref, creation_fix(need.ref, keys)
    found = await missing_object(reader, "generic.reference-missing", ref, obj, need.path, effect, creation)
    if len(keys) > 1 and len(found.fixes) == 1:  # Naming one that exists is quicker than finding several files.
        holders = (await reader.list(SECRET, ref.namespace, optional=True)).items
        if fit := [name_of(one) for one in holders if {*keys} <= keys_of(one).keys()]:
            blank = Input.among("SECRET", f"A Secret with {listed(keys)}", fit)
            other = ask_for(Ref.of(obj), f"Name a Secret that exists as {need.path}", need.path, blank)
            found = replace(found, fixes=[other, *found.fixes])
    if ref.key == SERVICE_ACCOUNT.key or not (homes := await elsewhere(ref, reader)):
        return found
    # A namesake of another team's is no more than a hint. What is shared, though, is often made in the wrong place.
    fixes = [*found.fixes]
    fixes.insert(len(fixes) if namespace_of(obj) else 0, copying(ref, homes[0]))
    return replace(found.extended(f"There is one in namespace {listed(homes, 2)}."), fixes=fixes)


def renewal(secret: Ref, key: str, what_for: str = "", warning: str = "") -> Fix:
    value = content_of(secret, key)
    intent = f"Put a current {key} {what_for}".rstrip()
    return edit(secret, intent, holding(secret, {key: value.blank}), Risk.SAFE, [value], warning)


def key_references(obj: Obj, path: str, namespace: str) -> list[Reference]:
    """Under `path`: each `{name, key}`, and each ServiceAccount. `namespace` is for those that state none."""
    found = []
    for field, name in leaves(value_at(obj, path), path):
        holder, _, last = field.rpartition(".")
        target, word = value_at(obj, holder), holder.rpartition(".")[2].lower()
        if last != "name" or not isinstance(name, str) or not name:
            continue
        kind = CONFIG_MAP if text_at(target, "type") == CONFIG_MAP.kind else SECRET
        if word.startswith("serviceaccount") and "secret" not in word:
            kind = SERVICE_ACCOUNT
        elif not (text_at(target, "key") or word.endswith("secretref")):
            continue
        home = namespace_of(obj) or text_at(target, "namespace") or namespace
        found.append(Reference(kind.ref(name, home), field, text_at(target, "key")))
    return found
