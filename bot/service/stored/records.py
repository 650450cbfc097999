"""What is kept in the store. All of it is already redacted, and docs/operations.md lists the keys."""

import secrets
import time
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from bot.cluster.scope import Scope
from bot.commands.command import Command, Verb
from bot.core.findings import Diagnosis
from bot.service.answers import Debug, Frame, Reply

_ID_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"
_ID_EPOCH = 1_700_000_000
_TIME_PLACES, _RANDOM_PLACES = 6, 5


def new_id() -> str:
    """It ends with the second that it was made in, so that a missing record's ID tells whether it has expired."""
    base, second = len(_ID_ALPHABET), int(time.time()) - _ID_EPOCH
    stamp = "".join(_ID_ALPHABET[second // base**place % base] for place in range(_TIME_PLACES))
    return "".join(secrets.choice(_ID_ALPHABET) for _ in range(_RANDOM_PLACES)) + stamp


def seconds_since(id_: str) -> float | None:
    """How old the ID is, or up to a second more. None if it does not say."""
    if len(id_) != _RANDOM_PLACES + _TIME_PLACES or not set(id_) <= set(_ID_ALPHABET):
        return None
    digits = enumerate(map(_ID_ALPHABET.index, id_[_RANDOM_PLACES:]))
    second: int = sum(digit * len(_ID_ALPHABET) ** place for place, digit in digits)
    return time.time() - _ID_EPOCH - second


@dataclass(frozen=True, slots=True)
class Saved:
    id: str
    cluster: str
    diagnosis: Diagnosis
    made_at: datetime
    asked_with: Scope
    footprint: Scope

    @property
    def age(self) -> timedelta:
        return datetime.now(UTC) - self.made_at

    def is_visible_to(self, scope: Scope) -> bool:
        # `asked_with` is not enough: a record may come from a release that read past exclusions.
        if any(map(scope.excludes, (self.diagnosis.target.namespace, *self.footprint.namespaces))):
            return False
        holds_all = scope.permits(self.diagnosis.target.namespace) and scope.covers(self.footprint)
        return holds_all or scope.covers(self.asked_with)

    def command(self, verb: Verb = Verb.DEBUG) -> Command:
        return Command.about(self.diagnosis.target, verb, self.cluster)

    def reply(self, *, stored: bool) -> Reply:
        return Reply(Debug(self.diagnosis), Frame(cluster=self.cluster, id=self.id, age=self.age if stored else None))


@dataclass(frozen=True, slots=True)
class Offer:
    """The command behind a button."""

    verb: Verb
    kind: str
    name: str
    namespace: str
    cluster: str


@dataclass(frozen=True, slots=True)
class Posted:
    """Where a diagnosis stands in a channel."""

    id: str
    fingerprint: str
    message_ts: str
    thread_ts: str


@dataclass(frozen=True, slots=True)
class Watch:
    id: str
    user: str
    channel: str
    message_ts: str
    """The message to keep up to date, if any."""
    thread_ts: str
    until: datetime
    last: Saved
    trouble: str = ""
    """Why the last check gave no diagnosis, so that it is said once."""
