"""Version 1 of the rule file. The published JSON Schema is made from this, with the docstrings as descriptions."""

from collections.abc import Callable
from fnmatch import fnmatchcase
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, ConfigDict, Field, model_validator

from bot.core.changes import Risk
from bot.core.ref import Ref
from bot.core.wording import listed
from bot.grants import Section
from bot.team_rules import expressions, patterns
from bot.team_rules.blanks import blanks_in, blanks_of

_OF_AN_OBJECT = blanks_of(Ref("", "", ""))


def _compiling(compile_: Callable[[str], object]) -> AfterValidator:
    def checked(source: str) -> str:
        compile_(source)
        return source

    return AfterValidator(checked)


Text = Annotated[str, Field(min_length=1, max_length=4000)]
Expression = Annotated[Text, _compiling(expressions.compiled)]
Pattern = Annotated[Text, _compiling(patterns.compiled)]
FieldPath = Annotated[str, Field(pattern=r"^[\w-]+(\[\*\])?(\.[\w-]+(\[\*\])?)*$")]


class Entry(Section):
    model_config = ConfigDict(use_attribute_docstrings=True)


class OfAKind(Entry):
    api_version: Annotated[str, Field(pattern=r"^([a-z0-9.-]+/)?v\w+$")]
    """Only the group counts, so a rule holds for every version."""
    kind: Annotated[str, Field(pattern=r"^[A-Z]\w*$")]

    @property
    def key(self) -> tuple[str, str]:
        return self.api_version.rpartition("/")[0], self.kind


class Example(Entry):
    verdict: Literal["healthy", "progressing", "failing"]
    object: dict[str, Any]
    """The fields that the expressions read."""


class HealthCheck(OfAKind):
    kind: Annotated[str, Field(pattern=r"^([A-Z]\w*)?$")] = ""
    """Without it, every kind of the group."""
    in_progress: Expression | None = None
    """CEL. It is tried first."""
    failed: Expression | None = None
    """CEL. It is tried second."""
    current: Expression | None = None
    """CEL. It is tried last, and says that the object is healthy."""
    message: Expression | None = None
    """CEL that gives the object's error as text."""
    examples: tuple[Example, ...] = ()

    @model_validator(mode="after")
    def _judges(self) -> Self:
        if not (self.current or self.failed):
            raise ValueError("it needs current or failed")
        return self


class Reference(OfAKind):
    field: FieldPath
    """Where the name stands, such as spec.vault or spec.targets[*].name. A namespace beside a `name` counts."""
    optional: bool = False
    """Whether the object may be absent."""


class Children(OfAKind):
    match_labels: dict[str, str] = Field(default_factory=dict)
    """Values may hold {name}, {namespace} and {kind}. Without labels, children are found by ownerReferences."""

    @model_validator(mode="after")
    def _known_blanks(self) -> Self:
        _check_blanks(" ".join(self.match_labels.values()), [*_OF_AN_OBJECT])
        return self


class Follow(OfAKind):
    references: tuple[Reference, ...] = ()
    children: tuple[Children, ...] = ()


class Error(Entry):
    id: Annotated[str, Field(pattern=r"^[a-z][a-z0-9-]*\.[a-z0-9.-]+$", max_length=80)]
    """Such as backups.vault-sealed."""
    kinds: tuple[str, ...] = ()
    """The kinds whose errors it applies to, each as Kind or Kind.group. Without them, all."""
    pattern: Pattern
    """RE2. Its named groups become blanks."""
    unless: Pattern | None = None
    cause: Text
    """A clause, such as: Vault {vault} is sealed."""
    fix: Text
    command: str = ""
    risk: Risk | None = None
    key: str = ""
    """What is at fault, so that all it breaks counts as one cause. By default, the cause and the command."""
    examples: tuple[str, ...] = ()
    """Messages that this rule must be the first to match."""

    @model_validator(mode="after")
    def _known_blanks(self) -> Self:
        groups = [name.rstrip("0123456789") for name in patterns.compiled(self.pattern).groupindex]
        _check_blanks(f"{self.cause} {self.fix} {self.command} {self.key}", [*groups, *_OF_AN_OBJECT])
        return self


class Contact(Entry):
    rule: str = "*"
    """A rule's ID, or a glob."""
    kind: str = "*"
    """Kind or Kind.group, or a glob."""
    namespace: str = "*"
    runbook: Annotated[str, Field(pattern=r"^(https://[^\s<>|]+)?$", max_length=499)] = ""
    owner: Annotated[str, Field(max_length=80)] = ""
    """A name, shown as text."""
    mention: Annotated[str, Field(pattern=r"^([UWS][A-Z0-9]{2,20})?$")] = ""
    """The Slack ID of a person or a user group."""

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not (self.runbook or self.owner or self.mention):
            raise ValueError("it needs a runbook, an owner or a mention")
        return self

    def covers(self, ref: Ref) -> bool:
        return fnmatchcase(ref.namespace, self.namespace) and any(
            fnmatchcase(name, self.kind.lower()) for name in kind_names(ref)
        )


class RuleFile(Entry):
    """A team's own rules for kubewhy."""

    version: Literal[1]
    health_check_exprs: tuple[HealthCheck, ...] = ()
    """How to judge a kind, as in a Flux Kustomization."""
    follow: tuple[Follow, ...] = ()
    """What objects of a kind need, and what they make."""
    errors: tuple[Error, ...] = ()
    """Messages with their causes and fixes. The first that matches wins."""
    contacts: tuple[Contact, ...] = ()
    """Runbooks and owners. For each of the two, the first entry that matches and has one wins."""


def kind_names(ref: Ref) -> tuple[str, str]:
    return ref.kind.lower(), f"{ref.kind.lower()}.{ref.group or 'core'}"


def _check_blanks(text: str, known: list[str]) -> None:
    if unknown := [name for name in blanks_in(text) if name not in known]:
        raise ValueError(f"{{{unknown[0]}}} is none of its blanks, which are {listed(known, 20)}")
