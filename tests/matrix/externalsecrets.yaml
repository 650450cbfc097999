objects:
- apiVersion: external-secrets.io/v1
  kind: ExternalSecret
  metadata: {name: web, namespace: shop, generation: 1, creationTimestamp: "2026-01-01T09:00:00Z"}
  spec: {secretStoreRef: {name: vault}}
  status: {syncedResourceVersion: 1-a, conditions: [{type: Ready, status: "True"}]}
- {apiVersion: external-secrets.io/v1, kind: SecretStore, metadata: {name: vault, namespace: shop}, status: {conditions: [{type: Ready, status: "True"}]}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: eso, namespace: external-secrets, generation: 1, labels: {app.kubernetes.io/name: external-secrets}}
  spec: {replicas: 1, selector: {matchLabels: {app: eso}}}
  status: {observedGeneration: 1, replicas: 1, readyReplicas: 1, availableReplicas: 1}
controller: Deployment/external-secrets/eso
reference: SecretStore/shop/vault
error: {status: {conditions: [{type: Ready, status: "False", message: MESSAGE}]}}
skip:
  paused: The operator has no switch that pauses an ExternalSecret.
