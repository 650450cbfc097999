"""What a healthy answer says of the managers above its object."""

from dataclasses import replace

from bot.core.findings import Diagnosis, Finding, Verdict
from bot.core.management import is_projection
from bot.core.objects import Obj
from bot.core.reader import Reader, managers_of
from bot.core.ref import Ref
from bot.core.walk import Walk
from bot.systems import analyze, history_of

_MOST_SYNCS = 10


async def with_its_managers(found: Diagnosis, walk: Walk, reader: Reader) -> Diagnosis:
    """A Deployment is well for as long as its App's new version fails to reach it."""
    if found.verdict is not Verdict.HEALTHY:
        return found
    managers = await managers_of(walk.objects[found.target], reader)
    own = [obj for node in found.tree.walk() if (obj := walk.objects.get(node.ref)) and reader.is_own(obj)]
    syncs = [sync for obj in (*managers, *own) if (sync := (await history_of(obj, reader)).sync(obj))]
    return replace(found, failing_manager=await _failing(managers, reader), syncs=tuple(syncs[:_MOST_SYNCS]))


async def _failing(managers: list[Obj], reader: Reader) -> Finding | None:
    """The outermost that can be read whole covers those below it."""
    walk = Walk(reader, analyze)
    outcomes = await walk.outcomes([obj for obj in managers if not is_projection(obj)][-1:])
    for ref, outcome in outcomes.items():
        if outcome.verdict is Verdict.FAILING and outcome.findings:
            return Finding(outcome.findings[0].rule, ref, outcome.findings[0].summary)
    for obj in filter(is_projection, managers):
        if await (await history_of(obj, reader)).since(obj, reader):
            return Finding(
                "generic.failing", Ref.of(obj), "Its status says so. It lies outside this channel's namespaces."
            )
    return None
