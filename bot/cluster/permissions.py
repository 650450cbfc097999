"""What RBAC lets kubewhy's own account get in one namespace, so that it need not be refused object by object."""

from collections.abc import Sequence

from bot.core.objects import Obj, texts_at
from bot.core.ref import Kind


def allows_get(rules: Sequence[Obj], kind: Kind, name: str) -> bool:
    wanted = {"verbs": "get", "apiGroups": kind.group, "resources": kind.plural}
    return any(
        all({value, "*"}.intersection(rule.get(field) or ()) for field, value in wanted.items())
        and {name, "*"}.intersection(texts_at(rule, "resourceNames") or [name])
        for rule in rules
    )
