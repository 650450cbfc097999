objects:
- apiVersion: platform.example.org/v1
  kind: App
  metadata: {name: orders, namespace: shop, generation: 1, creationTimestamp: "2026-01-01T09:00:00Z"}
  spec: {crossplane: {compositionRef: {name: app}}}
  status:
    conditions:
    - {type: Synced, status: "True", observedGeneration: 1}
    - {type: Ready, status: "True", observedGeneration: 1}
- apiVersion: apiextensions.crossplane.io/v1
  kind: Composition
  metadata: {name: app}
  spec: {compositeTypeRef: {apiVersion: platform.example.org/v1, kind: App}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: crossplane, namespace: crossplane-system, generation: 1}
  spec: {replicas: 1, selector: {matchLabels: {app: crossplane}}}
  status: {observedGeneration: 1, replicas: 1, readyReplicas: 1, availableReplicas: 1}
controller: Deployment/crossplane-system/crossplane
reference: Composition//app
paused: {metadata: {annotations: {crossplane.io/paused: "true"}}}
error: {status: {conditions: [{type: Synced, status: "False", reason: ReconcileError, message: MESSAGE}]}}
missing:
  status:
    conditions:
    - type: Synced
      status: "False"
      reason: ReconcileError
      message: >-
        cannot fetch Composition: cannot get Composition: Composition.apiextensions.crossplane.io "app" not found
