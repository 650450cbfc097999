"""The environment and the config file. A bad value is an error that names the setting, and never shows the value."""

import hashlib
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import (
    BeforeValidator,
    DirectoryPath,
    Field,
    HttpUrl,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    SecretStr,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.cluster.files.documents import parse_documents
from bot.cluster.live.kubeconfig import current_context
from bot.cluster.metering import BULK_BUDGET, Budget
from bot.core.errors import NoAnswer
from bot.core.wording import listed
from bot.grants import SHAPES, Grant, NamespacePatterns, Section, Team, with_teams
from bot.listeners import AlertRoute, Declared
from bot.systems import platform_namespaces


class Feature(StrEnum):
    """The parts that cost a Slack scope or a subscription, so that an installation can do without them."""

    MENTIONS = "mentions"
    DMS = "dms"
    SNIPPETS = "snippets"
    UPLOADS = "uploads"
    HOME = "home"


def _split(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="KUBEWHY_", env_ignore_empty=True, validate_by_name=True)

    slack_bot_token: SecretStr | None = Field(default=None, validation_alias="SLACK_BOT_TOKEN")
    slack_app_token: SecretStr | None = Field(default=None, validation_alias="SLACK_APP_TOKEN")
    slack_signing_secret: SecretStr | None = Field(default=None, validation_alias="SLACK_SIGNING_SECRET")
    slack_api_url: HttpUrl = HttpUrl("https://slack.com/api/")
    redis_url: SecretStr | None = Field(default=None, validation_alias="REDIS_URL")
    redis_password_from_token: bool = False
    config: Path | None = None
    host: str = "127.0.0.1"
    port: int = Field(default=8080, ge=0, le=65535)
    command: str = Field(default="/debug", pattern=r"^/[a-z0-9_-]{1,31}$")
    disable: Annotated[frozenset[Feature], NoDecode, BeforeValidator(_split)] = frozenset()
    templates: DirectoryPath | None = None
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)] = "INFO"

    cache_seconds: NonNegativeFloat = 30
    keep_days: PositiveFloat = 7
    deadline_seconds: PositiveFloat = Budget().seconds
    request_budget: PositiveInt = Budget().requests
    triage_deadline_seconds: PositiveFloat = BULK_BUDGET.seconds
    triage_request_budget: PositiveInt = BULK_BUDGET.requests
    progress_seconds: PositiveFloat = 3
    workers: PositiveInt = 16
    backlog: NonNegativeInt = 500
    user_asks_per_minute: PositiveInt = 30
    channel_asks_per_minute: PositiveInt = 120
    watch_interval_seconds: PositiveFloat = 30
    watch_minutes: PositiveFloat = 60
    watches_per_channel: PositiveInt = 5
    subscription_interval_seconds: PositiveFloat = 60
    settling_seconds: NonNegativeFloat = 120
    flapping_minutes: NonNegativeFloat = 60
    alerts_token: SecretStr | None = None
    alerts_bytes: PositiveInt = 2**20
    paste_bytes: PositiveInt = 2**20
    shutdown_seconds: PositiveFloat = 25
    offline_seconds: NonNegativeFloat = 300
    takeover_seconds: PositiveFloat = 15
    reload_seconds: PositiveFloat = 5

    @field_validator(
        "slack_bot_token", "slack_app_token", "slack_signing_secret", "redis_url", "alerts_token", mode="before"
    )
    @classmethod
    def _without_trailing_newline(cls, value: object) -> object:
        return (value.strip() or None) if isinstance(value, str) else value

    @model_validator(mode="after")
    def _with_derived_password(self) -> Self:
        """The chart's Redis works out the same, so that no render has to make a password up."""
        if self.redis_password_from_token and self.redis_url and self.slack_bot_token:
            from yarl import URL  # The terminal reads settings too, and starts faster without it.

            password = hashlib.sha256(f"kubewhy-redis:{self.slack_bot_token.get_secret_value()}".encode()).hexdigest()
            self.redis_url = SecretStr(str(URL(self.redis_url.get_secret_value()).with_password(password)))
        return self

    @property
    def slack_api_base(self) -> str:
        return str(self.slack_api_url).rstrip("/") + "/"

    def budget(self, *, bulk: bool) -> Budget:
        if bulk:
            return Budget(self.triage_deadline_seconds, self.triage_request_budget)
        return Budget(self.deadline_seconds, self.request_budget)

    def enables(self, feature: Feature) -> bool:
        return feature not in self.disable


class ClusterConfig(Section):
    context: str = ""
    snapshot: str = ""
    platform_namespaces: NamespacePatterns | None = None
    command_context: str = ""
    """What people call this cluster in their own kubeconfigs."""

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if self.context and self.snapshot:
            raise ValueError("give a context or a snapshot, not both")
        return self

    @property
    def platform(self) -> tuple[str, ...]:
        """Its own platform namespaces, else the known systems' usual ones."""
        return platform_namespaces() if self.platform_namespaces is None else self.platform_namespaces

    @property
    def is_implicit(self) -> bool:
        """Whether it is the Pod's own cluster, or else whichever context is current."""
        return not (self.context or self.snapshot)


class Config(Section):
    version: Literal[1] = 1
    clusters: dict[str, Annotated[ClusterConfig, BeforeValidator(lambda value: value or {})]] = Field(
        default_factory=dict
    )
    teams: dict[str, Team] = Field(default_factory=dict)
    channels: dict[str, Grant] = Field(default_factory=dict)
    users: dict[str, Grant] = Field(default_factory=dict)
    rules: Annotated[
        tuple[str, ...], BeforeValidator(lambda value: [value] if isinstance(value, str) else value or ())
    ] = ()
    """The paths of the teams' own rule files."""
    subscriptions: tuple[Declared, ...] = ()
    alert_routes: tuple[AlertRoute, ...] = ()

    @field_validator("subscriptions", "alert_routes", mode="before")
    @classmethod
    def _empty_list(cls, value: object) -> object:
        return () if value is None else value

    @field_validator("subscriptions", "alert_routes")
    @classmethod
    def _within_access(cls, entries: tuple[Declared | AlertRoute, ...], info: ValidationInfo) -> object:
        return tuple(one.checked(info.data["channels"]) for one in entries) if "channels" in info.data else entries

    @field_validator("clusters", "teams", mode="before")
    @classmethod
    def _empty_section(cls, value: object) -> object:
        return {} if value is None else value

    @field_validator("channels", "users", mode="before")
    @classmethod
    def _inherited(cls, value: object, info: ValidationInfo) -> object:
        # Where the teams are invalid, their own errors say more than one for each entry would.
        return {} if value is None or "teams" not in info.data else with_teams(value, info.data["teams"])

    def depends_on_sharing(self, channel: str) -> bool:
        """Whether the channel's access changes once it is shared with another organisation."""
        if grant := self.channels.get(channel):
            return channel == "*" or (bool(grant.clusters) and not grant.externally_shared)
        return "*" in self.channels

    def bars_guests(self, channel: str) -> bool:
        """Whether the channel has its clusters from the "*" entry, which is not for guest accounts."""
        wildcard = self.channels.get("*")
        return bool(wildcard and wildcard.clusters) and (channel == "*" or channel not in self.channels)

    def command_context(self, name: str) -> str:
        """The context that suggested commands name. One that the asker lacks makes them fail, which is safe."""
        cluster = self.clusters[name]
        return cluster.command_context or ((cluster.context or name) if len(self.clusters) > 1 else "")

    @model_validator(mode="after")
    def _distinct_clusters(self) -> Self:
        if len(implicit := [name for name, cluster in self.clusters.items() if cluster.is_implicit]) > 1:
            raise ValueError(
                f"clusters {listed(implicit)} name no context, so they are one cluster. Give each its context"
            )
        return self

    @model_validator(mode="after")
    def _known_clusters(self) -> Self:
        for section in ("teams", "channels", "users"):
            for key, entry in getattr(self, section).items():
                if unknown := [name for name in entry.clusters if name not in self.clusters]:
                    raise ValueError(f"{section}.{key} names the cluster {unknown[0]}, which is not under clusters")
        return self

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        for section, grants in (("channels", self.channels), ("users", self.users)):
            for key, grant in grants.items():
                if not (key.isalnum() and key.isupper()) and (section, key) != ("channels", "*"):
                    raise ValueError(f"{section}.{key} must be a Slack ID such as {section[0].upper()}0123ABCD")
                if grant.externally_shared and (section == "users" or key == "*"):
                    raise ValueError(f"{section}.{key}: externallyShared is only for a channel's own entry")
        return self


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        names = (str(fault["loc"][0]) for fault in error.errors())
        variables = (name if name.isupper() else f"KUBEWHY_{name.upper()}" for name in names)
        lines = (f"{name}: {fault['msg']}" for name, fault in zip(variables, error.errors(), strict=True))
        raise NoAnswer("Bad settings:", "\n".join(lines)) from None


def load_config(
    path: Path | None, current: Callable[[], str] = current_context, read: Callable[[Path], bytes] = Path.read_bytes
) -> Config:
    """Paths in it are relative to the file. `current` gives the kubeconfig's current context."""
    if path is None:
        raise NoAnswer("KUBEWHY_CONFIG is not set. It is the path of the file that lists clusters and channels.")
    try:
        parsed = parse_documents(read(path), str(path), as_kubectl=False)
        documents = [document for document in parsed if document is not None]
        if len(documents) != 1:
            raise NoAnswer(f"KUBEWHY_CONFIG: {path} must hold one YAML document, but holds {len(documents)}.")
        config = Config.model_validate(documents[0])
    except OSError as error:
        raise NoAnswer(f"KUBEWHY_CONFIG: cannot read {path}: {error.strerror}.") from None
    except ValidationError as error:
        faults = (
            (".".join(str(part) for part in fault["loc"] if part not in SHAPES), fault["msg"])
            for fault in error.errors()
        )
        lines = (f"{place}: {problem.removeprefix('Value error, ')}".removeprefix(": ") for place, problem in faults)
        refusal = NoAnswer(f"KUBEWHY_CONFIG: {path} is not valid:", "\n".join(lines))
        refusal.add_note(refusal.snippet)  # A script that does not catch it sees the faults too.
        raise refusal from None
    clusters = {
        name: cluster.model_copy(update={"snapshot": cluster.snapshot and str(path.parent / cluster.snapshot)})
        for name, cluster in config.clusters.items()
    }
    rules = tuple(str(path.parent / name) for name in config.rules)
    return config.model_copy(update={"clusters": _pinned(clusters, path, current), "rules": rules})


def _pinned(clusters: dict[str, ClusterConfig], path: Path, context: Callable[[], str]) -> dict[str, ClusterConfig]:
    """Among several clusters, the one with no context gets the current one, which must not be another's."""
    implicit = next((name for name, cluster in clusters.items() if cluster.is_implicit), None)
    if implicit is None or len(clusters) == 1 or not (current := context()):
        return clusters
    if twins := [name for name, cluster in clusters.items() if cluster.context == current]:
        raise NoAnswer(
            f"KUBEWHY_CONFIG: in {path}, cluster {implicit} names no context, and the current context, {current}, "
            f"is that of cluster {twins[0]}. Give {implicit} its own context."
        )
    return clusters | {implicit: clusters[implicit].model_copy(update={"context": current})}
