"""One question, uncached and cached, beside a bare client and kubectl."""

import asyncio
import subprocess
import time
from collections.abc import AsyncIterator
from pathlib import Path

from redis.asyncio import Redis

from benchmarks.faults import CAUSE, KAPP_LABEL, NODE, POD, TEAMS, question, unschedulable
from benchmarks.figures import Figure, at_most, interleaved, timespan
from benchmarks.lab import CHANNELS, Client, Lab, open_lab
from benchmarks.rounds import record_rounds
from tests.support.binaries import binary

_RUNS = 100
_NAMESPACE = "team-0"
# After posting, the bot still fills the thread and its history. That must not run into the next contender's time.
_REST_SECONDS = 0.05
_KUBECTL_STEPS = (
    "get packageinstall trainer -o yaml",
    "get app trainer -o yaml",
    f"get deployments,pods -l {KAPP_LABEL}",
    f"describe pod {POD}",
)


async def measure(folder: Path) -> AsyncIterator[Figure]:
    async with open_lab(folder) as lab:
        await lab.create([[NODE], unschedulable(_NAMESPACE)])
        rounds, message = await record_rounds(lab, TEAMS, question(_NAMESPACE))
        async with (
            lab.bot(TEAMS) as bot,
            lab.bare(rounds, message.payload) as bare,
            Redis.from_url(lab.redis.url) as redis,
        ):

            async def uncached() -> float:
                await redis.flushall()
                return await _answer(bot, CHANNELS[0])

            ours, cached, theirs, by_hand = await interleaved(
                _RUNS,
                uncached,
                lambda: _answer(bot, CHANNELS[1]),
                lambda: _answer(bare, CHANNELS[0]),
                lambda: asyncio.to_thread(_kubectl, lab),
            )
            await uncached()
            before = len(lab.server.requests_by(lab.account))
            await _answer(bot, CHANNELS[1])
            requests = len(lab.server.requests_by(lab.account)) - before

    shape = f"{sum(map(len, rounds))} requests, {len(rounds)} rounds"
    figure = at_most("uncached / bare client", ours, theirs, 2)
    yield figure._replace(measured=f"{figure.measured} ({shape})")
    measured = f"{timespan(by_hand)} / {timespan(ours)} = {by_hand / ours:.1f}×"
    yield Figure(f"{len(_KUBECTL_STEPS)} kubectl commands / uncached", measured, "at least 5×", by_hand >= 5 * ours)
    yield at_most("cached / uncached", cached, ours, 1 / 3)
    yield Figure("cluster requests when cached", str(requests), "at most 3, in one round", requests <= 3)


async def _answer(client: Client, channel: str) -> float:
    await asyncio.sleep(_REST_SECONDS)
    timing = await client.ask(question(_NAMESPACE), channel)
    assert CAUSE in timing.message.text, timing.message.text
    return timing.posted


def _kubectl(lab: Lab) -> float:
    access = [f"--kubeconfig={lab.server.kubeconfig(lab.token)}", f"--cache-dir={lab.folder / 'kubectl'}"]
    commands = [[binary("kubectl"), *access, "-n", _NAMESPACE, *step.split()] for step in _KUBECTL_STEPS]
    started = time.perf_counter()
    outputs = [subprocess.run(command, capture_output=True, check=True).stdout for command in commands]
    seconds = time.perf_counter() - started
    assert b"Insufficient memory" in outputs[-1]
    return seconds
