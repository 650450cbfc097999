"""Which tool wrote an object, and when, as far as `managedFields` shows."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime

from bot.core.findings import Finding
from bot.core.objects import Obj, created_at, dig, maps_at, time_at
from bot.core.past import RecentChange, Write
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import listed
from bot.redaction.allowed import allowed
from bot.timeline.differences import worded

_MOST_NAMED = 3
_WRITTEN = "it was written"


def writer_of(obj: Obj, reader: Reader, field: str) -> Write | None:
    """The latest write by a tool that holds this field, or one below it."""
    holders = [write for write in reader.writes(obj) if any(held.startswith(field) for held in write.fields)]
    return max(holders, key=lambda write: write.at.timestamp() if write.at else 0, default=None)


def later_writes(obj: Obj, reader: Reader, cause: Finding | None = None) -> Iterator[RecentChange]:
    """Since it was created, and by another than its controller. The field at fault is named first."""
    if not (born := created_at(obj)) or not _was_written_after(obj, born):
        return
    writes, ref = reader.writes(obj), Ref.of(obj)
    controllers = {write.manager for write in writes if _is_controller(write)}
    for write in writes:
        fields = [field for field in write.fields if not field.startswith(("metadata.", "status."))]
        if fields and write.manager not in controllers and write.at and write.at > born:
            what = _holding(fields, _fields_at_fault(ref, cause), worded(dig(allowed(obj), fields[0])))
            yield RecentChange(write.at, ref, write.manager, what, minor=what == _WRITTEN)


def _was_written_after(obj: Obj, moment: datetime) -> bool:
    """Most objects were not, and their fields take long to spell out."""
    entries = (entry for entry in maps_at(obj, "metadata.managedFields") if entry.get("subresource") != "status")
    return any((time_at(entry, "time") or moment) > moment for entry in entries)


def _is_controller(write: Write) -> bool:
    """Some kinds have their status written with the rest."""
    return write.subresource == "status" or sum(field.startswith("status.") for field in write.fields) > _MOST_NAMED


def creation(obj: Obj, reader: Reader) -> RecentChange:
    born = created_at(obj)
    first = (write.manager for write in reader.writes(obj) if write.at == born and not write.subresource)
    return RecentChange(born, Ref.of(obj), next(first, ""), "it was created", minor=True)


def _holding(fields: Sequence[str], at_fault: Sequence[str], value: str) -> str:
    """A tool's time is that of its last write to any of its fields, so one field is certain only if it stands alone."""
    if len(fields) == 1:
        return f"{fields[0]} was set" + f" to {value}" * bool(value)
    named = [field for field in fields if re.sub(r"\[[^]]*]", "", field).startswith(tuple(at_fault))]
    if len(fields) <= _MOST_NAMED:
        return f"{listed(fields, last='or')} was set"
    return f"it was written by the tool that sets {listed(named, _MOST_NAMED)}" if named else _WRITTEN


def _fields_at_fault(ref: Ref, cause: Finding | None) -> list[str]:
    sources = (seen.source for seen in cause.evidence) if cause else ()
    fields = (source.removeprefix(f"{ref} ") for source in sources if source.startswith(f"{ref} "))
    return [re.sub(r"\[[^]]*]", "", field) for field in fields]
