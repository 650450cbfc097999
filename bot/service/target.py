"""From the words that someone typed to the one object that they mean."""

import asyncio
from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.cluster.catalog import Catalog, qualified
from bot.cluster.reader import ScopedReader
from bot.commands.command import Command
from bot.core.errors import NoAnswer
from bot.core.kinds import NAMESPACE
from bot.core.management import is_projection
from bot.core.objects import Obj, labels_of
from bot.core.reader import Gap, Obstacle, Read
from bot.core.ref import Kind, Ref
from bot.core.selectors import EVERYTHING, Selector
from bot.core.system import load
from bot.core.wording import clip, listed, near_matches
from bot.redaction.text import redact
from bot.systems import systems


class OutsideScope(NoAnswer):
    """The asker may not ask about this namespace, or with none about cluster-scoped objects."""

    def __init__(self, namespace: str) -> None:
        super().__init__(f"No access to {f'namespace {namespace}' if namespace else 'cluster-scoped objects'}.")
        self.namespace = namespace


class UnknownKind(NoAnswer):
    """The cluster has no kind of that name."""


class Subject(NamedTuple):
    """One meaning of the word that was typed for the kind."""

    kind: Kind
    selector: Selector = EVERYTHING
    spellings: Callable[[str], Sequence[str]] = lambda name: tuple(dict.fromkeys((name, name.lower())))


class Target(NamedTuple):
    ref: Ref
    obj: Obj | None
    """None where the bot may not read it."""


async def subjects_of(word: str, reader: ScopedReader) -> list[Subject]:
    """What the word may mean for this asker; never nothing."""
    for system in systems():
        for nickname in system.nicknames:
            if nickname.word == word.lower():
                return [Subject(nickname.kind, nickname.selector, nickname.spellings)]
    derived = Catalog(one.kind for system in systems() for one in system.derived)
    for refresh in (False, True):
        catalog = await catalog_of(reader, refresh=refresh)
        if kinds := catalog.resolve(word) or derived.resolve(word):
            if permitted := [Subject(kind) for kind in kinds if _may_ask_about(kind, reader)]:
                return permitted
            raise OutsideScope("")
        similar, down = catalog.suggest(word), catalog.down
    hint = f" Did you mean {listed(similar, last='or')}?" if similar else ""
    outage = f" It may belong to an API that is down: {listed(down)}." if down else ""
    raise UnknownKind(f'The cluster has no kind called "{clip(redact(word), 60)}".{hint}{outage}')


def _may_ask_about(kind: Kind, reader: ScopedReader) -> bool:
    return kind.namespaced or kind.key == NAMESPACE.key or reader.permits("")


async def find_target(command: Command, reader: ScopedReader) -> Target:
    command, subjects = await resolve_words(command, reader)
    if subjects[0].kind.key == NAMESPACE.key and not (reader.permits(command.name) or reader.permits("")):
        raise OutsideScope(command.name)
    if command.namespace and not reader.permits(command.namespace):
        if found := await _deploying_here(command, subjects, reader):
            return await _only(command, found, reader)
        subjects = [subject for subject in subjects if not subject.kind.namespaced]
        if not subjects:
            raise OutsideScope(command.namespace)
    searches = await asyncio.gather(*(_search(subject, command, reader) for subject in subjects))
    reads = {ref: read for search in searches for ref, read in search.items()}
    found = [Target(ref, read.obj) for ref, read in reads.items() if read.obj]
    if found := found or await _deploying_here(command, subjects, reader):
        return await _only(command, found, reader)
    for ref, read in reads.items():
        if read.gap and read.gap.obstacle is Obstacle.FORBIDDEN:
            await reader.get(ref)  # Notes the rule that the bot lacks.
            return Target(ref, None)
        if read.gap and read.gap.obstacle is not Obstacle.NOT_CAPTURED:
            raise NoAnswer(f"Cannot read {ref}. {read.gap.why}")
    raise await _no_such_object(command, subjects, reader)


async def _only(command: Command, found: list[Target], reader: ScopedReader) -> Target:
    if len(found) > 1:
        raise _several(command, [target.ref for target in found])
    reader.needed_scope.clear()  # The search is no part of the answer.
    await reader.get(found[0].ref)
    return found[0]


async def _deploying_here(command: Command, subjects: list[Subject], reader: ScopedReader) -> list[Target]:
    """A deployer that lies outside the asker's namespaces, or outside the one named, and deploys into it."""
    found, is_open = [], reader.permits(command.namespace)
    for system in systems() if command.namespace else ():
        for kind in (one.kind for one in subjects if any(one.kind.key == it.key for it in system.deployers)):
            named = (await reader.browse(kind, named=[command.name])).items if is_open else ()
            for ref in map(Ref.of, named) if is_open else [kind.ref(command.name, command.namespace)]:
                obj = (await reader.get(ref, optional=True)).obj
                if obj and (
                    is_projection(obj) or command.namespace in load(system.management).deployed(obj).namespaces
                ):
                    found.append(Target(ref, obj))
    return found


async def find_readable(command: Command, reader: ScopedReader) -> Obj:
    if (target := await find_target(command, reader)).obj is None:
        raise NoAnswer(" ".join([f"Cannot read {target.ref}.", *(gap.why for gap in reader.unchecked)]))
    return target.obj


async def resolve_words(command: Command, reader: ScopedReader) -> tuple[Command, list[Subject]]:
    """The kind may come before or after the name."""
    try:
        return command, await subjects_of(command.kind, reader)
    except UnknownKind as error:
        try:
            return command._replace(kind=command.name, name=command.kind), await subjects_of(command.name, reader)
        except UnknownKind:
            raise error from None


async def _search(subject: Subject, command: Command, reader: ScopedReader) -> dict[Ref, Read]:
    kind, names = subject.kind, subject.spellings(command.name)
    namespaces = [command.namespace]
    if kind.namespaced and not command.namespace:
        everywhere = await reader.browse(kind, "", subject.selector, named=names)
        namespaces = sorted({Ref.of(obj).namespace for obj in everywhere.items})
        if (
            not namespaces
            and (gap := everywhere.gap)
            and gap.obstacle not in (Obstacle.OUT_OF_SCOPE, Obstacle.NOT_CAPTURED)
        ):
            raise NoAnswer(f"Cannot look for {kind.kind} {command.name}, so give its namespace with -n. {gap.why}")
    reads: dict[Ref, Read] = {}
    for namespace in namespaces:
        for name in names:
            read = await reader.get(ref := kind.ref(name, namespace), optional=True)
            if read.obj and subject.selector.matches(labels_of(read.obj)):
                reads[Ref.of(read.obj)] = read
                break
            reads[ref] = Read(gap=read.gap)
    return reads


def _several(command: Command, refs: list[Ref]) -> NoAnswer:
    ambiguous_kind = len({ref.key for ref in refs}) > 1
    lines = [
        f"{qualified(Kind.guess(ref.group, ref.kind)) if ambiguous_kind else command.kind} {ref.name}"
        + (f" -n {ref.namespace}" if ref.namespace else "")
        for ref in refs
    ]
    problem = f'"{command.kind}" names several kinds' if ambiguous_kind else f"{command.name} is in several namespaces"
    return NoAnswer(f"{problem}. Ask for one of these:", "\n".join(lines))


async def _no_such_object(command: Command, subjects: list[Subject], reader: ScopedReader) -> NoAnswer:
    listings = [
        await reader.browse(subject.kind, namespace, subject.selector)
        for subject in subjects
        for namespace in {command.namespace, ""}
    ]
    known = {Ref.of(obj) for listing in listings for obj in listing.items}
    similar = [command.name, *near_matches(command.name, (ref.name for ref in known))]
    nearest = sorted(
        (ref for ref in known if ref.name in similar),
        key=lambda ref: (ref.namespace != command.namespace, similar.index(ref.name), ref.namespace),
    )
    kinds = [subject.kind for subject in subjects]
    what = listed(map(qualified, kinds), last="or") if len(kinds) > 1 else kinds[0].kind
    place = f" in namespace {command.namespace}" if command.namespace and kinds[0].namespaced else ""
    partial = any(listing.gap and listing.gap.obstacle is Obstacle.NOT_CAPTURED for listing in listings)
    message = f"{'The snapshot holds' if partial else 'There is'} no {what} called {command.name}{place}."
    lines = [f"{command.kind} {ref.name}" + (f" -n {ref.namespace}" if ref.namespace else "") for ref in nearest[:5]]
    return NoAnswer(message + (" Did you mean:" if lines else ""), "\n".join(lines))


async def catalog_of(reader: ScopedReader, *, refresh: bool = False) -> Catalog:
    if isinstance(catalog := await reader.session.catalog(refresh=refresh), Gap):
        raise NoAnswer(f"Cannot read the cluster. {catalog.why}")
    return catalog
