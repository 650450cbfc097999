"""Errors of vendir and imgpkg."""

from bot.causes.cause import Cause
from bot.causes.signatures import Sighting
from bot.causes.transfer import explain_transfer
from bot.core.kinds import SECRET
from bot.core.objects import text_at
from bot.core.wording import listed
from bot.fixes.plans import edit
from bot.systems.carvel.sources import transfer_of
from bot.systems.carvel.stages.scene import Scene


async def explain_fetch(scene: Scene) -> Cause | None:
    transfer = transfer_of(scene.failure, scene.source)
    return await scene.explain("fetch") or explain_transfer(scene.failure.flat, transfer)


def unknown_key(seen: Sighting) -> Cause:
    secret = SECRET.ref(seen("secret"), seen.it.failure.ref.namespace)
    fix = edit(secret, f"Rename or remove the key {seen('key')}", warning="A token goes in password.")
    ssh = ", or ssh-privatekey and ssh-knownhosts" if "git contents" in seen.found.string else ""
    return seen.cause(ssh=ssh)._replace(fixes=[fix], blame=secret)


def wrong_login(seen: Sighting) -> Cause:
    secret = transfer_of(seen.it.failure, seen.it.source).login
    return seen.cause(holder=secret.brief if secret else "its Secret")


def no_such_path(seen: Sighting) -> Cause:
    cause = seen.cause(beside=f", which has {listed(seen('others').split(', '))} there" if seen("others") else "")
    return cause._replace(fixes=[*cause.fixes, *seen.it.source.inspection()])


def no_tag(seen: Sighting) -> Cause:
    selection = "refSelection" if seen.it.source.type == "git" else "tagSelection"
    constraint = f"constraint {text_at(seen.it.source.spec, f'{selection}.semver.constraints')}".rstrip()
    return seen.cause(selection=selection, constraint=constraint + ": all are prereleases" * bool(seen("dropped")))
