"""What a system declares of its objects' life cycle. Whatever it leaves out is read by convention."""

from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import NamedTuple

from bot.core.changes import Risk
from bot.core.findings import Fix
from bot.core.objects import Obj, dig, int_at, map_at, maps_at, texts_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.fixes.plans import plan, set_field
from bot.inspection import patience
from bot.inspection.controllers import Controller
from bot.inspection.groups import is_built_in
from bot.inspection.guessing import definition_of, guess_controller
from bot.inspection.pauses import Pause, pause_by_convention


class Lag(Enum):
    NO_STATUS = auto()
    BEHIND = auto()
    """The status describes an earlier spec."""
    SILENT = auto()
    """The status should have moved by now. That alone is no fault, but the controller is checked."""


class Expectation(Enum):
    """Whether objects of a kind get a status."""

    ALWAYS = auto()
    PERHAPS = auto()
    NEVER = auto()


class StageRules(NamedTuple):
    paused: str = "generic.paused"
    deleting: str = "generic.deleting"
    deletion_stuck: str = "generic.deletion-stuck"
    no_status: str = "generic.no-status"
    behind: str = "generic.status-stale"
    controller_down: str = "generic.controller-down"


def observed_before(obj: Obj) -> int | None:
    """The generation that the status describes, if that is not the latest. Some write it as a string, or as a hash."""
    observed = str(dig(obj, "status.observedGeneration")).removeprefix("-")
    if not observed.isdecimal() or len(observed) >= 10:
        by_conditions = (int_at(condition, "observedGeneration") for condition in maps_at(obj, "status.conditions"))
        observed = str(max(by_conditions, default=0) or "")
    return int(observed) if observed and int(observed) < int_at(obj, "metadata.generation") else None


def lag_by_convention(obj: Obj, now: datetime) -> Lag | None:
    if not has_content(obj.get("status")):
        return Lag.NO_STATUS
    return None if observed_before(obj) is None else Lag.BEHIND


async def always(obj: Obj, reader: Reader) -> Expectation:
    return Expectation.ALWAYS


async def expectation_by_definition(obj: Obj, reader: Reader) -> Expectation:
    """Whether the kind's CRD has a place for a status. With no CRD to read, it may have."""
    ref = Ref.of(obj)
    if is_built_in(ref.group) or ref.kind.endswith("Template"):
        return Expectation.NEVER
    versions = maps_at((await definition_of(obj, reader)).obj, "spec.versions")
    version = next((version for version in versions if version.get("name") == ref.version), None)
    schema = map_at(version, "schema.openAPIV3Schema")
    places = dig(version, "subresources.status"), dig(schema, "properties.status")
    has_place = places != (None, None) or not schema or schema.get("x-kubernetes-preserve-unknown-fields")
    return Expectation.PERHAPS if has_place else Expectation.NEVER


def remove_finalizers(obj: Obj, loss: str = "orphans what it made") -> list[Fix]:
    text = f"As a last resort, remove the finalizers. Warning: that skips the clean-up, and {loss}."
    change = set_field(Ref.of(obj), "metadata.finalizers", None, direct=True)
    return [plan(text, Risk.DESTRUCTIVE, change)] if texts_at(obj, "metadata.finalizers") else []


class Lifecycle(NamedTuple):
    controller: Callable[[Obj, Reader], Awaitable[Controller]] = guess_controller
    pause: Callable[[Obj], Pause | None] = pause_by_convention
    lag: Callable[[Obj, datetime], Lag | None] = lag_by_convention
    expects_status: Callable[[Obj, Reader], Awaitable[Expectation]] = expectation_by_definition
    deletion_patience: Callable[[Obj], timedelta] = lambda obj: patience.RECONCILE
    last_resort: Callable[[Obj], Sequence[Fix]] = remove_finalizers
    """How to end a deletion that is stuck, without its clean-up."""
    rules: StageRules = StageRules()


def has_content(status: object) -> bool:
    """Beyond defaults, and the generation."""
    if isinstance(status, dict):
        return any(has_content(value) for key, value in status.items() if key != "observedGeneration")
    return bool(status)
