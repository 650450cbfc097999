.kind: &queue {apiVersion: queues.burrow.example/v1, kind: Queue}
.meta: &meta {name: orders, namespace: shop, uid: q1, generation: 2, creationTimestamp: "2026-01-01T08:00:00Z"}
.warning: &warning
  apiVersion: v1
  kind: Event
  metadata: {name: orders.1, namespace: shop}
  involvedObject: {kind: Queue, name: orders, namespace: shop, uid: q1}
  type: Warning
  reason: ProvisionFailed
  message: the broker has no shard with free capacity
  count: 14
  lastTimestamp: "2026-01-01T11:58:00Z"

unrecognised-error:
  ask: queue orders -n shop
  story: The status holds an error that no rule knows.
  expect:
    {verdict: failing, rule: generic.failing, cause: Queue/shop/orders, says: [InvalidRetention, exceeds the plan], also: []}
  objects:
    - <<: *queue
      metadata: *meta
      status:
        conditions: [{type: Ready, status: "False", reason: InvalidRetention, message: retention of 90d exceeds the plan}]

shared-cause-in-a-message:
  ask: queue orders -n shop
  story: The broker's name does not resolve, and the message holds a password.
  expect: {verdict: failing, rule: network.dns, cause: Queue/shop/orders, says: [mq.corp.example], never: [fake-Pw-91x]}
  objects:
    - <<: *queue
      metadata: *meta
      status:
        phase: Error
        message: 'Get "https://admin:fake-Pw-91x@mq.corp.example/api": dial tcp: lookup mq.corp.example: no such host'

error-beside-success:
  ask: queue orders -n shop
  story: It is Ready and keeps its last error, which may be old, so no cause is drawn from it.
  expect: {verdict: unknown, rule: generic.status-doubtful, cause: Queue/shop/orders, says: [lastError, no such host], also: []}
  objects: [{<<: *queue, metadata: *meta, status: {phase: Ready, lastError: "dial tcp: lookup mq.corp.example: no such host"}}]

fault-in-a-nested-part:
  ask: queue orders -n shop
  story: It is Ready, and one of its tasks has failed.
  expect: {verdict: failing, rule: generic.failing, cause: Queue/shop/orders, says: ["mirror.tasks[1].state is FAILED", bad offset]}
  objects:
    - <<: *queue
      metadata: *meta
      status: {phase: Ready, mirror: {tasks: [{state: RUNNING}, {state: FAILED, message: bad offset}]}}

in-progress:
  ask: queue orders -n shop
  story: It is being created.
  expect: {verdict: progressing, rule: generic.progressing, cause: Queue/shop/orders, says: [in progress, Creating]}
  objects:
    - <<: *queue
      metadata: *meta
      status: {conditions: [{type: Ready, status: "False", reason: Creating, lastTransitionTime: "2026-01-01T11:55:00Z"}]}

in-progress-for-hours:
  ask: queue orders -n shop
  story: It has been creating since the morning.
  expect: {verdict: failing, rule: generic.stuck, cause: Queue/shop/orders, says: [stuck for 4 hours, Creating]}
  objects:
    - <<: *queue
      metadata: *meta
      status: {conditions: [{type: Ready, status: "False", reason: Creating, lastTransitionTime: "2026-01-01T08:00:00Z"}]}

long-wait-in-a-lone-dump:
  ask: queue orders -n shop
  story: It was saved alone, so only the clock speaks against it.
  complete: false
  expect: {verdict: progressing, rule: generic.progressing, cause: Queue/shop/orders, says: [for 4 hours, may be stuck]}
  objects:
    - <<: *queue
      metadata: *meta
      status: {conditions: [{type: Ready, status: "False", reason: Creating, lastTransitionTime: "2026-01-01T08:00:00Z"}]}

no-status-in-a-lone-dump:
  ask: queue orders -n shop
  story: It was saved alone, before its controller wrote a status.
  complete: false
  expect: {verdict: progressing, rule: generic.no-status, cause: Queue/shop/orders, says: [after 4 hours, does not show]}
  objects: [{<<: *queue, metadata: *meta}]

caught-as-it-went:
  ask: queue orders -n shop
  story: It was saved as its last finalizer was removed.
  expect: {verdict: progressing, rule: generic.deleting, cause: Queue/shop/orders, says: [No finalizer holds it]}
  objects: [{<<: *queue, metadata: {<<: *meta, deletionTimestamp: "2026-01-01T09:00:00Z"}, status: {phase: Ready}}]

only-an-event-says-why:
  ask: queue orders -n shop
  story: The phase stays Pending, and a repeated warning says why.
  expect: {verdict: failing, rule: generic.warning-event, cause: Queue/shop/orders, says: [no shard with free capacity]}
  objects: [&pending {<<: *queue, metadata: *meta, status: {phase: Pending}}, *warning]

old-warning:
  ask: queue orders -n shop
  story: The warning is from hours ago.
  expect: {verdict: progressing, rule: generic.progressing, cause: Queue/shop/orders, says: [Pending]}
  objects: [*pending, {<<: *warning, lastTimestamp: "2026-01-01T09:00:00Z"}]

suspended:
  ask: queue orders -n shop
  story: It was suspended while failing.
  expect:
    verdict: paused
    rule: generic.paused
    cause: Queue/shop/orders
    says: [paused by spec.suspend, Before that, broker is gone]
    fix: ['{"spec":{"suspend":false}}']
  objects: [{<<: *queue, metadata: *meta, spec: {suspend: true}, status: {state: Failed, message: broker is gone}}]

paused-by-annotation:
  ask: queue orders -n shop
  story: An annotation switches reconciliation off.
  expect:
    verdict: paused
    rule: generic.paused
    cause: Queue/shop/orders
    says: [burrow.example/pause-reconciliation]
    fix: [annotate queue.queues.burrow.example orders burrow.example/pause-reconciliation-]
  objects:
    - {<<: *queue, metadata: {<<: *meta, annotations: {burrow.example/pause-reconciliation: "true"}}, status: {phase: Ready}}

status-in-no-convention:
  ask: queue orders -n shop
  story: The status says nothing about health.
  expect: {verdict: unknown, rule: generic.status-unreadable, cause: Queue/shop/orders, says: [unknown]}
  objects: [{<<: *queue, metadata: *meta, status: {shard: 4, url: "amqp://mq"}}]

lone-healthy-object:
  ask: queue orders -n shop
  story: A pasted object whose status is good, with references that cannot be read.
  complete: false
  expect: {verdict: healthy}
  objects: [{<<: *queue, metadata: *meta, spec: {loginSecretRef: {name: login}}, status: {phase: Ready}}]

just-deleted:
  ask: queue orders -n shop
  story: Its deletion began a minute ago.
  expect: {verdict: progressing, rule: generic.deleting, cause: Queue/shop/orders, says: [has been deleting, burrow.example/drain]}
  objects:
    - <<: *queue
      metadata: {<<: *meta, deletionTimestamp: "2026-01-01T11:59:00Z", finalizers: [burrow.example/drain]}
      status: {phase: Ready}

held-by-a-finalizer:
  ask: queue orders -n shop
  story: The clean-up keeps failing.
  expect:
    verdict: failing
    rule: generic.deletion-stuck
    cause: Queue/shop/orders
    says: [3 hours, finalizer burrow.example/drain, still has consumers]
    fix: [Warning, '"finalizers":null']
  objects:
    - <<: *queue
      metadata: {<<: *meta, deletionTimestamp: "2026-01-01T09:00:00Z", finalizers: [burrow.example/drain]}
      status: {conditions: [{type: Ready, status: "False", reason: DrainFailed, message: the queue still has consumers}]}
