import json

import pytest

from bot.cluster.metering import Budget
from bot.cluster.scope import Scope
from bot.core.ref import Ref
from bot.render.formats import formatted
from bot.service.answers import Debug
from bot.service.clusters import Cluster, open_source
from bot.service.verbs.export import snapshot
from tests.support.cases import Case, ask

BORN, PATCHED, BROKE = "2026-01-01T09:00:00Z", "2026-01-01T11:47:00Z", "2026-01-01T11:48:00Z"
TOKEN = "ghp_" + "a1B2c3D4e5" * 4


def gadget(fields, since=BROKE, generation=2):
    writes = [
        {"manager": "kubectl-create", "time": BORN, "fieldsV1": {"f:spec": {"f:colour": {}}}},
        {"manager": "kubectl-patch", "time": PATCHED, "fieldsV1": {"f:spec": fields}},
        {"manager": "operator", "time": BROKE, "fieldsV1": {"f:spec": {"f:id": {}}}},
        {"manager": "operator", "time": BROKE, "subresource": "status", "fieldsV1": {"f:status": {}}},
    ]
    ready = {"type": "Ready", "status": "False", "reason": "Failed", "message": "too big", "lastTransitionTime": since}
    metadata = {"creationTimestamp": BORN, "generation": generation, "managedFields": writes}
    obj = {"apiVersion": "toys.example/v1", "kind": "Gadget", "metadata": {"name": "a", "namespace": "shop"} | metadata}
    return Case("gadget", "gadget a -n shop", "", {}, [obj | {"status": {"conditions": [ready]}}])


async def test_an_answer_says_since_when_and_which_tool_wrote_what(tmp_path):
    found = await gadget({"f:size": {}}).diagnose(tmp_path)

    answer, text = json.loads(formatted(Debug(found), "json")), formatted(Debug(found), "text")
    assert answer["since"] == "2026-01-01T11:48:00+00:00"
    assert [(one["by"], one["what"]) for one in answer["recentChanges"]] == [("kubectl-patch", "spec.size was set")]
    assert "is failing, for 12 minutes" in text
    assert "11:47 UTC, 60 seconds before it began, Gadget a: spec.size was set (by kubectl-patch)." in text


@pytest.mark.parametrize("zero", ["0001-01-01T00:00:00Z", "1970-01-01T00:00:00Z", None, "2031-01-01T00:00:00Z"])
async def test_a_time_that_cannot_be_true_is_no_age(zero, tmp_path):
    found = await gadget({"f:size": {}}, since=zero).diagnose(tmp_path)

    assert found.since is None
    assert "days" not in formatted(Debug(found), "text")


async def test_what_was_wrong_from_its_first_minute_never_ran(tmp_path):
    assert (await gadget({}, since=BORN, generation=1).diagnose(tmp_path)).impact.level == "never-ran"


async def test_values_inside_field_paths_are_not_shown(tmp_path):
    fields = {
        "f:logins": {'v:"swordfish"': {}},
        "f:peers": {'k:{"name":"east","pin":"marlin"}': {"f:port": {}}},
        "f:tokens": {f"f:{TOKEN}": {}},
    }
    (change,) = (await gadget(fields).diagnose(tmp_path)).recent_changes

    assert change.what == "spec.logins, spec.peers[east].port or spec.tokens.[redacted] was set"


async def test_an_export_tells_the_same_past(tmp_path):
    case = gadget({"f:size": {}})
    reader = Cluster("", open_source(str(case.write(tmp_path / "cluster")))).reader(Scope(), Budget())
    export = await snapshot(case.command, reader)
    (tmp_path / "export").mkdir()
    for name, text in export.attachment.content.items():
        (tmp_path / "export" / name).write_text(text)

    replayed = await ask(open_source(str(tmp_path / "export")), case.ask)

    assert replayed.recent_changes == export.diagnosis.recent_changes != ()


async def test_a_question_about_many_objects_keeps_no_field_paths(tmp_path):
    case = gadget({"f:size": {}})
    reader = Cluster("", open_source(str(case.write(tmp_path)))).reader(Scope(), Budget(), bulk=True)

    obj = (await reader.get(Ref.of(case.objects[0]))).obj

    assert [(write.manager, write.fields) for write in reader.writes(obj)][1] == ("kubectl-patch", ())
