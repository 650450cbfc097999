"""The roles and bindings that give someone access."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.core import kinds
from bot.core.changes import Change
from bot.core.objects import Obj
from bot.core.ref import Ref
from bot.fixes.plans import create

ACCOUNT_PREFIX = "system:serviceaccount:"
MANAGING = ("get", "list", "watch", "create", "update", "patch", "delete")


class Access(NamedTuple):
    group: str
    resource: str
    verbs: Sequence[str]
    namespace: str = ""
    """Empty for the whole cluster."""


def grant(user: str, wanted: Iterable[Access], purpose: str) -> list[Change]:
    """A role and its binding for each namespace. They are named for the user and the purpose."""
    by_namespace: dict[str, list[Access]] = {}
    for access in wanted:
        by_namespace.setdefault(access.namespace, []).append(access)
    changes: list[Change] = []
    for namespace, accesses in by_namespace.items():
        made = role(_name(user, namespace, purpose), accesses, namespace)
        changes += [made, use_role(user, made.target, namespace, purpose)]
    return changes


def use_role(user: str, bound: Ref, namespace: str, purpose: str) -> Change:
    """The binding, for one namespace or with none for the whole cluster."""
    subject = {"kind": "User", "name": user}
    if account := account_of(user):
        subject = {"kind": account.kind, "name": account.name, "namespace": account.namespace}
    return binding(_name(user, namespace, purpose), namespace, bound, subject)


def binding(name: str, namespace: str, bound: Ref, subject: Obj) -> Change:
    kind = kinds.ROLE_BINDING if namespace else kinds.CLUSTER_ROLE_BINDING
    role_ref = {"apiGroup": bound.group, "kind": bound.kind, "name": bound.name}
    return create(kind.ref(name, namespace), {"roleRef": role_ref, "subjects": [subject]})


def _name(user: str, namespace: str, purpose: str) -> str:
    """Accounts of one name in two namespaces must not share a role."""
    account = account_of(user)
    who = f"{account.namespace * (account.namespace != namespace)} {account.name}" if account else user
    return re.sub(r"[^a-z0-9]+", "-", f"{who} {purpose}".lower()).strip("-")


def role(name: str, accesses: Iterable[Access], namespace: str = "", labels: Obj | None = None) -> Change:
    resources: dict[tuple[str, tuple[str, ...]], dict[str, None]] = {}
    for access in accesses:
        resources.setdefault((access.group, tuple(dict.fromkeys(access.verbs))), {})[access.resource] = None
    rules = [{"apiGroups": [group], "resources": [*of], "verbs": [*verbs]} for (group, verbs), of in resources.items()]
    target = (kinds.ROLE if namespace else kinds.CLUSTER_ROLE).ref(name, namespace)
    return create(target, {"rules": rules} | ({"metadata": {"labels": labels}} if labels else {}))


def account_of(user: str) -> Ref | None:
    namespace, _, name = user.removeprefix(ACCOUNT_PREFIX).partition(":")
    return kinds.SERVICE_ACCOUNT.ref(name, namespace) if user.startswith(ACCOUNT_PREFIX) else None
