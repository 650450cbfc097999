.kind: &queue {apiVersion: queues.burrow.example/v1, kind: Queue}
.meta: &meta {name: orders, namespace: shop, uid: q1, creationTimestamp: "2026-01-01T08:00:00Z"}
.vague: &vague {conditions: [{type: Ready, status: "False", reason: ReconcileError, message: reconcile failed}]}
.absent: &absent {phase: Failed, message: 'reading the login: secrets "mq-login" not found'}
.secret: &secret {apiVersion: v1, kind: Secret, metadata: {name: mq-login, namespace: shop}, stringData: {pasword: fake-Pw-91x}}
.owned: &owned
  namespace: shop
  ownerReferences: [{apiVersion: queues.burrow.example/v1, kind: Queue, name: orders, uid: q1}]
.broker: &broker
  apiVersion: core.burrow.example/v1
  kind: Broker
  metadata: {name: main, namespace: shop}
  status: {conditions: [{type: Degraded, status: "True", reason: DiskFull, message: the journal volume is full}]}

secret-missing:
  ask: queue orders -n shop
  story: The spec names a Secret with a typo, and the status is vague.
  expect:
    verdict: failing
    rule: generic.reference-missing
    cause: Secret/shop/mq-logn
    says: [mq-logn, does not exist, Did you mean mq-login]
    fix: [create secret generic mq-logn --from-file=password=FILE]
    also: []
  objects: [{<<: *queue, metadata: *meta, spec: {auth: {secretKeyRef: {name: mq-logn, key: password}}}, status: *vague}, *secret]

key-missing:
  ask: queue orders -n shop
  story: The Secret holds the value under a misspelt key.
  expect:
    verdict: failing
    rule: generic.key-missing
    cause: Secret/shop/mq-login
    says: [no key password, Did you mean pasword]
    never: [fake-Pw-91x]
  objects: [{<<: *queue, metadata: *meta, spec: {loginSecret: {name: mq-login, key: password}}, status: *vague}, *secret]

service-account-missing:
  ask: queue orders -n shop
  story: It waits for a ServiceAccount that was never created.
  expect: {verdict: failing, rule: generic.reference-missing, cause: ServiceAccount/shop/mover, says: [mover]}
  objects: [{<<: *queue, metadata: *meta, spec: {serviceAccountName: mover}, status: {phase: Pending}}]

outputs-and-optional-references:
  ask: queue orders -n shop
  story: None of the absent objects is an input that it needs.
  expect: {verdict: failing, rule: generic.failing, cause: Queue/shop/orders, says: [reconcile failed], also: []}
  objects:
    - <<: *queue
      metadata: *meta
      spec:
        secretName: orders-tls
        writeConnectionSecretToRef: {name: orders-connection}
        outputSecretRef: {name: orders-out}
        envFrom: [{configMapRef: {name: extras, optional: true}}]
        backup: {enabled: false, secretRef: {name: s3}}
      status: *vague

plain-name-that-the-status-blames:
  ask: queue orders -n shop
  story: A field that could name an output is an input, as the message shows.
  expect: {verdict: failing, rule: generic.reference-missing, cause: Secret/shop/mq-login, says: [does not exist]}
  objects: [&needy {<<: *queue, metadata: *meta, spec: {secretName: mq-login}, status: *absent}]

secret-unread:
  ask: queue orders -n shop
  story: Secrets cannot be read, so the message is all there is.
  complete: false
  expect: {verdict: failing, rule: generic.reference-missing, cause: Secret/shop/mq-login, says: [reports that, could not read]}
  objects: [*needy]

secret-named-only-in-a-message:
  ask: queue orders -n shop
  story: The controller derives the Secret's name.
  expect: {verdict: failing, rule: generic.reference-missing, cause: Secret/shop/mq-login, says: [does not exist]}
  objects: [{<<: *queue, metadata: *meta, status: *absent}]

secret-created-since:
  ask: queue orders -n shop
  story: The Secret was created a minute ago, and the controller has not retried.
  expect: {verdict: progressing, rule: api.already-fixed, cause: Queue/shop/orders, says: [mq-login now exists]}
  objects: [*needy, {<<: *secret, metadata: {name: mq-login, namespace: shop, creationTimestamp: "2026-01-01T11:59:00Z"}}]

database-role-is-no-rbac-role:
  ask: queue orders -n shop
  story: The message is about something outside Kubernetes.
  expect: {verdict: failing, rule: generic.failing, cause: Queue/shop/orders, says: [role "app" does not exist]}
  objects: [{<<: *queue, metadata: *meta, status: {phase: Failed, message: 'pq: role "app" does not exist'}}]

dependency-fails:
  ask: queue orders -n shop
  story: The reference gives no kind, and the Broker that it means is degraded.
  expect: {verdict: failing, rule: generic.failing, cause: Broker/shop/main, says: [journal volume is full], also: []}
  objects: [{<<: *queue, metadata: *meta, spec: {brokerRef: {name: main}}, status: *vague}, *broker]

dependency-of-another-team:
  ask: queue orders -n shop
  story: The reference leads out of the channel's namespaces.
  channel: [shop]
  expect: {verdict: failing, rule: generic.failing, cause: Queue/shop/orders, says: [reconcile failed], omits: [journal]}
  objects:
    - {<<: *queue, metadata: *meta, spec: {brokerRef: {name: main, namespace: kapp-controller}}, status: *vague}
    - {<<: *broker, metadata: {name: main, namespace: kapp-controller}}

latest-child-fails:
  ask: queue orders -n shop
  story: Of two runs that it owns, the older failed for another reason.
  expect: {verdict: failing, rule: generic.failing, cause: SetupRun/shop/orders-2, says: [schema is locked], also: []}
  objects:
    - {<<: *queue, metadata: *meta, status: *vague}
    - &run
      apiVersion: queues.burrow.example/v1
      kind: SetupRun
      metadata: {<<: *owned, name: orders-1, creationTimestamp: "2026-01-01T08:00:00Z"}
      status: {phase: Failed, message: out of date}
    - <<: *run
      metadata: {<<: *owned, name: orders-2, creationTimestamp: "2026-01-01T11:00:00Z"}
      status: {phase: Failed, message: the schema is locked}

kind-without-status:
  ask: route web -n shop
  story: The kind has no status, so its reference is the only place that a fault shows.
  expect: {verdict: failing, rule: generic.reference-missing, cause: ConfigMap/shop/rules, says: [rules]}
  objects:
    - &routes
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: routes.burrow.example}
      spec:
        group: burrow.example
        scope: Namespaced
        names: {kind: Route, plural: routes}
        versions: [{name: v1, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object}}}}}]
    - &route {apiVersion: burrow.example/v1, kind: Route, metadata: {name: web, namespace: shop}, spec: {configMapRef: {name: rules}}}

kind-without-status-is-healthy:
  ask: route web -n shop
  story: The kind has no status, and what it refers to exists.
  expect: {verdict: healthy}
  objects: [*routes, *route, {apiVersion: v1, kind: ConfigMap, metadata: {name: rules, namespace: shop}}]

ingress-backend-missing:
  ask: ingress web -n shop
  story: The Ingress has an address, but no such Service.
  expect: {verdict: failing, rule: generic.reference-missing, cause: Service/shop/web, says: [does not exist], also: [workloads.ingress-tls]}
  objects:
    - apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata: {name: web, namespace: shop}
      spec:
        tls: [{secretName: web-tls}]
        rules: [{http: {paths: [{path: /, backend: {service: {name: web, port: {number: 80}}}}]}}]
      status: {loadBalancer: {ingress: [{ip: 192.0.2.1}]}}

login-refused-at-the-spec-address:
  ask: queue orders -n shop
  story: The server in the spec refuses the login in the Secret beside it.
  expect: {verdict: failing, rule: source.login, cause: Secret/shop/mq-login, says: [git.corp.example]}
  objects:
    - <<: *queue
      metadata: *meta
      spec: {schema: {url: "https://git.corp.example/a/b", secretRef: {name: mq-login}}}
      status: {phase: Failed, message: "unable to clone 'https://git.corp.example/a/b': authentication required"}
    - *secret
