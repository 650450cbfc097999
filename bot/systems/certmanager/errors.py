"""What an ACME server, a DNS provider or a signer says when it refuses."""

import re
from typing import NamedTuple

from bot.causes.cause import Cause
from bot.causes.credentials import key_references, renewal
from bot.causes.explain import explained_or_quoted
from bot.causes.messages import flattened
from bot.causes.signatures import Sighting, recognise
from bot.core.analysis import Analysis
from bot.core.changes import Input, Risk
from bot.core.findings import Finding
from bot.core.objects import Obj, map_at, text_at, texts_at
from bot.core.pastes import Cells, ErrorForm, PastedError, Pastes
from bot.core.reader import Reader
from bot.core.ref import Kind, Ref
from bot.core.wording import clip_middle, listed
from bot.fixes.plans import ask_for, edit, nested
from bot.inspection.reports import Report
from bot.systems.certmanager.chain import certificate_of, issuer_of
from bot.systems.certmanager.kinds import CERTIFICATE, CHALLENGE, NAMESPACES, REQUEST


class Asking(NamedTuple):
    """`it` to the signatures. Each is empty where it is not known."""

    certificate: Obj
    issuer: Obj


async def explained(error: Report, obj: Obj, lead: str, reader: Reader) -> Analysis:
    issuer = (await reader.get(issuer_of(obj), optional=True)).obj if map_at(obj, "spec.issuerRef") else obj
    asking = Asking(await certificate_of(obj, reader), issuer or {})
    if cause := recognise(__package__, ["issuance"], flattened(error.message), asking):
        return cause.analysis(Ref.of(obj), lead, error.evidence)
    return await explained_or_quoted(error, "certmanager.unrecognised", obj, lead, reader)


def bad_contact(seen: Sighting) -> Cause:
    email = text_at(seen.it.issuer, "spec.acme.email")
    return _ask_of_issuer(
        seen.cause(email=email or "address"), seen, "spec.acme.email", Input("EMAIL", "A real address")
    )


def unknown_profile(seen: Sighting) -> Cause:
    if not (issuer := seen.it.issuer):
        return seen.cause()
    fix = edit(Ref.of(issuer), "Remove spec.acme.profile", nested("spec.acme.profile", None), Risk.SAFE)
    return seen.cause()._replace(blame=Ref.of(issuer), fixes=[fix])


def _ask_of_issuer(cause: Cause, seen: Sighting, path: str, blank: Input) -> Cause:
    issuer = seen.it.issuer
    return (
        cause._replace(fixes=[ask_for(Ref.of(issuer), f"Correct {path}", path, blank, Risk.SAFE)]) if issuer else cause
    )


def rejected_names(seen: Sighting) -> Cause:
    certificate = seen.it.certificate
    names = texts_at(certificate, "spec.dnsNames")
    bad = [name for name in names if re.search(rf'["\s]{re.escape(name)}["\s\]]', seen.rest)]
    shown = listed(bad or re.findall(r'"([\w.*-]{1,253})"', seen.rest), 2) or "one of its names"
    cause, kept = seen.cause(names=shown), [name for name in names if name not in bad]
    if not (bad and kept):
        return cause
    body = nested("spec.dnsNames", kept)
    if text_at(certificate, "spec.commonName") in bad:
        body["spec"]["commonName"] = kept[0]
    warning = "A private name needs a Certificate of its own, from a CA issuer."
    fix = edit(Ref.of(certificate), f"Remove {shown} from the names", body, Risk.SAFE, warning=warning)
    return cause._replace(blame=Ref.of(certificate), fixes=[fix])


def unproven(seen: Sighting) -> Cause:
    return seen.cause(why=clip_middle(re.sub(r"acme-challenge/[\w-]+", "acme-challenge/…", seen("why")), 140))


def dns_login(seen: Sighting) -> Cause:
    issuer = seen.it.issuer
    needs = [need for need in key_references(issuer, "spec.acme.solvers", NAMESPACES[0]) if need.key]
    cause = seen.cause(
        login=f"the login in {listed((need.ref.brief for need in needs), 2)}" if needs else "the solver's login"
    )
    fixes = [renewal(need.ref, need.key, "that may change the zone's TXT records") for need in needs[:1]]
    return cause._replace(blame=Ref.of(issuer), fixes=fixes or cause.fixes) if issuer else cause


async def _explain(error: PastedError, reader: Reader) -> Finding | None:
    cause = "acme:error:" in error.text and recognise(__package__, ["issuance"], flattened(error.text), Asking({}, {}))
    return cause.finding(error.subject, error.lead) if cause else None


def _kind_of(cells: Cells) -> Kind | None:
    telling = {"SECRET READY": CERTIFICATE, "APPROVED DENIED": REQUEST, "STATE DOMAIN": CHALLENGE}
    return next((kind for columns, kind in telling.items() if {*columns.split()} <= cells.keys()), None)


PASTES = Pastes(
    [
        ErrorForm(
            r"Failed to (?:create|finalize) Order: |Error accepting authorization: ", "cert-manager", "certificates"
        )
    ],
    _explain,
    _kind_of,
)
