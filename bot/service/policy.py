"""What the config lets each channel and person ask about, and the lines that would lift a refusal."""

from bot.cluster.patterns import exclusions_of
from bot.cluster.scope import Scope
from bot.core.errors import NoAnswer
from bot.core.wording import clip, listed
from bot.core.yaml_writer import to_yaml
from bot.redaction.text import redact
from bot.service.access import Asker, Permit, Refused
from bot.settings import Config, Grant
from bot.systems import platform_namespaces


class Policy:
    def __init__(self, config: Config) -> None:
        self._config = config

    def grant(self, asker: Asker, namespace: str = "") -> Grant:
        """The asker's entry, which is all that a pasted text needs."""
        if grant := self._entry(asker):
            return grant
        wanted = {"clusters": [*self._config.clusters][:1], "namespaces": [namespace or "NAMESPACE"]}
        if asker.shared:
            problem = "This channel has no entry of its own, and another organisation would read the answers here."
            raise self._refusal(asker, problem, wanted | {"externallyShared": True})
        if asker.direct:
            raise self._refusal(asker, "You have no access to kubewhy in a DM.", wanted)
        if "*" in self._config.channels:
            why = 'The "*" entry covers no channel that is shared with another organisation, or that I cannot look up.'
            raise self._refusal(
                asker, f"This channel has no entry of its own. {why} Inviting me may be enough.", wanted
            )
        raise self._refusal(asker, "This channel has no access to kubewhy.", wanted)

    def reaches_clusters(self, asker: Asker) -> bool:
        return bool(self.grant(asker).clusters) and not asker.outsider and not self.is_exposed(asker)

    def is_exposed(self, asker: Asker) -> bool:
        """Whether another organisation would read cluster data that the channel's entry does not mean for it."""
        return asker.shared and self._config.depends_on_sharing(asker.channel)

    def permit(self, asker: Asker, cluster: str = "", namespace: str = "") -> Permit:
        """`namespace` is not checked here: the Reader enforces the scope."""
        grant = self.grant(asker, namespace)
        if asker.outsider:
            doubt = ", and Slack did not confirm that you are one" if asker.unverified else ", not guests"
            raise Refused(f"Cluster data is only for members of this organisation{doubt}. I can read what you paste.")
        if self.is_exposed(asker):
            problem = "This channel is shared with another organisation, whose people would read the answer."
            raise self._refusal(asker, problem, _lines(grant) | {"externallyShared": True})
        name = cluster or next(iter(grant.clusters or self._config.clusters), "")
        if cluster and cluster not in self._config.clusters:
            here = f" Here you can ask about {listed(grant.clusters, 10)}." if grant.clusters else ""
            raise NoAnswer(f'There is no cluster called "{clip(redact(cluster), 60)}".{here}')
        if name not in grant.clusters:
            problem = f"There is no access to cluster {name} from here."
            if not grant.clusters:
                problem = (
                    "Here I read only pasted text: mention me with the output of kubectl get -o yaml, or an error."
                )
            wider = {
                "clusters": [*grant.clusters, name],
                "namespaces": [*grant.namespaces] or [namespace or "NAMESPACE"],
            }
            raise self._refusal(asker, problem, _lines(grant) | wider)
        platform = self._config.clusters[name].platform_namespaces
        scope = Scope(grant.namespaces, grant.cluster_scoped, platform_namespaces() if platform is None else platform)
        return Permit(name, scope, grant.default_namespace, namespace or grant.default_namespace)

    def outside_scope(self, asker: Asker, namespace: str) -> Refused:
        grant = self.grant(asker)
        if namespace and (exclusions := exclusions_of(namespace, grant.namespaces)):
            # No lines to paste: someone chose this, and dropping a glob would open more than was asked for.
            return Refused(
                f"There is no access to namespace {namespace} from here: kubewhy's config excludes it, "
                f"with {listed(exclusions)}."
            )
        what = f"namespace {namespace}" if namespace else "cluster-scoped objects"
        wider = {"namespaces": [*grant.namespaces, namespace]} if namespace else {"clusterScoped": True}
        return self._refusal(asker, f"There is no access to {what} from here.", _lines(grant) | wider)

    def _entry(self, asker: Asker) -> Grant | None:
        if asker.direct:
            return self._config.users.get(asker.user)
        channels = self._config.channels
        return channels.get(asker.channel, channels.get("*") if asker.internal else None)

    def _refusal(self, asker: Asker, problem: str, entry: object) -> Refused:
        if asker.outsider:
            return Refused("This channel has no access to kubewhy.")
        section = {"users": {asker.user: entry}} if asker.direct else {"channels": {asker.channel: entry}}
        snippet = to_yaml(section, compact=True)
        return Refused(f"{problem} To allow it, an administrator puts this in kubewhy's config:", snippet)


def _lines(grant: Grant) -> dict[str, object]:
    return grant.model_dump(mode="json", by_alias=True, exclude_defaults=True)
