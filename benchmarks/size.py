"""A big cluster, at a tenth and at full size. Each question gets a new replica, so that its peak memory is its own."""

import asyncio
import json
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import NamedTuple

import redis
import yaml

from benchmarks.big_cluster import BUSY, MISSING, custom_kinds, fill, workloads
from benchmarks.faults import NODE
from benchmarks.figures import Figure, at_most, cpu_seconds, megabytes, timespan
from benchmarks.lab import CHANNELS, Client, Lab, Request, open_lab
from bot.cluster.live.cluster import PAGE_SIZE
from bot.core.kinds import DEPLOYMENT, POD, REPLICA_SET

_PLATFORM = {"namespaces": ["*"], "clusterScoped": True}
_MEBIBYTE = 2**20 / 1e6
_TRIAGES = 3
_QUESTION = "what's wrong with svc-100"


class _Cost(NamedTuple):
    seconds: float
    cpu: float
    mebibytes: float
    read: float
    slowest_ack: float
    texts: list[str]
    payload: dict[str, object]


@dataclass
class _Meter:
    """Passes TCP on to the API server, and counts what comes back."""

    port: int
    read: int = 0

    async def relay(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        async def pass_on(source: asyncio.StreamReader, sink: asyncio.StreamWriter, counts: bool) -> None:
            while data := await source.read(2**20):
                self.read += len(data) * counts
                sink.write(data)
                await sink.drain()
            sink.close()

        back, onward = await asyncio.open_connection("127.0.0.1", self.port)
        await asyncio.gather(pass_on(reader, onward, False), pass_on(back, writer, True), return_exceptions=True)


async def measure(folder: Path) -> AsyncIterator[Figure]:
    for label, share in (("tenth", 0.1), ("full", 1)):
        (folder / label).mkdir()
        async with open_lab(folder / label) as lab:
            await lab.create([[NODE]])
            await asyncio.to_thread(fill, lab.server, share)
            async for figure in on_a_cluster(lab, share):
                yield figure._replace(what=f"{label}: {figure.what}")
    async for figure in on_a_dump(folder):
        yield figure


async def on_a_cluster(lab: Lab, share: float) -> AsyncIterator[Figure]:
    triage = await _cost(lab, "triage -A")
    assert f"{int(30 * share) + 1} failing" in triage.texts[0], triage.texts[0]
    kinds = (DEPLOYMENT, REPLICA_SET, POD, *custom_kinds(share))
    paths = [f"/api{'s' * bool(kind.group)}/{kind.api_version}/{kind.plural}?limit={PAGE_SIZE}" for kind in kinds]
    # The server starts a custom kind's cache at the first request for it, so the first turn's time does not count.
    triages, listings = [triage], []
    for _ in range(_TRIAGES):
        async with lab.bare([[Request("GET", path) for path in paths]], triage.payload) as bare:
            listings.append((await bare.ask("triage -A")).posted)
        triages.append(await _cost(lab, "triage -A"))
    yield _under("triage -A", max(cost.mebibytes for cost in triages), 250, "MiB")
    yield at_most("triage / listing", median(cost.seconds for cost in triages[1:]), median(listings), 2)
    two = await _cost(lab, "triage -A", 2)
    yield _under("two triages at once", two.mebibytes, 350, "MiB")
    pod = await _cost(lab, f"pod mounter -n {BUSY}", metered=True)
    assert MISSING in pod.texts[0], pod.texts[0]
    yield _under("a missing ConfigMap", pod.read, 1, "MB read")
    one, eight = [await _cost(lab, _QUESTION, count, metered=True) for count in (1, 8)]
    yield _under("a bare name", one.read, 2, "MB read")
    yield _under("a bare name", one.cpu, 0.3, "s CPU")
    whole = sum("svc-100:1.3" in text and "partial" not in text for text in eight.texts)
    yield Figure("eight at once: complete", str(whole), "8", whole == 8)
    yield _under("eight at once", eight.mebibytes, 200, "MiB")
    slowest = max(cost.slowest_ack for cost in (*triages, two, pod, one, eight))
    yield Figure("slowest ack", timespan(slowest), "under 0.5 s", slowest < 0.5)


async def on_a_dump(folder: Path) -> AsyncIterator[Figure]:
    items = json.loads(json.dumps([*workloads(242)]))  # Without shared parts, which would become aliases.
    (dump := folder / "dump.yaml").write_text(yaml.dump({"kind": "List", "items": items}, Dumper=yaml.CSafeDumper))
    # The process reports its own peak: `getrusage` would count the memory of the one that started it.
    script = "import sys; from bot.cli import main; main(); print(open('/proc/self/status').read(), file=sys.stderr)"
    started = time.perf_counter()
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", script, "debug", "deploy", "svc-100", "--from", dump), stdout=-1, stderr=-1
    )
    answer, status = await process.communicate()
    seconds, name = time.perf_counter() - started, f"a {dump.stat().st_size / 1e6:.0f} MB YAML dump"
    assert b"svc-100:1.3" in answer, answer + status
    yield _under(name, seconds, 5, "s")
    yield _under(name, int(status.partition(b"VmHWM:")[2].split()[0]) / 1024, 300, "MiB")


def _under(what: str, value: float, limit: float, unit: str) -> Figure:
    return Figure(what, f"{value:.3g} {unit}", f"under {limit} {unit}", value < limit)


async def _cost(lab: Lab, text: str, at_once: int = 1, *, metered: bool = False) -> _Cost:
    async with _replica(lab, metered=metered) as (bot, meter):
        await bot.ask(f"deploy svc-0 -n {BUSY} --fresh")  # A replica keeps discovery, and has loaded its rules.
        await asyncio.sleep(0.5)
        read, cpu = meter.read, cpu_seconds(bot.pid)
        asking = asyncio.gather(*(bot.ask(text, channel) for channel in CHANNELS[1 : at_once + 1]))
        acks = []
        while not (await asyncio.wait([asking], timeout=0.2))[0]:
            acks.append((await bot.ask("help", CHANNELS[-1 - len(acks) % 100])).acked)
        timings = asking.result()
        return _Cost(
            max(timing.posted for timing in timings),
            cpu_seconds(bot.pid) - cpu,
            megabytes(bot.pid, "VmHWM") / _MEBIBYTE,
            (meter.read - read) / 1e6,
            max(acks + [timing.acked for timing in timings]),
            [timing.message.text for timing in timings],
            timings[0].message.payload,
        )


@asynccontextmanager
async def _replica(lab: Lab, *, metered: bool) -> AsyncIterator[tuple[Client, _Meter]]:
    """Bytes are counted without compression, which flatters objects as alike as these."""
    meter = _Meter(lab.server.port)
    with redis.Redis.from_url(lab.redis.url) as client:
        client.flushall()  # Else it would take over from the last replica, which was killed.
    async with await asyncio.start_server(meter.relay, "127.0.0.1", 0) as relay:
        via = f"https://127.0.0.1:{relay.sockets[0].getsockname()[1]}" if metered else None
        async with lab.bot(_PLATFORM, via=via, compressed=not metered) as bot:
            yield bot, meter
