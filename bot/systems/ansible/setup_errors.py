"""Checks of the errors that keep the operator from setting an AnsibleReconcileJob up."""

import re

from bot.causes.cause import Cause
from bot.causes.signatures import Sighting
from bot.core.analysis import Link, Role
from bot.core.changes import Risk
from bot.core.kinds import SECRET
from bot.core.objects import map_at, text_at
from bot.core.wording import clip
from bot.fixes.plans import delete, edit, plan
from bot.systems.ansible.conditions import mended, nudge
from bot.systems.ansible.group import missing_members
from bot.systems.ansible.kinds import GROUP, HOST
from bot.systems.ansible.playbook import playbook_of, setting_fix


async def dangling_member(seen: Sighting) -> Cause:
    """The inventory holds every group of the namespace, whether or not the playbook uses it."""
    _, job, reader = seen.it
    ref = GROUP.ref(seen("group"), job.namespace)
    wanted = (HOST if seen("sort") == "host" else GROUP).ref(seen("member"), job.namespace)
    group = await reader.get(ref)
    if group.absent or (group.obj and not await missing_members(group.obj, reader)):
        return mended(f"{ref.brief} no longer lists a missing member", job, reader.now)
    cause, effect = seen.cause(wanted=wanted), "That stops every run in the namespace"
    links = [Link(ref, Role.DEPENDENCY)]
    return cause._replace(problem=f"{cause.problem}. {effect}", blame=wanted, links=links, outage=f"{effect}.")


async def no_host_keys(seen: Sighting) -> Cause:
    _, job, reader = seen.it
    secret, host = SECRET.ref(seen("secret"), job.namespace), HOST.ref(seen("host"), job.namespace)
    read = await reader.get(secret)
    if read.absent or "host_keys" in map_at(read.obj, "keys"):
        return mended(f"{secret.brief} has been replaced or deleted", job, reader.now)
    cause = seen.cause()
    rescan = plan(cause.fixes[0].text, Risk.DESTRUCTIVE, delete(secret), nudge(host, reader.now))
    return cause._replace(blame=secret, fixes=[rescan])


async def no_playbook(seen: Sighting) -> Cause:
    job, ref, reader = seen.it
    if (await reader.get(playbook := playbook_of(job))).obj:
        return mended(f"{playbook.brief} exists now", ref, reader.now)
    return seen.cause(playbook=playbook)._replace(blame=playbook)


def bad_schedule(seen: Sighting) -> Cause:
    job, ref, reader = seen.it
    schedule, rejected = text_at(job, "spec.schedule"), seen("value")
    if rejected != schedule and "\\" not in rejected:
        return mended(f'the schedule has been changed to "{clip(schedule, 60)}"', ref, reader.now)
    why, parts = clip((seen("why") or "it is empty").partition(": [")[0].rstrip("]"), 120), schedule.split()
    fix = setting_fix(ref, "spec.schedule", "five fields: minute, hour, day of month, month and day of week")
    if re.match(r"(?:CRON_)?TZ=", schedule):
        why = "a time zone cannot be part of it"
        fix = setting_fix(ref, "spec.schedule", "five fields, with the hour in the control plane's zone, usually UTC")
    elif "fields" in why:
        why = f"it has {len(parts)} fields, and a cron schedule takes 5"
        if len(parts) in (6, 7):
            shorter = " ".join(parts[1:6])
            intent = f'If the first field means seconds, use "{shorter}"'
            fix = edit(ref, intent, {"spec": {"schedule": shorter}}, Risk.SAFE)
    return seen.cause(schedule=clip(schedule, 60), why=why)._replace(fixes=[fix])
