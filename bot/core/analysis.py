"""What an analyzer returns for one object. It is all data: `ranking` alone combines it with what lies below."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple, Self

from bot.core.changes import Change
from bot.core.findings import Evidence, Finding, Fix, Unchecked, Verdict, worst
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
    stands_for: tuple[Ref, ...] = ()
    """Objects that look the same and are not examined. Its own faults count for them too."""


class Remark(NamedTuple):
    """What a failure further down means for this object, such as `The previous version still serves.`"""

    sentence: str = ""
    fixes: Sequence[Fix] = ()


class Obstruction(NamedTuple):
    """What keeps a correction from reaching this object. It merges with the cause, and its fixes come first."""

    finding: Finding
    rules: frozenset[str] = frozenset()
    objects: frozenset[Ref] = frozenset()
    """With `rules`, the causes that it applies to. With neither, it applies to any."""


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
    unchecked: list[Unchecked] = field(default_factory=list)
    """What a good verdict does not cover. Name no object, so that many make one line. A failing answer omits it."""
    otherwise: Sequence[Finding] = ()
    """Said only if nothing that is linked is unwell. A parent that has waited for hours is progressing while its child
    is, which a symptom cannot express."""
    if_recovered: Finding | None = None
    """Said in place of the symptoms, if all that is linked was read and is well."""
    if_unread: Sequence[Finding] | None = None
    """Said in place of the symptoms and of `otherwise`, if all that was read is well but a child is unread."""
    remark: Remark | None = None
    obstruction: Obstruction | None = None
    mirrors: bool = False
    """Its status only repeats what it links to, so the tree shows it in the same state."""
    retries: Sequence[Change] = ()
    """What makes its controller try again at once, where a cause here or below holds it up."""
    uses: Sequence[Ref] = ()
    """Secrets that must be current. Whatever writes one becomes a dependency."""

    @property
    def own_state(self) -> Verdict:
        return worst(self.state, *(finding.state for finding in self.findings))

    @property
    def is_conditional(self) -> bool:
        """Whether what is said of the object depends on what its links turn up."""
        return bool(self.otherwise or self.if_recovered or self.if_unread is not None)

    def adopt(self, listing: Listing, *, named: bool, tolerate: frozenset[Verdict] = frozenset()) -> Self:
        """Follow listed children.

        `named` says that the object's word on them is not enough. Otherwise its status keeps up with their health, as
        a Deployment's does with its Pods', and a dump that merely leaves them out does not make the verdict unknown.
        """
        self.links += [Link(Ref.of(item), Role.CHILD, tolerate) for item in listing.items]
        if listing.gap and (named or (listing.gap.obstacle is not Obstacle.NOT_CAPTURED)):
            self.blind = True
        return self


Analyzer = Callable[[Obj, Reader], Awaitable[Analysis]]
