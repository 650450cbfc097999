"""An Ingress or a Gateway that asks for a certificate by an annotation, and has no Certificate."""

import re
from collections.abc import Mapping

from bot.core.changes import Risk
from bot.core.findings import Evidence, Finding, Fix
from bot.core.kinds import SECRET
from bot.core.objects import Obj, annotations_of
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.wording import listed
from bot.fixes.plans import edit, nested
from bot.inspection.reports import message_of, with_reason
from bot.systems.certmanager.kinds import CERTIFICATE, CLUSTER_ISSUER, ISSUER
from bot.systems.certmanager.lifecycle import LIFECYCLE

ANNOTATIONS = {ISSUER.kind: "cert-manager.io/issuer", CLUSTER_ISSUER.kind: "cert-manager.io/cluster-issuer"}
_ASKING = r"cert-?manager.*issuer$|^kubernetes\.io/tls-acme$"


async def uncertified(finding: Finding, reader: Reader) -> Finding | None:
    """For a missing TLS Secret that no Certificate is there to write."""
    lack = finding.lack
    if not (lack and lack.holder and lack.holder.key == SECRET.key and lack.user.kind in ("Ingress", "Gateway")):
        return None
    obj = (await reader.get(lack.user, optional=True)).obj or {}
    asked = {key: value for key, value in annotations_of(obj).items() if re.search(_ASKING, key)}
    if not asked:
        return None
    why, fix = await _why(obj, asked, reader)
    summary = f"No Certificate is made for {lack.holder.brief} of {lack.user.brief}: {why}."
    evidence = [Evidence.at(obj, "annotations", listed(asked)), *finding.evidence]
    return Finding("certmanager.no-certificate", lack.user, summary, evidence, [fix])


async def _why(obj: Obj, asked: Mapping[str, str], reader: Reader) -> tuple[str, Fix]:
    ref, known = Ref.of(obj), [key for key in asked if key in ANNOTATIONS.values()]
    named = [key for key in asked if key.endswith("issuer")]
    if len(known) > 1 or (named and not known):
        is_local = (await reader.get(ISSUER.ref(asked[named[0]], ref.namespace), optional=True)).obj
        key = ANNOTATIONS[ISSUER.kind if is_local else CLUSTER_ISSUER.kind]
        body = nested("metadata.annotations", dict.fromkeys(named) | {key: asked.get(key, asked[named[0]])})
        why = (
            "it has both the issuer and the cluster-issuer annotation"
            if known
            else f"cert-manager does not know the annotation {named[0]}"
        )
        return why, edit(ref, f"Keep only the annotation {key}", body, Risk.SAFE)
    if await reader.serves(*CERTIFICATE.key) is False:
        return "cert-manager is not installed", Fix("Install cert-manager.")
    controller = await LIFECYCLE.controller(obj, reader)
    if refusals := with_reason(await reader.events(obj), "BadConfig"):
        return message_of(refusals[0]), edit(ref, "Correct what cert-manager refuses")
    if controller.is_down or controller.absent:
        return "cert-manager is not running", controller.read_log
    if ref.kind == "Gateway" and controller.flag("enable-gateway-api") == "":
        return "cert-manager may run without --enable-gateway-api", Fix("Turn on its Gateway API support.")
    return "cert-manager has not taken it up", controller.read_log
