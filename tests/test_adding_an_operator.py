"""The example in docs/adding-an-operator.md, added to a copy of the project and run as the page says."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGE = (ROOT / "docs" / "adding-an-operator.md").read_text()
FILES = dict(re.findall(r"(?ms)^`([\w/.]+)`\n\n```\w+\n(.*?)^```$", PAGE))
COMMANDS = re.findall(r"(?m)^\.venv/bin/(?:python -m )?(.*)$", PAGE)


@pytest.fixture
def project(tmp_path):
    for folder in ("bot", "templates", "tests/support"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for name in ("pyproject.toml", "tests/conftest.py", "tests/test_cases.py"):
        shutil.copy(ROOT / name, tmp_path / name)
    for name, text in FILES.items():
        assert not (tmp_path / name).exists(), "the example must only add files"
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


def run(project, command):
    return subprocess.run([sys.executable, "-m", *shlex.split(command)], cwd=project, capture_output=True, text=True)


def test_the_example_passes_its_cases(project):
    for command in COMMANDS:
        done = run(project, command)
        assert done.returncode == 0, done.stdout + done.stderr
    assert "3 passed" in done.stdout


def test_the_example_follows_the_style_rules(project):
    for check in ("ruff check", "ruff format --check"):
        done = run(project, f"{check} bot/systems/backups")
        assert done.returncode == 0, done.stdout + done.stderr
