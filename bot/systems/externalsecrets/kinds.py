"""The External Secrets Operator's kinds."""

from bot.core.kinds import machinery
from bot.core.ref import Kind

_GROUP = "external-secrets.io"
EXTERNAL_SECRET = Kind(_GROUP, "v1", "ExternalSecret", "externalsecrets", short_names=("es",))
STORE = Kind(_GROUP, "v1", "SecretStore", "secretstores", short_names=("ss",))
CLUSTER_STORE = machinery(_GROUP, "v1", "ClusterSecretStore", "clustersecretstores", "css")
NAMESPACES = ("external-secrets", "external-secrets-system", "external-secrets-operator")
