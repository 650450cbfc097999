"""When one list is cheaper than reading a kind's objects one at a time."""

from typing import NamedTuple, Self

from bot.cluster.source import Page
from bot.core.kinds import CONFIG_MAP, CRD, SECRET
from bot.core.ref import Kind

# This many narrow reads of one kind in one namespace are made without asking what a list would cost.
NARROW_READS = 4
# The length of the page that shows how much there is. Most kinds in most namespaces fit in it.
SAMPLE_SIZE = 20
# Where many reads wait, it holds two objects for each of them, up to this.
LONGEST_SAMPLE = 500
# A request takes about as long as fetching, parsing and redacting this much.
_REQUEST_BYTES = 100_000
# One of these may be a thousand times the size of the next, so a sample is costly and says nothing of the rest.
_UNEVEN = frozenset(kind.key for kind in (CONFIG_MAP, SECRET, CRD))


def is_uneven(kind: Kind) -> bool:
    return kind.key in _UNEVEN


class ListSize(NamedTuple):
    objects: int | None
    """None where the server does not say."""
    bytes_each: int

    @classmethod
    def judged_by(cls, page: Page) -> Self:
        objects = None if page.remaining is None else len(page.items) + page.remaining
        sample = page.items[:SAMPLE_SIZE]
        return cls(objects, len(str(sample)) // max(1, len(sample)))

    def is_worth(self, kind: Kind, reads: int) -> bool:
        """Whether the list costs no more than the narrow reads that have been asked for."""
        if self.objects is None:
            return False
        if is_uneven(kind):
            return self.objects <= 2 * reads
        return self.objects * self.bytes_each <= reads * _REQUEST_BYTES
