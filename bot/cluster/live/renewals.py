"""OIDC tokens after a refresh. A provider that rotates refresh tokens never takes the old one again, from anyone."""

import logging
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.core.objects import Obj, text_at

_TOKENS = ("id-token", "refresh-token")

log = logging.getLogger(__name__)


class Renewals:
    def __init__(self) -> None:
        self._unsaved: dict[str, Obj] = {}
        """By the refresh token that the file still has."""

    @contextmanager
    def kept(self, provider: Obj, files: Iterable[Path]) -> Iterator[None]:
        """Around a login that may renew the tokens in `provider`. They go back into the file, as kubectl does it."""
        old = {key: text_at(provider, key) for key in _TOKENS}
        if not old["refresh-token"]:
            yield
            return
        provider.setdefault("client-secret", "")  # A public client has none, and the loader insists on the key.
        provider.update(self._unsaved.get(old["refresh-token"], {}))
        try:
            yield
        finally:
            if (new := {key: text_at(provider, key) for key in _TOKENS}) != old:
                self._unsaved = {old["refresh-token"]: new}
                for path in files:
                    _rewrite(path.resolve(), old, new)


def _rewrite(path: Path, old: dict[str, str], new: dict[str, str]) -> None:
    """Only the tokens change, so that comments and layout stay."""
    try:
        if old["refresh-token"].encode() not in (data := path.read_bytes()):
            return
        for key in filter(old.get, _TOKENS):
            data = data.replace(old[key].encode(), new[key].encode())
        with TemporaryDirectory(dir=path.parent, prefix=".kubewhy-") as folder:
            (draft := Path(folder, path.name)).write_bytes(data)
            shutil.copymode(path, draft)
            draft.replace(path)
    except OSError as error:
        log.warning(
            "Cannot save the renewed OIDC token to %s (%s). It lasts until kubewhy stops.", path, error.strerror
        )
