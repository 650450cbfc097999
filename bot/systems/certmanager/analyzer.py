"""Each kind's analyzer, with its fixes moved to the Ingress or Gateway that a Certificate is made from."""

from dataclasses import replace

from bot.core.analysis import Analysis, Analyzer
from bot.core.changes import Op
from bot.core.fieldpath import leaves
from bot.core.findings import Fix
from bot.core.objects import Obj, annotations_of, deleted_at, dig, map_at, text_at, texts_at
from bot.core.reader import Reader
from bot.core.ref import Ref, controller_of
from bot.fixes.plans import edit, nested, removing
from bot.systems.certmanager.annotations import ANNOTATIONS
from bot.systems.certmanager.certificates import analyze_certificate
from bot.systems.certmanager.chain import certificate_of
from bot.systems.certmanager.challenges import analyze_challenge
from bot.systems.certmanager.issuers import analyze_issuer
from bot.systems.certmanager.kinds import CERTIFICATE, CHALLENGE, ISSUER, ORDER, REQUEST
from bot.systems.certmanager.orders import analyze_order, analyze_request

_ANALYZERS: dict[str, Analyzer] = {
    CERTIFICATE.kind: analyze_certificate,
    REQUEST.kind: analyze_request,
    ORDER.kind: analyze_order,
    CHALLENGE.kind: analyze_challenge,
}


async def analyze(obj: Obj, reader: Reader) -> Analysis:
    if deleted_at(obj):
        return Analysis()
    analysis = await _ANALYZERS.get(obj["kind"], analyze_issuer)(obj, reader)
    certificate = await certificate_of(obj, reader) if analysis.findings else {}
    if (maker := controller_of(certificate)) and maker.kind in ("Ingress", "Gateway"):
        source = (await reader.get(maker, optional=True)).obj or maker.stub
        analysis.findings = [
            replace(found, fixes=[_in_maker(fix, certificate, source) for fix in found.fixes])
            for found in analysis.findings
        ]
    return analysis


def _in_maker(fix: Fix, certificate: Obj, maker: Obj) -> Fix:
    """cert-manager undoes an edit of such a Certificate."""
    ref, undone = Ref.of(maker), f"An edit of {Ref.of(certificate).brief} would be undone."
    if [(one.op, one.target) for one in fix.changes] != [(Op.PATCH, Ref.of(certificate))]:
        return fix
    change = fix.changes[0]
    if issuer := map_at(change.body, "spec.issuerRef"):
        issuer = map_at(certificate, "spec.issuerRef") | issuer
        key = ANNOTATIONS.get(text_at(issuer, "kind"), ANNOTATIONS[ISSUER.kind])
        old = dict.fromkeys(name for name in ANNOTATIONS.values() if name in annotations_of(maker))
        body = nested("metadata.annotations", old | {key: issuer["name"]})
        return edit(ref, f"Set the annotation {key} to {issuer['name']}", body, fix.risk, fix.inputs, undone)
    names = {*texts_at(certificate, "spec.dnsNames")} - {*texts_at(change.body, "spec.dnsNames")}
    hosts = [path for path, host in leaves(dig(maker, "spec.tls"), "spec.tls") if ".hosts[" in path and host in names]
    body_of_hosts = removing(*hosts) if hosts and "dnsNames" in map_at(change.body, "spec") else None
    return edit(ref, change.intent, body_of_hosts, fix.risk, warning=undone)
