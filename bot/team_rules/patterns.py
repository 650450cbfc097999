"""A team's patterns run on RE2, which takes linear time on any text."""

import re
from functools import cache
from typing import Any, cast

import re2


@cache
def compiled(pattern: str) -> Any:
    """Raises ValueError."""
    options = re2.Options()
    options.log_errors = False
    try:
        return re2.compile(pattern, options)
    except re2.error as error:
        (reason,) = error.args
        why = reason.decode(errors="replace") if isinstance(reason, bytes) else reason
        raise ValueError(f"{why}. Patterns are RE2, which has no look-around and no back-references") from None


def search(pattern: str, text: str) -> re.Match[str] | None:
    return cast(re.Match[str] | None, compiled(pattern).search(text))
