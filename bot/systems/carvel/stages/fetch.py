"""Errors of vendir and imgpkg."""

import posixpath
import re

from bot.causes.cause import Cause
from bot.causes.missing import content_of, keys_of
from bot.causes.signatures import Sighting
from bot.causes.transfer import Transfer, explain_transfer
from bot.core.changes import Input, Risk
from bot.core.fieldpath import pointer
from bot.core.findings import Fix
from bot.core.kinds import SECRET
from bot.core.objects import text_at
from bot.core.ref import Ref
from bot.core.wording import listed
from bot.fixes.plans import PASSWORD, USER, ask_for, edit, holding
from bot.systems.carvel.kinds import in_charge_of
from bot.systems.carvel.sources import LOGIN, transfer_of
from bot.systems.carvel.stages.scene import Scene

_MEANT = {
    "ssh-privatekey": r"(?i)priv|id_|identity",
    "ssh-knownhosts": r"(?i)known",
    "username": r"(?i)user|login",
    "password": r"(?i)pass|pwd|token",
}


async def explain_fetch(scene: Scene) -> Cause | None:
    transfer = transfer_of(scene.failure, scene.source)
    if cause := await scene.explain("fetch"):
        return cause
    if (cause := explain_transfer(scene.failure.flat, transfer)) and cause.rule == "source.login" and transfer.login:
        return cause._replace(fixes=await _renewal(transfer, transfer.login, scene) or cause.fixes)
    return cause and _with_correction(cause, scene)


async def _renewal(transfer: Transfer, secret: Ref, scene: Scene) -> list[Fix]:
    """A registry's login may be a Docker config, which has no keys of its own for a user and a password."""
    if "publickey" in scene.failure.flat or "Load key" in scene.failure.flat:
        key = content_of(secret, "ssh-privatekey")
        intent = "Authorize its key on the server, or put a whole private key that is authorized"
        return [edit(secret, intent, holding(secret, {"ssh-privatekey": key.blank}), Risk.SAFE, [key])]
    keys = keys_of((await scene.reader.get(secret, optional=True)).obj)
    if "password" in keys or not scene.source.is_image:
        return [
            edit(secret, "Put a current login with read access", holding(secret, LOGIN), Risk.SAFE, [USER, PASSWORD])
        ]
    anew = transfer.add_login
    return [anew._replace(text=f"Renew the login in {secret.brief}, or replace it. {anew.text}")] if anew else []


def _with_correction(cause: Cause, scene: Scene) -> Cause:
    source = scene.source
    if cause.rule == "source.checksum" and "sha256" in source.spec:
        blank = Input("SHA256", "The digest of the file that you trust")
        return _asking(cause, scene, "sha256", "Once you know why the file changed, pin its digest", blank)
    if cause.rule not in ("source.not-found", "network.dns") or "does not answer" in cause.problem:
        return cause
    for field in ("ref", "version"):
        if (wanted := text_at(source.spec, field)) and wanted.removeprefix("origin/") in cause.problem.replace(
            source.address, ""
        ):
            about = "A tag, a commit, or a branch as origin/NAME" if field == "ref" else "A version of the chart"
            return _asking(cause, scene, field, f"Name a {field} that exists", Input(field.upper(), about))
    blank = Input("ADDRESS", "The image, with a tag that exists" if source.is_image else "The right URL")
    return _asking(cause, scene, source.address_field, "Correct the address", blank) if source.address else cause


def _asking(cause: Cause, scene: Scene, field: str, intent: str, blank: Input) -> Cause:
    """An install's App has the source that its Package names."""
    ref, path = scene.failure.ref, f"{scene.source.field}.{field}"
    if in_charge_of(scene.failure.obj) != ref or not scene.source.type:
        return cause
    return cause._replace(fixes=[ask_for(ref, f"{intent}, as {path}", path, blank), *cause.fixes])


def unknown_key(seen: Sighting) -> Cause:
    secret = SECRET.ref(seen("secret"), seen.it.failure.ref.namespace)
    fix = edit(secret, f"Rename or remove the key {seen('key')}", warning="A token goes in password.")
    if meant := next((name for name, pattern in _MEANT.items() if re.search(pattern, seen("key"))), ""):
        move = [{"op": "move", "from": pointer(f"data[{seen('key')}]"), "path": f"/data/{meant}"}]
        fix = edit(secret, f"Rename the key {seen('key')} to {meant}", move, Risk.SAFE)
    ssh = ", or ssh-privatekey and ssh-knownhosts" if "git contents" in seen.found.string else ""
    return seen.cause(ssh=ssh)._replace(fixes=[fix], blame=secret)


def wrong_login(seen: Sighting) -> Cause:
    secret = transfer_of(seen.it.failure, seen.it.source).login
    return seen.cause(holder=secret.brief if secret else "its Secret")


def no_such_path(seen: Sighting) -> Cause:
    cause = seen.cause(beside=f", which has {listed(seen('others').split(', '))} there" if seen("others") else "")
    if path := seen("path"):
        beside = (
            posixpath.join(posixpath.dirname(path), posixpath.basename(other))
            for other in seen("others").split(", ")
            if other
        )
        blank = Input.among("SUB_PATH", "The directory that holds the manifests", beside, path)
        cause = (
            _asking(cause, seen.it, "subPath", "Name a directory that exists", blank)
            if "subPath" in seen.it.source.spec
            else cause
        )
    return cause._replace(fixes=[*cause.fixes, *seen.it.source.inspection()])


def no_tag(seen: Sighting) -> Cause:
    selection = "refSelection" if seen.it.source.type == "git" else "tagSelection"
    constraint = f"constraint {text_at(seen.it.source.spec, f'{selection}.semver.constraints')}".rstrip()
    cause = seen.cause(selection=selection, constraint=constraint + ": all are prereleases" * bool(seen("dropped")))
    blank = Input("CONSTRAINT", "A range that a tag meets, such as >=1.0.0")
    return _asking(cause, seen.it, f"{selection}.semver.constraints", "Loosen the constraint", blank)
