"""Why none of a Package's versions will do."""

import re
from itertools import pairwise

from bot.causes.cause import Cause, already_fixed
from bot.core.findings import Evidence, Fix
from bot.core.objects import Obj, annotations_of, dig, name_of, namespace_of, text_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import kubectl, listed
from bot.systems.carvel.advice import patch
from bot.systems.carvel.controller import find_controller
from bot.systems.carvel.kinds import PACKAGE, REPOSITORY_ANNOTATION
from bot.systems.carvel.offer import Offer
from bot.systems.carvel.rules import Rule
from bot.systems.carvel.versions import is_prerelease, newest_first, satisfies

_SELECTION = "spec.packageRef.versionSelection"
_DOWNGRADABLE = "packaging.carvel.dev/downgradable"
_PRERELEASES, _KUBERNETES, _CONTROLLER = "prereleases", "kubernetes", "kapp-controller"


def explain_downgrade(install: Obj, text: str) -> Cause | None:
    if not (found := re.search(r"matched version '([^']{1,100})' since last attempted version '([^']{1,100})'", text)):
        return None
    if _DOWNGRADABLE in annotations_of(install):
        return already_fixed("it now allows downgrades")
    ref = Ref.of(install)
    fixes = [
        Fix(
            f"If that is a mistake, see that {found[2]} is still on offer and meets the constraint.", _listing(install)
        ),
        Fix(
            "Or allow the downgrade. Warning: the older version may not cope with the newer one's data.",
            ref.kubectl("annotate", f"{_DOWNGRADABLE}="),
        ),
    ]
    return Cause(
        Rule.DOWNGRADE, f"the best match, {found[1]}, is a downgrade from {found[2]}, which is not allowed", fixes
    )


def explain_syntax(install: Obj, text: str) -> Cause | None:
    ref, constraints = Ref.of(install), text_at(install, f"{_SELECTION}.constraints")
    if re.search(
        r"Expected non nil PackageRef|Unsupported version selection|Expected .{0,20}[vV]ersion ?[sS]election", text
    ):
        fix = Fix("Set spec.packageRef.refName and its versionSelection.constraints.", ref.kubectl("edit"))
        return Cause(Rule.CONSTRAINT_INVALID, f"{_SELECTION} is missing", [fix])
    if "Parsing version constraint" not in text:
        return None
    fix = Fix(
        "Use full versions with =, !=, <, <=, > or >=, or 1.x. A space is AND, and || is OR.", ref.kubectl("edit")
    )
    if found := re.fullmatch(r"([~^])v?(\d{1,9})(?:\.(\d{1,9}))?(?:\.(\d{1,9}))?", constraints.strip()):
        major, minor, micro = (int(part or 0) for part in found.groups()[1:])
        narrow = found[3] and (found[1] == "~" or major == 0)
        same = f">={major}.{minor}.{micro} <" + (f"{major}.{minor + 1}.0" if narrow else f"{major + 1}.0.0")
        fix = Fix(f"Write it as {same}.", _select(install, {"constraints": same}))
    problem = f"the version constraint {constraints} is invalid and cannot be parsed"
    return Cause(
        Rule.CONSTRAINT_INVALID, problem + "; ^, ~ and * are not supported" * bool(set("^~*") & set(constraints)), [fix]
    )


async def explain_constraints(offer: Offer, text: str, reader: Reader) -> Cause:
    """The message counts what each filter leaves. One before the first zero may have dropped the wanted version."""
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
        Rule.PRERELEASE_ONLY, problem, [Fix("Allow prereleases, or wait for a release.", _select(install, selection))]
    )


async def _platform(offer: Offer, step: str, matching: list[str], reader: Reader) -> Cause:
    if step == _KUBERNETES:
        rule, what, field = Rule.KUBERNETES_VERSION, "Kubernetes", "spec.kubernetesVersionSelection.constraints"
        running = await reader.server_version()
    else:
        rule, what, field = Rule.CONTROLLER_VERSION, _CONTROLLER, "spec.kappControllerVersionSelection.constraints"
        controller = await find_controller(offer.install, reader)
        running = annotations_of(controller or {}).get("kapp-controller.carvel.dev/version", "")
    package = next((offer.versions[version] for version in matching if text_at(offer.versions[version], field)), None)
    problem = f"no version of {offer.name} supports this {what} version"
    if package:
        problem = f"{offer.name} {text_at(package, 'spec.version')} requires {what} version {text_at(package, field)}"
    skip = Ref.of(offer.install).kubectl("annotate", f"packaging.carvel.dev/ignore-{step}-version-selection=")
    fixes = [
        Fix(f"Choose a version of the Package that supports this {what}.", _listing(offer.install)),
        Fix("Or skip the check. Warning: the Package may then not work.", skip),
    ]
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
        fixes.insert(0, Fix("Name the whole version.", _select(install, {"constraints": built})))
    elif versions:
        problem += f"; available: {listed(versions)}"
        if any(map(is_prerelease, versions[:4])):
            problem += " (a prerelease ranks below its release, and has to be allowed)"
    origins = {annotations_of(package).get(REPOSITORY_ANNOTATION) for package in offer.versions.values()}
    providers = [found for found in offer.repositories if f"{namespace_of(found)}/{name_of(found)}" in origins]
    outage = f"So {Ref.of(install).brief} finds no version {offer.constraints} of {offer.name}."
    evidence = [Evidence.at(install, f"{_SELECTION}.constraints")]
    return Cause(Rule.VERSION_UNMET, problem, fixes, evidence=evidence, links=offer.links_to(providers), outage=outage)


def _select(install: Obj, selection: Obj) -> str:
    return patch(Ref.of(install), {"packageRef": {"versionSelection": selection}})


def _listing(install: Obj) -> str:
    selector = f"--field-selector=spec.refName={text_at(install, 'spec.packageRef.refName')}"
    return kubectl(namespace_of(install), "get", PACKAGE.resource, selector)
