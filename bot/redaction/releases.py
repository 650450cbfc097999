"""Helm's record of a release, which holds its values and rendered Secrets, cut down to a list of allowed fields."""

import base64
import json
import zlib
from typing import NamedTuple

import yaml

from bot.core.objects import Obj, map_at, picked, text_at

RECORD_TYPE = "helm.sh/release.v1"
_ALLOWED = (
    *("name", "version", "info.status", "info.description", "info.first_deployed", "info.last_deployed"),
    *("chart.metadata.name", "chart.metadata.version", "chart.metadata.appVersion"),
    *("hooks.kind", "hooks.name", "hooks.events", "hooks.last_run.phase"),
    *("objects.apiVersion", "objects.kind", "objects.metadata.name", "objects.metadata.namespace"),
)
# A Secret holds at most 1 MiB, and manifests shrink to about a tenth.
_LARGEST = 16 * 1024 * 1024


class Record(NamedTuple):
    allowed: Obj
    """Empty if it cannot be read."""
    dropped: Obj
    """Its values and Secrets, only so that repeats of them can be removed."""


def is_record(obj: Obj) -> bool:
    return obj.get("type") == RECORD_TYPE and obj.get("kind") == "Secret"


def read_record(secret: Obj) -> Record:
    """One that was cut down before, as in a snapshot, passes the list again."""
    if not (packed := text_at(secret, "data.release")):
        return Record(picked(map_at(secret, "release"), *_ALLOWED), {})
    try:
        inflater = zlib.decompressobj(zlib.MAX_WBITS | 16)
        release = json.loads(inflater.decompress(base64.b64decode(base64.b64decode(packed)), _LARGEST))
        # Parsing the manifest is most of the work, and that of an old revision is not needed.
        manifest = text_at(release, "manifest") * (text_at(release, "info.status") != "superseded")
        objects = [one for one in yaml.load_all(manifest, yaml.CSafeLoader) if isinstance(one, dict)]
        allowed = picked({**release, "objects": objects}, *_ALLOWED)
    except (ValueError, TypeError, RecursionError, zlib.error, yaml.YAMLError):
        return Record({}, {})
    secrets = [one for one in objects if one.get("kind") == "Secret"]
    return Record(allowed, {"values": map_at(release, "config"), "rendered": secrets})
