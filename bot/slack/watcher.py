"""Checks the watches that are due, and speaks only when something has changed."""

import asyncio
import logging
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from bot.core.errors import NoAnswer
from bot.core.findings import Diagnosis, Verdict
from bot.service.access import EVERYWHERE, Refused
from bot.service.answers import Answer, Difference, Frame, Notice, Reply
from bot.service.healing import News, news_of, watched_until
from bot.service.limits import Busy
from bot.service.stored.records import Watch, seconds_since
from bot.slack.origin import Origin
from bot.slack.responder import Responder

# What a check may take beyond the diagnosis's deadline, for its turn in the pool and for posting.
_MARGIN_SECONDS = 10

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class WatchUpdate(Answer):
    diagnosis: Diagnosis


class Watcher:
    def __init__(self, responder: Responder) -> None:
        self._responder = responder
        self._watches = responder.service.watches
        self._settings = responder.service.settings

    async def run(self, stopping: asyncio.Event) -> None:
        """Until `stopping` is set; checks under way are finished. A slow check holds up no other."""
        stop = asyncio.create_task(stopping.wait())
        async with asyncio.TaskGroup() as checks:
            while not (await asyncio.wait([stop], timeout=self._settings.watch_interval_seconds / 4))[0]:
                for watch in await self._watches.end_lost():
                    checks.create_task(self.report_loss(watch))
                for id_ in await self._watches.ids():
                    checks.create_task(self.check(id_))

    async def report_loss(self, watch: Watch) -> None:
        why = await self._responder.service.store.loss_within(seconds_since(watch.id) or 0)
        await self._say_stopped(watch, why or "its record is gone from the store")

    async def sign_off(self) -> None:
        """Tells the thread of each watch that will not outlive this process."""
        if self._responder.service.store.outlives_process:
            return
        why = "I am shutting down, and without Redis I keep nothing across a restart"
        await asyncio.gather(*(self._say_stopped(watch, why) for watch in await self._watches.at(EVERYWHERE)))

    async def check(self, id_: str) -> None:
        try:
            async with self._watches.turn(id_, self._settings.deadline_seconds + _MARGIN_SECONDS) as watch:
                if watch:
                    await self._check(watch)
        except Exception:  # The next turn tries again.
            log.exception("checking watch %s failed", id_)

    async def _check(self, watch: Watch) -> None:
        thread, before = self._thread(watch), watch.last
        target = before.diagnosis.target
        if datetime.now(UTC) >= watch.until:
            state = f"{target} was {before.diagnosis.verdict} at the last check"
            doubt = ", but no sync has shown that the fix lasts" * (before.diagnosis.verdict is Verdict.HEALTHY)
            await self._end(watch, thread, f"The watch has reached its time limit. {state}{doubt}.")
            return
        if (asker := await self._responder.audience.asker(thread)).unverified:
            return
        try:
            saved = await self._responder.service.examine(before.command(), asker)
        except Refused:
            await self._end(
                watch, thread, f"Watch {watch.id} has stopped: there is no longer access to its object from here."
            )
            return
        except NoAnswer as error:
            if not watch.trouble and not isinstance(error, Busy):
                await self._responder.sender.post(
                    thread, Reply(Notice(f"{error.message} I will keep trying.", error.snippet))
                )
                await self._watches.update(replace(watch, trouble=error.message))
            return
        if (news := news_of(before.diagnosis, saved.diagnosis)) and await self._watches.get(watch.id):
            await self._responder.service.keep(saved, asker)
            until = max(watch.until, watched_until(saved.diagnosis)) if news is News.WELL_FOR_NOW else watch.until
            change = Difference.between(before.diagnosis, saved.diagnosis)
            await self._announce(replace(watch, last=saved, trouble="", until=until), thread, change, news)
        elif watch.trouble:
            await self._watches.update(replace(watch, trouble=""))

    async def _announce(self, watch: Watch, thread: Origin, change: Difference, news: News) -> None:
        reply = watch.last.reply(stored=False).framed(change=change)
        if watch.message_ts and change.changed:
            await self._responder.sender.update(thread, watch.message_ts, reply)
        update = Reply(WatchUpdate(watch.last.diagnosis), Frame(news=news))
        if not await self._responder.sender.post(thread, update, as_member=True):
            return  # It is still news at the next check.
        if news is News.HEALED:
            await self._watches.end(watch)
        else:
            await self._watches.update(watch)
        await self._responder.remember(thread, reply, watch.message_ts or watch.thread_ts)

    async def _say_stopped(self, watch: Watch, why: str) -> None:
        message = f"Watch {watch.id} has stopped: {why}. Ask again to start a new one."
        await self._responder.sender.post(self._thread(watch), Reply(Notice(message)))

    def _thread(self, watch: Watch) -> Origin:
        """Only a member of the organisation can have started it."""
        return Origin(watch.user, watch.channel, self._responder.workspace.team, watch.thread_ts)

    async def _end(self, watch: Watch, thread: Origin, message: str) -> None:
        await self._watches.end(watch)
        await self._responder.sender.post(thread, Reply(Notice(message)))
