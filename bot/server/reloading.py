"""The config file, read again when it changes."""

import asyncio
import logging
from pathlib import Path

from bot.cluster.live.kubeconfig import current_context
from bot.core.errors import NoAnswer
from bot.service.metrics import CONFIG_REJECTED
from bot.service.service import Service
from bot.settings import load_config

log = logging.getLogger(__name__)


async def follow_config(path: Path, service: Service) -> None:
    """By content, since the kubelet swaps a link, and an editor replaces the file."""
    context = current_context()  # A later `kubectl config use-context` must not move a cluster.
    seen: bytes | None = None
    handled: bytes | None = None
    while True:
        content, before = _content(path), seen
        # Half of a file can be valid and lack an exclusion, so it has to stay the same for one round.
        if (seen := content) == before and content != handled:
            handled = content
            await _reload(path, content, context, service)
        await asyncio.sleep(service.settings.reload_seconds)


async def _reload(path: Path, content: bytes, context: str, service: Service) -> None:
    """From what held still: the file may be in the middle of its next change."""
    try:
        if (
            config := await asyncio.to_thread(load_config, path, lambda: context, lambda _: content)
        ) != service.policy.config:
            await service.reconfigure(config)
            log.info("reloaded the config")
        CONFIG_REJECTED.set(0)
    except NoAnswer as error:
        CONFIG_REJECTED.set(1)
        log.warning("keeping the old config. %s %s", error.message, error.snippet)


def _content(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""  # Loading it names the reason.
