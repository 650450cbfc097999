"""Stored subscriptions and incidents must open whole. The sample is never edited: a new version adds a folder."""

import json
from pathlib import Path

import pytest

from bot.service.incidents.records import Board
from bot.service.incidents.subscriptions import Subscription
from bot.store.memory import MemoryStore
from bot.store.table import Table
from tests.formats.test_released import holds


@pytest.mark.parametrize(("name", "type_"), [("board", Board), ("subscription", Subscription)])
async def test_version_1(name, type_):
    sample = (Path(__file__).parent / "incidents-v1" / f"{name}.json").read_bytes()
    table = Table(store := MemoryStore(), name, type_)
    await store.put(f"{name}:old", sample, 3600)

    await table.put("new", await table.get("old"), 3600)

    assert holds(json.loads(await store.get(f"{name}:new"))["record"], json.loads(sample)["record"])
