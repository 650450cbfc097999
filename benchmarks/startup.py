"""The terminal's whole process: on a snapshot beside the libraries' imports alone, and live beside that."""

import asyncio
import os
import re
import subprocess
import sys
import time
from collections.abc import AsyncIterator
from pathlib import Path
from unittest.mock import patch

import yaml

from benchmarks.faults import CAUSE, NODE, question, unschedulable
from benchmarks.figures import Figure, at_most, interleaved
from benchmarks.lab import open_lab

_RUNS = 40
_CLIENTS = {"slack_sdk", "slack_bolt", "redis", "aiohttp", "pycurl"}


async def measure(folder: Path) -> AsyncIterator[Figure]:
    (folder / "cluster.yaml").write_text(yaml.safe_dump_all([NODE, *unschedulable("team-0")]))
    (folder / "snapshot.yaml").write_text("complete: true\n")
    script = str(Path(sys.executable).with_name("kubewhy"))
    debug = [script, "debug", *question("team-0").split(), "--from", str(folder)]
    ours, theirs = await interleaved(
        _RUNS,
        lambda: asyncio.to_thread(_seconds, *debug),
        lambda: asyncio.to_thread(_seconds, "-c", "import asyncio, yaml, jinja2, pydantic"),
    )
    yield at_most("debug --from / imports alone", ours, theirs, 1.5)
    (servers := folder.with_name("servers")).mkdir()
    async with open_lab(servers) as lab:
        await lab.create([[NODE], unschedulable("team-0")])
        with patch.dict(os.environ, KUBECONFIG=str(lab.server.kubeconfig(lab.token))):
            assert CAUSE in _python(*debug[:-2]).stdout
            live, saved = await interleaved(
                _RUNS, lambda: asyncio.to_thread(_seconds, *debug[:-2]), lambda: asyncio.to_thread(_seconds, *debug)
            )
    yield at_most("debug, live / --from", live, saved, 1.5)

    traced = _python("-v", *debug)
    assert CAUSE in traced.stdout, traced.stdout
    clients = sorted(_CLIENTS.intersection(re.findall(r"(?m)^import '(\w+)", traced.stderr)))
    yield Figure("network clients imported", ", ".join(clients) or "none", "none", not clients)


def _seconds(*arguments: str) -> float:
    started = time.perf_counter()
    _python(*arguments)
    return time.perf_counter() - started


def _python(*arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=False)
