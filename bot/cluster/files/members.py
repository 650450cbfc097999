"""The files of a folder, in the form that an archive's have too."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple


class Member(NamedTuple):
    path: PurePosixPath
    size: int
    saved_at: datetime
    open: Callable[[], IO[bytes]]
    lasts: bool = False
    """Whether it can still be opened once the next has been listed."""


def in_folder(root: Path) -> Iterator[Member]:
    for path in sorted(root.rglob("*")):
        if is_visible(name := PurePosixPath(path.relative_to(root).as_posix())) and path.is_file():
            facts = path.stat()
            yield Member(
                name, facts.st_size, datetime.fromtimestamp(facts.st_mtime, UTC), partial(_opened, path), lasts=True
            )


def is_visible(path: PurePosixPath) -> bool:
    return not any(part.startswith(".") or part == "__MACOSX" for part in path.parts)


def _opened(path: Path) -> IO[bytes]:
    return path.open("rb")
