"""Changing the values of an install or an App, without reading, printing or asking for the rest of them."""

import asyncio
import json
import re
from collections.abc import Mapping
from functools import reduce
from itertools import count

from bot.causes.missing import keys_of
from bot.core.changes import Change, Input, Risk
from bot.core.fieldpath import value_at
from bot.core.findings import Fix
from bot.core.kinds import SECRET
from bot.core.objects import Obj, map_at, maps_at, merged, text_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import listed
from bot.fixes.plans import by_hand, create, deployed_by, edit, holding, nested, patch, plan, replacing
from bot.redaction.names import is_about_a_secret
from bot.systems.carvel.kinds import APP, INSTALL, in_charge_of
from bot.systems.carvel.references import values_of

MORE_VALUES = Input("VALUES_FILE", "A YAML file with only the values to change", secret=True)


def overriding(obj: Obj, content: str) -> list[Change]:
    """One more Secret of values, which wins over the others. Empty for an App with no step that takes values."""
    ref, taken = Ref.of(obj), {holder.name for holder in values_of(obj)}
    names = (f"{ref.name}-values-{number}" for number in count(1))
    secret = SECRET.ref(next(name for name in names if name not in taken), ref.namespace)
    steps = enumerate(maps_at(obj, "spec.template"))
    paths = [
        f"spec.template[{at}].{tool}.valuesFrom"
        for at, step in steps
        for tool in step
        if tool in ("ytt", "helmTemplate", "cue")
    ]
    path = "spec.values" if ref.key == INSTALL.key else next(iter(paths), "")
    entry = {"secretRef": {"name": secret.name}}
    body = replacing(f"{path}.-", entry) if value_at(obj, path) else replacing(path, [entry])
    return [create(secret, holding(secret, {"values.yml": content})), patch(ref, body)] if path else []


def as_document(values: Mapping[str, object]) -> str:
    """From dotted keys. JSON is YAML, and keeps every value on one line."""
    tree: Obj = reduce(merged, (nested(key, value) for key, value in values.items()), {})
    return re.sub(r"\\u0000(\w+)\\u0000", "\x00\\1\x00", json.dumps(tree))


def where_values_are(obj: Obj) -> str:
    """To follow "in"."""
    holders = listed(holder.brief for holder in values_of(obj))
    return f"the values of {Ref.of(obj).brief}" + f", with one more Secret that overrides {holders}" * bool(holders)


async def values_fix(obj: Obj, reader: Reader, intent: str, key: str = "", blank: Input | None = None) -> Fix:
    """Sets one key, or where that is unknown takes a file of the keys to change."""
    holders, owner = values_of(obj), await _owner_of_values(obj, reader)
    if holders and (generator := await _generator(holders[-1], owner, reader)):
        return deployed_by(generator, edit(holders[-1], intent))
    blank = (blank or Input("VALUE", f"The value of {key}", secret=is_about_a_secret(key))) if key else MORE_VALUES
    changes = overriding(owner, as_document({key: blank.blank}) if key else blank.blank)
    if not changes or not map_at(owner, "spec"):
        return Fix(f"{intent}. Values are given in a Secret, named in an install's spec.values or an App's valuesFrom.")
    return plan(f"{intent} in {where_values_are(owner)}.", Risk.DISRUPTIVE, *changes, inputs=[blank])


async def line_fix(obj: Obj, reader: Reader, intent: str, body: Obj | None, *inputs: Input) -> Fix:
    """For what no later file can override: ytt checks each file of values by itself."""
    key, holders = text_at(body, "editLines.key"), values_of(obj)
    reads = await asyncio.gather(*(reader.get(holder, optional=True) for holder in holders))
    likely = [holder for holder, read in zip(holders, reads, strict=True) if read.gap or key in keys_of(read.obj)]
    if not holders:
        return await values_fix(obj, reader, intent)
    holder = (likely or holders)[-1]
    if generator := await _generator(holder, await _owner_of_values(obj, reader), reader):
        return deployed_by(generator, edit(holder, intent))
    if len(likely) != 1:
        return by_hand(holder, f"{intent}. The values are in {listed(ref.brief for ref in holders)}.")
    return edit(holder, intent, body, Risk.DISRUPTIVE if body else None, inputs)


async def _owner_of_values(obj: Obj, reader: Reader) -> Obj:
    ref = in_charge_of(obj)
    return obj if ref == Ref.of(obj) else (await reader.get(ref, optional=True)).obj or ref.stub


async def _generator(holder: Ref, owner: Obj, reader: Reader) -> Ref | None:
    """The App that writes these values. Where they are unread, one that deploys their user probably does."""
    managed = (await reader.get(holder, optional=True)).obj or owner
    manager = (await reader.manager_of(managed)).obj
    return Ref.of(manager) if manager and manager["kind"] == APP.kind and reader.is_own(manager) else None
