"""Findings whose summary starts with the object that they are about."""

from collections.abc import Sequence
from typing import Any

from bot.core.findings import Evidence, Finding, Fix, Verdict
from bot.core.objects import Obj
from bot.core.ref import Ref
from bot.core.wording import quoting
from bot.systems.workloads.rules import Rule


def about(
    obj: Obj, rule: str, says: str, evidence: Sequence[Evidence], *fixes: Fix, quote: str = "", **rest: Any
) -> Finding:
    """`says` follows the object's name, and has no full stop: `cannot be scheduled`. `quote` follows a colon."""
    ref = Ref.of(obj)
    return Finding(rule, ref, quoting(f"{ref.brief} {says}", quote), evidence, fixes, **rest)


def under_way(obj: Obj, says: str, evidence: Sequence[Evidence] = (), *fixes: Fix, **rest: Any) -> Finding:
    return about(obj, Rule.IN_PROGRESS, says, evidence, *fixes, state=Verdict.PROGRESSING, **rest)
