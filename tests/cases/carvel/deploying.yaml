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
.repository: &repository
  apiVersion: packaging.carvel.dev/v1alpha1
  kind: PackageRepository
  metadata: {name: catalog, namespace: shop}
  spec: {fetch: {imgpkgBundle: {image: "registry.corp.example/catalog:2026.1"}}}
.package: &package {apiVersion: data.packaging.carvel.dev/v1alpha1, kind: Package}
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

ownership-by-label:
  ask: app web -n shop
  story: kapp gives only the owner's label, and its record gives the name.
  expect:
    verdict: failing
    rule: carvel.ownership-conflict
    cause: App/shop/web
    says: [App team-green/base, ConfigMap settings]
  objects:
    - *account
    - apiVersion: v1
      kind: ConfigMap
      metadata: {name: base.app, namespace: team-green, labels: {kapp.k14s.io/is-app: ""}}
      data:
        spec: >-
          {"labelKey": "kapp.k14s.io/app", "labelValue": "99"}
    - <<: *app
      status:
        conditions: *failed
        usefulErrorMessage: |
          kapp: Error: Ownership errors:
          - Resource 'configmap/settings (v1) namespace: shop' is already associated with a different label 'kapp.k14s.io/app=99'

ownership-from-channel:
  ask: app web -n shop
  story: The owner is another team's, so a channel learns only the label.
  channel: [shop]
  expect:
    verdict: failing
    rule: carvel.ownership-conflict
    cause: App/shop/web
    says: [kapp.k14s.io/app=99]
    never: [team-green]
  objects:
    - *account
    - apiVersion: v1
      kind: ConfigMap
      metadata: {name: base.app, namespace: team-green, labels: {kapp.k14s.io/is-app: ""}}
      data:
        spec: >-
          {"labelKey": "kapp.k14s.io/app", "labelValue": "99"}
    - <<: *app
      status:
        conditions: *failed
        usefulErrorMessage: |
          kapp: Error: Ownership errors:
          - Resource 'configmap/settings (v1) namespace: shop' is already associated with a different label 'kapp.k14s.io/app=99'

update-conflict:
  ask: app web -n shop
  story: An autoscaler changes the Deployment while kapp does.
  expect:
    verdict: failing
    rule: carvel.update-conflict
    cause: App/shop/web
    says: [Deployment web]
  objects:
    - *account
    - <<: *app
      status:
        conditions: *failed
        usefulErrorMessage: |
          kapp: Error: update deployment/web (apps/v1) namespace: shop:
            Failed to update due to resource conflict (approved diff no longer matches):
              Updating resource deployment/web (apps/v1) namespace: shop: API server says: the object has been modified (reason: Conflict)

no-resources:
  ask: app web -n shop
  story: The templates produce nothing.
  expect:
    verdict: failing
    rule: carvel.manifests-invalid
    cause: App/shop/web
    says: [no resources]
  objects:
    - *account
    - <<: *app
      status:
        conditions: *failed
        usefulErrorMessage: |
          kapp: Error: Trying to apply empty set of resources will result in deletion of resources on cluster.

repositories-conflict:
  ask: pkgr catalog -n shop
  story: A mirror offers the same Package with another bundle.
  expect:
    verdict: failing
    rule: carvel.package-conflict
    cause: PackageRepository/shop/catalog
    says: [web.corp.example.1.2.0, PackageRepository standard, spec.template]
  objects:
    - <<: *package
      metadata:
        name: web.corp.example.1.2.0
        namespace: shop
        annotations: {packaging.carvel.dev/package-repository-ref: shop/standard}
    - <<: *repository
      status:
        conditions: *failed
        usefulErrorMessage: |
          kapp: Error: Applying ytt (overlayContractV1): Evaluating:
          - fail: Error: Conflicting resources: Package/web.corp.example.1.2.0 is already present but not identical (mismatch in spec.template)

timeout-explained:
  ask: pkgi web -n shop
  story: kapp times out because the Pod runs out of memory.
  expect:
    verdict: failing
    rule: workloads.out-of-memory
    cause: Pod/shop/web-1
    says: [web-1, 64Mi]
    also: []
  objects:
    - *account
    - <<: *deployment
      status: {replicas: 1, updatedReplicas: 1}
    - *crashing
    - <<: *install
      status:
        conditions: *failed
        usefulErrorMessage: |
          kapp: Error: Timed out waiting after 15m0s for resources: [deployment/web (apps/v1) namespace: shop]
    - <<: *app
      metadata: *owned
      status:
        conditions: *failed
        deploy: {finished: true, kapp: *inventory}
        usefulErrorMessage: |
          kapp: Error: Timed out waiting after 15m0s for resources: [deployment/web (apps/v1) namespace: shop]

timeout-behind-reconciling:
  ask: pkgi web -n shop
  story: The next wait is under way, and an older kapp names no resources and records them only itself.
  expect:
    verdict: failing
    rule: workloads.out-of-memory
    cause: Pod/shop/web-1
    says: [web-1]
    also: []
  objects:
    - *account
    - <<: *deployment
      status: {replicas: 1, updatedReplicas: 1}
    - *crashing
    - apiVersion: v1
      kind: ConfigMap
      metadata: {name: web-ctrl, namespace: shop, labels: {kapp.k14s.io/is-app: ""}}
      data:
        spec: >-
          {"labelKey": "kapp.k14s.io/app", "labelValue": "17"}
    - <<: *install
      status: {conditions: *reconciling}
    - <<: *app
      metadata: *owned
      status:
        conditions: *reconciling
        deploy: {finished: false}
        usefulErrorMessage: |
          kapp: Error: Timed out waiting after 15m0s

timeout-healed:
  ask: app web -n shop
  story: The Deployment came up after kapp gave up.
  expect:
    verdict: progressing
    rule: api.already-fixed
    cause: App/shop/web
    says: [Deployment web, since become ready]
  objects:
    - *account
    - *deployment
    - <<: *app
      status:
        conditions: *failed
        deploy: {finished: true, kapp: *inventory}
        usefulErrorMessage: |
          kapp: Error: Timed out waiting after 15m0s for resources: [deployment/web (apps/v1) namespace: shop]

timeout-unread:
  ask: app web -n shop
  story: Only the App was saved.
  complete: false
  expect:
    verdict: failing
    rule: carvel.resource-not-ready
    cause: App/shop/web
    says: [timed out after 15m0s, Deployment web]
    fix: [kubectl -n shop describe deployment web]
  objects:
    - <<: *app
      status:
        conditions: *failed
        deploy: {finished: true, kapp: *inventory}
        usefulErrorMessage: |
          kapp: Error: Timed out waiting after 15m0s for resources: [deployment/web (apps/v1) namespace: shop]

succeeded-but-crashing:
  ask: app web -n shop
  story: The App succeeded, and its Pod has crashed since.
  expect:
    verdict: failing
    rule: workloads.out-of-memory
    cause: Pod/shop/web-1
    says: [web-1]
  objects:
    - *account
    - <<: *deployment
      status: {replicas: 1, updatedReplicas: 1}
    - *crashing
    - <<: *app
      status:
        conditions: *succeeded
        deploy: {finished: true, kapp: *inventory}

nested-install:
  ask: app suite -n shop
  story: The App deployed an install that finds no Package.
  expect:
    verdict: failing
    rule: carvel.package-unknown
    cause: PackageInstall/shop/web
    says: [web.corp.example]
    also: []
  objects:
    - *account
    - <<: *install
      status: {conditions: [{type: ReconcileFailed, status: "True", message: Package web.corp.example not found}]}
    - <<: *app
      metadata: {name: suite, namespace: shop}
      status:
        conditions: *failed
        usefulErrorMessage: |
          kapp: Error: waiting on reconcile packageinstall/web (packaging.carvel.dev/v1alpha1) namespace: shop:
            Finished unsuccessfully (Reconcile failed:  (message: Package web.corp.example not found))

deployed-outside-channel:
  ask: app web -n ops
  story: What the App deployed lies in a namespace that the channel may not see.
  channel: [ops]
  expect:
    verdict: unknown
  objects:
    - *deployment
    - {<<: *account, metadata: {name: installer, namespace: ops}}
    - <<: *app
      metadata: {name: web, namespace: ops}
      status:
        conditions: *succeeded
        deploy: {finished: true, kapp: *inventory}

remote-timeout:
  ask: app web -n shop
  story: A healthy namesake in this cluster says nothing about the remote one.
  expect:
    verdict: failing
    rule: carvel.resource-not-ready
    cause: App/shop/web
    says: [remote cluster of Secret edge, Deployment web]
    fix: [In the remote cluster]
  objects:
    - {apiVersion: v1, kind: Secret, metadata: {name: edge, namespace: shop}}
    - *deployment
    - <<: *app
      spec: {cluster: {kubeconfigSecretRef: {name: edge}}}
      status:
        conditions: *failed
        deploy: {finished: true, kapp: *inventory}
        usefulErrorMessage: |
          kapp: Error: Timed out waiting after 15m0s for resources: [deployment/web (apps/v1) namespace: shop]

remote-crd-missing:
  ask: app web -n shop
  story: The kind exists here, and not there.
  expect:
    verdict: failing
    rule: api.crd-missing
    cause: App/shop/web
    says: [remote cluster, App]
  objects:
    - {apiVersion: v1, kind: Secret, metadata: {name: edge, namespace: shop}}
    - <<: *app
      spec: {cluster: {kubeconfigSecretRef: {name: edge}}}
      status:
        conditions: *failed
        usefulErrorMessage: |
          kapp: Error: Expected to find kind 'kappctrl.k14s.io/v1alpha1/App', but did not:
          - Kubernetes API server did not have matching apiVersion + kind

remote-login-expired:
  ask: app web -n shop
  story: The kubeconfig's token has expired.
  expect:
    verdict: failing
    rule: carvel.kubeconfig-rejected
    cause: Secret/shop/edge
    says: [Secret edge, unauthorized]
  objects:
    - {apiVersion: v1, kind: Secret, metadata: {name: edge, namespace: shop}}
    - <<: *app
      spec: {cluster: {kubeconfigSecretRef: {name: edge}}}
      status:
        conditions: *failed
        usefulErrorMessage: |
          kapp: Error: Getting app: Unauthorized

remote-unreachable:
  ask: app web -n shop
  story: The remote API server is gone.
  expect:
    verdict: failing
    rule: network.timeout
    cause: App/shop/web
    says: [remote cluster, '10.9.0.1:6443']
  objects:
    - {apiVersion: v1, kind: Secret, metadata: {name: edge, namespace: shop}}
    - <<: *app
      spec: {cluster: {kubeconfigSecretRef: {name: edge}}}
      status:
        conditions: *failed
        usefulErrorMessage: |
          kapp: Error: Getting app:
            Get "https://10.9.0.1:6443/api/v1/namespaces/default/configmaps/web.app": dial tcp 10.9.0.1:6443: i/o timeout

remote-success:
  ask: app web -n shop
  story: A crashing namesake in this cluster is not the App's.
  expect:
    verdict: unknown
    rule: carvel.remote-unchecked
    cause: App/shop/web
    says: [remote cluster, cannot be read]
    fix: [--selector=kapp.k14s.io/app=17]
  objects:
    - &kubeconfig {apiVersion: v1, kind: Secret, metadata: {name: edge, namespace: shop}}
    - <<: *deployment
      status: {replicas: 1, updatedReplicas: 1}
    - *crashing
    - <<: *app
      spec: {cluster: {kubeconfigSecretRef: {name: edge}}}
      status:
        conditions: *succeeded
        deploy: {finished: true, kapp: *inventory}

remote-success-of-an-install:
  ask: pkgi web -n shop
  story: The install says as much as its App.
  expect:
    verdict: unknown
    rule: carvel.remote-unchecked
    cause: App/shop/web
    says: [remote cluster of Secret edge, cannot be read]
    also: []
  objects:
    - [*account, *kubeconfig]
    - <<: *install
      status: {conditions: *succeeded}
    - <<: *app
      spec: &remote {cluster: {kubeconfigSecretRef: {name: edge}}}
      status:
        conditions: *succeeded
        deploy: {finished: true, kapp: *inventory}

remote-success-with-nothing-recorded:
  ask: app web -n shop
  story: Its status names nothing, but it has deployed all the same.
  expect:
    verdict: unknown
    rule: carvel.remote-unchecked
    cause: App/shop/web
    says: [remote cluster, cannot be read]
    unchecked: [another cluster]
  objects:
    - *kubeconfig
    - <<: *app
      spec: *remote
      status: {conditions: *succeeded}

remote-anonymous:
  ask: app web -n shop
  story: The kubeconfig logs in through an exec plugin. A role for the anonymous user would open the cluster to anyone.
  expect:
    verdict: failing
    rule: carvel.kubeconfig-rejected
    cause: Secret/shop/edge
    says: [no usable credentials]
    omits: [rolebinding]
  objects:
    - *kubeconfig
    - <<: *app
      spec: *remote
      status:
        conditions: *failed
        usefulErrorMessage: |
          kapp: Error: Getting app: configmaps "web.app" is forbidden:
            User "system:anonymous" cannot get resource "configmaps" in API group "" in the namespace "default"

remote-kubeconfig-malformed:
  ask: app web -n shop
  story: The kubeconfig was base64-encoded twice.
  expect:
    verdict: failing
    rule: carvel.kubeconfig-rejected
    cause: Secret/shop/edge
    says: [Secret edge, cannot be parsed]
  objects:
    - *kubeconfig
    - <<: *app
      spec: *remote
      status:
        conditions: *failed
        usefulErrorMessage: "Preparing kapp: Parsing kubeconfig: json: cannot unmarshal string into Go value of type v1.Config"

account-deleted-under-kapp:
  ask: app web -n shop
  story: The ServiceAccount was deleted while kapp ran, so all that kapp saw was a refused token.
  expect:
    verdict: failing
    rule: carvel.service-account-missing
    cause: ServiceAccount/shop/installer
    says: [installer, does not exist]
  objects:
    - <<: *app
      status:
        conditions: *failed
        usefulErrorMessage: "kapp: Error: Getting app: Unauthorized"

claim-class-changed:
  ask: app web -n shop
  story: The API server calls the whole spec immutable, and only its diff names the field.
  expect:
    verdict: failing
    rule: api.immutable-field
    cause: App/shop/web
    says: [spec.storageClassName of PersistentVolumeClaim data]
    fix: [its data may be lost]
  objects:
    - *account
    - <<: *app
      status:
        conditions: *failed
        usefulErrorMessage: |
          kapp: Error: update persistentvolumeclaim/data (v1) namespace: shop:
            API server says: PersistentVolumeClaim "data" is invalid: spec:
              Forbidden: spec is immutable after creation except resources.requests for bound claims
          @@ -9,7 +9,7 @@
          - "StorageClassName": "standard",
          + "StorageClassName": "fast",
           (reason: Invalid)

crd-scope-changed:
  ask: app web -n shop
  story: Deleting a CRD to replace it would take all its objects with it.
  expect:
    verdict: failing
    rule: api.immutable-field
    cause: App/shop/web
    says: [spec.scope]
    fix: [deletes every object of its kind]
  objects:
    - *account
    - <<: *app
      status:
        conditions: *failed
        usefulErrorMessage: |
          kapp: Error: update customresourcedefinition/gadgets.corp.example (apiextensions.k8s.io/v1) cluster:
            API server says: CustomResourceDefinition.apiextensions.k8s.io "gadgets.corp.example" is invalid: spec.scope:
              Invalid value: "Cluster": field is immutable (reason: Invalid)

policy-names-the-resource:
  ask: app web -n shop
  story: Kyverno wraps one plain sentence in much else.
  expect:
    verdict: failing
    rule: admission.denied
    cause: App/shop/web
    says: ["for deployment/api: require-team: check-team: label team is required."]
  objects:
    - *account
    - <<: *app
      status:
        conditions: *failed
        usefulErrorMessage: |
          kapp: Error: create deployment/api (apps/v1) namespace: shop:
            Creating resource deployment/api (apps/v1) namespace: shop:
              API server says: admission webhook "validate.kyverno.svc-fail" denied the request:

          resource Deployment/shop/api was blocked due to the following policies

          require-team:
            check-team: 'validation error: label team is required. rule check-team
              failed at path /metadata/labels/team/'
           (reason: )

discovery-noise-before-the-error:
  ask: pkgi web -n shop
  story: kapp's client complains of an unrelated API first, in the words of the packaging API being down.
  expect:
    verdict: failing
    rule: api.namespace-missing
    cause: Namespace//shop-prod
    says: [shop-prod does not exist]
    also: []
    omits: [memcache]
  objects:
    - *account
    - <<: *install
      status: &noisy
        conditions: *failed
        usefulErrorMessage: |
          E0101 11:59:00.000001   42 memcache.go:287] couldn't get resource list for metrics.k8s.io/v1beta1: the server is currently unable to handle the request
          kapp: Error: create configmap/a (v1) namespace: shop-prod:
            API server says: namespaces "shop-prod" not found (reason: NotFound)
    - <<: *app
      metadata: *owned
      status: *noisy
