"""Suggested commands name their cluster."""

import json
import subprocess

import pytest

from bot.cli import main
from bot.commands.typed import parse_typed
from bot.render.formats import formatted
from bot.service.access import Asker
from bot.service.addressing import with_context
from bot.service.service import Service
from bot.settings import Config, Settings


@pytest.mark.parametrize(
    "marked",
    [
        "kubectl @ -n a get pods",
        "kubectl @ create secret generic a -o yaml | kubectl @ patch secret a --patch-file=/dev/stdin",
        "kubectl @ get a && kubectl @ get b; kubectl @ get c\nkubectl @ get d",
        """echo '{"a": "b | kubectl c"}' | kubectl @ apply -f -""",
        """kubectl @ label a "b=$(kubectl @ get c -o 'jsonpath={.d}') ; kubectl e" """,
        """kubectl @ annotate a 'it'"'"'s; kubectl b' '--context'""",
        "kubectl @ apply -f - <<'END'\nkubectl isn't run\nEND\nkubectl @ get a",
        "# it's a comment\nfor a in b; do kubectl @ get $a; done",
        "kubectl @ get a -o name | xargs -n1 kubectl @ delete",
        "kubectl @ exec a -- kubectl get b",
        "kubectl --kubeconfig remote get a | kubectl @ apply -f -",
        "kubectl get a --context=other",
        "helm show chart --repo a b",
        "crossplane render xr.yaml",
    ],
)
def test_each_program_gets_the_flag_and_no_text_does(marked):
    assert with_context(marked.replace(" @", ""), "prod") == marked.replace("@", "--context prod")


def test_each_tool_gets_its_own_flag_and_the_name_stays_one_word():
    script = with_context("helm get values a; kapp inspect", "it's $(a)")
    tools = 'helm() { printf "%s\\n" "$1" "$2"; }; kapp() { helm "$@"; }; '
    printed = subprocess.run(["bash", "-c", tools + script], capture_output=True, text=True, check=True).stdout
    assert printed.splitlines() == ["--kube-context", "it's $(a)", "--kubeconfig-context", "it's $(a)"]


@pytest.mark.parametrize("question", ["pkgi foo -n bar", "triage -n bar", "report pkgi foo -n bar"])
@pytest.mark.parametrize(
    ("own", "others", "flag"),
    [({}, {}, ""), ({}, {"lab": {}}, " --context prod"), ({"commandContext": "eu-1"}, {}, " --context eu-1")],
)
async def test_the_bot_names_one_of_several_clusters(broken_install, question, own, others, flag):
    clusters = {"prod": {"snapshot": str(broken_install)} | own} | others
    config = Config.model_validate(
        {"clusters": clusters, "channels": {"C1": {"clusters": ["prod"], "namespaces": ["bar"]}}}
    )
    service = Service(Settings(), config)
    answer = (await service.answer(parse_typed(question), Asker(user="U1", channel="C1"))).answer
    await service.close()
    text = formatted(answer.attachment.content.answer if "report" in question else answer, "text")
    assert f"kubectl{flag} -n bar create serviceaccount foo-sa" in text


def test_the_terminal_names_the_cluster_that_it_was_given(broken_install, tmp_path, monkeypatch, capsys):
    (config := tmp_path / "config.yaml").write_text(
        json.dumps({"clusters": {"prod": {"snapshot": str(broken_install)}}})
    )
    monkeypatch.setenv("KUBEWHY_CONFIG", str(config))
    main(["debug", "pkgi", "foo", "-n", "bar", "--cluster", "prod", "-o", "json"])
    assert json.loads(capsys.readouterr().out)["findings"][0]["fixes"][0]["command"].startswith(
        "kubectl --context prod "
    )
