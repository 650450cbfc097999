"""Rule IDs of the life cycle, for a system that declares none of its own."""

from enum import StrEnum


class Rule(StrEnum):
    PAUSED = "generic.paused"
    DELETING = "generic.deleting"
    DELETION_STUCK = "generic.deletion-stuck"
    NO_STATUS = "generic.no-status"
    STATUS_STALE = "generic.status-stale"
    CONTROLLER_DOWN = "generic.controller-down"
