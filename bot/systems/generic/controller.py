"""The Pods of an operator that kubewhy has no rules for."""

from collections.abc import Sequence

from bot.core.objects import Obj
from bot.core.reader import Reader
from bot.inspection.guessing import guess_controller


async def controller_pods(obj: Obj, reader: Reader) -> Sequence[Obj]:
    return (await guess_controller(obj, reader)).pods
