"""The verbs that are answered from the store. Each is authorised again, since access may have changed."""

from typing import NamedTuple

from bot.commands.command import ON_SUBSCRIPTIONS, Command, Verb
from bot.core.errors import NoAnswer
from bot.service.access import EVERYWHERE, Access, Asker, Refused
from bot.service.answers import Notice, Reply
from bot.service.incidents.subscriptions import Subscriptions
from bot.service.stored.archive import Archive
from bot.service.stored.history import Entry, History
from bot.service.stored.records import Saved
from bot.service.stored.watches import Watches, WatchList


class StoredAnswers(NamedTuple):
    archive: Archive
    watches: Watches
    subscriptions: Subscriptions
    access: Access

    async def answer(self, command: Command, asker: Asker) -> Reply:
        if command.verb is Verb.SHOW:
            return (await self.recall(command.name, asker)).reply(stored=True)
        if command.verb is Verb.UNWATCH:
            return await self._stop_watch(command.name, asker)
        self.access.permit(asker)
        if command.verb in ON_SUBSCRIPTIONS:
            return Reply(await self.subscriptions.answer(command, asker))
        if command.verb is Verb.HISTORY:
            recent = await self.archive.history(asker.channel)
            return Reply(History(tuple(Entry.of(saved) for saved, _ in recent if self.may_see(saved, asker))))
        running = await self.watches.at(asker.channel)
        return Reply(WatchList(tuple(watch for watch in running if self.may_see(watch.last, asker))))

    async def recall(self, id_: str, asker: Asker) -> Saved:
        self.access.permit(asker)  # Someone with no access must not learn which IDs exist.
        saved = await self.archive.load(id_)
        if not saved.is_visible_to(self.access.permit(asker, saved.cluster).scope):
            raise Refused(f"Diagnosis {saved.id} holds objects that are outside the namespaces permitted here.")
        return saved

    def may_see(self, saved: Saved, asker: Asker) -> bool:
        try:
            return saved.is_visible_to(self.access.permit(asker, saved.cluster).scope)
        except NoAnswer:
            return False

    async def _stop_watch(self, id_: str, asker: Asker) -> Reply:
        """Whoever started it may, from anywhere, and so may any member in its channel."""
        watch = await self.watches.get(id_)
        if (
            not watch
            or asker.outsider
            or (asker.channel not in (watch.channel, EVERYWHERE) and asker.user != watch.user)
        ):
            raise NoAnswer(f"There is no watch {id_} here. It may have ended already.")
        await self.watches.end(watch)
        return Reply(Notice(f"Stopped watch {watch.id}."))
