"""The terminal's contract: output, exit status, and dumps as people save them."""

import json
import subprocess
import sys

import pytest
import yaml

from tests.support.bots import ANSWER
from tests.support.cases import case_named
from tests.support.loading import loaded

OBJECTS = case_named("carvel/service-account-missing").objects
AS_LIST = {"apiVersion": "v1", "kind": "List", "items": OBJECTS}
ASK = ["debug", "pkgi", "foo", "-n", "bar"]
BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))


def test_json_keeps_the_contract(run, broken_install):
    status, out, _ = run(*ASK, "--from", broken_install, "-o", "json")
    answer = json.loads(out)

    assert (status, answer["schema"], answer["verdict"], answer["unchecked"]) == (1, 1, "failing", [])
    assert answer["target"] == {
        "apiVersion": "packaging.carvel.dev/v1alpha1",
        "kind": "PackageInstall",
        "namespace": "bar",
        "name": "foo",
    }
    cause = answer["findings"][0]
    assert cause["rule"] == "carvel.service-account-missing"
    assert cause["object"] == {"apiVersion": "v1", "kind": "ServiceAccount", "namespace": "bar", "name": "foo-sa"}
    assert (set(cause["evidence"][0]), set(cause["fixes"][0])) == (
        {"source", "text"},
        {"text", "command", "risk", "inputs", "changes", "source"},
    )


@pytest.mark.parametrize("output", ["text", "slack", "markdown"])
def test_each_output_leads_with_the_cause(run, broken_install, output):
    assert ANSWER in run("debug", "foo", "PackageInstall", "--from", broken_install, "-o", output)[1][:300]


def test_healthy_exits_with_zero(run, tmp_path):
    (dump := tmp_path / "map.yaml").write_text("{apiVersion: v1, kind: ConfigMap, metadata: {name: plain}}")

    assert run("debug", "cm/plain", "--from", dump)[0] == 0


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("list.yaml", yaml.safe_dump(AS_LIST).encode()),
        ("documents.yml", ("---\n# saved\n---\n" + yaml.safe_dump_all(OBJECTS) + "---\n").encode()),
        ("windows.yaml", yaml.safe_dump_all(OBJECTS).replace("\n", "\r\n").encode("utf-8-sig")),
        ("powershell.yaml", yaml.safe_dump(AS_LIST).encode("utf-16")),
        ("list.json", json.dumps(AS_LIST, indent="\t").encode("utf-8-sig")),
        ("array.json", json.dumps(OBJECTS).encode("utf-16")),
        ("stream.json", "\n".join(map(json.dumps, OBJECTS)).encode()),
        ("json.txt", json.dumps(AS_LIST, indent=4).encode()),
    ],
)
def test_dumps_as_people_save_them(run, tmp_path, name, content):
    (tmp_path / name).write_bytes(content)

    assert (
        json.loads(run(*ASK, "--from", tmp_path / name, "-o", "json")[1])["findings"][0]["object"]["name"] == "foo-sa"
    )


@pytest.mark.parametrize(
    ("name", "content", "says"),
    [
        ("tabs.yaml", b"a: 1\npassword: hunter2: x\n", "tabs.yaml is not valid YAML at line 2"),
        ("cut.json", b'{"kind": ', "cut.json is not valid JSON at line 1"),
        ("latin.yaml", b"a: caf\xe9\n", "latin.yaml is not UTF-8"),
        ("values.yaml", b"replicas: 2\n", "is not a Kubernetes object"),
        ("bomb.yaml", BOMB.encode(), "larger than 64 MiB, with any YAML aliases expanded"),
        ("loop.yaml", b"a: &a [*a]\n", "larger than 64 MiB"),
        ("deep.yaml", b"[" * 200 + b"]" * 200, "nested more than 100 levels"),
        ("deep.json", b'{"a": ' * 100_000, "nested too deeply"),
        ("snapshot.yaml", b"capturedAt: yesterday", "capturedAt in"),
        ("snapshot.yaml", b"{version: 2, capturedAt: 2026-01-01T00:00:00Z}", "has version 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_named_with_the_reason(run, broken_install, name, content, says):
    (broken_install / name).write_bytes(content)

    status, out, error = run(*ASK, "--from", broken_install if name == "snapshot.yaml" else broken_install / name)

    assert (status, out) == (2, "")
    assert says in error
    assert "hunter2" not in error


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ([*ASK, "--from", "nowhere.yaml"], "Cannot read nowhere.yaml: No such file"),
        ([*ASK, "--from", "/dev/null"], "There are no objects in /dev/null"),
        (ASK, "The kubeconfig cannot be used"),
        ([*ASK, "--from", "a", "--context", "b"], "only one of"),
        (["history"], "needs the bot's REDIS_URL"),
    ],
)
def test_no_answer_exits_with_two(run, words, says):
    status, _, error = run(*words)

    assert status == 2
    assert says in error


def test_a_live_cluster_by_its_context(run, api_server, monkeypatch):
    monkeypatch.setenv("KUBECONFIG", str(api_server.kubeconfig()))
    with loaded(api_server, OBJECTS):
        assert ANSWER in run(*ASK, "--context", "test")[1]
    assert "no PackageInstall called foo" in run(*ASK)[2]


def test_standard_input_loads_no_network_client():
    command = [sys.executable, "-X", "importtime", "-m", "bot.cli", *ASK, "--from", "-"]
    done = subprocess.run(command, input=yaml.safe_dump(AS_LIST), capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}

    assert "foo-sa" in done.stdout
    assert "jinja2" in imported
    assert imported.isdisjoint({"redis", "slack_sdk", "slack_bolt", "aiohttp", "pycurl"})


def test_files_are_written_and_never_over_others(run, broken_install, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    words = ["snapshot", "pkgi", "foo", "--from", broken_install]

    assert "--from snapshot-packageinstall-foo" in run(*words)[1]
    assert ANSWER in run(*ASK, "--from", "snapshot-packageinstall-foo")[1]
    assert "already exists" in run(*words)[2]
