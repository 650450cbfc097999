"""A Gateway: its class, and each listener with its certificates."""

import re
from collections.abc import Sequence

from bot.causes.missing import TLS_KEYS, creation_fix, missing_object
from bot.core.analysis import Analysis, Link, Role
from bot.core.findings import Evidence, Finding
from bot.core.kinds import SECRET
from bot.core.objects import Condition, Obj, maps_at, text_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.inspection.children import servers_of
from bot.systems.gateway.conditions import faults_in, reported, ungranted
from bot.systems.gateway.kinds import GATEWAY_CLASS


async def analyze_gateway(obj: Obj, reader: Reader) -> Analysis:
    ref, wanted = Ref.of(obj), GATEWAY_CLASS.ref(text_at(obj, "spec.gatewayClassName"))
    if wanted.name and (await reader.get(wanted)).absent:
        effect = f"no controller takes up {ref.brief}"
        found = await missing_object(reader, "generic.reference-missing", wanted, obj, "spec.gatewayClassName", effect)
        return Analysis(findings=[found])
    analysis = Analysis(links=[Link(wanted, Role.DEPENDENCY), *await servers_of(obj, reader)])
    statuses, secrets = {text_at(one, "name"): one for one in maps_at(obj, "status.listeners")}, []
    complaints = [
        (one, f"has a listener {name} that does not serve")
        for name, status in statuses.items()
        for one in faults_in(status)[:1]
    ]
    for index, listener in enumerate(maps_at(obj, "spec.listeners")):
        faults = faults_in(statuses.get(text_at(listener, "name")))
        for number, stated in enumerate(maps_at(listener, "tls.certificateRefs")):
            if text_at(stated, "kind") in ("", SECRET.kind):
                secrets.append(SECRET.ref(text_at(stated, "name"), text_at(stated, "namespace") or ref.namespace))
                path = f"spec.listeners[{index}].tls.certificateRefs[{number}]"
                analysis.findings += await _certificate(obj, listener, secrets[-1], path, faults, reader)
    for condition, says in [*complaints, *((one, "is not ready") for one in faults_in(obj.get("status"))[:1])]:
        said = await reported(obj, condition, says, reader)
        analysis.findings += said.findings
        analysis.links += said.links
        analysis.note = analysis.note or condition.reason
    analysis.uses = secrets
    return analysis


async def _certificate(
    obj: Obj, listener: Obj, secret: Ref, path: str, faults: Sequence[Condition], reader: Reader
) -> list[Finding]:
    said = [Evidence.of_condition(obj, one) for one in faults[:1]]
    is_refused = any(one.reason == "RefNotPermitted" for one in faults)
    if found := await ungranted(obj, secret, path, reader, reported=is_refused):
        return [found.extended(evidence=said)]
    read = await reader.get(secret, optional=not faults)
    is_reported = any(
        one.reason == "InvalidCertificateRef" and re.search("not (?:found|exist)", one.message) for one in faults
    )
    if not (read.absent or (read.gap and is_reported)):
        return []
    effect = f"listener {text_at(listener, 'name')} of {Ref.of(obj).brief} has no certificate"
    creation = creation_fix(secret, TLS_KEYS)
    found = await missing_object(reader, "generic.reference-missing", secret, obj, f"{path}.name", effect, creation)
    return [found.extended(evidence=said)]
