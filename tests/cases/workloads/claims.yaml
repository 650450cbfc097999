.claim: &claim
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: data, namespace: shop, creationTimestamp: "2026-01-01T11:30:00Z"}
  spec: &spec {storageClassName: ssd, accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}
  status: {phase: Pending}
.class: &class {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: ssd}, provisioner: disk.csi.example}
.late: &late {<<: *class, volumeBindingMode: WaitForFirstConsumer}
.event: &event
  apiVersion: v1
  kind: Event
  metadata: {name: first, namespace: shop}
  involvedObject: {kind: PersistentVolumeClaim, name: data}
  type: Warning
  reason: ProvisioningFailed
  message: storageclass.storage.k8s.io "ssd" not found
.user: &user
  apiVersion: v1
  kind: Pod
  metadata: {name: db-0, namespace: shop}
  spec: {containers: [{name: db}], volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}
.ask: &ask {ask: pvc data -n shop}
.failing: &failing {verdict: failing, rule: workloads.claim-unbound, cause: PersistentVolumeClaim/shop/data}
.no-class: &no-class {verdict: failing, rule: workloads.storage-class-missing, cause: StorageClass//ssd}

claim-bound:
  <<: *ask
  story: Nothing is wrong.
  expect: {verdict: healthy}
  objects: [{<<: *claim, status: {phase: Bound}}]

storage-class-missing:
  <<: *ask
  story: The class has another name here.
  channel: [shop]
  expect: {<<: *no-class, says: [ssd does not exist, The cluster has standard]}
  objects: [*claim, &standard {<<: *class, metadata: {name: standard}}]

storage-class-missing-unread:
  <<: *ask
  story: Classes cannot be read, so the Event decides.
  complete: false
  expect: {<<: *no-class, says: [ssd does not exist]}
  objects: [*claim, *event]

storage-class-created-since:
  <<: *ask
  story: The Event is out of date, and the volume is being made.
  now: "2026-01-01T11:31:00Z"
  expect: {<<: *failing, verdict: progressing, rule: workloads.in-progress, says: [disk.csi.example]}
  objects: [*claim, *event, *class]

no-default-storage-class:
  <<: *ask
  story: The claim relies on a default that the cluster lacks.
  expect: {<<: *failing, rule: workloads.no-default-storage-class, says: [no default StorageClass], fix: ['"storageClassName":"CLASS"']}
  objects: [{<<: *claim, spec: {accessModes: [ReadWriteOnce]}}, *standard]

provisioner-refuses:
  <<: *ask
  story: The cloud's disk quota is used up.
  expect: {<<: *failing, says: ["StorageClass ssd: disk quota exceeded"]}
  objects:
    - *claim
    - *class
    - {<<: *event, message: 'failed to provision volume with StorageClass "ssd": rpc error: code = ResourceExhausted desc = disk quota exceeded'}

provisioner-not-running:
  <<: *ask
  story: The CSI driver was never installed.
  expect: {<<: *failing, says: [30 minutes, disk.csi.example]}
  objects: [*claim, *class]

no-matching-volume:
  <<: *ask
  story: The class has no provisioner, and no volume was made by hand.
  expect: {<<: *failing, says: [20Gi, no free PersistentVolume]}
  objects: [*claim, {<<: *class, provisioner: kubernetes.io/no-provisioner}]

claim-waits-for-first-pod:
  <<: *ask
  story: Pending is by design until a Pod uses the claim.
  expect: {<<: *failing, verdict: progressing, rule: workloads.in-progress, says: [WaitForFirstConsumer]}
  objects: [*claim, *late]

claim-waits-for-unschedulable-pod:
  <<: *ask
  story: The claim is Pending only because its Pod has no node.
  expect: {verdict: failing, rule: workloads.no-matching-node, cause: Pod/shop/db-0, says: [cannot be scheduled], also: []}
  objects:
    - *claim
    - *late
    - {<<: *user, status: {phase: Pending, conditions: [{type: PodScheduled, status: "False", message: "1 node(s) didn't match Pod's node affinity/selector."}]}}

volume-lost:
  <<: *ask
  story: The volume was deleted under the claim.
  expect: {<<: *failing, rule: workloads.volume-lost, says: [pv-7]}
  objects: [{<<: *claim, spec: {<<: *spec, volumeName: pv-7}, status: {phase: Lost}}]

claim-still-in-use:
  <<: *ask
  story: A Pod keeps a deleted claim alive.
  expect: {<<: *failing, rule: workloads.stuck-terminating, says: [Pod db-0 still uses it], fix: [Warning], also: []}
  objects:
    - {<<: *claim, metadata: {name: data, namespace: shop, deletionTimestamp: "2026-01-01T11:00:00Z", finalizers: [kubernetes.io/pvc-protection]}}
    - *user
