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

record-with-no-change:
  ask: kapp web -n shop
  story: The first kapp deploy stopped before it applied anything.
  expect: {verdict: failing, rule: carvel.never-deployed, cause: ConfigMap/shop/web, says: [has never deployed], fix: [kapp deploy again]}
  objects:
    - apiVersion: v1
      kind: ConfigMap
      metadata: {name: web, namespace: shop, labels: {kapp.k14s.io/is-app: ""}}
      data: {spec: '{"labelKey": "kapp.k14s.io/app", "labelValue": "17", "lastChange": {"startedAt": "0001-01-01T00:00:00Z"}}'}

upgrade-half-applied:
  ask: app web -n shop
  story: kapp's records date the first failure, and its output shows how far it got.
  expect:
    verdict: failing
    rule: api.immutable-field
    cause: App/shop/web
    says: [immutable]
    since: "2026-01-01T11:00:00Z"
    impact: stale
    changed: ["kapp: a change (2 update) failed"]
  objects:
    - [*account, *deployment]
    - &change
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: web.app-change-a, namespace: shop, labels: {kapp.k14s.io/app-change-app-label: "17"}}
      data: {spec: '{"startedAt": "2026-01-01T09:00:00Z", "successful": true, "description": "update: Op: 2 create, 0 update"}'}
    - <<: *change
      metadata: {name: web.app-change-b, namespace: shop, labels: {kapp.k14s.io/app-change-app-label: "17"}}
      data: {spec: '{"startedAt": "2026-01-01T11:00:00Z", "successful": false, "description": "update: Op: 0 create, 2 update"}'}
    - <<: *app
      status:
        conditions: *failed
        usefulErrorMessage: &immutable |
          kapp: Error: update deployment/worker (apps/v1) namespace: shop:
            API server says: Deployment.apps "worker" is invalid: spec.selector: Invalid value: {"matchLabels":{"app":"jobs"}}: field is immutable (reason: Invalid)
        deploy:
          finished: true
          exitCode: 1
          stderr: *immutable
          kapp: *inventory
          stdout: |
            Namespace  Name    Kind        Age  Op      Op st.  Wait to    Rs  Ri
            shop       web     Deployment  2h   update  -       reconcile  ok  -
            ^          worker  Deployment  2h   update  -       reconcile  ok  -
            11:00:03AM: ok: reconcile deployment/web (apps/v1) namespace: shop

app-deleted-without-its-clean-up:
  ask: kapp web -n shop
  story: Someone removed the App's finalizer, and its Deployment lives on.
  expect: {verdict: healthy, rule: carvel.orphaned, cause: ConfigMap/shop/web.app, says: [App web was deleted, Deployment web behind], fix: [kapp delete -n shop --app=web.app]}
  objects:
    - *deployment
    - apiVersion: v1
      kind: ConfigMap
      metadata: {name: web.app, namespace: shop, labels: {kapp.k14s.io/is-app: ""}}
      data: {spec: '{"labelKey": "kapp.k14s.io/app", "labelValue": "17", "lastChange": {"successful": true, "namespaces": ["shop"]}}'}
