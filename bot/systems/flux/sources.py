"""A source that cannot fetch."""

from dataclasses import replace

from bot.causes.addresses import host_of
from bot.causes.credentials import renewal, unmet
from bot.causes.explain import explained_or_quoted
from bot.causes.missing import keys_of
from bot.causes.transfer import Transfer, Via, explain_transfer
from bot.core.analysis import Analysis
from bot.core.changes import Input, Risk
from bot.core.findings import Finding, Fix, about
from bot.core.kinds import SECRET
from bot.core.objects import Obj, condition_of, text_at
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.fixes.plans import PASSWORD, USER, ask_for, create, holding, nudge, patch, plan, set_field
from bot.inspection.references import Reference
from bot.inspection.reports import Report
from bot.systems.flux.kinds import BUCKET, CHART, CHARTS, GIT, OCI, RELEASE, REQUESTED
from bot.systems.flux.lifecycle import in_progress
from bot.systems.flux.references import chart_of, check_source, marked_by, read_source, revision_of

_VIA = {GIT.kind: Via.GIT, OCI.kind: Via.REGISTRY, CHARTS.kind: Via.CHART_REPOSITORY, BUCKET.kind: Via.HTTP}
_SECRETS = ("spec.secretRef", "spec.certSecretRef", "spec.proxySecretRef", "spec.verify.secretRef")
_CA = Input("CA_FILE", "A PEM file with the certificate authority")


async def analyze_source(obj: Obj, reader: Reader) -> Analysis:
    ref, ready = Ref.of(obj), condition_of(obj, "Ready")
    analysis = await check_source(obj, reader) if ref.key == CHART.key else Analysis()
    # A retry sets Ready to Unknown, and leaves this as it was.
    failed = ready if ready.false else condition_of(obj, "FetchFailed")
    if ready.true or not ready.status or analysis.findings:
        return analysis
    if not (ready.false or failed.true) or ready.reason == "NoSourceArtifact":
        analysis.findings = [in_progress(obj, ready)]
        return analysis
    error, repository = Report.of_condition(obj, failed), (await read_source(obj, reader)).obj or obj
    found = await _why_unfetched(obj, repository, error, reader)
    found.links += analysis.links
    found.note, found.retries = failed.reason, [nudge(ref, reader.now, REQUESTED)]
    return found


async def _why_unfetched(obj: Obj, repository: Obj, error: Report, reader: Reader) -> Analysis:
    """`repository` has the address and the login: a HelmChart's source, else the object itself."""
    ref, lead = Ref.of(obj), f"{Ref.of(obj).brief} cannot fetch"
    named = [(path, text_at(repository, f"{path}.name")) for path in _SECRETS]
    needs = [Reference(SECRET.ref(name, ref.namespace), f"{path}.name") for path, name in named if name]
    if found := await unmet(repository, needs, error.message, reader, lead):
        return Analysis(findings=[_with_login(found, repository).extended(evidence=[error.evidence])])
    transfer = await _transfer(repository, reader)
    if ref.key == CHART.key:
        transfer = transfer._replace(
            revision=text_at(obj, "spec.version"), choose=await _choose_chart(obj, error, reader)
        )
    text = error.message.replace("no chart name found", f"chart '{text_at(obj, 'spec.chart')}' not found in index")
    if ref.key == CHART.key and transfer.address.startswith("oci://"):
        transfer = transfer._replace(address=f"{transfer.address}/{text_at(obj, 'spec.chart')}:{transfer.revision}")
    if cause := explain_transfer(text, transfer):
        return cause.analysis(ref, lead, error.evidence)
    if condition_of(obj, "Ready").reason == "VerificationError" or condition_of(obj, "SourceVerified").false:
        fix = Fix("Sign it with a key that spec.verify trusts, or add the signer's public key to that Secret.")
        says = "refuses what it fetched, since the signature cannot be verified"
        return Analysis(findings=[about(obj, "flux.unverified", says, [error.evidence], fix, quote=error.message)])
    return await explained_or_quoted(error, "flux.unrecognised", obj, lead, reader)


def _with_login(found: Finding, repository: Obj) -> Finding:
    """Creating the missing Secret as Flux wants it, where the shared fix would ask for the names of its keys."""
    if found.object.name != text_at(repository, "spec.secretRef.name"):
        return found
    body, inputs = _login(repository)
    made = plan(f"Create {found.object.brief} with a login.", Risk.SAFE, create(found.object, body), inputs=inputs)
    return replace(found, fixes=[made if fix.text.startswith("Create") else fix for fix in found.fixes])


def _login(obj: Obj) -> tuple[Obj, list[Input]]:
    url = text_at(obj, "spec.url")
    if url.startswith("ssh://"):
        files = {
            "identity": Input("KEY_FILE", "The private SSH key", secret=True),
            "known_hosts": Input("HOSTS_FILE", "From ssh-keyscan"),
        }
        return {"stringData": {key: file.blank for key, file in files.items()}}, [*files.values()]
    user = USER._replace(default="git") if obj["kind"] == GIT.kind else USER
    if url.startswith("oci://"):
        return {"registryLogin": {"server": host_of(url), "username": user.blank, "password": PASSWORD.blank}}, [
            user,
            PASSWORD,
        ]
    keys = ("accesskey", "secretkey") if obj["kind"] == BUCKET.kind else ("username", "password")
    return {"stringData": dict(zip(keys, (user.blank, PASSWORD.blank), strict=True))}, [user, PASSWORD]


async def _transfer(obj: Obj, reader: Reader) -> Transfer:
    ref, (field, revision), url = Ref.of(obj), revision_of(obj), text_at(obj, "spec.url")
    login = SECRET.ref(name, ref.namespace) if (name := text_at(obj, "spec.secretRef.name")) else None
    word, new = field.rpartition(".")[2], SECRET.ref(f"{ref.name}-login", ref.namespace)
    body, inputs = _login(obj)
    naming = set_field(ref, "spec.secretRef.name", new.name)
    is_registry = url.startswith("oci://")
    return Transfer(
        f"{url}{'@' if word == 'digest' else ':'}{revision}"
        if ref.key == OCI.key and word != "semver"
        else url or text_at(obj, "spec.endpoint"),
        revision,
        login,
        plan(
            f"Create {new.brief} with a login, and name it in secretRef.",
            Risk.SAFE,
            create(new, body),
            naming,
            inputs=inputs,
        ),
        _trust(obj),
        via=Via.REGISTRY if is_registry else _VIA.get(ref.kind),
        renew_login=await _renewal(login, obj, reader) if login else None,
        choose=ask_for(ref, f"Name a {word} that exists", field, Input(word.upper(), f"The {word} to follow")),
        correct=ask_for(ref, "Correct the url", "spec.url", Input("URL", "The right address")) if url else None,
    )


async def _renewal(secret: Ref, obj: Obj, reader: Reader) -> Fix:
    present, url = keys_of((await reader.get(secret, optional=True)).obj), text_at(obj, "spec.url")
    usual = "identity" if url.startswith("ssh://") else ".dockerconfigjson" if url.startswith("oci://") else "password"
    key = next((key for key in (usual, "bearerToken", "secretkey") if key in present), usual)
    return renewal(secret, key, f"for {host_of(url) or 'the bucket'}, with read access,")


def _trust(obj: Obj) -> Fix:
    """A GitRepository has no certSecretRef: its CA goes beside its login."""
    ref, field = Ref.of(obj), "secretRef" if obj["kind"] == GIT.kind else "certSecretRef"
    secret = SECRET.ref(text_at(obj, f"spec.{field}.name") or f"{ref.name}-ca", ref.namespace)
    body, text = (
        holding(secret, {"ca.crt": _CA.blank}),
        f"Put that CA under ca.crt in {secret.brief}, which {field} names.",
    )
    if text_at(obj, f"spec.{field}.name"):
        return plan(text, Risk.SAFE, patch(secret, body), inputs=[_CA])
    return plan(text, Risk.SAFE, create(secret, body), set_field(ref, f"spec.{field}.name", secret.name), inputs=[_CA])


async def _choose_chart(chart: Obj, error: Report, reader: Reader) -> Fix:
    """An edit of a generated HelmChart is undone."""
    field = "chart" if "no chart name" in error.message else "version"
    wanted = marked_by(chart, RELEASE)
    release = (await reader.get(wanted, optional=True)).obj if wanted else None
    target, path = Ref.of(chart), f"spec.{field}"
    if release and chart_of(release) == target:
        target, path = Ref.of(release), f"spec.chart.spec.{field}"
    last = text_at(chart, "status.artifact.revision" if field == "version" else "status.observedChartName")
    blank = Input(field.upper(), f"A {field} that the repository has", default=last or None)
    return ask_for(
        target, f"Name a {field} that exists" + f", such as {last}, which it had before," * bool(last), path, blank
    )
