.account: &account {apiVersion: v1, kind: ServiceAccount, metadata: {name: installer, namespace: shop}}
.failed: &failed [{type: ReconcileFailed, status: "True", message: Error (see .status.usefulErrorMessage for details)}]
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

service-account-missing:
  ask: packageinstall foo -n bar
  story: The install names a ServiceAccount that was never created.
  expect:
    verdict: failing
    rule: carvel.service-account-missing
    cause: ServiceAccount/bar/foo-sa
    says: [foo-sa, does not exist]
    fix: [kubectl -n bar create serviceaccount foo-sa]
    also: []
  objects:
    - apiVersion: packaging.carvel.dev/v1alpha1
      kind: PackageInstall
      metadata: {name: foo, namespace: bar, uid: install-foo}
      spec:
        serviceAccountName: foo-sa
        packageRef: {refName: foo.corp.example, versionSelection: {constraints: 1.0.0}}
      status:
        conditions: [{type: ReconcileFailed, status: "True", message: Error (see .status.usefulErrorMessage for details)}]
        usefulErrorMessage: &no-account 'Preparing kapp: Getting service account: serviceaccounts "foo-sa" not found'
        version: 1.0.0
    - apiVersion: kappctrl.k14s.io/v1alpha1
      kind: App
      metadata:
        name: foo
        namespace: bar
        ownerReferences: [{apiVersion: packaging.carvel.dev/v1alpha1, kind: PackageInstall, name: foo, uid: install-foo}]
      spec: {serviceAccountName: foo-sa, fetch: [{imgpkgBundle: {image: registry.corp.example/foo:1.0.0}}]}
      status:
        conditions: [{type: ReconcileFailed, status: "True", message: *no-account}]
        consecutiveReconcileFailures: 1
        deploy: {exitCode: -1, error: *no-account, finished: true}
        usefulErrorMessage: *no-account

values-secret-misspelt:
  ask: pkgi web -n shop
  story: The install names a Secret that is almost there. Its App only copies the name.
  expect:
    verdict: failing
    rule: carvel.secret-missing
    cause: Secret/shop/web-values
    says: [web-values, 'Did you mean web-value?']
    fix: ['spec.values[0].secretRef.name in PackageInstall web']
    also: []
  objects:
    - *account
    - {apiVersion: v1, kind: Secret, metadata: {name: web-value, namespace: shop}}
    - <<: *install
      spec: {serviceAccountName: installer, values: [{secretRef: {name: web-values}}]}
      status:
        conditions: *failed
        usefulErrorMessage: |
          Preparing template values: secrets "web-values" not found
    - <<: *app
      metadata: *owned
      spec:
        serviceAccountName: installer
        template: [{ytt: {valuesFrom: [{secretRef: {name: web-values}}]}}]
      status:
        conditions: *failed
        usefulErrorMessage: |
          Preparing template values: secrets "web-values" not found

every-missing-reference:
  ask: app web -n shop
  story: The controller stops at the ConfigMap, and two more objects are missing.
  expect:
    verdict: failing
    rule: carvel.config-map-missing
    cause: ConfigMap/shop/overlays
    says: [overlays, does not exist]
    also: [carvel.service-account-missing, carvel.secret-missing]
  objects:
    - <<: *app
      spec:
        serviceAccountName: installer
        fetch: [{inline: {pathsFrom: [{configMapRef: {name: overlays}}]}}]
        template: [{sops: {age: {privateKeysSecretRef: {name: age-key}}}}]
      status:
        conditions: *failed
        usefulErrorMessage: |
          Fetching: configmaps "overlays" not found

lone-install:
  ask: pkgi web -n shop
  story: Only the install was saved, so its message has to do.
  complete: false
  expect:
    verdict: failing
    rule: carvel.secret-missing
    cause: Secret/shop/web-values
    says: [web-values]
    also: []
  objects:
    - <<: *install
      spec: {serviceAccountName: installer, values: [{secretRef: {name: web-values}}]}
      status:
        conditions: *failed
        usefulErrorMessage: |
          Preparing template values: secrets "web-values" not found

account-created-since:
  ask: pkgi web -n shop
  story: The ServiceAccount was created after the last attempt.
  expect:
    verdict: progressing
    rule: api.already-fixed
    cause: App/shop/web
    says: [installer now exists, out of date]
    fix: [patch app.kappctrl.k14s.io web]
  objects:
    - *account
    - <<: *install
      status:
        conditions: *failed
        usefulErrorMessage: |
          Preparing kapp: Getting service account: serviceaccounts "installer" not found
    - <<: *app
      metadata: *owned
      status:
        conditions: *failed
        usefulErrorMessage: |
          Preparing kapp: Getting service account: serviceaccounts "installer" not found

spec-corrected-since:
  ask: app web -n shop
  story: The spec names another ServiceAccount by now.
  expect:
    verdict: progressing
    rule: api.already-fixed
    cause: App/shop/web
    says: [no longer names ServiceAccount instaler]
  objects:
    - *account
    - <<: *app
      status:
        conditions: *failed
        usefulErrorMessage: |
          Preparing kapp: Getting service account: serviceaccounts "instaler" not found

fixed-but-another-missing:
  ask: app web -n shop
  story: One reference was mended, and the next attempt will stop at the other.
  expect:
    verdict: failing
    rule: carvel.service-account-missing
    cause: ServiceAccount/shop/installer
    says: [installer]
    also: [api.already-fixed]
  objects:
    - {apiVersion: v1, kind: Secret, metadata: {name: web-values, namespace: shop}}
    - <<: *app
      spec:
        serviceAccountName: installer
        template: [{ytt: {valuesFrom: [{secretRef: {name: web-values}}]}}]
      status:
        conditions: *failed
        usefulErrorMessage: |
          Preparing template values: secrets "web-values" not found

kubeconfig-missing:
  ask: app web -n shop
  story: The remote cluster's Secret is gone.
  expect:
    verdict: failing
    rule: carvel.secret-missing
    cause: Secret/shop/edge
    says: [kubeconfig Secret edge does not exist]
  objects:
    - <<: *app
      spec: {cluster: {kubeconfigSecretRef: {name: edge}}}
      status:
        conditions: *failed
        usefulErrorMessage: |
          Preparing kapp: Getting kubeconfig secret: secrets "edge" not found

kubeconfig-other-key:
  ask: app web -n shop
  story: The kubeconfig is under another key than the default.
  expect:
    verdict: failing
    rule: carvel.secret-keys-wrong
    cause: Secret/shop/edge
    says: [edge, no key value, only kubeconfig]
    fix: ['{"key":"kubeconfig"}']
  objects:
    - {apiVersion: v1, kind: Secret, metadata: {name: edge, namespace: shop}}
    - <<: *app
      spec: {cluster: {kubeconfigSecretRef: {name: edge}}}
      status:
        conditions: *failed
        usefulErrorMessage: |
          Preparing kapp: Expected to find key 'value' in secret (keys: kubeconfig)

no-identity:
  ask: app web -n shop
  story: The App names nobody to deploy as.
  expect:
    verdict: failing
    rule: carvel.identity-missing
    cause: App/shop/web
    says: [serviceAccountName]
  objects:
    - <<: *app
      spec: {}
      status:
        conditions: *failed
        usefulErrorMessage: |
          Preparing kapp: Expected service account or cluster specified
