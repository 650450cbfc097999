"""Why none of a Package's versions will do."""

import re
from collections.abc import Sequence
from itertools import pairwise

from bot.causes.cause import Cause, already_fixed
from bot.causes.signatures import Sighting
from bot.core.changes import Input, Risk
from bot.core.findings import Evidence, Fix
from bot.core.objects import Obj, annotations_of, dig, name_of, namespace_of, text_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.versions import is_prerelease, newest_first, satisfies
from bot.core.wording import kubectl, listed
from bot.fixes.plans import annotate, edit, nested, plan
from bot.systems.carvel.controller import find_deployment
from bot.systems.carvel.kinds import PACKAGE, REPOSITORY_ANNOTATION
from bot.systems.carvel.selection.offer import Offer

_SELECTION = "spec.packageRef.versionSelection"
DOWNGRADABLE = "packaging.carvel.dev/downgradable"
_PRERELEASES, _KUBERNETES, _CONTROLLER = "prereleases", "kubernetes", "kapp-controller"


async def downgrade(seen: Sighting) -> Cause:
    install, last = seen.it.failure.obj, seen("last")
    if DOWNGRADABLE in annotations_of(install):
        return already_fixed("it now allows downgrades")
    offer, cause = await Offer.to(install, seen.it.reader), seen.cause()
    allow = f"Allow the downgrade to {seen('matched')}. Warning: it may not cope with the data of {last}."
    fixes = [plan(allow, Risk.DISRUPTIVE, annotate(Ref.of(install), DOWNGRADABLE, ""))]
    if last in offer.versions:
        return cause._replace(fixes=[*fixes, _select(install, f"Or stay on {last}", {"constraints": last})])
    fixes.append(Fix(f"Or have {last} put back in its repository.", _listing(install)))
    withdrawn = f"{last}, which it runs, has been withdrawn, and " * bool(offer.complete and offer.versions)
    return cause._replace(problem=withdrawn + cause.problem, fixes=fixes)


def no_selection(seen: Sighting) -> Cause:
    fix = edit(seen.it.failure.ref, "Set spec.packageRef.refName and its versionSelection.constraints")
    return seen.cause()._replace(fixes=[fix])


def bad_syntax(seen: Sighting) -> Cause:
    install = seen.it.failure.obj
    constraints = text_at(install, f"{_SELECTION}.constraints")
    syntax = "A space is AND, and || is OR."
    fix = edit(Ref.of(install), "Use full versions with =, !=, <, <=, > or >=, or 1.x", warning=syntax)
    if found := re.fullmatch(r"([~^])v?(\d{1,9})(?:\.(\d{1,9}))?(?:\.(\d{1,9}))?", constraints.strip()):
        major, minor, micro = (int(part or 0) for part in found.groups()[1:])
        narrow = found[3] and (found[1] == "~" or major == 0)
        same = f">={major}.{minor}.{micro} <" + (f"{major}.{minor + 1}.0" if narrow else f"{major + 1}.0.0")
        fix = _select(install, f"Write it as {same}", {"constraints": same})
    unsupported = "; ^, ~ and * are not supported" * bool(set("^~*") & set(constraints))
    return seen.cause(constraints=constraints, unsupported=unsupported)._replace(fixes=[fix])


async def no_version(seen: Sighting) -> Cause:
    """The message counts what each filter leaves. One before the first zero may have dropped the wanted version."""
    failure, reader = seen.it
    offer, text = await Offer.to(failure.obj, reader), failure.flat
    counts = [
        (step, int(count))
        for step, count in re.findall(r"(?:after-)?(all|[a-z-]{1,30}?)(?:-filter|-version-check)?=(\d{1,9})", text)
    ]
    dropping = [step for (_, before), (step, after) in pairwise(counts) if after < before]
    emptied = next((step for step, count in counts if count == 0), "")
    matching = newest_first(version for version in offer.versions if satisfies(version, offer.constraints))
    if matching or not offer.versions:
        suspects = dropping if matching else [emptied]
        if _PRERELEASES in suspects and all(map(is_prerelease, matching)):
            return _prereleases(offer, matching)
        for step in (_KUBERNETES, _CONTROLLER):
            if step in suspects:
                return await _platform(offer, step, matching, reader)
    if matching and counts and counts[0][1] != len(offer.versions):
        return already_fixed(f"version {matching[0]} of {offer.name} now exists")
    return unmet(offer)


def _prereleases(offer: Offer, matching: list[str]) -> Cause:
    install, which = offer.install, f" ({listed(matching, 3)})" if matching else ""
    restricted = dig(install, f"{_SELECTION}.prereleases.identifiers")
    allowed = "its prereleases.identifiers leave them out" if restricted else "it does not allow prereleases"
    problem = f"only prerelease versions of {offer.name}{which} match {offer.constraints or 'it'}, and {allowed}"
    selection: Obj = {"prereleases": {"identifiers": None} if restricted else {}}
    return Cause(
        "carvel.prerelease-only", problem, [_select(install, "Wait for a release, or allow prereleases", selection)]
    )


async def _platform(offer: Offer, step: str, matching: list[str], reader: Reader) -> Cause:
    if step == _KUBERNETES:
        rule, what, field = "carvel.kubernetes-version", "Kubernetes", "spec.kubernetesVersionSelection.constraints"
        running = await reader.server_version()
    else:
        rule, what, field = "carvel.controller-version", _CONTROLLER, "spec.kappControllerVersionSelection.constraints"
        controller = await find_deployment(offer.install, reader)
        running = annotations_of(controller or {}).get("kapp-controller.carvel.dev/version", "")
    package = next((offer.versions[version] for version in matching if text_at(offer.versions[version], field)), None)
    problem = f"no version of {offer.name} supports this {what} version"
    if package:
        problem = f"{offer.name} {text_at(package, 'spec.version')} requires {what} version {text_at(package, field)}"
    skip = annotate(Ref.of(offer.install), f"packaging.carvel.dev/ignore-{step}-version-selection", "")
    fixes = [
        plan(f"Skip the check of the {what} version. Warning: the Package may then not work.", Risk.DISRUPTIVE, skip),
        Fix(f"Or choose a version of the Package that supports this {what}.", _listing(offer.install)),
    ]
    fitting = (
        version
        for version, one in offer.versions.items()
        if satisfies(running.partition("-")[0].partition("+")[0], text_at(one, field) or ">=0.0.0")
    )
    if suitable := [version for version in newest_first(fitting) if version not in matching]:
        fixes[1:] = []
        fixes.insert(0, choose_version(offer.install, f"Choose a version that supports this {what}", suitable))
    problem += f", and the cluster runs {running}" if running else ""
    return Cause(rule, problem, fixes, evidence=[Evidence.at(package, field)] if package else [])


def unmet(offer: Offer) -> Cause:
    install, versions = offer.install, newest_first(offer.versions)
    problem = f"no version of {offer.name} matches the constraint {offer.constraints}"
    fixes = [Fix("Change the constraint, or update the repository to one with that version.", _listing(install))]
    if built := next(
        (version for version in versions if version.partition("+")[0] == offer.constraints.lstrip("=v ")), ""
    ):
        problem += f", since build metadata counts and the version on offer is {built}"
        fixes.insert(0, _select(install, "Name the whole version", {"constraints": built}))
    elif versions:
        problem += f"; available: {listed(versions)}"
        fixes = [
            choose_version(install, "Choose a version that is on offer", versions),
            Fix("Or update the repository to one with that version.", _listing(install)),
        ]
        if any(map(is_prerelease, versions[:4])):
            problem += " (a prerelease ranks below its release, and has to be allowed)"
    origins = {annotations_of(package).get(REPOSITORY_ANNOTATION) for package in offer.versions.values()}
    providers = [found for found in offer.repositories if f"{namespace_of(found)}/{name_of(found)}" in origins]
    outage = f"So {Ref.of(install).brief} finds no version {offer.constraints} of {offer.name}."
    evidence = [Evidence.at(install, f"{_SELECTION}.constraints")]
    return Cause(
        "carvel.version-unmet", problem, fixes, evidence=evidence, links=offer.links_to(providers), outage=outage
    )


def choose_version(install: Obj, intent: str, versions: Sequence[str], default: str = "") -> Fix:
    """`versions` are newest first. A choice below the last one tried needs leave to downgrade."""
    default = default or next((version for version in versions if not is_prerelease(version)), versions[0])
    blank = Input("VERSION", "The version to install", tuple(versions[:20]), default)
    body, warning = nested(_SELECTION, {"constraints": blank.blank}), ""
    if (last := text_at(install, "status.lastAttemptedVersion")) and satisfies(default, f"<{last}"):
        body |= nested("metadata.annotations", {DOWNGRADABLE: ""})
        warning = f"This allows downgrades. Warning: an older version may not cope with the data of {last}."
    return edit(Ref.of(install), intent, body, Risk.DISRUPTIVE, [blank], warning)


def _select(install: Obj, intent: str, selection: Obj) -> Fix:
    return edit(Ref.of(install), intent, nested(_SELECTION, selection), Risk.DISRUPTIVE)


def _listing(install: Obj) -> str:
    selector = f"--field-selector=spec.refName={text_at(install, 'spec.packageRef.refName')}"
    return kubectl(namespace_of(install), "get", PACKAGE.resource, selector)
