"""Two owners for one object: two kapp apps, or two repositories."""

from bot.causes.cause import Cause
from bot.causes.messages import captured
from bot.causes.signatures import Sighting
from bot.core.changes import Risk
from bot.core.findings import Evidence, Fix
from bot.core.kinds import CONFIG_MAP
from bot.core.objects import annotations_of, namespace_of
from bot.core.selectors import Selector
from bot.core.wording import listed
from bot.fixes.plans import deployed_by, edit, nested
from bot.systems.carvel.inventory import Inventory, app_name, resources_in
from bot.systems.carvel.kinds import APP, PACKAGE, RECORD_LABEL, REPOSITORY, REPOSITORY_ANNOTATION, record_owner
from bot.systems.carvel.status import is_remote

_TAKE_OVER = Fix(
    "To take them over, add --dangerous-override-ownership-of-existing-resources to kapp's rawOptions. "
    "Warning: the other app fails from then on, if it still declares them."
)


async def ownership(seen: Sighting) -> Cause:
    (failure, reader), name, namespace = seen.it, seen("app"), seen("namespace")
    label = captured(r"label '([^'\s]{1,320})'", failure.flat)
    if not (name or is_remote(failure.obj)):
        records = await reader.list(CONFIG_MAP, selector=Selector.having(RECORD_LABEL), optional=True)
        if record := next((one for one in records.items if Inventory.of_record(one).label == label), None):
            name, namespace = app_name(record), namespace_of(record)
    owner = (record_owner(name, namespace) or f"kapp app {namespace}/{name}") if name else f"another kapp app ({label})"
    resources = await resources_in(failure.flat, reader)
    names = listed((ref.brief for ref in resources), most=2)
    cause = seen.cause(owner=owner, names=names or "a resource")
    fixes = [*cause.fixes]
    if len(resources) == 1 and failure.ref.key == APP.key and failure.field:
        body, warning = (
            nested("metadata.annotations", {"kapp.k14s.io/exists": ""}),
            "Its content stays the other app's.",
        )
        intent = f"Leave {names} to {owner}: annotate it kapp.k14s.io/exists"
        share = deployed_by(failure.ref, edit(resources[0], intent, body, Risk.SAFE, warning=warning))
        fixes = [share, Fix(f"Or remove {names} from one of the two, or rename it.")]
    return cause._replace(fixes=[*fixes, _TAKE_OVER])


async def packages(seen: Sighting) -> Cause:
    ref = PACKAGE._replace(kind=seen("kind")).ref(seen("name"), seen.it.failure.ref.namespace)
    existing = (await seen.it.reader.get(ref, optional=True)).obj
    origin = annotations_of(existing or {}).get(REPOSITORY_ANNOTATION, "")
    rival = REPOSITORY.ref(origin.rpartition("/")[2], ref.namespace)
    cause = seen.cause(rival=rival.brief if origin else "another repository", part=seen("part") or "content")
    fix = cause.fixes[0]._replace(command=rival.kubectl("get") if origin else ref.kubectl("get", "-o", "yaml"))
    evidence = [Evidence.at(existing, REPOSITORY_ANNOTATION, origin)] if existing else []
    return cause._replace(fixes=[fix, *seen.it.source.inspection()], evidence=evidence)
