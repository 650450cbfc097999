"""An answer as JSON. Fields may be added to a schema, but never removed or renamed."""

import json
import re
from dataclasses import fields, is_dataclass
from datetime import datetime, timedelta
from typing import Any

from bot.core.ref import Ref
from bot.service.answers import Answer

SCHEMA = 1


def to_json(answer: Answer) -> str:
    data = _plain(answer)
    return json.dumps({"schema": SCHEMA, **data.pop("diagnosis", {}), **data}, indent=2) + "\n"


def _plain(value: Any) -> Any:
    if isinstance(value, Ref):
        return {"apiVersion": value.api_version, "kind": value.kind, "namespace": value.namespace, "name": value.name}
    if isinstance(value, datetime):
        return value.isoformat()
    if isinstance(value, timedelta):
        return value.total_seconds()
    if names := [field.name for field in fields(value)] if is_dataclass(value) else getattr(value, "_fields", None):
        return {re.sub(r"_(.)", lambda m: m[1].upper(), name): _plain(getattr(value, name)) for name in names}
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else value
