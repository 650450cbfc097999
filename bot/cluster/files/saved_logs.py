"""Containers' logs, where each tool that saves a cluster puts them."""

import re
from collections.abc import Callable
from functools import partial

from bot.cluster.files.members import Member
from bot.cluster.log_tail import excess, log_of
from bot.cluster.source import Log
from bot.core.kinds import POD
from bot.core.ref import Ref

SavedLogs = dict[str, Callable[[], Log]]
"""By `log_path`."""

_POD = r"(?P<namespace>[^/]+)/(?P<pod>[^/]+)"
_LAYOUTS = (
    # must-gather and `oc adm inspect`, whose lines start with the time.
    r"namespaces/(?P<namespace>[^/]+)/pods/(?P<pod>[^/]+)/(?P<container>[^/]+)/(?P=container)/(?P<timed>logs)/"
    r"(?:current|(?P<previous>previous))(?:\.insecure)?\.log",
    # Troubleshoot
    rf"cluster-resources/pods/logs/{_POD}/(?![^/]+-logs-errors\.log$)(?P<container>[^/]+?)(?P<previous>-previous)?\.log",
    # kubewhy
    rf"(?<!pods/)logs/{_POD}/(?P<container>[^/]+?)(?P<previous>\.previous)?\.log",
)
_TIME = r"(?m)^\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[-+][\d:]+) "
# `kubectl cluster-info dump`. A log that lacks its last line break has the END mark on its own last line.
_START = r"==== START logs for container (\S+) of pod (\S+)/(\S+) ====\r?\n"
_FAILED = ("Create log request error: ", "Request log error: ")
CLUSTER_INFO_LOGS = "logs.txt"


def log_path(pod: Ref, container: str, *, previous: bool) -> str:
    return f"{pod.namespace}/{pod.name}/{container}{'.previous' * previous}.log"


def log_in(member: Member) -> SavedLogs:
    """Empty unless its path is that of a container's log."""
    for layout in _LAYOUTS if member.path.suffix == ".log" else ():
        if found := re.search(f"(?:^|/){layout}$", str(member.path)):
            path = log_path(
                POD.ref(found["pod"], found["namespace"]), found["container"], previous=bool(found["previous"])
            )
            read = partial(_tail, member, timed="timed" in found.groupdict())
            return {path: read if member.lasts else _held(read())}
    return {}


def without_logs(text: str, logs: SavedLogs) -> str:
    """Moves the logs of `cluster-info dump` into `logs`, and leaves their lines blank."""
    start, kept, position = re.compile(_START), [], 0
    while found := start.search(text, position):
        container, namespace, pod = found.groups()
        mark = f"==== END logs for container {container} of pod {namespace}/{pod} ===="
        end = len(text) if (end := text.find(mark, found.end())) < 0 else end
        if not (content := text[found.end() : end]).startswith(_FAILED):
            path = log_path(POD.ref(pod, namespace), container, previous=False)
            logs[path] = _held(log_of(content.encode(), cut=False))
        kept += [text[position : found.start()], "\n" * text.count("\n", found.start(), end)]
        position = end + len(mark)
    return "".join([*kept, text[position:]])


def _tail(member: Member, *, timed: bool) -> Log:
    with member.open() as file:
        skipped = file.seek(excess(member.size))
        log = log_of(file.read(), cut=skipped > 0)
    return log._replace(text=re.sub(_TIME, "", log.text)) if timed else log


def _held(log: Log) -> Callable[[], Log]:
    return lambda: log
