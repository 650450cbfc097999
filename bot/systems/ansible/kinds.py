"""The operator's kinds, and the names that it gives to what it makes."""

from bot.core.ref import Kind

API_GROUP = "ansible-operator.lightjack.de"

HOST = Kind(API_GROUP, "v1alpha1", "AnsibleHost", "ansiblehosts")
GROUP = Kind(API_GROUP, "v1alpha1", "AnsibleGroup", "ansiblegroups")
PLAYBOOK = Kind(API_GROUP, "v1alpha1", "AnsiblePlaybook", "ansibleplaybooks")
RECONCILE_JOB = Kind(API_GROUP, "v1alpha1", "AnsibleReconcileJob", "ansiblereconcilejobs")
ALL = (HOST, GROUP, PLAYBOOK, RECONCILE_JOB)

MANAGER_NAMESPACE = "ansible-operator-system"
RUN_LABEL = f"{API_GROUP}/owner-reconcile-job"
SIGNATURES = "bot.systems.ansible"
