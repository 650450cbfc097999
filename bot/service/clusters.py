"""A named Source, and the Readers made from it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from bot.cluster.files.snapshot import Snapshot
from bot.cluster.metering import Budget
from bot.cluster.reader import ScopedReader
from bot.cluster.scope import Scope
from bot.cluster.session import Session
from bot.cluster.source import Source
from bot.core.team_rules import NO_TEAM_RULES, TeamRules
from bot.systems import known_kinds, systems


class Cluster(NamedTuple):
    name: str
    source: Source
    context: str = ""
    """What its suggested commands name, if anything."""

    def within(self, namespace: str) -> "Cluster":
        """For a question about this namespace, in which a snapshot then has the objects that name none."""
        return self._replace(source=self.source.within(namespace)) if isinstance(self.source, Snapshot) else self

    def reader(
        self, scope: Scope, budget: Budget, *, bulk: bool = False, team_rules: TeamRules = NO_TEAM_RULES
    ) -> ScopedReader:
        """A Reader for one answer: its clock and its deadline start now."""
        return ScopedReader(Session(self.source, budget, bulk=bulk), scope, systems(), team_rules)


def open_source(snapshot: str = "", context: str = "", namespace: str = "") -> Source:
    """`namespace` is for a snapshot's objects that name none."""
    if snapshot:
        from bot.cluster.files.dumps import load_snapshot

        return load_snapshot(snapshot, known_kinds(), namespace)
    from bot.cluster.live.cluster import LiveCluster  # Importing it takes longer than diagnosing a snapshot.

    return LiveCluster(context)


def open_rules(paths: Sequence[str], read: Callable[[Path], bytes] = Path.read_bytes) -> TeamRules:
    if not paths:
        return NO_TEAM_RULES
    from bot.team_rules.loading import load_rules  # With the CEL library.

    return load_rules(paths, read)
