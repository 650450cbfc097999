"""RBAC denials: who lacks which verb on what, and the role that grants it."""

import asyncio
import re
from collections.abc import Sequence
from itertools import product

from bot.causes.cause import Cause, already_fixed
from bot.causes.messages import flattened
from bot.causes.signatures import Sighting
from bot.core.changes import Risk
from bot.core.findings import Fix
from bot.core.reader import AccessQuestion, Reader
from bot.core.wording import listed
from bot.fixes.commands import qualified
from bot.fixes.grants import Access, account_of, grant
from bot.fixes.plans import plan

_DENIAL = (
    r'User "([^"]{1,400})" cannot (\w{1,30}) resource "([^"]{1,200})" in API group "([^"]{0,253})"'
    r'(?: in the namespace "([^"]{1,63}))?'
)
_UNHELD_RULE = r"\{APIGroups:\[([^]]{0,300})\], Resources:\[([^]]{1,500})\],[^{}]{0,500}? Verbs:\[([^]]{1,200})\]"
_MOST_DENIALS = 6


def parse_denial(message: str) -> AccessQuestion | None:
    return next(iter(parse_denials(message)), None)


def parse_denials(message: str) -> list[AccessQuestion]:
    """The distinct denials of the first user that was denied."""
    found = dict.fromkeys(re.findall(_DENIAL, flattened(message)))
    denials = [AccessQuestion(user, (), verb, group, what, where) for user, verb, what, group, where in found]
    return [denied for denied in denials if denied.user == denials[0].user][:_MOST_DENIALS]


def grant_fix(denied: AccessQuestion, verbs: Sequence[str] = ()) -> Fix:
    """A Role, or a ClusterRole at cluster scope, and its binding. `verbs` widens the one that was denied."""
    return _grant(denied.user, [Access(denied.group, denied.resource, [*verbs, denied.verb], denied.namespace)])


def _grant(user: str, wanted: Sequence[Access]) -> Fix:
    """One fix for all that is lacking, since a part of it would heal nothing."""
    resources = listed((qualified(access.resource, access.group) for access in wanted), most=3)
    places = {access.namespace: [one for one in wanted if one.namespace == access.namespace] for access in wanted}
    roles = listed("a Role" if namespace else "a ClusterRole" for namespace in places)
    bindings = "their bindings" if len(places) > 1 else "its binding"
    changes = (change for accesses in places.values() for change in grant(user, accesses, accesses[0].resource))
    return plan(f"Grant access to {resources} with {roles} and {bindings}.", Risk.GRANTS_ACCESS, *changes)


async def denial(seen: Sighting) -> Cause | None:
    return await check_denial(seen.text, seen.it.reader, seen.it.verbs)


async def check_denial(message: str, reader: Reader | None, verbs: Sequence[str] = ()) -> Cause | None:
    """The denials in a message, less whatever an access review shows to have been granted since."""
    if not (denials := parse_denials(message)):
        return None
    if reader is None:
        return _denied(denials, verbs)
    answers = await asyncio.gather(*(reader.may(denied._replace(groups=groups_of(denied.user))) for denied in denials))
    if standing := [denied for denied, allowed in zip(denials, answers, strict=True) if not allowed]:
        return _denied(standing, verbs)
    return already_fixed(f"{_who(denials[0].user)} now has permission to {_actions(denials)}")


def escalation(seen: Sighting) -> Cause:
    """Nobody may create a role, or bind one, that gives more than they have."""
    user, text = seen("user"), seen.text
    role = re.search(r'\b(cluster)?role(binding)?s\.rbac\.authorization\.k8s\.io "([^"]{1,253})" is forbidden', text)
    namespace = "" if role and role[1] else seen.it.namespace
    rules = (map(_quoted, rule) for rule in re.findall(_UNHELD_RULE, text)[:_MOST_DENIALS])
    wanted = [
        Access(group, resource, verbs, namespace)
        for groups, resources, verbs in rules
        for group, resource in product(groups, resources)
    ]
    what = f"{'Cluster' * bool(role[1])}Role{'Binding' * bool(role[2])} {role[3]}" if role else "a role"
    unheld = listed((f"{'/'.join(verbs)} {qualified(resource, group)}" for group, resource, verbs, _ in wanted), most=2)
    cause = seen.cause(who=_who(user), role=what)
    if not wanted:
        return cause
    return cause._replace(problem=f"{cause.problem}: {unheld}", fixes=[_grant(user, wanted), *cause.fixes])


def _denied(denials: Sequence[AccessQuestion], verbs: Sequence[str]) -> Cause:
    first = denials[0]
    lacking: dict[tuple[str, str, str], list[str]] = {}
    for denied in denials:
        lacking.setdefault((denied.group, denied.resource, denied.namespace), [*verbs]).append(denied.verb)
    fixes = [_grant(first.user, [Access(group, what, all_, where) for (group, what, where), all_ in lacking.items()])]
    problem = f"{_who(first.user)} may not {_actions(denials)} (forbidden by RBAC)"
    return Cause("rbac.denied", problem, fixes, f"{first.user} {first.resource} {first.namespace}")


def _actions(denials: Sequence[AccessQuestion]) -> str:
    by_place: dict[str, list[str]] = {}
    for denied in denials:
        place = f"in namespace {denied.namespace}" if denied.namespace else "at cluster scope"
        by_place.setdefault(place, []).append(f"{denied.verb} {qualified(denied.resource, denied.group)}")
    return ", or ".join(f"{listed(actions, 3, 'or')} {place}" for place, actions in by_place.items())


def _who(user: str) -> str:
    return str(account_of(user) or f"user {user}")


def groups_of(user: str) -> tuple[str, ...]:
    """A review knows only the groups that it is told of."""
    account = account_of(user)
    of_account = ("system:serviceaccounts", f"system:serviceaccounts:{account.namespace}") if account else ()
    return "system:authenticated", *of_account


def _quoted(text: str) -> list[str]:
    return re.findall(r'"([^"]*)"', text)
