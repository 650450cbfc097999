"""The real programs that tests run: from KUBEBUILDER_ASSETS or PATH, else installed once from conda-forge or Debian."""

import asyncio
import fcntl
import os
import shutil
import subprocess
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


def debian_binary(package):
    """From PATH, else unpacked from Debian's package with no need of root, to run in `CACHE / package`."""
    (folder := CACHE / package).mkdir(parents=True, exist_ok=True)
    if (found := shutil.which(package)) or not shutil.which("apt-get"):
        return found
    if not (path := folder / "usr" / "bin" / package).exists():
        (folder / "lists" / "partial").mkdir(parents=True, exist_ok=True)
        apt = ["apt-get", "-qq", "-o", f"Dir::State::Lists={folder}/lists", "-o", f"Dir::Cache={folder}"]
        for command in ([*apt, "update"], [*apt, "download", package]):
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
        subprocess.run(["dpkg", "--extract", max(folder.glob("*.deb")), folder], check=True)
        # It has the place of its data built in. This makes that relative, and keeps its length.
        data = f"usr/share/{package.replace('-', '/')}"
        path.write_bytes(path.read_bytes().replace(f"/{data}".encode(), f"{data}/".encode()))
    return str(path)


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
