"""Files as people save and send them."""

import gzip
import io
import json
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from importlib.metadata import version

import pytest

from bot.core.yaml_writer import to_yaml
from tests.cli.test_dumps import ASK, database

YAML, JSON = to_yaml(database("False")), json.dumps(database("False"), indent=4) + "\n"
OTHER = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "b", "namespace": "shop"}}
CRASH = "FATAL cannot open ledger"
STATE = {"state": {"waiting": {"reason": "CrashLoopBackOff"}}, "lastState": {"terminated": {"exitCode": 1}}}
POD = {
    "metadata": {"name": "web", "namespace": "shop"},
    "spec": {"containers": [{"name": "app", "image": "web:1"}]},
    "status": {"phase": "Running", "containerStatuses": [{"name": "app", "restartCount": 4, **STATE}]},
}
PODS = {"apiVersion": "v1", "kind": "PodList", "items": [POD]}
MARKED = (
    "".join(("==== START logs for container app of pod shop/web ====\n", f'{{"a": 1}}\n{CRASH}'))
    + "==== END logs for container app of pod shop/web ====\n"
)
BUNDLES = {
    "troubleshoot": {
        "version.yaml": "{apiVersion: troubleshoot.sh/v1beta2, kind: SupportBundle}",
        "cluster-resources/pods/shop.json": json.dumps(PODS),
        "cluster-resources/pods-errors.json": '["forbidden"]',
        "cluster-resources/pods/logs/shop/web/app-previous.log": CRASH,
    },
    "must-gather": {
        "image/namespaces/shop/core/pods.yaml": to_yaml(PODS),
        "image/namespaces/shop/pods/web/app/app/logs/previous.log": f"2026-01-01T00:00:00.123456789Z {CRASH}\n",
    },
    "cluster-info": {"shop/pods.json": json.dumps(PODS), "shop/web/logs.txt": MARKED},
}


def written(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
    return folder


@pytest.mark.parametrize("body", [YAML, JSON])
@pytest.mark.parametrize(
    "around",
    [
        "$ kubectl get database a -o yaml\n{}$ ",
        "me@host:~/x$ k get database\n{}me@host:~/x$",
        "[root@node ~]# oc get database\n{}",
        "# kubectl get database\n{}",
        "PS C:\\Users\\me> kubectl get database\r\n{}",
        "\x1b[33mWarning:\x1b[0m v1 Endpoints is deprecated\n{}",
        "E0101 09:00:00.000001 1 memcache.go:265] couldn't get resource list\n{}",
        '{}Error from server (Forbidden): secrets is forbidden: User "dev" cannot list\n',
        "Here is the output\n```yaml\n{}```\n",
    ],
)
def test_what_surrounds_the_output_changes_nothing(run, tmp_path, body, around):
    clean, saved = tmp_path / "clean.txt", tmp_path / "saved.json"
    clean.write_text(body)
    saved.write_text(around.replace("{}", body), encoding="utf-16")
    for path in (clean, saved):
        os.utime(path, (1e9, 1e9))
    assert run(*ASK, saved)[:2] == run(*ASK, clean)[:2]
    assert "disk full" in run(*ASK, saved)[1]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(OTHER) + JSON,
        to_yaml(OTHER) + YAML,
        YAML + "---\n{apiVersion: batch/v1, kind: Job, metadata: {generateName: a-}}\n---\nreplicas: 0x_\n",
    ],
)
def test_what_is_appended_is_read_from_a_pipe(run, monkeypatch, text):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert "disk full" in run(*ASK, "-")[1]


def test_a_stray_file_is_named_and_an_unread_one_proves_no_absence(run, tmp_path, caplog):
    pod = POD | {"apiVersion": "v1", "kind": "Pod"}
    written(tmp_path, {"db.yaml": to_yaml(pod), "values.yaml": "a: 2", "snapshot.yaml": "complete: true"})
    absent = run("debug", "pod", "other", "--from", tmp_path)[2]
    written(tmp_path, {"chart.yaml": "a: {{ .b }}: ["})

    assert run("debug", "pod", "other", "--from", tmp_path)[2] != absent
    assert run("debug", "pod", "web", "--from", tmp_path)[0] == 1
    assert "values.yaml is not a Kubernetes object" in caplog.text
    assert "chart.yaml is not valid YAML" in caplog.text


@pytest.mark.parametrize("packing", ["", "zip", "gztar", "tar"])
@pytest.mark.parametrize("tool", BUNDLES)
def test_bundles_are_read_with_their_logs(run, tmp_path, tool, packing):
    source = written(tmp_path / "in" / "bundle", BUNDLES[tool])
    if packing:
        source = shutil.make_archive(tmp_path / "sent", packing, tmp_path / "in")
    status, out, _ = run("debug", "pod", "web", "--from", source)
    assert (status, CRASH in out, "123456789" in out) == (1, True, False)


@pytest.mark.parametrize("dump", [json.dumps(PODS, indent=4) + "\n", to_yaml(PODS)])
def test_a_cluster_info_stream_is_read_with_its_logs(run, tmp_path, dump):
    (tmp_path / "dump.gz").write_bytes(gzip.compress((dump + MARKED + dump).encode().replace(b'"a"', b"\xff")))
    assert CRASH in run("debug", "pod", "web", "--from", tmp_path / "dump.gz")[1]


def test_an_archive_writes_nothing_and_follows_no_link(run, tmp_path):
    (tmp_path / "outside.yaml").write_text(YAML)
    with tarfile.open(tmp_path / "in.tar", "w") as archive:
        link = tarfile.TarInfo("link.yaml")
        link.type, link.linkname = tarfile.SYMTYPE, str(tmp_path / "outside.yaml")
        archive.addfile(link)
        archive.add(tmp_path / "outside.yaml", "../escaped.yaml")
    assert "holds no .yaml" in run(*ASK, tmp_path / "in.tar")[2]
    assert not (tmp_path.parent / "escaped.yaml").exists()


@pytest.mark.parametrize("packing", ["zip", "gztar"])
def test_a_cut_archive_is_named(run, tmp_path, packing):
    written(tmp_path / "in", {"db.yaml": YAML + f"# {os.urandom(9000).hex()}\n"})
    sent = shutil.make_archive(tmp_path / "sent", packing, tmp_path / "in")
    os.truncate(sent, os.stat(sent).st_size // 2)  # noqa: PTH116
    assert "damaged or encrypted archive" in run(*ASK, sent)[2]


def test_the_size_limit_holds_inside_an_archive(run, tmp_path):
    with zipfile.ZipFile(tmp_path / "in.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("big.yaml", b" " * (65 * 2**20))
    assert "big.yaml is larger than 64 MiB" in run(*ASK, tmp_path / "in.zip")[2]


def test_a_table_is_read_as_a_paste(run, tmp_path):
    table = "NAME   READY   STATUS             RESTARTS   AGE\n"
    table += "web    0/1     ImagePullBackOff   0          5m\nmail   0/1     CrashLoopBackOff   9          5m\n"
    source = written(tmp_path, {"pods.txt": table}) / "pods.txt"
    status, out, _ = run("debug", "pod", "web", "--from", source)
    assert (status, "web" in out, "mail" in out) == (1, True, False)
    assert "mail" in run("triage", "--from", source)[1]


@pytest.mark.parametrize("name", ["saved", "saved.zip"])
def test_an_export_knows_its_question(run, tmp_path, name):
    source = written(tmp_path / "in", {"db.yaml": YAML})
    run("snapshot", *ASK[1:], source, "--to", tmp_path / name)
    assert zipfile.is_zipfile(tmp_path / name) is name.endswith(".zip")
    assert "disk full" in run("debug", "--from", tmp_path / name)[1]
    assert "only an export" in run("debug", "--from", source)[2]


def test_a_report_goes_to_standard_output_and_names_the_version(run, tmp_path, monkeypatch):
    monkeypatch.chdir(written(tmp_path, {"db.yaml": YAML}))
    out = run("report", *ASK[1:], "db.yaml", "--to", "-")[1]
    assert "disk full" in out
    assert f"kubewhy {version('kubewhy')} " in out
    assert [path.name for path in tmp_path.iterdir()] == ["db.yaml"]


def test_a_report_names_the_operators_image(run, tmp_path):
    app = {"apiVersion": "kappctrl.k14s.io/v1alpha1", "kind": "App", "metadata": {"name": "a", "namespace": "shop"}}
    labels = {"app": "kapp-controller"}
    metadata = {"name": "kapp-controller", "namespace": "kapp-controller", "labels": labels}
    spec = {"containers": [{"name": "kapp-controller", "image": "kapp-controller:v0.58.0"}]}
    deployment = {"apiVersion": "apps/v1", "kind": "Deployment", "spec": {"selector": {"matchLabels": labels}}}
    pod = {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec}
    written(tmp_path, {"all.yaml": to_yaml(app, deployment | {"metadata": metadata}, pod)})
    assert "run ` kapp-controller:v0.58.0 `" in run("report", "app", "a", "--from", tmp_path, "--to", "-")[1]


@pytest.mark.parametrize(
    "words", ["debug pod a --to x", "triage --since 1h", "history --from x", "trace pod a --tail 5"]
)
def test_a_flag_that_the_verb_does_not_use_is_refused(run, words):
    status, _, error = run(*words.split())
    assert (status, f"does not take {words.split()[-2]}" in error) == (2, True)


def test_deep_nesting_is_one_line(run, tmp_path):
    (tmp_path / "in.json").write_text(JSON.rstrip()[:-1] + ', "spec": ' + '{"a": ' * 600 + "1" + "}" * 601)
    status, _, error = run(*ASK, tmp_path)
    assert (status, error.count("\n"), "nested" in error) == (2, 1, True)


def test_an_ascii_terminal_gets_marks(tmp_path):
    words = [sys.executable, "-m", "bot.cli", *ASK, written(tmp_path, {"db.yaml": YAML})]
    out = subprocess.run(words, env=os.environ | {"PYTHONIOENCODING": "ascii"}, capture_output=True).stdout
    assert out.startswith(b"X ")
    assert b"?" not in out
