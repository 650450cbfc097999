"""What is said of a workload that is still on its way."""

from collections.abc import Sequence
from typing import Any

from bot.core.findings import Evidence, Finding, Fix, Verdict, about
from bot.core.objects import Obj


def under_way(obj: Obj, says: str, evidence: Sequence[Evidence] = (), *fixes: Fix, **rest: Any) -> Finding:
    return about(obj, "workloads.in-progress", says, evidence, *fixes, state=Verdict.PROGRESSING, **rest)
