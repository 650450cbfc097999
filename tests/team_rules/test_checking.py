"""`kubewhy rules`, and the ways that a rule file reaches the terminal."""

import io
import re
import subprocess
import sys
from pathlib import Path

import pytest

from bot.cli import main
from bot.cli.rules import schema

DOCS = Path(__file__).parent.parent.parent / "docs"
BACKUP = """
apiVersion: backups.example/v1
kind: Backup
metadata: {name: nightly, namespace: shop}
status: {step: Held, trouble: vault offsite is sealed}
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("version: 1", "version: 2", ":1: version: Input should be 1"),
        ("has(status.trouble)", "has(status.trouble", ":7: healthCheckExprs[0].failed: Syntax error"),
        (
            "current: status.step ==",
            "current: staus.step ==",
            ":8: healthCheckExprs[0].current: undeclared reference to 'staus",
        ),
        ("message:", "mesage:", ":9: healthCheckExprs[0].mesage: Extra inputs"),
        (
            "{step: Stored}",
            "{step: Writing}",
            ":11: healthCheckExprs[0].examples[0]: it is progressing, and not healthy",
        ),
        ("{step: Stored}", "{}", ":11: healthCheckExprs[0].examples[0]: inProgress cannot be evaluated"),
        ("field: spec.vault, ", "", ":18: follow[0].references[0].field: Field required"),
        ("id: backups.vault-sealed", "id: generic.failing", ":25: errors[0].id: there is a rule generic.failing"),
        ("vault (?P", "(?<=a)vault (?P", ":27: errors[0].pattern: invalid perl operator"),
        ("Vault {vault}", "Vault {valut}", ":25: errors[0]: {valut} is none of its blanks"),
        ("offsite is sealed", "offsite is open", ":32: errors[0].examples[0]: the rule does not match it"),
        ("https://wiki", "javascript://wiki", ":35: contacts[0].runbook"),
        ("S0123ABCD", "<!here>", ":36: contacts[1].mention"),
        ("risk: safe", "risk: safe\n    risk: safe", "at line 32: risk is given twice"),
    ],
)
def test_a_fault_is_named_with_its_line(sample, tmp_path, capsys, encoding, old, new, says):
    (path := tmp_path / "rules.yaml").write_text(sample.read_text().replace(old, new), encoding, newline="\r\n")

    assert main(["rules", "check", str(path)]) == 2
    assert says in capsys.readouterr().err


@pytest.mark.parametrize(("text", "status"), [("", 2), ("- a", 2), ("---\nversion: 1\nerrors:\n  # - id: a.b\n", 0)])
def test_a_file_with_no_rules(tmp_path, text, status):
    (tmp_path / "rules.yaml").write_text(text)

    assert main(["rules", "check", str(tmp_path / "rules.yaml")]) == status


def test_cases_run_with_the_rules(sample, tmp_path, capsys):
    for name, expect in (("right", "rule: backups.vault-sealed, says: [offsite]"), ("wrong", "says: [onsite]")):
        (tmp_path / name / "snapshot").mkdir(parents=True)
        (tmp_path / name / "snapshot" / "cluster.yaml").write_text(BACKUP)
        (tmp_path / name / "case.yaml").write_text(
            f"ask: backup nightly -n shop\nexpect: {{verdict: failing, {expect}}}"
        )

    statuses = [main(["rules", "check", str(sample), "--cases", str(tmp_path / part)]) for part in ("right", "", "no")]

    assert statuses == [0, 1, 2]
    assert "wrong: it does not say onsite" in capsys.readouterr().out


def test_the_terminal_takes_rules_from_a_flag_or_the_config(sample, tmp_path, capsys, monkeypatch):
    (dump := tmp_path / "dump.yaml").write_text(BACKUP)
    (config := tmp_path / "config.yaml").write_text(f"clusters: {{saved: {{snapshot: dump.yaml}}}}\nrules: {sample}")
    monkeypatch.setenv("KUBEWHY_CONFIG", str(config))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(BACKUP.encode())))

    for words in (
        f"debug backup nightly --from {dump} --rules {sample}",
        "triage --cluster saved",
        f"explain backups.vault-sealed --rules {sample}",
        f"ask - --rules {sample}",
    ):
        main(words.split())
        assert "Unseal it" in capsys.readouterr().out, words


def test_without_rules_cel_is_not_loaded():
    script = "import sys, bot.cli.serve, bot.cli.ask; print(*sys.modules)"

    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()

    assert {"cel_expr_python", "bot.team_rules"}.isdisjoint(loaded)


def test_the_published_schema_is_current():
    assert (DOCS / "rules.schema.json").read_text() == schema(), "run `make docs`"


def test_the_tutorials_file_is_valid(tmp_path, capsys):
    (text, *_) = re.findall(r"(?s)```yaml\n(.*?)```", (DOCS / "adding-an-operator.md").read_text())
    (tmp_path / "rules.yaml").write_text(text)

    assert main(["rules", "check", str(tmp_path / "rules.yaml")]) == 0
    assert "1 health check" in capsys.readouterr().out
