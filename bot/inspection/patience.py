"""How long things may take before kubewhy calls them stuck. Every system chooses from these."""

from datetime import datetime, timedelta

from bot.core.findings import Verdict

MOMENT = timedelta(minutes=2)
"""For what follows at once: a Pod being scheduled or warming up, objects that are applied together."""
RECONCILE = timedelta(minutes=5)
"""For a controller to notice an object, and to do its own part of creating or deleting it."""
START = timedelta(minutes=10)
"""For a Pod or a node to come up. The kubelet also forgets a crash after this long."""
RETRY = timedelta(minutes=17)
"""For the next attempt after an error: controller-runtime backs off to 1000 seconds."""
RUN = timedelta(minutes=30)
"""For a deploy that waits on what it applied, and for an Event or a crash to count as recent."""
CLOUD = timedelta(hours=2)
"""For a cloud to build or remove a database or a cluster."""


def elapsed(since: datetime | None, now: datetime) -> timedelta:
    """No time at all, where the moment is not recorded."""
    return now - since if since else timedelta()


def overdue(waited: timedelta, patience: timedelta) -> Verdict:
    return Verdict.FAILING if waited > patience else Verdict.PROGRESSING
