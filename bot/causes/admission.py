"""A request that a policy, a quota or the state of its namespace turns down."""

import re

from bot.causes.cause import Cause, already_fixed
from bot.causes.messages import captured
from bot.causes.missing import creation_fix
from bot.causes.quota import parse_quota
from bot.causes.signatures import Sighting
from bot.core.kinds import NAMESPACE
from bot.core.wording import clip, listed, near_matches

# Kyverno starts by repeating the request, and ends with the rule's name.
_PADDING = (
    r"^(?:resource|policy) \S+ .{0,60}?(?:following policies|resource violations?):? "
    r"|'?validation error: | rule \S{1,253} failed at path \S{1,500}"
)


def refusal(seen: Sighting) -> Cause:
    reason = re.sub(_PADDING, "", seen.rest.partition(" (reason: ")[0])
    what = captured(r"ing resource (\w{1,63}/\S{1,253}) \(", seen.text[: seen.found.start()])  # As kapp names it.
    request = f"the request for {what}" if what else "the request"
    cause = seen.cause(request=request, reason=clip(reason.rstrip(". "), 170) or "no reason given")
    return cause._replace(key=f"{seen('name')} {reason[:200]}")


async def quota(seen: Sighting) -> Cause | None:
    if not (refused := parse_quota(seen.text, seen.it.namespace)):
        return None
    current = (await seen.it.reader.get(refused.quota, optional=True)).obj if seen.it.reader else None
    if current and refused.fits(current):
        return already_fixed(f"{refused.quota.brief} has been raised or freed since, and has room now")
    cause = seen.cause().showing(refused.quota.kubectl("describe"))
    fixes = [*([refused.raising()] if refused.exceeded and seen.it.reader else []), *cause.fixes]
    return cause._replace(problem=refused.problem, key=str(refused.quota), fixes=fixes)


def namespace_terminating(seen: Sighting) -> Cause:
    ref = NAMESPACE.ref(seen("name"))
    return seen.cause().showing(ref.kubectl("describe"))._replace(blame=ref if seen.it.reader else None)


async def namespace_missing(seen: Sighting) -> Cause:
    name, reader = seen("name"), seen.it.reader
    ref, problem = NAMESPACE.ref(name), f"namespace {name} does not exist"
    if reader and (await reader.get(ref)).obj:
        return already_fixed(f"namespace {name} now exists")
    if reader and (similar := near_matches(name, await reader.names(NAMESPACE))):
        problem += f" (did you mean {listed(similar, last='or')}?)"
    return Cause("api.namespace-missing", problem, [creation_fix(ref)], name, ref if reader else None)
