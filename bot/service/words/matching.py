"""From plain words, or an alert, to the object that they mean. Only names are read, and only in the asker's scope."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Self

from bot.cluster.catalog import Catalog
from bot.cluster.reader import ScopedReader
from bot.commands.alerts import Alert
from bot.commands.command import Command, Verb
from bot.commands.question import Question
from bot.core.errors import NoAnswer
from bot.core.kinds import BUILT_IN, DEPLOYMENT, SERVICE, VOLUME_CLAIM
from bot.core.management import is_projection
from bot.core.objects import Obj, maps_at, text_at
from bot.core.reader import Gap, Obstacle, managers_of
from bot.core.ref import Ref
from bot.core.wording import clip, listed, near_matches
from bot.service.answers import Answer
from bot.service.target import OutsideScope, Subject, catalog_of
from bot.systems import known_kinds, systems

MOST_CANDIDATES = 8
# Kinds are listed this many at a time, and no further round starts after this many requests.
_KINDS_AT_ONCE = 16
_MOST_REQUESTS = 48
_MOST_GUESSED_WORDS = 4
_HOW_TO_ASK = "Name the kind and the object, as in: why is deployment web in shop failing?"


class Choice(NamedTuple):
    label: str
    command: Command


@dataclass(frozen=True)
class Candidates(Answer):
    lead: str
    choices: tuple[Choice, ...]

    def follow_ups(self) -> list[Command]:
        return [choice.command for choice in self.choices[:MOST_CANDIDATES]]

    def as_error(self) -> NoAnswer:
        """For where there are no buttons."""
        words = ((one.verb, one.kind, one.name, one.namespace and f"-n {one.namespace}") for one in self.follow_ups())
        return NoAnswer(self.lead, "\n".join(" ".join(filter(None, line)) for line in words))


class NoMatch(NoAnswer):
    pass


class Matcher:
    def __init__(self, reader: ScopedReader, catalog: Catalog, default_namespace: str) -> None:
        self._reader = reader
        self._catalog = catalog
        self._default_namespace = default_namespace
        self._seen: dict[Ref, Obj] = {}
        self._searched: list[tuple[Subject, str]] = []
        self._gaps: list[Gap] = []
        self._cut_short = False

    @classmethod
    async def on(cls, reader: ScopedReader, default_namespace: str = "") -> Self:
        return cls(reader, await catalog_of(reader), default_namespace)

    async def only(self, command: Command) -> Command:
        """The one object of the command's bare name."""
        found = await self.question(Question(command._replace(name=""), (command.name.lower(),), command.namespace))
        if isinstance(found, Candidates):
            raise found.as_error()
        return found

    async def question(self, question: Question, otherwise: Command | None = None) -> Command | Candidates:
        """`otherwise` is the answer if no word is an object's exact name."""
        options, place = question.options, question.place
        named = {word: subjects for word in question.terms if (subjects := self._meanings(word))}
        names = [word for word in question.terms if word not in named]
        if options.verb is Verb.TRIAGE and named and not names:
            return options._replace(verb=Verb.DEBUG, kind=next(iter(named)), namespace=place)
        if not question.terms or (options.verb is Verb.TRIAGE and not names):
            return options._replace(verb=Verb.TRIAGE, namespace=place)
        if options.namespace and not self._reader.permits(options.namespace):
            raise OutsideScope(options.namespace)
        subjects = [subject for meanings in named.values() for subject in meanings]
        # Straight after a kind, any word may be a name: `deploy status`, `app service`.
        labelled = [word for word in question.after(*named) if word != place or word in names]
        if found := await self._search(question, subjects, {*labelled, *names}, widen=bool(names)):
            return await self._choose(question, found, subjects, labelled)
        if options.verb is Verb.TRIAGE:
            return options._replace(namespace=place)
        if otherwise:
            return otherwise
        if not names and options.verb is Verb.DEBUG:
            return options._replace(kind=next(iter(named)), namespace=place)
        # Only a guess at what was meant needs every name.
        await asyncio.gather(*(self._look(subject, namespace) for subject, namespace in self._searched))
        return self._without_a_match(question, named, names)

    async def alert(self, alert: Alert) -> Command | Candidates:
        for reading in alert.readings:
            commands = [command for command in reading if self._catalog.resolve(command.kind)]
            visible = [one for one in commands if not one.namespace or self._reader.permits(one.namespace)]
            if len(visible) > 1:
                choices = (Choice(self._label(command), command) for command in visible)
                return Candidates("This alert is about several objects.", tuple(choices))
            if commands:
                command = (visible or commands)[0]
                return command._replace(all_namespaces=not command.namespace)
        question = alert.question
        subjects = [subject for word in question.terms if len(word) > 2 for subject in self._meanings(word)]
        # An alert also names its exporter and its receiver, so a name counts only beside its namespace.
        found = await self._search(question, subjects, set(question.terms), beside_namespace=True)
        if not found:
            raise NoMatch(f"I found no object that this message names{self._limits()} Mention me with its name.")
        return await self._choose(question, found, subjects, ())

    def _meanings(self, word: str) -> list[Subject]:
        nicknames = (nickname for system in systems() for nickname in system.nicknames if nickname.word == word)
        meanings = [Subject(nickname.kind, nickname.selector, nickname.spellings) for nickname in nicknames]
        return meanings or [Subject(kind) for kind in self._catalog.resolve(word)]

    def _label(self, command: Command) -> str:
        return str(self._catalog.resolve(command.kind)[0].ref(command.name, command.namespace))

    async def _search(
        self,
        question: Question,
        named: list[Subject],
        names: set[str],
        *,
        widen: bool = True,
        beside_namespace: bool = False,
    ) -> list[Ref]:
        """The kinds that were named come before the usual ones, and the namespace that was named before the rest."""
        places = [question.place] if question.place and self._reader.permits(question.place) else []
        places += [] if question.options.namespace else [""]
        tiers = (named, self._usual_subjects() if widen else [])
        rounds = [(place, subjects) for tier in tiers for place in places for subjects in self._rounds(tier)]
        for place, subjects in rounds:
            if self._reader.session.requests >= _MOST_REQUESTS:
                self._cut_short = True
                break
            matches = await asyncio.gather(*(self._matches(subject, place, names) for subject in subjects))
            found = [ref for refs in matches for ref in refs]
            if found := [ref for ref in found if not beside_namespace or ref.namespace in ("", *question.words)]:
                return found
        return []

    def _rounds(self, subjects: list[Subject]) -> list[list[Subject]]:
        permitted = [subject for subject in subjects if subject.kind.namespaced or self._reader.permits("")]
        return [permitted[start : start + _KINDS_AT_ONCE] for start in range(0, len(permitted), _KINDS_AT_ONCE)]

    def _usual_subjects(self) -> list[Subject]:
        """What triage starts from. A provider's hundreds of managed kinds come last."""
        familiar = {kind.key for kind in (*BUILT_IN, *known_kinds())}
        kinds = [
            kind
            for kind in self._catalog.kinds
            if self._catalog.serves(*kind.key) and any(system.triages(kind) for system in systems())
        ]
        kinds.sort(key=lambda kind: (kind.key not in familiar, "managed" in kind.categories, not kind.categories))
        return [Subject(kind) for kind in kinds]

    async def _matches(self, subject: Subject, namespace: str, names: set[str]) -> list[Ref]:
        self._searched.append((subject, namespace))
        spellings = {spelling for name in names for spelling in subject.spellings(name)}
        return await self._look(subject, namespace, spellings) if spellings else []

    async def _look(self, subject: Subject, namespace: str, named: Iterable[str] = ()) -> list[Ref]:
        listing = await self._reader.browse(subject.kind, namespace, subject.selector, named=named)
        if listing.gap and listing.gap.obstacle not in (Obstacle.OUT_OF_SCOPE, Obstacle.NOT_CAPTURED):
            self._gaps.append(listing.gap)
        objects = {Ref.of(obj): obj for obj in listing.items}
        self._seen |= objects
        return [*objects]

    async def _choose(
        self, question: Question, found: list[Ref], named: list[Subject], labelled: Sequence[str]
    ) -> Command | Candidates:
        kinds = {subject.kind.key for subject in named}

        def fit(ref: Ref) -> tuple[bool, ...]:
            return (
                ref.key in kinds,
                ref.namespace == question.place or (ref.namespace in question.words and ref.namespace != ref.name),
                ref.name != ref.namespace or (ref.namespace, ref.name) in pairwise(question.words),
                ref.name in labelled,
                ref.namespace == self._default_namespace,
                ref.key not in (SERVICE.key, VOLUME_CLAIM.key),  # They often share their workload's name.
            )

        found = list(dict.fromkeys(found))
        top = max(map(fit, found))
        best = self._owners_only([ref for ref in found if fit(ref) == top])
        if question.place and best[0].namespace not in ("", question.place):
            lead = f"I can see no such object in {clip(question.place, 63)}. Did you mean:"
            return self._offer(lead, question, self._owners_only(found))
        if not any(ref.key in kinds and (ref.name in labelled or ref.key != DEPLOYMENT.key) for ref in best):
            best = [
                *dict.fromkeys(await asyncio.gather(*map(self._outermost, best[:MOST_CANDIDATES]))),
                *best[MOST_CANDIDATES:],
            ]
        if len(best) > 1:
            return self._offer("Several objects fit. Which do you mean?", question, best)
        return _about(best[0], question)

    async def _outermost(self, ref: Ref) -> Ref:
        """A bare name means the thing that people own. So does "the web deploy"."""
        obj = (await self._reader.get(ref, optional=True)).obj
        managers = (
            [Ref.of(one) for one in await managers_of(obj, self._reader) if not is_projection(one)] if obj else []
        )
        return next(
            (one for one in reversed(managers) if one.name == ref.name and self._reader.permits(one.namespace)), ref
        )

    def _owners_only(self, refs: list[Ref]) -> list[Ref]:
        """A PackageInstall's diagnosis covers the App of the same name."""
        present = {(ref.kind, ref.name, ref.namespace) for ref in refs}

        def is_owned(ref: Ref) -> bool:
            owners = maps_at(self._seen[ref], "metadata.ownerReferences")
            return any((text_at(owner, "kind"), text_at(owner, "name"), ref.namespace) in present for owner in owners)

        return [ref for ref in refs if not is_owned(ref)] or refs

    def _without_a_match(
        self, question: Question, named: dict[str, list[Subject]], names: list[str]
    ) -> Command | Candidates:
        options, place = question.options, question.place
        if place and not self._reader.permits(place):
            raise OutsideScope(place)
        if namespace := next((ref.namespace for ref in self._seen if ref.namespace in names), ""):
            triage = Choice(f"Everything in {namespace}", Command(Verb.TRIAGE, namespace=namespace))
            return Candidates(f"{namespace} is a namespace, and I found no object of that name.", (triage,))
        known = {ref.name for ref in self._seen}
        similar = [match for name in names[:_MOST_GUESSED_WORDS] for match in near_matches(name, known)]
        if near := sorted((ref for ref in self._seen if ref.name in similar), key=lambda ref: similar.index(ref.name)):
            return self._offer(
                "I found no object of exactly that name. Did you mean:", question, self._owners_only(near)
            )
        for kind, name in pairwise(question.terms):
            if kind in named and name in names:  # The bot may be allowed to get what it cannot list.
                return options._replace(kind=kind, name=name, namespace=place)
        words = listed((f'"{clip(name, 60)}"' for name in names or question.terms), last="or")
        raise NoMatch(f"I found no object called {words}{self._limits()} {_HOW_TO_ASK}")

    def _limits(self) -> str:
        """Ends a sentence that says what was not found."""
        if self._gaps:
            gap = min(self._gaps, key=lambda gap: gap.obstacle is Obstacle.FORBIDDEN)  # Others may pass.
            return f", but I could not list every kind. {gap.why}"
        if self._cut_short:
            return ", but this cluster has too many kinds to look through them all."
        return "." if self._reader.scope.all_namespaces else " in the namespaces permitted here."

    def _offer(self, lead: str, question: Question, refs: list[Ref]) -> Candidates:
        return Candidates(lead, tuple(Choice(str(ref), _about(ref, question)) for ref in refs))


def _about(ref: Ref, question: Question) -> Command:
    options = question.options
    return options._replace(verb=Verb.DEBUG if options.verb is Verb.TRIAGE else options.verb).moved_to(
        Command.about(ref)
    )
