"""`kubewhy ask`, and `fix --set`, in the terminal."""

import io
import json
import shlex

import pytest
import yaml

from bot.cli import main
from tests.support.bots import ANSWER
from tests.support.cases import case_named

INSTALL = yaml.safe_dump(case_named("carvel/service-account-missing").objects[0])


@pytest.fixture
def run(capsys, monkeypatch, broken_install):
    def ask(*words, stdin=b"", source=broken_install):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        status = main([*words, *(["--from", str(source)] if source else [])])
        return status, "".join(capsys.readouterr())

    return ask


@pytest.mark.parametrize(
    ("words", "status", "says"),
    [
        (["what's wrong with foo?"], 1, ANSWER),
        (["how do I fix it?", "--about", "pkgi/foo", "-n", "bar"], 1, "create serviceaccount foo-sa"),
        (["what's broken?", "-n", "bar"], 1, "1 failing from 1 cause in bar"),
        (["kctrl package installed status -i foo -n bar"], 1, ANSWER),
        (["kctrl package installed delete -i foo -n bar"], 2, "I only read"),
        (["why is fooo failing"], 2, "debug packageinstall.packaging.carvel.dev foo -n bar"),
        (["sing me a song about foo"], 2, "I can't tell that"),
        (["is it up?", "--about", "pkgi"], 2, "--about takes a kind and a name"),
    ],
)
def test_plain_words(run, words, status, says):
    answer = run("ask", *words)

    assert answer[0] == status
    assert says in answer[1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_pastes_json_is_that_of_debug(run, encoding):
    pasted = run("ask", "-", "-o", "json", stdin=INSTALL.replace("\n", "\r\n").encode(encoding))

    assert pasted == run("debug", "pkgi", "foo", "-n", "bar", "-o", "json")


def test_with_no_cluster_a_paste_and_a_term_are_still_answered(run):
    status, text = run("ask", "-", "-o", "json", stdin=INSTALL.encode(), source=None)

    assert (status, json.loads(text)["findings"][0]["rule"]) == (1, "carvel.service-account-missing")
    assert run("explain", "OOMKilled", source=None)[0] == 0
    assert run("ask", "what is Lcs", source=None)[0] == 0


def test_a_paste_past_the_limit_is_refused(run):
    assert run("ask", "-", stdin=b"x" * (2**20 + 1)) == (
        2,
        "A paste may have up to 1,048,576 bytes. Read a dump with: kubewhy triage --from -\n",
    )


@pytest.mark.parametrize("verb", ["fix", "changes", "impact", "values", "explain"])
def test_every_verb_has_json(run, verb):
    assert json.loads(run(verb, "pkgi/foo", "-n", "bar", "-o", "json")[1])["target"]["name"] == "foo"


def test_a_secret_may_be_set_in_the_terminal(run, tmp_path):
    case = case_named("workloads/pull-secret-missing-unread")
    values = ["--set", "USER=ci", "--set=PASSWORD=it's $HOME"]

    _, text = run("fix", *case.ask.split(), *values, "-o", "json", source=case.write(tmp_path / "case"))

    fix = json.loads(text)["fixes"][0]
    assert fix["inputs"] == []
    assert shlex.split(fix["command"])[-1] == "--docker-password=it's $HOME"


def test_a_command_that_printed_nothing_is_no_success(run):
    assert run("ask", "-", stdin=b"\n") == (2, "Standard input is empty, so there is nothing to diagnose.\n")
