"""Which channel an alert goes to, and which cluster it is about."""

from fnmatch import fnmatchcase
from typing import NamedTuple

from bot.cluster.patterns import exclusions_of
from bot.commands.webhook import SentAlert
from bot.settings import Config


class Destination(NamedTuple):
    channel: str
    cluster: str
    """Empty where the channel cannot look into the alert's."""


def destination_of(alert: SentAlert, receiver: str, config: Config) -> Destination | None:
    """By the first route that matches, and whose channel does not exclude the alert's namespace."""
    for route in config.alert_routes:
        if not fnmatchcase(receiver, route.receiver):
            continue
        if not all(key in alert.labels and fnmatchcase(alert.labels[key], glob) for key, glob in route.match.items()):
            continue
        grant = config.channels[route.channel]
        # Another cluster's alert must not be answered by a namesake in this one.
        cluster = route.cluster or alert.labels.get("cluster") or next(iter(grant.clusters), "")
        if not any(
            exclusions_of(alert.namespace, grant.namespaces_in(name))
            for name in (cluster, *grant.clusters)
            if alert.namespace
        ):
            return Destination(route.channel, cluster if cluster in grant.clusters else "")
    return None
