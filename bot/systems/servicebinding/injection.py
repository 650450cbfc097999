"""A binding that says Ready, although something has taken its Secret out of the workload again."""

import asyncio
from collections.abc import Sequence

from bot.core.changes import Risk
from bot.core.fieldpath import leaves
from bot.core.findings import Evidence, Finding
from bot.core.objects import Obj, condition_of, dig, map_at, maps_at, text_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.fixes.plans import edit, nested
from bot.inspection.lifecycle import observed_before
from bot.systems.servicebinding.binding import Binding
from bot.systems.servicebinding.kinds import OPERATOR_BINDING, SPEC_BINDING
from bot.timeline.writers import writer_of


def stripped(binding: Binding) -> Finding | None:
    """The operator injects once, and a deployer that applies the whole manifest undoes that."""
    obj, workload = binding.obj, binding.workload.obj
    secret = text_at(obj, "status.secret") or text_at(obj, "status.binding.name")
    if not (secret and workload and condition_of(obj, "Ready").true) or observed_before(obj):
        return None
    containers = maps_at(workload, "spec.template.spec.containers")
    is_custom = map_at(obj, "spec.application.bindingPath")
    if not containers or is_custom or any(value == secret for _, value in leaves(workload["spec"])):
        return None
    ref, write = Ref.of(workload), writer_of(workload, binding.reader, "spec.template")
    summary = (
        f"{write.manager if write else 'A write'} has removed from {ref.brief} what {binding.ref.brief} injected, "
        f"so its new Pods get no Secret {secret}. The binding still says Ready."
    )
    field, body = _injection(binding, containers, secret)
    keep = f"The Secret's name changes with its data, so better keep {field} with a kapp rebase rule or the like."
    fix = edit(
        ref, f"Put {field} for Secret {secret} back", nested("spec.template.spec", body), Risk.DISRUPTIVE, warning=keep
    )
    evidence = [
        Evidence.at(obj, "status.secret", secret),
        Evidence.at(workload, "spec.template", f"does not name {secret}"),
    ]
    return Finding("servicebinding.injection-removed", binding.ref, summary, evidence, [fix])


async def lost_injection(finding: Finding, reader: Reader) -> Finding | None:
    """For a workload that crashes: whether a binding of it has been stripped."""
    if not finding.lack or finding.lack.holder:
        return None
    user, served = finding.lack.user, {kind.key for kind in await reader.kinds()}
    lists = (
        reader.list(kind, user.namespace, optional=True)
        for kind in (OPERATOR_BINDING, SPEC_BINDING)
        if kind.key in served
    )
    for obj in (obj for listing in await asyncio.gather(*lists) for obj in listing.items):
        binding = await Binding.read(obj, reader)
        if Ref.of(binding.workload.obj or {}) == user and (found := stripped(binding)):
            effect = f"They crash without {finding.lack.key}." if finding.lack.key else "They crash."
            return found.extended(effect, evidence=finding.evidence, fixes=finding.fixes[-1:])
    return None


def _injection(binding: Binding, containers: Sequence[Obj], secret: str) -> tuple[str, Obj]:
    """Its field, and a patch of the Pod's spec."""
    if dig(binding.obj, "spec.bindAsFiles") is False:
        source = {"secretRef": {"name": secret}}
        return "envFrom", {
            "containers": [{"name": one["name"], "envFrom": [*maps_at(one, "envFrom"), source]} for one in containers]
        }
    name = text_at(binding.obj, "spec.name") or binding.ref.name
    mounted = {
        "env": [{"name": "SERVICE_BINDING_ROOT", "value": "/bindings"}],
        "volumeMounts": [{"name": name, "mountPath": f"/bindings/{name}"}],
    }
    volume = {"name": name, "secret": {"secretName": secret}}
    return "the volume", {"volumes": [volume], "containers": [{"name": one["name"], **mounted} for one in containers]}
