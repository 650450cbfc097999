"""Reading raw JSON objects. Anyone can write a custom resource, so a field of the wrong type reads as empty."""

from collections.abc import Mapping
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, NamedTuple

Obj = dict[str, Any]


def dig(obj: object, path: str) -> Any:
    """The value at a dotted path, or None."""
    if "." not in path:  # Half of all calls, and a triage makes a million.
        return obj.get(path) if isinstance(obj, dict) else None
    for key in path.split("."):
        if not isinstance(obj, dict):
            return None
        obj = obj.get(key)
    return obj


def text_at(obj: object, path: str) -> str:
    value = obj.get(path) if "." not in path and isinstance(obj, dict) else dig(obj, path)  # One call less.
    return value if isinstance(value, str) else ""


def int_at(obj: object, path: str, default: int = 0) -> int:
    value = dig(obj, path)
    return value if type(value) is int else default


def map_at(obj: object, path: str) -> Obj:
    value = dig(obj, path)
    return value if isinstance(value, dict) else {}


def maps_at(obj: object, path: str) -> list[Obj]:
    value = dig(obj, path)
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def texts_at(obj: object, path: str) -> list[str]:
    value = dig(obj, path)
    return [item for item in value if isinstance(item, str)] if isinstance(value, list) else []


def time_at(obj: object, path: str) -> datetime | None:
    return _moment(text) if (text := text_at(obj, path)) else None


@lru_cache(1024)
def _moment(text: str) -> datetime | None:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return None
    if moment.year <= 1970:  # Go's zero time, or Unix's, stands for none.
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def picked(obj: Obj, *paths: str) -> Obj:
    """Only what stands at these dotted paths, in the shape of the whole. A path goes on into each entry of a list."""
    rests: dict[str, list[str]] = {}
    for path in paths:
        key, _, rest = path.partition(".")
        rests.setdefault(key, []).append(rest)
    kept: Obj = {}
    for key, below in rests.items():
        if key not in obj:
            continue
        if "" in below:
            kept[key] = obj[key]
        elif part := [picked(entry, *below) for entry in maps_at(obj, key)] or picked(map_at(obj, key), *below):
            kept[key] = part
    return kept


def merged(base: Any, more: Any) -> Any:
    """Two parts of one object as one. Lists of equal length are taken for two views of the same entries."""
    if isinstance(base, dict) and isinstance(more, dict):
        return base | {key: merged(base.get(key), value) for key, value in more.items()}
    if isinstance(base, list) and isinstance(more, list) and len(base) == len(more):
        return list(map(merged, base, more))
    return more


def name_of(obj: Obj) -> str:
    return _metadata_text(obj, "name")


def namespace_of(obj: Obj) -> str:
    return _metadata_text(obj, "namespace")


def uid_of(obj: Obj) -> str:
    return _metadata_text(obj, "uid")


def _metadata_text(obj: Obj, key: str) -> str:
    try:
        value = obj["metadata"].get(key)
    except (KeyError, TypeError, AttributeError):
        return ""
    return value if isinstance(value, str) else ""


def labels_of(obj: Obj) -> Mapping[str, str]:
    return map_at(obj, "metadata.labels")


def annotations_of(obj: Obj) -> Mapping[str, str]:
    return map_at(obj, "metadata.annotations")


def created_at(obj: Obj) -> datetime | None:
    return time_at(obj, "metadata.creationTimestamp")


def deleted_at(obj: Obj) -> datetime | None:
    return time_at(obj, "metadata.deletionTimestamp")


def is_owned_by(obj: Obj, owner: Obj) -> bool:
    """By UID, or by kind and name where a trimmed dump has dropped the UIDs."""
    uid = uid_of(owner)
    return any(
        link["uid"] == uid
        if uid and link.get("uid")
        else (link.get("kind"), link.get("name")) == (owner["kind"], name_of(owner))
        for link in maps_at(obj, "metadata.ownerReferences")
    )


def container_statuses(pod: Obj) -> tuple[Obj, ...]:
    """Init containers first."""
    return (*maps_at(pod, "status.initContainerStatuses"), *maps_at(pod, "status.containerStatuses"))


def event_time(event: Obj) -> datetime:
    """When an Event last happened, whichever Events API wrote it."""
    paths = ("series.lastObservedTime", "lastTimestamp", "eventTime", "metadata.creationTimestamp")
    return next(filter(None, (time_at(event, path) for path in paths)), datetime.min.replace(tzinfo=UTC))


class Condition(NamedTuple):
    type: str
    status: str
    reason: str
    message: str
    since: datetime | None

    @property
    def true(self) -> bool:
        return self.status == "True"

    @property
    def false(self) -> bool:
        return self.status == "False"


def conditions_of(obj: Obj, path: str = "status.conditions") -> list[Condition]:
    return [_condition(raw) for raw in maps_at(obj, path)]


def _condition(raw: Obj) -> Condition:
    status, since = str(raw.get("status", "")).capitalize(), time_at(raw, "lastTransitionTime")
    return Condition(text_at(raw, "type"), status, text_at(raw, "reason"), text_at(raw, "message"), since)


def condition_of(obj: Obj, type_: str) -> Condition:
    """The named condition. One that is not set is neither true nor false."""
    for raw in maps_at(obj, "status.conditions"):
        if raw.get("type") == type_:
            return _condition(raw)
    return Condition(type_, "", "", "", None)
