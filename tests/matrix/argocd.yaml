objects:
- apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: web, namespace: shop, generation: 1, creationTimestamp: "2026-01-01T09:00:00Z"}
  spec: {project: shop, destination: {name: in-cluster, namespace: shop}}
  status: {sync: {status: Synced}, health: {status: Healthy}, controllerNamespace: argocd}
- {apiVersion: argoproj.io/v1alpha1, kind: AppProject, metadata: {name: shop, namespace: argocd}}
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: argocd-application-controller, namespace: argocd, generation: 1, labels: {}}
  spec: {replicas: 1, selector: {matchLabels: {app: argocd-application-controller}}}
  status: {observedGeneration: 1, replicas: 1, readyReplicas: 1, availableReplicas: 1}
controller: StatefulSet/argocd/argocd-application-controller
reference: AppProject/argocd/shop
paused: {metadata: {annotations: {argocd.argoproj.io/skip-reconcile: "true"}}}
error: {status: {sync: {status: OutOfSync}, operationState: {phase: Failed, message: MESSAGE}}}
missing: {status: {conditions: [{type: InvalidSpecError, message: Application referencing project shop which does not exist}]}}
skip:
  stale-generation: Every write of the status raises the generation, and the status names none.
