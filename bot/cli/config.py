"""`kubewhy config`: questions about the config file, which need no cluster and no Slack."""

import argparse
from collections.abc import Iterator, Sequence, Sized
from pathlib import Path

from bot.cli.output import write
from bot.cluster.patterns import matches
from bot.core.errors import NoAnswer
from bot.core.wording import counted, listed
from bot.service.clusters import open_rules
from bot.settings import Config, load_config, load_settings


def main(words: Sequence[str]) -> int:
    parser = argparse.ArgumentParser("kubewhy config", description="Reads FILE, or else the file at KUBEWHY_CONFIG.")
    actions = parser.add_subparsers(dest="action", required=True)
    check = actions.add_parser("check", help="exit with 2, and name each fault, if the file is not valid")
    who = actions.add_parser("who", help="list the channels and people who can see a namespace")
    who.add_argument("namespace", metavar="NAMESPACE")
    who.add_argument("--cluster", help="only in this cluster")
    for action in (check, who):
        action.add_argument("file", metavar="FILE", nargs="?", type=Path)
    given = parser.parse_args(words)
    config = load_config(path := given.file or load_settings().config)
    if given.action == "check":
        open_rules(config.rules)
        sections: dict[str, Sized] = {
            "cluster": config.clusters,
            "team": config.teams,
            "channel": config.channels,
            "user": config.users,
        }
        write(f"{path} is valid: {listed(counted(len(entries), noun) for noun, entries in sections.items())}.\n")
    elif given.cluster and given.cluster not in config.clusters:
        raise NoAnswer(f"{path} has no cluster called {given.cluster}. It has:", "\n".join(config.clusters))
    else:
        clusters = [given.cluster] if given.cluster else config.clusters
        write("".join(f"{line}\n" for name in clusters for line in _who_sees(given.namespace, name, config)))
    return 0


def _who_sees(namespace: str, cluster: str, config: Config) -> Iterator[str]:
    entries = [("channel", *entry) for entry in config.channels.items()] + [
        ("user", *entry) for entry in config.users.items()
    ]
    seeing = [(sort, key, grant) for sort, key, grant in entries if grant.sees(namespace, cluster)]
    yield f"In cluster {cluster}, {namespace} can be seen by{':' if seeing else ' nobody.'}"
    for sort, key, grant in seeing:
        notes = [f"team {grant.team}"] * bool(grant.team) + ["another organisation too"] * grant.externally_shared
        name = "every channel that has no entry of its own" if key == "*" else f"{sort} {key}"
        yield f"  {name}" + (f" ({', '.join(notes)})" if notes else "")
    if matches(namespace, config.clusters[cluster].platform):
        yield "  It is a platform namespace: all who may ask here see what its controllers say about their own objects."
