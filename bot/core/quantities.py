"""Resource quantities, and what a Pod asks for in all."""

import re
from decimal import Decimal
from functools import lru_cache

from bot.core.objects import Obj, map_at, maps_at


def amount(quantity: object) -> Decimal:
    """`500m`, `1.5Gi` or `1e3` as an exact number. Anything else counts as nothing."""
    return _parsed(str(quantity or 0)[:64])


@lru_cache(1024)
def _parsed(text: str) -> Decimal:
    """Kubernetes' own grammar. The libraries that know it take longer to import than a diagnosis takes."""
    if not (
        found := re.fullmatch(
            r"([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,2})?) ?([numkKMGTPE]|[KMGTPE]i)?", text.strip()
        )
    ):
        return Decimal(0)
    suffix = found[2] or ""
    if suffix.endswith("i"):
        return Decimal(found[1]) * Decimal(1024) ** ("KMGTPE".index(suffix[0]) + 1)
    return Decimal(found[1]) * Decimal(1000) ** ("num kMGTPE".index(suffix.replace("K", "k") or " ") - 3)


def written(value: Decimal, resource: str) -> str:
    """As a person would write it. Nodes report memory in Ki, which is rounded down to a unit that can be read."""
    if resource not in ("memory", "ephemeral-storage") and not resource.startswith("hugepages-"):
        return f"{value:.0f}" if value == int(value) else f"{value * 1000:.0f}m"
    for unit in ("Ti", "Gi", "Mi", "Ki"):
        scaled = value / amount(f"1{unit}")
        if scaled >= 10 or (scaled >= 1 and scaled == int(scaled)):
            return f"{Decimal(int(scaled * 10)) / 10:f}{unit}"
    return f"{value:.0f}"


def request_of(container: Obj, resource: str) -> object:
    """A limit stands in for a request that is left out."""
    return (map_at(container, "resources.limits") | map_at(container, "resources.requests")).get(resource)


def pod_request(spec: Obj, resource: str) -> Decimal:
    """The scheduler's sum: all that run side by side, or the hungriest init container, plus overhead."""
    init = maps_at(spec, "initContainers")
    lasting = [*maps_at(spec, "containers"), *(item for item in init if item.get("restartPolicy") == "Always")]
    together = sum((amount(request_of(container, resource)) for container in lasting), Decimal(0))
    largest = max([together, *(amount(request_of(container, resource)) for container in init)])
    whole_pod = amount(map_at(spec, "resources.requests").get(resource))
    return (whole_pod or largest) + amount(map_at(spec, "overhead").get(resource))
