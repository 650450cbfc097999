"""All the rights that an App's account needs to deploy, so that one grant ends its denials."""

import asyncio
import re
from collections.abc import Sequence
from itertools import product

from bot.causes.rbac import groups_of
from bot.core import kinds
from bot.core.changes import Risk
from bot.core.findings import Fix
from bot.core.objects import Obj, name_of, namespace_of, text_at
from bot.core.reader import AccessQuestion, Reader
from bot.core.ref import Kind, Ref
from bot.core.wording import listed
from bot.fixes.grants import ACCOUNT_PREFIX, MANAGING, Access, grant, use_role
from bot.fixes.plans import create, plan
from bot.systems.carvel.inventory import Inventory, recorded_for
from bot.systems.carvel.kinds import APP
from bot.systems.carvel.manifests import inline_manifests

_WORKLOADS = {kind.key for kind in (kinds.DEPLOYMENT, kinds.STATEFUL_SET, kinds.DAEMON_SET)}
_ROLES = (kinds.ROLE.plural, kinds.CLUSTER_ROLE.plural)
_EDITOR = "the ClusterRole edit, which can read and write most of that namespace, Secrets included"


async def deploy_rights(app: Obj, account: Ref, reader: Reader, denied: Sequence[AccessQuestion] = ()) -> Fix:
    """With no denial, the account does not exist, and is created too."""
    user, home = f"{ACCOUNT_PREFIX}{account.namespace}:{account.name}", namespace_of(app)
    stated = [Access(one.group, one.resource, [*MANAGING, one.verb], one.namespace) for one in denied]
    worked_out = await _needed(app, reader)
    wanted = [*stated, *await _lacking(user, worked_out or [], reader)]
    purpose = "-".join(("deploy", name_of(app), *(one.resource for one in denied[:1])))
    changes, gives = grant(user, wanted, purpose), [_described(wanted)] if wanted else []
    # An account that is denied only at cluster scope has got past its namespace.
    if worked_out is None and (not denied or any(one.namespace for one in denied)):
        place = next((one.namespace for one in denied if one.namespace), home)
        changes.append(use_role(user, kinds.CLUSTER_ROLE.ref("edit"), place, f"edit-{name_of(app)}"))
        gives.append(f"use {_EDITOR}, since nothing shows what it deploys")
    lead = f"Let {account.brief}" if denied else f"Create {account.brief}" + ", and let it" * bool(gives)
    text = f"{lead} {', and '.join(gives)}".rstrip() + "." + " Its roles exist." * (not gives)
    if any(access.group == kinds.ROLE.group for access in wanted):
        text += " Warning: whoever may write roles and bindings there can grant themselves anything there."
    return plan(text, Risk.GRANTS_ACCESS, *[create(account)] * (not denied), *changes)


async def _needed(app: Obj, reader: Reader) -> list[Access] | None:
    """None where neither kapp's record nor the source tells what it deploys."""
    manifests, status = inline_manifests(app) or [], Inventory.of_app(app)
    record = await recorded_for(APP.ref(name_of(app), namespace_of(app)), reader)
    keys = {kind.key for kind in (*status.kinds, *(() if record.guessed else record.kinds))} - {kinds.POD.key}
    keys |= {ref.key for ref in map(Ref.of, manifests) if not ref.group.endswith("k14s.io") or ref.key == APP.key}
    if not keys:
        return None
    home = namespace_of(app)
    places = {text_at(app, "spec.defaultNamespace") or home, *status.namespaces, *map(namespace_of, manifests)}
    namespaces = sorted(place for place in places if re.fullmatch(r"[a-z0-9-]{1,63}", place))
    needed = [Access("", kinds.CONFIG_MAP.plural, MANAGING, home)]  # For kapp's record.
    for key in sorted(keys):
        kind = await reader.kind(*key) or Kind.guess(*key)
        verbs = (*MANAGING, *("bind", "escalate") * (kind.plural in _ROLES))
        needed += [Access(kind.group, kind.plural, verbs, place) for place in (namespaces if kind.namespaced else [""])]
    if keys & _WORKLOADS:  # kapp reads these while it waits.
        watched = product((kinds.POD, kinds.REPLICA_SET), namespaces)
        needed += [Access(kind.group, kind.plural, ("get", "list"), place) for kind, place in watched]
    return needed


async def _lacking(user: str, needed: Sequence[Access], reader: Reader) -> list[Access]:
    groups = groups_of(user)
    questions = (AccessQuestion(user, groups, one.verbs[-1], one.group, one.resource, one.namespace) for one in needed)
    held = await asyncio.gather(*map(reader.may, questions))
    return [access for access, is_held in zip(needed, held, strict=True) if not is_held]


def _described(wanted: Sequence[Access]) -> str:
    parts: dict[tuple[str, str], list[str]] = {}
    for access in wanted:
        place = f"in namespace {access.namespace}" if access.namespace else "in the whole cluster"
        parts.setdefault(("manage" if "create" in access.verbs else "read", place), []).append(access.resource)
    return ", and ".join(f"{verb} {listed(resources, 12)} {place}" for (verb, place), resources in parts.items())
