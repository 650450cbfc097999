"""What a person asked for."""

from datetime import timedelta
from enum import StrEnum
from typing import NamedTuple, Self

from bot.core.ref import Ref


class Verb(StrEnum):
    DEBUG = "debug"
    FIX = "fix"
    CHANGES = "changes"
    IMPACT = "impact"
    VALUES = "values"
    VERSIONS = "versions"
    EXPLAIN = "explain"
    TRACE = "trace"
    LOGS = "logs"
    EXTRACT = "extract"
    REPORT = "report"
    SNAPSHOT = "snapshot"
    TRIAGE = "triage"
    WATCH = "watch"
    WATCHES = "watches"
    UNWATCH = "unwatch"
    SUBSCRIBE = "subscribe"
    SUBSCRIPTIONS = "subscriptions"
    UNSUBSCRIBE = "unsubscribe"
    MUTE = "mute"
    UNMUTE = "unmute"
    SHOW = "show"
    HISTORY = "history"
    HELP = "help"


WITH_FILES = (Verb.EXTRACT, Verb.REPORT, Verb.SNAPSHOT)
ON_SUBSCRIPTIONS = (Verb.SUBSCRIPTIONS, Verb.UNSUBSCRIBE, Verb.MUTE, Verb.UNMUTE)


class Command(NamedTuple):
    verb: Verb = Verb.DEBUG
    kind: str = ""
    name: str = ""
    """An object's name. Without a kind: the ID for `show` and `unwatch`, a package, or the words to explain."""
    namespace: str = ""
    all_namespaces: bool = False
    cluster: str = ""
    private: bool = False
    fresh: bool = False
    since: timedelta | None = None
    """How far back `changes` looks, or how long `mute` lasts."""
    values: tuple[tuple[str, str], ...] = ()
    """For a fix's blanks, by name."""
    seen: tuple[str, ...] = ()
    """The IDs of a thread's diagnoses, oldest first, for a report of what happened there."""
    # The terminal's own.
    source: str = ""
    context: str = ""
    output: str = "text"
    destination: str = ""
    rules: str = ""

    @property
    def is_private(self) -> bool:
        """Help and lists concern only the asker."""
        return self.private or self.verb in (Verb.HELP, Verb.HISTORY, Verb.WATCHES, Verb.SUBSCRIPTIONS)

    @property
    def is_from_the_store(self) -> bool:
        return self.verb in (Verb.SHOW, Verb.HISTORY, Verb.WATCHES, Verb.UNWATCH, *ON_SUBSCRIPTIONS)

    @property
    def lacks_its_object(self) -> bool:
        return self.needs_a_cluster and not (self.kind or self.name or self.verb in (Verb.TRIAGE, Verb.CHANGES))

    @property
    def needs_a_cluster(self) -> bool:
        return not (self.is_from_the_store or self.verb is Verb.HELP or (self.verb is Verb.EXPLAIN and not self.kind))

    def moved_to(self, subject: "Command") -> Self:
        """The same question, about that one's object."""
        cluster = self.cluster or subject.cluster
        return self._replace(kind=subject.kind, name=subject.name, namespace=subject.namespace, cluster=cluster)

    @classmethod
    def about(cls, ref: Ref, verb: Verb = Verb.DEBUG, cluster: str = "") -> Self:
        return cls(verb, f"{ref.kind.lower()}.{ref.group or 'core'}", ref.name, ref.namespace, cluster=cluster)
