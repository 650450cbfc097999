"""The files of an archive. It is read in memory: no name in it ever becomes a path on disk."""

import gzip
import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import PurePosixPath
from typing import IO, cast

from bot.cluster.files.members import Member, is_visible
from bot.core.errors import NoAnswer
from bot.core.wording import one_line
from bot.redaction.printable import printable

UNPACKED_LIMIT = 2 * 2**30
_MOST_FILES = 100_000
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, gzip.BadGzipFile, EOFError, RuntimeError)
"""What a cut, corrupt or encrypted archive raises, when it is listed or read."""
_ZIP, _GZIP = b"PK\x03\x04", b"\x1f\x8b"


@contextmanager
def naming_damage(origin: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise NoAnswer(f"{origin} is a damaged or encrypted archive: {one_line(printable(str(error)))}.") from None


def in_archive(file: IO[bytes], origin: str) -> Iterator[Member] | None:
    """None if it is no archive."""
    start = file.read(len(_ZIP))
    file.seek(0)
    if start == _ZIP:
        return _limited(_in_zip(file), origin)
    return _limited(_in_tar(file), origin) if tarfile.is_tarfile(file) else None


def uncompressed(file: IO[bytes]) -> IO[bytes]:
    """Of a single file, which may be `dump.yaml.gz`."""
    file.seek(0)
    is_compressed = file.read(len(_GZIP)) == _GZIP
    file.seek(0)
    return cast(IO[bytes], gzip.open(file)) if is_compressed else file


def _in_zip(file: IO[bytes]) -> Iterator[Member]:
    with zipfile.ZipFile(file) as archive:
        for entry in archive.infolist():
            if not entry.is_dir():
                year, month, day, *time = entry.date_time  # Local, and zero where the writer kept none.
                saved_at = datetime(year, month or 1, day or 1, time[0], time[1], time[2]).astimezone(UTC)
                yield Member(PurePosixPath(entry.filename), entry.file_size, saved_at, partial(archive.open, entry))


def _in_tar(file: IO[bytes]) -> Iterator[Member]:
    with tarfile.open(fileobj=file) as archive:
        for entry in archive:
            is_file = entry.isfile()  # Links are never followed.
            open_ = cast(Callable[[], IO[bytes]], partial(archive.extractfile, entry) if is_file else io.BytesIO)
            yield Member(PurePosixPath(entry.name if is_file else ".link"), entry.size, _moment(entry.mtime), open_)


def _limited(members: Iterator[Member], origin: str) -> Iterator[Member]:
    total = 0
    for number, member in enumerate(members, 1):
        total += member.size
        if total > UNPACKED_LIMIT or number > _MOST_FILES:
            limits = f"{UNPACKED_LIMIT // 2**30} GiB or {_MOST_FILES:,} files"
            raise NoAnswer(f"{origin} unpacks to more than {limits}. Unpack it, and give the folder.")
        if is_visible(member.path):
            yield member


def _moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
