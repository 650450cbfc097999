.account: &account {apiVersion: v1, kind: ServiceAccount, metadata: {name: installer, namespace: shop}}
.failed: &failed [{type: ReconcileFailed, status: "True", message: Error (see .status.usefulErrorMessage for details)}]
.succeeded: &succeeded [{type: ReconcileSucceeded, status: "True"}]
.reconciling: &reconciling [{type: Reconciling, status: "True"}]
.app: &app
  apiVersion: kappctrl.k14s.io/v1alpha1
  kind: App
  metadata: {name: web, namespace: shop}
  spec: {serviceAccountName: installer, fetch: [{imgpkgBundle: {image: "registry.corp.example/apps/web:1.2.0"}}]}
.install: &install
  apiVersion: packaging.carvel.dev/v1alpha1
  kind: PackageInstall
  metadata: {name: web, namespace: shop, uid: install-web}
  spec: {serviceAccountName: installer, packageRef: {refName: web.corp.example, versionSelection: {constraints: 1.2.0}}}
.owned: &owned
  name: web
  namespace: shop
  ownerReferences: [{apiVersion: packaging.carvel.dev/v1alpha1, kind: PackageInstall, name: web, uid: install-web}]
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

healthy:
  ask: pkgi web -n shop
  story: Nothing is wrong.
  expect:
    verdict: healthy
  objects:
    - *account
    - *deployment
    - <<: *install
      status: {conditions: *succeeded}
    - <<: *app
      metadata: *owned
      status:
        conditions: *succeeded
        deploy: {finished: true, kapp: *inventory}

install-alone:
  ask: pkgi web -n shop
  story: A lone install with a good status, whose App is unread.
  complete: false
  expect:
    verdict: unknown
    unchecked: [App shop/web]
  objects:
    - <<: *install
      status: {conditions: *succeeded}

routine-sync:
  ask: app web -n shop
  story: A sound App is caught in one of its syncs.
  expect:
    verdict: healthy
  objects:
    - *account
    - *deployment
    - <<: *app
      status:
        conditions: *reconciling
        consecutiveReconcileSuccesses: 40
        deploy: {finished: true, kapp: *inventory}

retry-got-further:
  ask: app web -n shop
  story: The fetch failed last time, and this run has reached kapp.
  expect:
    verdict: progressing
    rule: carvel.reconciling
    cause: App/shop/web
    says: [waiting for Deployment web]
  objects:
    - *account
    - <<: *app
      status:
        conditions: *reconciling
        fetch: {exitCode: 0}
        deploy:
          finished: false
          stdout: |
            1:00:01PM: ---- waiting on 1 changes [0/1 done] ----
            1:00:01PM: ongoing: reconcile deployment/web (apps/v1) namespace: shop
        usefulErrorMessage: |
          vendir: Error: Syncing directory '0':
            Syncing directory '.' with imgpkgBundle contents:
              Fetching image:
                GET https://registry.corp.example/v2/apps/web/manifests/1.2.0:
                  MANIFEST_UNKNOWN: manifest unknown

retry-went-through:
  ask: app web -n shop
  story: A webhook failed once. kapp has since applied the Deployment, and waits for it.
  expect:
    verdict: progressing
    rule: carvel.reconciling
    cause: App/shop/web
    says: [waiting for Deployment web]
  objects:
    - *account
    - <<: *app
      status:
        conditions: *reconciling
        deploy:
          finished: false
          stdout: |
            1:00:01PM:  ^ Retryable error: Creating resource deployment/web (apps/v1) namespace: shop: API server says: Internal error occurred: failed calling webhook "check.corp.example": failed to call webhook: Post "https://hook.policy.svc:443/?timeout=10s": EOF
            1:00:09PM: ---- waiting on 1 changes [0/1 done] ----
            1:00:09PM: ongoing: reconcile deployment/web (apps/v1) namespace: shop

paused-install:
  ask: pkgi web -n shop
  story: The install and its App are paused, with an old error standing.
  expect:
    verdict: paused
    rule: carvel.paused
    cause: PackageInstall/shop/web
    says: [PackageInstall web is paused]
    fix: ['{"paused":false}']
    also: []
  objects:
    - *account
    - <<: *install
      spec: {paused: true}
      status:
        conditions: *failed
        usefulErrorMessage: |
          kapp: Error: Timed out waiting after 15m0s for resources: [deployment/web (apps/v1) namespace: shop]
    - <<: *app
      metadata: *owned
      spec: {paused: true}
      status:
        conditions: *failed
        usefulErrorMessage: |
          kapp: Error: Timed out waiting after 15m0s for resources: [deployment/web (apps/v1) namespace: shop]

deletion-without-account:
  ask: app web -n shop
  story: The ServiceAccount went first.
  expect:
    verdict: failing
    rule: carvel.service-account-missing
    cause: ServiceAccount/shop/installer
    says: [installer, cannot finish deleting]
    fix: [Warning, '{"noopDelete":true}']
  objects:
    - <<: *app
      metadata: 
        name: web
        namespace: shop
        deletionTimestamp: "2026-01-01T11:00:00Z"
        finalizers: [finalizers.kapp-ctrl.k14s.io/delete]
      status:
        conditions: [{type: DeleteFailed, status: "True"}]
        usefulErrorMessage: |
          Preparing kapp: Getting service account: serviceaccounts "installer" not found

deleting:
  ask: app web -n shop
  story: The deletion has just begun.
  expect:
    verdict: progressing
    rule: carvel.deleting
    cause: App/shop/web
    says: [has been deleting for 60 seconds]
  objects:
    - *account
    - <<: *app
      metadata: 
        name: web
        namespace: shop
        deletionTimestamp: "2026-01-01T11:59:00Z"
        finalizers: [finalizers.kapp-ctrl.k14s.io/delete]
      status: {conditions: [{type: Deleting, status: "True"}]}

deletion-held:
  ask: app web -n shop
  story: kapp waits for a Deployment that a finalizer holds.
  expect:
    verdict: failing
    rule: workloads.stuck-terminating
    cause: Deployment/shop/web
    says: [Deployment web, backup.corp.example/hold]
    fix: ['{"noopDelete":true}']
  objects:
    - *account
    - <<: *deployment
      metadata:
        name: web
        namespace: shop
        labels: {kapp.k14s.io/app: "17"}
        deletionTimestamp: "2026-01-01T11:00:05Z"
        finalizers: [backup.corp.example/hold]
    - <<: *app
      metadata: 
        name: web
        namespace: shop
        deletionTimestamp: "2026-01-01T11:00:00Z"
        finalizers: [finalizers.kapp-ctrl.k14s.io/delete]
      status:
        conditions: [{type: Deleting, status: "True"}]
        deploy: {finished: true, kapp: *inventory}

never-reconciled:
  ask: app web -n shop
  story: No controller has touched the App in an hour.
  expect:
    verdict: failing
    rule: carvel.not-reconciled
    cause: App/shop/web
    says: [no status, 60 minutes]
  objects:
    - *account
    - <<: *app
      metadata: {name: web, namespace: shop, creationTimestamp: "2026-01-01T11:00:00Z"}

controller-scaled-down:
  ask: app web -n shop
  story: The App says success for a spec that it has never seen.
  channel: [shop]
  expect:
    verdict: failing
    rule: carvel.controller-down
    cause: Deployment/kapp-controller/kapp-controller
    says: [kapp-controller, scaled to zero]
    also: []
  objects:
    - *account
    - apiVersion: apps/v1
      kind: Deployment
      metadata: {name: kapp-controller, namespace: kapp-controller}
      spec: {replicas: 0}
    - <<: *app
      metadata: {name: web, namespace: shop, generation: 3}
      status:
        conditions: *succeeded
        observedGeneration: 2

controller-died-mid-run:
  ask: app web -n shop
  story: The App has said Reconciling for an hour, because the controller crashes.
  expect:
    verdict: failing
    rule: workloads.out-of-memory
    cause: Pod/kapp-controller/web-1
    says: [web-1, "That is the controller, so nothing reconciles App web"]
  objects:
    - *account
    - <<: *deployment
      metadata: {name: kapp-controller, namespace: kapp-controller}
      status: {replicas: 1, updatedReplicas: 1}
    - <<: *crashing
      metadata: {name: web-1, namespace: kapp-controller, labels: {app: web}}
    - <<: *app
      status:
        conditions: *reconciling
        fetch: {startedAt: "2026-01-01T11:00:00Z"}

deletion-retrying-without-account:
  ask: app web -n shop
  story: A deletion that lacks its ServiceAccount is caught as it tries again.
  expect:
    verdict: failing
    rule: carvel.service-account-missing
    cause: ServiceAccount/shop/installer
    says: [cannot finish deleting]
  objects:
    - <<: *app
      metadata: 
        name: web
        namespace: shop
        deletionTimestamp: "2026-01-01T11:59:00Z"
        finalizers: [finalizers.kapp-ctrl.k14s.io/delete]
      status:
        conditions: [{type: Deleting, status: "True"}]
        usefulErrorMessage: |
          Preparing kapp: Getting service account: serviceaccounts "installer" not found

deletion-never-begun:
  ask: app web -n shop
  story: The App was deleted an hour ago, and no controller has begun to clean up.
  expect:
    verdict: failing
    rule: carvel.deletion-stuck
    cause: App/shop/web
    says: [stuck deleting for 60 minutes, finalizers.kapp-ctrl.k14s.io/delete]
    fix: [Warning, '{"noopDelete":true}']
  objects:
    - *account
    - <<: *app
      metadata:
        name: web
        namespace: shop
        deletionTimestamp: "2026-01-01T11:00:00Z"
        finalizers: [finalizers.kapp-ctrl.k14s.io/delete]
      status: {conditions: *succeeded}
