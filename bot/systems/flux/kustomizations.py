"""A Kustomization: building, decrypting, applying, and the health check."""

import re
from collections import Counter
from dataclasses import replace

from bot.causes.cause import already_fixed
from bot.causes.credentials import unmet
from bot.causes.deployed import lost, two_owners
from bot.causes.manifests import Delivery, explain_delivery, in_source
from bot.causes.messages import captured
from bot.causes.missing import content_of, keys_of
from bot.causes.nearby import missing_or_elsewhere
from bot.causes.transfer import Transfer, explain_transfer
from bot.core.analysis import Analysis
from bot.core.changes import Input, Risk
from bot.core.findings import Evidence, Finding, about
from bot.core.kinds import SECRET
from bot.core.objects import Condition, Obj, condition_of, map_at, maps_at, text_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import listed, near_matches
from bot.fixes.plans import ask_for, edit, holding, nested, nudge, plan
from bot.inspection.inventory import is_remote, link_to, listed_in, named_in
from bot.inspection.references import Reference
from bot.inspection.reports import Report, message_of, times_seen, with_reason
from bot.systems.flux.kinds import KUSTOMIZATION, RELEASE, REQUESTED
from bot.systems.flux.lifecycle import in_progress
from bot.systems.flux.references import destination_of, origin_of
from bot.systems.flux.tenants import with_tenant_rights
from bot.systems.flux.values import holders_in

_KEY_ENDINGS = (".agekey", ".asc", "sops.")
_FIGHTS_OFTEN = 3


async def analyze_kustomization(obj: Obj, reader: Reader) -> Analysis:
    ref, ready = Ref.of(obj), condition_of(obj, "Ready")
    if ready.true:
        again = plan(f"Have {ref.brief} apply its manifests now.", Risk.SAFE, nudge(ref, reader.now, REQUESTED))
        gone = await lost(obj, listed_in(obj), reader, again, "until its next run brings that back")
        return Analysis(findings=[*gone, *await _rivals(obj, reader)])
    if (error := await _error(obj, ready, reader)) is None:
        return Analysis(findings=[in_progress(obj, ready)])
    if "health check failed" in error.message or ready.reason == "HealthCheckFailed":
        return await _unhealthy(obj, error, reader)
    if found := await _unsubstituted(obj, error, reader) or await _undecrypted(obj, error, reader):
        return Analysis(findings=[found.extended(evidence=[error.evidence])])
    here, source = None if is_remote(obj) else reader, await origin_of(obj, reader)
    delivery = Delivery(obj, here, destination_of(obj), source, "spec.path", namespace_field="spec.targetNamespace")
    lead = f"{ref.brief} cannot {'apply' if ready.reason == 'ReconciliationFailed' else 'build'} its manifests"
    if cause := await explain_delivery(error.message, delivery) or explain_transfer(error.message, Transfer()):
        return (await with_tenant_rights(cause, obj, error.message, reader)).analysis(ref, lead, error.evidence)
    fix = in_source("Mend what the message reports", delivery.source)
    return Analysis(findings=[error.unrecognised("flux.unrecognised", ref, lead, fix)])


async def _error(obj: Obj, ready: Condition, reader: Reader) -> Report | None:
    """Each retry sets Ready to Unknown, for as long as its health check lasts."""
    if ready.false:
        return Report.of_condition(obj, ready)
    last = next(iter(maps_at(obj, "status.history")), {})
    status = text_at(last, "lastReconciledStatus")
    is_same = text_at(last, "metadata.revision") == text_at(obj, "status.lastAttemptedRevision")
    if status in ("", "ReconciliationSucceeded") or not is_same:
        return None
    said = "health check failed" if status == "HealthCheckFailed" else status
    recorded = Report(said, Evidence.at(obj, "status.history", status))
    return next((Report.of_event(obj, event) for event in with_reason(await reader.events(obj), status)), recorded)


async def _unhealthy(obj: Obj, error: Report, reader: Reader) -> Analysis:
    ref, awaited = Ref.of(obj), [] if is_remote(obj) else await named_in(error.message, reader)
    found = error.unrecognised("flux.health-check-failed", ref, f"{ref.brief} is applied, but not healthy")
    analysis = Analysis(findings=[replace(found, symptom=True, recognised=True)], links=[*map(link_to, awaited)])
    for index, check in enumerate(maps_at(obj, "spec.healthChecks")):
        wanted = next((one for one in awaited if (one.kind, one.name) == (check.get("kind"), check.get("name"))), None)
        if wanted and (await reader.get(wanted)).absent:
            path, effect = f"spec.healthChecks[{index}]", f"the health check of {ref.brief} never passes"
            analysis.findings.append(await missing_or_elsewhere(reader, found.rule, wanted, obj, path, effect))
    if awaited and len(analysis.findings) == 1:
        analysis.if_recovered = already_fixed("what it waited for is healthy now").finding(ref, "", error.evidence)
    return analysis


async def _unsubstituted(obj: Obj, error: Report, reader: Reader) -> Finding | None:
    if "post build failed" not in error.message:
        return None
    ref, needs = Ref.of(obj), holders_in(obj, "spec.postBuild.substituteFrom")
    if found := await unmet(obj, needs, error.message, reader, f"{ref.brief} cannot fill in its variables"):
        return found
    if not (name := captured(r'variable not set[^:]{0,30}: "(\w{1,200})"', error.message)):
        return None
    holders = [(await reader.get(need.ref, optional=True)).obj for need in needs]
    known = [*map_at(obj, "spec.postBuild.substitute"), *(key for holder in holders for key in keys_of(holder))]
    blank = Input("VALUE", f"The value of {name}")
    fix = ask_for(ref, f"Give {name} a value", f"spec.postBuild.substitute.{name}", blank, Risk.SAFE)
    found = about(obj, "flux.variable-unset", f"cannot build: the variable {name} is not set", [], fix)
    return found.extended("".join(f"Did you mean {other}?" for other in near_matches(name, known, 1)))


async def _undecrypted(obj: Obj, error: Report, reader: Reader) -> Finding | None:
    ref, rule, name = Ref.of(obj), "flux.undecrypted", text_at(obj, "spec.decryption.secretRef.name")
    if "is SOPS encrypted" in error.message:
        likely = [name for name in await reader.names(SECRET, ref.namespace) if re.search("sops|age|gpg", name)]
        blank = Input.among("SECRET", "The Secret that holds the key", likely)
        body = nested("spec.decryption", {"provider": "sops", "secretRef": {"name": blank.blank}})
        fix = edit(ref, "Turn on decryption", body, Risk.SAFE, [blank])
        return about(obj, rule, "holds a file that is encrypted with SOPS, but has no spec.decryption", [], fix)
    if not (name and re.search("decrypt|sops", error.message)):
        return None
    secret, key = (
        SECRET.ref(name, ref.namespace),
        "age.agekey" if " age1" in error.message or "age " in error.message else "sops.asc",
    )
    needs = [Reference(secret, "spec.decryption.secretRef.name", key)]
    read = await reader.get(secret, optional=True)
    if not read.obj and (found := await unmet(obj, needs, error.message, reader, f"{ref.brief} cannot decrypt")):
        return found
    present, value = sorted(keys_of(read.obj)), content_of(secret, key)
    recipient = captured(r"\b(age1\w{12})", error.message)
    why = f"no key in {secret.brief} fits" + f" the recipient {recipient}…" * bool(recipient)
    if not any(ending in one for one in present for ending in _KEY_ENDINGS):
        has = f"has only {listed(present)}" if present else "may have none"
        why = f"Flux reads only keys whose names end in .agekey or .asc, and {secret.brief} {has}"
    key = next(one for one in (key, f"second.{key.rpartition('.')[2]}") if one not in present or one != key)
    fix = edit(secret, f"Put the private key under {key}", holding(secret, {key: value.blank}), Risk.SAFE, [value])
    return Finding(rule, secret, f"{ref.brief} cannot decrypt its files: {why}.", [], [fix])


async def _rivals(obj: Obj, reader: Reader) -> list[Finding]:
    """Both stay Ready. Only an object that it has to set back again and again gives that away."""
    ref, counts = Ref.of(obj), Counter[str]()
    events = with_reason(await reader.events(obj), "Progressing") if listed_in(obj) else []
    for event in events:
        counts.update(dict.fromkeys(re.findall(r"(?m)^(\S+) configured$", message_of(event)), times_seen(event)))
    contested = await named_in(" ".join(name for name, count in counts.items() if count >= _FIGHTS_OFTEN), reader)
    for kind in (KUSTOMIZATION, RELEASE) if contested else ():
        for other in (await reader.list(kind, optional=True)).items:
            shared = [one for one in contested if one in listed_in(other) and one in listed_in(obj)]
            if shared and Ref.of(other) != ref and not is_remote(other):
                sources = [await origin_of(one, reader) for one in (obj, other)]
                said = next(event for event in events if shared[0].name in message_of(event))
                return [two_owners(shared[0], ref, Ref.of(other), sources, Evidence.of_event(obj, said))]
    return []
