"""`values` and `versions`: what an object is made from, as its system and its managers' tell it."""

import asyncio
from dataclasses import dataclass
from typing import NamedTuple

from bot.cluster.reader import ScopedReader
from bot.commands.command import Command
from bot.core.errors import NoAnswer
from bot.core.findings import Unchecked
from bot.core.inputs import Inputs, Offering, ValueSource
from bot.core.kinds import POD, REPLICA_SET
from bot.core.management import is_projection
from bot.core.objects import Obj
from bot.core.reader import managers_of
from bot.core.ref import Ref
from bot.core.system import load
from bot.core.walk import Walk
from bot.service.answers import Answer
from bot.service.target import OutsideScope, find_readable
from bot.service.words.matching import Matcher
from bot.systems import analyze, inputs_of, systems

_MOST_OBJECTS = 12


class Use(NamedTuple):
    reader: Ref
    source: ValueSource


@dataclass(frozen=True)
class Values(Answer):
    target: Ref
    sources: tuple[Use, ...]
    """The outermost first."""
    unchecked: tuple[Unchecked, ...]


@dataclass(frozen=True)
class Versions(Answer):
    offerings: tuple[Offering, ...]
    target: Ref | None = None


async def values(command: Command, reader: ScopedReader) -> Values:
    target = await find_readable(command, reader)
    sources: dict[str, Use] = {}
    for obj in await _family(target, reader):
        for source in await (await inputs_of(obj, reader)).values(obj, reader):
            sources.setdefault(f"{source.place} {source.keys}", Use(Ref.of(obj), source))
    return Values(Ref.of(target), tuple(sources.values()), tuple(sorted(reader.unchecked)))


async def versions(command: Command, reader: ScopedReader) -> Versions:
    """A bare name is a package's, and failing that an object's."""
    if not command.kind:
        if command.namespace and not reader.permits(command.namespace):
            raise OutsideScope(command.namespace)
        hooks: list[Inputs] = [load(system.inputs) for system in systems() if system.inputs]
        found = await asyncio.gather(*(hook.offerings(command.name, command.namespace, reader) for hook in hooks))
        if offerings := tuple(one for some in found for one in some):
            return Versions(offerings)
        command = await (await Matcher.on(reader)).only(command)
    target = await find_readable(command, reader)
    for obj in await _family(target, reader):
        if offering := await (await inputs_of(obj, reader)).versions(obj, reader):
            return Versions((offering,), Ref.of(target))
    raise NoAnswer(f"I found no versions of {Ref.of(target)}, of what deploys it, or of what it deploys.")


async def _family(target: Obj, reader: ScopedReader) -> list[Obj]:
    """Its managers, the outermost first, then itself, then what it deployed."""
    walk, refs = Walk(reader, analyze), [Ref.of(target)]
    await walk.explore([target])
    for ref in refs:
        refs += [
            child for child in walk.children(ref) if child not in refs and child.key not in (POD.key, REPLICA_SET.key)
        ]
    family = [*reversed(await managers_of(target, reader)), *(walk.objects[ref] for ref in refs[:_MOST_OBJECTS])]
    return [obj for obj in family if reader.is_own(obj) and not is_projection(obj)]
