"""A paste's diagnosis: the real walk, over only what was pasted."""

import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from bot.cluster.catalog import Catalog
from bot.commands.command import Command
from bot.core.errors import NoAnswer
from bot.core.findings import Diagnosis, Evidence, Finding, Verdict
from bot.core.kinds import BUILT_IN, EVENT
from bot.core.objects import Obj
from bot.core.ref import Ref
from bot.core.walk import Walk
from bot.service.answers import Answer
from bot.service.paste.errors import explain_error, is_from_carvel
from bot.service.paste.reading import Paste
from bot.service.paste.rebuild import UNKNOWN_GROUP, UNKNOWN_NAMESPACE, Rebuilt, rebuild
from bot.service.paste.source import Gathered, PasteReader
from bot.service.paste.steps import Shows, Step, next_step, object_step
from bot.systems import known_kinds
from bot.systems.crossplane.messages import explain_message

_LOG_CHARACTERS = 16_000


@dataclass(frozen=True)
class Pasted(Answer):
    verdict: Verdict
    cause: Finding | None
    step: Step
    diagnosis: Diagnosis | None = None
    """None for a bare error."""
    source: str = ""
    """The program that wrote a bare error."""
    from_row: bool = False
    others: tuple[Diagnosis, ...] = ()
    """The other pasted objects that are not healthy."""
    problem: str = ""
    offers: tuple[Command, ...] = ()

    @property
    def placeholders(self) -> list[str]:
        """The words in its commands that stand for what the paste did not tell."""
        commands = " ".join((self.step.command, *(fix.command for fix in (self.cause.fixes if self.cause else ()))))
        return [word for word in ("KIND", "NAME", UNKNOWN_NAMESPACE) if re.search(rf"\b{word}\b", commands)]

    def follow_ups(self) -> tuple[Command, ...]:
        return self.offers

    def outcome(self) -> Verdict:
        return self.verdict


async def diagnose_paste(paste: Paste, earlier: Gathered) -> tuple[Pasted, Gathered]:
    """The answer, and all that is now known for the next paste to add to."""
    gathered, adds = _gather(paste, await paste.known.scrub_aside(earlier))
    found = await _walked(paste, gathered) if adds or paste.rows else None
    if paste.objects or not adds:  # Otherwise its text was a log, or an answer to the last command.
        found = await _error_instead(paste, found) or found
    if not found:
        raise NoAnswer(
            f"I cannot read that. {paste.problem} Paste the whole output, in a code block or as a snippet."
            if paste.problem
            else "I found nothing to diagnose in that. I read the output of kubectl get, with or without -o yaml, "
            "and the errors of kapp, ytt, vendir and Crossplane."
        )
    if found.cause:
        summary = found.cause.summary.replace(f" in namespace {UNKNOWN_NAMESPACE}", "")
        found = replace(found, cause=replace(found.cause, summary=summary))
    problem = paste.problem or (gathered.problem if found.diagnosis else "")
    if problem and found.verdict is Verdict.HEALTHY:
        found = replace(found, verdict=Verdict.UNKNOWN, cause=None)
    return replace(found, problem=problem), replace(gathered, asked=[*gathered.asked, found.step], problem=problem)


def _gather(paste: Paste, earlier: Gathered) -> tuple[Gathered, bool]:
    """What is known, and whether the paste adds to it. An object that comes again has changed, and so may the rest."""
    if paste.objects:
        again = set(map(Ref.of, paste.objects)) & set(map(Ref.of, earlier.objects))
        known = Gathered() if again else earlier
        return replace(known, objects=[*known.objects, *paste.objects]), True
    if paste.rows or not (earlier.objects and earlier.asked):
        return Gathered(), False
    step, text = earlier.asked[-1], "\n".join(paste.rest)
    if step.shows is Shows.OBJECT and re.search(rf'\(NotFound\): \S+ "{re.escape(step.about.name)}" not found', text):
        return replace(earlier, absent=[*earlier.absent, step.about]), True
    if step.shows is Shows.LOG and text and not is_from_carvel(paste.rest):
        log = max(paste.rest, key=len)[-_LOG_CHARACTERS:]
        return replace(earlier, logs=earlier.logs | {step.command: log}), True
    return earlier, paste.is_empty_list


async def _walked(paste: Paste, gathered: Gathered) -> Pasted | None:
    catalog = Catalog((), (*BUILT_IN, *known_kinds()))
    now = datetime.now(UTC)
    rows = {Ref.of(one.obj): one for one in (rebuild(row, catalog, now) for row in paste.rows)}
    whole = {
        (ref.kind.lower(), ref.name, namespace)
        for ref in map(Ref.of, gathered.objects)
        for namespace in (ref.namespace, UNKNOWN_NAMESPACE, "")
    }
    rows = {ref: row for ref, row in rows.items() if (ref.kind.lower(), ref.name, ref.namespace) not in whole}
    reader = PasteReader(gathered, [row.obj for row in rows.values()])
    objects = await _as_placed([*gathered.objects, *(row.obj for row in rows.values())], reader)
    if not objects:
        return None
    walk = Walk(reader, reader.analyze)
    await walk.explore(objects)
    diagnoses = [_honest(walk.diagnosis(ref), rows.get(ref)) for ref in map(Ref.of, objects)]
    best, *others = _ranked(diagnoses, {(ref.kind, ref.name) for ref in map(Ref.of, paste.objects)})
    if row := rows.get(best.cause.found_at or best.target if best.cause else best.target):
        step = object_step(Ref.of(row.obj), row.resource or "KIND")
    else:
        step = next_step(best, reader.missed, gathered.asked)
    unwell = tuple(other for other in others if other.verdict is not Verdict.HEALTHY)
    return Pasted(best.verdict, best.cause, step, best, from_row=best.target in rows, others=unwell)


async def _as_placed(objects: list[Obj], reader: PasteReader) -> list[Obj]:
    """As the Reader has them: a manifest with no namespace is in `default`. Events are only evidence."""
    refs = (ref for ref in dict.fromkeys(map(Ref.of, objects)) if ref.kind != EVENT.kind)
    reads = [await reader.get(replace(ref, namespace=ref.namespace or "default"), optional=True) for ref in refs]
    return [read.obj for read in reads if read.obj]


def _ranked(diagnoses: list[Diagnosis], new: set[tuple[str, str]]) -> list[Diagnosis]:
    """Without those that another covers. The gravest of what was just pasted comes first."""
    roots: list[Diagnosis] = []
    covered: set[Ref] = set()
    for one in sorted(diagnoses, key=lambda one: (-one.verdict.severity, -sum(1 for _ in one.tree.walk()))):
        if one.target not in covered:
            roots.append(one)
            covered |= {node.ref for node in one.tree.walk()}

    def interest(one: Diagnosis) -> tuple[object, ...]:
        has_new = any((node.ref.kind, node.ref.name) in new for node in one.tree.walk())
        is_well = one.verdict is Verdict.HEALTHY or not one.cause
        return not is_well, has_new, one.verdict.severity, bool(one.cause and one.cause.recognised)

    return sorted(roots, key=interest, reverse=True)


def _honest(diagnosis: Diagnosis, row: Rebuilt | None) -> Diagnosis:
    """A row's finding rests on the row, and on no field that was made up for it."""
    if row is None or diagnosis.verdict is Verdict.HEALTHY:
        return replace(diagnosis, findings=()) if row else diagnosis
    target, seen = diagnosis.target, [Evidence("the pasted row", row.row.line)]
    if row.meaning or diagnosis.cause is None:
        meaning = row.meaning or "tells too little"
        cause = Finding("paste.row", target, f"{target.brief} {meaning}.", seen, state=diagnosis.verdict, symptom=True)
    elif not diagnosis.cause.recognised and (known := explain_message(row.row.line)):
        cause = known.finding(target, f"{target.brief} is failing", *seen)
    else:
        fixes = [
            fix for fix in diagnosis.cause.fixes if diagnosis.cause.recognised and UNKNOWN_GROUP not in fix.command
        ]
        cause = replace(diagnosis.cause, evidence=seen, fixes=fixes)
    return replace(diagnosis, findings=(cause,), details=())


async def _error_instead(paste: Paste, found: Pasted | None) -> Pasted | None:
    """The diagnosis of an error in the text, where that tells more than the objects beside it."""
    failing = found if found and found.verdict is Verdict.FAILING else None
    if failing and failing.cause and failing.cause.recognised and not failing.from_row:
        return None
    rows = {row.line for row in paste.rows}
    blocks = ["\n".join(line for line in block.split("\n") if line.strip() not in rows) for block in paste.rest]
    error = await explain_error(blocks, PasteReader(Gathered()))
    if not error or (failing and not error.finding.recognised):
        return None
    return Pasted(error.finding.state, error.finding, (failing or error).step, source=error.source)
