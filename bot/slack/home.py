"""The Home tab: a person's own recent diagnoses and watches."""

from dataclasses import dataclass

from bot.service.answers import Answer, Reply
from bot.service.stored.history import Entry
from bot.service.stored.records import Saved, Watch
from bot.slack.origin import Origin
from bot.slack.responder import Responder


@dataclass(frozen=True)
class Home(Answer):
    entries: tuple[Entry, ...]
    watches: tuple[Watch, ...]


async def show_home(responder: Responder, user: str) -> None:
    """An item stays only while the place where it was asked still has access to it."""

    async def is_visible(saved: Saved, channel: str) -> bool:
        return responder.service.stored.may_see(
            saved, await responder.audience.asker(Origin(user, channel, responder.workspace.team))
        )

    asked = await responder.service.archive.history(user)
    entries = [Entry.of(saved) for saved, channel in asked if await is_visible(saved, channel)]
    watches = [
        watch for watch in await responder.service.watches.at(user) if await is_visible(watch.last, watch.channel)
    ]
    await responder.sender.publish_home(user, Reply(Home(tuple(entries), tuple(watches))))
