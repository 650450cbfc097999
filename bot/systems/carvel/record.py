"""kapp's record of an app. Its `Lcs` (last change successful) stays false until there is another change to make."""

import asyncio
import shlex
from collections.abc import Sequence
from dataclasses import replace

from bot.core.analysis import Analysis, Link, Role
from bot.core.changes import Risk
from bot.core.findings import Evidence, Finding, Fix, Verdict
from bot.core.kinds import DEPLOYMENT, POD
from bot.core.objects import Obj, map_at, name_of, namespace_of, text_at, time_at
from bot.core.reader import Listing, Read, Reader
from bot.core.ref import Ref, controller_of
from bot.core.wording import duration, listed
from bot.fixes.plans import annotate, plan
from bot.inspection import patience
from bot.systems.carvel.inventory import Inventory, app_name, follow, record_spec
from bot.systems.carvel.kinds import RECORD_SUFFIX, record_owner
from bot.systems.carvel.lifecycle import kick, pause_of
from bot.systems.carvel.status import SUCCEEDED, condition

_AGAIN = Fix("Run the same kapp deploy again: it shows what is left to apply, and why that fails.")


async def analyze_record(record: Obj, reader: Reader) -> Analysis:
    inventory, change = Inventory.of_record(record), map_at(record_spec(record), "lastChange")
    if not inventory.label:
        return Analysis(Verdict.UNKNOWN, "not a readable record")
    read, deployed = await asyncio.gather(_owner(record, reader), inventory.find(reader, inventory.fallible))
    owner, analysis = read.obj, follow(Analysis(), deployed)
    if owner:
        analysis.links.insert(0, Link(Ref.of(owner), Role.DEPENDENCY))
    elif read.absent and (lost := _owner_ref(record)) and not name_of(record).endswith("-ctrl"):
        return replace(analysis, note="orphaned", findings=[_orphaned(record, lost, deployed)])
    if not change or change.get("successful") is True:
        analysis.note = "Lcs true" if change else "no change yet"
        return analysis
    if "successful" not in change and not time_at(change, "startedAt"):
        return replace(analysis, note="never deployed", findings=[] if owner else [_never_deployed(record)])
    age = reader.now - (time_at(change, "startedAt") or reader.now)
    if "successful" not in change and age < patience.RUN:
        summary = f"kapp has been changing app {app_name(record)} for {duration(age)}."
        running = Finding(
            "carvel.reconciling", Ref.of(record), summary, _seen(record), state=Verdict.PROGRESSING, symptom=True
        )
        return replace(analysis, note="changing", findings=[running])
    analysis.note = "Lcs false" if "successful" in change else "interrupted"
    ending = "failed (Lcs false)" if "successful" in change else "never finished (Lcs is blank)"
    history = f"The last change of kapp app {app_name(record)} {ending} {duration(age)} ago"
    return _judged(analysis, record, owner, deployed, history)


def _orphaned(record: Obj, owner: Ref, deployed: Listing) -> Finding:
    left = listed(Ref.of(obj).brief for obj in deployed.items if not controller_of(obj)) or "its resources"
    summary = f"{owner.brief} was deleted without its clean-up, which left {left} behind. Nothing manages that now."
    command = shlex.join(
        ["kapp", "delete", "-n", owner.namespace, f"--app={name_of(record).removesuffix(RECORD_SUFFIX)}"]
    )
    fix = Fix(
        "If none of it is needed, have kapp delete it all. It lists them, and asks first.", command, Risk.DESTRUCTIVE
    )
    evidence = [Evidence.at(record, "metadata.name", f"kapp's record is there, and {owner.brief} is not")]
    return Finding("carvel.orphaned", Ref.of(record), summary, evidence, [fix], Verdict.HEALTHY)


def _never_deployed(record: Obj) -> Finding:
    summary = (
        f"kapp app {app_name(record)} has never deployed: its first kapp deploy stopped before it applied anything, "
        "or still waits to be confirmed. kapp does not record why."
    )
    evidence = [Evidence.at(record, "data.spec lastChange", "no change is recorded")]
    return Finding("carvel.never-deployed", Ref.of(record), summary, evidence, [_AGAIN])


def _judged(analysis: Analysis, record: Obj, owner: Obj | None, deployed: Listing, history: str) -> Analysis:
    """The failure is stale only on proof: the App succeeds by now, or all that kapp waits for is there and healthy."""
    ref, doubt = Ref.of(record), _doubt(record, deployed)
    vouched = owner is not None and condition(owner).type == SUCCEEDED

    summary = f"{history}, and {doubt or 'its resources are still not ready'}."
    failed = Finding(
        "carvel.last-change-failed", ref, summary, _seen(record), [kick(owner) if owner else _AGAIN], symptom=True
    )
    analysis.findings = [] if owner and pause_of(owner) else [failed]
    analysis.if_unread = ()
    analysis.blind |= bool(doubt) and not vouched and not deployed.complete
    if vouched or not doubt:
        summary = f"{history}, but that is stale: all has since become healthy, with nothing for kapp to change."
        clearing = _clearing(owner, deployed.items)
        analysis.if_recovered = Finding(
            "carvel.last-change-stale", ref, summary, _seen(record), clearing, Verdict.HEALTHY
        )
    return analysis


def _doubt(record: Obj, deployed: Listing) -> str:
    """Why healthy resources do not show that the change went through."""
    present = {obj["kind"] for obj in deployed.items}
    # kapp records Pod for every app, and very old records name no kinds.
    inventory = Inventory.of_record(record)
    recorded = [] if inventory.guessed else inventory.fallible
    if lacking := [kind.kind for kind in recorded if kind.key != POD.key and kind.kind not in present]:
        return f"its {listed(lacking)} was never created or is missing"
    return "" if present else "it has nothing to wait for, so applying must have failed"


def _clearing(owner: Obj | None, resources: Sequence[Obj]) -> list[Fix]:
    """An annotation gives kapp a difference to undo. Pausing alone runs nothing, and can leave an App paused."""
    harmless = "Nothing needs fixing. To clear Lcs, give kapp something to change"
    target = next((obj for obj in resources if obj["kind"] == DEPLOYMENT.kind), resources[0] if resources else None)
    nudge = Fix(f"{harmless}: annotate any of its resources.")
    if target:
        change = annotate(Ref.of(target), "clear-lcs", "true", direct=True)
        nudge = plan(f"{harmless}. No Pod restarts.", Risk.SAFE, change)
    return [nudge, kick(owner) if owner else Fix("Then run the same kapp deploy again.")]


async def _owner(record: Obj, reader: Reader) -> Read:
    return await reader.get(ref) if (ref := _owner_ref(record)) else Read()


def _owner_ref(record: Obj) -> Ref | None:
    return record_owner(name_of(record), namespace_of(record))


def _seen(record: Obj) -> list[Evidence]:
    change = map_at(record_spec(record), "lastChange")
    state = f"successful: {str(change.get('successful', 'not set')).lower()}, started {text_at(change, 'startedAt')}"
    return [Evidence.at(record, "data.spec lastChange", f"{state}\n{text_at(change, 'description')}")]
