"""Which lists of cues occur in a text. Searching for each cue by itself would be a tenth of a triage."""

from collections.abc import Collection, Sequence
from typing import Any

# The first texts are searched plainly: a short run is over before the faster way has paid for its import.
_PLAIN_SEARCHES = 300


class Cues:
    def __init__(self, lists: Sequence[Sequence[str]]) -> None:
        self._lists = lists
        self._searches = 0
        self._together: Any = None

    def lists_in(self, text: str) -> Collection[int]:
        """Their places. The text is ASCII."""
        if self._together is None:
            self._searches += 1
            if self._searches <= _PLAIN_SEARCHES:
                return [place for place, cues in enumerate(self._lists) if any(map(text.__contains__, cues))]
            self._together = self._compiled()
        # The empty pattern always matches, so no match at all means that RE2 gave up.
        found = self._together.Match(text.encode()) or range(len(self._lists))
        return sorted(place for place in found if place < len(self._lists))

    def _compiled(self) -> Any:
        import re2

        together = re2.Set.SearchSet()
        for cues in (*self._lists, [""]):
            together.Add(b"|".join(re2.escape(cue.encode()) for cue in cues))
        together.Compile()
        return together
