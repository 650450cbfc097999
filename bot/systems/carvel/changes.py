"""kapp's records of the changes that it has made to an app, and the commit that an App last fetched."""

import re
from datetime import datetime
from typing import NamedTuple

from bot.causes.messages import captured
from bot.core.kinds import CONFIG_MAP
from bot.core.objects import Obj, namespace_of, text_at, time_at
from bot.core.reader import Reader
from bot.core.selectors import Selector
from bot.core.wording import listed
from bot.systems.carvel.inventory import Inventory, inventory_of, record_spec
from bot.systems.carvel.kinds import APP
from bot.systems.carvel.status import is_remote

_CHANGE_OF = "kapp.k14s.io/app-change-app-label"


class AppChange(NamedTuple):
    at: datetime
    successful: bool | None
    operations: str
    """`2 create and 1 update`."""


async def changes_of(obj: Obj, reader: Reader) -> list[AppChange] | None:
    """For an App or kapp's record of one, newest first. None where they cannot be read."""
    if reader.is_bulk or obj["kind"] not in (APP.kind, CONFIG_MAP.kind) or is_remote(obj):
        return None
    inventory = await inventory_of(obj, reader) if obj["kind"] == APP.kind else Inventory.of_record(obj)
    if not inventory.label:
        return None if inventory.gap else []
    selector = Selector.of({_CHANGE_OF: inventory.label.partition("=")[2]})
    listing = await reader.list(CONFIG_MAP, namespace_of(obj), selector, optional=True)
    found = [change for record in listing.items if (change := _change(record_spec(record)))]
    return sorted(found, key=lambda change: change.at, reverse=True) if found or listing.complete else None


def fetched_commit(app: Obj) -> str:
    """`commit 45fa39f ("Release 1.1.0")`, from the lock file that vendir prints."""
    lock = text_at(app, "status.fetch.stdout")
    sha, title = captured(r"\bsha: ([0-9a-f]{7})", lock), captured(r"commitTitle: ['\"]?(.{1,80}?)['\"]?(?:\n|$)", lock)
    return f"commit {sha}" + f' ("{title}")' * bool(title) if sha else ""


def _change(spec: Obj) -> AppChange | None:
    counts = re.findall(r"[1-9]\d* (?:create|delete|update)", text_at(spec, "description").partition("Wait to")[0])
    at, successful = time_at(spec, "startedAt"), spec.get("successful")
    return AppChange(at, successful if isinstance(successful, bool) else None, listed(counts)) if at else None
