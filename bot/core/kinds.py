"""Kubernetes' built-in kinds, for analyzers to name and for snapshots, which have no discovery."""

from bot.core.ref import Kind

_ADMISSION = "admissionregistration.k8s.io"
_NETWORKING = "networking.k8s.io"
_RBAC = "rbac.authorization.k8s.io"
_STORAGE = "storage.k8s.io"


def machinery(group: str, version: str, kind: str, plural: str, *short_names: str) -> Kind:
    """A cluster-scoped kind that every tenant shares."""
    return Kind(group, version, kind, plural, namespaced=False, short_names=short_names, shared=True)


CONFIG_MAP = Kind("", "v1", "ConfigMap", "configmaps", short_names=("cm",))
ENDPOINTS = Kind("", "v1", "Endpoints", "endpoints", short_names=("ep",))
EVENT = Kind("", "v1", "Event", "events", short_names=("ev",))
LIMIT_RANGE = Kind("", "v1", "LimitRange", "limitranges", short_names=("limits",))
NAMESPACE = Kind("", "v1", "Namespace", "namespaces", namespaced=False, short_names=("ns",))
NODE = machinery("", "v1", "Node", "nodes", "no")
POD = Kind("", "v1", "Pod", "pods", short_names=("po",))
RESOURCE_QUOTA = Kind("", "v1", "ResourceQuota", "resourcequotas", short_names=("quota",))
SECRET = Kind("", "v1", "Secret", "secrets")
SERVICE = Kind("", "v1", "Service", "services", short_names=("svc",))
SERVICE_ACCOUNT = Kind("", "v1", "ServiceAccount", "serviceaccounts", short_names=("sa",))
VOLUME = Kind("", "v1", "PersistentVolume", "persistentvolumes", namespaced=False, short_names=("pv",))
VOLUME_CLAIM = Kind("", "v1", "PersistentVolumeClaim", "persistentvolumeclaims", short_names=("pvc",))

DAEMON_SET = Kind("apps", "v1", "DaemonSet", "daemonsets", short_names=("ds",))
DEPLOYMENT = Kind("apps", "v1", "Deployment", "deployments", short_names=("deploy",))
REPLICA_SET = Kind("apps", "v1", "ReplicaSet", "replicasets", short_names=("rs",))
STATEFUL_SET = Kind("apps", "v1", "StatefulSet", "statefulsets", short_names=("sts",))
CONTROLLER_REVISION = Kind("apps", "v1", "ControllerRevision", "controllerrevisions")
CRON_JOB = Kind("batch", "v1", "CronJob", "cronjobs", short_names=("cj",))
JOB = Kind("batch", "v1", "Job", "jobs")

AUTOSCALER = Kind("autoscaling", "v2", "HorizontalPodAutoscaler", "horizontalpodautoscalers", short_names=("hpa",))
DISRUPTION_BUDGET = Kind("policy", "v1", "PodDisruptionBudget", "poddisruptionbudgets", short_names=("pdb",))
ENDPOINT_SLICE = Kind("discovery.k8s.io", "v1", "EndpointSlice", "endpointslices")
INGRESS = Kind(_NETWORKING, "v1", "Ingress", "ingresses", short_names=("ing",))
NETWORK_POLICY = Kind(_NETWORKING, "v1", "NetworkPolicy", "networkpolicies", short_names=("netpol",))

CLUSTER_ROLE = Kind(_RBAC, "v1", "ClusterRole", "clusterroles", namespaced=False)
CLUSTER_ROLE_BINDING = Kind(_RBAC, "v1", "ClusterRoleBinding", "clusterrolebindings", namespaced=False)
ROLE = Kind(_RBAC, "v1", "Role", "roles")
ROLE_BINDING = Kind(_RBAC, "v1", "RoleBinding", "rolebindings")

API_SERVICE = machinery("apiregistration.k8s.io", "v1", "APIService", "apiservices")
CRD = machinery("apiextensions.k8s.io", "v1", "CustomResourceDefinition", "customresourcedefinitions", "crd", "crds")
INGRESS_CLASS = machinery(_NETWORKING, "v1", "IngressClass", "ingressclasses")
MUTATING_WEBHOOKS = machinery(_ADMISSION, "v1", "MutatingWebhookConfiguration", "mutatingwebhookconfigurations")
PRIORITY_CLASS = machinery("scheduling.k8s.io", "v1", "PriorityClass", "priorityclasses", "pc")
STORAGE_CLASS = machinery(_STORAGE, "v1", "StorageClass", "storageclasses", "sc")
VALIDATING_WEBHOOKS = machinery(_ADMISSION, "v1", "ValidatingWebhookConfiguration", "validatingwebhookconfigurations")

BUILT_IN = tuple(value for value in list(globals().values()) if isinstance(value, Kind))

# The other built-in kinds work by existing.
CAN_FAIL = (
    *(DEPLOYMENT, STATEFUL_SET, DAEMON_SET, REPLICA_SET, POD),
    *(JOB, CRON_JOB, VOLUME_CLAIM, SERVICE, INGRESS, AUTOSCALER, DISRUPTION_BUDGET, API_SERVICE),
)
# These stay until someone deletes them, where a Pod or a Job ends.
LASTING_KEYS = {kind.key for kind in CAN_FAIL} - {POD.key, JOB.key, REPLICA_SET.key, API_SERVICE.key}
SETTING_KEYS = {CONFIG_MAP.key, SECRET.key, SERVICE_ACCOUNT.key}
_FALLIBLE_KEYS = {kind.key for kind in CAN_FAIL}
_GROUPS = {kind.group for kind in BUILT_IN}


def can_fail(group: str, kind: str) -> bool:
    """Whether a deployed object of this kind has to be read before what deployed it is called healthy."""
    return (group, kind) in _FALLIBLE_KEYS or group not in _GROUPS
