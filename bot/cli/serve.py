"""`kubewhy serve`."""

import argparse
import asyncio
import gc
import json
import logging
import signal
from collections.abc import Sequence
from datetime import UTC, datetime

import uvloop

from bot.redaction.text import redact
from bot.server.bot import running
from bot.settings import Config, Settings, load_config, load_settings
from bot.slack.client import check_credentials

log = logging.getLogger(__name__)


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
            **getattr(record, "fields", {}),
            **({"exception": self.formatException(record.exc_info)} if record.exc_info else {}),
        }
        return json.dumps({key: redact(value) if isinstance(value, str) else value for key, value in line.items()})


def main(words: Sequence[str]) -> int:
    argparse.ArgumentParser(
        "kubewhy serve", description="Runs the bot. Settings come from the environment."
    ).parse_args(words)
    settings = load_settings()
    check_credentials(settings)
    config = load_config(settings.config)
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    # Libraries stay at WARNING: below it, Slack's log whole payloads, pasted credentials and all.
    logging.basicConfig(handlers=[handler], level=logging.WARNING)
    # Bolt warns that it will not use the token. That is as meant: replies go through the Responder's own client.
    logging.getLogger("slack_bolt").addFilter(lambda record: "`token`" not in str(record.msg))
    logging.getLogger("bot").setLevel(settings.log_level)
    logging.getLogger("kubewhy.audit").setLevel(logging.INFO)
    uvloop.run(_serve(settings, config))
    return 0


async def _serve(settings: Settings, config: Config) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with running(settings, config):
        gc.freeze()  # What start-up made lives for good, and a triage would search it for cycles again and again.
        await stop.wait()
        log.info("stopping")
