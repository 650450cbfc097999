"""Moving a fix to the outermost object that decides the field, so that no manager undoes it."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from bot.core.changes import Change, Input, Op
from bot.core.fieldpath import assignments, value_at
from bot.core.findings import Finding, Fix
from bot.core.kinds import NODE
from bot.core.management import Management, Redirect
from bot.core.objects import Obj, merged
from bot.core.reader import MOST_MANAGERS, Reader
from bot.core.ref import Ref, controller_of
from bot.core.wording import listed
from bot.fixes.plans import patch, plan
from bot.fixes.retries import retries_of, with_retries, with_retry_fix
from bot.redaction.allowed import allowed
from bot.redaction.values import WITHHELD


class Managers(NamedTuple):
    reader: Reader
    managements: Callable[[], Sequence[Management]]
    management_by: Callable[[Obj, Reader], Awaitable[Management | None]]
    """That of the system which a manager belongs to."""


class _Step(NamedTuple):
    redirect: Redirect
    confirmed: bool
    managed: Obj | None = None


async def lasting(finding: Finding, managers: Managers) -> Finding:
    if not (finding.retries or any(_decided(fix.changes) for fix in finding.fixes)):
        return finding
    retries = retries_of(finding, managers.reader)
    moved = await asyncio.gather(
        *(_moved(fix, finding.object, _as_walked(finding, fix, managers)) for fix in finding.fixes)
    )
    if moved and moved[0][0].source:  # What can be pasted, and lasts, is quicker than a change in Git.
        moved.sort(key=lambda fixes: not _is_shortcut(fixes[0]))
    # A retry would undo a stop-gap.
    fixes = [fix for first, *stop_gaps in moved for fix in (with_retries(first, retries), *stop_gaps)]
    return with_retry_fix(replace(finding, fixes=fixes, retries=()), retries)


def _is_shortcut(fix: Fix) -> bool:
    """Creating what was only misspelt would heal nothing, and what goes past the manager would not last."""
    return fix.is_effortless and not any(
        one.op is Op.CREATE or (one.op is Op.PATCH and one.direct) for one in fix.changes
    )


def _as_walked(finding: Finding, fix: Fix, managers: Managers) -> Managers:
    """The walk enters a platform's namespace only for machinery. A change of that machinery is looked up there too."""
    reader, change = managers.reader, _decided(fix.changes)
    place = finding.found_at.namespace if finding.found_at else ""
    if place and change and change.target.namespace == place and not reader.permits(place):
        return managers._replace(reader=reader.serving({}))
    return managers


def _decided(changes: Sequence[Change]) -> Change | None:
    """The change that a manager may have a say in."""
    return next((change for change in changes if change.op is Op.PATCH and not change.direct), None)


async def _moved(fix: Fix, blamed: Ref, managers: Managers) -> list[Fix]:
    first, changes, steps = _decided(fix.changes), fix.changes, list[_Step]()
    latest: Sequence[Change] = changes
    while len(steps) < MOST_MANAGERS and (change := _decided(latest)):
        if (step := await _step(change, None if steps else blamed, managers)) is None:
            break
        steps.append(step)
        if latest := step.redirect.changes:
            changes = tuple(one for old in changes for one in (latest if old is change else [old]))
    if first is None or not steps:
        return [fix]
    text, outermost = _reworded(fix.text, first, steps), steps[-1].redirect
    inputs = [*fix.inputs, *(blank for step in steps for blank in step.redirect.inputs)]
    if outermost.changes and not outermost.source:
        return [plan(text, fix.risk, *changes, inputs=inputs)]
    shows = f" The command shows {outermost.shows}." if outermost.shows else ""
    exactly = _spelt_out(*_as_written(first, steps), inputs) if outermost.source else ""
    outside = Fix(text + exactly + shows, outermost.look, fix.risk, source=outermost.source)
    if outermost.changes:
        holder = outermost.changes[-1].target.brief
        stop_gap = f"As a stop-gap, have {holder} make that change. Take it out again once the source has it."
        return [outside, plan(stop_gap, fix.risk, *changes, inputs=inputs)]
    if first.body is None or first.deployer or any(step.redirect.at_once for step in steps):
        return [outside]
    return [outside, fix._replace(text=f"As a stop-gap, until it is deployed again: {fix.text}")]


async def _step(change: Change, blamed: Ref | None, managers: Managers) -> _Step | None:
    reader = managers.reader
    managed = (await reader.get(change.target, optional=True)).obj
    if change.deployer:
        managed = managed or change.target.stub
    if managed is None:
        # Labels are handed down, so a lone Pod still tells who deployed its workload.
        below = (await reader.get(blamed, optional=True)).obj if blamed else None
        return _unconfirmed(merged(below, {"metadata": {"ownerReferences": []}}), managers) if below else None
    read = await (reader.get(change.deployer, optional=True) if change.deployer else reader.manager_of(managed))
    if (manager := read.obj) is None:
        # kubewhy often may not read an operator's resources, and the operator still undoes an edit.
        owner = controller_of(managed) if read.gap else None
        named = _in_owner(change, owner) if owner else None
        return _unconfirmed(managed, managers, named)
    if management := await managers.management_by(manager, reader):
        redirect = await management.redirect(change, managed, manager, reader)
    else:
        redirect = _in_owner(change, Ref.of(manager))
    return _Step(redirect, True, managed) if redirect else None


def _unconfirmed(obj: Obj, managers: Managers, owner: Redirect | None = None) -> _Step | None:
    hints = (management.hint(obj) for management in managers.managements())
    redirect = next((hint.unconfirmed for hint in hints if hint and hint.unconfirmed), owner)
    return _Step(redirect, confirmed=False) if redirect else None


def _in_owner(change: Change, ref: Ref) -> Redirect | None:
    """Of an owner that no system speaks for, it is known only that it writes what it owns, apart from the metadata."""
    if isinstance(change.body, dict) and change.body.keys() == {"metadata"}:
        return None
    if ref.key == NODE.key:
        look = change.target.kubectl("get", "-o", "yaml")
        return Redirect(f"its static manifest on node {ref.name}", look=look, shows="the Pod")
    return Redirect(f"the spec of {ref.brief}", [patch(ref, None)])


def _as_written(change: Change, steps: Sequence[_Step]) -> tuple[Change, Obj | None]:
    """The change of the object that the source holds, such as a release's value, if that can be said in words."""
    said = change, steps[0].managed
    for inner, outer in pairwise(steps):
        (moved, *others) = inner.redirect.changes
        values = (new for _, new in assignments(moved.body, outer.managed))
        if others or not moved.sets_fields or any(isinstance(new, dict | list) for new in values):
            break
        said = moved, outer.managed
    return said


def _spelt_out(change: Change, managed: Obj | None, inputs: Sequence[Input]) -> str:
    """The fields with their old and new values, for someone who has to find them in a repository."""
    shown, blanks = allowed(managed or {}), {one.name: one.default or "your value" for one in inputs}

    def worded(path: str, new: object) -> str:
        old = value_at(shown, path)
        before = f" from {old}" if isinstance(old, str | int) and old != WITHHELD else ""
        return f"remove {path}" if new is None else f"set {path}{before} to {blanks.get(str(new), new)}"

    fields = [worded(*one) for one in assignments(change.body, managed)] if change.sets_fields else []
    return f" In {change.target.brief}, {listed(fields, 3)}." if fields else ""


def _reworded(text: str, change: Change, steps: Sequence[_Step]) -> str:
    places = dict.fromkeys((steps[0].redirect.place, steps[-1].redirect.place))
    place, target = ", which comes from ".join(places), change.target.brief
    undone = f"An edit of {target} {'would' if steps[0].confirmed else 'may'} be undone."
    undone = f" {steps[0].redirect.caveat or undone * (not change.deployer)}".rstrip()
    if change.intent and text.startswith(order := f"{change.intent} in {target}."):
        return f"{change.intent} in {place}.{undone}{text.removeprefix(order) * (not change.replaces)}"
    return f"{text} That is decided in {place}.{undone}"
