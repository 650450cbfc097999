"""The allow-list for objects that leave kubewhy whole, as in an export. No pattern knows every secret, so this asks
the opposite question: names and keys stay, and a value stays only if it is plainly harmless.
"""

import re
from collections.abc import Callable
from typing import Any

from bot.core.objects import Obj
from bot.redaction.looks import is_opaque
from bot.redaction.names import words_of
from bot.redaction.releases import is_record
from bot.redaction.values import WITHHELD, is_name

# Below these, people put whatever they like, and even a plain word may be a password.
_FREE_FORM = (
    r"\b(?:env|environment|args|arguments|command|values(?: object| from)?|parameters|params|set|data|annotations"
    r"|config|configuration|settings|options|properties|vars|variables|substitute|headers|secrets|credentials)$"
)
# What controllers say, and what selects objects. It is redacted already, and every answer quotes it.
_SAID = r"(?:message|reason|error|errors|stdout|stderr|description|note)$"
_KEPT_WHOLE = frozenset({"label", "labels", "matchLabels", "matchExpressions", "ownerReferences", "finalizers"})
# The last word of a field or variable that names or describes something.
_DESCRIBES = (
    r"\b(?:name|namespace|kind|version|group|type|uid|id|image|repository|registry|tag|digest|revision|commit|ref"
    r"|branch|chart|package|host|hostname|server|address|endpoint|url|path|dir|file|region|zone|class|mode|level|format"
    r"|policy|strategy|protocol|manager|phase|status|state|operator|effect|schedule|constraint|ip|cidr)s?$"
)
_SETTING = (
    r"|(?i:true|false|yes|no|on|off|null|none)|\[(?:redacted|withheld)\]|\$\(\w{1,80}\)|--?[a-z]|--[a-z]+(?:[.-][a-z]+)*"
    r"|-?\d{1,5}|\d{1,6}(?:\.\d{1,3})?(?:[mkMGT%]|[KMGT]i)|(?:\d{1,5}(?:ms|[smhd])){1,3}"
    r"|\d{4}-\d\d-\d\dT[\d:.]{8,18}(?:Z|[+-][\d:]{5})"
)
# A name, a version, a path, an image, a schedule, or a URL with no login and no query.
_ADDRESS = r"(?:[a-z]{1,10}://|git@)?[\w./:*^~<>=+-]{1,253}(?:@sha\d{3}:[\da-f]+)?|[\d*/,?@ -]{1,60}"
# Under these, a short number is a secret all the same.
_CODES = r"\b(?:pin|code|otp|cvv)$"


def allowed(obj: Obj, needed: Callable[[str], bool] = lambda value: False) -> Obj:
    """A copy of a redacted object, with `[withheld]` for each value that is neither harmless nor `needed`."""

    def shown(value: Any, field: str, free: bool) -> Any:
        if isinstance(value, dict):
            return {key: part(str(key), item, value, free) for key, item in value.items()}
        if isinstance(value, list):
            return [shown(item, field, free) for item in value]
        if _is_harmless(value, field, free) or needed(str(value)):
            return value
        flag = re.match(r"--[a-z][a-z.-]{0,60}=", str(value))
        return f"{flag[0]}{shown(value[flag.end() :], words_of(flag[0]), free)}" if flag else WITHHELD

    def part(key: str, value: Any, beside: Obj, free: bool) -> Any:
        if not free and (key in _KEPT_WHOLE or key == "openAPIV3Schema"):
            return value
        is_reference = not free or "name" in beside or "operator" in beside
        if isinstance(value, str) and key == "key" and is_reference and is_name(value):  # Of a Secret, say, or a taint.
            return value
        if key == "value" and isinstance(label := beside.get("name"), str):
            return shown(value, words_of(label), True)
        return shown(value, words_of(key), free or bool(re.search(_FREE_FORM, words_of(key))))

    def entry(key: str, value: object) -> object:
        """A ConfigMap is read whole for one key, so even its names and addresses are nobody's business."""
        return value if _is_setting(str(value), words_of(key)) or needed(str(value)) else WITHHELD

    def top(key: str, value: Any) -> Any:
        if obj.get("kind") == "ConfigMap" and key in ("data", "binaryData") and isinstance(value, dict):
            return {name: entry(str(name), item) for name, item in value.items()}
        # A Secret's keys, and what is left of a release's record, have passed a list of their own.
        return value if key == "keys" or (key == "release" and is_record(obj)) else part(key, value, {}, False)

    return {key: top(key, value) for key, value in obj.items()}


def withheld_from(obj: Obj) -> set[str]:
    """The values that `allowed` shows only where they are needed."""
    values: set[str] = set()
    allowed(obj, lambda value: bool(values.add(value)))  # type: ignore[func-returns-value]
    return values


def _is_setting(value: str, field: str) -> bool:
    return bool(re.fullmatch(_SETTING, value)) and not (
        value.isdecimal() and len(value) > 3 and re.search(_CODES, field)
    )


def _is_harmless(value: object, field: str, free: bool) -> bool:
    if not isinstance(value, str):
        return not (free and isinstance(value, int | float)) or _is_setting(str(value).lower().partition(".")[0], field)
    if _is_setting(value, field) or (not free and re.search(_SAID, field)):
        return True
    if field in ("name", "namespace", "kind", "uid") and not free:
        return True
    if not re.fullmatch(_ADDRESS, value) or any(map(is_opaque, re.split(r"[/:=.]", value))):
        return False
    if free:
        return field == "name" or (bool(re.search(_DESCRIBES, field)) and not field.endswith(("id", "ids")))
    return is_name(value) or bool(re.search(_DESCRIBES, field))
