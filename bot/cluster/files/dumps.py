"""Loading a snapshot from a file, a folder, an archive or standard input."""

import io
import logging
import sys
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from bot.cluster.files.documents import (
    SIZE_LIMIT,
    Malformed,
    NoObjects,
    decoded,
    objects_in,
    parse_documents,
    parse_text,
)
from bot.cluster.files.members import Member, in_folder
from bot.cluster.files.saved_logs import CLUSTER_INFO_LOGS, SavedLogs, log_in, without_logs
from bot.cluster.files.snapshot import MANIFEST, Snapshot
from bot.cluster.files.transcript import parted
from bot.cluster.files.yaml_reader import too_large
from bot.core.errors import NoAnswer
from bot.core.objects import Obj, time_at
from bot.core.ref import Kind
from bot.core.wording import counted, one_line
from bot.redaction.printable import printable

_SUFFIXES = (".yaml", ".yml", ".json", ".jsonl")
_ARCHIVED_OBJECTS_LIMIT = 8 * SIZE_LIMIT
_MOST_SKIPS_NAMED = 3

log = logging.getLogger(__name__)


class _File(NamedTuple):
    path: PurePosixPath
    saved_at: datetime
    data: bytes


def load_snapshot(location: str, known: Iterable[Kind] = (), namespace: str = "") -> Snapshot:
    path, loader = Path(location), _Loader("standard input" if location == "-" else location, known, namespace)
    try:
        if location == "-":
            return loader.from_pipe(sys.stdin.buffer)
        if path.is_dir():
            return loader.from_members(in_folder(path))
        with path.open("rb") as file:
            if not path.is_file():  # Such as `<(kubectl get …)`.
                return loader.from_pipe(file)
            return loader.from_file(file, datetime.fromtimestamp(path.stat().st_mtime, UTC))
    except OSError as error:
        raise NoAnswer(f"Cannot read {error.filename or location}: {error.strerror}.") from None


class _Loader:
    def __init__(self, origin: str, known: Iterable[Kind], namespace: str) -> None:
        self.origin = origin
        self._known = known
        self._namespace = namespace
        self._logs: SavedLogs = {}
        self._skipped: list[str] = []
        self._is_whole = True

    def from_pipe(self, pipe: IO[bytes]) -> Snapshot:
        return self.from_file(io.BytesIO(_whole(pipe, self.origin)), None)

    def from_file(self, file: IO[bytes], saved_at: datetime | None) -> Snapshot:
        from bot.cluster.files.archives import in_archive, naming_damage, uncompressed  # A folder starts faster.

        with naming_damage(self.origin):
            if members := in_archive(file, self.origin):
                return self.from_members(members)
            data = _whole(uncompressed(file), self.origin)
        text = self._text(data, self.origin)
        try:
            objects = list(self._objects(text, self.origin))
        except Malformed as error:
            raise NoObjects(error.message, text) from None
        if not objects:
            hint = next(
                filter(lambda skip: skip.startswith("Entry"), self._skipped), "Did the command that wrote it fail?"
            )
            raise NoObjects(f"There are no objects in {self.origin}. {hint}", text)
        return self._snapshot(objects, {}, saved_at)

    def from_members(self, members: Iterable[Member]) -> Snapshot:
        files = list(self._dumps_among(members))
        # A folder that was packed whole has everything one level down.
        depth = min((len(file.path.parts) for file in files), default=0)
        described = next((file for file in files if file.path.name == MANIFEST and len(file.path.parts) == depth), None)
        manifest = _manifest(described.data, self._name(described.path)) if described else {}
        # Of two copies that show no sign of their age, the one that comes last wins.
        if not (files := sorted((file for file in files if file is not described), key=lambda file: file.saved_at)):
            raise NoAnswer(f"{self.origin} holds no .yaml, .yml or .json file of objects.")
        if "version" in manifest:
            return self._export(files, manifest)
        objects = [obj for file in files for obj in self._objects_unless_stray(file)]
        if self._skipped and not objects:
            raise NoAnswer(f"There are no objects in {self.origin}. {self._skipped[0]}")
        # What is absent may have been in the file that could not be read.
        return self._snapshot(
            objects, manifest if self._is_whole else manifest | {"complete": False}, files[-1].saved_at
        )

    def _dumps_among(self, members: Iterable[Member]) -> Iterator[_File]:
        """Their logs are kept on the way."""
        held = 0
        for member in members:
            self._logs |= log_in(member)
            if member.path.name == CLUSTER_INFO_LOGS:
                with member.open() as file:
                    if member.size > SIZE_LIMIT:  # Its start alone would pass for the latest lines.
                        self._skipped.append(too_large(self._name(member.path), SIZE_LIMIT).message)
                    else:
                        without_logs(file.read().decode(errors="replace"), self._logs)
            elif member.path.suffix.lower() in _SUFFIXES:
                if (held := held + member.size) > _ARCHIVED_OBJECTS_LIMIT and not member.lasts:
                    raise NoAnswer(f"{self.origin} holds more than {_ARCHIVED_OBJECTS_LIMIT // 2**20} MiB of objects.")
                with member.open() as file:
                    yield _File(member.path, member.saved_at, _whole(file, self._name(member.path)))

    def _export(self, files: list[_File], manifest: Obj) -> Snapshot:
        from bot.cluster.files.replay import Replay  # Its models are slow to import, and only an export needs them.

        named = ((self._name(file.path), file.data) for file in files)
        objects = (
            obj for name, data in named for obj in objects_in(parse_documents(data, name, as_kubectl=False), name)
        )
        return Replay(objects, self._known, manifest, self._logs)

    def _objects_unless_stray(self, file: _File) -> list[Obj]:
        name = self._name(file.path)
        try:
            return list(self._objects(self._text(file.data, name), name))
        except Malformed as error:
            self._skipped.insert(0, error.message)
            self._is_whole = False
            return []

    def _text(self, data: bytes, origin: str) -> str:
        # A container may log any bytes.
        return data.decode(errors="replace") if b"==== START logs" in data else decoded(data, origin)

    def _objects(self, text: str, origin: str) -> Iterator[Obj]:
        data, other_lines = parted(without_logs(text, self._logs))
        if other_lines:
            self._skipped.append(f"{origin} has {counted(other_lines, 'line')} of neither YAML nor JSON.")
        return objects_in(parse_text(data, origin), origin, self._skipped.append)

    def _snapshot(self, objects: list[Obj], manifest: Obj, saved_at: datetime | None) -> Snapshot:
        for why in self._skipped[:_MOST_SKIPS_NAMED]:
            log.warning("Skipped: %s", why)
        if rest := self._skipped[_MOST_SKIPS_NAMED:]:
            log.warning("Skipped %d more of the kind.", len(rest))
        return Snapshot(objects, self._known, manifest, self._logs, namespace=self._namespace, saved_at=saved_at)

    def _name(self, path: PurePosixPath) -> str:
        return str(Path(self.origin, printable(one_line(str(path))).lstrip("/")))


def _whole(file: IO[bytes], origin: str) -> bytes:
    if len(data := file.read(SIZE_LIMIT + 1)) > SIZE_LIMIT:
        raise too_large(origin, SIZE_LIMIT)
    return data


def _manifest(data: bytes, name: str) -> Obj:
    manifest = next(iter(parse_documents(data, name, as_kubectl=False)), None) or {}
    if not isinstance(manifest, dict):
        raise NoAnswer(f"{name} must be a mapping, with keys such as capturedAt and complete.")
    if "capturedAt" in manifest and time_at(manifest, "capturedAt") is None:
        raise NoAnswer(f"capturedAt in {name} is not a time such as 2026-01-31T09:30:00Z.")
    if not isinstance(manifest.get("complete", False), bool):
        raise NoAnswer(f"complete in {name} must be true or false, without quotes.")
    return manifest
