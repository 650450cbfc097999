"""Why something could not be downloaded or reached: a registry, a Git server, a chart repository, any URL."""

import re
from enum import StrEnum
from typing import NamedTuple

from bot.causes.addresses import host_of, parse_image, short
from bot.causes.cause import Cause
from bot.causes.messages import captured, flattened
from bot.causes.signatures import recognise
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
_PROXY = r"proxyconnect tcp: dial tcp(?:: lookup)? ([\w.:-]{1,260}?):? |Could not resolve proxy: ([\w.-]{1,253})"
# Ports, tags and digests hold three digits too.
_STATUS = (
    r"(?i)(?:status(?: ?code)?|HTTP(?: code| error)?|returned error|response code|but was)[:=]? ?'?([45]\d\d)\b"
    r"|(?<= : )([45]\d\d) "
    r"|(?<![\w.:-])([45]\d\d) (?:Unauthorized|Forbidden|Not Found|Gone|Too Many|Internal Server|Bad Gateway"
    r"|Service Un|Gateway Time)"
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
    renew_login: Fix | None = None
    """How the login in that Secret is replaced."""
    choose: Fix | None = None
    """How this system is given another ref, tag or version."""
    correct: Fix | None = None
    """How it is given another address."""


class Attempt:
    """A Transfer, with what its message adds. The wording of signatures refers to it as `it`."""

    def __init__(self, message: str, transfer: Transfer) -> None:
        text = flattened(message)
        self.text, self.transfer = text, transfer
        url, submodule = captured(_REQUESTED, text), captured(r"clone of '([^'\s]{1,2000})' into submodule", text)
        self.address = submodule or transfer.address or _image_in(url) or url
        self.place = short(self.address) or "the repository"
        in_registry = transfer.via in (None, Via.REGISTRY) or self.address.startswith("oci://")
        self.image = parse_image(self.address) if in_registry else None
        self.repository = short(self.image.repository) if self.image else ""
        # After a redirect, the request that failed went to another host than that of the address.
        self.peer = host_of(url or transfer.address) or captured(_DIALLED, text)
        self.host, self.server = host_of(self.address) or self.peer, self.peer or "the server"
        # Git does not say that it went through a proxy, but names a host that is not the URL's.
        dialled = captured(r"unable to access .{1,500}?Failed to connect to ([\w.-]{1,253}) port", text)
        self.proxy = dialled if dialled not in ("", self.peer.partition(":")[0]) else captured(_PROXY, text)
        self.the_proxy, self.first_hop = f"the proxy {self.proxy}".rstrip(), self.proxy or self.server
        self.statuses = {"".join(groups) for groups in re.findall(_STATUS, text)}
        self.status = max(self.statuses, default="")

    @property
    def context(self) -> list[str]:
        """The stages that it got to, and the tools whose errors the message may hold."""
        applies = {
            "network": True,
            "proxy": self.proxy or "proxyconnect " in self.text,
            "server": self.peer,
            "address": self.address,
            **{"http-5xx" if code >= "500" else f"http-{code}": self.peer for code in self.statuses},
            Via.GIT: self.transfer.via in (None, Via.GIT),
            Via.CHART_REPOSITORY: self.transfer.via in (None, Via.CHART_REPOSITORY),
            Via.REGISTRY: self.image,
        }
        return [name for name, holds in applies.items() if holds]


def explain_transfer(message: str, transfer: Transfer) -> Cause | None:
    attempt = Attempt(message, transfer)
    cause = recognise("bot.causes", attempt.context, attempt.text, attempt)
    if cause is None or cause.rule != "source.not-found":
        return cause
    is_revision = re.search(r"^the (?:Git ref|registry has no)|^(?:version|chart) ", cause.problem)
    fix = transfer.choose if is_revision else transfer.correct
    return cause._replace(fixes=[fix, *cause.fixes]) if fix else cause


def _image_in(url: str) -> str:
    """The image that a request for a manifest was about."""
    found = re.fullmatch(r"https?://([^/]+)/v2/(.{1,500})/manifests/([^/?]+)", url)
    return f"{found[1]}/{found[2]}{'@' if ':' in found[3] else ':'}{found[3]}" if found else ""
