"""The Home tab: a person's own recent diagnoses and watches."""

from typing import NamedTuple

from bot.service.answers import Reply
from bot.service.history import Entry
from bot.service.records import Saved, Watch
from bot.slack.desk import Desk
from bot.slack.origin import Origin


class Home(NamedTuple):
    entries: tuple[Entry, ...]
    watches: tuple[Watch, ...]


async def show_home(desk: Desk, user: str) -> None:
    """An item stays only while the place where it was asked still has access to it."""

    async def is_visible(saved: Saved, channel: str) -> bool:
        return desk.service.may_see(saved, await desk.audience.asker(Origin(user, channel, desk.workspace.team)))

    asked = await desk.service.archive.history(user)
    entries = [Entry.of(saved) for saved, channel in asked if await is_visible(saved, channel)]
    watches = [watch for watch in await desk.service.watches.at(user) if await is_visible(watch.last, watch.channel)]
    await desk.courier.publish_home(user, Reply(Home(tuple(entries), tuple(watches))))
