"""Command and asker in, typed answer out. Both front ends get every answer here.

This module loads neither the settings nor the store, which take longer to import than a snapshot does to diagnose.
"""

from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from typing import TYPE_CHECKING

from bot.cluster.metering import Budget
from bot.cluster.reader import ScopedReader
from bot.commands.command import Command, Verb
from bot.core.errors import NoAnswer
from bot.core.system import load
from bot.core.team_rules import NO_TEAM_RULES, TeamRules
from bot.service.access import EVERYWHERE, Access, Asker, Permit
from bot.service.addressing import addressed
from bot.service.answers import Debug, Frame, Help, Reply
from bot.service.clusters import Cluster
from bot.service.target import OutsideScope
from bot.service.verbs import Progress, is_bulk, perform

if TYPE_CHECKING:
    from bot.service.stored.answers import StoredAnswers

_VERBS = "bot.service.verbs"
_FROM_A_DIAGNOSIS = (Verb.DEBUG, Verb.WATCH, Verb.FIX, Verb.IMPACT, Verb.EXPLAIN)


class Engine:
    """Alone it serves one person, in the terminal. `Service` adds what a bot that many people share needs."""

    def __init__(
        self,
        clusters: Mapping[str, Cluster],
        access: Access,
        budget: Callable[[bool], Budget],
        stored: "StoredAnswers | None" = None,
        team_rules: TeamRules = NO_TEAM_RULES,
    ) -> None:
        """`budget` is told whether whole kinds will be read."""
        self.clusters = clusters
        self.access = access
        self.team_rules = team_rules
        self._budget = budget
        self._stored = stored

    async def close(self) -> None:
        for cluster in self.clusters.values():
            await cluster.source.close()

    async def answer(self, command: Command, asker: Asker, progress: Progress = lambda text: None) -> Reply:
        """`watch` gets its first diagnosis here, and the front end starts it once that is shown."""
        if command.verb is Verb.HELP:
            return Reply(Help(terminal=asker.channel == EVERYWHERE))
        if command.is_from_the_store:
            if self._stored is None:
                raise NoAnswer(f"{command.verb} reads what the bot has stored, so it needs the bot's REDIS_URL.")
            return await self._stored.answer(command, asker)
        if command.verb is Verb.EXPLAIN and not command.kind:
            return Reply(load(f"{_VERBS}.explain:explain")(command.name, self.team_rules))
        command, permit = self.permitted(command, asker)
        if command.verb in _FROM_A_DIAGNOSIS and command.name:
            return await self._told_on(await self._diagnose(command, permit, asker), command, permit, asker, progress)
        return await self._perform(command, permit, asker, progress)

    def fixes(self, diagnosed: Reply, values: Mapping[str, str], asker: Asker, only: int | None = None) -> Reply:
        """A filled command is written anew, and so has to name its cluster again."""
        assert isinstance(diagnosed.answer, Debug)
        answer = load(f"{_VERBS}.fix:fixes_of")(
            diagnosed.answer.diagnosis, values, is_shared=asker.channel != EVERYWHERE, only=only
        )
        return diagnosed._replace(answer=addressed(answer, self.clusters[diagnosed.frame.cluster].context))

    def permitted(self, command: Command, asker: Asker) -> tuple[Command, Permit]:
        permit = self.access.permit(asker, command.cluster, command.namespace)
        if not command.namespace and not command.all_namespaces:
            command = command._replace(namespace=permit.default_namespace)
        return command, permit

    @asynccontextmanager
    async def reading(self, permit: Permit, asker: Asker, *, bulk: bool = False) -> AsyncIterator[ScopedReader]:
        """A Reader whose deadline starts now."""
        with self._explaining_refusals(asker, permit):
            yield self._reader(permit, bulk=bulk)

    async def _told_on(self, reply: Reply, command: Command, permit: Permit, asker: Asker, progress: Progress) -> Reply:
        assert isinstance(reply.answer, Debug)
        diagnosis = reply.answer.diagnosis
        if command.verb is Verb.FIX:
            return self.fixes(reply, dict(command.values), asker)
        if command.verb is Verb.EXPLAIN:
            return reply._replace(answer=load(f"{_VERBS}.explain:explain_cause")(diagnosis, self.team_rules))
        if command.verb is Verb.IMPACT:
            async with self.reading(permit, asker, bulk=True) as reader:
                return reply._replace(answer=await load(f"{_VERBS}.impact:impact")(diagnosis, reader, progress))
        return reply

    async def _diagnose(self, command: Command, permit: Permit, asker: Asker) -> Reply:
        return await self._perform(command._replace(verb=Verb.DEBUG), permit, asker, lambda text: None)

    async def _perform(self, command: Command, permit: Permit, asker: Asker, progress: Progress) -> Reply:
        async with self.reading(permit, asker, bulk=is_bulk(command)) as reader:
            answer = await perform(command, reader, progress)
        return Reply(addressed(answer, self.clusters[permit.cluster].context), Frame(cluster=permit.cluster))

    def _reader(self, permit: Permit, *, bulk: bool) -> ScopedReader:
        cluster = self.clusters[permit.cluster].within(permit.namespace)
        return cluster.reader(permit.scope, self._budget(bulk), bulk=bulk, team_rules=self.team_rules)

    @contextmanager
    def _explaining_refusals(self, asker: Asker, permit: Permit) -> Iterator[None]:
        try:
            yield
        except OutsideScope as error:
            raise self.access.outside_scope(asker, error.namespace, permit.cluster) from None
