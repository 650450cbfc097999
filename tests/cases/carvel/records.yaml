.account: &account {apiVersion: v1, kind: ServiceAccount, metadata: {name: installer, namespace: shop}}
.failed: &failed [{type: ReconcileFailed, status: "True", message: Error (see .status.usefulErrorMessage for details)}]
.succeeded: &succeeded [{type: ReconcileSucceeded, status: "True"}]
.app: &app
  apiVersion: kappctrl.k14s.io/v1alpha1
  kind: App
  metadata: {name: web, namespace: shop}
  spec: {serviceAccountName: installer, fetch: [{imgpkgBundle: {image: "registry.corp.example/apps/web:1.2.0"}}]}
.inventory: &inventory
  associatedResources:
    label: kapp.k14s.io/app=17
    namespaces: [(cluster), shop]
    groupKinds: [{group: "", kind: Pod}, {group: "", kind: Secret}, {group: apps, kind: Deployment}]
.deployment: &deployment
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: shop, labels: {kapp.k14s.io/app: "17"}}
  spec:
    selector: {matchLabels: {app: web}}
    template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: web}]}}
  status: {replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1}
.crashing: &crashing
  apiVersion: v1
  kind: Pod
  metadata: {name: web-1, namespace: shop, labels: {app: web}}
  spec: {containers: [{name: web, image: web, resources: {limits: {memory: 64Mi}}}]}
  status:
    phase: Running
    containerStatuses:
      - {name: web, image: web, imageID: "", ready: false, restartCount: 7, state: {waiting: {reason: CrashLoopBackOff}},
         lastState: {terminated: {reason: OOMKilled, exitCode: 137}}}

lcs-stale:
  ask: kapp web -n shop
  story: kapp timed out once. The App has succeeded since, with nothing to change.
  expect:
    verdict: healthy
    rule: carvel.last-change-stale
    cause: ConfigMap/shop/web.app
    says: [Lcs false, stale]
    fix: [annotate deployment web, '{"paused":false}']
  objects:
    - apiVersion: v1
      kind: ConfigMap
      metadata: {name: web.app, namespace: shop, labels: {kapp.k14s.io/is-app: ""}}
      data:
        spec: >-
          {"labelKey": "kapp.k14s.io/app", "labelValue": "17",
          "usedGKs": [{"Group": "", "Kind": "Pod"}, {"Group": "apps", "Kind": "Deployment"}],
          "lastChange": {"successful": false, "startedAt": "2026-01-01T09:00:00.30994921Z", "namespaces": ["shop"]}}
    - [*account, *deployment]
    - <<: *app
      status:
        conditions: *succeeded
        deploy: {finished: true, kapp: *inventory}

lcs-stale-without-app:
  ask: kapp web -n shop
  story: The same, after a deploy from a terminal.
  expect:
    verdict: healthy
    rule: carvel.last-change-stale
    cause: ConfigMap/shop/web
    says: [stale]
    fix: [kapp deploy again]
    omits: [paused]
  objects:
    - apiVersion: v1
      kind: ConfigMap
      metadata: {name: web, namespace: shop, labels: {kapp.k14s.io/is-app: ""}}
      data:
        spec: >-
          {"labelKey": "kapp.k14s.io/app", "labelValue": "17",
          "usedGKs": [{"Group": "", "Kind": "Pod"}, {"Group": "apps", "Kind": "Deployment"}],
          "lastChange": {"successful": false, "startedAt": "2026-01-01T09:00:00.30994921Z", "namespaces": ["shop"]}}
    - *deployment

lcs-real:
  ask: kapp web -n shop
  story: The Pod still crashes.
  expect:
    verdict: failing
    rule: workloads.out-of-memory
    cause: Pod/shop/web-1
    says: [web-1]
    also: []
  objects:
    - apiVersion: v1
      kind: ConfigMap
      metadata: {name: web, namespace: shop, labels: {kapp.k14s.io/is-app: ""}}
      data:
        spec: >-
          {"labelKey": "kapp.k14s.io/app", "labelValue": "17",
          "usedGKs": [{"Group": "", "Kind": "Pod"}, {"Group": "apps", "Kind": "Deployment"}],
          "lastChange": {"successful": false, "startedAt": "2026-01-01T09:00:00.30994921Z", "namespaces": ["shop"]}}
    - <<: *deployment
      status: {replicas: 1, updatedReplicas: 1}
    - *crashing

lcs-never-applied:
  ask: kapp web -n shop
  story: Nothing is unhealthy, because the Deployment was never created.
  expect:
    verdict: failing
    rule: carvel.last-change-failed
    cause: ConfigMap/shop/web
    says: [Lcs false, Deployment was never created]
  objects:
    - apiVersion: v1
      kind: ConfigMap
      metadata: {name: web, namespace: shop, labels: {kapp.k14s.io/is-app: ""}}
      data:
        spec: >-
          {"labelKey": "kapp.k14s.io/app", "labelValue": "17",
          "usedGKs": [{"Group": "", "Kind": "Pod"}, {"Group": "apps", "Kind": "Deployment"}],
          "lastChange": {"successful": false, "startedAt": "2026-01-01T09:00:00.30994921Z", "namespaces": ["shop"]}}

lcs-unread:
  ask: kapp web -n shop
  story: Only the record was saved, which proves nothing either way.
  complete: false
  expect:
    verdict: unknown
  objects:
    - apiVersion: v1
      kind: ConfigMap
      metadata: {name: web, namespace: shop, labels: {kapp.k14s.io/is-app: ""}}
      data:
        spec: >-
          {"labelKey": "kapp.k14s.io/app", "labelValue": "17",
          "usedGKs": [{"Group": "", "Kind": "Pod"}, {"Group": "apps", "Kind": "Deployment"}],
          "lastChange": {"successful": false, "startedAt": "2026-01-01T09:00:00.30994921Z", "namespaces": ["shop"]}}

lcs-true-app-fails:
  ask: kapp web -n shop
  story: A failure before applying leaves Lcs true.
  expect:
    verdict: failing
    rule: source.not-found
    cause: App/shop/web
    says: [tag 1.2.0]
  objects:
    - *account
    - apiVersion: v1
      kind: ConfigMap
      metadata: {name: web.app.apps.k14s.io, namespace: shop, labels: {kapp.k14s.io/is-app: ""}}
      data:
        spec: >-
          {"labelKey": "kapp.k14s.io/app", "labelValue": "17",
          "usedGKs": [{"Group": "", "Kind": "Pod"}, {"Group": "apps", "Kind": "Deployment"}],
          "lastChange": {"successful": true, "startedAt": "2026-01-01T09:00:00.30994921Z", "namespaces": ["shop"]}}
    - *deployment
    - <<: *app
      status:
        conditions: *failed
        usefulErrorMessage: |
          vendir: Error: Syncing directory '0':
            Syncing directory '.' with imgpkgBundle contents:
              Fetching image:
                GET https://registry.corp.example/v2/apps/web/manifests/1.2.0:
                  MANIFEST_UNKNOWN: manifest unknown

change-under-way:
  ask: kapp web -n shop
  story: kapp is still running.
  expect:
    verdict: progressing
    rule: carvel.reconciling
    cause: ConfigMap/shop/web
    says: [changing app web]
  objects:
    - apiVersion: v1
      kind: ConfigMap
      metadata: {name: web, namespace: shop, labels: {kapp.k14s.io/is-app: ""}}
      data:
        spec: >-
          {"labelKey": "kapp.k14s.io/app", "labelValue": "17",
          "usedGKs": [{"Group": "", "Kind": "Pod"}, {"Group": "apps", "Kind": "Deployment"}],
          "lastChange": {"startedAt": "2026-01-01T11:58:00.30994921Z", "namespaces": ["shop"]}}
    - *deployment
