"""The engine as many people share it: it authorises, limits, caches, audits and remembers."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, nullcontext
from datetime import UTC, datetime, timedelta

from bot.cluster.reader import ScopedReader
from bot.commands.command import Command, Verb
from bot.core.errors import NoAnswer
from bot.core.kinds import NAMESPACE
from bot.core.team_rules import TeamRules
from bot.service.access import Asker, Permit, Refused
from bot.service.addressing import addressed
from bot.service.answers import Frame, Reply
from bot.service.audit import audited
from bot.service.clusters import Cluster, open_rules, open_source
from bot.service.diagnose import diagnose
from bot.service.engine import Engine
from bot.service.incidents.subscriptions import Subscribed, Subscriptions
from bot.service.limits import Busy, Pool, enforce_rates
from bot.service.metrics import CACHE_LOOKUPS, CLUSTER_REQUESTS, STORE_DEGRADED
from bot.service.policy import Policy
from bot.service.stored.answers import StoredAnswers
from bot.service.stored.archive import Archive
from bot.service.stored.cache import Cache, Cached
from bot.service.stored.records import Saved, new_id
from bot.service.stored.stamps import Stamp, are_current, stamps_of
from bot.service.stored.watches import Watches
from bot.service.target import find_target, resolve_words
from bot.service.verbs import Progress
from bot.service.verbs.report import Report, report_as_it_was
from bot.service.verbs.triage import nothing_there
from bot.settings import Config, Settings
from bot.store.base import Store
from bot.store.memory import MemoryStore
from bot.store.redis import RedisStore
from bot.systems import systems

# A triage holds whole kinds in memory, so few may run at once.
_BULK_WORKERS = 2
_BULK_BACKLOG = 20


def open_store(settings: Settings) -> Store:
    return RedisStore(settings.redis_url.get_secret_value()) if settings.redis_url else MemoryStore()


def _opened(name: str, config: Config) -> Cluster:
    entry = config.clusters[name]
    return Cluster(name, open_source(entry.snapshot, entry.context), config.command_context(name))


class Service(Engine):
    def __init__(self, settings: Settings, config: Config) -> None:
        self.settings = settings
        self.policy = Policy(config)
        self.store = open_store(settings)
        self.archive = Archive(self.store, settings.keep_days)
        self.watches = Watches(self.store, settings)
        self.subscriptions = Subscriptions(self.store, lambda: self.policy.config.subscriptions)
        self.stored = StoredAnswers(self.archive, self.watches, self.subscriptions, self.policy)
        clusters = {name: _opened(name, config) for name in config.clusters}
        super().__init__(
            clusters, self.policy, lambda bulk: settings.budget(bulk=bulk), self.stored, open_rules(config.rules)
        )
        self._cache = Cache(self.store, settings.cache_seconds, settings.deadline_seconds + 2)
        self._pools = defaultdict[str, Pool](lambda: Pool(settings.workers, settings.backlog))
        self._bulk_pools = defaultdict[str, Pool](lambda: Pool(_BULK_WORKERS, _BULK_BACKLOG))
        # Two sweeps of a whole cluster at once would be no faster on one thread, and take twice the memory.
        self._sweep_pools = defaultdict[str, Pool](lambda: Pool(1, _BULK_BACKLOG))
        self._replaced: list[Cluster] = []
        STORE_DEGRADED.set_function(lambda: bool(self.store.trouble))

    async def reconfigure(self, config: Config, team_rules: TeamRules) -> None:
        """All of it or, where a snapshot cannot be read, none. Answers under way keep the clusters that they have."""
        clusters, before = dict(self.clusters), self.policy.config.clusters
        for name, entry in config.clusters.items():
            if name in before and (entry.context, entry.snapshot) == (before[name].context, before[name].snapshot):
                clusters[name] = clusters[name]._replace(context=config.command_context(name))
            else:
                self._replaced += [clusters[name]] if name in clusters else []
                clusters[name] = await asyncio.to_thread(_opened, name, config)
        self.clusters, self.policy.config, self.team_rules = clusters, config, team_rules

    async def close(self) -> None:
        await self.store.close()
        for cluster in self._replaced:
            await cluster.source.close()
        await super().close()

    async def answer(self, command: Command, asker: Asker, progress: Progress = lambda text: None) -> Reply:
        if command.verb is Verb.HELP:
            return await super().answer(command, asker)
        with audited(asker, command.verb, command) as audit:
            await enforce_rates(asker, self.store, self.settings)
            reply = await super().answer(command, asker, progress)
            audit |= {"cluster": reply.frame.cluster, "outcome": reply.answer.outcome() or "answered"}
            if reply.frame.id:
                private = command.is_private or asker.unverified
                await self.archive.add_to_history(reply.frame.id, asker.user, asker.channel, private=private)
            return await self.with_offers(reply)

    async def with_offers(self, reply: Reply) -> Reply:
        commands = reply.answer.follow_ups()
        return reply.framed(offers=await self.archive.offer(commands, reply.frame.cluster)) if commands else reply

    async def examine(self, command: Command, asker: Asker) -> Saved:
        """A diagnosis that nobody asked for just now, as for a watch. `keep` it if it is news."""
        command, permit = self.permitted(command, asker)
        async with self.reading(permit, asker) as reader:
            return await self._examined(command, permit, reader)

    async def keep(self, saved: Saved, asker: Asker) -> None:
        await self.archive.keep(saved)
        await self.archive.add_to_history(saved.id, asker.user, asker.channel, private=False)

    @asynccontextmanager
    async def reading(self, permit: Permit, asker: Asker, *, bulk: bool = False) -> AsyncIterator[ScopedReader]:
        """After a turn in the cluster's pool."""
        pool = (self._bulk_pools if bulk else self._pools)[permit.cluster]
        is_everything = bulk and permit.scope.is_wide and not permit.namespace
        alone = self._sweep_pools[permit.cluster].turn() if is_everything else nullcontext()
        async with alone, pool.turn(), super().reading(permit, asker, bulk=bulk) as reader:
            try:
                yield reader
            finally:
                CLUSTER_REQUESTS.labels(permit.cluster).inc(reader.session.requests)

    async def _diagnose(self, command: Command, permit: Permit, asker: Asker) -> Reply:
        async def walk() -> Cached:
            async with self.reading(permit, asker) as reader:
                saved = await self._examined(command, permit, reader)
                stamps = await stamps_of(saved.diagnosis, reader)
            await self.archive.keep(saved)
            return Cached(saved, stamps)

        async def unchanged(stamps: Sequence[Stamp]) -> bool:
            async with self._pools[permit.cluster].turn():
                CLUSTER_REQUESTS.labels(permit.cluster).inc(len(stamps))
                return await are_current(stamps, self.clusters[permit.cluster].within(permit.namespace).source)

        with self._explaining_refusals(asker, permit):
            # Discovery is kept between questions, so `pkgi` and `PackageInstall` find one entry with no request.
            command, subjects = await resolve_words(command, self._reader(permit, bulk=False))
        kinds = [(subject.kind.key, subject.selector) for subject in subjects]
        question = (permit.cluster, permit.scope, kinds, command.namespace, command.name, self.team_rules.digest)
        fresh = command.fresh or command.verb is Verb.WATCH
        saved, cached = await self._cache.obtain(question, asker.user, walk, unchanged, fresh=fresh)
        CACHE_LOOKUPS.labels("hit" if cached else "miss").inc()
        return saved.reply(stored=cached)

    async def _perform(self, command: Command, permit: Permit, asker: Asker, progress: Progress) -> Reply:
        if command.verb is Verb.SUBSCRIBE:
            return await self._subscription(command.namespace, permit, asker)
        if not command.seen:
            return await super()._perform(command, permit, asker, progress)
        seen = [(await self.stored.recall(id_, asker)).diagnosis for id_ in command.seen]
        try:
            today = (await super()._perform(command, permit, asker, progress)).answer
        except (Refused, Busy):
            raise
        except NoAnswer:  # It may have been deleted since.
            today = None
        return Reply(
            report_as_it_was(seen, today if isinstance(today, Report) else None), Frame(cluster=permit.cluster)
        )

    async def _subscription(self, namespace: str, permit: Permit, asker: Asker) -> Reply:
        """The front end starts it, once it has seen that it can post."""
        if namespace and not permit.scope.permits(namespace):
            raise self.policy.outside_scope(asker, namespace, permit.cluster)
        if namespace:
            async with self.reading(permit, asker) as reader:
                if reader.session.metered and (await reader.get(NAMESPACE.ref(namespace), optional=True)).absent:
                    raise await nothing_there(namespace, reader)
        wanted = await self.subscriptions.propose(asker, permit.cluster, namespace)
        settling = timedelta(seconds=self.settings.settling_seconds)
        return Reply(Subscribed(wanted, settling, self.store.outlives_process), Frame(cluster=permit.cluster))

    async def _examined(self, command: Command, permit: Permit, reader: ScopedReader) -> Saved:
        found = await diagnose(await find_target(command, reader), reader)
        found = addressed(found, self.clusters[permit.cluster].context)
        footprint = reader.needed_scope.narrowest(systems())
        return Saved(new_id(), permit.cluster, found, datetime.now(UTC), permit.scope, footprint)
