"""What an analyzer returns for one object, and how that combines with what was found below it."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple, Self

from bot.core.findings import Evidence, Finding, Unchecked, Verdict
from bot.core.objects import Obj
from bot.core.reader import Listing, Obstacle, Reader
from bot.core.ref import Ref


class Role(Enum):
    CHILD = auto()
    """Deployed by this object. If it is unread, the verdict cannot be healthy."""
    DEPENDENCY = auto()
    """Needed by this object. If it is unread, that is only noted."""
    MACHINERY = auto()
    """A dependency that the platform chose, read through `Reader.serving`."""


class Link(NamedTuple):
    ref: Ref
    role: Role = Role.CHILD
    tolerate: frozenset[Verdict] = frozenset()
    """States of the linked object that say nothing about this one, as a running Job does about its CronJob."""


class Outcome(NamedTuple):
    """The verdict on an object together with all below it, root cause first."""

    state: Verdict = Verdict.HEALTHY
    findings: tuple[Finding, ...] = ()
    blind: bool = False
    """A child is unread."""

    @property
    def verdict(self) -> Verdict:
        return worst(self.state, Verdict.UNKNOWN) if self.blind else self.state


@dataclass(slots=True)
class Analysis:
    state: Verdict = Verdict.HEALTHY
    """The object's own state; a graver finding raises it. Unknown means no status to judge, which spares parents."""
    note: str = ""
    """A few words for the tree, such as `0/1` or `deploy timed out`."""
    findings: list[Finding] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    details: list[Evidence] = field(default_factory=list)
    """Context for the thread, shown for the target and the objects on the path to the cause."""
    blind: bool = False
    conclude: Callable[[Outcome], Outcome] | None = None
    """Replaces `over` where the answer depends on what the links turn up."""
    unchecked: list[Unchecked] = field(default_factory=list)
    """What a good verdict does not cover. Name no object, so that many make one line. A failing answer omits it."""

    @property
    def own_state(self) -> Verdict:
        return worst(self.state, *(finding.state for finding in self.findings))

    def adopt(self, listing: Listing, *, named: bool, tolerate: frozenset[Verdict] = frozenset()) -> Self:
        """Follow listed children.

        `named` says that the object's word on them is not enough. Otherwise its status keeps up with their health, as
        a Deployment's does with its Pods', and a dump that merely leaves them out does not make the verdict unknown.
        """
        self.links += [Link(Ref.of(item), Role.CHILD, tolerate) for item in listing.items]
        if listing.gap and (named or (listing.gap.obstacle is not Obstacle.NOT_CAPTURED)):
            self.blind = True
        return self

    def over(self, below: Outcome) -> Outcome:
        """The object's own causes come first, then those below it. Symptoms stay only while nothing explains them."""
        if not self.findings and not below.findings and self.state is not Verdict.UNKNOWN:  # Nearly every object.
            return Outcome(worst(self.state, below.state), (), self.blind or below.blind)
        explaining = [*below.findings, *(finding for finding in self.findings if not finding.symptom)]
        explained = max((finding.state.severity for finding in explaining), default=-1)
        own = [finding for finding in self.findings if not finding.symptom or finding.state.severity > explained]
        state = self.own_state
        if state is Verdict.UNKNOWN and not own and below.state is not Verdict.HEALTHY:
            state = below.state
        return Outcome(worst(state, below.state), rank([*own, *below.findings]), self.blind or below.blind)


Analyzer = Callable[[Obj, Reader], Awaitable[Analysis]]


def worst(*verdicts: Verdict) -> Verdict:
    return max(verdicts, key=lambda verdict: verdict.severity)


def merge(siblings: Sequence[Outcome]) -> Outcome:
    """Among siblings, a cause that a rule understands comes before an error that none does."""
    if len(siblings) == 1 and siblings[0].state is Verdict.HEALTHY and not siblings[0].findings:
        return siblings[0]
    findings = sorted((found for outcome in siblings for found in outcome.findings), key=lambda f: not f.recognised)
    states = (outcome.state for outcome in siblings if outcome.state is not Verdict.UNKNOWN)
    return Outcome(worst(Verdict.HEALTHY, *states), rank(findings), any(outcome.blind for outcome in siblings))


def rank(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """Gravest first, causes before symptoms, else in the order given. Findings of one cause become one."""
    groups: dict[tuple[str, str], list[Finding]] = {}
    for finding in sorted(findings, key=lambda finding: (-finding.state.severity, finding.symptom)):
        groups.setdefault(finding.identity, []).append(finding)
    return tuple(_folded(group) for group in groups.values())


def _folded(group: list[Finding]) -> Finding:
    first = group[0]
    if len(group) == 1:
        return first
    others = dict.fromkeys(ref for finding in group for ref in (finding.object, *finding.alike))
    return replace(first, alike=tuple(ref for ref in others if ref != first.object))
