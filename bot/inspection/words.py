"""The words in a field's name, a reason or a message."""

import re
from functools import lru_cache

LONGEST_PHRASE = 400


def lexicon(text: str) -> frozenset[str]:
    return frozenset(text.split())


def words(text: str) -> tuple[str, ...]:
    """Of prose, CamelCase or snake_case, in lower case."""
    return _words(text[:LONGEST_PHRASE])


@lru_cache(4096)
def _words(text: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in re.findall(r"[A-Z]+s?(?![a-z])|[A-Z]?[a-z]+", text))
