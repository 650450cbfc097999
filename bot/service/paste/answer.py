"""The answer to a paste."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from bot.commands.command import Command
from bot.core.findings import Diagnosis, Finding, Verdict
from bot.core.pastes import UNNAMED
from bot.service.answers import Answer
from bot.service.paste.statements import Named, Statement
from bot.service.paste.steps import Step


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

    @property
    def is_explained(self) -> bool:
        return bool(self.cause and self.cause.recognised and not self.cause.symptom)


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
