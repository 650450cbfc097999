"""A real Alertmanager that sends to the bot, with clustering off."""

import json
from datetime import UTC, datetime, timedelta

import requests

from tests.support.binaries import CACHE, debian_binary
from tests.support.processes import Process, free_port

PACKAGE = "prometheus-alertmanager"


class Alertmanager:
    def __init__(self, folder, url, token):
        hook = {"url": url, "send_resolved": True, "http_config": {"authorization": {"credentials": token}}}
        route = {"receiver": "kubewhy", "group_by": ["alertname"], "group_wait": "1ms", "group_interval": "100ms"}
        config = {
            "route": route | {"repeat_interval": "100ms"},
            "receivers": [{"name": "kubewhy", "webhook_configs": [hook]}],
        }
        (folder / "alertmanager.yml").write_text(json.dumps(config))
        self._address, self._starts_at = f"127.0.0.1:{free_port()}", datetime.now(UTC) - timedelta(minutes=5)
        flags = [f"--config.file={folder}/alertmanager.yml", f"--storage.path={folder}/alertmanager"]
        flags += [f"--web.listen-address={self._address}", "--cluster.listen-address="]
        self.process = Process([debian_binary(PACKAGE), *flags], cwd=CACHE / PACKAGE)
        self.process.wait_for_line("Listening on")

    def send(self, labels, *, resolved=False):
        """As Prometheus does."""
        ends_at = datetime.now(UTC) + timedelta(seconds=-1 if resolved else 3600)
        alert = {"labels": labels, "startsAt": self._starts_at.isoformat(), "endsAt": ends_at.isoformat()}
        requests.post(f"http://{self._address}/api/v2/alerts", json=[alert], timeout=60).raise_for_status()
