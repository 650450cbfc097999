"""Writing an answer's files, never over anything."""

import sys
from pathlib import Path

from bot.core.errors import NoAnswer
from bot.core.zipping import zipped

Content = str | dict[str, str]
"""One file, or a folder of files by their relative paths."""


def save(name: str, content: Content, destination: str = "") -> Path:
    root = Path(destination or name)
    if root.suffix.lower() == ".zip" and destination:
        files = {root: zipped("", {name: content}) if isinstance(content, str) else zipped(name, content)}
    elif isinstance(content, str):
        root = root / name if root.is_dir() else root
        files = {root: content.encode()}
    else:
        files = {root / path: text.encode() for path, text in content.items()}
    try:
        if root.is_file() or (root.is_dir() and any(root.iterdir())):
            raise NoAnswer(f"{root} already exists. Remove it, or choose another place with --to PATH.")
        for path, data in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
    except OSError as error:
        raise NoAnswer(f"Cannot write {error.filename}: {error.strerror}.") from None
    return root


def send(name: str, content: Content) -> None:
    """To standard output, where a folder is a zip file."""
    if not isinstance(content, str) and sys.stdout.isatty():
        raise NoAnswer("This is a folder, which --to - writes as a zip file. Redirect it, or give --to a path.")
    sys.stdout.buffer.write(content.encode() if isinstance(content, str) else zipped(name, content))
    sys.stdout.flush()
