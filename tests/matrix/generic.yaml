objects:
- apiVersion: burrow.example/v1
  kind: Queue
  metadata: {name: orders, namespace: shop, generation: 1, creationTimestamp: "2026-01-01T09:00:00Z"}
  spec: {secretRef: {name: login}}
  status: {observedGeneration: 1, conditions: [{type: Ready, status: "True"}]}
- {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: shop}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: burrow-controller-manager, namespace: burrow-system, generation: 1}
  spec: {replicas: 1, selector: {matchLabels: {app: burrow}}}
  status: {observedGeneration: 1, replicas: 1, readyReplicas: 1, availableReplicas: 1}
controller: Deployment/burrow-system/burrow-controller-manager
reference: Secret/shop/login
paused: {spec: {suspend: true}}
error: {status: {conditions: [{type: Ready, status: "False", reason: ReconcileError, message: MESSAGE}]}}
missing: {status: {conditions: [{type: Ready, status: "False", reason: ReconcileError, message: secrets "login" not found}]}}
