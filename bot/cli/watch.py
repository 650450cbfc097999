"""`kubewhy watch`: the diagnosis now, and again whenever its cause changes, until it is healthy or time is up."""

import asyncio
import sys
import time
from collections.abc import Callable

from bot.cluster.scope import Scope
from bot.cluster.session import Budget
from bot.commands.command import Command
from bot.core.errors import NoAnswer
from bot.core.findings import Diagnosis, Verdict
from bot.service.answers import Debug, Difference, Frame, Reply
from bot.service.clusters import Cluster
from bot.service.diagnose import diagnose
from bot.service.target import find_target
from bot.settings import load_settings


async def watch(command: Command, cluster: Cluster, budget: Budget, show: Callable[[Reply], object]) -> Debug:
    if not cluster.source.metered:
        raise NoAnswer("A snapshot never changes, so there is nothing to watch. Use debug.")

    async def check() -> Diagnosis:
        reader = cluster.reader(Scope(), budget)
        return await diagnose(await find_target(command, reader), reader)

    settings = load_settings()
    end = time.monotonic() + 60 * settings.watch_minutes
    last = await check()
    show(Reply(Debug(last), Frame(cluster=cluster.name)))
    while last.verdict is not Verdict.HEALTHY and time.monotonic() < end:
        await asyncio.sleep(settings.watch_interval_seconds)
        try:
            now = await check()
        except NoAnswer as error:
            print(error.message, file=sys.stderr)
            continue
        if (change := Difference.between(last, now)).changed:
            show(Reply(Debug(last := now), Frame(cluster=cluster.name, change=change)))
    return Debug(last)
