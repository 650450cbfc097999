# Each record is as an export holds it. tests/systems/test_helm.py has those that Helm writes.
.parts:
  - &objects [{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}]
  - &first
    apiVersion: v1
    kind: Secret
    type: helm.sh/release.v1
    metadata: {name: sh.helm.release.v1.store.v1, namespace: shop, labels: {owner: helm, name: store}}
    release: {name: store, version: 1, objects: *objects, info: {status: deployed, last_deployed: "2026-01-01T09:00:00Z"}}
  - &second {<<: *first, metadata: {name: sh.helm.release.v1.store.v2, namespace: shop, labels: {owner: helm, name: store}}}
  - &revision {name: store, version: 2, objects: *objects}
  - &failed {status: failed, last_deployed: "2026-01-01T11:50:00Z", description: 'Upgrade "store" failed: context deadline exceeded'}
  - &web
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: shop, labels: {app.kubernetes.io/managed-by: Helm}, annotations: {meta.helm.sh/release-name: store}}
    spec: {replicas: 1, selector: {matchLabels: {app: web}}}
    status: {replicas: 1, readyReplicas: 1}
  - &broken
    - {<<: *web, status: {replicas: 1}}
    - apiVersion: v1
      kind: Pod
      metadata: {name: web-1, namespace: shop, labels: {app: web}}
      spec: {containers: [{name: web, image: "r.example/web:9"}]}
      status: {phase: Pending, containerStatuses: [{name: web, state: {waiting: {reason: ErrImagePull, message: "r.example/web:9: not found"}}}]}

healthy:
  ask: helm store -n shop
  story: One revision, deployed.
  expect: {verdict: healthy}
  objects: [*first, *web]

upgrade-failed:
  ask: release store -n shop
  story: Helm's timeout is only the symptom.
  expect: {verdict: failing, rule: source.not-found, cause: Pod/shop/web-1, says: [no tag 9], fix: [helm -n shop rollback store 1], changed: [revision 2]}
  objects: [*first, *broken, {<<: *second, release: {<<: *revision, info: *failed}}]

recovered:
  ask: helm store -n shop
  story: The Pods became ready after Helm gave up.
  expect: {verdict: failing, rule: helm.recovered, cause: Release/shop/store, says: [healthy now], impact: none, since: "2026-01-01T11:50:00Z"}
  objects: [*first, *web, {<<: *second, release: {<<: *revision, info: *failed}}]

failed:
  ask: helm store -n shop
  story: The description is new to kubewhy.
  expect: {verdict: failing, rule: helm.failed, cause: Release/shop/store, says: [the plugin is off], impact: stale}
  objects: [*first, *web, {<<: *second, release: {<<: *revision, info: {<<: *failed, description: 'Upgrade "store" failed: the plugin is off'}}}]

pending:
  ask: helm store -n shop
  story: The pipeline was killed.
  expect: {verdict: failing, rule: helm.pending, cause: Release/shop/store, says: [pending-upgrade for 10 minutes], fix: [rollback store 1]}
  objects: [*first, *web, {<<: *second, release: {<<: *revision, info: {<<: *failed, status: pending-upgrade}}}]

pending-for-a-moment:
  ask: helm store -n shop
  story: Helm is still at work.
  expect: {verdict: progressing, rule: helm.pending, cause: Release/shop/store, says: [10 seconds], omits: [rollback]}
  objects: [*first, *web, {<<: *second, release: {<<: *revision, info: {status: pending-upgrade, last_deployed: "2026-01-01T11:59:50Z"}}}]

well-without-records:
  ask: helm store -n shop
  story: Only the marks on the Deployment tell of the release, so it is not called healthy.
  expect: {verdict: unknown, rule: helm.records-unread, cause: Release/shop/store, says: [has not read], unchecked: [rbac.secretNamespaces]}
  objects: [*web]

broken-without-records:
  ask: helm store -n shop
  story: The cause needs no record.
  expect: {verdict: failing, rule: source.not-found, cause: Pod/shop/web-1, says: [no tag 9], also: [helm.records-unread]}
  objects: [*broken]
