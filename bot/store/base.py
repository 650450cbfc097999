"""The interface. Everything in a store expires, and only `check` raises."""

from collections.abc import Sequence
from typing import Protocol


class Store(Protocol):
    @property
    def outlives_process(self) -> bool: ...

    @property
    def trouble(self) -> str:
        """Why only this process will remember what is put now, as in "Redis is full". Empty while all is well."""

    async def check(self) -> None:
        """At start, raises NoAnswer if this store can never work."""

    async def loss_within(self, seconds: float) -> str:
        """What may have taken something that was put this long ago and has not expired. Empty if nothing has."""

    async def get(self, key: str) -> bytes | None: ...

    async def put(self, key: str, value: bytes, seconds: float) -> None: ...

    async def claim(self, key: str, seconds: float) -> bool:
        """True for the one caller that gets the key, until it expires or is deleted."""

    async def delete(self, key: str) -> None: ...

    async def count(self, key: str, seconds: float) -> int:
        """Adds one to a counter that lives for `seconds` from its first use, and returns it."""

    async def enlist(self, key: str, member: str, seconds: float, most: int = 0, also: Sequence[str] = ()) -> None:
        """Adds to a set whose members expire one by one. Past `most`, those that expire first are dropped.

        All members of a set must be given the same `seconds`. `also` are further sets to add it to.
        """

    async def delist(self, key: str, member: str) -> None: ...

    async def members(self, key: str) -> list[str]:
        """Those that expire last come first."""

    async def close(self) -> None: ...
