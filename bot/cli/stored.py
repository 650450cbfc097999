"""The bot's stored diagnoses and watches, for whoever holds its REDIS_URL."""

from bot.commands.command import Command, Verb
from bot.core.errors import NoAnswer
from bot.service.answers import Notice, Reply
from bot.service.stored.archive import EVERYWHERE, Archive
from bot.service.stored.history import Entry, History
from bot.service.stored.watches import Watches, WatchList
from bot.settings import load_settings
from bot.store.redis import RedisStore


async def recall(command: Command) -> Reply:
    settings = load_settings()
    if settings.redis_url is None:
        raise NoAnswer(f"{command.verb} reads what the bot has stored, so it needs the bot's REDIS_URL.")
    store = RedisStore(settings.redis_url.get_secret_value())
    try:
        reply = await _recall(command, Archive(store, settings.keep_days), Watches(store, settings))
    finally:
        await store.close()
    if trouble := store.trouble:
        raise NoAnswer(f"Cannot rely on the store at REDIS_URL: {trouble}.")
    return reply


async def _recall(command: Command, archive: Archive, watches: Watches) -> Reply:
    if command.verb is Verb.SHOW:
        return (await archive.load(command.name)).reply(stored=True)
    if command.verb is Verb.HISTORY:
        return Reply(History(tuple(Entry.of(saved) for saved, _ in await archive.history(EVERYWHERE))))
    if command.verb is Verb.WATCHES:
        return Reply(WatchList(tuple(await watches.at(EVERYWHERE))))
    if (watch := await watches.get(command.name)) is None:
        raise NoAnswer(f"There is no watch {command.name}. It may have ended already.")
    await watches.end(watch)
    return Reply(Notice(f"Stopped watch {watch.id}."))
