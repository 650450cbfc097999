"""What an API group's name tells: whether it is Kubernetes' own, and whose it is otherwise."""

_BUILT_IN = frozenset(
    f"{name}.k8s.io"
    for name in (
        *("admissionregistration", "apiextensions", "apiregistration", "authentication", "authorization"),
        *("certificates", "coordination", "discovery", "events", "flowcontrol.apiserver", "internal.apiserver"),
        *("metrics", "custom.metrics", "external.metrics", "networking", "node", "rbac.authorization", "resource"),
        *("scheduling", "storage", "storagemigration"),
    )
)
_UMBRELLAS = ("k8s.io", "x-k8s.io", "github.io", "github.com", "openshift.io", "coreos.com")


def is_built_in(group: str) -> bool:
    """A CRD's group must have a dot."""
    return "." not in group or group in _BUILT_IN


def family_of(group: str) -> str:
    """The domain that one project's groups share: `cert-manager.io` for `acme.cert-manager.io`."""
    labels = group.split(".")
    return ".".join(labels[-3:] if ".".join(labels[-2:]) in _UMBRELLAS else labels[-2:])
