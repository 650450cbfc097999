.parts:
  - &binding {apiVersion: binding.operators.coreos.com/v1alpha1, kind: ServiceBinding, metadata: {name: cart-db, namespace: shop}}
  - &standard {apiVersion: servicebinding.io/v1, kind: ServiceBinding, metadata: {name: cart-db, namespace: shop}}
  - &app {group: apps, version: v1, resource: deployments, name: cart}
  - &login-ref {group: "", version: v1, kind: Secret, name: cart-login}
  - &spec {application: *app, services: [*login-ref]}
  - &standard-spec
    workload: {apiVersion: apps/v1, kind: Deployment, name: cart}
    service: {apiVersion: v1, kind: Secret, name: cart-login}
  - &cart
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: cart, namespace: shop, labels: {app: cart}}
    spec: {template: {metadata: {labels: {app: cart, tier: web}}}}
  - &login {apiVersion: v1, kind: Secret, metadata: {name: cart-login, namespace: shop}, stringData: {password: fake-Heron-42}}
  - &ready {conditions: [{type: Ready, status: "True", reason: ApplicationsBound}]}
  - &no-application
    conditions:
      - {type: InjectionReady, status: "False", reason: ApplicationNotFound, message: &none cannot find application resources for the given reference}
      - {type: Ready, status: "False", reason: ProcessingError, message: *none}

healthy:
  ask: sbr cart-db -n shop
  story: The binding is Ready, and all that it names exists.
  expect: {verdict: healthy, never: [fake-Heron-42]}
  objects: [*cart, *login, {<<: *binding, spec: *spec, status: *ready}]

healthy-alone:
  ask: sbr cart-db -n shop
  story: Only the binding was pasted.
  expect: {verdict: healthy, unchecked: [binding's workload]}
  complete: false
  objects: [{<<: *binding, spec: *spec, status: *ready}]

ready-but-secret-deleted:
  ask: sbr cart-db -n shop
  story: The Secret was deleted after binding, which nothing noticed.
  expect: {verdict: failing, rule: servicebinding.service-missing, cause: Secret/shop/cart-login, says: [does not exist]}
  objects: [*cart, {<<: *binding, spec: *spec, status: *ready}]

workload-misspelt:
  ask: sbr cart-db -n shop
  story: The Deployment is called cart. The operator's log adds an error, a stack trace and another team's line.
  channel: [shop]
  expect:
    verdict: failing
    rule: servicebinding.workload-missing
    cause: Deployment/shop/carts
    says: [carts does not exist, "Did you mean cart?"]
    omits: [controller.go, other-team]
  objects:
    - *cart
    - *login
    - {<<: *binding, spec: {<<: *spec, application: {<<: *app, name: carts}}, status: *no-application}
    - {apiVersion: v1, kind: Pod, metadata: {name: service-binding-operator-1, namespace: operators}, spec: {containers: [{name: manager}]}}
  logs:
    operators/service-binding-operator-1/manager.log: |
      {"level":"error","msg":"Reconciler error","name":"cart-db","namespace":"shop","error":"deployments.apps \"carts\" not found","stacktrace":"main.run\n\t/src/controller.go:227"}
      {"level":"error","msg":"Reconciler error","name":"cart-db","namespace":"bank","error":"other-team failed"}

workload-is-another-kind:
  ask: sbr cart-db -n shop
  story: cart is a StatefulSet.
  expect: {verdict: failing, rule: servicebinding.workload-missing, cause: ServiceBinding/shop/cart-db, says: [cart is a StatefulSet]}
  objects: [{<<: *cart, kind: StatefulSet}, *login, {<<: *binding, spec: *spec, status: *no-application}]

workload-missing-by-message:
  ask: sbr cart-db -n shop
  story: Only the binding was pasted, so its message is believed.
  complete: false
  expect: {verdict: failing, rule: servicebinding.workload-missing, cause: Deployment/shop/cart, says: [cart does not exist]}
  objects: [{<<: *binding, spec: *spec, status: *no-application}]

workload-created-since:
  ask: sbr cart-db -n shop
  story: The Deployment has been created, and the operator is backing off.
  expect: {verdict: progressing, rule: servicebinding.stale-status, cause: ServiceBinding/shop/cart-db, says: [Deployment cart exists now]}
  objects: [*cart, *login, {<<: *binding, spec: *spec, status: *no-application}]

workload-missing-under-another-controller:
  ask: servicebindings.servicebinding.io cart-db -n shop
  story: The reference controller leaves the condition Unknown.
  expect: {verdict: failing, rule: servicebinding.workload-missing, cause: Deployment/shop/cart, says: [does not exist]}
  objects:
    - *login
    - <<: *standard
      spec: *standard-spec
      status: {conditions: [{type: Ready, status: Unknown, reason: WorkloadNotFound, message: the workload was not found}]}

selector-typo:
  ask: sbr cart-db -n shop
  story: The selector's value has a typo.
  expect: {verdict: failing, rule: servicebinding.selector-matches-nothing, cause: ServiceBinding/shop/cart-db, says: [app=kart, matches no Deployment, app=cart]}
  objects:
    - *cart
    - *login
    - <<: *binding
      spec: {<<: *spec, application: {group: apps, version: v1, resource: deployments, labelSelector: {matchLabels: {app: kart}}}}
      status: *no-application

selector-names-pod-labels:
  ask: servicebindings.servicebinding.io cart-db -n shop
  story: The label is on the Pods only. The reference controller calls a binding of nothing Ready.
  expect: {verdict: failing, rule: servicebinding.selector-matches-nothing, cause: ServiceBinding/shop/cart-db, says: [tier=web, Pod template]}
  objects:
    - *cart
    - *login
    - <<: *standard
      spec: {<<: *standard-spec, workload: {apiVersion: apps/v1, kind: Deployment, selector: {matchLabels: {tier: web}}}}
      status: *ready

second-service-missing:
  ask: sbr cart-db -n shop
  story: The second service is missing. InjectionReady still holds an older error.
  expect: {verdict: failing, rule: servicebinding.service-missing, cause: Service/shop/cache, says: [cache does not exist], also: []}
  objects:
    - *cart
    - *login
    - <<: *binding
      spec: {application: *app, services: [*login-ref, {group: "", version: v1, resource: services, name: cache}]}
      status:
        conditions:
          - {type: InjectionReady, status: "False", reason: ApplicationNotFound, message: cannot update application resource cart in namespace shop}
          - {type: CollectionReady, status: "False", reason: ErrorReadingServices, message: &no-cache services "cache" not found}
          - {type: Ready, status: "False", reason: ProcessingError, message: *no-cache}

service-in-another-namespace:
  ask: sbr cart-db -n shop
  story: The service is in a namespace that the channel may not see, so nothing there is suggested.
  channel: [shop]
  expect: {verdict: failing, rule: servicebinding.service-missing, cause: Secret/bank/ledger, says: [in namespace bank], omits: [ledger-2]}
  objects:
    - *cart
    - {<<: *login, metadata: {name: ledger-2, namespace: bank}}
    - <<: *binding
      spec: {application: *app, services: [{<<: *login-ref, name: ledger, namespace: bank}]}
      status: {conditions: [{type: Ready, status: "False", reason: ProcessingError, message: secrets "ledger" not found}]}

service-kind-not-installed:
  ask: sbr cart-db -n shop
  story: The database operator was never installed.
  expect: {verdict: failing, rule: servicebinding.kind-unknown, cause: ServiceBinding/shop/cart-db, says: [Postgres, db.example/v1, does not exist]}
  objects:
    - *cart
    - <<: *binding
      spec: {application: *app, services: [{group: db.example, version: v1, kind: Postgres, name: main}]}
      status: {conditions: [{type: Ready, status: "False", reason: ProcessingError, message: no matches for kind "Postgres" in version "db.example/v1"}]}

operator-absent:
  ask: sbr cart-db -n shop
  story: The binding has no status, and no operator runs.
  expect: {verdict: failing, rule: servicebinding.not-reconciled, cause: ServiceBinding/shop/cart-db, says: [no status, is not running]}
  objects: [*cart, *login, {<<: *binding, metadata: {name: cart-db, namespace: shop, creationTimestamp: "2026-01-01T09:00:00Z"}, spec: *spec}]

just-created:
  ask: sbr cart-db -n shop
  story: The binding is seconds old.
  expect: {verdict: progressing, rule: servicebinding.not-reconciled, cause: ServiceBinding/shop/cart-db, says: [no status yet]}
  objects: [*cart, *login, {<<: *binding, metadata: {name: cart-db, namespace: shop, creationTimestamp: "2026-01-01T11:59:50Z"}, spec: *spec}]

status-of-an-earlier-spec:
  ask: servicebindings.servicebinding.io cart-db -n shop
  story: The spec was corrected, and the error is about the old one.
  expect: {verdict: progressing, rule: servicebinding.not-reconciled, cause: ServiceBinding/shop/cart-db, says: [has changed, the status describes generation 1]}
  objects:
    - *cart
    - *login
    - {<<: *standard, metadata: {name: cart-db, namespace: shop, generation: 2}, spec: *standard-spec, status: {<<: *no-application, observedGeneration: 1}}

deletion-held:
  ask: sbr cart-db -n shop
  story: The operator was removed before its bindings.
  expect: {verdict: failing, rule: servicebinding.not-reconciled, cause: ServiceBinding/shop/cart-db, says: [finalizer, 3 hours], fix: [last resort]}
  objects:
    - <<: *binding
      metadata: {name: cart-db, namespace: shop, deletionTimestamp: "2026-01-01T09:00:00Z", finalizers: [finalizer.servicebinding.openshift.io]}
      spec: *spec
      status: *ready

unknown-error:
  ask: sbr cart-db -n shop
  story: No rule knows the message.
  expect: {verdict: failing, rule: servicebinding.unrecognised, cause: ServiceBinding/shop/cart-db, says: [bad naming template]}
  objects:
    - *cart
    - *login
    - {<<: *binding, spec: *spec, status: {conditions: [{type: Ready, status: "False", reason: NamingStrategyError, message: bad naming template}]}}

injection-undone-by-a-sync:
  ask: sbr cart-db -n shop
  story: A deployer applied the whole Deployment again, and the binding did not notice.
  expect:
    verdict: failing
    rule: servicebinding.injection-removed
    cause: ServiceBinding/shop/cart-db
    says: [kapp has removed, cart-db-1a2b]
    fix: ['"secretName":"cart-db-1a2b"']
    impact: degraded
    changed: ["Deployment shop/cart kapp:"]
  objects:
    - *login
    - {<<: *binding, spec: *spec, status: {<<: *ready, secret: cart-db-1a2b}}
    - <<: *cart
      metadata:
        name: cart
        namespace: shop
        creationTimestamp: "2026-01-01T08:00:00Z"
        managedFields: [{manager: kapp, operation: Update, time: "2026-01-01T11:00:00Z", fieldsV1: {"f:spec": {"f:template": {"f:spec": {"f:containers": {}}}}}}]
      spec: {template: {spec: {containers: [{name: cart, image: cart}]}}}
