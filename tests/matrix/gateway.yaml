objects:
- apiVersion: gateway.networking.k8s.io/v1
  kind: Gateway
  metadata: {name: web, namespace: shop, generation: 1, creationTimestamp: "2026-01-01T09:00:00Z"}
  spec: {gatewayClassName: mesh}
  status: {conditions: [{type: Programmed, status: "True", observedGeneration: 1}]}
- {apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, metadata: {name: mesh}, status: {conditions: [{type: Accepted, status: "True"}]}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: gateway-controller, namespace: gateway-system, generation: 1, labels: {}}
  spec: {replicas: 1, selector: {matchLabels: {app: gateway-controller}}}
  status: {observedGeneration: 1, replicas: 1, readyReplicas: 1, availableReplicas: 1}
controller: Deployment/gateway-system/gateway-controller
reference: GatewayClass//mesh
error: {status: {conditions: [{type: Programmed, status: "False", reason: Invalid, message: MESSAGE}]}}
skip:
  paused: The API has no switch that pauses a Gateway.
