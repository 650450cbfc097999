"""`kubewhy watch`: the diagnosis now, and again whenever its cause changes, until it has healed or time is up."""

import asyncio
import sys
import time
from collections.abc import Callable

from bot.commands.command import Command
from bot.core.errors import NoAnswer
from bot.core.findings import Verdict
from bot.service.access import Asker
from bot.service.answers import Debug, Difference, Reply
from bot.service.engine import Engine
from bot.service.healing import News, news_of, watched_until
from bot.settings import load_settings


async def watch(command: Command, engine: Engine, asker: Asker, show: Callable[[Reply], None]) -> Debug:
    if not all(cluster.source.metered for cluster in engine.clusters.values()):
        raise NoAnswer("A snapshot never changes, so there is nothing to watch. Use debug.")

    async def check() -> tuple[Debug, Reply]:
        reply = await engine.answer(command, asker)
        assert isinstance(reply.answer, Debug)
        return reply.answer, reply

    settings = load_settings()
    end = time.monotonic() + 60 * settings.watch_minutes
    last, reply = await check()
    show(reply)
    news = News.HEALED if last.verdict is Verdict.HEALTHY else None
    while news is not News.HEALED and time.monotonic() < end:
        await asyncio.sleep(settings.watch_interval_seconds)
        try:
            now, reply = await check()
        except NoAnswer as error:
            print(error.message, file=sys.stderr)
            continue
        if news := news_of(last.diagnosis, now.diagnosis):
            show(reply.framed(change=Difference.between(last.diagnosis, now.diagnosis), news=news))
            last = now
        if news is News.WELL_FOR_NOW:
            end = max(end, time.monotonic() + (watched_until(last.diagnosis) - last.diagnosis.at).total_seconds())
    return last
