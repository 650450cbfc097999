"""One object's diagnosis, and the verdicts on all of a kind."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from bot.cluster.catalog import qualified
from bot.cluster.reader import ScopedReader
from bot.commands.command import Command
from bot.core.errors import NoAnswer
from bot.core.findings import Clock, Diagnosis, Node, Unchecked, Verdict
from bot.core.reader import Obstacle
from bot.core.ref import Ref
from bot.core.walk import Walk
from bot.service.above import with_its_managers
from bot.service.answers import Answer, Debug
from bot.service.target import OutsideScope, Target, find_target, subjects_of
from bot.systems import analyze, history_of, with_lasting_fixes
from bot.timeline.story import with_its_past


class Row(NamedTuple):
    object: Ref
    verdict: Verdict
    summary: str


@dataclass(frozen=True)
class Survey(Answer):
    kind: str
    rows: tuple[Row, ...]
    unchecked: tuple[Unchecked, ...]
    verdict: Verdict
    at: datetime
    clock: Clock

    def outcome(self) -> Verdict:
        return self.verdict


async def diagnose(target: Target, reader: ScopedReader, walk: Walk | None = None) -> Diagnosis:
    """Pass a Walk to keep the objects that it visits."""
    if target.obj is None:
        tree, unread = Node(target.ref, Verdict.UNKNOWN, "forbidden"), tuple(sorted(reader.unchecked))
        return Diagnosis(target.ref, Verdict.UNKNOWN, (), unread, tree, reader.now, clock=reader.session.clock)
    walk = walk or Walk(reader, analyze)
    await walk.explore([target.obj])
    found = walk.diagnosis(target.ref, reader.unchecked, partial=reader.session.exhausted)
    found = await with_its_past(found, walk, reader, history_of)
    found = await with_its_managers(found, walk, reader)
    findings = tuple(
        reader.team_rules.with_contacts(finding, [node.ref for node in found.tree.path_to(finding.found_at)])
        for finding in await with_lasting_fixes(found.findings, reader)
    )
    return reader.session.known.scrub(replace(found, findings=findings, clock=reader.session.clock))


async def debug(command: Command, reader: ScopedReader) -> Debug | Survey:
    if not command.name:
        return await survey(command, reader)
    return Debug(await diagnose(await find_target(command, reader), reader))


async def survey(command: Command, reader: ScopedReader) -> Survey:
    """Every object of a kind with its verdict, the gravest first."""
    subject, *others = await subjects_of(command.kind, reader)
    if others:
        choices = "\n".join(qualified(choice.kind) for choice in (subject, *others))
        raise NoAnswer(f'"{command.kind}" names several kinds. Ask for one of these:', choices)
    if command.namespace and not reader.permits(command.namespace):
        raise OutsideScope(command.namespace)
    listing = await reader.list(subject.kind, command.namespace, subject.selector, optional=True)
    gap = (
        listing.gap
        if listing.gap and listing.gap.obstacle not in (Obstacle.OUT_OF_SCOPE, Obstacle.NOT_CAPTURED)
        else None
    )
    if not listing.items:
        place = f" in namespace {command.namespace}" if command.namespace else ""
        raise NoAnswer(f"Cannot list {command.kind}{place}. {gap.why}" if gap else f"Found no {command.kind}{place}.")
    walk = Walk(reader, analyze)
    outcomes = await walk.outcomes(listing.items)
    rows = [
        Row(ref, found.verdict, found.findings[0].summary if found.findings else "") for ref, found in outcomes.items()
    ]
    rows.sort(key=lambda row: (-row.verdict.severity, not row.summary))
    unchecked = {
        *reader.unchecked,
        *walk.unchecked,
        *([Unchecked(f"More {command.kind} objects", gap.why)] if gap else []),
    }
    verdict = Verdict.UNKNOWN if gap and rows[0].verdict is not Verdict.FAILING else rows[0].verdict
    return Survey(command.kind, tuple(rows), tuple(sorted(unchecked)), verdict, reader.now, reader.session.clock)
