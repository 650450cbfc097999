"""A provider's or a function's error with no object at hand, as when someone pastes one."""

import re

from bot.causes.cause import Cause
from bot.core.findings import Fix
from bot.core.wording import clip_middle
from bot.systems.crossplane.composites.applying import rejection, resource_named
from bot.systems.crossplane.composites.functions import call_problem, failed_call
from bot.systems.crossplane.compositions.function_errors import failed_step, parse_fault
from bot.systems.crossplane.managed.cloud import explain_provider_error
from bot.systems.crossplane.rules import Rule
from bot.systems.crossplane.status import MESSAGE_LIMIT

_FROM_PROVIDER = r"\b(?:connect|observe|create|update|delete|apply|destroy) failed: |cannot determine creation result"
_FROM_CLOUD = r"operation error \w|googleapi: Error|requires replacing it"
# What the cluster would settle, as far as the words go: pattern, rule, problem and advice.
_PLAIN = (
    (
        r"no compatible Compositions found",
        Rule.NO_COMPOSITION,
        "no Composition matches both the XR's type and its compositionSelector",
        "Compare the selector with the Compositions' labels and compositeTypeRef.",
    ),
    (
        r'ProviderConfig\S{0,253} "([^"]{1,253})" not found',
        Rule.CONFIG_MISSING,
        "the ProviderConfig {0} does not exist",
        "Create it, or correct the name and kind in spec.providerConfigRef.",
    ),
    (
        r'credentials secret: [Ss]ecrets? "([^"]{1,253})" not found',
        Rule.SECRET_MISSING,
        "the credentials Secret {0} does not exist",
        "Create it, in the namespace that the ProviderConfig names.",
    ),
    (
        r"cannot resolve references: \S{0,300}?(\w{1,100}): ([^(\n]{1,150})",
        Rule.REFERENCE,
        "the reference for {0} is unresolved: {1}",
        "Look at the resource that the field's Ref or Selector should find.",
    ),
    (
        r'not adding new composed resource "([^"]{1,253})".{0,200}?: ([^\s:]{1,300}): no such',
        Rule.RESOURCE_SKIPPED,
        "resource {0} is skipped, because its Required patch reads {1}, which is not set",
        "Set the field, or correct the patch's fromFieldPath.",
    ),
    (
        r'composed resource .{0,500}?no matches for kind "(\w{1,63})" in version "([^"]{1,300})"',
        Rule.KIND_MISSING,
        "the kind {0} ({1}) is not installed or not activated",
        "Install its provider, or activate the kind with a ManagedResourceActivationPolicy.",
    ),
)


def explain_message(message: str) -> Cause | None:
    """None for text that is not Crossplane's, or that no rule knows. The text must be redacted already."""
    message = clip_middle(message, MESSAGE_LIMIT)
    if call := failed_call(message):
        rule, problem, advice = call_problem(call[1], message)
        return Cause(rule, f"step {call[0]} cannot run: {problem}", [Fix(advice)])
    if (result := failed_step(message)) and (fault := parse_fault(result[1])):
        subject = f"step {result[0]}" if result[0] else "the Composition"
        return Cause(fault.rule, f"{subject} fails{fault.place}: {fault.problem}", [Fix(fault.advice)])
    for pattern, rule, problem, advice in _PLAIN:
        if found := re.search(pattern, message):
            return Cause(rule, problem.format(*found.groups()).strip(), [Fix(advice)])
    if (name := resource_named(message)) and (refused := rejection(message)):
        problem = f"the API server rejects resource {name} as invalid: {clip_middle(refused[1], 170)}"
        return Cause(
            Rule.CHILD_INVALID, problem, [Fix("Correct the field in the Composition, or the value that feeds it.")]
        )
    if found := re.search(_FROM_PROVIDER, message):
        return explain_provider_error(message[found.start() :])
    return explain_provider_error(message) if re.search(_FROM_CLOUD, message) else None
