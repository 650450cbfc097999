"""CEL as Flux evaluates it: an object's top-level fields are the variables."""

import re
from functools import cache
from typing import Any

from cel_expr_python import cel
from cel_expr_python.ext import ext_encoders, ext_optional, ext_strings

from bot.core.objects import Obj
from bot.core.wording import clip, near_matches

_FIELDS = ("apiVersion", "kind", "metadata", "spec", "status")
_RESERVED = {
    *[
        "base64",
        "bool",
        "bytes",
        "double",
        "false",
        "in",
        "int",
        "list",
        "map",
        "null",
        "optional",
        "sets",
        "string",
        "strings",
        "true",
        "type",
        "uint",
    ]
}
# Flux has this extension, and the library does not.
_SETS = {
    "contains": lambda whole, part: all(item in whole for item in part),
    "equivalent": lambda one, other: all(item in one and item in other for item in (*one, *other)),
    "intersects": lambda one, other: any(item in one for item in other),
}


class Unevaluated(Exception):
    pass


@cache
def compiled(source: str) -> cel.Expression:
    """Raises ValueError. Any word may be a top-level field, unless it looks like a usual one misspelt."""
    words = set(re.findall(r"(?<![\w.?])([A-Za-z_]\w*+)(?!\s*\()", source)) - _RESERVED
    variables = dict.fromkeys((*_FIELDS, *(word for word in words if not near_matches(word, _FIELDS))), cel.Type.DYN)
    extensions = [ext_encoders.ExtEncoders(), ext_optional.ExtOptional(), ext_strings.ExtStrings(), _sets()]
    try:
        return cel.NewEnv(variables=variables, extensions=extensions).compile(source)
    except RuntimeError as error:
        said = re.search(r"<input>:\d+:(\d+): (.*?)(?: \(in container.*)?$", str(error), re.MULTILINE)
        raise ValueError(f"{said[2]}, at column {said[1]} of the expression" if said else str(error)) from None


def evaluated(source: str, obj: Obj, wanted: type) -> Any:
    """The library limits the iterations, and its patterns take linear time."""
    try:
        result = compiled(source).eval(data=obj)
        value = result.plain_value()
    except (RuntimeError, ValueError, TypeError) as error:
        raise Unevaluated(_reason(str(error))) from None
    if result.type() == cel.Type.ERROR:
        raise Unevaluated(_reason(str(value)))
    if type(value) is not wanted:
        raise Unevaluated(
            f"it gives {result.type().name().lower()}, not {'text' if wanted is str else 'true or false'}"
        )
    return value


def _reason(error: str) -> str:
    return clip(re.sub(r"^[A-Z_]+: | \[[A-Z_]+\]$", "", error), 200)


def _sets() -> cel.CelExtension:
    lists = [cel.Type.List(cel.Type.DYN)] * 2
    functions = [
        cel.FunctionDecl(f"sets.{name}", [cel.Overload(f"sets_{name}", cel.Type.BOOL, lists, impl=test)])
        for name, test in _SETS.items()
    ]
    return cel.CelExtension("sets", functions)
