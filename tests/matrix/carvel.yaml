objects:
- apiVersion: kappctrl.k14s.io/v1alpha1
  kind: App
  metadata: {name: web, namespace: shop, generation: 1, creationTimestamp: "2026-01-01T09:00:00Z"}
  spec: {serviceAccountName: deployer, fetch: [{git: {url: "https://git.example/shop/web", secretRef: {name: login}}}]}
  status: {observedGeneration: 1, conditions: [{type: ReconcileSucceeded, status: "True"}]}
- {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: shop}}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: deployer, namespace: shop}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: kapp-controller, namespace: kapp-controller, generation: 1}
  spec: {replicas: 1, selector: {matchLabels: {app: kapp-controller}}}
  status: {observedGeneration: 1, replicas: 1, readyReplicas: 1, availableReplicas: 1}
controller: Deployment/kapp-controller/kapp-controller
reference: Secret/shop/login
paused: {spec: {paused: true}}
error:
  status:
    conditions: [{type: ReconcileFailed, status: "True", message: "Deploying: Error"}]
    usefulErrorMessage: "kapp: Error: create pod/web (v1) namespace: shop: API server says: MESSAGE"
missing:
  status:
    conditions: [{type: ReconcileFailed, status: "True", message: "Fetching resources: Error"}]
    usefulErrorMessage: 'Fetching resources: secrets "login" not found'
