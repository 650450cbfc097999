"""Redacting many workloads. A Deployment, its ReplicaSets and its Pods repeat most of one Pod spec."""

from collections.abc import Iterator
from hashlib import blake2b
from typing import Any

import msgspec

from bot.core.objects import Obj, map_at, maps_at
from bot.redaction.known import Known
from bot.redaction.objects import redact_object_aside

_CONTAINERS = ("containers", "initContainers")
# A command and its arguments explain one another, so neither is ever taken out.
_WORDS = ("command", "args")


class Repeats:
    """A part that had nothing to hide is not read again, and equal parts are held once."""

    def __init__(self, known: Known) -> None:
        self._known = known
        self._harmless: dict[bytes, Any] = {}

    async def redacted(self, raw: Obj) -> Obj:
        """It takes `raw` apart, so that must be nobody else's."""
        parts = [(_digest(key, holder[key]), holder, key) for holder, key in _parts(raw)]
        if not parts:
            return await redact_object_aside(raw, self._known)
        met = [self._harmless.get(digest) for digest, _, _ in parts]
        for (_, holder, key), earlier in zip(parts, met, strict=True):
            if earlier is not None:
                holder[key] = {}
        clean = await redact_object_aside(raw, self._known)
        for (digest, holder, key), earlier, (clean_holder, _) in zip(parts, met, [*_parts(clean)], strict=True):
            if earlier is not None:
                clean_holder[key] = earlier
            elif clean_holder[key] == holder[key]:
                self._harmless[digest] = clean_holder[key]
        return clean


def _parts(obj: Obj) -> Iterator[tuple[Obj, str]]:
    if obj.get("apiVersion") in ("v1", "apps/v1", "batch/v1"):
        spec = map_at(obj, "spec.template.spec") or map_at(obj, "spec")
        containers = [one for key in _CONTAINERS for one in maps_at(spec, key)]
        for holder in (spec, *containers) if containers else ():
            for key, value in holder.items():
                if isinstance(value, dict | list) and key not in _CONTAINERS and key not in _WORDS:
                    yield holder, key


def _digest(key: str, value: object) -> bytes:
    return blake2b(msgspec.json.encode((key, value)), digest_size=16).digest()
