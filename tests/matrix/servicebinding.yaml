objects:
- apiVersion: servicebinding.io/v1beta1
  kind: ServiceBinding
  metadata: {name: cart-db, namespace: shop, generation: 1, creationTimestamp: "2026-01-01T09:00:00Z"}
  spec:
    workload: {apiVersion: apps/v1, kind: Deployment, name: cart}
    service: {apiVersion: v1, kind: Secret, name: login}
  status: {observedGeneration: 1, conditions: [{type: Ready, status: "True"}]}
- {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: shop}, stringData: {user: cart}}
- {apiVersion: apps/v1, kind: Deployment, metadata: {name: cart, namespace: shop}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: service-binding-operator, namespace: operators, generation: 1}
  spec: {replicas: 1, selector: {matchLabels: {app: sbo}}}
  status: {observedGeneration: 1, replicas: 1, readyReplicas: 1, availableReplicas: 1}
controller: Deployment/operators/service-binding-operator
reference: Secret/shop/login
error: {status: {conditions: [{type: Ready, status: "False", reason: ProcessingError, message: MESSAGE}]}}
missing: {status: {conditions: [{type: Ready, status: "False", reason: ProcessingError, message: secrets "login" not found}]}}
skip:
  paused: Neither API has a switch that pauses a binding.
