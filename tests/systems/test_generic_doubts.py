"""Healthy needs a status in which nothing says otherwise. The statuses are model-written."""

import pytest
import yaml

from bot.inspection.status.reading import read_status


def reading(fields="", condition=""):
    status = yaml.safe_load(f"{{conditions: [{{type: Ready, status: 'True'}}, {condition}], {fields}}}")
    return read_status({"apiVersion": "x.example/v1", "kind": "Thing", "metadata": {"name": "a"}, "status": status})


@pytest.mark.parametrize(
    ("condition", "says"),
    [
        ("{type: Replicated, status: 'False'}", "Replicated=False"),
        ("{type: ClusterQuorum, status: 'False', reason: Minority}", "Minority"),
        ("{type: Attached, status: 'Unknown'}", "Attached=Unknown"),
        ("{type: OverQuota, status: 'True'}", "OverQuota=True"),
        ("{type: Members, status: Amber}", "Amber"),
    ],
)
def test_another_condition_leaves_doubt(condition, says):
    found = reading(condition=condition)

    assert (found.verdict, says in found.headline.label) == ("unknown", True)


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        ("clusterStatus: Amber", "clusterStatus is Amber"),
        ("members: [{name: a, state: Fenced}]", "members[0].state is Fenced"),
        ("members: {a: Ready, b: NotReady}", "members.b is NotReady"),
        ("nodeStatuses: [Ready, NotReady]", "nodeStatuses[1]"),
        ("clusters: [{name: a, status: Unknown}]", "Unknown"),
        ("clusters: [{name: a, conditions: [{type: Joined, status: 'False'}]}]", "Joined=False"),
        ("clusters: [{name: a, applied: false}]", "applied is false"),
        ("a: {b: {c: {d: {state: Failed}}}}", "a.b.c.d.state"),
        ("rules: [{name: a, health: err}]", "health is err"),
        ("totalViolations: 3", "totalViolations is 3"),
        ("missingSecrets: [a]", "missingSecrets is a"),
        ("message: replica 2 is unreachable", "unreachable"),
        pytest.param(f"members: [{'{state: Ready}, ' * 400}{{state: Failed}}]", "members[400]", id="many"),
        pytest.param(f"members: [{'{}, ' * 5001}]", "the rest are unread", id="too many"),
    ],
)
def test_a_part_or_an_unknown_word_leaves_doubt(fields, says):
    found = reading(fields)

    assert (found.verdict, says in found.headline.label) == ("unknown", True)


@pytest.mark.parametrize(
    "fields",
    [
        "members: [{name: a, state: Running, role: leader}, {name: b, state: Idle}]",
        "history: [{state: Failed}], desiredState: Zorp",
        "backup: {enabled: false}, violations: [], totalViolations: 0",
        "version: {state: v1.2.3}",
    ],
)
def test_what_is_understood_leaves_none(fields):
    assert reading(fields).verdict == "healthy"
