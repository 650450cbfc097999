"""What a team's own rule files add to a diagnosis. `bot.team_rules` reads them, and loads only where there are some."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from bot.core.findings import Finding, Verdict
from bot.core.objects import Obj
from bot.core.ref import Ref
from bot.core.rulebook import RuleRecord

if TYPE_CHECKING:
    from bot.core.analysis import Analysis
    from bot.core.reader import Reader


class Judgement(NamedTuple):
    verdict: Verdict | None
    """None where `current` is false, and no expression says why."""
    label: str
    """Which expression decided."""
    message: str = ""


class TeamRules:
    """This one adds nothing."""

    digest = ""
    records: Mapping[str, RuleRecord] = {}
    kinds: frozenset[tuple[str, str]] = frozenset()
    """The groups and kinds that it judges or follows. An empty kind stands for the whole group."""

    def judgement(self, obj: Obj, reader: "Reader") -> Judgement | None:
        return None

    async def applied(self, analysis: "Analysis", obj: Obj, reader: "Reader") -> "Analysis":
        return analysis

    def recognised(self, error: str, subject: Ref, lead: str) -> Finding | None:
        return None

    def with_contacts(self, finding: Finding, affected: Iterable[Ref]) -> Finding:
        return finding


NO_TEAM_RULES = TeamRules()
