"""One failed download or connection: what the caller knows of it, and what the message adds."""

import re
from enum import StrEnum
from typing import NamedTuple, Self

from bot.causes.addresses import host_of, parse_image
from bot.causes.messages import captured, flattened
from bot.core.findings import Fix
from bot.core.ref import Ref

# Only URLs that were requested: messages also link to documentation.
_REQUESTED = (
    r"(?i)\b(?:get|head|post|put|patch|delete|access|fetch|request to|(?:failed|username|password) for|like|repository)"
    r""":? ["']?((?:https?|oci)://[^\s"']{1,2000}?)[:;,]?(?=[\s"']|$)"""
)
_DIALLED = (
    r"dial tcp ([\w.:\[\]-]{1,260}?):? |connect to (?:host )?([\w.-]{1,253}) port|([\w.-]{1,253}): Permission denied \("
)


class Via(StrEnum):
    """What was spoken to. Each has errors of its own, beside those of the network."""

    GIT = "git"
    REGISTRY = "registry"
    CHART_REPOSITORY = "chart-repository"
    HTTP = "http"


class Transfer(NamedTuple):
    """What the caller knows of the attempt. Whatever is left out is taken from the message, if it is there."""

    address: str = ""
    """The URL or image reference."""
    revision: str = ""
    """The Git ref or chart version."""
    login: Ref | None = None
    """The Secret that the attempt logged in with."""
    add_login: Fix | None = None
    """How this system is given credentials."""
    trust_ca: Fix | None = None
    """How this system is made to trust a certificate authority."""
    set_proxy: Fix | None = None
    """Where this system's proxy is set."""
    via: Via | None = None
    """Without it, the address decides."""


class Attempt(NamedTuple):
    text: str
    transfer: Transfer
    address: str
    """What was asked for."""
    peer: str
    """The host of the request that failed, which after a redirect is not that of `address`."""

    @classmethod
    def of(cls, message: str, transfer: Transfer) -> Self:
        text = flattened(message)
        url = captured(_REQUESTED, text)
        peer = host_of(url or transfer.address) or captured(_DIALLED, text)
        submodule = captured(r"clone of '([^'\s]{1,2000})' into submodule", text)
        return cls(text, transfer, submodule or transfer.address or _image_in(url) or url, peer)

    @property
    def host(self) -> str:
        return host_of(self.address) or self.peer

    @property
    def context(self) -> list[str]:
        """Whose errors the message may hold."""
        if via := self.transfer.via:
            return [via]
        return [via for via in Via if via is not Via.REGISTRY or parse_image(self.address)]

    def says(self, pattern: str) -> bool:
        return re.search(pattern, self.text, re.IGNORECASE) is not None

    def status(self, pattern: str) -> str:
        """The HTTP status code, if it matches. Ports, tags and digests hold such digits too."""
        lead = r"(?:status(?: ?code)?|HTTP(?: code| error)?|returned error|response code|but was)[:=]? ?'?"
        reason = (
            r"(?:Unauthorized|Forbidden|Not Found|Gone|Too Many|Internal Server|Bad Gateway|Service Un|Gateway Time)"
        )
        return captured(rf"(?i){lead}({pattern})\b|(?<![\w.:-])({pattern}) {reason}", self.text)


def _image_in(url: str) -> str:
    """The image that a request for a manifest was about."""
    found = re.fullmatch(r"https?://([^/]+)/v2/(.{1,500})/manifests/([^/?]+)", url)
    return f"{found[1]}/{found[2]}{'@' if ':' in found[3] else ':'}{found[3]}" if found else ""
