"""One thing that a status says."""

from datetime import datetime
from enum import IntEnum
from typing import NamedTuple

from bot.core.findings import Evidence
from bot.core.objects import Obj
from bot.inspection.status.vocabulary import Tone


class Weight(IntEnum):
    DETAIL = 0
    """Short of a failure, it counts only where no summary says that all is well."""
    ESSENTIAL = 1
    SUMMARY = 2
    """It speaks for the whole object, as Ready and a phase do."""


class Signal(NamedTuple):
    tone: Tone
    weight: Weight
    path: str
    """Where it stands: `status.phase`, `condition Ready`."""
    label: str
    """What it says, in brief: `phase Failed`, `Ready=False, BuildFailed`."""
    message: str = ""
    since: datetime | None = None
    outdated: bool = False
    """It was written for an earlier generation of the spec."""

    @property
    def is_condition(self) -> bool:
        return self.path.startswith("condition ") or self.path.endswith(".conditions")

    def evidence(self, obj: Obj) -> Evidence:
        return Evidence.at(obj, self.path, f"{self.label}: {self.message}" if self.message else self.label)
