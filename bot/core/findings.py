"""What a diagnosis says."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple, Self

from bot.core.changes import Change, Input, Op, Risk, Source
from bot.core.objects import Condition, Obj, text_at
from bot.core.past import Impact, RecentChange, Sync
from bot.core.ref import Ref
from bot.core.wording import SUMMARY_LIMIT, clip, clip_middle, followed_by, one_line, quoting

EVIDENCE_LIMIT = 2000


class Verdict(StrEnum):
    HEALTHY = "healthy"
    PROGRESSING = "progressing"
    PAUSED = "paused"
    UNKNOWN = "unknown"
    FAILING = "failing"

    @property
    def severity(self) -> int:
        return _SEVERITY[self]


_SEVERITY = {verdict: rank for rank, verdict in enumerate(Verdict)}


class Clock(StrEnum):
    """Where a diagnosis took its time from."""

    LIVE = "live"
    CAPTURED_AT = "capturedAt"
    FILE = "file"
    NOW = "now"
    """For a dump that has no time of its own."""


def worst(*verdicts: Verdict) -> Verdict:
    return max(verdicts, key=_SEVERITY.__getitem__)


@dataclass(frozen=True, slots=True)
class Evidence:
    source: str
    text: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", clip_middle(self.text.strip("\n").rstrip(), EVIDENCE_LIMIT))

    @classmethod
    def at(cls, obj: Obj, path: str, text: str | None = None) -> Self:
        """A field of an object, or the part of it that matters."""
        return cls(f"{Ref.of(obj)} {path}", text_at(obj, path) if text is None else text)

    @classmethod
    def of_condition(cls, obj: Obj, condition: Condition) -> Self:
        state = f"{condition.type}={condition.status} {condition.reason}"
        return cls(f"{Ref.of(obj)} condition {condition.type}", condition.message or state)

    @classmethod
    def of_event(cls, obj: Obj, event: Obj) -> Self:
        return cls(f"{Ref.of(obj)} event {text_at(event, 'reason')}", text_at(event, "message"))


class Fix(NamedTuple):
    """One that changes the cluster comes from `bot.fixes.plans.plan`, which writes its command from its changes."""

    text: str
    command: str = ""
    risk: Risk | None = None
    inputs: tuple[Input, ...] = ()
    changes: tuple[Change, ...] = ()
    source: Source | None = None

    @property
    def is_ready(self) -> bool:
        """Whether its command makes the change, where another only looks or opens an editor."""
        return bool(self.changes) and all(one.body is not None or one.op is not Op.PATCH for one in self.changes)

    @property
    def is_effortless(self) -> bool:
        """Whether it can be pasted with nothing to look up and nothing to lose."""
        return self.is_ready and all(one.default for one in self.inputs) and self.risk is not Risk.DESTRUCTIVE


class Lack(NamedTuple):
    """What a workload goes without. The system that should have supplied it may know why."""

    user: Ref
    holder: Ref | None = None
    """The Secret or ConfigMap, where that is known."""
    key: str = ""


class Owner(NamedTuple):
    """Only ever from a team's rule file, since it may become a real mention."""

    name: str = ""
    slack: str = ""
    """The ID of a person or a user group."""


@dataclass(frozen=True, slots=True)
class Finding:
    rule: str
    object: Ref
    """The one to create or change, else the deepest that fails."""
    summary: str
    evidence: Sequence[Evidence] = ()
    fixes: Sequence[Fix] = ()
    state: Verdict = Verdict.FAILING
    """What this finding makes of the verdict. A healthy one explains a false alarm."""
    symptom: bool = False
    """A symptom is dropped once a cause at least as grave is found here or further down."""
    recognised: bool = True
    key: str = ""
    """What is at fault, where that is not the object: a host, an image. Findings alike in rule and key are one."""
    found_at: Ref | None = None
    alike: tuple[Ref, ...] = ()
    explained_by: tuple[Ref, ...] = ()
    """Those of the analysis's links whose fault would be the reason for this finding, and would take its place."""
    effect: str = ""
    """A sentence to add to such a fault: `That is why the webhook is down.`"""
    lack: Lack | None = None
    retries: tuple[Change, ...] = ()
    """Those of the objects that it holds up, the deepest first. They join its fixes once these are settled."""
    runbook: str = ""
    owner: Owner | None = None
    rule_to_write: str = ""
    """Where a status leaves doubt: the team rule that would settle it, as YAML."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "summary", clip(one_line(self.summary), SUMMARY_LIMIT))
        object.__setattr__(self, "evidence", tuple(item for item in self.evidence if item.text))
        object.__setattr__(self, "fixes", tuple(self.fixes))

    @property
    def identity(self) -> tuple[str, str]:
        """Equal for two findings of one cause, in one answer or across answers."""
        return self.rule, self.key or f"{self.object.group} {self.object}"

    def extended(self, sentence: str = "", *, evidence: Sequence[Evidence] = (), fixes: Sequence[Fix] = ()) -> Self:
        """With more to say. The sentence is left out where it would be cut short, and so is what is said already."""
        commands = {fix.command for fix in self.fixes} - {""}
        return replace(
            self,
            summary=followed_by(self.summary, sentence),
            evidence=tuple(dict.fromkeys((*self.evidence, *evidence))),
            fixes=(*self.fixes, *(fix for fix in fixes if fix.command not in commands)),
        )


class Unchecked(NamedTuple):
    what: str
    why: str


@dataclass(frozen=True, slots=True)
class Node:
    """One object in the tree that was walked."""

    ref: Ref
    state: Verdict
    note: str = ""
    children: tuple["Node", ...] = ()

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def path_to(self, ref: Ref | None) -> tuple["Node", ...]:
        if self.ref == ref:
            return (self,)
        return next(((self, *path) for child in self.children if (path := child.path_to(ref))), ())


@dataclass(frozen=True, slots=True)
class Diagnosis:
    target: Ref
    verdict: Verdict
    findings: tuple[Finding, ...]
    unchecked: tuple[Unchecked, ...]
    tree: Node
    at: datetime
    details: tuple[Evidence, ...] = ()
    partial: bool = False
    """The deadline or the request budget ran out."""
    clock: Clock = field(default=Clock.LIVE, compare=False)
    since: datetime | None = None
    impact: Impact | None = None
    recent_changes: tuple[RecentChange, ...] = ()
    """The most telling first."""
    failing_manager: Finding | None = None
    """For a healthy target: why what deploys it fails. Its object is that manager."""
    syncs: tuple[Sync, ...] = ()
    """For a healthy target: those of what deploys it, or any part of it."""

    @property
    def cause(self) -> Finding | None:
        return self.findings[0] if self.findings else None

    @property
    def fingerprint(self) -> str:
        """Stays the same while the verdict and the cause do, though counts and times in the summary move."""
        return " ".join((self.verdict, *(self.cause.identity if self.cause else ())))

    @property
    def path(self) -> tuple[Node, ...]:
        """From the target to where the root cause was found."""
        return self.tree.path_to(self.cause.found_at) if self.cause else ()


def about(
    obj: Obj, rule: str, says: str, evidence: Sequence[Evidence], *fixes: Fix, quote: str = "", **rest: Any
) -> Finding:
    """`says` follows the object's name, and has no full stop: `cannot be scheduled`. `quote` follows a colon."""
    ref = Ref.of(obj)
    return Finding(rule, ref, quoting(f"{ref.brief} {says}", quote), evidence, fixes, **rest)
