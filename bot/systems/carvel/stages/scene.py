"""What a signature knows of the situation, as `it`."""

from typing import NamedTuple

from bot.causes.cause import Cause
from bot.causes.signatures import investigate
from bot.core.reader import Reader
from bot.core.ref import Ref
from bot.systems.carvel.references import kubeconfig_of
from bot.systems.carvel.sources import Source, failing_source
from bot.systems.carvel.status import Failure


class Scene(NamedTuple):
    failure: Failure
    reader: Reader

    @property
    def source(self) -> Source:
        return failing_source(self.failure)

    @property
    def kubeconfig(self) -> Ref | None:
        return kubeconfig_of(self.failure.obj)

    async def explain(self, *context: str, text: str = "") -> Cause | None:
        """By the signatures of these tools and stages. They read the error as one line, unless `text` is given."""
        return await investigate("bot.systems.carvel", context, text or self.failure.flat, self)
