"""Building a fix from its changes."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from bot.core.changes import Change, Input, Op, Risk
from bot.core.findings import Fix
from bot.core.kinds import SECRET
from bot.core.objects import Obj
from bot.core.ref import Ref
from bot.fixes.commands import command_for
from bot.redaction.values import REDACTED

USER = Input("USER", "The user to log in as")
PASSWORD = Input("PASSWORD", "That user's password or token", secret=True)


def plan(text: str, risk: Risk | None, *changes: Change, inputs: Sequence[Input] = ()) -> Fix:
    """A fix whose command is written from its changes. Each input's `blank` may stand in them, and in the text."""
    taken = json.dumps(_filled(changes, {one.blank: "" for one in inputs}), default=str)
    unnamed = [one for one in inputs if json.dumps(one.blank)[1:-1] in json.dumps(changes, default=str)]
    names = {one.blank: _free(one.name, taken) if one in unnamed else one.name for one in inputs}
    changes = tuple(Change(*fields) for fields in _filled(changes, names))
    named = [one._replace(name=names[one.blank]) for one in inputs]
    command = command_for(changes, [one.name for one in named if one.name.endswith("FILE")])
    if REDACTED in command:  # Pasting it would overwrite a secret with that word.
        return Fix(f"{_filled(text, names)} That involves a secret value, so there is no command.", risk=risk)
    return Fix(_filled(text, names), command, risk, tuple(one for one in named if one.name in command), changes)


def in_turn(text: str, risk: Risk, *changes: Change) -> Fix:
    """For changes that are safe only in their order: the command stops at the first that fails."""
    return plan(text, risk, *changes)._replace(command=" &&\n".join(command_for([change]) for change in changes))


def create(target: Ref, body: Obj | None = None) -> Change:
    return Change(Op.CREATE, target, body)


def delete(target: Ref, *, force: bool = False, labelled: str = "") -> Change:
    """With `labelled`, a selector, the target has no name and stands for all of its kind that match."""
    return Change(Op.DELETE, target, {"selector": labelled} if labelled else {"force": True} if force else None)


def patch(target: Ref, body: Obj | list[Obj] | None, intent: str = "", *, direct: bool = False) -> Change:
    return Change(Op.PATCH, target, body, intent, direct)


def set_field(target: Ref, path: str, value: object, *, direct: bool = False) -> Change:
    """None removes the field."""
    return patch(target, nested(path, value), direct=direct)


def annotate(target: Ref, key: str, value: str | None, *, direct: bool = False) -> Change:
    return set_field(target, "metadata.annotations", {key: value}, direct=direct)


def retry(target: Ref, path: str, value: object) -> Change:
    return Change(Op.RETRY, target, nested(path, value), direct=True)


def edit(
    target: Ref,
    intent: str,
    body: Obj | list[Obj] | None = None,
    risk: Risk | None = None,
    inputs: Sequence[Input] = (),
    warning: str = "",
) -> Fix:
    """`intent` is an order with no full stop. Without a body, the person works the edit out."""
    text = f"{intent} in {target.brief}. {warning}".rstrip()
    return plan(text, risk, patch(target, body, intent), inputs=inputs)


def by_hand(target: Ref, advice: str) -> Fix:
    """An edit whose value only a person can choose."""
    return plan(advice, None, patch(target, None))


def holding(holder: Ref, entries: Mapping[str, str]) -> Obj:
    """The body that gives a Secret or a ConfigMap these keys."""
    return {"stringData" if holder.kind == SECRET.kind else "data": dict(entries)}


def nested(path: str, value: object) -> Obj:
    first, _, rest = path.partition(".")
    return {first: nested(rest, value) if rest else value}


def _free(name: str, taken: str) -> str:
    """A key may be called PASSWORD too, and whoever fills the blank replaces every such word."""
    while re.search(rf"\b{name}\b", taken):
        name = f"YOUR_{name}"
    return name


def _filled(value: Any, names: Mapping[str, str]) -> Any:
    if type(value) is str:
        return re.sub(r"\x00\w+\x00", lambda blank: names.get(blank[0], ""), value)
    if isinstance(value, dict):
        return {_filled(key, names): _filled(item, names) for key, item in value.items()}
    return [_filled(item, names) for item in value] if isinstance(value, list | tuple) else value
