objects:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: shop, generation: 1, creationTimestamp: "2026-01-01T09:00:00Z"}
  spec: {replicas: 1, selector: {matchLabels: {app: web}}, template: {spec: {serviceAccountName: runner}}}
  status: {observedGeneration: 1, replicas: 1, updatedReplicas: 1, availableReplicas: 1}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: runner, namespace: shop}}
reference: ServiceAccount/shop/runner
paused: {spec: {paused: true}}
error: {status: {availableReplicas: 0, conditions: [&refused {type: ReplicaFailure, status: "True", reason: FailedCreate, message: MESSAGE}]}}
missing: {status: {availableReplicas: 0, conditions: [{<<: *refused, message: serviceaccount "runner" not found}]}}
skip:
  controller-down: kube-controller-manager is no Deployment, and a hosted cluster does not show it at all.
