.set: &set
  apiVersion: apps/v1
  kind: ReplicaSet
  metadata: {name: web-5d9c, namespace: shop, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: web}]}
.deployment: &deployment {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}, status: {observedGeneration: 1}}
.failure: &failure {type: ReplicaFailure, status: "True", reason: FailedCreate}
.ask: &ask {ask: deploy web -n shop}
.failing: &failing {verdict: failing, cause: Deployment/shop/web, also: []}

service-account-missing:
  <<: *ask
  story: The template names a ServiceAccount that was never created.
  expect: {<<: *failing, rule: workloads.service-account-missing, cause: ServiceAccount/shop/runner, says: [runner does not exist, Deployment web], fix: [create serviceaccount runner]}
  objects:
    - *deployment
    - <<: *set
      status:
        conditions:
          - <<: *failure
            message: 'pods "web-5d9c-" is forbidden: error looking up service account shop/runner: serviceaccount "runner" not found'

service-account-created-since:
  <<: *ask
  story: The condition is out of date.
  expect: {<<: *failing, verdict: progressing, rule: workloads.in-progress, says: [runner, exists now]}
  objects:
    - *deployment
    - <<: *set
      status:
        conditions:
          - <<: *failure
            message: 'pods "web-5d9c-" is forbidden: error looking up service account shop/runner: serviceaccount "runner" not found'
    - {apiVersion: v1, kind: ServiceAccount, metadata: {name: runner, namespace: shop}}

priority-class-missing:
  <<: *ask
  story: The class exists only in another cluster.
  expect: {<<: *failing, rule: workloads.class-missing, cause: PriorityClass//urgent, says: [urgent does not exist]}
  objects:
    - *deployment
    - <<: *set
      status:
        conditions:
          - <<: *failure
            message: 'pods "web-5d9c-" is forbidden: no PriorityClass with name urgent was found'

quota-exceeded:
  <<: *ask
  story: The namespace's quota is nearly used up.
  expect: {<<: *failing, rule: workloads.quota-exceeded, says: [ResourceQuota team, "requests.cpu needs 2 more, with 3500m of 4 used"], fix: ['"requests.cpu":"5500m"', patch resourcequota team]}
  objects:
    - *deployment
    - <<: *set
      status:
        conditions:
          - <<: *failure
            message: 'pods "web-5d9c-" is forbidden: exceeded quota: team, requested: requests.cpu=2,requests.memory=1Gi, used: requests.cpu=3500m,requests.memory=8Gi, limited: requests.cpu=4,requests.memory=8Gi'

quota-needs-limits:
  <<: *ask
  story: A quota on limits refuses containers that set none.
  expect: {<<: *failing, rule: workloads.quota-needs-resources, says: [ResourceQuota team, limits.cpu and limits.memory]}
  objects:
    - *deployment
    - <<: *set
      status:
        conditions:
          - <<: *failure
            message: 'pods "web-5d9c-" is forbidden: failed quota: team: must specify limits.cpu for: app; limits.memory for: app'

limit-range:
  <<: *ask
  story: The limit is above what the namespace allows.
  expect: {<<: *failing, rule: workloads.limit-range, says: [LimitRange sizes, "is 1Gi, but limit is 4Gi"]}
  objects:
    - *deployment
    - <<: *set
      status:
        conditions:
          - <<: *failure
            message: 'pods "web-5d9c-" is forbidden: maximum memory usage per Container is 1Gi, but limit is 4Gi'
    - {apiVersion: v1, kind: LimitRange, metadata: {name: sizes, namespace: shop}}

pod-security:
  <<: *ask
  story: The namespace enforces the restricted level.
  expect: {<<: *failing, rule: workloads.pod-security, says: [Pod Security, restricted, hostPort and runAsNonRoot != true], fix: ["runAsNonRoot: true", hostPort]}
  objects:
    - *deployment
    - <<: *set
      status:
        conditions:
          - <<: *failure
            message: 'pods "web-5d9c-" is forbidden: violates PodSecurity "restricted:latest": hostPort (container "app" uses hostPorts 80, 443), runAsNonRoot != true (pod or container "app" must set securityContext.runAsNonRoot=true)'

refusal-unknown:
  <<: *ask
  story: No rule knows this admission plugin.
  expect: {<<: *failing, rule: workloads.create-refused, says: ["cannot create Pods: pod node label selector conflicts"]}
  objects:
    - *deployment
    - <<: *set
      status:
        conditions:
          - <<: *failure
            message: 'pods "web-5d9c-" is forbidden: pod node label selector conflicts with its namespace node label selector'

stateful-set-claim-over-quota:
  ask: sts db -n shop
  story: A StatefulSet has no condition for this, only an Event.
  expect: {verdict: failing, rule: workloads.quota-exceeded, cause: StatefulSet/shop/db, says: [requests.storage needs 50Gi]}
  objects:
    - &db {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db, namespace: shop}, status: {replicas: 0}}
    - &refused
      apiVersion: v1
      kind: Event
      metadata: {name: first, namespace: shop}
      involvedObject: {kind: StatefulSet, name: db}
      reason: FailedCreate
      lastTimestamp: "2026-01-01T11:50:00Z"
      message: 'create Claim data-db-0 for Pod db-0 in StatefulSet db failed error: persistentvolumeclaims "data-db-0" is forbidden: exceeded quota: disks, requested: requests.storage=50Gi, used: requests.storage=80Gi, limited: requests.storage=100Gi'

refusal-overtaken:
  ask: sts db -n shop
  story: A Pod has been created since the refusal.
  expect: {verdict: progressing, rule: workloads.in-progress, cause: StatefulSet/shop/db, says: [0 of 1 Pod ready]}
  objects:
    - *db
    - *refused
    - {<<: *refused, metadata: {name: second, namespace: shop}, reason: SuccessfulCreate, lastTimestamp: "2026-01-01T11:59:00Z", message: created}

daemon-set-refused-before-any-status:
  ask: daemonset agent -n shop
  story: The controller has written no counts, so only the Event shows the refusal.
  expect: {verdict: failing, rule: workloads.pod-security, cause: DaemonSet/shop/agent, says: [baseline, host namespaces]}
  objects:
    - {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: agent, namespace: shop, generation: 1}, status: {desiredNumberScheduled: 0, numberReady: 0}}
    - apiVersion: v1
      kind: Event
      metadata: {name: first, namespace: shop}
      involvedObject: {kind: DaemonSet, name: agent}
      reason: FailedCreate
      message: 'Error creating: pods "agent-k2" is forbidden: violates PodSecurity "baseline:latest": host namespaces (hostNetwork=true)'
