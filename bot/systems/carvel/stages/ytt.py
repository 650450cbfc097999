"""The words for ytt's errors, with key, file and line."""

import re

from bot.causes.cause import Cause
from bot.causes.messages import captured, flattened
from bot.causes.signatures import Sighting
from bot.core.wording import clip, listed, near_matches, one_line
from bot.systems.carvel.stages.template import at, in_values, values_fix

_MAPS = ("one of {", "a map item", "(a key defined")


def unknown_key(seen: Sighting) -> Cause | None:
    if not seen("expected").startswith(_MAPS):
        return None
    key, declared = (
        seen("key") or seen("found"),
        re.findall(r"[\w.-]+", captured(r'\{(.*)\}|named "(.*?)"', seen("expected"))),
    )
    meant = near_matches(key, declared, most=1)
    known = f" (did you mean {meant[0]}?)" if meant else f", which has {listed(declared)} there" if declared else ""
    advice = f"Rename {key} to {meant[0]}." if meant else f"Remove {key}, or move it to where the schema has it."
    return in_values(seen, key=key, place=_place(seen), known=known, also=_others(seen), advice=advice)


def wrong_type(seen: Sighting) -> Cause:
    what = f"the value {seen('key')}" if seen("key") else "an array item"
    expected = re.sub(r" \((?:by|from) [^)]*\)", "", seen("expected")).strip()
    return in_values(seen, what=what, place=_place(seen), expected=expected, also=_others(seen))


def invalid_value(seen: Sighting) -> Cause:
    place = f" ({_place(seen)})" if seen("file") else ""
    unset = " is missing or empty, and" if re.match(r"not null|length >= 1$", seen("demand")) else ""
    return in_values(seen, place=place + unset, demand=clip(seen("demand"), 120), also=_others(seen))


def undeclared_value(seen: Sighting) -> Cause | None:
    """Without a schema, ytt lays the values over the defaults as an overlay."""
    key, place = _overlay(seen)
    return in_values(seen, key=key, place=place) if key else None


def mismatch(seen: Sighting) -> Cause:
    key, place = _overlay(seen)
    return seen.cause(target=f" for key {key}" if key else "", place=place)


async def code(seen: Sighting) -> Cause:
    """A Starlark error is a bullet, followed by its stack with the innermost call first."""
    message = re.sub(r"^(?:cannot load \S+: (?:- )?)+", "", one_line(seen("message")))
    located = f"{_place(seen)} | {message} | {seen('code')}"
    cause: Cause | None = await seen.it.explain("starlark", text=located)
    return cause or seen.cause(place=_place(seen), message=clip(message, 170))


def undefined(seen: Sighting) -> Cause:
    text = seen.found.string
    path = captured(rf"(data\.values(?:\.\w+)*?\.{re.escape(seen('name'))})\b", text) or seen("name")
    why = "its parent is null" if "| NoneType" in text else "it is not declared"
    cause = seen.cause(path=path, why=why + captured(r"( \(did you mean [^)]{1,80}\))", text))
    return cause._replace(fixes=[*cause.fixes, values_fix(seen)]) if "data.values" in text else cause


def null_value(seen: Sighting) -> Cause:
    return in_values(seen, used=listed(re.findall(r"data\.values(?:\.\w{1,100}){1,20}", seen("code")), 3, "or"))


def _place(seen: Sighting) -> str:
    return at(seen("file") or "the values", seen("line"))


def _others(seen: Sighting) -> str:
    keys = (found["key"] for found in seen.found.re.finditer(seen.found.string))
    others = listed((key for key in keys if key and key != seen("key")), most=3)
    return f" (also at fault: {others})" if others else ""


def _overlay(seen: Sighting) -> tuple[str, str]:
    """The key and the place that an overlay had got to."""
    before = flattened(seen.found.string).partition("Expected number of matched nodes")[0]
    places = re.findall(r"on line ([^\s:|()']{1,300}):(\d{1,6})", before)
    key = ".".join(re.findall(r"Map item \(key '([^']{1,200})'\)", before))
    return key, at(*places[-1]) if places else "an unnamed file"
