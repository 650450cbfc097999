.deployment: &deployment
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: shop, generation: 2}
  spec: &spec {replicas: 1, selector: {matchLabels: {app: web}}}
  status: &complete {observedGeneration: 2, replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1}
.owners: &owners [{apiVersion: apps/v1, kind: Deployment, name: web}]
.old-set: &old-set
  apiVersion: apps/v1
  kind: ReplicaSet
  metadata: {name: web-old, namespace: shop, labels: {app: web}, annotations: {deployment.kubernetes.io/revision: "9"}, ownerReferences: *owners}
  spec: *spec
  status: {replicas: 1, readyReplicas: 1}
.new-set: &new-set
  <<: *old-set
  metadata: {name: web-new, namespace: shop, labels: {app: web}, annotations: {deployment.kubernetes.io/revision: "10"}, ownerReferences: *owners}
.in-new-set: &in-new-set
  namespace: shop
  labels: {app: web, pod-template-hash: new}
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-new}]
.pod: &pod
  apiVersion: v1
  kind: Pod
  metadata: {<<: *in-new-set, name: web-new-a}
  spec: {nodeName: node-1, containers: [{name: app}]}
  status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
.crashing: &crashing
  <<: *pod
  status: {phase: Running, containerStatuses: [{name: app, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 1}}}]}
.rolling: &rolling {<<: *complete, replicas: 2}
.overdue: &overdue
  <<: *deployment
  status: {<<: *rolling, conditions: [{type: Progressing, status: "False", reason: ProgressDeadlineExceeded, message: ReplicaSet "web-new" has timed out progressing.}]}
.ask: &ask {ask: deploy web -n shop}
.itself: &itself {cause: Deployment/shop/web}

deployment-healthy:
  <<: *ask
  story: An idle old revision and a Pod evicted long ago are no fault.
  expect: {verdict: healthy}
  objects:
    - *deployment
    - *new-set
    - {<<: *old-set, spec: {<<: *spec, replicas: 0}, status: {replicas: 0}}
    - *pod
    - {<<: *pod, metadata: {<<: *in-new-set, name: web-new-b}, status: {phase: Failed, reason: Evicted}}

deployment-alone:
  <<: *ask
  story: A pasted Deployment with a good status.
  complete: false
  expect: {verdict: healthy}
  objects: [*deployment]

deployment-never-applied:
  <<: *ask
  story: A manifest has no status to judge.
  complete: false
  expect: {<<: *itself, verdict: unknown, rule: generic.no-status, says: [never applied]}
  objects: [{<<: *deployment, status: null}]

rollout-in-progress:
  <<: *ask
  story: The new Pod is starting beside the old one.
  expect: {verdict: progressing, rule: workloads.in-progress, cause: Pod/shop/web-new-a, says: [starting]}
  objects: [{<<: *deployment, status: *rolling}, *old-set, &unready-set {<<: *new-set, status: {replicas: 1}}, {<<: *pod, status: {phase: Pending}}]

rollout-stuck-behind-old-pods:
  <<: *ask
  story: The Deployment is Available, but only through its old revision.
  expect: {verdict: failing, rule: workloads.crash-loop, cause: Pod/shop/web-new-a, says: [1 old Pod still serving], fix: [rollout undo deployment web --to-revision=9], also: []}
  objects: [*overdue, *old-set, *unready-set, *crashing]

rollout-stuck-pods-unread:
  <<: *ask
  story: Only the Deployment was pasted.
  complete: false
  expect: {<<: *itself, verdict: failing, rule: workloads.rollout-stuck, says: [progress deadline], fix: [--selector=app=web]}
  objects: [*overdue]

unavailable-pods-unread:
  <<: *ask
  story: The rollout ended long ago, and the Pods have been down for an hour.
  complete: false
  expect: {<<: *itself, verdict: failing, rule: workloads.not-ready, says: [unavailable for 60 minutes]}
  objects:
    - <<: *deployment
      status:
        conditions:
          - {type: Progressing, status: "True", reason: NewReplicaSetAvailable}
          - {type: Available, status: "False", lastTransitionTime: "2026-01-01T11:00:00Z"}

dump-without-replica-sets:
  <<: *ask
  story: The dump holds only the Deployment and its Pods, which fail alike.
  complete: false
  expect: {verdict: failing, rule: workloads.crash-loop, cause: Pod/shop/web-new-a, says: [crash loop], also: []}
  objects: [*overdue, *crashing, {<<: *crashing, metadata: {<<: *in-new-set, name: web-new-b}}]

deployment-paused:
  <<: *ask
  story: Someone paused the rollout.
  expect: {<<: *itself, verdict: paused, rule: workloads.paused, says: [paused], fix: [patch deployment web, '"paused":false']}
  objects: [{<<: *deployment, spec: {<<: *spec, paused: true}}, *new-set, *pod]

deployment-scaled-to-zero:
  <<: *ask
  story: Someone scaled it down.
  expect: {<<: *itself, verdict: paused, rule: workloads.scaled-to-zero, says: [scaled to zero], also: []}
  objects: [{<<: *deployment, spec: &none {<<: *spec, replicas: 0}, status: {}}, {<<: *new-set, spec: *none, status: {replicas: 0}}]

stateful-set-keeps-broken-pod:
  ask: sts db -n shop
  story: The template was corrected, but the broken Pod is never replaced.
  expect: {verdict: failing, rule: workloads.crash-loop, cause: Pod/shop/db-0, says: [older template], fix: [delete pod db-0]}
  objects:
    - &db {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db, namespace: shop}, status: {replicas: 1, currentRevision: db-1, updateRevision: db-2}}
    - <<: *crashing
      metadata: {name: db-0, namespace: shop, labels: {controller-revision-hash: db-1}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: db}]}

stateful-set-partitioned:
  ask: sts db -n shop
  story: The partition holds two Pods back on purpose.
  complete: false
  expect: {verdict: healthy}
  objects:
    - <<: *db
      spec: {replicas: 3, updateStrategy: {rollingUpdate: {partition: 2}}}
      status: {replicas: 3, readyReplicas: 3, updatedReplicas: 1, currentRevision: db-1, updateRevision: db-2}

daemon-set-pod-crashes:
  ask: ds agent -n shop
  story: The Pod on one node of two crashes.
  expect: {verdict: failing, rule: workloads.crash-loop, cause: Pod/shop/agent-b, says: [crash loop], also: []}
  objects:
    - &agent {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: agent, namespace: shop}, status: {desiredNumberScheduled: 2, currentNumberScheduled: 2, numberReady: 1}}
    - {<<: *pod, metadata: &of-agent {name: agent-a, namespace: shop, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: agent}]}}
    - {<<: *crashing, metadata: {<<: *of-agent, name: agent-b}}

daemon-set-for-no-node:
  ask: ds agent -n shop
  story: A DaemonSet for Windows nodes, in a cluster that has none.
  expect: {verdict: healthy, rule: workloads.no-matching-node, cause: DaemonSet/shop/agent, says: [kubernetes.io/os=windows]}
  objects:
    - {<<: *agent, spec: {template: {spec: {nodeSelector: {kubernetes.io/os: windows}}}}, status: {observedGeneration: 1, desiredNumberScheduled: 0}}

new-revision-crashes-while-the-old-one-serves:
  <<: *ask
  story: A variable was changed, and the surge Pod crashes.
  expect:
    verdict: failing
    rule: workloads.crash-loop
    cause: "*/shop/web*"
    says: [exits with code 1]
    fix: [rollout undo deployment web --to-revision=9]
    since: "2026-01-01T11:40:00Z"
    impact: stale
    changed: [WORKERS went from 2 to 8]
  objects:
    - *overdue
    - {<<: *old-set, spec: {<<: *spec, template: {spec: {containers: [{name: app, env: [{name: WORKERS, value: "2"}]}]}}}}
    - <<: *new-set
      metadata: {name: web-new, namespace: shop, creationTimestamp: "2026-01-01T11:40:00Z", labels: {app: web}, annotations: {deployment.kubernetes.io/revision: "10"}, ownerReferences: *owners}
      spec: {<<: *spec, template: {spec: {containers: [{name: app, env: [{name: WORKERS, value: "8"}]}]}}}
      status: {replicas: 1}
    - *crashing
