"""Why a server that was reached did not hand over an image, a Git ref, a chart or a file."""

import re
import shlex

from bot.causes.addresses import DOCKER_HUB, public, short
from bot.causes.cause import Cause
from bot.causes.signatures import Sighting
from bot.causes.transfer import Attempt
from bot.core.findings import Fix
from bot.fixes.plans import edit


def rate_limit(seen: Sighting) -> Cause:
    host, transfer = seen.it.host, seen.it.transfer
    log_in = None if transfer.login else transfer.add_login or Fix(f"Log in to {host}, which raises the limit.")
    return seen.cause(name=f"Docker Hub ({host})" if host == DOCKER_HUB else host).offering(log_in)


def checksum(seen: Sighting) -> Cause:
    what = short(seen.it.address) or "the download"
    return seen.cause(what=what, actual=short(seen("actual")), pinned=short(seen("pinned")))


def unauthenticated(seen: Sighting) -> Cause:
    text, host = seen.it.text, seen.it.host
    given = _given(seen.it, "SSH key" if "publickey" in text else "credentials")
    if not given:
        # Docker Hub answers alike for a misspelt name.
        either = "; the image is private, or does not exist" if host == DOCKER_HUB else ""
        return _login(seen.it, f"{host} requires a login (unauthorized), and was given no valid credentials{either}")
    if re.search(r'Load key "[^"]{1,300}": (?:invalid format|error in libcrypto)', text):
        problem = f"{given} is malformed (invalid format, often a lost final newline), so the login to {host} fails"
        return _login(seen.it, problem, "Put the whole private key, with no passphrase and with its final newline,")
    problem = f"{host} rejects {given} ({'expired' if 'expired' in text.lower() else 'unauthorized'}: login failed)"
    authorize = f"Add the public key to {host}, with read access, or put an authorized private key"
    return _login(seen.it, problem, authorize if "publickey" in text else "")


def denied(seen: Sighting) -> Cause:
    how = "(forbidden) without valid credentials; it is private, or does not exist"
    if given := _given(seen.it, "credentials"):
        how = f"to {given} (forbidden): that login lacks permission, or the name is wrong"
    return _login(seen.it, f"{seen.it.host} denies access {how}")


def _given(attempt: Attempt, what: str) -> str:
    """Where the login came from, if there was one. A user name alone is none."""
    if secret := attempt.transfer.login:
        return f"the {what} in {secret.brief}"
    in_url = public(attempt.address) != attempt.address.partition("?")[0]
    return f"the {what} in the URL" if in_url and "could not read Password" not in attempt.text else ""


def _login(attempt: Attempt, problem: str, intent: str = "") -> Cause:
    host, secret = attempt.host, attempt.transfer.login
    if secret:
        fix = attempt.transfer.renew_login or edit(
            secret, intent or f"Put a current login for {host}, with read access,"
        )
        return Cause("source.login", problem, [fix], f"{host} {secret}", secret)
    move = [Fix("Replace that login, and move it out of the URL.")] if _given(attempt, "login") else []
    add = attempt.transfer.add_login or Fix(f"Provide valid credentials for {host}.")
    return Cause("source.login", problem, [*move, add], host)


def git_ref(seen: Sighting) -> Cause | None:
    ref, address = re.sub("^refs/(?:heads|tags)/", "", seen("ref")) or seen.it.transfer.revision, seen.it.address
    refs = shlex.join(["git", "ls-remote", "--", public(address)]) if address else ""
    return seen.cause(ref=ref).showing(refs) if ref else None


def chart(seen: Sighting) -> Cause:
    name, version, url = seen("name"), seen("version"), seen.it.address or seen("url")
    what = f"version {version} of chart {name}" if version else f"chart {name}"
    show = shlex.join(["helm", "show", "chart", "--repo", public(url), "--", name]) if url else ""
    return seen.cause(what=what, url=url, place=short(url) or "the repository").showing(show)


def tag(seen: Sighting) -> Cause | None:
    if not (image := seen.it.image):
        return None
    name = image.tag or seen.it.transfer.revision or "latest"
    cause = seen.cause(what=f"digest {short(image.digest)}" if image.digest else f"tag {name}")
    return cause.showing(shlex.join(["crane", "ls", "--", image.repository]))


def if_addressed(seen: Sighting) -> Cause | None:
    return seen.cause() if seen.it.address else None
