"""Semantic versions and ranges of them. Build metadata counts, since packages are rebuilt under one version."""

import operator
import re
from collections.abc import Iterable
from typing import Any

_COMPARISONS = {
    **dict.fromkeys(("", "=", "=="), operator.eq),
    **dict.fromkeys(("!", "!="), operator.ne),
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def newest_first(versions: Iterable[str]) -> list[str]:
    """Without those that are no semver."""
    return sorted({version for version in versions if _order(version)}, key=_order, reverse=True)


def is_prerelease(version: str) -> bool:
    return "-" in version.partition("+")[0]


def satisfies(version: str, constraints: str) -> bool:
    """A space is AND and `||` is OR. A constraint that cannot be read is met by nothing."""
    alternatives = re.sub(r"(?<=[<>=!]) +", "", constraints).split("||")
    return any(all(_meets(version, term) for term in terms.split()) for terms in alternatives)


def _meets(version: str, term: str) -> bool:
    bound = term.lstrip("<>=!")
    compare, mine = _COMPARISONS.get(term.removesuffix(bound)), _order(version)
    if not (compare and mine):
        return False
    if wildcard := re.fullmatch(r"v?(\d{1,9}(?:\.\d{1,9})?)(?:\.x){1,2}", bound):
        series = tuple(map(int, wildcard[1].split(".")))
        return bool(compare(mine[0].to_tuple()[: len(series)], series))
    return bool((theirs := _order(bound)) and compare(mine, theirs))


def _order(version: str) -> tuple[Any, ...]:
    """A sort key, empty for what is no version. Build metadata is ordered as prereleases are, but after none."""
    from semver import Version  # Only a failed selection needs it, and the terminal starts faster.

    try:
        parsed = Version.parse(version.removeprefix("v"))
    except ValueError:
        return ()
    parts = parsed.build.split(".") if parsed.build else []
    return parsed, [(0, int(part)) if part.isdigit() and len(part) < 20 else (1, part) for part in parts]
