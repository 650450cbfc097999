"""What kubewhy writes and reads, against the real kubectl."""

import json
import subprocess
from itertools import product

import yaml

from bot.cluster.files.documents import parse_documents
from bot.core.yaml_writer import to_yaml
from tests.support.binaries import binary

WORDS = [
    *["y", "Y", "n", "N", "yes", "No", "on", "OFF", "true", "False", "tRue", "012345678901", "0755", "089", "1234e56"],
    *["1e3", "1E+3", "1e999", "1_000", "1_0e1_0", "0o17", "0O17", "0x1F", "0X_1f", "0b101", "-0b1", "+1", ".5", "1."],
    *["1:30", "190:20:30.15", "2026-01-31", "2026-01-31T09:30:00Z", "2026-1-2", "=", "1.2.3", "10.0.0.1", "500m"],
    *["18446744073709551615", "123456789012345678901234567890", "1.10", "-", "1e", "0x"],
]
ODD = ["", "~", "null", "<<", ".inf", "-.INF", ".NaN", "a\n---\nb\n", " a\n\n", "\ta\nb", "a\x85b", "a\u2028 b", "\n"]
ODD += ["a\r\nb", "é🙂", "\x1b[0m", "\ufeffa", "a: b #c", "word " * 300, "*a", "? x"]
HEAD = "apiVersion: test.example/v1\nkind: Sample\nmetadata: {name: a}\n"


def spec_in_kubectl(text):
    command = [binary("kubectl"), "label", "--local", "-f", "-", "-o", "json", "a=b"]
    return json.loads(subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout)["spec"]


def test_strings_read_back_the_same_as_values_and_as_keys():
    texts = [*WORDS, *ODD, *("".join(word) for size in range(1, 5) for word in product("018_.-+exob", repeat=size))]
    spec = {"texts": {text: text for text in texts}, "others": [1, 1.5, 1e30, 1e-7, True, None, {}, []]}
    for compact in (False, True):
        text = HEAD + to_yaml({"spec": spec}, compact=compact)
        assert spec_in_kubectl(text) == spec
        assert yaml.load(text, yaml.CSafeLoader)["spec"] == spec
        assert parse_documents(text.encode(), "text")[0]["spec"] == spec


def test_unquoted_words_are_read_as_kubectl_reads_them():
    keys = "".join(f"    {key}: {index}\n" for index, key in enumerate(["y", "off", "0x1F", "1_000", "1:30", "="]))
    values = "".join(f"  - {word}\n" for word in WORDS if word not in ("-", "18446744073709551615"))
    text = f"{HEAD}spec:\n  <<: {{merged: 1}}\n  keys:\n{keys}  values:\n{values}"
    assert parse_documents(text.encode(), "text")[0]["spec"] == spec_in_kubectl(text)


def test_kubewhys_own_files_keep_words_that_only_go_retypes():
    assert parse_documents(b"[y, n, 1e3, 089]", "config", as_kubectl=False) == [["y", "n", "1e3", "089"]]


def test_half_a_surrogate_pair_is_replaced():
    assert to_yaml(["a\ud800"]) == "- a\ufffd\n"
