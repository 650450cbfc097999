from pathlib import Path

import pytest
import yaml

from bot.cluster.files.snapshot import Snapshot
from bot.cluster.metering import Budget
from bot.cluster.scope import Scope
from bot.commands.typed import parse_typed
from bot.service.clusters import Cluster, open_rules
from bot.service.verbs import is_bulk, perform
from bot.systems import known_kinds


@pytest.fixture
def sample():
    return Path(__file__).parent.parent / "formats" / "rules-v1" / "rules.yaml"


@pytest.fixture
def answer(sample):
    """With the sample's rules, unless sections of another file are given."""

    async def answer(question, objects, scope=None, **sections):
        text = yaml.safe_dump({"version": 1, **sections}).encode() if sections else sample.read_bytes()
        source = Snapshot(objects, known_kinds(), {"capturedAt": "2026-01-01T12:00:00Z", "complete": True})
        command, rules = parse_typed(question), open_rules(["rules.yaml"], lambda _: text)
        reader = Cluster("", source).reader(scope or Scope(), Budget(), bulk=is_bulk(command), team_rules=rules)
        return await perform(command, reader)

    return answer
