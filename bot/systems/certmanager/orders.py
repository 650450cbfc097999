"""A CertificateRequest, and the Order that it places with an ACME server."""

import re
import shlex
from dataclasses import replace
from datetime import timedelta

from bot.core.analysis import Analysis
from bot.core.changes import Risk
from bot.core.findings import Evidence, Finding, Fix, Verdict, about
from bot.core.objects import (
    Obj,
    condition_of,
    created_at,
    labels_of,
    map_at,
    maps_at,
    name_of,
    namespace_of,
    text_at,
    texts_at,
)
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.selectors import Selector
from bot.core.wording import duration, listed
from bot.fixes.plans import appending, delete, edit, nested, plan
from bot.inspection import patience
from bot.inspection.reports import Report, warnings, with_reason
from bot.systems.certmanager.chain import certificate_of, issuer_of, owned
from bot.systems.certmanager.errors import explained
from bot.systems.certmanager.issuers import check_issuer
from bot.systems.certmanager.kinds import CHALLENGE, CLUSTER_ISSUER, ISSUER, ORDER
from bot.systems.certmanager.lifecycle import LIFECYCLE

_FINAL = ("errored", "invalid", "expired")


async def analyze_request(obj: Obj, reader: Reader) -> Analysis:
    ref, ready, denied = Ref.of(obj), condition_of(obj, "Ready"), condition_of(obj, "Denied")
    if ready.true:
        return Analysis()
    if denied.true:
        text = (
            "Have the approver's policy allow it, or ask for what it allows. Then delete the request, to get a new one."
        )
        fix, evidence = plan(text, Risk.SAFE, delete(ref)), [Evidence.of_condition(obj, denied)]
        found = about(obj, "certmanager.request-denied", "was denied", evidence, fix, quote=denied.message)
        return Analysis(note="denied", findings=[found])
    analysis, orders = await check_issuer(obj, reader), await owned(obj, ORDER, reader)
    analysis.note, analysis.state = ready.reason, Verdict.PROGRESSING
    analysis.adopt(orders._replace(items=orders.items[:1]), named=False)
    invalid, waited = condition_of(obj, "InvalidRequest"), patience.elapsed(created_at(obj), reader.now)
    is_waiting = re.search("^Waiting on|^Created Order|^Referenced|^$", ready.message) and ready.reason != "Failed"
    if analysis.findings or orders.items:
        return analysis
    if invalid.true or not is_waiting:
        error = Report.of_condition(obj, invalid if invalid.true else ready)
        said = await explained(error, obj, f"{ref.brief} is not signed", reader)
        analysis.findings, analysis.links = said.findings, [*analysis.links, *said.links]
    elif not condition_of(obj, "Approved").true and not ready.status and waited > timedelta(seconds=30):
        approve = Fix(
            "Have a policy cover it, or approve it.", shlex.join(["cmctl", "-n", ref.namespace, "approve", ref.name])
        )
        says = f"has waited {duration(waited)} for approval: nothing has approved or denied it"
        evidence = [Evidence.at(obj, "condition Approved", "not set")]
        analysis.findings = [about(obj, "certmanager.unapproved", says, evidence, approve)]
    return analysis


async def analyze_order(obj: Obj, reader: Reader) -> Analysis:
    ref, state, reason = Ref.of(obj), text_at(obj, "status.state"), text_at(obj, "status.reason")
    if state == "valid":
        return Analysis()
    listing = await owned(obj, CHALLENGE, reader)
    open_ones = [one for one in listing.items if text_at(one, "status.state") != "valid"]
    analysis = Analysis(Verdict.PROGRESSING, state).adopt(listing._replace(items=open_ones), named=False)
    errors = [Report(reason or state, Evidence.at(obj, "status.reason", reason or state))] if state in _FINAL else []
    if not (listing.items or errors):
        if found := await _unsolvable(obj, reader):
            return Analysis(note="no solver", findings=[found])
        errors = await (await LIFECYCLE.controller(obj, reader)).errors_about(obj, reader)
    if errors:
        said = await explained(
            errors[0], obj, f"{ref.brief} failed" if state else f"{ref.brief} cannot be placed", reader
        )
        analysis.findings = [replace(found, symptom=bool(open_ones)) for found in said.findings]
    return analysis


async def _unsolvable(obj: Obj, reader: Reader) -> Finding | None:
    """The Order stays pending with no reason, and the Event that says so expires."""
    issuer, names = (await reader.get(issuer_of(obj), optional=True)).obj, texts_at(obj, "spec.dnsNames")
    events = with_reason(warnings(await reader.events(obj)), "Solver")
    asker = await certificate_of(obj, reader)
    unfit = [name for name in names if issuer and not _fits(issuer, name, asker)]
    if not (events or (unfit and text_at(obj, "status.state") == "pending")):
        return None
    name, by = next(iter(unfit or names), "its names"), issuer_of(obj)
    says = f"has no solver whose selector matches {name}"
    if name.startswith("*.") and not any("dns01" in one for one in maps_at(issuer, "spec.acme.solvers")):
        says = f"has no DNS-01 solver, which the wildcard name {name} needs"
    fixes = [edit(by, f"Add a {'dns01 ' * name.startswith('*.')}solver for {name}")]
    usable = [one for one in maps_at(issuer, "spec.acme.solvers") if "dns01" in one or not name.startswith("*.")]
    if issuer and len(usable) == 1 and unfit:
        body_of_solver = appending(issuer, "spec.acme.solvers", usable[0] | {"selector": {"dnsNames": unfit}})
        fixes = [edit(by, f"Use its solver for {listed(unfit)} too", body_of_solver, Risk.SAFE)]
    lists = [await reader.list(kind, namespace_of(obj), optional=True) for kind in (ISSUER, CLUSTER_ISSUER)]
    able = [one for listing in lists for one in listing.items if all(_fits(one, name, asker) for name in names)]
    for other in able[:1] if asker else ():
        body = nested("spec.issuerRef", {"kind": other["kind"], "name": name_of(other)})
        fixes.insert(0, edit(Ref.of(asker), f"Use {Ref.of(other).brief}, which has such a solver,", body, Risk.SAFE))
    evidence = [*(Evidence.of_event(obj, event) for event in events[:1]), Evidence.at(obj, "spec.dnsNames", name)]
    return Finding("certmanager.no-solver", by, f"{by.brief} {says}, so nothing is issued.", evidence, fixes)


def _fits(issuer: Obj, name: str, certificate: Obj) -> bool:
    def matches(selector: Obj) -> bool:
        zones, names = texts_at(selector, "dnsZones"), texts_at(selector, "dnsNames")
        in_zone = not zones or any(f".{name}".endswith(f".{zone}") for zone in zones)
        labelled = not certificate or Selector.parse(selector).matches(labels_of(certificate))
        return in_zone and (not names or name in names) and labelled

    solvers = (one for one in maps_at(issuer, "spec.acme.solvers") if "dns01" in one or not name.startswith("*."))
    return any(matches(map_at(solver, "selector")) for solver in solvers)
