"""Which copy, which namespace and which clock a dump gives."""

import io
import json
import os
from datetime import UTC, datetime, timedelta

import pytest

from bot.core.yaml_writer import to_yaml

EARLY, LATE = "2020-01-01T00:00:00Z", "2020-01-02T00:00:00Z"
ASK = ("debug", "database", "a", "-n", "shop", "--from")


def database(ready=None, since=None, **metadata):
    obj = {"apiVersion": "db.example/v1", "kind": "Database", "metadata": {"name": "a", "namespace": "shop"} | metadata}
    condition = {
        "type": "Ready",
        "status": ready,
        "reason": "Failed",
        "message": "disk full",
        "lastTransitionTime": since,
    }
    return obj | ({"status": {"conditions": [condition]}} if ready else {})


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (database("True", resourceVersion="99"), database("False", resourceVersion="200")),
        (
            database("True", uid="1", creationTimestamp=EARLY, generation=9, resourceVersion="900"),
            database("False", uid="2", creationTimestamp=LATE, generation=1, resourceVersion="5"),
        ),
        (database("True", generation=1, resourceVersion="7"), database("False", generation=2)),
        (database("True", EARLY), database("False", LATE)),
        (database(), database("False")),
        (database("True", resourceVersion="1"), database("False", resourceVersion="2", namespace="")),
    ],
)
def test_the_newer_copy_wins_in_either_order(run, tmp_path, old, new):
    for first, second in ((old, new), (new, old)):
        (tmp_path / "1.yaml").write_text(to_yaml(first))
        (tmp_path / "2.yaml").write_text(to_yaml(second))
        (tmp_path / "both.txt").write_text(to_yaml(first, second))
        assert "disk full" in run(*ASK, tmp_path)[1]
        assert "disk full" in run(*ASK, tmp_path / "both.txt")[1]


def test_between_copies_of_no_known_age_the_newer_file_wins(run, tmp_path):
    (tmp_path / "after.yaml").write_text(to_yaml(database("False")))
    (tmp_path / "before.yaml").write_text(to_yaml(database("True")))
    os.utime(tmp_path / "before.yaml", (1e9, 1e9))
    assert "disk full" in run(*ASK, tmp_path)[1]


@pytest.mark.parametrize(("flags", "namespace"), [(("-n", "shop"), "shop"), ((), "default")])
def test_a_manifest_is_in_the_namespace_that_was_asked_for(run, tmp_path, flags, namespace):
    (tmp_path / "in.yaml").write_text("{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}")
    assert f"Deployment {namespace}/web " in run("debug", "deploy", "web", *flags, "--from", tmp_path)[1]


@pytest.mark.parametrize(("more", "shown"), [("", "Database shop/a "), (", uid: u1", "Database a ")])
def test_an_unknown_kind_is_cluster_scoped_only_if_a_cluster_left_the_namespace_out(run, tmp_path, more, shown):
    (tmp_path / "in.yaml").write_text(f"{{apiVersion: db.example/v1, kind: Database, metadata: {{name: a{more}}}}}")
    assert shown in run("debug", "database", "a", "-n", "shop", "--from", tmp_path)[1]


def test_the_clock_is_the_capture_else_the_file_else_now_and_the_answer_says_which(run, tmp_path, monkeypatch):
    deleted = datetime.now(UTC) - timedelta(days=45)
    text = to_yaml(database(deletionTimestamp=deleted.isoformat(), finalizers=["db.example/cleanup"]))
    (dump := tmp_path / "in.yaml").write_text(text)
    os.utime(dump, (deleted.timestamp() + 5,) * 2)

    def asked(*words):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        return run(*words)[1]

    def judged(source):
        answer = json.loads(asked(*ASK, source, "-o", "json"))
        return answer["verdict"], answer["clock"]

    assert judged("-") == ("failing", "now")
    assert judged(dump) == judged(tmp_path) == ("progressing", "file")
    for question in (ASK, ("trace", *ASK[1:]), ("triage", "--from"), ("debug", "database", "--from")):
        assert "(now, as the dump has no time" in asked(*question, "-")
        assert "(the file's time)" in asked(*question, dump)
    (tmp_path / "snapshot.yaml").write_text(f"capturedAt: {deleted + timedelta(days=1):%FT%TZ}")
    assert judged(tmp_path) == ("failing", "capturedAt")
