"""The words for ytt's errors, with key, file and line."""

import re

from bot.causes.cause import Cause
from bot.causes.messages import captured, flattened
from bot.causes.signatures import Sighting
from bot.core.changes import Input
from bot.core.objects import Obj
from bot.core.wording import clip, listed, near_matches, one_line
from bot.fixes.plans import edit_lines
from bot.redaction.names import is_about_a_secret
from bot.systems.carvel.manifests import inline_files
from bot.systems.carvel.stages.template import at, in_values, in_values_file
from bot.systems.carvel.values import values_fix

_MAPS = ("one of {", "a map item", "(a key defined")


async def unknown_key(seen: Sighting) -> Cause | None:
    if not seen("expected").startswith(_MAPS):
        return None
    key, declared = (
        seen("key") or seen("found"),
        re.findall(r"[\w.-]+", captured(r'\{(.*)\}|named "(.*?)"', seen("expected"))),
    )
    meant = near_matches(key, declared, most=1)
    known = f" (did you mean {meant[0]}?)" if meant else f", which has {listed(declared)} there" if declared else ""
    advice = f"Rename {key} to {meant[0]}." if meant else f"Remove {key}, or move it to where the schema has it."
    body = _line_edit(seen, name=meant[0]) if meant else None
    return await in_values_file(seen, body, key=key, place=_place(seen), known=known, also=_others(seen), advice=advice)


async def wrong_type(seen: Sighting) -> Cause:
    what = f"the value {seen('key')}" if seen("key") else "an array item"
    expected = re.sub(r" \((?:by|from) [^)]*\)", "", seen("expected")).strip()
    blank = Input("VALUE", f"{what.capitalize()}, as {expected}", secret=is_about_a_secret(seen("key")))
    is_plain = seen("key") and {expected, seen("found").strip()} <= {"string", "integer", "float", "boolean"}
    body = _line_edit(seen, value=f'"{blank.blank}"' if expected == "string" else blank.blank) if is_plain else None
    return await in_values_file(seen, body, blank, what=what, place=_place(seen), expected=expected, also=_others(seen))


async def invalid_value(seen: Sighting) -> Cause:
    place = f" ({_place(seen)})" if seen("file") else ""
    unset = " is missing or empty, and" if re.match(r"not null|length >= 1$", seen("demand")) else ""
    key, demand = seen("key").strip(), seen("demand")
    choices = tuple(re.findall(r'"([^"]{1,63})"', demand)) if demand.startswith("one of") else ()
    is_number = re.match(r"a value [<>]=? -?\d", demand) is not None
    blank = Input("VALUE", f"The value of {key}", choices, secret=is_about_a_secret(key), number=is_number)
    return await in_values(seen, key, blank, place=place + unset, demand=clip(demand, 120), also=_others(seen))


async def undeclared_value(seen: Sighting) -> Cause | None:
    """Without a schema, ytt lays the values over the defaults as an overlay."""
    key, place = _overlay(seen)
    return await in_values_file(seen, None, key=key, place=place) if key else None


def mismatch(seen: Sighting) -> Cause:
    key, place = _overlay(seen)
    return seen.cause(target=f" for key {key}" if key else "", place=place)


async def code(seen: Sighting) -> Cause:
    """A Starlark error is a bullet, followed by its stack with the innermost call first."""
    message = re.sub(r"^(?:cannot load \S+: (?:- )?)+", "", one_line(seen("message")))
    located = f"{_place(seen)} | {message} | {seen('code')}"
    cause: Cause | None = await seen.it.explain("starlark", text=located)
    return cause or seen.cause(place=_place(seen), message=clip(message, 170))


async def undefined(seen: Sighting) -> Cause:
    text = seen.found.string
    path = captured(rf"(data\.values(?:\.\w+)*?\.{re.escape(seen('name'))})\b", text) or seen("name")
    why = "its parent is null" if "| NoneType" in text else "it is not declared"
    cause = seen.cause(path=path, why=why + captured(r"( \(did you mean [^)]{1,80}\))", text))
    if not path.startswith("data.values."):
        return cause
    (failure, reader), key = seen.it, path.removeprefix("data.values.")
    supply = await values_fix(failure.obj, reader, f"Set {key}", key)
    # A schema refuses a key that it lacks. A package always has one, and a misspelt name wants no value.
    files = inline_files(failure.obj)
    is_accepted = "| NoneType" in text or (
        files and "values-schema" not in "".join(files) and "did you mean" not in text
    )
    return cause._replace(fixes=[supply, *cause.fixes] if is_accepted else [*cause.fixes, supply])


async def null_value(seen: Sighting) -> Cause:
    used = re.findall(r"data\.values(?:\.\w{1,100}){1,20}", seen("code"))
    return await in_values(seen, used[0].removeprefix("data.values.") * (len({*used}) == 1), used=listed(used, 3, "or"))


def _line_edit(seen: Sighting, **new: str) -> Obj | None:
    file = seen("file").rpartition("/")[2]
    return edit_lines(file, int(seen("line")), **new) if file and not _others(seen) else None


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
