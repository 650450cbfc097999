"""While nothing changes, no incident is over."""

import pytest

from bot.cluster.metering import Budget
from bot.core.walk import Walk
from bot.service.clusters import Cluster
from bot.service.incidents.records import Incident
from bot.service.incidents.standing import State, standing_of
from bot.systems import analyze
from tests.support.cases import CASES, cases_of


@pytest.mark.sweep
@pytest.mark.parametrize("system", sorted(folder.name for folder in CASES.iterdir()))
async def test_every_failing_case_is_still_failing(system, tmp_path):
    states = {}
    for case in (one for one in cases_of(system) if one.expect["verdict"] == "failing"):
        diagnosis, incident = await case.diagnose(tmp_path / case.id), Incident("id")
        incident.note_cause(diagnosis.cause)
        incident.note_objects([diagnosis.target], [], "")
        reader = Cluster("", case.source(tmp_path / case.id)).reader(case.scope, Budget())
        states[case.id] = (await standing_of(incident, Walk(reader, analyze), reader)).state

    assert {id_: state for id_, state in states.items() if state is not State.FAILING} == {}
