"""The `{name}` blanks in a rule's sentences and command. Other braces, as in JSON or `${VARIABLE}`, are text."""

import re
from collections.abc import Mapping

from bot.core.ref import Ref

_BLANK = r"(?<![$%@])\{([A-Za-z_]\w*)\}"
# Such a value means the same to a shell inside any quotes and outside them, and is no flag.
_PLAIN = r"\w[\w.:/@+=-]*"


def blanks_in(text: str) -> list[str]:
    return re.findall(_BLANK, text)


def blanks_of(ref: Ref) -> dict[str, str]:
    return {"name": ref.name, "namespace": ref.namespace, "kind": ref.kind}


def filled(text: str, values: Mapping[str, str]) -> str:
    return re.sub(_BLANK, lambda blank: values[blank[1]], text)


def filled_command(command: str, values: Mapping[str, str]) -> str:
    """Empty where a value from the cluster could change what the command does."""
    is_safe = all(re.fullmatch(_PLAIN, values[name], re.ASCII) for name in blanks_in(command))
    return filled(command, values).strip() if is_safe else ""
