"""Containers that run out of memory, whether the kernel, the runtime or the program itself says so."""

import re
from collections.abc import Sequence
from decimal import Decimal

from bot.causes.cause import Cause
from bot.causes.signatures import Sighting
from bot.core.changes import Input
from bot.core.findings import Evidence, Finding, Fix
from bot.core.objects import Obj, dig, maps_at, text_at, texts_at
from bot.core.quantities import amount, written
from bot.core.wording import counted
from bot.fixes.plans import nested
from bot.systems.workloads.pods.subject import Subject

_LIMIT = "resources.limits.memory"
_REQUEST = "resources.requests.memory"
_USED = Input("AMOUNT", "The memory that it really uses, such as 1Gi")
_HEAP = r"(?i)(?:-Xmx(?=\d+[mg])|--max-old-space-size=|heap\w{0,20}(?:_mb=|=(?=\d+[mg])))(\d{1,6})([mg]?)"


def memory_limit(subject: Subject) -> str:
    return str(dig(subject.container.spec, _LIMIT) or dig(subject.pod, f"spec.{_LIMIT}") or "")


def oom_killed(subject: Subject, evidence: Sequence[Evidence]) -> Finding:
    container, limit, hint = subject.container, memory_limit(subject), ""
    says = f"runs out of memory: {container.title} was OOMKilled"
    restarts = f" ({counted(container.restarts, 'restart')})" if container.restarts else ""
    if not limit:
        says += f"{restarts}. It has no memory limit, so its node ran out"
        fix = subject.set(f"Set resources.requests.memory of {container.title}", nested(_REQUEST, _USED.blank), _USED)
    elif amount(limit) < amount("1Mi") and (number := limit.removesuffix("m")).isdigit():
        unit = "m means thousandths of a byte" if limit.endswith("m") else "a bare number means bytes"
        says, hint = f"{says} at its memory limit of {limit}, since {unit}", f"Did you mean {number}Mi?"
        fix = subject.set(f"Set the memory limit of {container.title} to {number}Mi", nested(_LIMIT, f"{number}Mi"))
    else:
        says, fix = f"{says} at its memory limit of {limit}{restarts}", raise_limit(subject)
    return subject.finding("workloads.out-of-memory", says, evidence, fix).extended(hint)


def heap_full(seen: Sighting) -> Cause:
    """A program that manages its own heap gives up before the kernel steps in."""
    limit = memory_limit(seen.it)
    cause = seen.cause(allowed=f"a memory limit of {limit}" if limit else "no memory limit")
    heap = seen.it.owner.edit(cause.fixes[0].text)
    return cause._replace(fixes=[raise_limit(seen.it), heap] if limit else [heap])


def raise_limit(subject: Subject) -> Fix:
    """Twice the limit, or room for the heap that the container is told to take, and half as much again."""
    enough = written(max(2 * amount(memory_limit(subject)), _heap_size(subject.container.spec) * 3 / 2), "memory")
    intent = f"Unless it leaks, raise the memory limit of {subject.container.title} to {enough}"
    return subject.set(intent, nested(_LIMIT, enough))


def _heap_size(container: Obj) -> Decimal:
    variables = (f"{text_at(entry, 'name')}={text_at(entry, 'value')}" for entry in maps_at(container, "env"))
    settings = " ".join((*variables, *texts_at(container, "command"), *texts_at(container, "args")))
    sizes = (amount(f"{number}{unit.upper() or 'M'}i") for number, unit in re.findall(_HEAP, settings))
    return max(sizes, default=Decimal(0))
