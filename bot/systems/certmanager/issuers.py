"""An issuer, and the reference that leads to it."""

import re

from bot.causes.credentials import key_references, unmet
from bot.causes.missing import TLS_KEYS, missing_object
from bot.causes.nearby import misplaced
from bot.core.analysis import Analysis, Link, Role
from bot.core.changes import Risk
from bot.core.findings import Evidence, Verdict, about
from bot.core.kinds import SECRET
from bot.core.objects import Obj, condition_of, map_at, namespace_of, text_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.fixes.plans import edit, nested, nudge
from bot.inspection.references import Reference
from bot.inspection.reports import Report
from bot.systems.certmanager.chain import certificate_of, issuer_of
from bot.systems.certmanager.errors import explained
from bot.systems.certmanager.kinds import CLUSTER_ISSUER, ISSUER, NAMESPACES
from bot.systems.certmanager.lifecycle import LIFECYCLE

_IN_USE = ("spec.acme.solvers", "spec.acme.externalAccountBinding", "spec.vault", "spec.venafi")


async def check_issuer(obj: Obj, reader: Reader) -> Analysis:
    """For a Certificate or a request. The reference is the Certificate's to change, since a request's is fixed."""
    wanted, asker = issuer_of(obj), await certificate_of(obj, reader) or obj
    effect, rule = f"{Ref.of(asker).brief} cannot be issued", "certmanager.issuer-missing"
    if not wanted.name or issuer_of(asker) != wanted:
        return Analysis()
    if wanted.key in (ISSUER.key, CLUSTER_ISSUER.key) and await _is_absent(wanted, obj, reader):
        sibling = ISSUER if wanted.key == CLUSTER_ISSUER.key else CLUSTER_ISSUER
        return Analysis(findings=[await misplaced(reader, rule, wanted, sibling, asker, "spec.issuerRef", effect)])
    if wanted.key not in (ISSUER.key, CLUSTER_ISSUER.key) and await reader.serves(*wanted.key) is False:
        says = f"names an issuer of the kind {wanted.kind} in the group {wanted.group}, which the cluster does not have"
        fix = edit(Ref.of(asker), "Install that issuer's controller, or correct the kind and group in issuerRef")
        for kind in (ISSUER, CLUSTER_ISSUER):
            if (await reader.get(kind.ref(wanted.name, wanted.namespace), optional=True)).obj:
                body = nested("spec.issuerRef", {"group": kind.group, "kind": kind.kind})
                fix = edit(Ref.of(asker), f"Name {kind.kind} {wanted.name} of {kind.group}", body, Risk.SAFE)
        return Analysis(
            findings=[about(asker, rule, says, [Evidence.at(asker, "spec.issuerRef", wanted.resource)], fix)]
        )
    if (await reader.get(wanted)).absent:
        return Analysis(findings=[await missing_object(reader, rule, wanted, asker, "spec.issuerRef.name", effect)])
    return Analysis(links=[Link(wanted, Role.DEPENDENCY)])


async def _is_absent(wanted: Ref, obj: Obj, reader: Reader) -> bool:
    read = await reader.get(wanted)
    return read.absent or bool(read.gap and re.match(r'Referenced "\w+" not found', condition_of(obj, "Ready").message))


async def analyze_issuer(obj: Obj, reader: Reader) -> Analysis:
    ref, ready = Ref.of(obj), condition_of(obj, "Ready")
    home = ref.namespace or await _cluster_resource_namespace(obj, reader)
    # A CA issuer stays Ready once its own certificate has expired.
    authority = [SECRET.ref(name, home)] if (name := text_at(obj, "spec.ca.secretName")) else []
    if not ready.false:
        state = Verdict.PROGRESSING if ready.status == "Unknown" else Verdict.HEALTHY
        return Analysis(state, uses=[secret for secret in authority if reader.permits(home)])
    error, view = Report.of_condition(obj, ready), reader if ref.namespace else reader.serving(obj)
    needs = [Reference(secret, "spec.ca.secretName", key) for secret in authority for key in TLS_KEYS]
    needs += [need for path in _IN_USE for need in key_references(obj, path, home)]
    if found := await unmet(obj, needs, error.message, view, f"{ref.brief} is not ready"):
        note = f"A ClusterIssuer reads Secrets only from {home}." * (not ref.namespace)
        analysis = Analysis(findings=[found.extended(note, evidence=[error.evidence])])
    else:
        analysis = await explained(error, obj, f"{ref.brief} is not ready", reader)
    analysis.note, analysis.retries = ready.reason, [nudge(ref, reader.now, "retry-at")]
    return analysis


async def _cluster_resource_namespace(obj: Obj, reader: Reader) -> str:
    if condition_of(obj, "Ready").true and not map_at(obj, "spec.ca"):
        return ""  # Nothing is looked up, so the controller need not be.
    controller = await LIFECYCLE.controller(obj, reader)
    flag, own = controller.flag("cluster-resource-namespace"), namespace_of(controller.workload or {}) or NAMESPACES[0]
    return own if flag is None or "$" in flag else flag or "kube-system"
