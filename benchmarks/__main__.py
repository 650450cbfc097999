import argparse
import asyncio
import os
import platform
import sys
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import answer, burst, memory, size, startup, subscriptions, triage
from benchmarks.figures import Figure

ROWS: dict[str, Callable[[Path], AsyncIterator[Figure]]] = {
    "answer": answer.measure,
    "burst": burst.measure,
    "triage": triage.measure,
    "size": size.measure,
    "subscriptions": subscriptions.measure,
    "memory": memory.measure,
    "startup": startup.measure,
}


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks", description="Exits with 1 if a target is missed.")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"{', '.join(ROWS)}; all by default")
    rows = parser.parse_args().rows or list(ROWS)
    if unknown := [row for row in rows if row not in ROWS]:
        parser.error(f"there is no row called {unknown[0]}; choose from {', '.join(ROWS)}")
    print(f"{os.cpu_count()} cores, {platform.system()} {platform.machine()}, Python {platform.python_version()}")
    with TemporaryDirectory(prefix="kubewhy-bench-") as folder:
        _isolate(Path(folder))
        return int(not all([asyncio.run(_report(row, Path(folder))) for row in rows]))  # noqa: C419 - Run every row.


def _isolate(folder: Path) -> None:
    """Default settings, no way to a real cluster or workspace, and compiled bytecode as an installation has it."""
    for name in list(os.environ):
        if name.upper().startswith(("SLACK_", "KUBEWHY_", "KUBERNETES_", "REDIS_", "PYTHONDONTWRITEBYTECODE")):
            del os.environ[name]
    os.environ.update(
        NO_PROXY="127.0.0.1",
        KUBECONFIG=str(folder / "no-kubeconfig"),
        PYTHONPYCACHEPREFIX=str(folder / "bytecode"),
    )


async def _report(row: str, folder: Path) -> bool:
    print(f"\n{row} (load average {os.getloadavg()[0]:.1f})", flush=True)
    (folder := folder / row).mkdir(exist_ok=True)
    met = True
    async for figure in ROWS[row](folder):
        print(f"  {figure}", flush=True)
        met &= figure.met
    return met


if __name__ == "__main__":
    sys.exit(main())
