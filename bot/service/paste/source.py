"""What has been pasted, as a cluster of which little is known, and a Reader that notes what the walk missed there."""

import asyncio
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field

from bot.cluster.files.snapshot import Snapshot
from bot.cluster.metering import Budget
from bot.cluster.reader import ScopedReader
from bot.cluster.scope import Scope
from bot.cluster.session import Session
from bot.cluster.source import Log
from bot.core.analysis import Analysis
from bot.core.objects import Obj
from bot.core.reader import Listing, Read, Reader
from bot.core.ref import Kind, Ref, is_valid_name
from bot.core.selectors import EVERYTHING, Selector
from bot.core.team_rules import TeamRules
from bot.service.paste.steps import Miss, Step, events_step, list_step, log_step, object_step
from bot.systems import analyze, known_kinds, systems


@dataclass(slots=True)
class Gathered:
    """What one person has pasted in one thread, redacted. It is stored, so that the next paste adds to it."""

    objects: list[Obj] = field(default_factory=list)
    logs: dict[str, str] = field(default_factory=dict)
    """By `Step.command`."""
    absent: list[Ref] = field(default_factory=list)
    asked: list[Step] = field(default_factory=list)
    problem: str = ""
    """Why some of it was not read."""
    namespace: str = ""
    """For the objects that name none."""


class _Pasted(Snapshot):
    def __init__(self, gathered: Gathered) -> None:
        super().__init__(gathered.objects, known_kinds(), namespace=gathered.namespace)
        self._gathered = gathered

    async def get(self, kind: Kind, namespace: str, name: str) -> Obj | None:
        is_absent = kind.ref(name, namespace) in self._gathered.absent
        return None if is_absent else await super().get(kind, namespace, name)

    async def log(self, pod: Ref, container: str, *, previous: bool) -> Log:
        pasted = self._gathered.logs.get(log_step(pod, container, previous=previous).command)
        return Log(pasted) if pasted else await super().log(pod, container, previous=previous)


class PasteReader(ScopedReader):
    def __init__(self, gathered: Gathered, team_rules: TeamRules) -> None:
        super().__init__(Session(_Pasted(gathered), Budget()), Scope(), systems(), team_rules)
        self.missed: list[Miss] = []
        self._reading_for: Ref | None = None

    async def analyze(self, obj: Obj, view: Reader) -> Analysis:
        """The Walk's analyzer. Every view of a paste sees the same, so this one only adds who is reading."""
        reader = copy(self)
        reader._reading_for = Ref.of(obj)
        analysis = await analyze(obj, reader)
        await asyncio.gather(*(reader.get(link.ref) for link in analysis.links))
        return analysis

    async def get(self, ref: Ref, *, optional: bool = False) -> Read:
        read = await super().get(ref, optional=optional)
        if read.gap and is_valid_name(ref.name):
            self.missed.append(Miss(object_step(ref), self._reading_for, optional))
        return read

    async def list(
        self, kind: Kind, namespace: str = "", selector: Selector = EVERYTHING, *, optional: bool = False
    ) -> Listing:
        listing = await super().list(kind, namespace, selector, optional=optional)
        if not listing.items:
            self.missed.append(Miss(list_step(kind, namespace, selector), self._reading_for, optional))
        return listing

    async def events(self, obj: Obj) -> Sequence[Obj]:
        if not (events := await super().events(obj)):
            self.missed.append(Miss(events_step(Ref.of(obj)), self._reading_for, optional=False))
        return events

    async def log(self, pod: Obj, container: str, *, previous: bool = False, optional: bool = False) -> str:
        text = await super().log(pod, container, previous=previous, optional=optional)
        if not (text or optional):
            self.missed.append(Miss(log_step(Ref.of(pod), container, previous=previous), self._reading_for, optional))
        return text
