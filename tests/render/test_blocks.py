"""Any diagnosis fits Slack, and its text stays text."""

from datetime import UTC, datetime

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.findings import Diagnosis, Evidence, Finding, Fix, Node, Unchecked, Verdict
from bot.core.ref import Ref
from bot.render.blocks import to_blocks
from bot.render.document import Templates
from bot.render.text import to_markdown, to_text
from bot.service.answers import Debug, Frame
from tests.support import block_limits

HOSTILE = "<!channel> <@U1> <https://evil.example|here> @here ``` *b* </pre><link to='https://x'>x</link> \x1b[2J\u202e"
TEMPLATES = Templates()
TEXTS = st.builds(
    lambda text, times: text * times, st.text(max_size=12) | st.just(HOSTILE), st.sampled_from([1, 40, 900])
)


def diagnosis_of(text, findings=1, children=1, command="kubectl get pods"):
    root = Ref("example.com", "Widget", text or "w", "bar", "v1")
    leaves = tuple(Node(Ref("", "Pod", f"{text}{n}", "bar"), Verdict.FAILING, text) for n in range(children))
    found = tuple(
        Finding("x.y", root, text, [Evidence(text, text)] * 3, [Fix(text, command)] * 2, found_at=leaves[0].ref)
        for _ in range(findings)
    )
    unchecked = tuple(Unchecked(text, f"{text}{n}") for n in range(findings))
    return Diagnosis(
        root, Verdict.FAILING, found, unchecked, Node(root, Verdict.FAILING, text, leaves), datetime.now(UTC)
    )


def document_of(diagnosis):
    return TEMPLATES.render(Debug(diagnosis), Frame(cluster="prod", id="7k2m9qxd"))


def messages_of(diagnosis):
    post = to_blocks(document_of(diagnosis))
    return [post.message, *post.thread]


@settings(max_examples=40)
@given(TEXTS, st.sampled_from([0, 1, 25]), st.sampled_from([1, 200]))
def test_any_diagnosis_fits_and_stays_inert(text, findings, children):
    messages = messages_of(diagnosis_of(text, findings, children, command=text))

    titles = [message.text for message in messages[1:]]
    assert titles.count("The command") <= 1
    assert len(titles) - titles.count("The command") <= 3
    assert messages[0].blocks[-1]["type"] == "actions"
    for message in messages:
        assert block_limits.refusal(message.blocks) is None
        assert len(message.text) <= 4000
        assert "<" not in message.text
        kinds = {part["type"] for part in block_limits.parts_of(message.blocks) if "type" in part}
        assert kinds.isdisjoint({"mrkdwn", "markdown", "link", "user", "broadcast", "channel"})


def test_hostile_text_is_shown_as_it_is():
    message = messages_of(diagnosis_of(HOSTILE))[0]

    assert "<!channel> <@U1> <https://evil.example|here> @here ``` *b* </pre>" in block_limits.text_of(message.blocks)
    assert message.payload() | {"mrkdwn": False, "parse": "none", "unfurl_links": False} == message.payload()


def test_what_does_not_fit_is_said_to_be_left_out():
    last = messages_of(diagnosis_of("word " * 500, findings=50))[-1]

    assert "The rest does not fit" in block_limits.text_of(last.blocks)


def test_half_a_command_is_never_shown():
    message = messages_of(diagnosis_of("x", command="kubectl delete pods --selector " + "a=b," * 2000))[0]

    assert "kubectl delete" not in block_limits.text_of(message.blocks)


def test_the_terminal_gets_no_control_characters():
    assert {"\x1b", "\u202e"}.isdisjoint(to_text(document_of(diagnosis_of(HOSTILE))))


def test_markdown_neither_mentions_nor_ends_a_fence():
    markdown = to_markdown(document_of(diagnosis_of(HOSTILE)))

    assert "@here" not in markdown.partition("\n")[0]
    assert "\\<!channel".replace("!", "\\!") in markdown
    assert "\n````\n<!channel>" in markdown


def test_a_deployment_can_override_one_template(tmp_path):
    (tmp_path / "debug.xml.j2").write_text("<message><p>Runbook for {{ answer.diagnosis.target.kind }}</p></message>")

    assert to_text(Templates(tmp_path).render(Debug(diagnosis_of("x")), Frame())) == "Runbook for Widget\n"
