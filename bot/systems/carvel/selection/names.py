"""Why an install finds no Package of its name."""

from collections.abc import Sequence
from dataclasses import replace

from bot.causes.apis import explain_api_outage
from bot.causes.cause import Cause, already_fixed
from bot.causes.signatures import Sighting
from bot.core.changes import Risk
from bot.core.findings import Evidence, Finding, Fix
from bot.core.kinds import NAMESPACE
from bot.core.objects import Obj, annotations_of, dig, namespace_of, text_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.versions import newest_first, satisfies
from bot.core.wording import kubectl, listed, near_matches
from bot.fixes.plans import annotate, create, edit, nested, plan
from bot.inspection.memo import once
from bot.systems.carvel.kinds import PACKAGE, PACKAGING_API, REPOSITORY, REPOSITORY_ANNOTATION
from bot.systems.carvel.selection.constraints import unmet
from bot.systems.carvel.selection.offer import OPT_OUT, Offer
from bot.systems.carvel.sources import sources_of


async def api_down(seen: Sighting) -> Cause | None:
    return await explain_api_outage(PACKAGING_API, seen.it.reader)


async def no_such_name(seen: Sighting) -> Cause:
    failure, reader = seen.it
    return await _unknown(await Offer.to(failure.obj, reader), reader)


async def lost_package(install: Obj, reader: Reader) -> list[Finding]:
    """For an install that succeeded: whether any Package is left for its next sync."""
    ref, name = Ref.of(install), text_at(install, "spec.packageRef.refName")
    version = text_at(install, "status.version")
    if not (name and version) or not (await reader.get(PACKAGE.ref(f"{name}.{version}", ref.namespace))).absent:
        return []
    # A snapshot, and a list of all namespaces, show a global Package only where it is kept.
    shared = await once(reader, (Offer, ref.namespace), lambda: Offer.to(install, reader))
    offer = shared._replace(install=install)
    versions = offer.versions
    if not offer.complete or version in versions or any(satisfies(v, offer.constraints or v) for v in versions):
        return []
    cause = unmet(offer) if versions else await _unknown(offer, reader)
    installed = Evidence.at(install, "status.version")
    return [cause.finding(ref, f"The next sync of {ref.brief} will fail", installed)]


async def _unknown(offer: Offer, reader: Reader) -> Cause:
    install, name = Ref.of(offer.install), offer.name
    if offer.versions:
        return already_fixed(f"Package {name} now exists")
    if offer.named(offer.excluded):
        opt_in = annotate(NAMESPACE.ref(install.namespace), OPT_OUT, None)
        problem = f"Package {name} is global, but namespace {install.namespace} excludes global Packages ({OPT_OUT})"
        fix = plan("Remove the annotation, or add a repository here.", Risk.GRANTS_ACCESS, opt_in)
        return Cause("carvel.package-not-visible", problem, [fix])
    absent = f"Package {name} does not exist in namespace {install.namespace} or the global one"
    links = offer.links_to(offer.repositories)
    listing = Fix("See what is on offer.", kubectl(install.namespace, "get", PACKAGE.resource))
    if meant := _near_name(name, {text_at(package, "spec.refName") for package in offer.packages}):
        fix = edit(
            install, f"If {meant} is meant, correct the name", nested("spec.packageRef.refName", meant), Risk.SAFE
        )
        return Cause("carvel.package-unknown", f"{absent}; the nearest name is {meant}", [fix, listing], links=links)
    outage = f"So {install.brief} finds no Package {name}."
    everywhere = await reader.list(PACKAGE, optional=True)
    if elsewhere := offer.named(everywhere.items):
        places = listed(map(namespace_of, elsewhere), most=3)
        problem = (
            f"Package {name} exists only in namespace {places}, which is neither {install.namespace} nor the global one"
        )
        shared = listed(offer.global_namespaces[:1])
        fix = Fix(f"Add its PackageRepository to namespace {install.namespace}, or to {shared} to offer it everywhere.")
        evidence, fixes = [Evidence.at(elsewhere[0], "spec.refName")], [*_copy_here(offer, elsewhere), fix]
        return Cause("carvel.package-not-visible", problem, fixes, evidence=evidence, links=links, outage=outage)
    fixes = [Fix("Correct spec.packageRef.refName, or add the PackageRepository that has it."), listing]
    if offer.repositories:
        own = [repository for repository in offer.repositories if namespace_of(repository) == install.namespace]
        fixes += [fix for repository in own[:1] for source in sources_of(repository) for fix in source.inspection()]
        absent += f": it is not in {listed(map(_described, offer.repositories), 2, 'or')}"
    elif offer.complete:
        absent += ", and no PackageRepository is there to provide it"
    return Cause("carvel.package-unknown", absent, fixes, links=links, outage=outage)


def _copy_here(offer: Offer, elsewhere: Sequence[Obj]) -> list[Fix]:
    """Its repository, so that later versions come too, or else the Package itself."""
    fitting = {text_at(one, "spec.version"): one for one in elsewhere}
    best = newest_first(version for version in fitting if satisfies(version, offer.constraints or version))
    if not best:
        return []
    original = Ref.of(package := fitting[best[0]])
    if origin := annotations_of(package).get(REPOSITORY_ANNOTATION):
        original = REPOSITORY.ref(origin.rpartition("/")[2], original.namespace)
    copy = replace(original, namespace=namespace_of(offer.install))
    text = f"Copy {original} into namespace {copy.namespace}, with any Secret that it logs in with."
    return [plan(text, Risk.SAFE, create(copy, {"copyFrom": original.namespace}))]


def _described(repository: Obj) -> str:
    return Ref.of(repository).brief + (" (paused)" if dig(repository, "spec.paused") is True else "")


def _near_name(name: str, names: set[str]) -> str:
    """Most names share a long domain, so the part before it has to be near as well."""
    first = name.partition(".")[0]
    kin = [other for other in names if (theirs := other.partition(".")[0]) == first or near_matches(first, [theirs])]
    return next(iter(near_matches(name, kin) or sorted(other for other in kin if other.startswith(f"{first}."))), "")
