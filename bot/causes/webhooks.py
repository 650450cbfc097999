"""An admission or conversion webhook that the API server cannot call."""

import asyncio
import re

from bot.causes.cause import Cause, already_fixed
from bot.causes.messages import captured
from bot.causes.signatures import Sighting, recognise
from bot.core.analysis import Link, Role
from bot.core.changes import Risk
from bot.core.fieldpath import pointer
from bot.core.findings import Fix
from bot.core.kinds import CRD, MUTATING_WEBHOOKS, SERVICE, VALIDATING_WEBHOOKS
from bot.core.objects import Obj, map_at, maps_at, text_at
from bot.core.ref import Ref
from bot.core.wording import clip, kubectl
from bot.fixes.plans import delete, edit, plan, replacing
from bot.inspection.guessing import definition_of


async def admission(seen: Sighting) -> Cause:
    hook, reader = f"admission webhook {seen('name')}", seen.it.reader
    kinds = (VALIDATING_WEBHOOKS, MUTATING_WEBHOOKS) if reader else ()
    for listing in await asyncio.gather(*(reader.list(kind, optional=True) for kind in kinds)):
        for configuration in listing.items:
            for webhook in maps_at(configuration, "webhooks"):
                if webhook.get("name") == seen("name"):
                    cause = await _down(seen, hook, Ref.of(configuration), _service_of(webhook))
                    return _with_bypass(cause, configuration, webhook)
    return await _down(seen, hook, None, None)


def _with_bypass(cause: Cause, configuration: Obj, webhook: Obj) -> Cause:
    """With its Service gone, no wait brings it back."""
    if cause.outdated or not cause.problem.endswith("does not exist"):
        return cause
    path = f"webhooks[{maps_at(configuration, 'webhooks').index(webhook)}]"
    body = [{"op": "test", "path": pointer(f"{path}.name"), "value": webhook["name"]}]
    body += replacing(f"{path}.failurePolicy", "Ignore")
    warning = "Warning: until it is back, all that it should check is admitted unchecked, for every team."
    intent = f"Let requests pass without {webhook['name']}: set failurePolicy to Ignore"
    bypass = edit(Ref.of(configuration), intent, body, Risk.GRANTS_ACCESS, warning=warning)
    return cause._replace(fixes=[bypass, *cause.fixes])


async def conversion(seen: Sighting) -> Cause:
    reader, crd = seen.it.reader, None
    if reader:
        crd = (await definition_of(Ref(seen("group"), seen("kind"), "").stub, reader)).obj
    service = _service_of(map_at(crd, "spec.conversion.webhook"))
    return await _down(seen, f"the conversion webhook for {seen('kind')}", Ref.of(crd) if crd else None, service)


async def _down(seen: Sighting, hook: str, owner: Ref | None, declared: Ref | None) -> Cause:
    """`owner` is where the webhook is registered, and `declared` the Service that it names there."""
    call, reader = seen.rest.partition(" (reason: ")[0][:1000], seen.it.reader
    service, gone = declared or _service_in(call), bool(re.search(r'service "[^"]{1,63}" not found', call))
    if reader and service:
        # Anyone can put a Service's name in a message, so only a declared one is followed into the platform.
        read = await (reader.serving(seen.it.obj) if declared else reader).get(service)
        if read.obj and gone:
            return already_fixed(f"{service} of {hook} now exists")
        gone = gone or read.absent
    known = recognise("bot.causes", ["webhook-call"], call)
    fault = (
        "does not exist" if gone else known.problem if known else f"fails with {clip(call.rpartition(': ')[2], 100)}"
    )
    backend = service or captured(r'"https://([^/"]{1,260})', call) or "its server"
    untrusted = not gone and "x509: " in call
    fixes = _fixes(service, owner, gone=gone, untrusted=untrusted)
    cause = Cause(seen.signature.rule, f"{hook} is down: {backend} {fault}", fixes, hook, owner)
    if reader is None or service is None or untrusted:
        return cause
    links = [Link(service, Role.MACHINERY if declared else Role.DEPENDENCY)]
    return cause._replace(blame=service, links=links, outage=f"That is why {hook} ({service.brief}) is down.")


def _fixes(service: Ref | None, owner: Ref | None, *, gone: bool, untrusted: bool) -> list[Fix]:
    look = kubectl(service.namespace, "get", "pods,services,endpointslices") if service else ""
    if untrusted:
        intent = "Renew the webhook's serving certificate, and put its CA in the caBundle"
        return [edit(owner, intent) if owner else Fix(f"{intent}.", look)]
    if not gone:
        return [Fix("Bring the webhook's Pods back, and check that the API server can reach their port.", look)]
    fixes = [Fix("Reinstall what ran the webhook.", look)]
    if owner and owner.kind != CRD.kind:
        advice = f"If it is gone for good, delete {owner.brief}. Warning: that ends its checks for the whole cluster."
        fixes.append(plan(advice, Risk.DESTRUCTIVE, delete(owner)))
    return fixes


def _service_of(webhook: Obj) -> Ref | None:
    name = text_at(webhook, "clientConfig.service.name")
    return SERVICE.ref(name, text_at(webhook, "clientConfig.service.namespace")) if name else None


def _service_in(call: str) -> Ref | None:
    found = re.search(r"https://([\w-]{1,63})\.([\w-]{1,63})\.svc\b", call)
    return SERVICE.ref(found[1], found[2]) if found else None
