"""Rule IDs of the generic reader."""

from enum import StrEnum


class Rule(StrEnum):
    FAILING = "generic.failing"
    PROGRESSING = "generic.progressing"
    STUCK = "generic.stuck"
    WARNING_EVENT = "generic.warning-event"
    CONTROLLER_ERROR = "generic.controller-error"
    REFERENCE_MISSING = "generic.reference-missing"
    KEY_MISSING = "generic.key-missing"
    STATUS_DOUBTFUL = "generic.status-doubtful"
    STATUS_UNREADABLE = "generic.status-unreadable"
