.kind: &queue {apiVersion: queues.burrow.example/v1, kind: Queue}
.meta: &meta {name: orders, namespace: shop, uid: q1, generation: 3, creationTimestamp: "2026-01-01T08:00:00Z"}
.silent: &silent {<<: *queue, metadata: *meta}
.stale: &stale {<<: *queue, metadata: *meta, status: {observedGeneration: 2, phase: Ready}}
.spec: &spec
  replicas: 1
  selector: {matchLabels: {app: burrow}}
  template: {metadata: {labels: {app: burrow}}, spec: &pod-spec {containers: [{name: proxy}, {name: manager}]}}
.running: &running
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: burrow-controller-manager, namespace: burrow-system, uid: d1}
  spec: *spec
  status: {replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1}
.stopped: &stopped {<<: *running, spec: {<<: *spec, replicas: 0}, status: {}}
.pod: &pod
  apiVersion: v1
  kind: Pod
  metadata: {name: burrow-1, namespace: burrow-system, labels: {app: burrow}}
  spec: *pod-spec
  status: {phase: Running}

scaled-to-zero:
  ask: queue orders -n shop
  story: The status is of an earlier spec, because the operator was stopped.
  expect:
    verdict: failing
    rule: generic.controller-down
    cause: Deployment/burrow-system/burrow-controller-manager
    says: [scaled to zero, nothing reconciles Queue orders]
    fix: [scale deployment burrow-controller-manager --replicas=1]
  objects: [*stale, *stopped]

found-by-its-field-manager:
  ask: queue orders -n shop
  story: Only managedFields ties the Deployment to the kind.
  expect: {verdict: failing, rule: generic.controller-down, cause: Deployment/ops/mole, says: [scaled to zero]}
  objects:
    - {<<: *stale, metadata: {<<: *meta, managedFields: [{manager: helm}, {manager: mole, subresource: status}]}}
    - {<<: *stopped, metadata: {name: mole, namespace: ops}}

stopped-but-not-suspected:
  ask: queue orders -n shop
  story: The status is current, so its own error stands.
  expect: {verdict: failing, rule: generic.failing, cause: Queue/shop/orders, says: [bad retention], also: []}
  objects: [{<<: *queue, metadata: *meta, status: {observedGeneration: 3, phase: Failed, message: bad retention}}, *stopped]

namesake-is-no-controller:
  ask: queue orders -n shop
  story: An application is named for the product, and no operator is installed.
  expect: {verdict: unknown, rule: generic.no-status, cause: Queue/shop/orders, says: [no status after 4 hours, no controller]}
  objects: [*silent, {<<: *stopped, metadata: {name: burrow, namespace: shop}}]

controller-outside-the-channel:
  ask: queue orders -n shop
  story: The operator's namespace is neither the channel's nor the platform's.
  channel: [shop]
  expect: {verdict: unknown, rule: generic.no-status, cause: Queue/shop/orders, says: [no status], omits: [burrow-controller-manager]}
  objects: [*silent, *stopped]

just-created:
  ask: queue orders -n shop
  story: It was applied seconds ago.
  expect: {verdict: progressing, rule: generic.no-status, cause: Queue/shop/orders, says: [no status yet]}
  objects: [{<<: *queue, metadata: {<<: *meta, creationTimestamp: "2026-01-01T11:59:50Z"}}, *running, *pod]

just-changed:
  ask: queue orders -n shop
  story: The controller runs, and has yet to report on the change.
  expect: {verdict: progressing, rule: generic.status-stale, cause: Queue/shop/orders, says: [generation 3]}
  objects: [*stale, *running, *pod]

only-the-log-says-why:
  ask: queue orders -n shop
  story: The controller fails before it writes a status.
  expect:
    verdict: failing
    rule: generic.controller-error
    cause: Queue/shop/orders
    says: ['unknown tier "gold"']
    also: []
    fix: [logs deployment/burrow-controller-manager]
    omits: [reconcileHandler, someone else]
  objects: [*silent, *running, *pod]
  logs:
    burrow-system/burrow-1/manager.log: |
      {"level":"error","msg":"Reconciler error","namespace":"shop","name":"orders","error":"unknown tier \"gold\"","stacktrace":"reconcileHandler"}
      {"level":"error","msg":"Reconciler error","namespace":"bank","name":"orders","error":"someone else"}
      {"level":"error","controllerKind":"Topic","namespace":"shop","name":"orders","error":"someone else"}

shared-cause-in-the-log:
  ask: queue orders -n shop
  story: The operator lacks a permission, and says so only in its log.
  expect: {verdict: failing, rule: rbac.denied, cause: "*", says: [burrow, statefulsets]}
  objects: [{<<: *queue, metadata: *meta, status: {phase: Pending}}, *running, *pod]
  logs:
    burrow-system/burrow-1/manager.log: |
      E0101 11:59:00.000000 1 queue.go:80] "Sync failed" queue="shop/orders" err="statefulsets.apps is forbidden: User \"system:serviceaccount:burrow-system:burrow\" cannot create resource \"statefulsets\" in API group \"apps\" in the namespace \"shop\""

controller-crashes:
  ask: queue orders -n shop
  story: The operator's Pod is killed for its memory, so the object has no status.
  expect:
    verdict: failing
    rule: workloads.out-of-memory
    cause: Pod/burrow-system/burrow-1
    says: [memory, nothing reconciles Queue orders]
    also: []
  objects:
    - *silent
    - {<<: *running, status: {replicas: 1, updatedReplicas: 1}}
    - apiVersion: apps/v1
      kind: ReplicaSet
      metadata:
        name: burrow-r1
        namespace: burrow-system
        uid: r1
        labels: {app: burrow}
        ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: burrow-controller-manager, uid: d1, controller: true}]
      spec: *spec
      status: {replicas: 1}
    - <<: *pod
      metadata:
        name: burrow-1
        namespace: burrow-system
        labels: {app: burrow}
        ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: burrow-r1, uid: r1, controller: true}]
      status: &killed
        phase: Running
        containerStatuses:
          - name: manager
            restartCount: 9
            state: {waiting: {reason: CrashLoopBackOff}}
            lastState: {terminated: {exitCode: 137, reason: OOMKilled, finishedAt: "2026-01-01T11:58:00Z"}}

green-status-over-a-failing-workload:
  ask: queue orders -n shop
  story: The status says Ready, but the StatefulSet that it owns crashes.
  expect: {verdict: failing, rule: workloads.out-of-memory, cause: Pod/shop/orders-0, says: [memory]}
  objects:
    - {<<: *queue, metadata: *meta, status: {phase: Ready}}
    - apiVersion: apps/v1
      kind: StatefulSet
      metadata:
        name: orders
        namespace: shop
        uid: s1
        ownerReferences: [{apiVersion: queues.burrow.example/v1, kind: Queue, name: orders, uid: q1}]
      spec: *spec
      status: {replicas: 1}
    - <<: *pod
      metadata:
        name: orders-0
        namespace: shop
        labels: {app: burrow}
        ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: orders, uid: s1, controller: true}]
      status: *killed
