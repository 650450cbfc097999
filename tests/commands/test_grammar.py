"""Commands as people type them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.commands.command import Command, Verb
from bot.commands.grammar import parse
from bot.commands.typed import parse_typed
from bot.core.errors import NoAnswer
from bot.core.ref import is_valid_name

FOO = Command(kind="pkgi", name="foo", namespace="bar")
NAMES = st.from_regex(r"[a-z0-9]([a-z0-9-]{0,20}[a-z0-9])?", fullmatch=True)


@pytest.mark.parametrize(
    "text",
    [
        "pkgi foo -n bar",
        "-n bar pkgi foo",
        "pkgi -nbar foo",
        "pkgi foo -n=bar",
        "pkgi/foo --namespace=bar",
        "pkgi foo --namespace bar",
        "pkgi bar/foo",
        "pkgi/bar/foo",
        "debug pkgi foo -n Bar",
        "kubectl get pkgi foo -n bar -o yaml",
        "kubectl -n bar describe pkgi/foo",
        "$ k get pkgi foo -n bar -oyaml -w | less",
        "kubectl get pkgi foo -n bar -o jsonpath='{.status.usefulErrorMessage}'",
        "kubectl get pkgi foo \\\n  -n bar",
        "pkgi foo —namespace=bar",
        "pkgi foo –namespace bar",
        "pkgi foo –n bar",
        "pkgi foo —n bar",
        "pkgi “foo” -n ‘bar’",
        "pkgi\u00a0foo\u00a0-n\u202fbar\u200b",
        "`pkgi foo -n bar`",
        "```kubectl get pkgi foo -n bar```",
        "pkgi *foo* -n _bar_",
    ],
)
def test_spellings_of_one_question(text):
    assert parse_typed(text) == FOO


@pytest.mark.parametrize("name", ["<http://pkg.fail.carvel.dev|pkg.fail.carvel.dev>", "pkg.fail.carvel.dev"])
def test_a_name_that_slack_made_a_link_of(name):
    assert parse_typed(f"pkg {name}").name == "pkg.fail.carvel.dev"


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("kapp -A", Command(kind="kapp", all_namespaces=True)),
        ("Triage -n bar --cluster staging", Command(Verb.TRIAGE, namespace="bar", cluster="staging")),
        ("trace pkgi foo --private --fresh", Command(Verb.TRACE, "pkgi", "foo", private=True, fresh=True)),
        ("kubectl logs web-1 -n bar", Command(Verb.LOGS, "pod", "web-1", "bar")),
        ("kubectl logs -f web-1 -c app --tail=20 --since 1h -n bar", Command(Verb.LOGS, "pod", "web-1", "bar")),
        ("debug snapshot nightly", Command(kind="snapshot", name="nightly")),
        ("kubectl get snapshot nightly", Command(kind="snapshot", name="nightly")),
        ("show 7k2m9qxd", Command(Verb.SHOW, name="7k2m9qxd")),
        ("pkgi foo --help", Command(Verb.HELP)),
    ],
)
def test_verbs_and_options(text, command):
    assert parse_typed(text) == command


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("pkgi foo --namepsace bar", "Did you mean --namespace"),
        ("pkgi foo -n --fresh", "-n needs a value"),
        ("pkgi foo -n a -n b", "given twice"),
        ("pkgi a/foo -n b", "Two namespaces"),
        ("pkgi foo -n ../kube-system", "cannot be a namespace"),
        ("pkgi ..", "cannot be the name"),
        ("pkgi foo?watch=1", "cannot be the name"),
        ("pkgi foo bar", "one kind and one name"),
        ("trace pkgi", "a kind and a name"),
        ("triage foo", "takes no name"),
        ("show", "takes one ID"),
        ("kubectl delete pkgi foo", "I only read"),
        ("kubectl --kubeconfig=/etc/admin.conf get pkgi foo", "only in the terminal"),
        ("report pkgi foo --to /tmp/x", "only in the terminal"),
    ],
)
def test_a_mistake_names_its_cause(text, says):
    with pytest.raises(NoAnswer, match=says):
        parse_typed(text)


def test_the_terminal_has_options_of_its_own():
    words = ["debug", "kubectl", "get", "pkgi/foo", "-nbar", "--from", "-", "-o", "json"]
    assert parse(words, terminal=True) == FOO._replace(source="-", output="json")
    with pytest.raises(NoAnswer, match="-o takes"):
        parse(["debug", "pkgi", "foo", "-o", "xml"], terminal=True)


@given(NAMES, NAMES, st.sampled_from(["-n {}", "-n{}", "--namespace={}", "—namespace\u00a0“{}”"]), st.integers(0, 2))
def test_an_option_may_stand_anywhere(name, namespace, spelling, place):
    words = ["pkgi", name]
    words.insert(place, spelling.format(namespace))
    assert parse_typed(" ".join(words)) == Command(kind="pkgi", name=name, namespace=namespace)


@given(st.lists(st.sampled_from(["kubectl", "get", "pkgi", "-n", "--from", "-o", "/", "-", *Verb]) | st.text()))
def test_any_text_is_a_safe_command_or_a_clear_error(words):
    try:
        command = parse_typed(" ".join(words))
    except NoAnswer as error:
        assert error.message
        return
    assert (command.source, command.context, command.destination) == ("", "", "")
    object_name = command.name if command.verb is not Verb.EXPLAIN or command.kind else ""  # `explain` takes any words.
    assert all(is_valid_name(name) for name in (object_name, command.namespace) if name)
