"""A folder of texts as one file."""

import io
import zipfile
from collections.abc import Mapping


def zipped(folder: str, files: Mapping[str, str]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, text in files.items():
            archive.writestr(f"{folder}/{path}" if folder else path, text)
    return buffer.getvalue()
