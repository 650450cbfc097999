.account: &account {apiVersion: v1, kind: ServiceAccount, metadata: {name: installer, namespace: shop}}
.app: &app
  apiVersion: kappctrl.k14s.io/v1alpha1
  kind: App
  metadata: {name: web, namespace: shop}
  spec: {serviceAccountName: installer}
  status: &status
    conditions: &succeeded [{type: ReconcileSucceeded, status: "True"}]
    deploy: &deploy
      kapp:
        associatedResources:
          label: kapp.k14s.io/app=17
          namespaces: [shop]
          groupKinds: [{group: "", kind: Pod}, {group: "", kind: ConfigMap}, {group: apps, kind: Deployment}]
.install: &install
  apiVersion: packaging.carvel.dev/v1alpha1
  kind: PackageInstall
  metadata: {name: web, namespace: shop}
  spec: &install-spec {serviceAccountName: installer, packageRef: {refName: web.corp.example, versionSelection: {constraints: 1.2.0}}}
  status: {conditions: *succeeded, version: 1.2.0}
.with-values: &with-values {<<: *install, spec: {<<: *install-spec, values: [{secretRef: {name: web-values}}]}}
.package: &package
  apiVersion: data.packaging.carvel.dev/v1alpha1
  kind: Package
  metadata: {name: web.corp.example.1.2.0, namespace: kapp-controller-packaging-global}
  spec: {refName: web.corp.example, version: 1.2.0}
.deployment: &deployment
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: shop, labels: {kapp.k14s.io/app: "17"}}
  spec:
    selector: {matchLabels: {app: web}}
    template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: web}]}}
  status: {replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1}

workloads-left-out-of-the-dump:
  ask: app web -n shop
  story: The status records a Deployment, and the dump holds none.
  complete: false
  expect: {verdict: unknown, unchecked: [Deployment objects in shop]}
  objects: [*app]

one-namespace-left-out-of-the-dump:
  ask: app web -n shop
  story: It deployed to two namespaces, and the dump is of one.
  complete: false
  expect: {verdict: unknown, unchecked: [Deployment objects in edge]}
  objects:
    - *deployment
    - <<: *app
      status:
        conditions: *succeeded
        deploy: {kapp: {associatedResources: {label: kapp.k14s.io/app=17, namespaces: [shop, edge], groupKinds: [{group: apps, kind: Deployment}]}}}

record-left-out-of-the-dump:
  ask: app web -n shop
  story: An old controller records nothing in the status, so what it deployed is not even known.
  complete: false
  expect: {verdict: unknown, unchecked: [What kapp deployed]}
  objects: [{<<: *app, status: {conditions: *succeeded}}]

only-references-left-out-of-the-dump:
  ask: pkgi web -n shop
  story: All that it deployed is read. What it only needs is noted.
  complete: false
  expect: {verdict: healthy, unchecked: [Secret shop/web-values, ServiceAccount shop/installer]}
  objects: [*with-values, *app, *deployment]

sound-with-a-global-package:
  ask: pkgi web -n shop
  story: Nothing is wrong, and the answer says what that does not cover.
  expect: {verdict: healthy, unchecked: [the last sync did not touch, autoscaler]}
  objects: [*install, *app, *deployment, *account, *package]

account-gone-after-success:
  ask: pkgi web -n shop
  story: The install and its App name one account, which is one finding.
  expect:
    verdict: failing
    rule: carvel.service-account-missing
    cause: ServiceAccount/shop/installer
    says: [next sync of PackageInstall web will fail]
    also: []
    omits: [autoscaler]
  objects: [*install, *app, *deployment, *package]

values-gone-after-success:
  ask: pkgi web -n shop
  story: Its values Secret was deleted.
  expect: {verdict: failing, rule: carvel.secret-missing, cause: Secret/shop/web-values, says: [next sync]}
  objects: [*with-values, *app, *deployment, *account, *package]

login-gone-after-success:
  ask: app web -n shop
  story: The Secret that it fetches with was deleted.
  expect: {verdict: failing, rule: carvel.secret-missing, cause: Secret/shop/git-login, says: [next sync of App web]}
  objects:
    - [*deployment, *account]
    - {<<: *app, spec: {serviceAccountName: installer, fetch: [{git: {url: "https://git.example/web", secretRef: {name: git-login}}}]}}

kubeconfig-gone-after-success:
  ask: app web -n shop
  story: A remote App can no longer reach its cluster.
  expect: {verdict: failing, rule: carvel.secret-missing, cause: Secret/shop/edge, says: [kubeconfig Secret edge]}
  objects: [{<<: *app, spec: {cluster: {kubeconfigSecretRef: {name: edge}}}}]

package-gone-after-success:
  ask: pkgi web -n shop
  story: The repository was removed.
  expect: {verdict: failing, rule: carvel.package-unknown, cause: PackageInstall/shop/web, says: [next sync, web.corp.example]}
  objects: [*install, *app, *deployment, *account]

version-gone-after-success:
  ask: pkgi web -n shop
  story: The repository dropped the pinned version.
  expect: {verdict: failing, rule: carvel.version-unmet, cause: PackageInstall/shop/web, says: [next sync, "available: 2.0.0"]}
  objects:
    - [*install, *app, *deployment, *account]
    - {<<: *package, metadata: {name: web.corp.example.2.0.0, namespace: shop}, spec: {refName: web.corp.example, version: 2.0.0}}

controller-stopped-after-success:
  ask: app web -n shop
  story: The last sync was weeks ago, and nothing runs the next.
  expect: {verdict: failing, rule: carvel.controller-down, cause: Deployment/kapp-controller/kapp-controller, says: [scaled to zero]}
  objects:
    - [*deployment, *account]
    - {<<: *app, status: {<<: *status, deploy: {<<: *deploy, updatedAt: "2025-12-01T00:00:00Z"}}}
    - {apiVersion: apps/v1, kind: Deployment, metadata: {name: kapp-controller, namespace: kapp-controller}, spec: {replicas: 0}}

deployment-deleted-since-the-sync:
  ask: pkgi web -n shop
  story: The install stays green until its next sync.
  expect: {verdict: failing, rule: carvel.resource-gone, cause: App/shop/web, says: [Every Deployment, has been deleted], fix: ['{"paused":false}'], impact: degraded}
  objects: [*install, *app, *account, *package]
