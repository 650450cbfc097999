"""cert-manager's kinds."""

from bot.core.kinds import machinery
from bot.core.ref import Kind

_GROUP, _ACME = "cert-manager.io", "acme.cert-manager.io"
CERTIFICATE = Kind(_GROUP, "v1", "Certificate", "certificates", short_names=("cert", "certs"))
REQUEST = Kind(_GROUP, "v1", "CertificateRequest", "certificaterequests", short_names=("cr", "crs"))
ISSUER = Kind(_GROUP, "v1", "Issuer", "issuers", short_names=("iss",))
CLUSTER_ISSUER = machinery(_GROUP, "v1", "ClusterIssuer", "clusterissuers", "ciss")
ORDER = Kind(_ACME, "v1", "Order", "orders")
CHALLENGE = Kind(_ACME, "v1", "Challenge", "challenges")
NAMESPACES = ("cert-manager",)
