"""A ComparisonError: the source cannot be fetched or rendered, or a part of Argo CD is down."""

import re
from dataclasses import replace

from bot.causes.addresses import host_of, public, short
from bot.causes.cause import Cause
from bot.causes.credentials import renewal
from bot.causes.manifests import Delivery, explain_delivery, in_source
from bot.causes.messages import captured
from bot.causes.missing import keys_of
from bot.causes.transfer import Transfer, Via, explain_transfer
from bot.core.analysis import Analysis
from bot.core.changes import Input, Risk
from bot.core.findings import Finding
from bot.core.kinds import CONFIG_MAP, SECRET
from bot.core.objects import Obj, labels_of, maps_at, name_of, text_at
from bot.core.pastes import ErrorForm, Heading, PastedError, Pastes
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.fixes.plans import PASSWORD, USER, ask_for, create, edit, holding, nested, plan, set_field
from bot.inspection.inventory import is_remote
from bot.inspection.reports import Report
from bot.inspection.stages import blame_controller
from bot.inspection.words import words
from bot.systems.argocd.kinds import APPLICATION
from bot.systems.argocd.lifecycle import LIFECYCLE, REDIS, REPO_SERVER
from bot.systems.argocd.projects import project_of
from bot.systems.argocd.sources import destination_of, origin, setter, sources_of

_LABEL = "argocd.argoproj.io/secret-type"
_PARTS = {r"code = Unavailable|dial tcp \S+:8081": REPO_SERVER, r"dial tcp \S+:6379|(?i:redis:)|NOAUTH": REDIS}
_CA = Input("CA_FILE", "A PEM file with the certificate authority")


def _reason(message: str) -> str:
    """Helm's error quotes its whole command, with every value that was set."""
    return re.split(r"failed exit status \d+: (?:Error: )?|rpc error: code = \w+ desc = ", message)[-1]


async def unrendered(app: Obj, error: Report, reader: Reader) -> Analysis:
    ref, text = Ref.of(app), _reason(error.message)
    error = error._replace(
        evidence=replace(error.evidence, text=re.sub(r"--set(?:-\w+)? (\S+?)=\S+", r"--set \1=…", error.evidence.text))
    )
    for pattern, part in _PARTS.items():
        if re.search(pattern, error.message):
            analysis, effect = Analysis(), f"{ref.brief} cannot be compared with its source"
            found = error.unrecognised("argocd.unrecognised", ref, f"{ref.brief} cannot reach {part.name}", quote=text)
            blame_controller(analysis, found, await part.find(app, reader), LIFECYCLE, effect)
            return analysis
    sources, number = [*sources_of(app).items()], captured(r"for source (\d{1,3}) of", error.message)
    path, source = sources[min(int(number or 1), len(sources)) - 1]
    here = None if is_remote(app) else reader
    delivery = Delivery(app, here, destination_of(app), origin(source), f"{path}.path", setter(app, path))
    if cause := await explain_delivery(text, delivery):
        return cause.analysis(ref, f"{ref.brief} cannot render its source", error.evidence)
    is_live = "live state" in error.message or "cluster version" in error.message
    if cause := explain_transfer(text, Transfer() if is_live else _transfer(app, path, source)):
        cause = await _with_login(cause, app, source, reader) if cause.rule == "source.login" and not is_live else cause
        return cause.analysis(
            ref, f"{ref.brief} cannot {'read its cluster' if is_live else 'fetch its source'}", error.evidence
        )
    lead, fix = (
        f"{ref.brief} cannot be compared with its source",
        in_source("Mend what the message reports", origin(source)),
    )
    return Analysis(findings=[error.unrecognised("argocd.unrecognised", ref, lead, fix, quote=text)])


def _transfer(app: Obj, path: str, source: Obj) -> Transfer:
    ref, url, revision = Ref.of(app), text_at(source, "repoURL"), text_at(source, "targetRevision")
    earlier = [text_at(one, "source.targetRevision") for one in reversed(maps_at(app, "status.history"))]
    last = next((one for one in earlier[:1] if one not in ("", revision)), None)
    blank = Input("REVISION", "The branch, tag or chart version to follow", default=last)
    intent = "Set targetRevision to one that exists" + f", such as {last}, which it had before," * bool(last)
    certificates = CONFIG_MAP.ref("argocd-tls-certs-cm", project_of(app).namespace)
    host = host_of(url if "://" in url or "@" in url else f"oci://{url}").partition(":")[0]
    warning = "The repo server takes up to a minute to see it."
    return Transfer(
        url if not source.get("chart") or "://" in url else f"oci://{url}/{source['chart']}:{revision}",
        revision,
        trust_ca=edit(
            certificates,
            f"Put that CA under {host}",
            holding(certificates, {host: _CA.blank}),
            Risk.SAFE,
            [_CA],
            warning,
        ),
        via=Via.CHART_REPOSITORY if source.get("chart") else Via.REGISTRY if url.startswith("oci://") else Via.GIT,
        choose=ask_for(ref, intent, f"{path}.targetRevision", blank),
        correct=ask_for(ref, "Correct repoURL", f"{path}.repoURL", Input("URL", "The right address")),
    )


async def _with_login(cause: Cause, app: Obj, source: Obj, reader: Reader) -> Cause:
    """A Secret's url is one of its values, which kubewhy never keeps. So only its name tells whose login it is."""
    url, home = text_at(source, "repoURL"), project_of(app).namespace
    secrets = [one for one in (await reader.list(SECRET, home, optional=True)).items if "url" in keys_of(one)]
    own = {*words(f"{name_of(app)} {url.rpartition('/')[2]}")} - {"git"}
    named = [one for one in secrets if own & {*words(name_of(one))}] or secrets[: len(secrets) == 1]
    key = "sshPrivateKey" if url.startswith(("git@", "ssh://")) else "password"
    for secret in (one for one in named if _LABEL not in labels_of(one)):
        ref, body = Ref.of(secret), nested("metadata.labels", {_LABEL: "repository"})
        problem = f"{host_of(url)} requires a login. {ref.brief} seems to hold one, but lacks Argo CD's label"
        return cause._replace(problem=problem, blame=ref, fixes=[edit(ref, f"Set the label {_LABEL}", body, Risk.SAFE)])
    for ref in map(Ref.of, named[:1]):
        renew = renewal(ref, key, warning=f"Check that its url is {short(url)}.")
        return cause._replace(
            problem=f"{host_of(url)} rejects the login, which seems to be that in {ref.brief}", blame=ref, fixes=[renew]
        )
    new, user = SECRET.ref(f"{name_of(app)}-repository", home), USER._replace(default="git")
    value = PASSWORD if key == "password" else Input("KEY_FILE", "The private SSH key", secret=True)
    entries = {
        "type": "helm" if source.get("chart") else "git",
        "url": public(url),
        "username": user.blank,
        key: value.blank,
    }
    label = set_field(new, "metadata.labels", {_LABEL: "repository"}, direct=True)
    text = f"Give Argo CD a login for {short(url)}, or renew the one that it has."
    return cause._replace(
        fixes=[plan(text, Risk.SAFE, create(new, holding(new, entries)), label, inputs=[user, value])]
    )


async def _explain(error: PastedError, reader: Reader) -> Finding | None:
    if "failed to generate manifest" not in error.text:
        return None
    text = _reason(error.text)
    cause = await explain_delivery(text, Delivery(error.subject.stub, None)) or explain_transfer(text, Transfer())
    return cause.finding(error.subject, error.lead) if cause else None


PASTES = Pastes(
    [
        ErrorForm(
            r"Failed to load target state: |Failed (?:last )?sync attempt to ", "Argo CD", "applications.argoproj.io"
        )
    ],
    _explain,
    kind_of=lambda cells: APPLICATION if {"SYNC_STATUS", "HEALTH_STATUS"} <= cells.keys() else None,
    headings=[
        Heading(r"(?m)^Name: +(?:(?P<namespace>[^\s/]+)/)?(?P<name>\S+) *\nProject: ", ["application.argoproj.io"])
    ],
)
