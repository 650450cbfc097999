"""Who asks, and what they are allowed to see."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

from bot.cluster.scope import Scope
from bot.core.errors import NoAnswer

EVERYWHERE = "all"
"""The channel of an asker in the terminal, whose history and watches are everyone's."""


@dataclass(frozen=True, slots=True)
class Asker:
    user: str
    channel: str
    direct: bool = False
    """In a DM or on the Home tab, where the person's own entry applies."""
    internal: bool = False
    """The channel is known not to be shared with another organisation. Only then does `"*"` cover it."""
    outsider: bool = False
    """Not known to be a full member of this organisation, where that matters."""
    unverified: bool = False
    """Slack left a question open that access depends on. A refusal may not last, and an answer is the asker's alone."""
    shared: bool = False
    """The channel is known to be shared with another organisation."""


class Permit(NamedTuple):
    cluster: str
    scope: Scope
    default_namespace: str
    namespace: str = ""
    """That of the question."""


class Refused(NoAnswer):
    pass


class Access(Protocol):
    def permit(self, asker: Asker, cluster: str = "", namespace: str = "") -> Permit:
        """Raises Refused. Without a cluster, it is for the asker's default one."""

    def outside_scope(self, asker: Asker, namespace: str, cluster: str) -> Refused: ...


class OwnRights(NamedTuple):
    """The terminal's Access: only the API server limits what someone reads with their own credentials."""

    cluster: str = ""

    def permit(self, asker: Asker, cluster: str = "", namespace: str = "") -> Permit:
        return Permit(cluster or self.cluster, Scope(), "", namespace)

    def outside_scope(self, asker: Asker, namespace: str, cluster: str) -> Refused:
        return Refused(f"There is no access to namespace {namespace}.")
