"""A text is searched once for each answer, which must not change what is hidden."""

from bot.redaction.known import Known
from bot.redaction.text import redact_together


def test_a_text_that_was_harmless_alone_still_loses_a_secret_found_beside_it():
    known, echo = Known(), "rejected:hunter2hunter2"
    assert redact_together([echo], known=known) == [echo]

    assert redact_together([echo], ["hunter2hunter2"], known) == ["rejected:[redacted]"]


def test_a_secret_is_hidden_each_time_that_it_is_met():
    known = Known()

    assert [redact_together(["password=hunter2"], known=known) for _ in range(2)] == [["password=[redacted]"]] * 2
