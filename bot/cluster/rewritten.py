"""A Reader that shows each object through a function. It shares its Session, so what was read once costs nothing."""

from collections.abc import Callable, Sequence

from bot.cluster.reader import ScopedReader
from bot.core.objects import Obj
from bot.core.reader import Read
from bot.core.ref import Kind
from bot.core.system import System


class Rewritten(ScopedReader):
    def __init__(self, reader: ScopedReader, systems: Sequence[System], rewrite: Callable[[Obj], Obj]) -> None:
        super().__init__(reader.session, reader.scope, systems)
        self._rewrite = rewrite

    async def manager_of(self, obj: Obj) -> Read:
        read = await super().manager_of(obj)
        return read._replace(obj=read.obj and self._rewrite(read.obj))

    def _shown(self, obj: Obj, kind: Kind, *, listed: bool = False) -> Obj | None:
        shown = super()._shown(obj, kind, listed=listed)
        return shown and self._rewrite(shown)
