"""What an App deployed, and someone has since deleted. Its status stays green until the next sync."""

import re

from bot.core import kinds
from bot.core.findings import Evidence, Finding
from bot.core.objects import Obj, text_at
from bot.core.reader import Listing, Reader, at_once
from bot.core.ref import Ref
from bot.systems.carvel.inventory import Inventory, resources_in
from bot.systems.carvel.kinds import in_charge_of
from bot.systems.carvel.lifecycle import kick
from bot.systems.carvel.status import SUCCEEDED, condition

_APPLIED = r"(?m)^\S+ (?:create|update) .*"
_MOST_NAMED = 30


async def lost_resources(app: Obj, deployed: Listing, reader: Reader) -> list[Finding]:
    """By name where the last sync applied it, and otherwise where nothing of a recorded kind is left."""
    if condition(app).type != SUCCEEDED or not deployed.complete:
        return []
    present, output = {*map(Ref.of, deployed.items)}, text_at(app, "status.deploy.stdout")
    applied = (
        await resources_in("\n".join(re.findall(_APPLIED, output)), reader)
        if " create " in output or " update " in output
        else []
    )
    suspects = [
        ref for ref in applied if ref not in present and (ref.key in kinds.LASTING_KEYS or _is_setting(ref, reader))
    ][:_MOST_NAMED]
    reads = await at_once(reader, *(reader.get(ref, optional=True) for ref in suspects))
    gone = [ref for ref, read in zip(suspects, reads, strict=True) if read.absent]
    known = {ref.key for ref in (*present, *gone)}
    emptied = [kind for kind in Inventory.of_app(app).kinds if kind.key in kinds.LASTING_KEYS and kind.key not in known]
    return [
        *(_lost(app, ref, ref.brief, "status.deploy.stdout") for ref in gone),
        *(_lost(app, Ref.of(app), f"Every {kind.kind}", "status.deploy.kapp.associatedResources") for kind in emptied),
    ]


def _is_setting(ref: Ref, reader: Reader) -> bool:
    return ref.key in kinds.SETTING_KEYS and not reader.is_bulk


def _lost(app: Obj, blame: Ref, what: str, field: str) -> Finding:
    owner = in_charge_of(app).brief
    summary = f"{what} that {owner} deployed has been deleted. It stays green until its next sync brings that back."
    evidence = [Evidence.at(app, field, f"{what} was deployed, and does not exist now")]
    return Finding("carvel.resource-gone", blame, summary, evidence, [kick(app)], key=f"{Ref.of(app)} {what}")
