"""Why a server that was reached did not hand over an image, a Git ref, a chart or a file."""

import shlex

from bot.causes.addresses import DOCKER_HUB, parse_image, public, short
from bot.causes.attempt import Attempt, Via
from bot.causes.cause import Cause
from bot.causes.messages import captured
from bot.causes.rules import Rule
from bot.core.findings import Fix
from bot.core.wording import clip

_UNAUTHENTICATED = (
    r"\bunauthorized\b|authentication (?:required|failed)|could not read (?:Username|Password)|Permission denied \("
    r"|no basic auth credentials|invalid username|incorrect username|HTTP Basic: Access denied|unable to authenticate"
    r"|authorization token has expired|basic credential not found"
)
_DENIED = r"\bDENIED: |access denied|access to the resource is denied|insufficient_scope|Permission to \S+ denied"


def rate_limit(attempt: Attempt) -> Cause | None:
    if not (attempt.host and (attempt.says("too ?many ?requests|rate limit (?:exc|rea)") or attempt.status("429"))):
        return None
    host, transfer = attempt.host, attempt.transfer
    name = f"Docker Hub ({host})" if host == DOCKER_HUB else host
    fixes = [Fix(f"Use a mirror of {host}, or ask it less often. The limit resets by itself.")]
    if not transfer.login:
        fixes.append(transfer.add_login or Fix(f"Log in to {host}, which raises the limit."))
    return Cause(Rule.RATE_LIMIT, f"the rate limit of {name} is used up (too many requests)", fixes, host)


def checksum(attempt: Attempt) -> Cause | None:
    pinned = captured(r"Expected digest to match '(\w{1,10}:\w{1,128})'", attempt.text)
    actual = captured(r"but was '(\w{1,10}:\w{1,128})'", attempt.text)
    if not (pinned and actual):
        return None
    what = short(attempt.address) or "the download"
    problem = f"the checksum of {what} does not match: it is {short(actual)}, not the pinned {short(pinned)}"
    fix = Fix(f"Find out why the file changed. Only if you trust the new one, pin {actual.partition(':')[2]}.")
    return Cause(Rule.CHECKSUM, problem, [fix], attempt.address)


def login(attempt: Attempt) -> Cause | None:
    unauthenticated = attempt.says(_UNAUTHENTICATED) or attempt.status("401")
    if not (attempt.host and (unauthenticated or attempt.says(_DENIED) or attempt.status("403"))):
        return None
    if attempt.says(r"UNAUTHORIZED: project \S{1,300} not found"):  # Harbor's word for a name that it lacks.
        return None
    host, secret = attempt.host, attempt.transfer.login
    add = attempt.transfer.add_login or Fix(f"Provide valid credentials for {host}.")
    in_url = "://" in attempt.address and public(attempt.address) != attempt.address.partition("?")[0]
    if not (secret or in_url) or (secret is None and attempt.says("could not read Password")):
        problem = f"{host} requires a login (unauthorized), and was given no valid credentials"
        if host == DOCKER_HUB:  # It answers alike for a misspelt name.
            problem += "; the image is private, or does not exist"
        if not unauthenticated:
            problem = f"{host} denies access (forbidden) without valid credentials; it is private, or does not exist"
        return Cause(Rule.LOGIN, problem, [add], host)
    what = "SSH key" if attempt.says("publickey") else "credentials"
    given = f"the {what} in {secret.brief if secret else 'the URL'}"
    advice = f"Put a current login for {host}, with read access,"
    if what == "SSH key":
        advice = f"Add the public key to {host}, with read access, or put an authorized private key"
    if attempt.says(r'Load key "[^"]{1,300}": (?:invalid format|error in libcrypto)'):
        problem = f"{given} is malformed (invalid format, often a lost final newline), so the login to {host} fails"
        advice = "Put the whole private key, with no passphrase and with its final newline,"
    elif unauthenticated:
        problem = f"{host} rejects {given} ({'expired' if attempt.says('expired') else 'unauthorized'}: login failed)"
    else:
        problem = f"{host} denies access to {given} (forbidden): that login lacks permission, or the name is wrong"
    if secret is None:
        return Cause(Rule.LOGIN, problem, [Fix("Replace that login, and move it out of the URL."), add], host)
    fix = Fix(f"{advice} in {secret.brief}.", secret.kubectl("edit"))
    return Cause(Rule.LOGIN, problem, [fix], f"{host} {secret}", secret)


def git_ref(attempt: Attempt) -> Cause | None:
    if Via.GIT not in attempt.context:
        return None
    ref = captured(
        r"couldn't find remote ref \"?([^\s\"]{1,200})|pathspec '([^']{1,200})' did not match"
        r"|(?:not our ref|reference is not a tree:|unable to read tree) \(?(\w{1,64})"
        r"|Remote branch (\S{1,200}) not found|fatal: invalid reference: (\S{1,200})",
        attempt.text,
    )
    if not (ref := ref or (attempt.transfer.revision if attempt.says("reference not found") else "")):
        return None
    problem = (
        f"the Git ref (branch, tag or commit) {ref} does not exist in {short(attempt.address) or 'the repository'}"
    )
    refs = shlex.join(["git", "ls-remote", "--", public(attempt.address)]) if attempt.address else ""
    return Cause(
        Rule.NOT_FOUND, problem, [Fix("Name a ref that exists, or push it.", refs)], f"{attempt.address} {ref}"
    )


def chart(attempt: Attempt) -> Cause | None:
    name = captured(r'chart "([^"]{1,200})"(?: version "[^"]{0,100}"| matching \S{0,100})? not found', attempt.text)
    if not name:
        return None
    version = captured(r'" version "([^"]{1,100})"|" matching (\S{1,100}) not', attempt.text)
    url = attempt.address or captured(r"not found in (https?://\S{1,500})", attempt.text)
    what = f"version {version} of chart {name}" if version else f"chart {name}"
    show = shlex.join(["helm", "show", "chart", "--repo", public(url), "--", name]) if url else ""
    fix = Fix("Name a chart and version that the repository has. This shows its latest.", show)
    return Cause(Rule.NOT_FOUND, f"{what} does not exist in {short(url) or 'the repository'}", [fix], f"{url} {what}")


def not_found(attempt: Attempt) -> Cause | None:
    address, image = attempt.address, Via.REGISTRY in attempt.context and parse_image(attempt.address)
    fix = Fix("Correct the name, or publish it there.")
    if image and attempt.says(r"NAME_UNKNOWN|name unknown|(?:repository|project) (?:\S{1,300} )?not found"):
        problem = f"the repository {short(image.repository)} does not exist in the registry"
    elif image and attempt.says("BLOB_UNKNOWN|blob unknown"):
        problem = f"a layer (blob) of {short(address)} is missing from the registry"
        fix = Fix("Push or copy it again: the upload was incomplete, or the registry's clean-up removed the layer.")
    elif attempt.says("could not parse reference") and address:
        problem = f"{short(address)} is not a valid image reference"
        fix = Fix("Write it as host/repository:tag, with no scheme and the repository in lower case.")
    elif image and (
        attempt.says(
            r"MANIFEST_UNKNOWN|manifest unknown|NOT_FOUND"
            r"|(?::|(?:image|manifest|tag|artifact)(?: for)?(?: \S{1,500})?) not found"
        )
        or attempt.status("404")
    ):
        tag = image.tag or attempt.transfer.revision or "latest"
        what = f"digest {short(image.digest)}" if image.digest else f"tag {tag}"
        problem = f"the registry has no {what}, so {short(address)} does not exist"
        tags = shlex.join(["crane", "ls", "--", image.repository])
        fix = Fix(f"Push {what}, or name one that exists. This lists the tags.", tags)
    elif address and attempt.says(r"repository (?:'\S{1,500}' )?not found|not appear to be a git repo|not be found or"):
        problem = f"the Git repository {short(address)} was not found: it does not exist, or is private"
        fix = Fix("Correct the URL, or use a login that may read the repository.")
    elif address and attempt.says("is not a valid chart repository"):
        fault = (
            "its index.yaml does not exist (HTTP 404, not found)"
            if attempt.status("404")
            else "it has no valid index.yaml"
        )
        problem, fix = (
            f"{short(address)} is not a chart repository: {fault}",
            Fix("Correct the URL: it may have moved."),
        )
    elif address and (code := attempt.status("404|410")):
        problem = f"{short(address)} does not exist (HTTP {code}, not found)"
    else:
        return None
    return Cause(Rule.NOT_FOUND, problem, [fix], address)


def server_error(attempt: Attempt) -> Cause | None:
    if not (attempt.peer and (code := attempt.status(r"5\d\d"))):
        return None
    host = clip(attempt.peer, 100)
    fix = Fix(f"Check {host} and any load balancer before it. Nothing in the cluster needs to change.")
    return Cause(Rule.SERVER_ERROR, f"{host} is unavailable: it answers with a server error (HTTP {code})", [fix], host)
