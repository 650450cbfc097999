"""A Secret reduced to what an analyzer may know of it."""

import base64
import re
from collections.abc import Iterator

from bot.core.objects import Obj, annotations_of, map_at, text_at
from bot.core.reader import KeyShape

_KEPT_METADATA = ("name", "namespace", "uid", "labels", "ownerReferences", "creationTimestamp", "deletionTimestamp")
_OPENSSH_PLAIN = b"openssh-key-v1\0\0\0\0\x04none"
# Past this, a value is an archive such as a Helm release.
_LONGEST_VALUE = 64 * 1024


def reduce_secret(secret: Obj) -> Obj:
    """Existence, type, owners, labels, annotation keys, and each key's name and shape. Reducing twice is harmless."""
    metadata = {key: value for key, value in map_at(secret, "metadata").items() if key in _KEPT_METADATA}
    if annotations := annotations_of(secret):
        metadata["annotations"] = dict.fromkeys(annotations, "")
    keys = {key: shape for key, shape in map_at(secret, "keys").items() if shape in tuple(KeyShape)}
    keys |= {key: _shape(_decoded(str(value or ""))).value for key, value in map_at(secret, "data").items()}
    keys |= {key: _shape(str(value or "").encode()).value for key, value in map_at(secret, "stringData").items()}
    return {"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "type": text_at(secret, "type"), "keys": keys}


def values_of(secret: Obj) -> Iterator[tuple[str, str]]:
    """Each key with its text, only so that repeats of it can be removed. PEM is known by its shape."""
    for field in ("data", "stringData"):
        for key, value in map_at(secret, field).items():
            if isinstance(value, str) and len(value) <= _LONGEST_VALUE:
                text = (_decoded(value).decode(errors="replace") if field == "data" else value).strip()
                if not text.startswith(("-----BEGIN", "H4sI")):
                    yield str(key), text


def _decoded(value: str) -> bytes:
    try:
        return base64.b64decode(value)
    except ValueError:
        return value.encode()


def _shape(value: bytes) -> KeyShape:
    if not value.strip():
        return KeyShape.EMPTY
    if re.match(rb"\s*(?:ssh-[\w-]+ AAAA|ecdsa-sha2-\S+ AAAA|-----BEGIN [A-Z ]{0,12}PUBLIC KEY)", value):
        return KeyShape.PUBLIC_KEY
    key = re.search(rb"(?m)^-----BEGIN ([A-Z ]{0,12})PRIVATE KEY-----\r?\n(.{0,40})", value)
    if key is None:
        return KeyShape.OPAQUE
    if key[1] == b"OPENSSH ":
        encrypted = not _decoded(key[2].decode("latin-1")).startswith(_OPENSSH_PLAIN)
    else:
        encrypted = b"ENCRYPTED" in key[0]
    return KeyShape.ENCRYPTED_PRIVATE_KEY if encrypted else KeyShape.PRIVATE_KEY
