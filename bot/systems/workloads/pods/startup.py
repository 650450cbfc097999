"""Pods that have a node, but no containers yet: their volumes and their network."""

import re

from bot.causes.cause import Cause
from bot.causes.signatures import Sighting
from bot.core.changes import Risk
from bot.core.findings import Finding, Fix
from bot.core.kinds import DEPLOYMENT
from bot.core.objects import Obj, condition_of, event_time, text_at
from bot.core.quantities import amount
from bot.core.wording import kubectl, listed
from bot.fixes.plans import edit
from bot.inspection.reports import message_of, with_reason
from bot.systems.workloads.pods.memory import memory_limit, oom_killed
from bot.systems.workloads.pods.references import unmet_needs
from bot.systems.workloads.pods.state import claims_of, containers_of, is_too_low_to_start
from bot.systems.workloads.pods.subject import Subject


async def not_created(subject: Subject) -> list[Finding]:
    if condition_of(subject.pod, "PodReadyToStartContainers").true:
        return []
    events = _unresolved(subject)
    mounts = with_reason(events, "FailedMount", "FailedAttachVolume", "FailedMapVolume")
    if unmet := await unmet_needs(subject, subject.seen(*mounts)):
        return unmet
    if sandbox := with_reason(events, "FailedCreatePodSandBox", "NetworkNotReady"):
        return [_no_sandbox(subject, sandbox[0])]  # The sandbox comes after the volumes, so they are fine.
    # The kubelet's periodic "timed out waiting" only repeats that some volume is stuck.
    mounts.sort(key=lambda event: message_of(event).startswith("Unable to "))
    return [await _not_mounted(subject, event) for event in mounts[:1]]


def held_elsewhere(seen: Sighting) -> Cause:
    claims = listed((claim.name for claim in claims_of(seen.it.pod)), last="or")
    place = f"in use by Pod {seen('holder')} on" if seen("holder") else "attached to"
    cause = seen.cause(volume=f"claim {claims}" if claims else "it", place=place)
    look = Fix("If no other Pod uses it, see which node still holds it.", kubectl("", "get", "volumeattachments"))
    owner, one_at_a_time = seen.it.owner.ref, {"replicas": 1, "strategy": {"type": "Recreate", "rollingUpdate": None}}
    if owner.key != DEPLOYMENT.key:
        return cause._replace(fixes=[look])
    warning = "It is then down for a moment at each rollout."
    fix = edit(owner, cause.fixes[0].text, {"spec": one_at_a_time}, Risk.DISRUPTIVE, warning=warning)
    return cause._replace(fixes=[fix, look])


def driver_absent(seen: Sighting) -> Cause:
    return seen.cause().showing(kubectl("", "get", "csidrivers,csinodes"))


def _unresolved(subject: Subject) -> list[Obj]:
    """The Events since the kubelet last got a step further."""
    steps = subject.latest("Pulling", "Pulled", "Created", "Started")
    events = [event for event in subject.events if not steps or event_time(event) > event_time(steps[0])]
    if attached := with_reason(events, "SuccessfulAttachVolume"):
        stale = [old for old in with_reason(events, "FailedAttachVolume") if event_time(old) < event_time(attached[0])]
        return [event for event in events if event not in stale]
    return events


async def _not_mounted(subject: Subject, event: Obj) -> Finding:
    message, evidence = message_of(event), subject.seen(event)
    named = re.search(r'for volume "([^"]{1,253})" ?:? ?', message)
    verb = "attach" if text_at(event, "reason") == "FailedAttachVolume" else "mount"
    says = f"cannot {verb} {f'volume {named[1]}' if named else 'its volumes'}"
    reason = re.split(r"desc = |Output: ", message[named.end() :] if named else message)[-1]
    fix = subject.describe("Check the volume's settings, and the storage or driver behind it.")
    known = await subject.recognised("volume", message, says, evidence)
    return known or subject.finding("workloads.mount-fails", says, evidence, fix, quote=reason)


def _no_sandbox(subject: Subject, event: Obj) -> Finding:
    message, evidence = message_of(event), subject.seen(event)
    limited = [*filter(memory_limit, map(subject.within, containers_of(subject.pod)))]
    if limited and is_too_low_to_start(message):  # The sandbox lives within the containers' limits.
        return oom_killed(min(limited, key=lambda one: amount(memory_limit(one))), evidence)
    networking = re.search(r"(?i)network|cni", message)
    says = f"cannot start, because node {subject.node.name} cannot create its {'network ' * bool(networking)}sandbox"
    part = "network plugin (CNI), and whether it has free IP addresses" if networking else "container runtime"
    fix = Fix(f"Have the cluster's administrator check the node's {part}.", subject.node.kubectl("describe"))
    return subject.finding(
        "workloads.sandbox-fails", says, evidence, fix, quote=re.split(r'desc = |sandbox "\w+": ', message)[-1]
    )
