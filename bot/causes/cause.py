"""An understood error, before a system says where it met it."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from bot.core.analysis import Analysis, Link
from bot.core.findings import Evidence, Finding, Fix, Verdict
from bot.core.ref import Ref


class Cause(NamedTuple):
    rule: str
    problem: str
    """A clause with the names that matter and no full stop: `the name git.example does not resolve (DNS)`."""
    fixes: Sequence[Fix]
    key: str = ""
    """What is at fault, such as a host, so that everything it breaks is counted as one cause."""
    blame: Ref | None = None
    """The object to create or change, where that is not the one that reported the error."""
    evidence: Sequence[Evidence] = ()
    links: Sequence[Link] = ()
    """Objects that may hold a deeper cause, such as a webhook's Service. Add them to the Analysis."""
    outage: str = ""
    """Where a fault behind `links` would be the reason: a sentence to add to it, `That is why X is down.`"""
    mended: bool = False
    """For a system that has a rule of its own for an error that is out of date."""

    @property
    def outdated(self) -> bool:
        """The cluster shows that the error no longer holds."""
        return self.mended or self.rule == "api.already-fixed"

    def showing(self, command: str) -> Self:
        """With a command for its advice, which only looks."""
        return self._replace(fixes=[self.fixes[0]._replace(command=command), *self.fixes[1:]])

    def offering(self, fix: Fix | None) -> Self:
        return self._replace(fixes=[*self.fixes, fix]) if fix else self

    def finding(self, subject: Ref, lead: str, *evidence: Evidence) -> Finding:
        """`lead` says what failed: `App web cannot fetch its source`."""
        summary, state = f"{lead}: {self.problem}.", Verdict.FAILING
        if self.outdated:
            summary = f"The last error of {subject.brief} is out of date: {self.problem}. A retry is due."
            state = Verdict.PROGRESSING
        seen = (*evidence, *self.evidence)
        behind = tuple(link.ref for link in self.links if self.outage)
        return Finding(
            self.rule,
            self.blame or subject,
            summary,
            seen,
            self.fixes,
            state,
            key=self.key,
            explained_by=behind,
            effect=self.outage,
        )

    def analysis(self, subject: Ref, lead: str, *evidence: Evidence) -> Analysis:
        return Analysis(findings=[self.finding(subject, lead, *evidence)], links=[*self.links])


def already_fixed(change: str, *evidence: Evidence) -> Cause:
    """`change` is a clause: `namespace shop now exists`."""
    return Cause("api.already-fixed", change, [Fix("Wait for the next attempt, then ask again.")], evidence=evidence)
