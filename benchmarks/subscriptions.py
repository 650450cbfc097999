"""What a check costs for thirty channels with a namespace each, beside one channel that subscribes to everything."""

import asyncio
import re
from collections.abc import AsyncIterator
from itertools import pairwise
from pathlib import Path
from statistics import median

import aiohttp
import redis

from benchmarks.big_cluster import fill
from benchmarks.faults import NODE
from benchmarks.figures import Figure, at_most, cpu_seconds
from benchmarks.lab import CHANNELS, Lab, open_lab
from bot.core.objects import Obj

_TEAMS = 30
_CHECKS = 3
_INTERVAL_SECONDS = 10


async def measure(folder: Path) -> AsyncIterator[Figure]:
    async with open_lab(folder) as lab:
        await lab.create([[NODE]])
        await asyncio.to_thread(fill, lab.server, _TEAMS / 100)
        one = await _cost(lab, [{"namespaces": ["*"], "clusterScoped": True}])
        thirty = await _cost(lab, [{"namespaces": [f"team-{number}"]} for number in range(_TEAMS)])
    yield at_most(f"{_TEAMS} scopes / everything: CPU", thirty[0], one[0], 1.5)
    measured = f"{thirty[1]:g} / {one[1]:g} = {thirty[1] / one[1]:.2f}×"
    yield Figure(f"{_TEAMS} scopes / everything: requests", measured, "at most 1.5×", thirty[1] <= 1.5 * one[1])


async def _cost(lab: Lab, grants: list[Obj]) -> tuple[float, float]:
    """Seconds of CPU, and requests, for one check after the opening one."""
    with redis.Redis.from_url(lab.redis.url) as client:
        client.flushall()
    channels = {name: {"clusters": ["prod"], **grant} for name, grant in zip(CHANNELS, grants, strict=False)}
    config = {"clusters": {"prod": {}}, "channels": channels, "subscriptions": [{"channel": name} for name in channels]}
    async with lab.configured(config, subscription_interval_seconds=_INTERVAL_SECONDS) as bot:
        totals, last = [], ""
        for _ in range(_CHECKS + 1):
            last = await _next_check(bot.url, last)
            totals.append((cpu_seconds(bot.pid), len(lab.server.requests_by(lab.account))))
        summaries = [sent.text for sent in bot.slack.sent if not sent.thread_ts]
    assert sum(int(count) for text in summaries for count in re.findall(r"(\d+) failing", text)[:1]) == 10, summaries
    cpu, requests = (
        median(after - before for before, after in pairwise(column)) for column in zip(*totals, strict=True)
    )
    return cpu, requests


async def _next_check(url: str, last: str) -> str:
    while True:
        async with aiohttp.request("GET", f"{url}/metrics") as response:
            stamps = re.findall(r"(?m)^kubewhy_last_check.* (.*)$", await response.text())
        if stamps and stamps[0] != last:
            return str(stamps[0])
        await asyncio.sleep(0.5)
