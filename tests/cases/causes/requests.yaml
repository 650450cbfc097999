.account: &account {apiVersion: v1, kind: ServiceAccount, metadata: {name: installer, namespace: shop}}
.failed: &failed [{type: ReconcileFailed, status: "True", message: Error (see .status.usefulErrorMessage for details)}]
.app: &app
  apiVersion: kappctrl.k14s.io/v1alpha1
  kind: App
  metadata: {name: web, namespace: shop}
  spec: {serviceAccountName: installer, fetch: [{imgpkgBundle: {image: "registry.corp.example/apps/web:1.2.0"}}]}

rbac-several:
  ask: app web -n shop
  story: The account lacks two permissions, one of them cluster-wide.
  expect:
    verdict: failing
    rule: rbac.denied
    cause: App/shop/web
    says: [shop/installer, create deployments.apps in namespace shop, create namespaces at cluster scope]
    fix: [kubectl -n shop create role installer-deploy-web-deployments, kubectl create clusterrolebinding shop-installer-deploy-web]
  objects:
    - *account
    - <<: *app
      status:
        conditions: *failed
        usefulErrorMessage: |
          kapp: Error:
          - create deployment/web (apps/v1) namespace: shop: API server says: deployments.apps is forbidden: User "system:serviceaccount:shop:installer" cannot create resource "deployments" in API group "apps" in the namespace "shop" (reason: Forbidden)
          - create namespace/jobs (v1) cluster: API server says: namespaces is forbidden: User "system:serviceaccount:shop:installer" cannot create resource "namespaces" in API group "" at the cluster scope (reason: Forbidden)

rbac-escalation:
  ask: app web -n shop
  story: The package's ClusterRole grants more than its installer has.
  expect:
    verdict: failing
    rule: rbac.escalation
    cause: App/shop/web
    says: [shop/installer, ClusterRole reader, get/list secrets]
    fix: ['create clusterrole shop-installer-secrets --verb=get,list --resource=secrets']
  objects:
    - *account
    - <<: *app
      status:
        conditions: *failed
        usefulErrorMessage: |
          kapp: Error: create clusterrole/reader (rbac.authorization.k8s.io/v1) cluster:
            Creating resource clusterrole/reader (rbac.authorization.k8s.io/v1) cluster:
              API server says:
                clusterroles.rbac.authorization.k8s.io "reader" is forbidden: user "system:serviceaccount:shop:installer" (groups=["system:serviceaccounts" "system:authenticated"]) is attempting to grant RBAC permissions not currently held:
          {APIGroups:[""], Resources:["secrets"], Verbs:["get" "list"]} (reason: Forbidden)

webhook-denies:
  ask: app web -n shop
  story: A policy forbids the latest tag.
  expect:
    verdict: failing
    rule: admission.denied
    cause: App/shop/web
    says: [validate.kyverno.svc-fail, no-latest, mutable tag]
  objects:
    - *account
    - <<: *app
      status:
        conditions: *failed
        usefulErrorMessage: |
          kapp: Error: create deployment/web (apps/v1) namespace: shop:
            Creating resource deployment/web (apps/v1) namespace: shop:
              API server says:
                admission webhook "validate.kyverno.svc-fail" denied the request:

          resource Deployment/shop/web was blocked due to the following policies

          no-latest:
            image-tag: a mutable tag is not allowed (reason: BadRequest)

policy-denies:
  ask: app web -n shop
  story: A ValidatingAdmissionPolicy caps the replicas, in words that look like a validation error.
  expect:
    verdict: failing
    rule: admission.denied
    cause: App/shop/web
    says: [replica-cap, at most 5]
  objects:
    - *account
    - <<: *app
      status:
        conditions: *failed
        usefulErrorMessage: |
          kapp: Error: create deployment/web (apps/v1) namespace: shop:
            Creating resource deployment/web (apps/v1) namespace: shop:
              API server says:
                deployments.apps "web" is forbidden: ValidatingAdmissionPolicy 'replica-cap' with binding 'all' denied request: at most 5 replicas (reason: Invalid)

quota:
  ask: app web -n shop
  story: The namespace may have no more load balancers.
  expect:
    verdict: failing
    rule: admission.quota
    cause: App/shop/web
    says: [ResourceQuota edge, services.loadbalancers needs 1 more]
    fix: [kubectl -n edge describe resourcequota edge]
  objects:
    - *account
    - <<: *app
      status:
        conditions: *failed
        usefulErrorMessage: |
          kapp: Error: create service/web (v1) namespace: edge:
            Creating resource service/web (v1) namespace: edge:
              API server says:
                services "web" is forbidden: exceeded quota: edge, requested: services.loadbalancers=1, used: services.loadbalancers=2, limited: services.loadbalancers=2 (reason: Forbidden)

invalid-field:
  ask: app web -n shop
  story: A port is out of range.
  expect:
    verdict: failing
    rule: api.invalid-field
    cause: App/shop/web
    says: [Service web, 'spec.ports[0].port is 80800', '65535']
    fix: ['imgpkg pull --bundle=registry.corp.example/apps/web:1.2.0']
  objects:
    - *account
    - <<: *app
      status:
        conditions: *failed
        usefulErrorMessage: |
          kapp: Error: create service/web (v1) namespace: shop:
            Creating resource service/web (v1) namespace: shop:
              API server says:
                Service "web" is invalid:
            - spec.ports[0].port: Invalid value: 80800: must be between 1 and 65535
            - inclusive
           (reason: Invalid)

unknown-field:
  ask: app web -n shop
  story: A field is misspelt.
  expect:
    verdict: failing
    rule: api.unknown-field
    cause: App/shop/web
    says: [Deployment web, spec.replica]
  objects:
    - *account
    - <<: *app
      status:
        conditions: *failed
        usefulErrorMessage: |
          kapp: Error: create deployment/web (apps/v1) namespace: shop:
            Creating resource deployment/web (apps/v1) namespace: shop:
              API server says:
                Deployment in version "v1" cannot be handled as a Deployment: strict decoding error: unknown field "spec.replica" (reason: BadRequest)

immutable-job:
  ask: app web -n shop
  story: A Job's template changed, and the API server quotes it with a password inside.
  expect:
    verdict: failing
    rule: api.immutable-field
    cause: App/shop/web
    says: [Job migrate, spec.template, immutable]
    fix: [Warning, kubectl -n shop delete job migrate, fallback-on-replace]
    never: [fake-hunter2-x9]
  objects:
    - *account
    - <<: *app
      status:
        conditions: *failed
        usefulErrorMessage: |
          kapp: Error: update job/migrate (batch/v1) namespace: shop:
            Updating resource job/migrate (batch/v1) namespace: shop:
              API server says:
                Job.batch "migrate" is invalid: spec.template: Invalid value: core.PodTemplateSpec{Spec:core.PodSpec{Containers:[]core.Container{core.Container{Name:"migrate", Env:[]core.EnvVar{core.EnvVar{Name:"DB_PASSWORD", Value:"fake-hunter2-x9", ValueFrom:(*core.EnvVarSource)(nil)}}}}}}: field is immutable (reason: Invalid)

crd-missing:
  ask: app web -n shop
  story: cert-manager is not installed.
  expect:
    verdict: failing
    rule: api.crd-missing
    cause: App/shop/web
    says: [Certificate, CRD is not installed]
  objects:
    - *account
    - <<: *app
      status:
        conditions: *failed
        usefulErrorMessage: |
          kapp: Error: Expected to find kind 'cert-manager.io/v1/Certificate', but did not:
          - Kubernetes API server did not have matching apiVersion + kind

api-version-removed:
  ask: app web -n shop
  story: The chart is older than the cluster.
  expect:
    verdict: failing
    rule: api.version-not-served
    cause: App/shop/web
    says: [PodDisruptionBudget, policy/v1beta1, removed, has policy/v1]
  objects:
    - *account
    - <<: *app
      status:
        conditions: *failed
        usefulErrorMessage: |
          kapp: Error: Expected to find kind 'policy/v1beta1/PodDisruptionBudget', but did not:
          - Kubernetes API server did not have matching apiVersion + kind

crd-has-other-version:
  ask: app web -n shop
  story: The CRD is there, without the version asked for.
  expect:
    verdict: failing
    rule: api.version-not-served
    cause: App/shop/web
    says: [toys.example/v2, has toys.example/v1]
  objects:
    - *account
    - apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: widgets.toys.example}
      spec:
        group: toys.example
        scope: Namespaced
        names: {kind: Widget, plural: widgets}
        versions: [{name: v1, served: true, storage: true}]
    - <<: *app
      status:
        conditions: *failed
        usefulErrorMessage: |
          kapp: Error: Expected to find kind 'toys.example/v2/Widget', but did not:
          - Kubernetes API server did not have matching apiVersion + kind

crd-installed-since:
  ask: app web -n shop
  story: The CRD arrived after the last attempt.
  expect:
    verdict: progressing
    rule: api.already-fixed
    cause: App/shop/web
    says: [Widget, now exists]
    fix: ['"paused":false']
  objects:
    - *account
    - apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: widgets.toys.example}
      spec:
        group: toys.example
        scope: Namespaced
        names: {kind: Widget, plural: widgets}
        versions: [{name: v1, served: true, storage: true}]
    - <<: *app
      status:
        conditions: *failed
        usefulErrorMessage: |
          kapp: Error: Expected to find kind 'toys.example/v1/Widget', but did not:
          - Kubernetes API server did not have matching apiVersion + kind

namespace-missing:
  ask: app web -n shop
  story: The target namespace is misspelt.
  expect:
    verdict: failing
    rule: api.namespace-missing
    cause: Namespace//payment
    says: [namespace payment does not exist, did you mean payments]
  objects:
    - *account
    - {apiVersion: v1, kind: Namespace, metadata: {name: payments}}
    - <<: *app
      status:
        conditions: *failed
        usefulErrorMessage: |
          kapp: Error: create configmap/web (v1) namespace: payment:
            Creating resource configmap/web (v1) namespace: payment:
              API server says:
                namespaces "payment" not found (reason: NotFound)

namespace-terminating:
  ask: app web -n shop
  story: The target namespace is being deleted.
  expect:
    verdict: failing
    rule: api.namespace-terminating
    cause: Namespace//jobs
    says: [jobs, being deleted]
  objects:
    - *account
    - <<: *app
      status:
        conditions: *failed
        usefulErrorMessage: |
          kapp: Error: create configmap/web (v1) namespace: jobs:
            Creating resource configmap/web (v1) namespace: jobs:
              API server says:
                configmaps "web" is forbidden: unable to create new content in namespace jobs because it is being terminated (reason: Forbidden)
