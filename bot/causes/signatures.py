"""Error signatures: a pattern, the tools and stages whose errors it may be applied to, and what it means.

A package lists its own in `signatures.yaml`, the most specific first. docs/systems/causes.md describes the fields.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache
from inspect import isawaitable
from pkgutil import resolve_name
from typing import Any, NamedTuple

from bot.causes.cause import Cause
from bot.core.findings import Fix
from bot.core.rulebook import packaged, rules_in


class Signature(NamedTuple):
    rule: str
    context: list[str]
    pattern: str
    examples: list[str]
    unless: str = ""
    problem: str = ""
    advice: str = ""
    key: str = ""
    then: str = ""
    beside: str = ""


class Sighting(NamedTuple):
    """A signature, as it was found in one message."""

    signature: Signature
    found: re.Match[str]
    package: str
    it: Any
    """What the caller knows of the situation."""

    @property
    def text(self) -> str:
        return self.found.string

    @property
    def rest(self) -> str:
        """What follows the match."""
        return self.text[self.found.end() :]

    def __call__(self, group: str) -> str:
        """A named group. Alternatives number theirs, as in `host`, `host2`."""
        named = self.found.groupdict()
        return next((text for name, text in named.items() if text and name.rstrip("0123456789") == group), "")

    def cause(self, **values: object) -> Cause:
        """From the signature's own wording, which may use its groups, `it` and these values."""
        signature = self.signature
        known = {name.rstrip("0123456789"): "" for name in self.found.groupdict()}
        values = {name: self(name) for name in known} | {"it": self.it} | values
        advice = signature.advice or rules_in(self.package)[signature.rule].fix
        problem, advice, key = (text.format(**values) for text in (signature.problem, advice, signature.key))
        return Cause(signature.rule, problem, [Fix(advice)], key)


@cache
def signatures_in(package: str) -> tuple[Signature, ...]:
    listed = (Signature(**entry) for entry in packaged(package, "signatures.yaml") or ())
    # A long pattern is written as a list of its alternatives.
    return tuple(one if isinstance(one.pattern, str) else one._replace(pattern="|".join(one.pattern)) for one in listed)


def sightings(package: str, context: Collection[str], text: str, it: object = None) -> Iterator[Sighting]:
    """Those of the package's signatures that belong to one of these tools or stages, and match."""
    return sightings_among(signatures_in(package), package, context, text, it)


def sightings_among(
    signatures: Iterable[Signature],
    package: str,
    context: Collection[str],
    text: str,
    it: object = None,
    search: Callable[[str, str], re.Match[str] | None] = re.search,
) -> Iterator[Sighting]:
    for signature in signatures:
        found = any(name in context for name in signature.context) and search(signature.pattern, text)
        if found and search(signature.beside, text) and not (signature.unless and search(signature.unless, text)):
            yield Sighting(signature, found, package, it)


def recognise(package: str, context: Collection[str], text: str, it: object = None) -> Cause | None:
    """The first signature that gives a cause. Its `then` function may refine one, or decline."""
    causes: Iterator[Cause | None] = map(_cause, sightings(package, context, text, it))
    return next(filter(None, causes), None)


async def investigate(package: str, context: Collection[str], text: str, it: object = None) -> Cause | None:
    """As `recognise`, where a `then` function may check the claim against the cluster."""
    for sighting in sightings(package, context, text, it):
        result = _cause(sighting)
        cause: Cause | None = await result if isawaitable(result) else result
        if cause:
            return cause
    return None


def _cause(sighting: Sighting) -> Any:
    then = sighting.signature.then
    return resolve_name(f"{sighting.package}.{then}")(sighting) if then else sighting.cause()
