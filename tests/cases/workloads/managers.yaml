.pod: &pod
  apiVersion: v1
  kind: Pod
  metadata: &of-web
    name: web-5d9c-x2v
    namespace: shop
    labels: {pod-template-hash: 5d9c}
    ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-5d9c, controller: true}]
  spec: {nodeName: node-1, containers: [{name: app, resources: {limits: {memory: 512Mi}}}]}
  status: {phase: Running, containerStatuses: [{name: app, state: {terminated: {exitCode: 137, reason: OOMKilled}}}]}
.deployment: &deployment {apiVersion: apps/v1, kind: Deployment}
.web: &web {name: web, namespace: shop}
.helm: &helm {<<: *web, annotations: {meta.helm.sh/release-name: store, meta.helm.sh/release-namespace: releases}}
.kapp: &kapp {<<: *deployment, metadata: {<<: *web, labels: {kapp.k14s.io/app: "1767"}}}
.app: &app
  apiVersion: kappctrl.k14s.io/v1alpha1
  kind: App
  metadata: {name: store, namespace: shop}
  status: {deploy: {kapp: {associatedResources: {label: kapp.k14s.io/app=1767, namespaces: [shop]}}}}
.ask: &ask {ask: pod web-5d9c-x2v -n shop}
.oom: &oom
  verdict: failing
  rule: workloads.out-of-memory
  cause: Pod/shop/web-5d9c-x2v
  says: [512Mi]
  omits: [edit deployment]

managed-by-helm:
  <<: *ask
  story: The next upgrade would undo an edit.
  expect: {<<: *oom, fix: [values of Helm release store, helm -n releases get values store]}
  objects: [*pod, {<<: *deployment, metadata: *helm}]

managed-by-flux-through-helm:
  <<: *ask
  story: Flux would undo a helm upgrade too.
  expect: {<<: *oom, fix: [Flux HelmRelease store, flux -n shop trace deployment web]}
  objects: [*pod, {<<: *deployment, metadata: {<<: *helm, labels: {helm.toolkit.fluxcd.io/name: store}}}]

managed-by-argo-cd:
  <<: *ask
  story: The Application lives outside Argo CD's own namespace.
  expect: {<<: *oom, fix: [argocd app get team/store]}
  objects: [*pod, {<<: *deployment, metadata: {<<: *web, annotations: {argocd.argoproj.io/tracking-id: "team_store:apps/Deployment:shop/web"}}}]

managed-by-an-operator:
  <<: *ask
  story: A custom resource owns the Deployment.
  expect: {<<: *oom, fix: [spec of Store main, edit store.example.com main], omits: [deployment web]}
  objects: [*pod, {<<: *deployment, metadata: {<<: *web, ownerReferences: [{apiVersion: example.com/v1, kind: Store, name: main, controller: true}]}}]

managed-by-a-package-install:
  <<: *ask
  story: kapp's label leads to the App, and that to the install's values.
  expect: {<<: *oom, fix: [values of PackageInstall store, create secret generic store-values-1], omits: [deployment web]}
  objects:
    - *pod
    - *kapp
    - {<<: *app, metadata: {name: store, namespace: shop, ownerReferences: [{apiVersion: packaging.carvel.dev/v1alpha1, kind: PackageInstall, name: store}]}}
    - {apiVersion: packaging.carvel.dev/v1alpha1, kind: PackageInstall, metadata: {name: store, namespace: shop}, spec: {values: [{secretRef: {name: store-values}}]}}

managed-by-an-app:
  <<: *ask
  story: No install stands above the App.
  expect: {<<: *oom, fix: [overlay on App store, patch app.kappctrl.k14s.io store], omits: [patch deployment]}
  objects: [*pod, *kapp, *app]

managed-by-kapp-from-elsewhere:
  <<: *ask
  story: A pasted Pod carries kapp's label, and nothing else is known.
  complete: false
  expect: {<<: *oom, fix: [kapp.k14s.io/is-app, grep -F 1767]}
  objects: [{<<: *pod, metadata: {<<: *of-web, labels: {pod-template-hash: 5d9c, kapp.k14s.io/app: "1767"}}}]

static-pod:
  <<: *ask
  story: The API server holds only the kubelet's mirror of it.
  expect: {<<: *oom, fix: [static manifest on node node-1]}
  objects: [{<<: *pod, metadata: {<<: *of-web, ownerReferences: [{apiVersion: v1, kind: Node, name: node-1, controller: true}]}}]

managed-reference-misspelt:
  <<: *ask
  story: The wrong name is to be corrected in the release too.
  expect: {<<: *oom, rule: workloads.config-missing, cause: ConfigMap/shop/setings, says: [Did you mean settings], fix: [get values store]}
  objects:
    - {<<: *deployment, metadata: *helm}
    - {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: shop}}
    - {<<: *pod, spec: {nodeName: node-1, volumes: [{name: conf, configMap: {name: setings}}]}, status: {phase: Pending}}
