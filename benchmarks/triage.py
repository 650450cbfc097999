"""Triage of a fleet and of one ten times its size, beside a bare client that only lists the same objects."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.figures import Figure, at_most, interleaved, megabytes, timespan
from benchmarks.fleet import CAUSES, installs, shared_objects
from benchmarks.lab import CHANNELS, Client, Request, open_lab
from bot.cluster.live.cluster import PAGE_SIZE
from bot.core.kinds import SERVICE
from bot.systems.carvel.kinds import APP, INSTALL

_SMALL, _LARGE = 500, 5_000
_RUNS = 5
_MOST_MEGABYTES = 300
_ACK_SECONDS = 1.5
_PLATFORM = {"namespaces": ["*"], "clusterScoped": True}
_LISTS = [Request("GET", f"/apis/{kind.api_version}/{kind.plural}?limit={PAGE_SIZE}") for kind in (INSTALL, APP)]
_LISTS.append(Request("GET", f"/api/v1/{SERVICE.plural}?limit={PAGE_SIZE}"))


class _Fleet(NamedTuple):
    bot: Client
    bare: Client
    groups: int


async def measure(folder: Path) -> AsyncIterator[Figure]:
    """Each size has its own servers, so that the sizes can take turns too."""
    async with _fleet(folder, _SMALL) as small, _fleet(folder, _LARGE) as large:
        clients = (small.bot, small.bare, large.bot, large.bare)
        times = await interleaved(_RUNS, *(partial(_seconds, client) for client in clients))
        peak = megabytes(large.bot.pid, "VmHWM")
        slowest = await _slowest_ack(large.bot)

    for size, fleet, (ours, theirs) in ((_SMALL, small, times[:2]), (_LARGE, large, times[2:])):
        yield Figure(f"{size:,} installs: groups", str(fleet.groups), str(CAUSES), fleet.groups == CAUSES)
        yield at_most(f"{size:,} installs: triage / listing", ours, theirs, 3)
    growth = at_most(f"{_LARGE:,} / {_SMALL} installs", times[2], times[0], 12)
    yield growth._replace(measured=f"{growth.measured} (listing: {times[3] / times[1]:.1f}×)")
    yield Figure("peak memory", f"{peak:.0f} MB", f"under {_MOST_MEGABYTES} MB", peak < _MOST_MEGABYTES)
    yield Figure("slowest ack during a triage", timespan(slowest), f"under {_ACK_SECONDS} s", slowest < _ACK_SECONDS)


@asynccontextmanager
async def _fleet(folder: Path, size: int) -> AsyncIterator[_Fleet]:
    (folder := folder / str(size)).mkdir()
    async with open_lab(folder) as lab, lab.bot(_PLATFORM) as bot:
        await lab.create([shared_objects(), *installs(size)])
        message = (await bot.ask("triage -A")).message
        title = re.search(r"failing from (\d+) cause", message.text)
        async with lab.bare([_LISTS], message.payload) as bare:
            yield _Fleet(bot, bare, int(title[1]) if title else 0)


async def _seconds(client: Client) -> float:
    await asyncio.sleep(0.5)  # For the other contender to finish its thread and free its memory.
    return (await client.ask("triage -A")).posted


async def _slowest_ack(bot: Client) -> float:
    running, acks = asyncio.create_task(bot.ask("triage -A")), []
    while not running.done():
        acks.append((await bot.ask("help", CHANNELS[1])).acked)
    return max(acks)
