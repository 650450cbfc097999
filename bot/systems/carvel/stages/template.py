"""Errors of the template stage: ytt, Helm and kbld. Values are never quoted: they come from Secrets."""

import re

from bot.causes.addresses import host_of
from bot.causes.cause import Cause
from bot.causes.messages import captured, flattened
from bot.causes.signatures import Sighting
from bot.causes.transfer import Via, explain_transfer
from bot.core.changes import Input
from bot.core.fieldpath import leaves
from bot.core.findings import Fix
from bot.core.objects import Obj, dig, maps_at, text_at
from bot.core.ref import Ref
from bot.core.wording import clip
from bot.fixes.plans import ask_for, edit_lines
from bot.systems.carvel.kinds import in_charge_of
from bot.systems.carvel.sources import CONTROLLER_SETTINGS, sources_of
from bot.systems.carvel.stages.scene import Scene
from bot.systems.carvel.status import Failure
from bot.systems.carvel.values import line_fix, values_fix

_KEY_IN_PROSE = (
    r"^(?:\.Values\.|data\.values\.)?([a-z]\w*(?:\.\w+)*) (?:is (?:required|missing)|must be)|\.Values\.([\w.]*\w)"
)
_WORK_FOLDER = r"/[\w/.-]{0,100}(?:fetch-template-deploy|template-values)\d+/(?:0/)?"


async def explain_template(scene: Scene) -> Cause | None:
    failure = scene.failure
    if image := unresolved_image(failure):
        pin = "Pin the image by digest, or in the bundle's .imgpkg/images.yml, so that kbld need not ask"
        login = Fix(f"{pin} {host_of(image)} on every sync. kbld does not use the App's fetch login.")
        transfer = CONTROLLER_SETTINGS._replace(address=image, add_login=login, via=Via.REGISTRY)
        return explain_transfer(failure.flat.split("Resolving image '")[1], transfer)
    text = re.sub(_WORK_FOLDER, "", failure.text)
    flat = flattened(text).partition(" Use --debug")[0]
    # ytt lays its errors out in lines.
    own = scene.explain("helm", text=flat) if failure.tool == "helm" else scene.explain("ytt", text=text)
    cause = await own or await scene.explain(f"template of {failure.ref.kind}", "template", text=flat)
    looks = [fix for source in sources_of(failure.obj)[:1] for fix in source.inspection()]
    return cause and cause._replace(fixes=[*cause.fixes, *looks])


def unresolved_image(failure: Failure) -> str:
    return captured(r"Resolving image '([^']{1,500})'", failure.flat)


def at(file: str, line: str) -> str:
    return f"{file} line {line}" if line else file


async def in_values(seen: Sighting, path: str = "", blank: Input | None = None, **words: object) -> Cause:
    """The signature's cause, for a fault that is mended by setting a value."""
    cause, (failure, reader) = seen.cause(**words), seen.it
    path = path or captured(r"^\.Values\.([\w.]+)$", seen("expression")) or captured(_KEY_IN_PROSE, seen("demand"))
    path = path if re.fullmatch(r"[\w-]+(?:\.[\w-]+)*", path) else ""
    intent = cause.fixes[0].text.rstrip(".") + f" ({path})" * (path not in cause.fixes[0].text)
    return cause._replace(fixes=[await values_fix(failure.obj, reader, intent, path, blank)])


async def in_values_file(seen: Sighting, body: Obj | None, *inputs: Input, **words: object) -> Cause:
    """The same, where a line of the values has to change."""
    cause, (failure, reader) = seen.cause(**words), seen.it
    return cause._replace(fixes=[await line_fix(failure.obj, reader, cause.fixes[0].text.rstrip("."), body, *inputs)])


async def code_in_values(seen: Sighting) -> Cause:
    file = captured(r"file '(?:[^']*/)?([\w.-]{1,253})'", seen.text)
    return await in_values_file(seen, edit_lines(file) if file else None)


async def chart_schema(seen: Sighting) -> Cause:
    return await in_values(seen, violations=clip(seen("violations").replace(" - ", "; "), 190))


async def chart_type(seen: Sighting) -> Cause:
    """At the end of a pipe, Helm names the function and not the value."""
    what = f"the value given to {seen('expression')}" if seen("expression").isalnum() else clip(seen("expression"), 80)
    types = captured(r"(; expected \w+(?:; got \w+)?)", seen("rest"))  # The rest may quote the value.
    return await in_values(seen, what=what, unset="is unset or " * bool(seen("unset")), types=types)


async def bad_yaml(seen: Sighting) -> Cause:
    text = seen.found.string
    file = captured(r"(?:template|file) '([^']{1,300})'|(?:YAML parse error on|failed to parse) (\S{1,300}):", text)
    cause = seen.cause(place=at(file or "a file", seen("line")))
    is_values_file = re.search(r"data values? f|failed to parse", text)
    return await in_values_file(seen, None, place=at(file or "a file", seen("line"))) if is_values_file else cause


def no_such_path(seen: Sighting) -> Cause:
    """Each of several sources lands in a folder of its own."""
    count = len(sources_of(seen.it.failure.obj))
    folders = f": each of its {count} sources lands in its own folder, named by its path or else 0/, 1/ and so on"
    cause, obj, wrong = seen.cause(folders=folders if count > 1 else ""), seen.it.failure.obj, seen("path")
    named = (
        path
        for path, value in leaves(dig(obj, "spec.template"), "spec.template")
        if str(value).strip("./") == wrong.strip("./")
    )
    if not (field := next(named, "")) or in_charge_of(obj) != Ref.of(obj):
        return cause
    homes = [text_at(entry, "path") or str(number) for number, entry in enumerate(maps_at(obj, "spec.fetch"))]
    moved = tuple(f"{home}/{wrong}" for home in homes) if count > 1 else ()
    blank = Input("RIGHT_PATH", "The path within what it fetches", moved, next(iter(moved), None))
    return cause._replace(fixes=[ask_for(Ref.of(obj), f"Correct {field}", field, blank)])
