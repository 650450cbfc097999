"""Indexes built once for each answer, so that triage scans no list again for each of thousands of objects."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from bot.core.reader import Reader

T = TypeVar("T")

_BY_READER: WeakKeyDictionary[Reader, dict[Hashable, Any]] = WeakKeyDictionary()


async def once(reader: Reader, key: Hashable, build: Callable[[], Coroutine[Any, Any, T]]) -> T:
    """A Reader lives for one answer and has one scope, so nothing kept here outlives the one or crosses the other."""
    built = _BY_READER.setdefault(reader, {})
    if key not in built:
        built[key] = task = asyncio.create_task(build())
        # A failed task's traceback holds the Reader, which would then never be freed.
        task.add_done_callback(lambda done: (done.cancelled() or done.exception()) and built.pop(key))
    result: T = await built[key]
    return result
