objects:
- apiVersion: cert-manager.io/v1
  kind: Certificate
  metadata: {name: web, namespace: shop, generation: 1, creationTimestamp: "2026-01-01T09:00:00Z"}
  spec: {secretName: web-tls, issuerRef: {name: ca}}
  status: {conditions: [{type: Ready, status: "True", observedGeneration: 1}]}
- {apiVersion: cert-manager.io/v1, kind: Issuer, metadata: {name: ca, namespace: shop}, status: {conditions: [{type: Ready, status: "True"}]}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: cert-manager, namespace: cert-manager, generation: 1, labels: {}}
  spec: {replicas: 1, selector: {matchLabels: {app: cert-manager}}}
  status: {observedGeneration: 1, replicas: 1, readyReplicas: 1, availableReplicas: 1}
controller: Deployment/cert-manager/cert-manager
reference: Issuer/shop/ca
error:
  status:
    lastFailureTime: "2026-01-01T11:00:00Z"
    conditions: [{type: Ready, status: "False"}, {type: Issuing, status: "False", message: MESSAGE}]
skip:
  paused: cert-manager has no switch that pauses a Certificate.
