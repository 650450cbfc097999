"""A provider's or a function's error with no object at hand, as when someone pastes one."""

import re

from bot.causes.cause import Cause
from bot.core.findings import Fix
from bot.core.wording import clip_middle
from bot.systems.crossplane.composites.applying import rejection, resource_named
from bot.systems.crossplane.composites.functions import call_cause
from bot.systems.crossplane.compositions.function_errors import failed_step, parse_fault
from bot.systems.crossplane.managed.cloud import explain_provider_error
from bot.systems.crossplane.status import sighting

_FROM_PROVIDER = r"\b(?:connect|observe|create|update|delete|apply|destroy) failed: |cannot determine creation result"
_FROM_CLOUD = r"operation error \w|googleapi: Error|requires replacing it"
_LIMIT = 8000


def explain_message(message: str) -> Cause | None:
    """None for text that is not Crossplane's, or that no rule knows. The text must be redacted already."""
    message = clip_middle(message, _LIMIT)
    if seen := sighting("call", message):
        cause = call_cause(seen)
        return cause._replace(problem=f"step {seen('step')} cannot run: {cause.problem}")
    if (result := failed_step(message)) and (fault := parse_fault(result[1])):
        subject = f"step {result[0]}" if result[0] else "the Composition"
        return Cause(fault.rule, f"{subject} fails{fault.place}: {fault.problem}", [Fix(fault.advice)])
    if seen := sighting("pasted", message):
        return seen.cause()
    if (name := resource_named(message)) and (seen := sighting("apply", message)):
        return seen.cause(name=name, xrd="its XRD", reason=clip_middle(rejection(seen)[1], 170))
    if found := re.search(_FROM_PROVIDER, message):
        return explain_provider_error(message[found.start() :])
    return explain_provider_error(message) if re.search(_FROM_CLOUD, message) else None
