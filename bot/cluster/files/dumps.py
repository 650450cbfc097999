"""Loading a snapshot from a file, a folder or standard input."""

import sys
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path

from bot.cluster.files.documents import SIZE_LIMIT, objects_in, parse_documents
from bot.cluster.files.snapshot import MANIFEST, Snapshot
from bot.core.errors import NoAnswer
from bot.core.objects import Obj, time_at
from bot.core.ref import Kind

_SUFFIXES = (".yaml", ".yml", ".json", ".jsonl")


def load_snapshot(location: str, known: Iterable[Kind] = (), namespace: str = "") -> Snapshot:
    if location == "-":
        origin = "standard input"
        return Snapshot(
            _lone_dump(parse_documents(sys.stdin.buffer.read(SIZE_LIMIT + 1), origin), origin),
            known,
            namespace=namespace,
        )
    root = Path(location)
    if root.suffix == ".zip":
        raise NoAnswer(f"{location} is an archive. Unzip it, and give the folder.")
    if not root.is_dir():
        return Snapshot(_lone_dump(_documents(root), location), known, namespace=namespace, saved_at=_saved_at(root))
    files = sorted(path for path in root.rglob("*") if _is_dump(path.relative_to(root)) and not path.is_dir())
    manifest = _manifest(root / MANIFEST) if root / MANIFEST in files else {}
    if not (dumps := [path for path in files if path != root / MANIFEST]):
        raise NoAnswer(f"{location} holds no .yaml, .yml or .json file of objects.")
    # Of two copies that show no sign of their age, the one that comes last wins.
    dumps.sort(key=lambda path: _saved_at(path) or datetime.now(UTC))
    is_export = "version" in manifest
    objects = (obj for path in dumps for obj in objects_in(_documents(path, as_kubectl=not is_export), str(path)))
    if not is_export:
        return Snapshot(objects, known, manifest, root / "logs", namespace=namespace, saved_at=_saved_at(dumps[-1]))
    from bot.cluster.files.replay import Replay  # Its models are slow to import, and only an export needs them.

    return Replay(objects, known, manifest, root / "logs")


def _lone_dump(documents: list[object], origin: str) -> list[Obj]:
    if not (objects := list(objects_in(documents, origin))):
        raise NoAnswer(f"There are no objects in {origin}. Did the command that wrote it fail?")
    return objects


def _saved_at(path: Path) -> datetime | None:
    """None for a pipe, such as `<(kubectl get …)`."""
    return datetime.fromtimestamp(path.stat().st_mtime, UTC) if path.is_file() else None


def _is_dump(path: Path) -> bool:
    return path.suffix.lower() in _SUFFIXES and not any(part.startswith(".") for part in path.parts)


def _documents(path: Path, *, as_kubectl: bool = True) -> list[object]:
    try:
        with path.open("rb") as file:
            return parse_documents(file.read(SIZE_LIMIT + 1), str(path), as_kubectl=as_kubectl)
    except OSError as error:
        raise NoAnswer(f"Cannot read {path}: {error.strerror}.") from None


def _manifest(path: Path) -> Obj:
    manifest = next(iter(_documents(path, as_kubectl=False)), None) or {}
    if not isinstance(manifest, dict):
        raise NoAnswer(f"{path} must be a mapping, with keys such as capturedAt and complete.")
    if "capturedAt" in manifest and time_at(manifest, "capturedAt") is None:
        raise NoAnswer(f"capturedAt in {path} is not a time such as 2026-01-31T09:30:00Z.")
    if not isinstance(manifest.get("complete", False), bool):
        raise NoAnswer(f"complete in {path} must be true or false, without quotes.")
    return manifest
