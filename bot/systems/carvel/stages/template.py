"""Errors of the template stage: ytt, Helm and kbld. Values are never quoted: they come from Secrets."""

import re

from bot.causes.addresses import host_of
from bot.causes.cause import Cause
from bot.causes.messages import captured, flattened
from bot.causes.signatures import Sighting
from bot.causes.transfer import Via, explain_transfer
from bot.core.findings import Fix
from bot.core.wording import clip, listed
from bot.fixes.plans import by_hand
from bot.systems.carvel.references import values_of
from bot.systems.carvel.sources import CONTROLLER_SETTINGS, sources_of
from bot.systems.carvel.stages.scene import Scene
from bot.systems.carvel.status import Failure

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


def values_fix(seen: Sighting, advice: str = "") -> Fix:
    if not (holders := values_of(seen.it.failure.obj)):
        where = "Values are given in a Secret, named in an install's spec.values or an App's valuesFrom."
        return Fix(f"{advice} {where}".strip())
    where = f"The values are in {listed(ref.brief for ref in holders)}."
    return by_hand(holders[-1], f"{advice} {where}".strip())


def in_values(seen: Sighting, **words: object) -> Cause:
    """The signature's cause, for a fault that is mended in the values."""
    cause = seen.cause(**words)
    return cause._replace(fixes=[values_fix(seen, cause.fixes[0].text)])


def chart_schema(seen: Sighting) -> Cause:
    return in_values(seen, violations=clip(seen("violations").replace(" - ", "; "), 190))


def chart_type(seen: Sighting) -> Cause:
    """At the end of a pipe, Helm names the function and not the value."""
    what = f"the value given to {seen('expression')}" if seen("expression").isalnum() else clip(seen("expression"), 80)
    types = captured(r"(; expected \w+(?:; got \w+)?)", seen("rest"))  # The rest may quote the value.
    return in_values(seen, what=what, unset="is unset or " * bool(seen("unset")), types=types)


def bad_yaml(seen: Sighting) -> Cause:
    text = seen.found.string
    file = captured(r"(?:template|file) '([^']{1,300})'|(?:YAML parse error on|failed to parse) (\S{1,300}):", text)
    cause = seen.cause(place=at(file or "a file", seen("line")))
    is_values_file = re.search(r"data values? f|failed to parse", text)
    return cause._replace(fixes=[*cause.fixes, values_fix(seen)]) if is_values_file else cause


def no_such_path(seen: Sighting) -> Cause:
    """Each of several sources lands in a folder of its own."""
    count = len(sources_of(seen.it.failure.obj))
    folders = f": each of its {count} sources lands in its own folder, named by its path or else 0/, 1/ and so on"
    return seen.cause(folders=folders if count > 1 else "")
