"""PersistentVolumeClaims that get no volume, lose it or cannot go."""

import asyncio
import re
from collections.abc import Sequence

from bot.core.analysis import Analysis, Link, Role
from bot.core.changes import Input, Risk
from bot.core.findings import Evidence, Finding, Fix, about
from bot.core.kinds import POD, STORAGE_CLASS
from bot.core.objects import Obj, annotations_of, condition_of, created_at, deleted_at, dig, name_of, text_at, texts_at
from bot.core.reader import Listing, Reader
from bot.core.ref import Ref
from bot.core.wording import duration, kubectl, listed, near_matches
from bot.fixes.plans import ask_for
from bot.inspection import patience
from bot.inspection.reports import message_of, warnings, with_reason
from bot.systems.workloads.findings import under_way
from bot.systems.workloads.lifecycle import is_stuck_deleting
from bot.systems.workloads.owner import Owner
from bot.systems.workloads.pods.state import claims_of, is_finished

_CLASS = "spec.storageClassName"
_DEFAULT = "storageclass.kubernetes.io/is-default-class"
_LATE = "WaitForFirstConsumer"
_LIST_VOLUMES = kubectl("", "get", "persistentvolumes")


async def analyze_claim(claim: Obj, reader: Reader) -> Analysis:
    phase = text_at(claim, "status.phase")
    if deleted_at(claim):
        return Analysis(note="Terminating", findings=await _still_used(claim, reader))
    if phase != "Pending":
        return Analysis(note=phase, findings=[_lost(claim)] if phase == "Lost" else [])
    classes, events = await asyncio.gather(reader.list(STORAGE_CLASS), reader.events(claim))
    if found := _class_fault(claim, classes, events) or _refused(claim, events):
        return Analysis(note=phase, findings=[found])
    storage_class = next((item for item in classes.items if name_of(item) == _class_name(claim)), {})
    binds_late = storage_class.get("volumeBindingMode") == _LATE or with_reason(events, _LATE)
    if binds_late and "volume.kubernetes.io/selected-node" not in annotations_of(claim):
        return await _awaiting_pod(claim, storage_class, reader)
    return Analysis(note=phase, findings=[_unprovisioned(claim, storage_class, events, reader)])


def _class_name(claim: Obj) -> str:
    return annotations_of(claim).get("volume.beta.kubernetes.io/storage-class") or text_at(claim, _CLASS)


def _class_fault(claim: Obj, classes: Listing, events: Sequence[Obj]) -> Finding | None:
    ref, name, names = Ref.of(claim), _class_name(claim), [name_of(item) for item in classes.items]
    if name in names or text_at(claim, "spec.volumeName"):
        return None
    said = [Evidence.of_event(claim, event) for event in with_reason(events, "ProvisioningFailed", "FailedBinding")[:1]]
    evidence = [*said, Evidence.at(claim, _CLASS, name or "not set")]
    on_offer = f"The cluster has {listed(names)}." if names else ""
    if name and (classes.complete or any(f'"{name}" not found' in item.text for item in said)):
        hint = next((f"Did you mean {similar}?" for similar in near_matches(name, names)), on_offer)
        summary = f"StorageClass {name} does not exist, so {ref.brief} gets no volume. {hint}"
        other = _class_blank(classes, name)
        fix = ask_for(ref, "Set storageClassName to a class that exists", _CLASS, other)
        fixes = Owner(claim).possible(fix), Fix("Or have that class created.")
        return Finding("workloads.storage-class-missing", STORAGE_CLASS.ref(name), summary, evidence, fixes)
    has_default = any(annotations_of(item).get(_DEFAULT) == "true" for item in classes.items)
    if dig(claim, _CLASS) is not None or name or has_default or not (classes.complete or said):
        return None
    intent = "Have a class marked as the default, or set storageClassName"
    fix = ask_for(ref, intent, _CLASS, _class_blank(classes), Risk.SAFE)
    says = "gets no volume: it names no StorageClass, and there is no default StorageClass"
    return about(claim, "workloads.no-default-storage-class", says, evidence, fix).extended(on_offer)


def _class_blank(classes: Listing, wrong: str = "") -> Input:
    blank = Input.among("CLASS", "The StorageClass to use", map(name_of, classes.items), wrong)
    usual = (name_of(item) for item in classes.items if annotations_of(item).get(_DEFAULT) == "true")
    return blank._replace(default=blank.default or next(usual, None))


def _refused(claim: Obj, events: Sequence[Obj]) -> Finding | None:
    """The provisioner's or the binder's own complaint. One about a missing class is out of date by now."""
    current = [event for event in warnings(events) if not re.match(r"storageclass\S* \S+ not found", message_of(event))]
    if not current:
        return None
    reason = re.split(r'desc = |with StorageClass "[^"]{1,253}": ', message_of(current[0]))[-1]
    says = "cannot get a volume provisioned" + (f" from StorageClass {name}" if (name := _class_name(claim)) else "")
    text = "Correct the claim or its StorageClass, or the storage behind it, as the message says."
    fix = Fix(text, Ref.of(claim).kubectl("describe"))
    return about(claim, "workloads.claim-unbound", says, [Evidence.of_event(claim, current[0])], fix, quote=reason)


async def _awaiting_pod(claim: Obj, storage_class: Obj, reader: Reader) -> Analysis:
    users = await _users(claim, reader)
    if any("persistent volumes to bind" in condition_of(pod, "PodScheduled").message for pod in users):
        return Analysis(note="Pending", findings=[_no_matching_volume(claim)])
    awaited = f"Pod {name_of(users[0])} to be scheduled" if users else "the first Pod that uses it"
    says = f"waits for {awaited}, as StorageClass {_class_name(claim)} binds late ({_LATE})"
    found = under_way(claim, says, [Evidence.at(storage_class, "volumeBindingMode")], symptom=True)
    return Analysis(note="Pending", findings=[found], links=[Link(Ref.of(pod), Role.DEPENDENCY) for pod in users[:1]])


def _unprovisioned(claim: Obj, storage_class: Obj, events: Sequence[Obj], reader: Reader) -> Finding:
    provisioner, waited = text_at(storage_class, "provisioner"), patience.elapsed(created_at(claim), reader.now)
    if provisioner == "kubernetes.io/no-provisioner" or dig(claim, _CLASS) == "" or text_at(claim, "spec.volumeName"):
        return _no_matching_volume(claim)
    evidence = [*(Evidence.of_event(claim, event) for event in events[:1]), Evidence.at(claim, "status.phase")]
    provisioner = provisioner or annotations_of(claim).get("volume.kubernetes.io/storage-provisioner", "")
    maker = f"provisioner {provisioner}" if provisioner else "its provisioner"
    if waited < patience.RECONCILE:
        return under_way(claim, f"waits for {maker} to create its volume", evidence)
    says = f"has been Pending for {duration(waited)}: {maker} has created no volume, and may not be running"
    fix = Fix("Check that the CSI driver is installed, and that its controller runs.", kubectl("", "get", "csidrivers"))
    return about(claim, "workloads.claim-unbound", says, evidence, fix)


def _no_matching_volume(claim: Obj) -> Finding:
    wants = dig(claim, "spec.resources.requests.storage"), *texts_at(claim, "spec.accessModes"), _class_name(claim)
    problem = "no free PersistentVolume matches it"
    if volume := text_at(claim, "spec.volumeName"):
        problem = f"PersistentVolume {volume} is missing, taken or unsuitable"
    says = f"({', '.join(str(one) for one in wants if one)}) is not bound: {problem}, and nothing provisions one"
    fix = Fix("Create a PersistentVolume that matches, or use a StorageClass that has a provisioner.", _LIST_VOLUMES)
    return about(claim, "workloads.claim-unbound", says, [Evidence.at(claim, "status.phase")], fix)


def _lost(claim: Obj) -> Finding:
    volume = f"PersistentVolume {text_at(claim, 'spec.volumeName')}"
    says = f"has lost its volume: {volume} was deleted, or bound to another claim"
    fix = Fix(f"If the disk still exists, create {volume} again for it. If not, restore a backup.", _LIST_VOLUMES)
    return about(claim, "workloads.volume-lost", says, [Evidence.at(claim, "status.phase")], fix)


async def _still_used(claim: Obj, reader: Reader) -> list[Finding]:
    protected = "kubernetes.io/pvc-protection" in texts_at(claim, "metadata.finalizers")
    if not protected or not is_stuck_deleting(claim, reader.now):
        return []
    users = listed(map(name_of, await _users(claim, reader)))
    says = f"is stuck terminating: {f'Pod {users}' if users else 'a Pod'} still uses it"
    text = "Remove the Pods that use it. Warning: the claim then goes, and its data may go too."
    fix = Fix(text, Ref.of(claim).kubectl("describe"))
    return [about(claim, "workloads.stuck-terminating", says, [Evidence.at(claim, "metadata.deletionTimestamp")], fix)]


async def _users(claim: Obj, reader: Reader) -> list[Obj]:
    pods = await reader.list(POD, Ref.of(claim).namespace, optional=True)
    return sorted((pod for pod in pods.items if Ref.of(claim) in claims_of(pod)), key=is_finished)
