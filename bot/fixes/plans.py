"""Building a fix from its changes."""

import json
import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from bot.core.changes import Change, Input, Op, Risk
from bot.core.fieldpath import pointer, value_at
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
    command = command_for(changes, named)
    if REDACTED in command:  # Pasting it would overwrite a secret with that word.
        return Fix(f"{_filled(text, names)} That involves a secret value, so there is no command.", risk=risk)
    return Fix(_filled(text, names), command, risk, _used(named, command), changes)


def then(fix: Fix, *changes: Change) -> Fix:
    """With more changes at its end."""
    return plan(fix.text, fix.risk, *fix.changes, *changes, inputs=fix.inputs)._replace(source=fix.source)


def create(target: Ref, body: Obj | None = None) -> Change:
    return Change(Op.CREATE, target, body)


def delete(target: Ref, *, force: bool = False, orphan: bool = False, labelled: str = "") -> Change:
    """With `labelled`, a selector, the target has no name and stands for all of its kind that match."""
    options = {"selector": labelled, "force": force, "orphan": orphan}
    return Change(Op.DELETE, target, {option: value for option, value in options.items() if value} or None)


def patch(target: Ref, body: Obj | list[Obj] | None, intent: str = "", *, direct: bool = False) -> Change:
    return Change(Op.PATCH, target, body, intent, direct)


def set_field(target: Ref, path: str, value: object, *, direct: bool = False) -> Change:
    """None removes the field."""
    return patch(target, nested(path, value), direct=direct)


def annotate(target: Ref, key: str, value: str | None, *, direct: bool = False) -> Change:
    return set_field(target, "metadata.annotations", {key: value}, direct=direct)


def retry(target: Ref, path: str, value: object) -> Change:
    return Change(Op.RETRY, target, nested(path, value), direct=True)


def nudge(target: Ref, now: datetime, *annotations: str) -> Change:
    """A retry for a controller that wakes when these annotations get a new value."""
    return retry(target, "metadata.annotations", dict.fromkeys(annotations, f"{now.timestamp():.0f}"))


def wait_until(target: Ref, condition: str) -> Change:
    """Between two retries, where the second would fail while the first is under way."""
    return Change(Op.RETRY, target, {"waitFor": condition}, direct=True)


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


def replacing(path: str, value: object) -> list[Obj]:
    """The body of a patch that sets one field, which may lie in a list."""
    return [{"op": "replace" if path.endswith("]") else "add", "path": pointer(path), "value": value}]


def setting(path: str, value: object) -> Obj | list[Obj]:
    """The same, as a merge patch where it can be, since that creates the fields above it."""
    return replacing(path, value) if "[" in path else nested(path, value)


def appending(obj: Obj, path: str, *entries: object) -> list[Obj]:
    """The body that adds to a list, which need not exist yet."""
    if not value_at(obj, path):
        return replacing(path, [*entries])
    return [{"op": "add", "path": f"{pointer(path)}/-", "value": entry} for entry in entries]


def removing(*paths: str) -> list[Obj]:
    """Give a list's entries in their order. They are removed from the last, so that the numbers hold."""
    return [{"op": "remove", "path": pointer(path)} for path in reversed(paths)]


def ask_for(target: Ref, intent: str, path: str, blank: Input, risk: Risk = Risk.DISRUPTIVE, warning: str = "") -> Fix:
    """An edit of one field, whose value is a blank."""
    return edit(target, intent, setting(path, blank.blank), risk, [blank], warning)


def edit_lines(key: str, line: int = 0, **new: str) -> Obj:
    """The body that gives one line of a YAML file a new `name` or `value`. With no line, it drops ytt's `#@` lines."""
    return {"editLines": {"key": key, "line": line, **new}}


def substitute(texts: Mapping[str, str]) -> Obj:
    """The body that replaces each of these texts, wherever the object holds it."""
    return {"substitute": [{"old": old, "new": new} for old, new in texts.items()]}


def deployed_by(deployer: Ref, fix: Fix) -> Fix:
    """For an edit of what a manager failed to apply: it is made in that manager's manifests."""
    return fix._replace(changes=tuple(change._replace(deployer=deployer) for change in fix.changes))


def by_hand(target: Ref, advice: str) -> Fix:
    """An edit whose value only a person can choose."""
    return plan(advice, None, patch(target, None))


def holding(holder: Ref, entries: Mapping[str, str]) -> Obj:
    """The body that gives a Secret or a ConfigMap these keys."""
    return {"stringData" if holder.kind == SECRET.kind else "data": dict(entries)}


def nested(path: str, value: object) -> Obj:
    first, _, rest = path.partition(".")
    return {first: nested(rest, value) if rest else value}


def _used(inputs: Sequence[Input], command: str) -> tuple[Input, ...]:
    return tuple({one.name: one for one in inputs if re.search(rf"\b{one.name}\b", command)}.values())


def _free(name: str, taken: str) -> str:
    """A key may be called PASSWORD too, and whoever fills the blank replaces every such word."""
    while re.search(rf"\b{name}\b", taken):
        name = f"YOUR_{name}"
    return name


def _filled(value: Any, names: Mapping[str, str]) -> Any:
    if type(value) is str:
        return re.sub(r"\x00\w+\x00", lambda blank: names.get(blank[0], ""), value) if "\x00" in value else value
    if isinstance(value, dict):
        return {_filled(key, names): _filled(item, names) for key, item in value.items()}
    return [_filled(item, names) for item in value] if isinstance(value, list | tuple) else value
