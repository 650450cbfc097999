"""A reference to an object, or to a key of one, that does not exist."""

import re
from collections.abc import Mapping, Sequence

from bot.core.changes import Input, Risk
from bot.core.fieldpath import leaves, value_at
from bot.core.findings import Evidence, Finding, Fix, Lack
from bot.core.inputs import ValueSource
from bot.core.kinds import CONFIG_MAP, NAMESPACE, SECRET, SERVICE_ACCOUNT
from bot.core.objects import Obj, map_at
from bot.core.reader import Reader
from bot.core.ref import Kind, Ref, is_valid_name
from bot.core.wording import kubectl, listed, near_matches
from bot.fixes.plans import ask_for, create, edit, holding, nested, plan, replacing

_BY_WORD = {kind.kind.lower(): kind for kind in (SERVICE_ACCOUNT, SECRET, CONFIG_MAP)}
TLS_KEYS = ("tls.crt", "tls.key")
_KEY = Input("KEY", "The name of the key that is read")


async def missing_object(
    reader: Reader, rule: str, wanted: Ref, referrer: Obj, field: str, effect: str = "", creation: Fix | None = None
) -> Finding:
    """The finding for `wanted`, which `referrer` names in `field`. `effect` is a clause: `App web cannot deploy`."""
    by = Ref.of(referrer)
    names = await reader.names(Kind.guess(wanted.group, wanted.kind), wanted.namespace)
    similar, creation = near_matches(wanted.name, names), creation or creation_fix(wanted)
    place = f" in namespace {wanted.namespace}" if wanted.namespace else ""
    consequence = f", so {effect}" if effect else f", but {by.brief} refers to it"
    hint = f" Did you mean {listed(similar, last='or')}?" if similar else ""
    fixes = [*(renaming(referrer, field, wanted.name, name, wanted) for name in similar[:1]), creation]
    if not (similar or creation.changes) and value_at(referrer, field) == wanted.name:
        other = Input("OTHER", f"The {wanted.kind} to use", tuple(sorted(names)[:20]))
        fixes.insert(0, ask_for(by, f"Create {wanted.brief}, or name one that exists as {field}", field, other))
    summary = f"{wanted.brief} does not exist{place}{consequence}.{hint}"
    return Finding(rule, wanted, summary, [Evidence.at(referrer, field, wanted.name)], fixes, lack=Lack(by, wanted))


def missing_key(
    rule: str, wanted: Ref, key: str, holder: Obj | None, referrer: Obj, field: str, effect: str = ""
) -> Finding:
    """As `missing_object`, for a key of a Secret or ConfigMap. `holder` is that object, or None where it is unread."""
    present = keys_of(holder)
    similar = near_matches(key, present, most=1)
    hint = f" Did you mean {similar[0]}?" if similar else f" It has {listed(sorted(present))}." if present else ""
    consequence = f"so {effect}" if effect else f"which {Ref.of(referrer).brief} reads"
    content = content_of(wanted, key)
    add = edit(wanted, f"Add the key {key}", holding(wanted, {key: content.blank}), Risk.SAFE, [content])
    rename = renaming(referrer, field, key, similar[0] if similar else "", wanted)
    evidence = [Evidence(f"{wanted} keys", "" if holder is None else ", ".join(sorted(present)) or "none")]
    summary = f"{wanted.brief} has no key {key}, {consequence}.{hint}"
    fixes, lack = [rename, add] if similar else [add, rename], Lack(Ref.of(referrer), wanted, key)
    return Finding(rule, wanted, summary, evidence, fixes, key=f"{wanted} {key}", lack=lack)


def reported_absent(message: str, namespace: str) -> Ref | None:
    """The ServiceAccount, Secret or ConfigMap of which a message says, as the API server does, that it is not found."""
    found = re.search(r'(?i)\b(serviceaccount|secret|configmap)s? "([^"]{1,253})" not found', message)
    return found and _BY_WORD[found[1].lower()].ref(found[2], namespace)


def keys_of(holder: Obj | None) -> Mapping[str, object]:
    """Of a Secret, which arrives without its values, or of a ConfigMap."""
    return map_at(holder, "keys") | map_at(holder, "data") | map_at(holder, "binaryData")


async def value_source(holder: Ref, reader: Reader) -> ValueSource:
    read = await reader.get(holder, optional=True)
    note = "It does not exist." if read.absent else "kubewhy may not read its keys." if read.gap else ""
    return ValueSource(holder.brief, sorted(keys_of(read.obj)), note)


def creation_fix(wanted: Ref, keys: Sequence[str] = ()) -> Fix:
    """`keys` are those that a Secret or ConfigMap is known to need."""
    kind = wanted.group, wanted.kind
    if not is_valid_name(wanted.name):
        return Fix(f"No {wanted.kind} can have that name. Correct the reference.")
    if kind == SERVICE_ACCOUNT.key:
        return plan("Create the ServiceAccount, and bind it to the roles that it needs.", Risk.SAFE, create(wanted))
    if kind == NAMESPACE.key:
        return plan("Create the namespace.", Risk.SAFE, create(wanted))
    if kind not in (SECRET.key, CONFIG_MAP.key):
        return Fix(f"Create {wanted}, or name one that exists.", kubectl(wanted.namespace, "get", wanted.resource))
    files = {key: content_of(wanted, key, number) for number, key in enumerate(keys or [_KEY.blank])}
    inputs = [*[_KEY] * (not keys), *files.values()]
    typed = {"type": "kubernetes.io/tls"} if kind == SECRET.key and {*keys} == {*TLS_KEYS} else {}
    text = f"Create {wanted.brief}" + (f", with the key{'s' * (len(keys) > 1)} {listed(keys)}." if keys else ".")
    body = typed | holding(wanted, {key: file.blank for key, file in files.items()})
    return plan(text, Risk.SAFE, create(wanted, body), inputs=inputs)


def content_of(holder: Ref, key: str, number: int = 0) -> Input:
    """A file keeps the value out of the shell's history."""
    about = f"A file that holds the value of {'that key' if key == _KEY.blank else key}"
    return Input(f"KEY{number + 1}_FILE" if number else "FILE", about, secret=holder.kind == SECRET.kind)


def renaming(referrer: Obj, field: str, wrong: str, meant: str, holder: Ref) -> Fix:
    paths = [field] if value_at(referrer, field) == wrong else _mentions(referrer, wrong, holder)
    body: Obj | list[Obj] | None = None
    if meant and paths:
        body = (
            [step for path in paths for step in replacing(path, meant)]
            if "[" in field + paths[0]
            else nested(paths[0], meant)
        )
    intent = f"If {meant or 'another key'} is meant, correct {field}"
    return edit(Ref.of(referrer), intent, body, Risk.DISRUPTIVE if body else None)


def _mentions(referrer: Obj, wrong: str, holder: Ref) -> list[str]:
    """The fields that give this name to such an object, or this key to that very one."""
    found = []
    for path in (path for path, value in leaves(map_at(referrer, "spec"), "spec") if value == wrong):
        parent, _, field = path.rpartition(".")
        of_kind = holder.kind.lower() in f"{parent.rpartition('.')[2]} {field}".lower()
        if of_kind and (
            field != "key" if wrong == holder.name else value_at(referrer, f"{parent}.name") == holder.name
        ):
            found.append(path)
    return found
