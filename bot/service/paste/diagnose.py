"""A paste's diagnosis: the real walk over its objects, and what its rows and errors say."""

import re
from dataclasses import replace

from bot.cluster.catalog import Catalog
from bot.core.errors import NoAnswer
from bot.core.findings import Diagnosis, Verdict
from bot.core.kinds import BUILT_IN, EVENT
from bot.core.objects import Obj
from bot.core.pastes import UNNAMED
from bot.core.ref import Ref
from bot.core.team_rules import NO_TEAM_RULES, TeamRules
from bot.core.walk import Walk
from bot.core.wording import quoting
from bot.inspection.status.vocabulary import says_error
from bot.service.paste.answer import Named, Part, Pasted, Statement
from bot.service.paste.errors import explain_error, is_stderr
from bot.service.paste.reading import Paste
from bot.service.paste.rows import named_by, said_by, said_in
from bot.service.paste.source import Gathered, PasteReader
from bot.service.paste.steps import ANY_OBJECT, Shows, next_step, object_step
from bot.systems import known_kinds, paste_hooks, with_lasting_fixes

_LOG_CHARACTERS = 16_000


async def diagnose_paste(paste: Paste, earlier: Gathered, rules: TeamRules = NO_TEAM_RULES) -> tuple[Pasted, Gathered]:
    """The answer, and all that is now known for the next paste to add to."""
    gathered, adds = _gather(paste, await paste.known.scrub_aside(earlier))
    blank, objects = PasteReader(Gathered(), rules), await _objects(gathered, rules) if adds else ()
    parts = _ranked([*objects, *await _rows(paste, blank), *await _accounts(paste, blank)], paste)
    if paste.objects or not adds:  # Otherwise its text was a log, or an answer to the last command.
        parts = await _with_error(paste, parts, blank)
    parts = parts or _only_named(paste)
    if not parts:
        raise NoAnswer(
            f"I cannot read that. {paste.problem} Paste the whole output, in a code block or as a snippet."
            if paste.problem
            else "I found nothing to diagnose in that. I read the output of kubectl get, with or without -o yaml, "
            "and the errors of deployment tools and controllers."
        )
    best, *others = parts
    problem = paste.problem or (gathered.problem if best.diagnosis else "")
    if best.verdict is Verdict.HEALTHY and problem:
        best = best._replace(verdict=Verdict.UNKNOWN, cause=None)
    named = tuple(dict.fromkeys(part.named for part in parts if part.named))
    unwell = tuple(other for other in others if other.verdict is not Verdict.HEALTHY)
    answer = Pasted(best.verdict, best.cause, best.step, best.diagnosis, best.source, named, unwell, problem)
    return answer, replace(gathered, asked=[*gathered.asked, best.step], problem=problem)


def _gather(paste: Paste, earlier: Gathered) -> tuple[Gathered, bool]:
    """What is known, and whether the paste adds to it. An object that comes again has changed, and so may the rest."""
    if paste.objects:
        again = set(map(Ref.of, paste.objects)) & set(map(Ref.of, earlier.objects))
        known = Gathered() if again else earlier
        namespace = paste.namespace or earlier.namespace
        return replace(known, objects=[*known.objects, *paste.objects], namespace=namespace), True
    if paste.rows or paste.accounts or not (earlier.objects and earlier.asked):
        return Gathered(), False
    step, text = earlier.asked[-1], "\n".join(paste.rest)
    if step.shows is Shows.OBJECT and re.search(rf'\(NotFound\): \S+ "{re.escape(step.about.name)}" not found', text):
        return replace(earlier, absent=[*earlier.absent, step.about]), True
    if step.shows is Shows.LOG and text and not is_stderr(paste.rest):
        log = max(paste.rest, key=len)[-_LOG_CHARACTERS:]
        return replace(earlier, logs=earlier.logs | {step.command: log}), True
    return earlier, paste.is_empty_list


async def _objects(gathered: Gathered, rules: TeamRules) -> list[Part]:
    reader = PasteReader(gathered, rules)
    objects = await _as_placed(gathered.objects, reader, gathered.namespace)
    walk = Walk(reader, reader.analyze)
    await walk.explore(objects)
    parts = []
    for found in _outermost([walk.diagnosis(Ref.of(obj)) for obj in objects]):
        step = next_step(found, reader.missed, gathered.asked)
        findings = await with_lasting_fixes(found.findings, reader)
        found = replace(found, findings=tuple(rules.with_contacts(one, [found.target]) for one in findings))
        parts.append(Part(found.verdict, found.cause, Named.of(found.target), step, found))
    return parts


async def _as_placed(objects: list[Obj], reader: PasteReader, namespace: str) -> list[Obj]:
    """As the Reader has them: a manifest with no namespace is in that of the question. Events are only evidence."""
    refs = (ref for ref in dict.fromkeys(map(Ref.of, objects)) if ref.kind != EVENT.kind)
    reads = [
        await reader.get(replace(ref, namespace=ref.namespace or namespace or "default"), optional=True) for ref in refs
    ]
    return [read.obj for read in reads if read.obj]


def _outermost(diagnoses: list[Diagnosis]) -> list[Diagnosis]:
    """Without those that another covers."""
    roots: list[Diagnosis] = []
    covered: set[Ref] = set()
    for one in sorted(diagnoses, key=lambda one: (-one.verdict.severity, -sum(1 for _ in one.tree.walk()))):
        if one.target not in covered:
            roots.append(one)
            covered |= {node.ref for node in one.tree.walk()}
    return roots


async def _rows(paste: Paste, reader: PasteReader) -> list[Part]:
    """The last row of each object, unless the object itself was pasted too."""
    catalog = Catalog((), (*BUILT_IN, *known_kinds()))
    whole = {
        (ref.kind.lower(), ref.name, namespace)
        for ref in map(Ref.of, paste.objects)
        for namespace in (ref.namespace, None, "")
    }
    parts = []
    for named, row in {named_by(row, catalog): row for row in paste.rows}.items():
        if (named.kind.lower(), named.name, named.namespace) not in whole:
            said = await said_by(row, named, reader)
            cause = None if said.verdict is Verdict.HEALTHY else said
            parts.append(Part(said.verdict, cause, named, object_step(named.ref, named.resource or "KIND")))
    return parts


async def _accounts(paste: Paste, reader: PasteReader) -> list[Part]:
    """A status alone belongs to what the command before it named."""
    parts = []
    for account in paste.accounts:
        kinds = (
            [account.kind]
            if account.kind
            else [kind for hooks in paste_hooks() for kind in hooks.kinds_with(account.status)]
        )
        named = Named(account.name or UNNAMED.name, account.namespace or None)
        if len(kinds) == 1:
            named = Named.of(kinds[0].ref(named.name, account.namespace))._replace(namespace=named.namespace)
        elif asked := next(iter(paste.commands), None):
            named = Named.typed(asked)
        said, is_named = await said_in(account, named, reader), named.name != UNNAMED.name
        step = object_step(named.ref, named.resource or UNNAMED.kind) if is_named else ANY_OBJECT
        parts.append(Part(said.verdict, said, named if is_named else None, step, source=None if is_named else ""))
    return parts


def _only_named(paste: Paste) -> list[Part]:
    """A program's account of an object, in a layout that kubewhy does not read."""
    if not paste.commands or paste.problem:
        return []
    named, lines = Named.typed(paste.commands[0]), "\n".join(paste.rest).split("\n")
    error = next((line for line in reversed(lines) if says_error(line)), "")
    verdict, says = (Verdict.FAILING, "reports") if error else (Verdict.UNKNOWN, "is named, with no error")
    said = Statement(
        verdict, "paste.unrecognised", quoting(f"{named} {says}", error), recognised=not error, symptom=True
    )
    return [Part(verdict, said, named, object_step(named.ref, named.resource))]


def _ranked(parts: list[Part], paste: Paste) -> list[Part]:
    """The gravest of what was just pasted comes first."""
    new = {(ref.kind, ref.name) for ref in map(Ref.of, paste.objects)}

    def interest(part: Part) -> tuple[object, ...]:
        tree = part.diagnosis.tree.walk() if part.diagnosis else None
        has_new = tree is None or any((node.ref.kind, node.ref.name) in new for node in tree)
        is_well = part.verdict is Verdict.HEALTHY or not part.cause
        is_explained = bool(part.cause and part.cause.recognised and not part.cause.symptom)
        return not is_well, has_new, part.verdict.severity, is_explained

    return sorted(parts, key=interest, reverse=True)


async def _with_error(paste: Paste, parts: list[Part], reader: PasteReader) -> list[Part]:
    """An error in the text comes first, where it tells more than the objects and rows beside it."""
    failing = parts[0] if parts and parts[0].verdict is Verdict.FAILING else None
    if failing and (failing.diagnosis or paste.accounts) and failing.cause and failing.cause.recognised:
        return parts
    rows = {row.line for row in paste.rows}
    blocks = ["\n".join(line for line in block.split("\n") if line.strip() not in rows) for block in paste.rest]
    error = await explain_error(blocks, reader)
    if not error or (failing and error.cause and not error.cause.recognised):
        return parts
    # An error beside what fails is taken to be that one's.
    if owner := failing or (parts[0] if paste.accounts else None):
        error = error._replace(named=owner.named, step=owner.step)
    elif not error.named and (asked := next(iter(paste.commands), None)):
        named = Named.typed(asked)
        error = error._replace(named=named, step=object_step(named.ref, named.resource))
    return [error, *(part for part in parts if part is not owner)]
