"""The config's entries that say who may see what."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Discriminator, Tag, model_validator
from pydantic.alias_generators import to_camel

from bot.cluster.patterns import checked, matches
from bot.core.wording import listed

NamespacePatterns = Annotated[tuple[str, ...], AfterValidator(checked)]
SHAPES = ("<list>", "<map>")
"""They stand in the place of an error, where they mean nothing to the reader."""
_Namespaces = Annotated[
    Annotated[NamespacePatterns, Tag(SHAPES[0])] | Annotated[dict[str, NamespacePatterns], Tag(SHAPES[1])],
    Discriminator(lambda value: SHAPES[isinstance(value, dict)]),
]


class Section(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, extra="forbid", frozen=True, coerce_numbers_to_str=True)


class Team(Section):
    clusters: tuple[str, ...]
    namespaces: _Namespaces = ()
    """For all its clusters, or for each."""
    default_namespace: str = ""
    cluster_scoped: bool = False

    def namespaces_in(self, cluster: str) -> tuple[str, ...]:
        return self.namespaces.get(cluster, ()) if isinstance(self.namespaces, dict) else self.namespaces

    def sees(self, namespace: str, cluster: str) -> bool:
        return cluster in self.clusters and matches(namespace, self.namespaces_in(cluster))

    @model_validator(mode="after")
    def _usable(self) -> Self:
        is_by_cluster = isinstance(self.namespaces, dict)
        if is_by_cluster and (stray := [name for name in self.namespaces if name not in self.clusters]):
            raise ValueError(f"it has namespaces for {listed(stray)}, which is not among its clusters")
        if not self.cluster_scoped and (bare := [name for name in self.clusters if not self.namespaces_in(name)]):
            where = f" for {listed(bare)}" if is_by_cluster else ""
            raise ValueError(f"it has clusters but no namespaces{where}, so nothing could be asked")
        wanted = self.default_namespace
        if wanted and not any(matches(wanted, self.namespaces_in(name)) for name in self.clusters or ("",)):
            raise ValueError(f"defaultNamespace {wanted} is not among its namespaces")
        return self


class Grant(Team):
    """What a channel, or a person in a DM, may ask about."""

    team: str = ""
    """Whose keys it has, except those that it sets itself."""
    externally_shared: bool = False
    """The channel may get cluster data even while it is shared with another organisation."""


def with_teams(entries: object, teams: Mapping[str, Team]) -> object:
    """The entries as they were written, each on top of its team's keys."""
    if not isinstance(entries, dict):
        return entries
    return {key: _with_team(key, entry, teams) for key, entry in entries.items()}


def _with_team(key: str, entry: object, teams: Mapping[str, Team]) -> object:
    if not (isinstance(entry, dict) and "team" in entry):
        return entry
    if (team := teams.get(str(entry["team"]))) is None:
        raise ValueError(f"{key} names the team {entry['team']}, which is not under teams")
    inherited = team.model_dump(by_alias=True)
    if isinstance(team.namespaces, dict) and isinstance(clusters := entry.get("clusters"), list):
        inherited["namespaces"] = {name: patterns for name, patterns in team.namespaces.items() if name in clusters}
    return inherited | entry
