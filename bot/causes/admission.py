"""A request that a policy, a quota or the state of its namespace turns down."""

import re

from bot.causes.cause import Cause, already_fixed
from bot.causes.messages import captured
from bot.causes.missing import creation_fix
from bot.causes.quota import parse_quota
from bot.causes.rules import Rule
from bot.core.findings import Fix
from bot.core.kinds import NAMESPACE
from bot.core.reader import Reader
from bot.core.wording import clip, listed, near_matches

_JUDGES = (
    ("admission webhook", r'admission webhook "([^"]{1,253})" denied the request:? ?'),
    (
        "ValidatingAdmissionPolicy",
        r"ValidatingAdmissionPolicy '([^']{1,253})'(?: with binding '[^']{1,253}')? denied request: ",
    ),
    ("Pod Security level", r'violates PodSecurity "([^"]{1,60})": '),
)


def explain_refusal(text: str) -> Cause | None:
    for judge, pattern in _JUDGES:
        if found := re.search(pattern, text):
            reason = text[found.end() :].partition(" (reason: ")[0]
            # Kyverno starts by repeating the request.
            reason = re.sub(
                r"^(?:resource|policy) \S+ .{0,60}?(?:following policies|resource violations?):? ", "", reason
            )
            reason = re.sub(r"'?validation error: | rule \S{1,253} failed at path \S{1,500}", "", reason)
            what = captured(r"ing resource (\w{1,63}/\S{1,253}) \(", text[: found.start()])  # As kapp names it.
            denied = f"denied the request for {what}" if what else "denied the request"
            problem = f"{judge} {found[1]} {denied}: {clip(reason.rstrip('. '), 170) or 'no reason given'}"
            fix = Fix(f"Change the manifest to meet the policy, or ask the owner of {found[1]} for an exception.")
            return Cause(Rule.ADMISSION_DENIED, problem, [fix], f"{found[1]} {reason[:200]}")
    return None


def explain_quota(text: str, namespace: str) -> Cause | None:
    if not (refusal := parse_quota(text, namespace)):
        return None
    advice = "Ask for less, free some of the quota, or have it raised."
    if refusal.unset:
        advice = "Set those requests and limits, or add a LimitRange with defaults."
    return Cause(Rule.QUOTA, refusal.problem, [Fix(advice, refusal.quota.kubectl("describe"))], str(refusal.quota))


async def explain_namespace(text: str, reader: Reader | None) -> Cause | None:
    if name := captured(r"in namespace ([\w-]{1,63}) because it is being terminated", text):
        ref = NAMESPACE.ref(name)
        fix = Fix(
            "See what holds up the namespace's deletion. Once it is gone, create it anew.", ref.kubectl("describe")
        )
        problem = f"namespace {name} is being deleted (Terminating), so nothing can be created in it"
        return Cause(Rule.NAMESPACE_TERMINATING, problem, [fix], name, ref if reader else None)
    if not (name := captured(r'\bnamespaces "([\w.-]{1,63})" not found', text)):
        return None
    ref, problem = NAMESPACE.ref(name), f"namespace {name} does not exist"
    if reader is None:
        return Cause(Rule.NAMESPACE_MISSING, problem, [creation_fix(ref)], name)
    if (await reader.get(ref)).obj:
        return already_fixed(f"namespace {name} now exists")
    if similar := near_matches(name, await reader.names(NAMESPACE)):
        problem += f" (did you mean {listed(similar, last='or')}?)"
    return Cause(Rule.NAMESPACE_MISSING, problem, [creation_fix(ref)], name, ref)
