"""Which verb a sentence means, through `kubewhy ask --parse`."""

from datetime import timedelta
from pathlib import Path

import pytest
import yaml

from bot.cli import main
from bot.commands.question import question_in

SENTENCES = yaml.safe_load((Path(__file__).parent / "sentences.yaml").read_bytes())


@pytest.mark.parametrize(("where", "verb"), [(where, verb) for where, verbs in SENTENCES.items() for verb in verbs])
def test_each_sentence_means_its_verb(where, verb, capsys):
    def understood(sentence):
        assert main(["ask", sentence, "--parse", *["--about", "pkgi/foo"] * (where == "thread")]) == 0
        return capsys.readouterr().out.strip()

    meant = {sentence: understood(sentence) for sentence in SENTENCES[where][verb].splitlines()}

    assert {sentence: other for sentence, other in meant.items() if other != verb} == {}


@pytest.mark.parametrize(
    ("sentence", "hours", "place", "terms"),
    [
        ("what changed in the last hour?", 1, "", []),
        ("what was rolled out in shop in the past 30 minutes", 0.5, "shop", []),
        ("what happened to ledger this morning", 24, "", ["ledger"]),
        ("did anyone deploy 2h ago", 2, "", []),
        ("any changes over the last couple of days", 48, "", []),
    ],
)
def test_a_time_is_no_name_and_no_namespace(sentence, hours, place, terms):
    question = question_in(sentence)

    assert (question.options.since, question.place, question.terms) == (timedelta(hours=hours), place, terms)
