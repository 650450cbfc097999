"""The answer to a paste. No object stands behind a row or an error, so it holds only what their text gives."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.commands.command import Command
from bot.core.findings import Diagnosis, Finding, Fix, Verdict
from bot.core.pastes import UNKNOWN_NAMESPACE, UNNAMED
from bot.core.ref import Ref, is_valid_name
from bot.service.answers import Answer
from bot.service.paste.steps import Step


class Named(NamedTuple):
    """An object that a paste names, as far as the text goes."""

    name: str
    namespace: str | None
    """None where the text leaves it open, and empty for a cluster-scoped object."""
    kind: str = ""
    group: str | None = None
    """None where the kind is only a word that someone typed."""
    resource: str = ""
    """What `kubectl get` takes for it: its kind, the word that was typed, or a category."""

    @classmethod
    def of(cls, ref: Ref) -> "Named":
        return cls(ref.name, ref.namespace, ref.kind, ref.group, ref.resource)

    @classmethod
    def typed(cls, command: Command) -> "Named":
        return cls(command.name, command.namespace or None, command.kind.partition(".")[0], resource=command.kind)

    @property
    def ref(self) -> Ref:
        """With blanks for what is not known."""
        namespace = UNKNOWN_NAMESPACE if self.namespace is None else self.namespace
        return Ref(self.group or "", self.kind or UNNAMED.kind, self.name, namespace)

    @property
    def command(self) -> Command | None:
        """What would diagnose it in a cluster."""
        if not (self.kind and is_valid_name(self.name)):
            return None
        command = Command.about(self.ref)._replace(namespace=self.namespace or "")
        return command._replace(kind=self.resource) if self.group is None else command

    def __str__(self) -> str:
        return f"{self.kind} {self.name}".strip()


class Statement(NamedTuple):
    """What a row or an error says."""

    verdict: Verdict
    rule: str
    summary: str
    fixes: Sequence[Fix] = ()
    recognised: bool = True
    """False where the summary is an error's own words."""
    symptom: bool = False
    """It tells a state, and not the reason for it."""


class Part(NamedTuple):
    """One object, row or error of a paste."""

    verdict: Verdict
    cause: Finding | Statement | None
    named: Named | None
    step: Step
    diagnosis: Diagnosis | None = None
    """Only for an object that was pasted whole."""
    source: str | None = None
    """Only for an error: the program that wrote it, where the text tells."""


@dataclass(frozen=True)
class Pasted(Answer):
    verdict: Verdict
    cause: Finding | Statement | None
    step: Step
    diagnosis: Diagnosis | None
    source: str | None
    named: tuple[Named, ...]
    """The objects that the paste names, less those under another. The one that the answer is about comes first."""
    others: tuple[Part, ...]
    """The other objects and rows that are not healthy."""
    problem: str
    offers: tuple[Command, ...] = ()

    def follow_ups(self) -> tuple[Command, ...]:
        return self.offers

    def outcome(self) -> Verdict:
        return self.verdict

    @property
    def placeholders(self) -> list[str]:
        """The words in its commands that stand for what the paste did not tell."""
        commands = " ".join((self.step.command, *(fix.command for fix in (self.cause.fixes if self.cause else ()))))
        return [word for word in (UNNAMED.kind, UNNAMED.name, UNNAMED.namespace) if re.search(rf"\b{word}\b", commands)]
