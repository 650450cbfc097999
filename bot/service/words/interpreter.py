"""From a sentence or a paste to the command that it means. Slack and the terminal both ask here."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from bot.commands.command import Command, Verb
from bot.commands.question import Question
from bot.core.errors import NoAnswer
from bot.service.access import Asker
from bot.service.answers import Debug, Reply
from bot.service.engine import Engine
from bot.service.paste.answer import Pasted
from bot.service.paste.locating import locate
from bot.service.paste.reading import Paste
from bot.service.words.matching import Candidates, Matcher
from bot.systems import examples

T = TypeVar("T")

_ABOUT_AN_OBJECT = """how do I fix it?
what changed?
how bad is it?
show me the values
which versions are available?
what does that mean?
is it fixed now?
tell me when it's back"""
_ANYWHERE = """why is NAME failing?
what's broken in NAMESPACE?
what changed in the last hour?
who runs which version of PACKAGE?
what does ReconcileFailed mean?"""


def without_a_cluster(question: Question, subject: Command | None) -> Command | None:
    """The command, where the words and the thread's object are enough to tell."""
    options = question.options
    if not question.understood:
        lead = "I can't tell that, and I never change a cluster. Here you can ask:"
        raise NoAnswer(lead, _ABOUT_AN_OBJECT if subject else _ANYWHERE)
    if subject and question.points_at_thread:
        return options.moved_to(subject)._replace(fresh=options.verb is Verb.DEBUG)
    if options.verb in (Verb.HELP, Verb.EXPLAIN):
        return options._replace(name=question.topic)
    return None


class Interpreter:
    def __init__(self, engine: Engine, asker: Asker) -> None:
        self._engine = engine
        self._asker = asker

    async def question(self, question: Question, subject: Command | None = None) -> Command | Candidates:
        if command := without_a_cluster(question, subject):
            return command
        options, verb = question.options, question.options.verb
        otherwise = options.moved_to(subject) if subject and question.is_follow_up and not question.place else None
        if verb is Verb.CHANGES and not otherwise:
            otherwise = options._replace(namespace=question.place)
        if verb is Verb.VERSIONS and question.terms and not subject:
            return options._replace(name=question.package, namespace=question.place)
        if not question.terms and verb not in (Verb.DEBUG, Verb.TRIAGE):
            if otherwise:
                return otherwise
            raise NoAnswer(
                f"Ask for that in the thread of a diagnosis, or name the object, as in: {verb} {examples()[0]}"
            )
        cluster = options.cluster or (subject.cluster if subject else "")
        return await self.matched(cluster, lambda matcher: matcher.question(question, otherwise))

    async def matched(self, cluster: str, match: Callable[[Matcher], Awaitable[T]]) -> T:
        permit = self._engine.access.permit(self._asker, cluster)
        async with self._engine.reading(permit, self._asker) as reader:
            return await match(await Matcher.on(reader, permit.default_namespace))

    async def live(self, paste: Paste, read: Pasted | None) -> Reply | None:
        """The diagnosis of the object that a paste is about, if the asker's cluster has it."""
        with suppress(NoAnswer):
            permit = self._engine.access.permit(self._asker)
            async with self._engine.reading(permit, self._asker) as reader:
                ref = await locate(paste, read, reader, permit.default_namespace)
            if ref:
                reply = await self._engine.answer(Command.about(ref)._replace(fresh=True), self._asker)
                assert isinstance(reply.answer, Debug)
                differs = read and read.cause and read.verdict.severity > reply.answer.verdict.severity
                return reply.framed(pasted=read.cause.summary) if read and read.cause and differs else reply
        return None
