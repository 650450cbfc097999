"""The config's entries that say which channel hears of what, without asking."""

from collections.abc import Mapping

from pydantic import Field

from bot.grants import Grant, Section


class Declared(Section):
    """A subscription."""

    channel: str
    cluster: str = ""
    namespace: str = Field(default="", pattern=r"^[a-z0-9-]*$")

    def checked(self, channels: Mapping[str, Grant]) -> "Declared":
        """With its channel's default cluster."""
        grant = _entry(self.channel, self.cluster, channels)
        if not (cluster := self.cluster or next(iter(grant.clusters), "")):
            raise ValueError(f"{self.channel} has no clusters")
        if self.namespace and not grant.sees(self.namespace, cluster):
            raise ValueError(f"{self.channel} has no access to namespace {self.namespace}")
        return self.model_copy(update={"cluster": cluster})


class AlertRoute(Section):
    channel: str
    cluster: str = ""
    receiver: str = "*"
    match: dict[str, str] = Field(default_factory=dict)
    """Labels, whose values may be globs."""

    def checked(self, channels: Mapping[str, Grant]) -> "AlertRoute":
        _entry(self.channel, self.cluster, channels)
        return self


def _entry(channel: str, cluster: str, channels: Mapping[str, Grant]) -> Grant:
    if channel == "*" or channel not in channels:
        raise ValueError(f"{channel} needs an entry of its own under channels")
    if cluster and cluster not in channels[channel].clusters:
        raise ValueError(f"{channel} has no access to cluster {cluster}")
    return channels[channel]
