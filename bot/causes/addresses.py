"""URLs, Git addresses and image references, as people should read them."""

import re
from typing import NamedTuple

from bot.core.wording import clip_middle

DOCKER_HUB = "docker.io"
_SCP_STYLE = r"[^/@:]+@[^/:]+:(?![0-9a-f]{64})"


def host_of(address: str) -> str:
    """The host, with any port, of a URL, an scp-style Git address or an image reference."""
    if "://" in address:
        host = _authority(address)
    elif re.match(_SCP_STYLE, address):
        host = address.partition("@")[2].partition(":")[0]
    else:
        first, slash, _ = address.partition("/")
        host = first if not address or (slash and re.search(r"[.:]|^localhost$", first)) else DOCKER_HUB
    return DOCKER_HUB if host in ("index.docker.io", "registry-1.docker.io") else host


def _authority(url: str) -> str:
    from yarl import URL  # Few answers need it, and the terminal starts faster.

    try:  # Tools put their own prefixes before the scheme, and no parser takes a login that has been redacted.
        return URL("//" + public(url).partition("://")[2], encoded=True).raw_authority
    except ValueError:
        return ""


def public(address: str) -> str:
    """Without a login or a query."""
    return re.sub(r"://[^/]*@", "://", address.partition("?")[0], count=1)


def short(address: str) -> str:
    """For a summary."""
    return clip_middle(re.sub(r"(sha256:[0-9a-f]{12})[0-9a-f]+", r"\1…", public(address)), 110)


class Image(NamedTuple):
    repository: str
    tag: str
    digest: str


def repository_of(image: str) -> str:
    """`registry/org/name`, without a tag or digest."""
    return re.sub(r":[^:/]*$", "", image.partition("@")[0])


def parse_image(address: str) -> Image | None:
    """None for a URL or a Git address."""
    name, _, digest = address.removeprefix("oci://").partition("@")
    if not name or "://" in name or re.match(_SCP_STYLE, address):
        return None
    repository, colon, tag = name.rpartition(":")
    return Image(repository, tag, digest) if colon and "/" not in tag else Image(name, "", digest)
