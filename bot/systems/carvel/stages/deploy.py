"""kapp's errors, as it deploys or deletes, and kapp-controller's as it prepares to run kapp."""

import re

from bot.causes.cause import Cause
from bot.causes.explain import explain_rejection
from bot.causes.missing import content_of
from bot.causes.rbac import parse_denials
from bot.causes.signatures import Sighting
from bot.causes.transfer import Transfer, Via, explain_transfer
from bot.core.analysis import Link, Role
from bot.core.changes import Input, Risk
from bot.core.findings import Fix
from bot.core.objects import text_at
from bot.core.ref import Ref
from bot.core.wording import clip, listed
from bot.fixes.grants import MANAGING, account_of
from bot.fixes.plans import edit, holding, nested, substitute
from bot.inspection.inventory import link_to
from bot.systems.carvel.inventory import resources_in
from bot.systems.carvel.kinds import APP, in_charge_of
from bot.systems.carvel.manifests import inline_files, inline_manifests
from bot.systems.carvel.remote import there
from bot.systems.carvel.rights import deploy_rights
from bot.systems.carvel.stages.scene import Scene
from bot.systems.carvel.status import SUCCEEDED, Stage, condition, is_remote

_REPLACE = Fix(
    "Or have kapp replace it, with the annotation kapp.k14s.io/update-strategy: fallback-on-replace in the manifest. "
    "Warning: that deletes it too."
)
_MOST_AWAITED = 50


async def explain_deploy(scene: Scene) -> Cause | None:
    failure, transfer = scene.failure, Transfer(via=Via.HTTP)
    if cause := await scene.explain("deploy") or await _rejection(scene):
        return cause
    if secret := scene.kubeconfig:
        key = text_at(failure.obj, "spec.cluster.kubeconfigSecretRef.key") or "value"
        file = content_of(secret, key)
        renew = edit(
            secret, "Put a current kubeconfig of that cluster", holding(secret, {key: file.blank}), Risk.SAFE, [file]
        )
        if cause := await scene.explain("remote deploy"):
            return cause._replace(fixes=[renew], blame=secret)
        transfer = transfer._replace(login=secret, trust_ca=renew, set_proxy=renew)
    return explain_transfer(failure.text, transfer)


async def _rejection(scene: Scene) -> Cause | None:
    failure, remote = scene.failure, is_remote(scene.failure.obj)
    if remote and 'User "system:anonymous"' in failure.flat:  # The login is at fault, and no role should go to anyone.
        return None
    if not (cause := await explain_rejection(failure.text, failure.obj, None if remote else scene.reader, MANAGING)):
        return None
    fixes = [there(fix) if remote else fix for fix in cause.fixes]
    denials = parse_denials(failure.text) if cause.rule == "rbac.denied" and failure.field and not remote else []
    if denials and failure.stage is Stage.DEPLOY and (account := account_of(denials[0].user)):
        fixes = [await deploy_rights(failure.obj, account, scene.reader, denials)]
    elif cause.rule == "api.crd-missing" and not remote:
        return await _with_supplier(cause, scene)
    elif cause.rule == "api.immutable-field":
        fixes.append(_REPLACE)
    elif cause.rule in ("api.invalid-field", "api.unknown-field"):
        fixes = [*_whole_version(scene), *fixes, *scene.source.inspection()]
    return cause._replace(fixes=fixes)


def _whole_version(scene: Scene) -> list[Fix]:
    """For a Package in an inline repository whose version lacks a part. Its name ends in the version too."""
    found = re.search(
        r'"([\w.-]+?)\.(\d+(?:\.\d+)?)" is invalid: spec.version: Invalid value: "\2"', scene.failure.flat
    )
    files = "".join(inline_files(scene.failure.obj))
    if not found or not (line := re.search(rf"version: ['\"]?{re.escape(found[2])}['\"]?\n", files)):
        return []
    name, whole = f"name: {found[1]}.", ".".join([*found[2].split("."), "0", "0"][:3])
    texts = {f"{name}{found[2]}\n": f"{name}{whole}\n", line[0]: f"version: {whole}\n"}
    return [edit(scene.failure.ref, f"Write the version of {found[1]} as {whole}", substitute(texts), Risk.SAFE)]


async def _with_supplier(cause: Cause, scene: Scene) -> Cause:
    """Another App may be about to define the kind, or fail to."""
    ref, (api_version, _, kind) = scene.failure.ref, cause.key.partition(" ")
    defines = rf"customresourcedefinition/[a-z0-9]+\.{re.escape(api_version.partition('/')[0])} "
    stages = ("status.usefulErrorMessage", "status.deploy.stdout")
    suppliers = [
        Ref.of(app)
        for app in (await scene.reader.list(APP, optional=True)).items
        if Ref.of(app) != ref and condition(app).type != SUCCEEDED
        if any(re.search(defines, text_at(app, field)) for field in stages)
        or any(text_at(one, "spec.names.kind") == kind for one in inline_manifests(app) or ())
    ]
    links = [Link(supplier, Role.DEPENDENCY) for supplier in suppliers]
    return cause._replace(links=links, outage=f"So {ref.brief} lacks the CRD of {kind}.")


def no_identity(seen: Sighting) -> Cause:
    ref = in_charge_of(seen.it.failure.obj)
    account = Input("NAME", "A ServiceAccount that may deploy its resources")
    intent = "Name a ServiceAccount that may deploy its resources"
    fix = edit(ref, intent, nested("spec.serviceAccountName", account.blank), Risk.GRANTS_ACCESS, [account])
    return seen.cause()._replace(fixes=[fix], blame=ref)


def no_kubeconfig_key(seen: Sighting) -> Cause | None:
    obj, keys = seen.it.failure.obj, re.findall(r"[\w.-]+", seen("keys"))
    if not (secret := seen.it.kubeconfig):
        return None
    body = nested("spec.cluster.kubeconfigSecretRef.key", keys[0]) if len(keys) == 1 else None
    fix = edit(in_charge_of(obj), "Name the key that holds the kubeconfig", body, Risk.SAFE if body else None)
    cause = seen.cause(secret=secret.brief, only=f", only {listed(keys)}" if keys else "")
    return cause._replace(fixes=[fix], blame=secret)


async def failed(seen: Sighting) -> Cause:
    reason = seen("reason")[:-1] if seen("bracket") else seen("reason")
    why = f": {clip(reason, 170).rstrip('.')}" if reason else ""
    return await _awaiting(seen, seen.found.string[: seen.found.start()], "a resource", why=why)


async def timed_out(seen: Sighting) -> Cause:
    goal = "be deleted" if seen.it.failure.stage is Stage.DELETE else "become ready"
    after = f"after {seen('limit')} " if seen("limit") else ""
    return await _awaiting(seen, seen.found.string, "its resources", goal=goal, after=after)


async def _awaiting(seen: Sighting, text: str, unnamed: str, **words: str) -> Cause:
    """kapp applied everything, and then gave up on the resources that `text` names."""
    failure, awaited = seen.it.failure, await resources_in(text, seen.it.reader)
    cause = seen.cause(names=listed((ref.brief for ref in awaited), most=3) or unnamed, **words)
    fix = Fix("See what holds it up.", (awaited[0] if awaited else failure.ref).kubectl("describe"))
    if is_remote(failure.obj):
        return cause._replace(fixes=[there(fix) if awaited else fix])
    return cause._replace(fixes=[fix], links=[link_to(ref) for ref in awaited[:_MOST_AWAITED]])


async def naming(seen: Sighting) -> Cause:
    """The signature's cause, with the `names` of the resources that the error mentions."""
    resources = await resources_in(seen("resource") or seen.found.string, seen.it.reader)
    return seen.cause(names=listed((ref.brief for ref in resources), most=2) or seen("resource") or "a resource")


def incomplete(seen: Sighting) -> Cause:
    where = ", ".join(part for part in (seen("resource"), seen("document")) if part and not part.startswith("/ ()"))
    return seen.cause(where=f": {where}" if where else "")
