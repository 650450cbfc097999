# One fault, deployed through several systems.
.parts:
  - &ready [{type: Ready, status: "True"}]
  - &app-spec {source: {repoURL: "https://git.example/fleet.git", path: clusters/prod, targetRevision: main}, destination: {name: in-cluster}}
  - &green {sync: {status: Synced}, health: {status: Healthy}, history: [{revision: a}]}
  - &app {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: root, namespace: argocd}, spec: *app-spec}
  - &web
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: shop, labels: {helm.toolkit.fluxcd.io/name: web, app.kubernetes.io/managed-by: Helm}, annotations: {meta.helm.sh/release-name: web}}
    spec: {replicas: 1, selector: {matchLabels: {app: web}}, template: {spec: &pod-spec {containers: [{name: web, image: web, resources: {limits: {memory: 256Mi}}}]}}}
    status: {replicas: 1}
  - &pod
    apiVersion: v1
    kind: Pod
    metadata:
      name: web-abc-1
      namespace: shop
      labels: {app: web, pod-template-hash: abc}
      ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-abc, controller: true}]
    spec: *pod-spec
    status: {phase: Running, containerStatuses: [{name: web, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {reason: OOMKilled, exitCode: 137}}}]}
  - &release-meta {name: web, namespace: shop}
  - &release-spec {chartRef: {kind: OCIRepository, name: web}}
  - &release
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {<<: *release-meta, annotations: {argocd.argoproj.io/tracking-id: "root:helm.toolkit.fluxcd.io/HelmRelease:shop/web"}}
    spec: {<<: *release-spec, values: {resources: {requests: {memory: 256Mi}, limits: {memory: 256Mi}}}}
    status: {conditions: *ready, inventory: {entries: [{id: shop_web_apps_Deployment}]}}
  - &chart {apiVersion: source.toolkit.fluxcd.io/v1, kind: OCIRepository, metadata: *release-meta, status: {conditions: *ready}}
  - &above-flux {<<: *app, status: {<<: *green, resources: [{group: helm.toolkit.fluxcd.io, version: v2, kind: HelmRelease, name: web, namespace: shop}]}}

application-release-pod:
  ask: app root -n argocd
  story: All above the Pod is green. The limit is a value of the HelmRelease, which is in Git.
  expect: &in-git
    verdict: failing
    rule: workloads.out-of-memory
    cause: Pod/shop/web-abc-1
    says: [256Mi]
    fix: ["fleet.git (main, clusters/prod)", set spec.values.resources.limits.memory from 256Mi to 512Mi]
    omits: [helm upgrade, helm rollback]
  objects: &through-flux [*above-flux, *release, *chart, *web, *pod]

pod-release-application:
  ask: deploy web -n shop
  story: The same from below, in a team's channel.
  channel: [shop]
  expect: *in-git
  objects: *through-flux

helm-release-that-flux-runs:
  ask: helm web -n shop
  story: No helm command is offered, since Flux would undo it.
  expect: *in-git
  objects: *through-flux

chart-default-needs-a-post-renderer:
  ask: hr web -n shop
  story: No value holds the limit, and nothing deploys the HelmRelease.
  expect: {verdict: failing, rule: workloads.out-of-memory, cause: Pod/shop/web-abc-1, says: [256Mi], fix: [/spec/postRenderers]}
  objects: [*chart, *web, *pod, {<<: *release, metadata: *release-meta, spec: *release-spec}]

application-install-claim:
  ask: app root -n argocd
  story: An Application deploys a PackageInstall that deploys a claim, whose composite does not exist.
  expect: {verdict: failing, rule: api.crd-missing, cause: Database/shop/db, says: [XDatabase]}
  objects:
    - {<<: *app, status: {<<: *green, resources: [{group: packaging.carvel.dev, version: v1alpha1, kind: PackageInstall, name: db, namespace: shop}]}}
    - {apiVersion: packaging.carvel.dev/v1alpha1, kind: PackageInstall, metadata: {name: db, namespace: shop}, status: &succeeded {conditions: [{type: ReconcileSucceeded, status: "True"}]}}
    - apiVersion: kappctrl.k14s.io/v1alpha1
      kind: App
      metadata: {name: db, namespace: shop, ownerReferences: [{apiVersion: packaging.carvel.dev/v1alpha1, kind: PackageInstall, name: db, controller: true}]}
      status:
        <<: *succeeded
        deploy: {kapp: {associatedResources: {label: kapp.k14s.io/app=17, namespaces: [shop], groupKinds: [{group: platform.example.org, kind: Database}]}}}
    - apiVersion: platform.example.org/v1
      kind: Database
      metadata: {name: db, namespace: shop, labels: {kapp.k14s.io/app: "17"}}
      spec: {compositeDeletePolicy: Background, compositionRef: {name: small}}
      status: {conditions: [{type: Synced, status: "False", reason: ReconcileError, message: no matches for kind "XDatabase" in version "platform.example.org/v1"}]}
