"""What a row or an error says. No object stands behind it, so it holds only what the text gives."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.commands.command import Command
from bot.core.findings import Finding, Fix, Verdict
from bot.core.pastes import UNKNOWN_NAMESPACE, UNNAMED, PastedError
from bot.core.reader import Reader
from bot.core.ref import Ref, is_valid_name
from bot.systems import paste_hooks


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
    verdict: Verdict
    rule: str
    summary: str
    fixes: Sequence[Fix] = ()
    recognised: bool = True
    """False where the summary is an error's own words."""
    symptom: bool = False
    """It tells a state, and not the reason for it."""


async def explained(error: PastedError, reader: Reader) -> Statement | None:
    """By the first system that knows the error."""
    for hooks in paste_hooks():
        if hooks.explain and (finding := await hooks.explain(error, reader)):
            return _without_blanks(finding, error.subject)
    return None


def _without_blanks(finding: Finding, subject: Ref) -> Statement:
    """A namespace is easily filled in. But nothing may be there for a command that changes an unnamed object."""

    def worded(text: str) -> str:
        text = text.replace(UNNAMED.brief, "the object").replace(f"{UNNAMED.kind} {subject.name}", subject.name)
        return text.replace(f" in namespace {UNKNOWN_NAMESPACE}", "")

    unnamed = rf"\b{UNNAMED.resource}[ /]{re.escape(subject.name)}\b"
    fixes = [
        Fix(worded(fix.text)) if re.search(unnamed, fix.command) else fix._replace(text=worded(fix.text))
        for fix in finding.fixes
    ]
    return Statement(finding.state, finding.rule, worded(finding.summary), fixes, finding.recognised, finding.symptom)
