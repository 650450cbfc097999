"""Which installed kinds the account cannot read, and what it may do that it should not."""

import zlib
from collections.abc import AsyncIterator, Iterator, Sequence

from bot.cli.checks.account import Account, Need, Rights
from bot.cli.checks.result import Level, Result, chart_values
from bot.core.kinds import BUILT_IN, POD, SECRET
from bot.core.ref import Kind
from bot.core.wording import counted, kubectl, listed
from bot.inspection.groups import is_built_in
from bot.systems import known_kinds, systems

PODS = Need.to_read(POD)
_LOGS = Need("", "pods/log", ("get",))
_REVIEWS = Need("authorization.k8s.io", "subjectaccessreviews", ("create",))
# `get` is enough for each of these to run a command or reach a private port.
_WAYS_IN = ("pods/exec", "pods/attach", "pods/portforward", "pods/proxy", "services/proxy", "nodes/proxy")


async def check_kinds(
    account: Account, user: str, installed: Sequence[Kind], everywhere: Rights, places: Sequence[Rights]
) -> AsyncIterator[Result]:
    """`places` are where namespaced kinds must be readable: `everywhere` itself, unless the account is limited."""
    essential = {kind.key for kind in (*BUILT_IN, *known_kinds())} - {SECRET.key}
    kinds = {Need.to_read(kind): kind for kind in installed if kind.key in essential or not is_built_in(kind.group)}
    needs = {"": [_REVIEWS, *(need for need, kind in kinds.items() if not kind.namespaced)]}
    for place in places:
        needs.setdefault(place.namespace, []).extend(
            [_LOGS, *(need for need, kind in kinds.items() if kind.namespaced)]
        )
    rights = {place.namespace: place for place in (everywhere, *places)}
    lacking = {namespace: await account.lacking(rights[namespace], wanted) for namespace, wanted in needs.items()}
    others = {need: kind for need, kind in kinds.items() if kind.key not in essential}
    for namespace, missing in lacking.items():
        if required := [need for need in missing if need not in others]:
            yield _essentials(required, user, namespace)
    if unread := {others[need] for missing in lacking.values() for need in missing if need in others}:
        yield _other_kinds(sorted(unread), limited=everywhere not in places)
    if places and not any(lacking.values()):
        yield Result(Level.OK, f"It can read all {len(kinds)} installed kinds that it diagnoses, and Pod logs.")


def check_restraint(rights: Sequence[Rights]) -> Iterator[Result]:
    """The first rights are the cluster-wide ones. Secrets are fine in a namespace that was granted them."""
    excess = []
    if writable := sorted({name for one in rights for name in one.writable}):
        excess.append(f"change {'everything' if '*' in writable else listed(writable)}")
    if ways := [way for way in _WAYS_IN if any(one.cover(Need("", way, ("get",))) for one in rights)]:
        excess.append(f"use {listed(ways, len(_WAYS_IN))}")
    if any(rights[0].cover(Need("", SECRET.plural, (verb,))) for verb in ("get", "list")):
        excess.append("read Secrets in every namespace")
    if excess:
        fix = "Run it as the chart's ServiceAccount, with no other binding, and check the roles in rbac.aggregate."
        yield Result(Level.WARNING, f"The account may do more than kubewhy needs: {'; '.join(excess)}.", fix)


def _essentials(needs: Sequence[Need], user: str, namespace: str) -> Result:
    place = f"in namespace {namespace}" if namespace else "cluster-wide"
    text = f"It is forbidden {listed(map(str, needs), 8)} {place}, which its own rules need."
    by_verbs = {need.verbs: [str(other) for other in needs if other.verbs == need.verbs] for need in needs}
    commands = (line for verbs, resources in by_verbs.items() for line in _grant(verbs, resources, user, namespace))
    return Result(Level.FAILURE, text, "Install or upgrade the chart, which grants these. Or run:", "\n".join(commands))


def _grant(verbs: Sequence[str], resources: Sequence[str], user: str, namespace: str) -> Iterator[str]:
    """The name follows from the content, so that a later fix does not collide with this one."""
    role = "role" if namespace else "clusterrole"
    name = f"kubewhy-{zlib.crc32(' '.join([user, *resources]).encode()):08x}"
    account = user.removeprefix("system:serviceaccount:")
    subject = f"--user={user}" if user and account == user else f"--serviceaccount={account or 'NAMESPACE:NAME'}"
    yield kubectl(namespace, "create", role, name, f"--verb={','.join(verbs)}", f"--resource={','.join(resources)}")
    yield kubectl(namespace, "create", f"{role}binding", name, f"--{role}={name}", subject)


def _other_kinds(kinds: Sequence[Kind], *, limited: bool) -> Result:
    """A RoleBinding cannot grant a cluster-scoped kind, so a limited account needs those named apart."""
    apart = [kind for kind in kinds if limited and not kind.namespaced]
    groups = sorted({kind.group for kind in kinds if kind not in apart})
    rbac: dict[str, object] = {"apiGroups": groups} if groups else {}
    if apart:
        rbac["clusterScoped"] = {"resources": [kind.resource for kind in apart]}
    names = listed((kind.resource for kind in kinds), 8)
    fix = "Add to the chart's values those that you want diagnosed, and that hold no credentials:"
    for system in () if limited else systems():
        if (role := system.view_role) and any(role.categories.intersection(kind.categories) for kind in kinds):
            fix = f"rbac.aggregate: [{role.label}] covers {system.name.capitalize()}'s, now and later. {fix}"
    text = f"It cannot read {counted(len(kinds), 'installed kind')}: {names}."
    return Result(Level.WARNING, text, fix, chart_values(rbac=rbac))
