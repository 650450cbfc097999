"""The Gateway API's kinds."""

from bot.core.kinds import machinery
from bot.core.ref import Kind

GROUP = "gateway.networking.k8s.io"
GATEWAY = Kind(GROUP, "v1", "Gateway", "gateways", short_names=("gtw",))
GATEWAY_CLASS = machinery(GROUP, "v1", "GatewayClass", "gatewayclasses", "gc")
GRANT = Kind(GROUP, "v1beta1", "ReferenceGrant", "referencegrants", short_names=("refgrant",))
ROUTES = tuple(Kind.guess(GROUP, f"{protocol}Route", "v1") for protocol in ("HTTP", "GRPC", "TLS", "TCP", "UDP"))
