"""What the config lets each channel and person ask about, and the lines that would lift a refusal."""

from bot.cluster.patterns import exclusions_of
from bot.cluster.scope import Scope
from bot.core.errors import NoAnswer
from bot.core.wording import clip, listed
from bot.core.yaml_writer import to_yaml
from bot.grants import Grant
from bot.redaction.text import redact
from bot.service.access import Asker, Permit, Refused
from bot.settings import Config


class Policy:
    def __init__(self, config: Config) -> None:
        self.config = config

    def grant(self, asker: Asker, namespace: str = "") -> Grant:
        """The asker's entry, which is all that a pasted text needs."""
        if grant := self._entry(asker):
            return grant
        wanted = {"clusters": [*self.config.clusters][:1], "namespaces": [namespace or "NAMESPACE"]}
        if asker.shared:
            problem = "This channel has no entry of its own, and another organisation would read the answers here."
            raise self._refusal(asker, problem, wanted | {"externallyShared": True})
        if asker.direct:
            raise self._refusal(asker, "You have no access to kubewhy in a DM.", wanted)
        if "*" in self.config.channels:
            why = 'The "*" entry covers no channel that is shared with another organisation, or that I cannot look up.'
            raise self._refusal(
                asker, f"This channel has no entry of its own. {why} Inviting me may be enough.", wanted
            )
        raise self._refusal(asker, "This channel has no access to kubewhy.", wanted)

    def reaches_clusters(self, asker: Asker) -> bool:
        return bool(self.grant(asker).clusters) and not asker.outsider and not self.is_exposed(asker)

    def is_exposed(self, asker: Asker) -> bool:
        """Whether another organisation would read cluster data that the channel's entry does not mean for it."""
        return asker.shared and self.config.depends_on_sharing(asker.channel)

    def permit(self, asker: Asker, cluster: str = "", namespace: str = "") -> Permit:
        """`namespace` is not checked here: the Reader enforces the scope."""
        grant = self.grant(asker, namespace)
        if asker.outsider:
            doubt = ", and Slack did not confirm that you are one" if asker.unverified else ", not guests"
            raise Refused(f"Cluster data is only for members of this organisation{doubt}. I can read what you paste.")
        if self.is_exposed(asker):
            problem = "This channel is shared with another organisation, whose people would read the answer."
            raise self._refusal(asker, problem, _lines(grant) | {"externallyShared": True})
        name = cluster or next(iter(grant.clusters or self.config.clusters), "")
        if cluster and cluster not in self.config.clusters:
            here = f" Here you can ask about {listed(grant.clusters, 10)}." if grant.clusters else ""
            raise NoAnswer(f'There is no cluster called "{clip(redact(cluster), 60)}".{here}')
        if name not in grant.clusters:
            problem = f"There is no access to cluster {name} from here."
            if not grant.clusters:
                problem = (
                    "Here I read only pasted text: mention me with the output of kubectl get -o yaml, or an error."
                )
            wider = _lines(grant) | {"clusters": [*grant.clusters, name]}
            if not grant.namespaces_in(name):
                wider |= _with_namespace(grant, name, namespace or "NAMESPACE")
            raise self._refusal(asker, problem, wider)
        platform = self.config.clusters[name].platform
        default = grant.default_namespace if grant.sees(grant.default_namespace, name) else ""
        return Permit(
            name, Scope(grant.namespaces_in(name), grant.cluster_scoped, platform), default, namespace or default
        )

    def outside_scope(self, asker: Asker, namespace: str, cluster: str) -> Refused:
        grant = self.grant(asker)
        if namespace and (exclusions := exclusions_of(namespace, grant.namespaces_in(cluster))):
            # No lines to paste: someone chose this, and dropping a glob would open more than was asked for.
            return Refused(
                f"There is no access to namespace {namespace} from here: kubewhy's config excludes it, "
                f"with {listed(exclusions)}."
            )
        what = f"namespace {namespace}" if namespace else "cluster-scoped objects"
        wider = _with_namespace(grant, cluster, namespace) if namespace else {"clusterScoped": True}
        return self._refusal(asker, f"There is no access to {what} from here.", _lines(grant) | wider)

    def _entry(self, asker: Asker) -> Grant | None:
        if asker.direct:
            return self.config.users.get(asker.user)
        channels = self.config.channels
        return channels.get(asker.channel, channels.get("*") if asker.internal else None)

    def _refusal(self, asker: Asker, problem: str, entry: object) -> Refused:
        if asker.outsider:
            return Refused("This channel has no access to kubewhy.")
        section = {"users": {asker.user: entry}} if asker.direct else {"channels": {asker.channel: entry}}
        snippet = to_yaml(section, compact=True)
        return Refused(f"{problem} To allow it, an administrator puts this in kubewhy's config:", snippet)


def _with_namespace(grant: Grant, cluster: str, namespace: str) -> dict[str, object]:
    wider = [*grant.namespaces_in(cluster), namespace]
    by_cluster = _lines(grant).get("namespaces")
    return {"namespaces": by_cluster | {cluster: wider} if isinstance(by_cluster, dict) else wider}


def _lines(grant: Grant) -> dict[str, object]:
    return grant.model_dump(mode="json", by_alias=True, exclude_defaults=True)
