from hypothesis import given
from hypothesis import strategies as st

from bot.redaction import cues
from bot.redaction.text import _FINDERS

LISTS = [finder.cues for finder in _FINDERS]
WARM = cues.Cues(LISTS)


@given(st.lists(st.sampled_from([cue for one in LISTS for cue in one]) | st.text("ab \0\n\\.:", max_size=3)))
def test_the_fast_search_finds_what_the_plain_one_does(parts):
    for _ in range(cues._PLAIN_SEARCHES + 1):
        WARM.lists_in("")
    text = "".join(parts)

    assert WARM.lists_in(text) == cues.Cues(LISTS).lists_in(text)
