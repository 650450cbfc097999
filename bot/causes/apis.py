"""A kind that the cluster does not serve: never installed, removed, or behind an API that is down."""

import re

from bot.causes.cause import Cause, already_fixed
from bot.causes.signatures import Sighting
from bot.core.analysis import Link, Role
from bot.core.changes import Risk
from bot.core.findings import Evidence, Fix
from bot.core.kinds import API_SERVICE, BUILT_IN, SERVICE
from bot.core.objects import Obj, condition_of, name_of, text_at
from bot.core.reader import Reader
from bot.core.ref import Kind
from bot.core.wording import kubectl, listed, near_matches
from bot.fixes.plans import delete, plan
from bot.inspection.groups import is_built_in


async def unserved(seen: Sighting) -> Cause:
    api_version, name, reader = seen("api"), seen("kind"), seen.it.reader
    group, _, version = api_version.rpartition("/")
    served = [*BUILT_IN]
    if reader:
        # The kinds of an aggregated API vanish from discovery while it is down.
        registration = (await reader.get(API_SERVICE.ref(f"{version}.{group}"), optional=True)).obj
        if registration and (outage := _outage(registration)):
            return outage
        if await reader.serves(group, name, version):
            return already_fixed(f"the kind {name} ({api_version}) now exists in the cluster")
        kin = [kind for kind in await reader.kinds() if kind.group == group]
        served += [kind for kind in kin if await reader.serves(*kind.key)]
    return _unserved(Kind.guess(group, name, version), served)


def _unserved(wanted: Kind, served: list[Kind]) -> Cause:
    name, api_version, built_in = wanted.kind, wanted.api_version, is_built_in(wanted.group)
    key, absent = f"{api_version} {name}", f"the cluster does not serve {name} in API version {api_version}"
    if built_in and re.search("alpha|beta", wanted.version):
        absent += ", which Kubernetes has removed"
    if other := next((kind for kind in served if kind.kind == name and (built_in or kind.key == wanted.key)), None):
        advice = f"Move the {name} to apiVersion {other.api_version}, or use a release that does"
        fix = Fix(advice + ("." if built_in else ", or update its CRD."))
        return Cause("api.version-not-served", f"{absent}; it has {other.api_version}", [fix], key)
    similar = near_matches(name, (kind.kind for kind in served if kind.group == wanted.group), most=1)
    hint = f" (did you mean {listed(similar)}?)" if similar else ""
    listing = kubectl("", "api-resources", f"--api-group={wanted.group}")
    if built_in:
        fix = Fix(f"Drop or replace the {name}, or use a release made for this Kubernetes version.", listing)
        return Cause("api.version-not-served", absent + hint, [fix], key)
    problem = f"the cluster has no kind {name} ({api_version}), as its CRD is not installed{hint}"
    fix = Fix(f"Install the operator or CRD that defines {name} first, or turn off the feature that needs it.", listing)
    return Cause("api.crd-missing", problem, [fix], key)


async def unavailable(seen: Sighting) -> Cause:
    return await explain_api_outage(f"{seen('version')}.{seen('group')}", seen.it.reader)


async def explain_api_outage(name: str, reader: Reader | None) -> Cause:
    """For an error which says that the APIService of this name is down."""
    ref = API_SERVICE.ref(name)
    if reader and (registration := (await reader.get(ref)).obj):
        return _outage(registration) or already_fixed(f"{ref.brief} is available again")
    fix = Fix("Bring back the server behind this APIService.", ref.kubectl("describe"))
    return Cause("api.unavailable", f"{ref.brief} is unavailable", [fix], name, ref if reader else None)


def _outage(registration: Obj) -> Cause | None:
    """What is wrong with an APIService, if anything."""
    if not (available := condition_of(registration, "Available")).false:
        return None
    ref = API_SERVICE.ref(name_of(registration))
    service = SERVICE.ref(text_at(registration, "spec.service.name"), text_at(registration, "spec.service.namespace"))
    fault = {"ServiceNotFound": "does not exist", "MissingEndpoints": "has no ready endpoints"}
    problem = f"APIService {ref.name} is unavailable: {service} {fault.get(available.reason, 'does not answer')}"
    advice = f"Check the Pods behind {service.brief}, and that the API server can reach them. Restart any that hang."
    fix = Fix(advice, kubectl(service.namespace, "get", "pods,endpointslices"))
    if available.reason == "ServiceNotFound":
        advice = "Reinstall what served it. Only if that is gone for good, delete the APIService, and so its API."
        fix = plan(advice, Risk.DESTRUCTIVE, delete(ref))
    evidence, links = [Evidence.of_condition(registration, available)], [Link(service, Role.MACHINERY)]
    outage = f"That is why the API {ref.name} is down."
    return Cause("api.unavailable", problem, [fix], ref.name, ref, evidence, links, outage)
