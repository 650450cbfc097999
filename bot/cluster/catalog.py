"""The kinds that a cluster has, and the words that kubectl accepts for them."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from bot.core.ref import Kind
from bot.core.wording import near_matches

# Other views of built-in objects, which would make `pods` and `events` ambiguous.
_ECHO_GROUPS = ("metrics.k8s.io", "events.k8s.io")


class Catalog:
    def __init__(
        self,
        served: Iterable[Kind],
        assumed: Iterable[Kind] = (),
        *,
        complete: bool = True,
        down: Mapping[str, str] | None = None,
    ) -> None:
        """`served` has one entry for each version, preferred first. `assumed` kinds can be named without being
        served, and `down` says why a group's kinds could not be discovered."""
        self.served = tuple(dict.fromkeys(served))
        self.complete = complete
        self.down = down or {}
        self._kinds: dict[tuple[str, str], Kind] = {}
        self._versions: dict[tuple[str, str], set[str]] = {}
        for kind in self.served:
            self._kinds.setdefault(kind.key, kind)
            self._versions.setdefault(kind.key, set()).add(kind.version)
        for kind in assumed:
            self._kinds.setdefault(kind.key, kind)

    @cached_property
    def kinds(self) -> tuple[Kind, ...]:
        return tuple(kind for kind in self._kinds.values() if kind.group not in _ECHO_GROUPS)

    def find(self, group: str, kind: str) -> Kind | None:
        return self._kinds.get((group, kind))

    def serves(self, group: str, kind: str, version: str = "") -> bool | None:
        versions = self._versions.get((group, kind), set())
        if version in versions or (versions and not version):
            return True
        return False if self.complete and group not in self.down else None

    def resolve(self, word: str) -> list[Kind]:
        """Every kind that `name`, `name.group` or `name.version.group` may mean. `core` names the nameless group."""
        name, dot, qualifier = word.lower().partition(".")
        named = self._by_word.get(name, [])
        if not dot:
            return [kind for kind in named if kind.key in self._versions or not self.complete] or named
        exact = [kind for kind in named if qualifier in self._qualifiers(kind)]
        return exact or [kind for kind in named if kind.group.startswith(qualifier + ".")]

    def suggest(self, word: str) -> list[str]:
        name = word.lower().partition(".")[0]
        if name in self._by_word:
            return [qualified(kind) for kind in self._by_word[name]]
        return list(dict.fromkeys(self._by_word[match][0].kind.lower() for match in near_matches(name, self._by_word)))

    def _qualifiers(self, kind: Kind) -> set[str]:
        versions = self._versions.get(kind.key, {kind.version})
        bare = {kind.group} if kind.group else {"", "core", "v1"}
        return bare | {f"{version}.{kind.group}" for version in versions}

    @cached_property
    def _by_word(self) -> dict[str, list[Kind]]:
        index: dict[str, list[Kind]] = {}
        for kind in self.kinds:
            for word in {kind.kind.lower(), kind.plural, *kind.short_names}:
                index.setdefault(word, []).append(kind)
        return index


def qualified(kind: Kind) -> str:
    """A word that resolves to this kind alone."""
    return f"{kind.kind.lower()}.{kind.group or 'core'}"
