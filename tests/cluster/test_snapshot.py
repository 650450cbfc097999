"""What a dump can and cannot prove."""

import pytest

from bot.cluster.files.snapshot import Snapshot
from bot.cluster.metering import Budget
from bot.cluster.scope import Scope
from bot.core.kinds import CONFIG_MAP
from bot.service.clusters import Cluster


@pytest.mark.parametrize("complete", [True, False])
async def test_only_a_complete_snapshot_proves_absence(complete):
    reader = Cluster("", Snapshot([], manifest={"complete": complete})).reader(Scope(), Budget())

    assert (await reader.get(CONFIG_MAP.ref("x", "bar"))).absent is complete
    assert bool(reader.unchecked) is not complete
