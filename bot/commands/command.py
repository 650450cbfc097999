"""What a person asked for."""

from enum import StrEnum
from typing import NamedTuple, Self

from bot.core.ref import Ref


class Verb(StrEnum):
    DEBUG = "debug"
    TRACE = "trace"
    LOGS = "logs"
    EXTRACT = "extract"
    REPORT = "report"
    SNAPSHOT = "snapshot"
    TRIAGE = "triage"
    WATCH = "watch"
    WATCHES = "watches"
    UNWATCH = "unwatch"
    SHOW = "show"
    HISTORY = "history"
    HELP = "help"


class Command(NamedTuple):
    verb: Verb = Verb.DEBUG
    kind: str = ""
    name: str = ""
    """An object's name, or the ID that `show` and `unwatch` take."""
    namespace: str = ""
    all_namespaces: bool = False
    cluster: str = ""
    private: bool = False
    fresh: bool = False
    # The terminal's own.
    source: str = ""
    context: str = ""
    output: str = "text"
    destination: str = ""

    @property
    def is_private(self) -> bool:
        """Help and lists concern only the asker."""
        return self.private or self.verb in (Verb.HELP, Verb.HISTORY, Verb.WATCHES)

    @property
    def is_from_the_store(self) -> bool:
        return self.verb in (Verb.SHOW, Verb.HISTORY, Verb.WATCHES, Verb.UNWATCH)

    @classmethod
    def about(cls, ref: Ref, verb: Verb = Verb.DEBUG, cluster: str = "") -> Self:
        return cls(verb, f"{ref.kind.lower()}.{ref.group or 'core'}", ref.name, ref.namespace, cluster=cluster)
