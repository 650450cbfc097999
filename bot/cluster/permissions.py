"""What RBAC lets kubewhy's own account read in one namespace, so that it need not be refused object by object."""

from collections.abc import Sequence

from bot.core.objects import Obj, texts_at
from bot.core.ref import Kind


def allows(rules: Sequence[Obj], verb: str, kind: Kind, name: str = "") -> bool:
    wanted = {"verbs": verb, "apiGroups": kind.group, "resources": kind.plural}
    return any(
        all({value, "*"}.intersection(rule.get(field) or ()) for field, value in wanted.items())
        and {name, "*"}.intersection(texts_at(rule, "resourceNames") or [name])
        for rule in rules
    )
