"""Alertmanager's webhook body, which Grafana sends too."""

import hashlib
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, Field

from bot.commands.alerts import readings_of
from bot.commands.command import Command
from bot.core.wording import clip
from bot.redaction.known import Known
from bot.redaction.text import redact

_MOST_TEXT = 1500
_Texts = Annotated[dict[str, str], BeforeValidator(lambda value: value or {})]


class SentAlert(BaseModel, coerce_numbers_to_str=True):
    """Not yet redacted."""

    status: Literal["firing", "resolved"] = "firing"
    labels: _Texts
    annotations: _Texts = Field(default_factory=dict)
    starts_at: str = Field(default="", alias="startsAt", max_length=64)
    generator_url: str = Field(default="", alias="generatorURL")

    @property
    def key(self) -> str:
        return hashlib.sha256(repr(sorted(self.labels.items())).encode()).hexdigest()[:16]

    @property
    def namespace(self) -> str:
        return self.labels.get("exported_namespace") or self.labels.get("namespace", "")

    @property
    def name(self) -> str:
        return clip(redact(self.labels.get("alertname", "")), 100) or "An alert"

    def subjects(self) -> list[Command]:
        """The objects that it may be about, the surest first."""
        labels = {key.lower(): [value] for key, value in self.labels.items()}
        readings = readings_of(labels, " ".join(self.annotations.values()))
        return [*dict.fromkeys(command for reading in readings for command in reading[:1])]

    def text(self) -> str:
        known, source = Known(), {"source": self.generator_url} if self.generator_url else {}
        lines = (f"{key}: {value}" for key, value in (*self.annotations.items(), *self.labels.items(), *source.items()))
        return clip(known.scrub(redact("\n".join(lines), known)), _MOST_TEXT)


class Webhook(BaseModel):
    receiver: str = ""
    alerts: list[SentAlert]
