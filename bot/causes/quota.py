"""What a ResourceQuota says when it turns a request down."""

import re
from decimal import Decimal
from typing import NamedTuple

from bot.core.changes import Risk
from bot.core.findings import Fix
from bot.core.kinds import RESOURCE_QUOTA
from bot.core.objects import Obj, map_at
from bot.core.quantities import amount, written
from bot.core.ref import Ref
from bot.core.wording import listed
from bot.fixes.plans import edit, nested

_REFUSAL = (
    r"exceeded quota: ([\w.-]{1,253}), requested: (\S{1,500}), used: (\S{1,500}), limited: (\S{1,500})"
    r"|failed quota: ([\w.-]{1,253}): must specify (.{1,500}?)(?: \(reason: |$)"
)


class QuotaRefusal(NamedTuple):
    quota: Ref
    problem: str
    """A clause with no full stop."""
    exceeded: tuple[str, ...] = ()
    """What there is too little of, such as `requests.cpu`."""
    unset: tuple[str, ...] = ()
    """What every container must set, such as `limits.memory`."""
    needed: tuple[tuple[Decimal, Decimal], ...] = ()
    """For each that is exceeded: what is used, and what the request asked for."""

    def fits(self, quota: Obj) -> bool:
        """Whether the same request would pass now."""
        hard, used = map_at(quota, "status.hard"), map_at(quota, "status.used")
        asked = zip(self.exceeded, (more for _, more in self.needed), strict=True)
        return bool(hard and self.exceeded) and all(
            name not in hard or amount(used.get(name)) + more <= amount(hard[name]) for name, more in asked
        )

    def raising(self, requests: int = 1) -> Fix:
        """To make room for this many such requests."""
        hard = {
            name: written(used + requests * asked, name.rpartition(".")[2])
            for name, (used, asked) in zip(self.exceeded, self.needed, strict=True)
        }
        intent = f"Have an administrator raise {listed(f'{name} to {total}' for name, total in hard.items())}"
        return edit(self.quota, intent, nested("spec.hard", hard), Risk.GRANTS_ACCESS)


def parse_quota(text: str, namespace: str) -> QuotaRefusal | None:
    if not (found := re.search(_REFUSAL, text)):
        return None
    quota = RESOURCE_QUOTA.ref(found[1] or found[5], namespace)
    if demanded := found[6]:
        unset = tuple(re.findall(r"(?:(?:limits|requests)\.)?\b(?:cpu|memory)\b(?![\w-])", demanded)) or (demanded,)
        return QuotaRefusal(quota, f"{quota.brief} demands that every container specify {listed(unset)}", unset=unset)
    asked, used, limit = (dict(re.findall(r"([^=,]{1,320})=([\w.]*\w)", part)) for part in found.group(2, 3, 4))
    excess = "; ".join(
        f"{name} needs {asked[name]} more, with {used.get(name)} of {limit.get(name)} used" for name in asked
    )
    needed = tuple((amount(used.get(name)), amount(asked[name])) for name in asked)
    return QuotaRefusal(quota, f"that would exceed {quota.brief} ({excess})", tuple(asked), needed=needed)
