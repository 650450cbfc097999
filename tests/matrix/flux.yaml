objects:
- apiVersion: kustomize.toolkit.fluxcd.io/v1
  kind: Kustomization
  metadata: {name: web, namespace: shop, generation: 1, creationTimestamp: "2026-01-01T09:00:00Z"}
  spec: {sourceRef: {kind: GitRepository, name: fleet}}
  status: {observedGeneration: 1, conditions: [{type: Ready, status: "True", observedGeneration: 1}]}
- {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: fleet, namespace: shop}, status: {conditions: [{type: Ready, status: "True"}]}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: kustomize-controller, namespace: flux-system, generation: 1, labels: {}}
  spec: {replicas: 1, selector: {matchLabels: {app: kustomize-controller}}}
  status: {observedGeneration: 1, replicas: 1, readyReplicas: 1, availableReplicas: 1}
controller: Deployment/flux-system/kustomize-controller
reference: GitRepository/shop/fleet
paused: {spec: {suspend: true}}
error: {status: {conditions: [{type: Ready, status: "False", reason: ReconciliationFailed, message: MESSAGE}]}}
