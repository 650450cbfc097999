"""A reference to an object, or to a key of one, that does not exist."""

import re
from collections.abc import Mapping, Sequence

from bot.core.changes import Input, Risk
from bot.core.findings import Evidence, Finding, Fix
from bot.core.kinds import CONFIG_MAP, NAMESPACE, SECRET, SERVICE_ACCOUNT
from bot.core.objects import Obj, dig, map_at
from bot.core.reader import Reader
from bot.core.ref import Kind, Ref, is_valid_name
from bot.core.wording import kubectl, listed, near_matches
from bot.fixes.plans import create, edit, holding, nested, plan

_BY_WORD = {kind.kind.lower(): kind for kind in (SERVICE_ACCOUNT, SECRET, CONFIG_MAP)}
_KEY = Input("KEY", "The name of the key that is read")


async def missing_object(
    reader: Reader, rule: str, wanted: Ref, referrer: Obj, field: str, effect: str = "", creation: Fix | None = None
) -> Finding:
    """The finding for `wanted`, which `referrer` names in `field`. `effect` is a clause: `App web cannot deploy`."""
    by = Ref.of(referrer)
    similar = near_matches(wanted.name, await reader.names(Kind.guess(wanted.group, wanted.kind), wanted.namespace))
    place = f" in namespace {wanted.namespace}" if wanted.namespace else ""
    consequence = f", so {effect}" if effect else f", but {by.brief} refers to it"
    hint = f" Did you mean {listed(similar, last='or')}?" if similar else ""
    fixes = [*(_renaming(referrer, field, wanted.name, name) for name in similar[:1]), creation or creation_fix(wanted)]
    summary = f"{wanted.brief} does not exist{place}{consequence}.{hint}"
    return Finding(rule, wanted, summary, [Evidence.at(referrer, field, wanted.name)], fixes)


def missing_key(
    rule: str, wanted: Ref, key: str, holder: Obj | None, referrer: Obj, field: str, effect: str = ""
) -> Finding:
    """As `missing_object`, for a key of a Secret or ConfigMap. `holder` is that object, or None where it is unread."""
    present = keys_of(holder)
    similar = near_matches(key, present, most=1)
    hint = f" Did you mean {similar[0]}?" if similar else f" It has {listed(sorted(present))}." if present else ""
    consequence = f"so {effect}" if effect else f"which {Ref.of(referrer).brief} reads"
    content = _content(wanted, key)
    instead = f"Put the path of a file with its value in place of {content.blank}."
    add = edit(wanted, f"Add the key {key}", holding(wanted, {key: content.blank}), Risk.SAFE, [content], instead)
    rename = _renaming(referrer, field, key, similar[0] if similar else "")
    evidence = [Evidence(f"{wanted} keys", "" if holder is None else ", ".join(sorted(present)) or "none")]
    summary = f"{wanted.brief} has no key {key}, {consequence}.{hint}"
    return Finding(rule, wanted, summary, evidence, [rename, add] if similar else [add, rename], key=f"{wanted} {key}")


def reported_absent(message: str, namespace: str) -> Ref | None:
    """The ServiceAccount, Secret or ConfigMap of which a message says, as the API server does, that it is not found."""
    found = re.search(r'(?i)\b(serviceaccount|secret|configmap)s? "([^"]{1,253})" not found', message)
    return found and _BY_WORD[found[1].lower()].ref(found[2], namespace)


def keys_of(holder: Obj | None) -> Mapping[str, object]:
    """Of a Secret, which arrives without its values, or of a ConfigMap."""
    return map_at(holder, "keys") | map_at(holder, "data") | map_at(holder, "binaryData")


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
    files = {key: _content(wanted, key, number) for number, key in enumerate(keys or [_KEY.blank])}
    inputs = [*[_KEY] * (not keys), *files.values()]
    text = f"Create the {wanted.kind}, with your own values in place of {listed(one.blank for one in inputs)}."
    body = holding(wanted, {key: file.blank for key, file in files.items()})
    return plan(text, Risk.SAFE, create(wanted, body), inputs=inputs)


def _content(holder: Ref, key: str, number: int = 0) -> Input:
    """A file keeps the value out of the shell's history."""
    about = f"A file that holds the value of {'that key' if key == _KEY.blank else key}"
    return Input(f"KEY{number + 1}_FILE" if number else "FILE", about, secret=holder.kind == SECRET.kind)


def _renaming(referrer: Obj, field: str, wrong: str, meant: str) -> Fix:
    body = nested(field, meant) if meant and dig(referrer, field) == wrong else None
    intent = f"If {meant or 'another key'} is meant, correct {field}"
    return edit(Ref.of(referrer), intent, body, Risk.DISRUPTIVE if body else None)
