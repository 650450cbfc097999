"""A Challenge: the proof of one name, which cert-manager checks itself before the ACME server does."""

import re
import shlex
from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.causes.messages import captured
from bot.core.analysis import Analysis
from bot.core.changes import Input, Risk
from bot.core.fieldpath import leaves
from bot.core.findings import Evidence, Finding, Fix, Verdict, about
from bot.core.kinds import INGRESS, INGRESS_CLASS, POD
from bot.core.objects import (
    Obj,
    annotations_of,
    created_at,
    dig,
    is_owned_by,
    map_at,
    maps_at,
    name_of,
    namespace_of,
    text_at,
)
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.core.selectors import Selector
from bot.core.wording import clip_middle, duration, listed
from bot.fixes.plans import ask_for, edit, nudge
from bot.inspection import patience
from bot.inspection.reports import Report
from bot.systems.certmanager.chain import issuer_of
from bot.systems.certmanager.errors import explained

# An ingress controller takes up a new route within seconds.
_ROUTING = timedelta(minutes=1)
_SOLVER = Selector.of({"acme.cert-manager.io/http01-solver": "true"})


async def analyze_challenge(obj: Obj, reader: Reader) -> Analysis:
    ref, state, reason = Ref.of(obj), text_at(obj, "status.state"), text_at(obj, "status.reason")
    if state == "valid":
        return Analysis()
    analysis = Analysis(Verdict.PROGRESSING, state)
    error = Report(reason, Evidence.at(obj, "status.reason"))
    if reason and not reason.startswith("Waiting for"):
        doing = "failed" if state != "pending" else f"cannot set up its {text_at(obj, 'spec.type')} solver"
        analysis = await explained(error, obj, f"The challenge for {text_at(obj, 'spec.dnsName')} {doing}", reader)
        analysis.retries = [nudge(ref, reader.now, "retry-at")] * (state == "pending")
    elif reason and text_at(obj, "spec.type").upper() == "DNS-01":
        analysis.findings = [_unpropagated(obj, error, reader.now)]
    elif reason:
        pods = await reader.list(POD, ref.namespace, _SOLVER)
        analysis.adopt(pods._replace(items=[pod for pod in pods.items if is_owned_by(pod, obj)]), named=False)
        analysis.findings = [await _unreached(obj, error, reader)]
    return analysis


def _unpropagated(obj: Obj, error: Report, now: datetime) -> Finding:
    record, waited = f"_acme-challenge.{text_at(obj, 'spec.dnsName')}", patience.elapsed(created_at(obj), now)
    is_error = "not yet propagated" not in error.message
    state = patience.overdue(waited, _ROUTING if is_error else patience.START)
    text = "Have the solver write to the public zone. With split DNS, set --dns01-recursive-nameservers."
    fix, says = Fix(text, shlex.join(["dig", "+short", "TXT", record])), f"does not find its DNS record {record}"
    quote = error.message.partition(": ")[2] * is_error
    return about(
        obj,
        "certmanager.record-unseen",
        f"{says} after {duration(waited)}",
        [error.evidence],
        fix,
        quote=quote,
        state=state,
    )


async def _unreached(obj: Obj, error: Report, reader: Reader) -> Finding:
    host, text, waited = text_at(obj, "spec.dnsName"), error.message, patience.elapsed(created_at(obj), reader.now)
    ingresses = (await reader.list(INGRESS, namespace_of(obj), optional=True)).items
    serving = [one for one in ingresses if host in (rule.get("host") for rule in maps_at(one, "spec.rules"))]
    addresses = [
        str(at)
        for one in serving
        for path, at in leaves(dig(one, "status.loadBalancer.ingress"))
        if path.endswith((".ip", ".hostname"))
    ]
    entrance, dialled = (
        listed(addresses, 1) or "the ingress controller",
        captured(r"dial tcp \[?([\da-f.:]+?)\]?:\d+: ", text),
    )
    point = Fix(
        f"Point the DNS record of {host} at {entrance}. cert-manager then goes on by itself.",
        shlex.join(["dig", "+short", host]),
    )

    def finding(rule: str, why: str, fix: Fix, state: Verdict = Verdict.FAILING) -> Finding:
        summary = f"{host} cannot be validated by HTTP-01: {why}."
        is_symptom = rule == "certmanager.self-check-failed"
        return Finding(rule, Ref.of(obj), summary, [error.evidence], [fix], state, is_symptom, key=host)

    if "no such host" in text:
        return finding("certmanager.name-unresolved", "it has no DNS record (no such host)", point)
    if found := await _wrong_class(obj, [one for one in serving if not is_owned_by(one, obj)], error, reader):
        return found
    how = "refuses connections" if "refused" in text else "does not answer"
    if dialled and addresses and dialled not in addresses and not any(re.search("[g-z]", at) for at in addresses):
        why = f"it resolves to {dialled}, which {how}, while its Ingress is at {entrance}"
        return finding("certmanager.name-points-elsewhere", why, point)
    status = captured(r"wrong status code '(\d{3})'", text)
    why = (
        f"the self-check gets HTTP {status}"
        if status
        else clip_middle(text.rpartition('": ')[2].removeprefix("Waiting for HTTP-01 challenge propagation: "), 150)
    )
    advice = (
        f"Let plain HTTP reach {host} on port 80, from the cluster and from outside, with no login before that path."
    )
    curl = shlex.join(["curl", "-i", f"http://{host}/.well-known/acme-challenge/test"])
    state = patience.overdue(waited, patience.RECONCILE if status in ("502", "503") else _ROUTING)
    return finding("certmanager.self-check-failed", why, Fix(advice, curl), state)


async def _wrong_class(obj: Obj, sites: Sequence[Obj], error: Report, reader: Reader) -> Finding | None:
    """Nothing routes the challenge if the solver's Ingress goes to another controller than the site's, or to none."""
    solver, issuer = map_at(obj, "spec.solver.http01"), issuer_of(obj)
    wanted = text_at(solver, "ingress.ingressClassName") or text_at(solver, "ingress.class")
    if "'404'" not in error.message or "ingress" not in solver or text_at(solver, "ingress.name"):
        return None
    listing = await reader.list(INGRESS_CLASS, optional=True)
    names, used = (
        [*map(name_of, listing.items)],
        [*filter(None, (text_at(one, "spec.ingressClassName") for one in sites))],
    )
    has_default = any(
        annotations_of(one).get("ingressclass.kubernetes.io/is-default-class") == "true" for one in listing.items
    )
    is_served = wanted in names if wanted else has_default
    if (
        wanted in used
        or not (used or names)
        or (is_served and not (wanted and used))
        or not (listing.complete or (wanted and used))
    ):
        return None
    asks = f"of class {wanted}" if wanted else "with no class"
    beside = f"the site is served by class {used[0]}" if used else f"the cluster has only {listed(names)}"
    summary = f"The solver of {issuer.brief} makes Ingresses {asks}, but {beside}, so the challenge gets 404."
    solvers = maps_at((await reader.get(issuer, optional=True)).obj, "spec.acme.solvers")
    index = next((n for n, one in enumerate(solvers) if map_at(one, "http01") == solver), None)
    blank, field = (
        Input.among("CLASS", "The IngressClass that serves the site", used or names, wanted),
        "class" if text_at(solver, "ingress.class") else "ingressClassName",
    )
    intent = f"Set the solver's {field} to {blank.default or 'that of the site'}"
    path = f"spec.acme.solvers[{index}].http01.ingress.{field}"
    fix = edit(issuer, intent) if index is None else ask_for(issuer, intent, path, blank, Risk.SAFE)
    evidence = [error.evidence, Evidence.at(obj, f"spec.solver.http01.ingress.{field}", wanted or "not set")]
    return Finding("certmanager.solver-class", issuer, summary, evidence, [fix])
