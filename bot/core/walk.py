"""The walk: analyze an object, follow its links at once, and settle the result from the bottom up.

Exploring and settling are separate steps, so that the answer never depends on which read came back first.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from bot.core.analysis import Analysis, Analyzer, Link, Role
from bot.core.findings import Diagnosis, Finding, Node, Unchecked, Verdict
from bot.core.objects import Obj
from bot.core.ranking import Outcome, across, settle
from bot.core.reader import Read, Reader
from bot.core.ref import Ref

MAX_DEPTH = 40
# All tasks that are ready run before the event loop looks at its sockets again, so many targets go in turns.
_TARGETS_AT_ONCE = 100
# Many targets can form one chain, longer than any walk from one of them and than Python's stack.
_LONGEST_CHAIN = 3 * MAX_DEPTH

log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Visit:
    analysis: Analysis
    edges: list[tuple[Link, Read]] = field(default_factory=list)


class Walk:
    """One Walk can serve many targets, and analyzes each object once."""

    def __init__(self, reader: Reader, analyze: Analyzer) -> None:
        self.objects: dict[Ref, Obj] = {}
        self._given_up: list[Unchecked] = []
        self._reader = reader
        self._analyze = analyze
        self._visits: dict[Ref, _Visit] = {}
        self._outcomes: dict[Ref, Outcome] = {}
        self._settling: set[Ref] = set()
        self._cut_short = False

    @property
    def unchecked(self) -> set[Unchecked]:
        return {*self._given_up, *(gap for visit in self._visits.values() for gap in visit.analysis.unchecked)}

    async def explore(self, targets: Iterable[Obj]) -> None:
        async with asyncio.TaskGroup() as tasks:
            for target in targets:
                self._schedule(Ref.of(target), target, self._reader, 0, tasks)

    async def outcomes(
        self, targets: Sequence[Obj], progress: Callable[[int], None] = lambda done: None
    ) -> dict[Ref, Outcome]:
        """Explores and settles any number of targets, without keeping other work waiting."""
        settled: dict[Ref, Outcome] = {}
        for start in range(0, len(targets), _TARGETS_AT_ONCE):
            turn = targets[start : start + _TARGETS_AT_ONCE]
            await self.explore(turn)
            settled |= {ref: self._outcome_as_if_alone(ref) for ref in map(Ref.of, turn)}
            progress(len(settled))
            await asyncio.sleep(0)  # Targets that were already explored never had to wait.
        return settled

    def links(self) -> Iterator[tuple[Ref, Link]]:
        """Each link that led to an object, with the object that it came from."""
        for ref, visit in self._visits.items():
            yield from ((ref, link) for link, read in visit.edges if read.obj is not None)

    def children(self, ref: Ref) -> list[Ref]:
        """What the object deployed, as far as that was read, less what is in a state that says nothing about it."""
        read = (link for link, read in self._visits[ref].edges if link.role is Role.CHILD and read.obj is not None)
        return [link.ref for link in read if self.outcome(link.ref).state not in link.tolerate]

    def outcome(self, ref: Ref) -> Outcome:
        """The result for an explored object."""
        if outcome := self._outcomes.get(ref):
            return outcome
        if (is_cycle := ref in self._settling) or len(self._settling) > _LONGEST_CHAIN:
            self._cut_short = True
            return Outcome(blind=not is_cycle)  # The way back into a cycle has been counted already.
        self._settling.add(ref)
        outcome = self._outcomes[ref] = self._settle(ref)
        self._settling.remove(ref)
        return outcome

    def diagnosis(self, ref: Ref, unchecked: Iterable[Unchecked] = (), *, partial: bool = False) -> Diagnosis:
        outcome, tree = self.outcome(ref), self._tree(ref)
        path = tree.path_to(outcome.findings[0].found_at if outcome.findings else ref)
        details = tuple(detail for node in path for detail in self._visits[node.ref].analysis.details)
        own = self._given_up if outcome.verdict is Verdict.FAILING else self.unchecked
        gaps = tuple(sorted({*unchecked, *own}))
        return Diagnosis(ref, outcome.verdict, outcome.findings, gaps, tree, self._reader.now, details, partial)

    def _outcome_as_if_alone(self, ref: Ref) -> Outcome:
        """Results in a cycle depend on where it was entered, so they are not kept for the next target."""
        kept, self._cut_short = len(self._outcomes), False
        outcome = self.outcome(ref)
        while self._cut_short and len(self._outcomes) > kept:
            self._outcomes.popitem()
        return outcome

    def _schedule(self, ref: Ref, obj: Obj, reader: Reader, depth: int, tasks: asyncio.TaskGroup) -> None:
        if ref not in self.objects:
            self.objects[ref] = obj
            tasks.create_task(self._visit(ref, reader, depth, tasks))

    async def _visit(self, ref: Ref, reader: Reader, depth: int, tasks: asyncio.TaskGroup) -> None:
        obj = self.objects[ref]
        visit = self._visits[ref] = _Visit(await self._analysis(ref, reader, depth))

        async def follow(link: Link) -> tuple[Link, Read]:
            view = reader.serving(obj) if link.role is Role.MACHINERY else reader
            read = await view.get(link.ref)
            if read.obj is None:
                return link, read
            found = Ref.of(read.obj)
            self._schedule(found, read.obj, view, depth + 1, tasks)
            return link._replace(ref=found), read

        match visit.analysis.links:
            case [only]:
                visit.edges.append(await follow(only))
            case [_, *_] as links:
                visit.edges += await asyncio.gather(*map(follow, dict.fromkeys(links)))

    async def _analysis(self, ref: Ref, reader: Reader, depth: int) -> Analysis:
        if depth > MAX_DEPTH:
            return self._give_up(ref, f"It lies more than {MAX_DEPTH} references deep.")
        try:
            return await self._analyze(self.objects[ref], reader)
        except Exception as error:  # One malformed object must not cost the whole answer.
            log.exception("analyzing %s failed", ref)
            return self._give_up(ref, f"kubewhy could not make sense of it ({type(error).__name__}).")

    def _give_up(self, ref: Ref, why: str) -> Analysis:
        self._given_up.append(Unchecked(str(ref), why))
        return Analysis(Verdict.UNKNOWN, "not checked", blind=True)

    def _settle(self, ref: Ref) -> Outcome:
        visit = self._visits[ref]
        outcome = settle(visit.analysis, [(link.ref, self._across(link, read)) for link, read in visit.edges])
        if not outcome.findings:
            return outcome
        return outcome._replace(findings=tuple(_stamped(finding, ref) for finding in outcome.findings))

    def _across(self, link: Link, read: Read) -> Outcome:
        if read.obj is None:
            return Outcome(blind=link.role is Role.CHILD and not read.absent)
        return across(link, self.outcome(link.ref))

    def _tree(self, root: Ref) -> Node:
        """Each object appears once, under the parent nearest to the root."""
        placed: dict[Ref, list[tuple[Link, Read]]] = {root: []}
        queue = deque([root])
        while queue:
            parent = queue.popleft()
            for link, read in self._visits[parent].edges:
                if link.ref not in placed and (read.obj is not None or link.role is Role.CHILD):
                    placed[link.ref] = []
                    placed[parent].append((link, read))
                    if read.obj is not None:
                        queue.append(link.ref)

        def node(ref: Ref) -> Node:
            analysis = self._visits[ref].analysis
            # What only waits for something below shares its fate. A green parent of a red child stays green.
            is_settled_below = analysis.mirrors or analysis.is_conditional or analysis.own_state is Verdict.PROGRESSING
            state = self.outcome(ref).state if is_settled_below else analysis.own_state
            children = (_unseen(link, read) if read.obj is None else node(link.ref) for link, read in placed[ref])
            return Node(ref, state, analysis.note, tuple(children))

        return node(root)


def _stamped(finding: Finding, ref: Ref) -> Finding:
    return finding if finding.found_at else replace(finding, found_at=ref)


def _unseen(link: Link, read: Read) -> Node:
    return Node(link.ref, Verdict.UNKNOWN, read.gap.obstacle.replace("-", " ") if read.gap else "does not exist")
