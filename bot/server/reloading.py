"""The config file and the rule files that it names, read again when they change."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from bot.cluster.live.kubeconfig import current_context
from bot.core.errors import NoAnswer
from bot.service.clusters import open_rules
from bot.service.metrics import CONFIG_REJECTED
from bot.service.service import Service
from bot.settings import load_config

log = logging.getLogger(__name__)


async def follow_config(path: Path, service: Service) -> None:
    """By content, since the kubelet swaps a link, and an editor replaces the file."""
    context = current_context()  # A later `kubectl config use-context` must not move a cluster.
    seen: dict[Path, bytes | None] = {}
    handled: dict[Path, bytes | None] = {path: b""}
    while True:
        contents, before = _contents(handled), seen
        # Half of a file can be valid and lack an exclusion, so it has to stay the same for one round.
        if (seen := contents) == before and contents != handled:
            handled = await _reload(path, contents, context, service)
        await asyncio.sleep(service.settings.reload_seconds)


async def _reload(
    path: Path, held: dict[Path, bytes | None], context: str, service: Service
) -> dict[Path, bytes | None]:
    """From what held still, since a file may be in the middle of its next change. Returns the files that it used."""
    used: dict[Path, bytes | None] = {}

    def read(file: Path) -> bytes:
        used[file] = held.get(file)
        content = used[file] = file.read_bytes() if (kept := used[file]) is None else kept
        return content

    try:
        config = await asyncio.to_thread(load_config, path, lambda: context, read)
        rules = await asyncio.to_thread(open_rules, config.rules, read)
        if (config, rules.digest) != (service.policy.config, service.team_rules.digest):
            await service.reconfigure(config, rules)
            log.info("reloaded the config")
        CONFIG_REJECTED.set(0)
    except NoAnswer as error:
        CONFIG_REJECTED.set(1)
        log.warning("keeping the old config. %s %s", error.message, error.snippet)
    return used


def _contents(paths: Iterable[Path]) -> dict[Path, bytes | None]:
    contents: dict[Path, bytes | None] = dict.fromkeys(paths)
    for path in contents:
        with suppress(OSError):  # Loading it names the reason.
            contents[path] = path.read_bytes()
    return contents
