"""`fix`: every way to mend the cause, with its risk and its blanks."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.core.errors import NoAnswer
from bot.core.findings import Diagnosis, Fix
from bot.core.wording import clip, listed
from bot.fixes.filling import filled
from bot.redaction.text import redact
from bot.service.answers import Debug


@dataclass(frozen=True)
class Fixes(Debug):
    only: int | None = None
    """The place of the one fix to show."""

    @property
    def fixes(self) -> tuple[Fix, ...]:
        return tuple(self.diagnosis.cause.fixes) if self.diagnosis.cause else ()


def fixes_of(diagnosis: Diagnosis, values: Mapping[str, str], *, is_shared: bool, only: int | None = None) -> Fixes:
    """`is_shared` says that others will read the answer, which then takes no secret."""
    blanks = {blank.name: blank for fix in Fixes(diagnosis).fixes for blank in fix.inputs}
    for name, value in values.items():
        if name not in blanks:
            others = f" They have {listed(blanks, 10)}." if blanks else ""
            raise NoAnswer(f"No fix of {diagnosis.target} has a blank called {clip(redact(name), 60)}.{others}")
        if is_shared and (blanks[name].secret or redact(value) != value):
            raise NoAnswer(f"I take no secret in Slack. Put {name} into the command yourself, in your terminal.")
    if not (values and diagnosis.cause):
        return Fixes(diagnosis, only)
    cause = replace(diagnosis.cause, fixes=[filled(fix, values) for fix in diagnosis.cause.fixes])
    return Fixes(replace(diagnosis, findings=(cause, *diagnosis.findings[1:])), only)
