.account: &account {apiVersion: v1, kind: ServiceAccount, metadata: {name: installer, namespace: shop}}
.failed: &failed [{type: ReconcileFailed, status: "True", message: Error (see .status.usefulErrorMessage for details)}]
.reconciling: &reconciling [{type: Reconciling, status: "True"}]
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

webhook-gone-behind-reconciling:
  ask: app web -n shop
  story: kapp keeps retrying, and only its output says why.
  expect:
    verdict: failing
    rule: admission.webhook-down
    cause: Service/policy/hook
    says: [check.corp.example, Service policy/hook does not exist]
    fix: [Warning, delete validatingwebhookconfiguration]
  objects:
    - *account
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata: {name: policy}
      webhooks:
        - name: check.corp.example
          clientConfig: {service: {name: hook, namespace: policy}}
          admissionReviewVersions: [v1]
          sideEffects: None
    - <<: *app
      status:
        conditions: *reconciling
        deploy:
          finished: false
          stdout: |
            1:00:00PM: ---- applying 1 changes [0/1 done] ----
            1:00:01PM:  ^ Retryable error: Creating resource deployment/web (apps/v1) namespace: shop: API server says: Internal error occurred: failed calling webhook "check.corp.example": failed to call webhook: Post "https://hook.policy.svc:443/?timeout=10s": service "hook" not found (reason: InternalError)
            1:00:04PM: ---- applying 1 changes [0/1 done] ----

webhook-pod-crashes:
  ask: app web -n shop
  story: The webhook's only Pod runs out of memory.
  expect:
    verdict: failing
    rule: workloads.out-of-memory
    cause: Pod/policy/hook-1
    says: [hook-1, admission webhook check.corp.example]
    also: []
  objects:
    - *account
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata: {name: policy}
      webhooks:
        - name: check.corp.example
          clientConfig: {service: {name: hook, namespace: policy}}
          admissionReviewVersions: [v1]
          sideEffects: None
    - {apiVersion: v1, kind: Service, metadata: {name: hook, namespace: policy}, spec: {selector: {app: hook}, ports: [{port: 443}]}}
    - <<: *crashing
      metadata: {name: hook-1, namespace: policy, labels: {app: hook}}
    - <<: *app
      status:
        conditions: *failed
        usefulErrorMessage: |
          kapp: Error: Timed out waiting after 5m0s: Last error:
            API server says: Internal error occurred: failed calling webhook "check.corp.example": failed to call webhook: Post "https://hook.policy.svc:443/?timeout=10s": no endpoints available for service "hook" (reason: InternalError)

webhook-outside-channel:
  ask: app web -n shop
  story: The same, asked from a channel that may not see the webhook's namespace.
  channel: [shop]
  expect:
    verdict: failing
    rule: admission.webhook-down
    cause: Service/policy/hook
    says: [check.corp.example, no ready endpoints]
    never: [hook-1]
  objects:
    - *account
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata: {name: policy}
      webhooks:
        - name: check.corp.example
          clientConfig: {service: {name: hook, namespace: policy}}
          admissionReviewVersions: [v1]
          sideEffects: None
    - {apiVersion: v1, kind: Service, metadata: {name: hook, namespace: policy}, spec: {selector: {app: hook}, ports: [{port: 443}]}}
    - <<: *crashing
      metadata: {name: hook-1, namespace: policy, labels: {app: hook}}
    - <<: *app
      status:
        conditions: *failed
        usefulErrorMessage: |
          kapp: Error: Timed out waiting after 5m0s: Last error:
            API server says: Internal error occurred: failed calling webhook "check.corp.example": failed to call webhook: Post "https://hook.policy.svc:443/?timeout=10s": no endpoints available for service "hook" (reason: InternalError)

webhook-ca-bundle:
  ask: app web -n shop
  story: The webhook's certificate was reissued, and its caBundle was not.
  expect:
    verdict: failing
    rule: admission.webhook-down
    cause: ValidatingWebhookConfiguration//policy
    says: [check.corp.example, caBundle]
  objects:
    - *account
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata: {name: policy}
      webhooks:
        - name: check.corp.example
          clientConfig: {service: {name: hook, namespace: policy}}
          admissionReviewVersions: [v1]
          sideEffects: None
    - {apiVersion: v1, kind: Service, metadata: {name: hook, namespace: policy}, spec: {selector: {app: hook}, ports: [{port: 443}]}}
    - <<: *app
      status:
        conditions: *failed
        usefulErrorMessage: |
          kapp: Error: create deployment/web (apps/v1) namespace: shop:
            Creating resource deployment/web (apps/v1) namespace: shop:
              API server says:
                Internal error occurred: failed calling webhook "check.corp.example": failed to call webhook: Post "https://hook.policy.svc:443/?timeout=10s": tls: failed to verify certificate: x509: certificate signed by unknown authority (reason: InternalError)

conversion-webhook-gone:
  ask: app web -n shop
  story: An operator was removed and its CRD was left, so kapp cannot list that kind.
  expect:
    verdict: failing
    rule: api.conversion-webhook-down
    cause: Service/policy/hook
    says: [conversion webhook for Widget, policy/hook]
    omits: [delete customresourcedefinition]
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
        conversion: {strategy: Webhook, webhook: {clientConfig: {service: {name: hook, namespace: policy}}}}
    - <<: *app
      status:
        conditions: *failed
        usefulErrorMessage: |
          kapp: Error: Listing schema.GroupVersionResource{Group:"toys.example", Version:"v1", Resource:"widgets"}, namespaced: true: conversion webhook for toys.example/v1beta1, Kind=Widget failed: Post "https://hook.policy.svc:443/convert?timeout=30s": service "hook" not found

webhook-down-beside-crash:
  ask: app web -n shop
  story: The App's own Pod crashes too, which is not why the webhook is down.
  expect:
    verdict: failing
    rule: admission.webhook-down
    cause: Service/policy/hook
    says: [check.corp.example, does not exist]
    also: [workloads.out-of-memory]
  objects:
    - *account
    - apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata: {name: policy}
      webhooks:
        - name: check.corp.example
          clientConfig: {service: {name: hook, namespace: policy}}
          admissionReviewVersions: [v1]
          sideEffects: None
    - <<: *deployment
      status: {replicas: 1}
    - *crashing
    - <<: *app
      status:
        conditions: *failed
        deploy: {kapp: *inventory}
        usefulErrorMessage: |
          kapp: Error: create deployment/web (apps/v1) namespace: shop:
            Creating resource deployment/web (apps/v1) namespace: shop:
              API server says:
                Internal error occurred: failed calling webhook "check.corp.example": failed to call webhook: Post "https://hook.policy.svc:443/?timeout=10s": service "hook" not found (reason: InternalError)

aggregated-api-gone:
  ask: app web -n shop
  story: The metrics server was removed, and its APIService breaks discovery.
  expect:
    verdict: failing
    rule: api.unavailable
    cause: APIService//v1beta1.metrics.k8s.io
    says: [v1beta1.metrics.k8s.io, kube-system/metrics-server does not exist]
    omits: [throttling]
  objects:
    - *account
    - apiVersion: apiregistration.k8s.io/v1
      kind: APIService
      metadata: {name: v1beta1.metrics.k8s.io}
      spec: {service: {name: metrics-server, namespace: kube-system}}
      status: {conditions: [{type: Available, status: "False", reason: ServiceNotFound}]}
    - <<: *app
      status:
        conditions: *failed
        usefulErrorMessage: |
          I0101 11:59:00.000001      42 request.go:697] Waited for 1.04s due to client-side throttling
          kapp: Error: unable to retrieve the complete list of server APIs: metrics.k8s.io/v1beta1: stale GroupVersion discovery: metrics.k8s.io/v1beta1

kind-of-aggregated-api:
  ask: app web -n shop
  story: The kind seems unknown only because its API is down.
  expect:
    verdict: failing
    rule: api.unavailable
    cause: APIService//v1alpha1.data.packaging.carvel.dev
    says: [v1alpha1.data.packaging.carvel.dev, no ready endpoints]
  objects:
    - *account
    - apiVersion: apiregistration.k8s.io/v1
      kind: APIService
      metadata: {name: v1alpha1.data.packaging.carvel.dev}
      spec: {service: {name: packaging-api, namespace: kapp-controller}}
      status: {conditions: [{type: Available, status: "False", reason: MissingEndpoints}]}
    - <<: *app
      status:
        conditions: *failed
        usefulErrorMessage: |
          kapp: Error: Expected to find kind 'data.packaging.carvel.dev/v1alpha1/Package', but did not:
          - Kubernetes API server did not have matching apiVersion + kind
