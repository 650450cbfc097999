"""The real programs that tests run: from KUBEBUILDER_ASSETS or PATH, else installed once from conda-forge."""

import asyncio
import fcntl
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

KUBERNETES = "kubernetes-server 1.34.*"
PACKAGES = {
    "etcd": "etcd 3.*",
    "helm": "kubernetes-helm",
    "kube-apiserver": KUBERNETES,
    "kube-controller-manager": KUBERNETES,
    "kube-scheduler": KUBERNETES,
    "kubectl": "kubernetes-client 1.34.*",
    "redis-server": "redis-server",
    "valkey-server": "valkey-server",
}
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "kubewhy-tests"


@cache
def binary(name):
    # The kubectl on PATH is often a vendor's dispatcher, which is slower and first asks a cluster for its version.
    places = ("KUBEBUILDER_ASSETS",) if name == "kubectl" else ("KUBEBUILDER_ASSETS", "PATH")
    search = os.pathsep.join(filter(None, map(os.environ.get, places)))
    return shutil.which(name, path=search) or str(_installed(PACKAGES[name]) / "bin" / name)


def _installed(spec):
    prefix = CACHE / spec.split()[0]
    CACHE.mkdir(parents=True, exist_ok=True)
    with (CACHE / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (prefix / ".complete").exists():
            with ThreadPoolExecutor(1) as thread:  # The caller may be inside an event loop.
                thread.submit(asyncio.run, _install(spec, prefix)).result()
            (prefix / ".complete").touch()
    return prefix


async def _install(spec, prefix):
    from rattler import VirtualPackage, install, solve

    records = await solve(["conda-forge"], [spec], virtual_packages=VirtualPackage.detect())
    await install(records, target_prefix=prefix, show_progress=False)


if __name__ == "__main__":
    for program in PACKAGES:
        print(binary(program))
