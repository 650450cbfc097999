"""Runs that succeed without doing what was asked."""

import re
from collections.abc import Sequence

from bot.core.findings import Evidence, Finding, Fix
from bot.core.kinds import CONFIG_MAP
from bot.core.objects import Obj, dig, map_at, name_of, namespace_of, text_at
from bot.core.reader import Listing, Reader
from bot.core.ref import Ref
from bot.core.wording import listed, near_matches
from bot.systems.ansible.playbook import INLINE_PLAYBOOK
from bot.systems.ansible.rules import Rule
from bot.systems.ansible.run import RUNNER, Run, pods_of

_IMPLICIT = ("all", "ungrouped", "localhost")


async def leftover_playbook(job: Obj, playbook: Obj | None, reader: Reader) -> Finding | None:
    """The operator never removes a key from the job's ConfigMap, and the init container prefers inline content."""
    if playbook is None or dig(playbook, "spec.git") is None or dig(playbook, "spec.inline") is not None:
        return None
    ref = CONFIG_MAP.ref(f"{name_of(job)}-job-config", namespace_of(job))
    keys = map_at((await reader.get(ref, optional=True)).obj, "data")
    if not {"playbook.yml", "requirements.yml"} <= keys.keys():
        return None
    summary = (
        f"{ref.brief} still holds an old inline playbook, "
        f"which runs use instead of the Git source that {Ref.of(playbook).brief} names."
    )
    fix = Fix(
        "Delete the ConfigMap, and with it the old playbook. The operator writes a new one.", ref.kubectl("delete")
    )
    return Finding(Rule.LEFTOVER_PLAYBOOK, ref, summary, [Evidence(f"{ref} keys", ", ".join(keys))], [fix])


async def no_hosts_matched(
    run: Run, playbook: Obj | None, inventory: Sequence[Listing], reader: Reader
) -> Finding | None:
    """The log of a good run is read unless a play of an inline playbook names something in the inventory."""
    if playbook is None or run.job is None or not run.succeeded or not all(part.complete for part in inventory):
        return None
    names = {text_at(obj, "spec.ansibleName") for part in inventory for obj in part.items}
    patterns = re.findall(r"""(?m)^[- ] hosts: ["']?([^\n"']{1,200})""", text_at(playbook, INLINE_PLAYBOOK))
    if not {*names, *_IMPLICIT}.isdisjoint(patterns):
        return None
    pod = next(iter(await pods_of(run.job, reader)), None)
    log = await reader.log(pod, RUNNER) if pod else ""
    unmatched = re.search(r"Could not match supplied host pattern, ignoring: (\S{1,200})", log)
    if pod is None or unmatched is None or re.search(r'\bok=\d|"ok": \d', log):
        return None
    ref, similar = Ref.of(playbook), listed(near_matches(unmatched[1], names), last="or")
    summary = (
        f"Run {run.name} succeeded but did nothing: no hosts matched {unmatched[1]}, which {ref.brief} targets."
        + (f" Did you mean {similar}?" if similar else "")
    )
    fix = Fix("Use the spec.ansibleName of a host or group, not its metadata.name.", ref.kubectl("edit"))
    return Finding(
        Rule.NO_HOSTS_MATCHED, ref, summary, [Evidence(f"{Ref.of(pod)} log of {RUNNER}", unmatched[0])], [fix]
    )
