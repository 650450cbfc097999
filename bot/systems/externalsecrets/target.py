"""The Secret that an ExternalSecret writes, and the ways in which that goes wrong under a status that says Ready."""

import re
from collections.abc import Sequence
from datetime import timedelta

from bot.causes.messages import captured
from bot.causes.writers import SecretWriter
from bot.core.changes import Input, Risk
from bot.core.fieldpath import leaves
from bot.core.findings import Evidence, Finding, Fix, Lack, about
from bot.core.kinds import SECRET
from bot.core.objects import Obj, condition_of, event_time, map_at, maps_at, name_of, namespace_of, text_at, time_at
from bot.core.reader import Reader
from bot.core.ref import Ref, controller_of
from bot.core.wording import listed, near_matches
from bot.fixes.plans import appending, ask_for, delete, edit, nested, plan
from bot.inspection.reports import Report, message_of, with_reason
from bot.systems.externalsecrets.kinds import EXTERNAL_SECRET
from bot.systems.externalsecrets.lifecycle import is_changed, syncs_once

_POLICY = "spec.target.creationPolicy"


def target_of(obj: Obj) -> str:
    return text_at(obj, "spec.target.name") or name_of(obj)


async def unwritten(obj: Obj, reader: Reader) -> list[Finding]:
    ref, ready = Ref.of(obj), condition_of(obj, "Ready")
    said = [Evidence.of_condition(obj, ready)]
    if ready.reason == "SecretMissing":
        return [_never_created(obj)]
    if syncs_once(obj) and is_changed(obj):
        says = "has changed, but syncs only once, so its Secret still follows the earlier spec"
        body = {"spec": {"refreshPolicy": "OnChange"}}
        fix = edit(ref, "Set refreshPolicy to OnChange", body, Risk.DISRUPTIVE, warning="All its values are read anew.")
        return [about(obj, "externalsecrets.synced-once", says, said, fix)]
    last = time_at(obj, "status.refreshTime")
    drops = text_at(obj, "spec.target.deletionPolicy") in ("Delete", "Merge")
    events = with_reason(await reader.events(obj), "MissingProviderSecret") if drops and last else []
    dropped = [event for event in events if last and event_time(event) >= last - timedelta(seconds=5)]
    if not (dropped or ready.reason == "SecretDeleted" or "retained" in ready.message):
        return []
    keys = [captured(r"key[=: ]+([^\s,)]{1,500})", message_of(event)) for event in dropped]
    keys = [*filter(None, keys)] or [str(key) for path, key in leaves(map_at(obj, "spec")) if path.endswith(".key")]
    what = listed(keys, 3) or "what it asks for"
    effect = "it keeps the old values" if "retained" in ready.message else "its deletionPolicy has removed the values"
    says = f"says Ready, but the provider does not have {what}, so {effect}"
    evidence = [*(Evidence.of_event(obj, event) for event in dropped[:1]), *said]
    fix = Fix(f"Put {what} back at the provider, or name what took its place.")
    return [about(obj, "externalsecrets.remote-key-missing", says, evidence, fix)]


def _never_created(obj: Obj) -> Finding:
    policy = text_at(obj, _POLICY) or "Merge"
    says = f"says Ready, but Secret {target_of(obj)} does not exist: with creationPolicy {policy} it never creates one"
    fix = edit(Ref.of(obj), "Set creationPolicy to Owner", nested(_POLICY, "Owner"), Risk.SAFE)
    return about(obj, "externalsecrets.never-created", says, [Evidence.at(obj, _POLICY, policy)], fix)


async def target_taken(obj: Obj, error: Report, reader: Reader) -> Finding | None:
    """These errors are not retried, so their Event may be gone. The condition and the Secret's owner remain."""
    ref, secret, said = Ref.of(obj), SECRET.ref(target_of(obj), namespace_of(obj)), condition_of(obj, "Ready").message
    if "immutable" in said:
        warning = "Warning: it is gone until the next sync succeeds, and no Pod that needs it can start meanwhile."
        fix = plan(f"Delete {secret.brief}, to have it written anew. {warning}", Risk.DESTRUCTIVE, delete(secret))
        says = f"cannot update {secret.brief}, which is immutable"
        return about(obj, "externalsecrets.target-immutable", says, [error.evidence], fix)
    if not re.search("owned by another|take ownership", said):
        return None
    siblings = (await reader.list(EXTERNAL_SECRET, ref.namespace, optional=True)).items
    rivals = [Ref.of(other) for other in siblings if target_of(other) == secret.name and Ref.of(other) != ref]
    owner = controller_of((await reader.get(secret, optional=True)).obj or {}) or next(iter(rivals), None)
    named = captured(r"by another (?:(ExternalSecret: \S{1,253})|(\w{1,63} controller \S{1,253}))", error.message)
    says = f"cannot write {secret.brief}, which {owner.brief if owner else named or 'another controller'} already owns"
    free = ref.name if ref.name != secret.name else f"{ref.name}-external"
    blank = Input("SECRET", "A name for a Secret of its own", default=free)
    warning = "Whatever needs its keys must then read that Secret too."
    fix = ask_for(ref, "Write to another Secret", "spec.target.name", blank, Risk.SAFE, warning)
    return about(obj, "externalsecrets.target-owned", says, [error.evidence], fix)


def _supply(obj: Obj, lack: Lack, keys: Sequence[str]) -> Finding | None:
    ref = Ref.of(obj)
    if text_at(obj, _POLICY) == "None" or (text_at(obj, _POLICY) == "Merge" and not lack.key):
        return _never_created(obj)
    if not lack.key:
        return None
    names = [text_at(entry, "secretKey") for entry in maps_at(obj, "spec.data")]
    templated = [*map_at(obj, "spec.target.template.data")]
    alike = [name for name in names if lack.key.lower() in name.lower()] + near_matches(lack.key, names)
    if templated and lack.key in names:
        field, why = "spec.target.template.mergePolicy", "its template drops every key that it does not output"
        fix = edit(ref, "Set the template's mergePolicy to Merge", nested(field, "Merge"), Risk.SAFE)
    elif alike and not templated:
        entry, why = maps_at(obj, "spec.data")[names.index(alike[0])], f"it writes {alike[0]}"
        body = appending(obj, "spec.data", entry | {"secretKey": lack.key})
        fix = edit(ref, f"Write the value of {alike[0]} as {lack.key} too", body, Risk.SAFE)
    else:
        why, remote = (
            f"it writes {listed(keys or templated or names) or 'other keys'}",
            Input("KEY", "The provider's key"),
        )
        entry = {"secretKey": lack.key, "remoteRef": {"key": remote.blank}}
        fix = edit(ref, f"Add an entry for {lack.key}", appending(obj, "spec.data", entry), Risk.SAFE, [remote])
    says = f"does not write the key {lack.key} to Secret {target_of(obj)}, which {lack.user.brief} reads: {why}"
    evidence = [Evidence.at(obj, "spec.data", listed(names, 12))]
    return about(obj, "externalsecrets.key-not-written", says, evidence, fix)


WRITER = SecretWriter(EXTERNAL_SECRET, target_of, _supply)
