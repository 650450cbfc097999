"""What a released version stored must open whole. The samples are never edited: a new version adds a folder."""

import json
from pathlib import Path

import pytest

from bot.service.clusters import open_source
from bot.service.stored.records import Offer, Posted, Saved, Watch
from bot.settings import load_config
from bot.store.memory import MemoryStore
from bot.store.table import Table
from tests.support.cases import ask

RELEASES = sorted(Path(__file__).parent.glob("v*"))
TYPES = {"diagnosis": Saved, "watch": Watch, "offer": Offer, "thread": Posted}

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def holds(new, old):
    """Whether nothing of `old` is lost. Fields may have been added."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    return len(new) >= len(old) and all(map(holds, new, old)) if isinstance(old, list) else new == old


async def test_store_records(release):
    samples = {
        line["table"]: line["stored"] for line in map(json.loads, (release / "records.jsonl").read_text().splitlines())
    }
    for name, type_ in TYPES.items():
        table = Table(store := MemoryStore(), name, type_)
        await store.put(f"{name}:old", json.dumps(samples[name]).encode(), 3600)

        await table.put("new", await table.get("old"), 3600)

        assert holds(json.loads(await store.get(f"{name}:new"))["record"], samples[name]["record"])


async def test_an_exported_snapshot(release):
    diagnosis = await ask(open_source(str(release / "export")), "pkgi foo -n bar")

    assert (diagnosis.cause.rule, diagnosis.cause.object.name) == ("carvel.service-account-missing", "foo-sa")


def test_a_config_file(release):
    config = load_config(release / "config.yaml")

    assert config.clusters["staging"].platform_namespaces == ("crossplane-system", "operators-*")
    assert config.clusters["incident"].snapshot == str(release / "dump")
    assert config.channels["C0123ABCD"].default_namespace == "team-a-web"
    assert config.channels["C0456EFGH"].cluster_scoped
    assert config.users["U0123ABCD"].clusters == ("staging",)
