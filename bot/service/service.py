"""A command's whole trip for someone in Slack: authorise, limit, cache, diagnose."""

from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from datetime import UTC, datetime

from bot.cluster.reader import ScopedReader
from bot.commands.command import Command, Verb
from bot.core.errors import NoAnswer
from bot.service.access import Asker, Permit, Policy, Refused
from bot.service.addressing import addressed
from bot.service.answers import Frame, Help, Notice, Reply
from bot.service.audit import audited
from bot.service.clusters import Cluster, open_source
from bot.service.diagnose import diagnose
from bot.service.limits import Pool, enforce_rates
from bot.service.metrics import CACHE_LOOKUPS, CLUSTER_REQUESTS, STORE_DEGRADED
from bot.service.stored.archive import Archive
from bot.service.stored.cache import Cache, Cached
from bot.service.stored.history import Entry, History
from bot.service.stored.records import Saved, Watch, new_id
from bot.service.stored.stamps import Stamp, are_current, stamps_of
from bot.service.stored.watches import Watches, WatchList
from bot.service.target import OutsideScope, find_target, resolve_words
from bot.service.verbs import Progress, is_bulk, perform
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


class Service:
    def __init__(self, settings: Settings, config: Config) -> None:
        self.settings = settings
        self.config = config
        self.policy = Policy(config)
        self.store = open_store(settings)
        self.archive = Archive(self.store, settings.keep_days)
        self.watches = Watches(self.store, settings)
        self.clusters = {
            name: Cluster(name, open_source(c.snapshot, c.context), config.command_context(name))
            for name, c in config.clusters.items()
        }
        self._cache = Cache(self.store, settings.cache_seconds, settings.deadline_seconds + 2)
        self._pools = {name: Pool(settings.workers, settings.backlog) for name in self.clusters}
        self._bulk_pools = {name: Pool(_BULK_WORKERS, _BULK_BACKLOG) for name in self.clusters}
        STORE_DEGRADED.set_function(lambda: bool(self.store.trouble))

    async def close(self) -> None:
        await self.store.close()
        for cluster in self.clusters.values():
            await cluster.source.close()

    async def answer(self, command: Command, asker: Asker, progress: Progress = lambda text: None) -> Reply:
        """`watch` gets its first diagnosis here, and starts once that is posted."""
        if command.verb is Verb.HELP:
            return Reply(Help())
        with audited(asker, command.verb, command) as audit:
            await enforce_rates(asker, self.store, self.settings)
            reply = await self._dispatch(command, asker, progress)
            audit |= {"cluster": reply.frame.cluster, "outcome": getattr(reply.answer, "verdict", "answered")}
            return await self.with_offers(reply)

    async def with_offers(self, reply: Reply) -> Reply:
        commands = getattr(reply.answer, "offers", ())
        return reply.framed(offers=await self.archive.offer(commands, reply.frame.cluster)) if commands else reply

    async def diagnosis(self, command: Command, asker: Asker) -> tuple[Saved, bool]:
        """One object's diagnosis, and whether it came from the cache."""
        command, permit = self._permitted(command, asker)

        async def walk() -> Cached:
            async with self.reading(permit, asker) as reader:
                saved = await self._examined(command, permit, reader)
                stamps = await stamps_of(saved.diagnosis, reader)
            await self.archive.keep(saved)
            return Cached(saved, stamps)

        async def unchanged(stamps: Sequence[Stamp]) -> bool:
            async with self._pools[permit.cluster].turn():
                CLUSTER_REQUESTS.labels(permit.cluster).inc(len(stamps))
                return await are_current(stamps, self.clusters[permit.cluster].source)

        with self._explaining_refusals(asker):
            # Discovery is kept between questions, so `pkgi` and `PackageInstall` find one entry with no request.
            command, subjects = await resolve_words(command, self._reader(permit, bulk=False))
        kinds = [(subject.kind.key, subject.selector) for subject in subjects]
        question = (permit.cluster, permit.scope, kinds, command.namespace, command.name)
        fresh = command.fresh or command.verb is Verb.WATCH
        saved, cached = await self._cache.obtain(question, asker.user, walk, unchanged, fresh=fresh)
        CACHE_LOOKUPS.labels("hit" if cached else "miss").inc()
        return saved, cached

    async def examine(self, command: Command, asker: Asker) -> Saved:
        """A diagnosis straight from the cluster, not yet stored."""
        command, permit = self._permitted(command, asker)
        async with self.reading(permit, asker) as reader:
            return await self._examined(command, permit, reader)

    @asynccontextmanager
    async def reading(self, permit: Permit, asker: Asker, *, bulk: bool = False) -> AsyncIterator[ScopedReader]:
        """A turn in the cluster's pool, and a Reader whose deadline starts with it."""
        async with (self._bulk_pools if bulk else self._pools)[permit.cluster].turn():
            reader = self._reader(permit, bulk=bulk)
            try:
                with self._explaining_refusals(asker):
                    yield reader
            finally:
                CLUSTER_REQUESTS.labels(permit.cluster).inc(reader.session.requests)

    async def recall(self, id_: str, asker: Asker) -> Saved:
        self.policy.grant(asker)
        saved = await self.archive.load(id_)
        if not saved.is_visible_to(self.policy.permit(asker, saved.cluster).scope):
            raise Refused(f"Diagnosis {saved.id} holds objects that are outside the namespaces permitted here.")
        return saved

    def may_see(self, saved: Saved, asker: Asker) -> bool:
        try:
            return saved.is_visible_to(self.policy.permit(asker, saved.cluster).scope)
        except NoAnswer:
            return False

    async def _dispatch(self, command: Command, asker: Asker, progress: Progress) -> Reply:
        match command.verb:
            case Verb.DEBUG | Verb.WATCH if command.name:
                saved, cached = await self.diagnosis(command, asker)
                return saved.reply(stored=cached)
            case Verb.SHOW:
                return (await self.recall(command.name, asker)).reply(stored=True)
            case Verb.HISTORY:
                self.policy.permit(asker)
                recent = await self.archive.history(asker.channel)
                return Reply(History(tuple(Entry.of(saved) for saved, _ in recent if self.may_see(saved, asker))))
            case Verb.WATCHES:
                self.policy.permit(asker)
                running = await self.watches.at(asker.channel)
                return Reply(WatchList(tuple(watch for watch in running if self.may_see(watch.last, asker))))
            case Verb.UNWATCH:
                return Reply(Notice(f"Stopped watch {(await self._stop_watch(command.name, asker)).id}."))
        command, permit = self._permitted(command, asker)
        async with self.reading(permit, asker, bulk=is_bulk(command)) as reader:
            answer = await perform(command, reader, progress)
        return Reply(addressed(answer, self.clusters[permit.cluster].context), Frame(cluster=permit.cluster))

    async def _examined(self, command: Command, permit: Permit, reader: ScopedReader) -> Saved:
        found = await diagnose(await find_target(command, reader), reader)
        found = addressed(found, self.clusters[permit.cluster].context)
        footprint = reader.needed_scope.narrowest(systems())
        return Saved(new_id(), permit.cluster, found, datetime.now(UTC), permit.scope, footprint)

    async def _stop_watch(self, id_: str, asker: Asker) -> Watch:
        """Whoever started it may, from anywhere, and so may any member in its channel."""
        watch = await self.watches.get(id_)
        if watch is None or asker.outsider or (asker.channel != watch.channel and asker.user != watch.user):
            raise NoAnswer(f"There is no watch {id_} here. It may have ended already.")
        await self.watches.end(watch)
        return watch

    def _permitted(self, command: Command, asker: Asker) -> tuple[Command, Permit]:
        permit = self.policy.permit(asker, command.cluster, command.namespace)
        if not command.namespace and not command.all_namespaces:
            command = command._replace(namespace=permit.default_namespace)
        return command, permit

    def _reader(self, permit: Permit, *, bulk: bool) -> ScopedReader:
        return self.clusters[permit.cluster].reader(permit.scope, self.settings.budget(bulk=bulk), bulk=bulk)

    @contextmanager
    def _explaining_refusals(self, asker: Asker) -> Iterator[None]:
        try:
            yield
        except OutsideScope as error:
            raise self.policy.outside_scope(asker, error.namespace) from None
