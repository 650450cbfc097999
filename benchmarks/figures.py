"""What a benchmark reports, and how it takes a time."""

import os
import re
from collections.abc import Awaitable, Callable
from pathlib import Path
from statistics import median
from typing import NamedTuple


class Figure(NamedTuple):
    what: str
    measured: str
    target: str
    met: bool

    def __str__(self) -> str:
        return f"{'met   ' if self.met else 'MISSED'}  {self.what:<34}{self.measured:<52} target: {self.target}"


def at_most(what: str, seconds: float, baseline: float, factor: float) -> Figure:
    measured = f"{timespan(seconds)} / {timespan(baseline)} = {seconds / baseline:.2f}×"
    return Figure(what, measured, f"at most {factor:.3g}×", seconds <= factor * baseline)


def timespan(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.1f} ms"


async def interleaved(runs: int, *contenders: Callable[[], Awaitable[float]]) -> list[float]:
    """Each contender's median. They take turns, so a busy moment hits all alike, and the first turn only warms up."""
    turns = [[await contender() for contender in contenders] for _ in range(runs + 1)]
    return [median(times) for times in zip(*turns[1:], strict=True)]


def megabytes(pid: int, field: str) -> float:
    """A process's resident memory: `VmRSS` now, or `VmHWM` at its peak."""
    (kibibytes,) = re.findall(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(kibibytes) * 1024 / 1e6


def cpu_seconds(pid: int) -> float:
    ticks = Path(f"/proc/{pid}/stat").read_text().split()[13:15]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")
