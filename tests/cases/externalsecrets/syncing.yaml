.parts:
  - &es {apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {name: db, namespace: shop, generation: 1}}
  - &spec
    secretStoreRef: {name: vault}
    data: [{secretKey: user, remoteRef: {key: shop/db, property: user}}, {secretKey: db-password, remoteRef: {key: shop/pw, property: pw}}]
  - &cluster-spec {<<: *spec, secretStoreRef: {name: vault, kind: ClusterSecretStore}}
  - &ready {type: Ready, status: "True", reason: SecretSynced, message: secret synced}
  - &unready {type: Ready, status: "False", reason: SecretSyncedError, message: could not get secret data from provider, lastTransitionTime: "2026-01-01T11:40:00Z"}
  - &synced {<<: *es, spec: *spec, status: {refreshTime: "2026-01-01T11:30:00Z", syncedResourceVersion: 1-a, conditions: [*ready]}}
  - &unsynced {<<: *es, spec: *spec, status: {conditions: [*unready]}}
  - &stale {<<: *es, spec: *spec, status: {refreshTime: "2026-01-01T10:40:00Z", conditions: [*unready]}}
  - &provider {vault: {server: "https://vault.example:8200", auth: {tokenSecretRef: {name: login, key: token}}}}
  - &store
    apiVersion: external-secrets.io/v1
    kind: SecretStore
    metadata: {name: vault, namespace: shop}
    spec: {provider: *provider}
    status: {conditions: [{type: Ready, status: "True", reason: Valid}]}
  - &broken-store {<<: *store, status: {conditions: [{type: Ready, status: "False", reason: InvalidProviderConfig, message: unable to validate store}]}}
  - &cluster-store {<<: *store, kind: ClusterSecretStore, metadata: {name: vault}}
  - &login {apiVersion: v1, kind: Secret, metadata: {name: login, namespace: shop}, stringData: {token: fake-Plover-77}}
  - &event
    apiVersion: v1
    kind: Event
    metadata: {name: db.1, namespace: shop}
    involvedObject: {kind: ExternalSecret, name: db, namespace: shop}
    type: Warning
    reason: UpdateFailed
    lastTimestamp: "2026-01-01T11:58:00Z"
  - &store-event {<<: *event, metadata: {name: vault.1, namespace: shop}, involvedObject: {kind: SecretStore, name: vault, namespace: shop}}
  - &waits-for-store {<<: *event, message: 'error processing spec.data[0] (key: shop/db), err: SecretStore "vault" is not ready'}
  - &no-key {<<: *event, message: "error processing spec.data[1] (key: shop/pw), err: Secret does not exist"}
  - &operator
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: eso, namespace: external-secrets, labels: {app.kubernetes.io/name: external-secrets}}
    spec: {template: {spec: {containers: [{name: eso, args: [--concurrent=1]}]}}}
    status: {readyReplicas: 1}
  - &pod
    apiVersion: v1
    kind: Pod
    metadata: {name: web, namespace: shop}
    spec: {nodeName: n1, containers: [{name: web, image: web, env: [{name: PW, valueFrom: {secretKeyRef: {name: db, key: password}}}]}]}
    status: {phase: Pending, containerStatuses: [{name: web, state: {waiting: {reason: CreateContainerConfigError, message: secret "db" not found}}}]}

healthy:
  ask: es db -n shop
  story: It is synced, and a Warning from before remains.
  expect: {verdict: healthy, never: [fake-Plover-77]}
  objects: [*synced, *store, *login, *no-key]

store-is-cluster-wide:
  ask: es db -n shop
  story: The reference has no kind, and the store is a ClusterSecretStore.
  expect: {verdict: failing, rule: externalsecrets.store-missing, cause: ExternalSecret/shop/db, says: [vault is a ClusterSecretStore], impact: never-ran}
  objects: [*unsynced, *cluster-store]

store-in-another-namespace:
  ask: es db -n shop
  story: The store was applied in the wrong namespace.
  expect: {verdict: failing, rule: externalsecrets.store-missing, cause: SecretStore/shop/vault, says: [It is in infra]}
  objects: [*unsynced, {<<: *store, metadata: {name: vault, namespace: infra}}]

store-in-a-namespace-out-of-sight:
  ask: es db -n shop
  story: The same from a team's channel, which must not learn of the other namespace.
  channel: [shop]
  expect: {verdict: failing, rule: externalsecrets.store-missing, cause: SecretStore/shop/vault, says: [does not exist], omits: [infra]}
  objects: [*unsynced, {<<: *store, metadata: {name: vault, namespace: infra}}]

namespace-excluded:
  ask: es db -n shop
  story: The cluster store admits only labelled namespaces.
  expect: {verdict: failing, rule: externalsecrets.namespace-excluded, cause: ClusterSecretStore//vault, says: [tier=prod, not shop], fix: [force-sync]}
  objects:
    - {<<: *unsynced, spec: *cluster-spec}
    - {<<: *cluster-store, spec: {provider: *provider, conditions: [{namespaceSelector: {matchLabels: {tier: prod}}}]}}
    - {<<: *event, message: 'using cluster store "vault" is not allowed from namespace "shop": denied by spec.condition'}

login-sought-in-each-namespace:
  ask: es db -n shop
  story: The cluster store's reference has no namespace, so it is Ready without ever having logged in.
  expect: {verdict: failing, rule: generic.reference-missing, cause: ClusterSecretStore//vault, says: [without a namespace], fix: [tokenSecretRef]}
  objects:
    - {<<: *unsynced, spec: *cluster-spec}
    - *cluster-store
    - {<<: *login, metadata: {name: login, namespace: external-secrets}}
    - {<<: *event, message: 'cannot get Kubernetes secret "login" from namespace "shop": secrets "login" not found'}

class-unserved:
  ask: ss vault -n shop
  story: The store names a class, and the only operator runs the default one.
  expect: {verdict: failing, rule: externalsecrets.class-unserved, cause: SecretStore/shop/vault, says: [class blue]}
  objects: [*operator, {<<: *store, metadata: {name: vault, namespace: shop, creationTimestamp: "2026-01-01T11:59:00Z"}, spec: {controller: blue, provider: *provider}, status: {}}]

sealed:
  ask: es db -n shop
  story: Vault is sealed. The ExternalSecret's Event names only the store.
  expect: {verdict: failing, rule: externalsecrets.provider-sealed, cause: SecretStore/shop/vault, says: [vault.example], impact: stale, fix: [--for=condition=Ready]}
  objects: [*stale, *broken-store, *login, *waits-for-store, {<<: *store-event, message: "invalid vault credentials: Code: 503. Errors:\n\n* Vault is sealed"}]

ready-above-a-dead-login:
  ask: es db -n shop
  story: The token was revoked. The ExternalSecret stays Ready until its next refresh.
  expect: {verdict: failing, rule: externalsecrets.login-refused, cause: SecretStore/shop/vault, says: [invalid token, Secret login, only until], impact: stale}
  objects:
    - *synced
    - *broken-store
    - *login
    - {<<: *store-event, message: "URL: GET https://vault.example:8200/v1/auth/token/lookup-self\nCode: 403. Errors:\n\n* invalid token"}

store-mended:
  ask: es db -n shop
  story: The store is Ready again, and the ExternalSecret has not yet retried.
  expect: {verdict: progressing, rule: api.already-fixed, cause: ExternalSecret/shop/db, says: [store is ready now], fix: [force-sync]}
  objects: [*stale, *store, *login, *waits-for-store]

pod-waits-for-remote-key:
  ask: pod web -n shop
  story: The Pod waits for the Secret, which nobody should create by hand.
  expect: {verdict: failing, rule: externalsecrets.remote-key-missing, cause: ExternalSecret/shop/db, says: [shop/pw, Pod web waits for Secret db], omits: [create secret]}
  objects: [*pod, *unsynced, *store, *login, *no-key]

error-only-in-the-log:
  ask: es db -n shop
  story: The Event has expired.
  channel: [shop]
  expect: {verdict: failing, rule: externalsecrets.read-denied, cause: ExternalSecret/shop/db, says: [shop/pw], fix: [policy]}
  objects:
    - [*stale, *store, *login, *operator]
    - {apiVersion: v1, kind: Pod, metadata: {name: eso-1, namespace: external-secrets, labels: {app.kubernetes.io/name: external-secrets}}, spec: {containers: [{name: eso}]}}
  logs:
    external-secrets/eso-1/eso.log: |
      {"level":"error","msg":"Reconciler error","controllerKind":"ExternalSecret","namespace":"shop","name":"db","error":"error processing spec.data[1] (key: shop/pw), err: Code: 403. Errors:\n* permission denied"}

key-dropped-under-ready:
  ask: es db -n shop
  story: With deletionPolicy Delete, a key that the provider lost is dropped, and Ready stays.
  expect: {verdict: failing, rule: externalsecrets.remote-key-missing, cause: ExternalSecret/shop/db, says: [shop/pw, says Ready], impact: degraded}
  objects:
    - [*store, *login, {<<: *synced, spec: {<<: *spec, target: {deletionPolicy: Delete}}}]
    - {<<: *event, type: Normal, reason: MissingProviderSecret, message: "secret does not exist at provider using spec.data[1] (key: shop/pw)"}

property-missing:
  ask: es db -n shop
  story: The key exists, without that property.
  expect: {verdict: failing, rule: externalsecrets.property-missing, cause: ExternalSecret/shop/db, says: [shop/pw has no property pw], fix: [/spec/data/1/remoteRef/property]}
  objects: [*stale, *store, *login, {<<: *event, message: 'error processing spec.data[1] (key: shop/pw), err: cannot find secret data for key: "pw"'}]

template-variable-unknown:
  ask: es db -n shop
  story: The template uses the wrong name for a value, beside a literal password.
  expect: {verdict: failing, rule: externalsecrets.template-invalid, cause: ExternalSecret/shop/db, says: [.username], never: [fake-Ibis-31]}
  objects:
    - [*store, *login, {<<: *unsynced, spec: {<<: *spec, target: {template: {data: {URL: "pg://{{ .username }}:fake-Ibis-31@db/shop"}}}}}]
    - {<<: *event, message: 'could not apply template: unable to execute template at key URL: template: URL:1:8: map has no entry for key "username"'}

key-not-written:
  ask: pod web -n shop
  story: The Pod reads password, and the ExternalSecret writes db-password.
  expect: {verdict: failing, rule: externalsecrets.key-not-written, cause: ExternalSecret/shop/db, says: [it writes db-password], omits: [patch secret]}
  objects:
    - [*synced, *store, *login, {apiVersion: v1, kind: Secret, metadata: {name: db, namespace: shop}, stringData: {db-password: fake-Rook-19}}]
    - {<<: *pod, status: {phase: Pending, containerStatuses: [{name: web, state: {waiting: {reason: CreateContainerConfigError, message: couldn't find key password in Secret shop/db}}}]}}

merge-has-no-target:
  ask: pod web -n shop
  story: creationPolicy Merge found no Secret, and says Ready.
  expect: {verdict: failing, rule: externalsecrets.never-created, cause: ExternalSecret/shop/db, says: [creationPolicy Merge], impact: never-ran}
  objects: [*pod, *store, *login, {<<: *es, spec: {<<: *spec, target: {creationPolicy: Merge}}, status: {conditions: [{<<: *ready, reason: SecretMissing}]}}]

target-owned:
  ask: es db -n shop
  story: Another ExternalSecret came first. The Event has expired.
  expect: {verdict: failing, rule: externalsecrets.target-owned, cause: ExternalSecret/shop/db, says: [ExternalSecret first already owns]}
  objects:
    - [*store, *login, {<<: *synced, metadata: {name: first, namespace: shop}, spec: {<<: *spec, target: {name: db}}}]
    - {<<: *unsynced, status: {conditions: [{<<: *unready, message: target is owned by another ExternalSecret}]}}

target-immutable:
  ask: es db -n shop
  story: The Secret cannot take the rotated value.
  expect: {verdict: failing, rule: externalsecrets.target-immutable, cause: ExternalSecret/shop/db, says: [immutable], fix: [Warning]}
  objects: [*store, *login, {<<: *unsynced, status: {conditions: [{<<: *unready, message: "could not update secret, target is immutable"}]}}]

synced-once:
  ask: es db -n shop
  story: An entry was added to an ExternalSecret that never refreshes.
  expect: {verdict: failing, rule: externalsecrets.synced-once, cause: ExternalSecret/shop/db, says: [only once], impact: stale}
  objects: [*store, *login, {<<: *synced, metadata: {name: db, namespace: shop, generation: 2}, spec: {<<: *spec, refreshInterval: "0"}}]

unrecognised:
  ask: es db -n shop
  story: The provider says something new.
  expect: {verdict: failing, rule: externalsecrets.unrecognised, cause: ExternalSecret/shop/db, says: [the mount is being moved]}
  objects: [*unsynced, *store, *login, {<<: *event, message: "error processing spec.data[0] (key: shop/db), err: the mount is being moved"}]

pod-names-the-writer:
  ask: pod web -n shop
  story: The Pod gives the ExternalSecret's name, and that writes a Secret of another.
  expect: {verdict: failing, rule: workloads.config-missing, cause: Secret/shop/db, says: [writes Secret orders], fix: [If orders is meant], omits: [create secret]}
  objects: [*pod, *store, *login, {<<: *synced, spec: {<<: *spec, target: {name: orders}}}]

login-under-another-key:
  ask: ss vault -n shop
  story: The Secret's only key has another name.
  expect: {verdict: failing, rule: generic.key-missing, cause: Secret/shop/login, says: [no key token], fix: ['"key":"vault-pass"']}
  objects: [*broken-store, {<<: *login, stringData: {vault-pass: fake-Plover-77}}]
