"""`changes`: what was changed in an object or a namespace, and what began to fail afterwards."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.cluster.reader import ScopedReader
from bot.commands.command import Command
from bot.core.findings import Clock, Diagnosis, Unchecked, Verdict
from bot.core.kinds import JOB, POD, REPLICA_SET
from bot.core.objects import Obj, created_at
from bot.core.past import RecentChange
from bot.core.reader import managers_of
from bot.core.ref import Ref, controller_of
from bot.core.walk import Walk
from bot.core.wording import counted
from bot.inspection import patience
from bot.service.answers import Answer
from bot.service.diagnose import diagnose
from bot.service.target import find_target
from bot.service.verbs import Progress
from bot.service.verbs.triage import nothing_there
from bot.service.verbs.triage.sweep import sweep
from bot.systems import analyze, history_of
from bot.timeline.story import SHORTLY_BEFORE, all_changes

_MOST_OBJECTS = 60
_MOST_ENTRIES = 60
# Their owners' revisions tell the same.
_BY_PRODUCTS = (POD.key, REPLICA_SET.key, JOB.key)


class Fault(NamedTuple):
    object: Ref
    since: datetime
    summary: str


class Happening(NamedTuple):
    change: RecentChange | None
    """None for faults that no recorded change came before."""
    broke: tuple[Fault, ...] = ()
    """What began to fail next, in or above the changed object. It is no claim about the cause."""

    @property
    def at(self) -> datetime | None:
        return self.change.at if self.change else self.broke[0].since


@dataclass(frozen=True)
class Timeline(Answer):
    diagnosis: Diagnosis | None
    """Where it is about one object."""
    namespaces: tuple[str, ...]
    span: timedelta | None
    entries: tuple[Happening, ...]
    """Newest first."""
    gaps: tuple[Unchecked, ...]
    at: datetime
    clock: Clock


async def changes(command: Command, reader: ScopedReader, progress: Progress) -> Timeline:
    return await (_of_an_object(command, reader) if command.name else _of_a_namespace(command, reader, progress))


async def _of_an_object(command: Command, reader: ScopedReader) -> Timeline:
    walk = Walk(reader, analyze)
    found = await diagnose(await find_target(command, reader), reader, walk)
    above = await managers_of(walk.objects[found.target], reader) if walk.objects else []
    objects = _telling([*walk.objects.values(), *above], reader, found.target)[:_MOST_OBJECTS]
    told = {(one.object, one.at) for one in found.recent_changes}
    further = (one for one in await all_changes(objects, reader, history_of) if (one.object, one.at) not in told)
    entries = _entries([*found.recent_changes, *further], {}, reader.now - command.since if command.since else None)
    return Timeline(found, (), command.since, entries, found.unchecked, found.at, found.clock)


async def _of_a_namespace(command: Command, reader: ScopedReader, progress: Progress) -> Timeline:
    span, swept = command.since or SHORTLY_BEFORE, await sweep([command.namespace], reader, progress)
    if not swept.checked and not swept.unread:
        raise await nothing_there(command.namespace, reader)
    start, walk, gaps = reader.now - span, swept.walk, swept.unread
    faults = {
        Fault(ref, group.since, group.cause.summary): {node.ref for node in walk.diagnosis(ref).tree.walk()}
        for group in swept.sections[Verdict.FAILING]
        for ref in [group.example]
        if group.cause and group.since and group.since >= start
    }
    here = [
        obj
        for ref, obj in walk.objects.items()
        if (command.namespace in ("", ref.namespace) or not ref.namespace)
        and not swept.lineage.is_a_record_of_another(ref)
    ]
    touched = _touched_since(start, here, reader, {ref for refs in faults.values() for ref in refs})
    if left_out := len(touched[_MOST_OBJECTS:]):
        why = "Only the latest are told. Narrow it with -n or --since."
        gaps = [*gaps, Unchecked(counted(left_out, "more changed object"), why)]
    # Only a reader of few objects keeps the fields that each tool wrote.
    closer = reader.on(reader.session.for_a_closer_look(), reader.scope)
    objects = [(await closer.get(Ref.of(obj), optional=True)).obj or obj for obj in touched[:_MOST_OBJECTS]]
    entries = _entries(await all_changes(objects, closer, history_of), faults, start)
    if reader.session.exhausted or closer.session.exhausted:
        gaps = [*gaps, Unchecked("Further changes", "The deadline or the request budget ran out.")]
    namespaces = (command.namespace,) if command.namespace else reader.scope.namespaces
    return Timeline(None, namespaces, span, entries, tuple(gaps), reader.now, reader.session.clock)


def _telling(objects: Iterable[Obj], reader: ScopedReader, target: Ref | None = None) -> list[Obj]:
    return [
        obj
        for ref, obj in {Ref.of(obj): obj for obj in objects}.items()
        if reader.is_own(obj) and (ref == target or not (ref.key in _BY_PRODUCTS and controller_of(obj)))
    ]


def _touched_since(start: datetime, objects: Sequence[Obj], reader: ScopedReader, failing: set[Ref]) -> list[Obj]:
    """Those behind a fault first, and then the latest. A controller's writes of the status are no change."""

    def last_touch(obj: Obj) -> datetime:
        writes = (write.at for write in reader.writes(obj) if not write.subresource)
        return max(filter(None, (*writes, created_at(obj))), default=reader.now)

    touched = [obj for obj in _telling(objects, reader) if Ref.of(obj) in failing or last_touch(obj) >= start]
    return sorted(touched, key=lambda obj: (Ref.of(obj) in failing, last_touch(obj)), reverse=True)


def _entries(
    changes: Sequence[RecentChange], faults: dict[Fault, set[Ref]], start: datetime | None
) -> tuple[Happening, ...]:
    timed = {change: change.at for change in changes if change.at and (start is None or change.at >= start)}
    broke: dict[RecentChange | Fault, list[Fault]] = {change: [] for change in timed}
    for fault, parts in faults.items():
        before = [one for one, at in timed.items() if one.object in parts and at <= fault.since + patience.MOMENT]
        latest = max(before, key=lambda change: timed[change] + patience.MOMENT * (not change.minor), default=None)
        broke.setdefault(latest or fault, []).append(fault)
    entries = [Happening(one if isinstance(one, RecentChange) else None, tuple(after)) for one, after in broke.items()]
    entries.sort(key=lambda entry: entry.at.timestamp() if entry.at else 0, reverse=True)
    return tuple(entries[:_MOST_ENTRIES])
