.pod: &pod
  apiVersion: v1
  kind: Pod
  metadata:
    name: web-5d9c-x2v
    namespace: shop
    creationTimestamp: "2026-01-01T11:30:00Z"
    labels: {app: web, pod-template-hash: 5d9c}
    ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-5d9c, controller: true}]
.event: &event
  apiVersion: v1
  kind: Event
  metadata: {name: first, namespace: shop}
  involvedObject: {kind: Pod, name: web-5d9c-x2v, namespace: shop}
  type: Warning
  lastTimestamp: "2026-01-01T11:59:00Z"
.ask: &ask {ask: pod web-5d9c-x2v -n shop}
.spec: &spec {nodeName: node-1, containers: [&app {name: app, image: "registry.example/shop/web:1.4"}]}
.creating: &creating
  <<: *pod
  spec: &mounting {<<: *spec, volumes: [{name: tls, secret: {secretName: web-tls, items: [{key: tls.crt, path: crt}]}}]}
  status: {phase: Pending, containerStatuses: [{name: app, state: {waiting: {reason: ContainerCreating}}}]}
.plain: &plain {<<: *creating, spec: *spec}
.no-secret: &no-secret {<<: *event, reason: FailedMount, message: 'MountVolume.SetUp failed for volume "tls" : secret "web-tls" not found'}
.secret: &secret {apiVersion: v1, kind: Secret, metadata: {name: web-tls, namespace: shop}, data: {tls.crt: ZmFrZS1jZXJ0}}
.missing: &missing {verdict: failing, rule: workloads.config-missing, cause: Secret/shop/web-tls, says: [web-tls does not exist]}
.failing: &failing {verdict: failing, cause: Pod/shop/web-5d9c-x2v}
.with-env: &with-env
  <<: *spec
  containers: [{<<: *app, envFrom: [{configMapRef: {name: extras, optional: true}}], env: [{name: LEVEL, valueFrom: {configMapKeyRef: {name: web-env, key: log_level}}}]}]

secret-volume-missing:
  <<: *ask
  story: Secrets cannot be read, so the Event decides.
  complete: false
  expect: *missing
  objects: [*creating, *no-secret]

secret-volume-missing-without-event:
  <<: *ask
  story: There is no Event, so the spec is checked.
  expect: *missing
  objects: [*creating]

secret-created-since:
  <<: *ask
  story: The Event is out of date.
  expect: {<<: *failing, verdict: progressing, rule: workloads.in-progress, says: [web-tls, in place now], never: [ZmFrZS1jZXJ0]}
  objects: [*creating, *no-secret, *secret]

secret-volume-key-missing:
  <<: *ask
  story: The Event names only the volume and the key, and the Secret cannot be read.
  complete: false
  expect: {<<: *missing, rule: workloads.key-missing, says: [Secret web-tls has no key tls.crt], fix: [--from-file=tls.crt=FILE, patch secret web-tls]}
  objects: [*creating, {<<: *no-secret, message: 'MountVolume.SetUp failed for volume "tls" : references non-existent secret key: tls.crt'}]

configmap-missing:
  <<: *ask
  story: A variable's ConfigMap is misspelt. The optional one may be absent.
  expect: {<<: *missing, cause: ConfigMap/shop/web-env, says: [does not exist, "Did you mean web-envs?"], fix: [edit deployment web], also: []}
  objects:
    - <<: *pod
      spec: *with-env
      status: {phase: Pending, containerStatuses: [{name: app, state: {waiting: {reason: CreateContainerConfigError, message: configmap "web-env" not found}}}]}
    - {apiVersion: v1, kind: ConfigMap, metadata: {name: web-envs, namespace: shop}}

configmap-key-missing:
  <<: *ask
  story: The key is spelt another way.
  expect: {verdict: failing, rule: workloads.key-missing, cause: ConfigMap/shop/web-env, says: [no key log_level, "Did you mean LOG_LEVEL?"]}
  objects:
    - <<: *pod
      spec: *with-env
      status:
        phase: Pending
        containerStatuses: [{name: app, state: {waiting: {reason: CreateContainerConfigError, message: "couldn't find key log_level in ConfigMap shop/web-env"}}}]
    - {apiVersion: v1, kind: ConfigMap, metadata: {name: web-env, namespace: shop}, data: {LOG_LEVEL: info}}

volume-attached-elsewhere:
  <<: *ask
  story: The old Pod holds the volume on another node. The newer Event only says that time ran out.
  expect: {<<: *failing, rule: workloads.volume-in-use, says: [Multi-Attach, web-77aa-k1p], fix: [Recreate]}
  objects:
    - *plain
    - {<<: *event, reason: FailedMount, message: "Unable to attach or mount volumes: unmounted volumes=[data]: timed out waiting for the condition"}
    - <<: *event
      metadata: {name: second, namespace: shop}
      lastTimestamp: "2026-01-01T11:31:00Z"
      reason: FailedAttachVolume
      message: Multi-Attach error for volume "pvc-41c2" Volume is already used by pod(s) web-77aa-k1p

csi-driver-missing:
  <<: *ask
  story: The node has no plugin for the volume.
  expect: {<<: *failing, rule: workloads.mount-fails, says: [volume vault, secrets-store.csi.k8s.io is not running]}
  objects:
    - *plain
    - {<<: *no-secret, message: 'MountVolume.SetUp failed for volume "vault" : kubernetes.io/csi: mounter.SetUpAt failed to get CSI client: driver name secrets-store.csi.k8s.io not found in the list of registered CSI drivers'}

nfs-refuses:
  <<: *ask
  story: The NFS server does not export to this node.
  expect: {<<: *failing, rule: workloads.mount-fails, says: ["cannot mount volume media: mount.nfs: access denied"]}
  objects:
    - *plain
    - {<<: *no-secret, message: "MountVolume.SetUp failed for volume \"media\" : mount failed: exit status 32\nMounting command: mount\nOutput: mount.nfs: access denied by server while mounting nas:/media"}

no-ip-addresses:
  <<: *ask
  story: The network plugin has run out of addresses.
  expect: {<<: *failing, rule: workloads.sandbox-fails, says: [node-1, network, no IP addresses available]}
  objects:
    - *plain
    - {<<: *event, reason: FailedCreatePodSandBox, message: 'Failed to create pod sandbox: rpc error: code = Unknown desc = failed to setup network for sandbox "9f2c": plugin type="bridge" failed (add): no IP addresses available in range set'}

creating-for-too-long:
  <<: *ask
  story: No rule knows this Event.
  expect: {<<: *failing, rule: workloads.not-ready, says: [30 minutes, ContainerCreating, device is busy]}
  objects: [*plain, {<<: *event, reason: FailedPrepareDynamicResources, message: device is busy}]

just-starting:
  <<: *ask
  story: The Pod is twenty seconds old, and its mount has since succeeded.
  now: "2026-01-01T11:30:20Z"
  expect: {<<: *failing, verdict: progressing, rule: workloads.in-progress, says: [starting]}
  objects:
    - *plain
    - {<<: *event, lastTimestamp: "2026-01-01T11:30:01Z", reason: FailedMount, message: failed to sync configmap cache}
    - {<<: *event, metadata: {name: second, namespace: shop}, lastTimestamp: "2026-01-01T11:30:03Z", type: Normal, reason: Pulling, message: Pulling image}

evicted-for-memory:
  <<: *ask
  story: The node ran short, and this Pod had requested nothing.
  expect: {<<: *failing, rule: workloads.evicted, says: [evicted, node-1, low on memory], fix: [requests.memory]}
  objects: [{<<: *plain, status: {phase: Failed, reason: Evicted, message: "The node was low on resource: memory. Threshold quantity: 100Mi, available: 12Mi."}}]

evicted-for-disk:
  <<: *ask
  story: The Pod wrote more than its own limit.
  expect: {<<: *failing, rule: workloads.evicted, says: [ephemeral, 1Gi], fix: [ephemeral-storage limit]}
  objects: [{<<: *plain, status: {phase: Failed, reason: Evicted, message: Pod ephemeral local storage usage exceeds the total limit of containers 1Gi.}}]

node-not-ready:
  <<: *ask
  story: The node went silent, and the Pod's container status is frozen.
  channel: [shop]
  expect: {verdict: failing, rule: workloads.node-not-ready, cause: Node//node-1, says: [NotReady for 20 minutes], fix: [Warning]}
  objects:
    - &frozen {<<: *plain, status: {phase: Running, conditions: [{type: Ready, status: "False"}], containerStatuses: [{name: app, ready: true, state: {running: {}}}]}}
    - apiVersion: v1
      kind: Node
      metadata: {name: node-1}
      status: {conditions: [{type: Ready, status: Unknown, message: Kubelet stopped posting node status., lastTransitionTime: "2026-01-01T11:40:00Z"}]}

node-not-ready-unread:
  <<: *ask
  story: Nodes cannot be read, but an Event tells.
  complete: false
  expect: {verdict: failing, rule: workloads.node-not-ready, cause: Node//node-1, says: [NotReady]}
  objects: [*frozen, {<<: *event, reason: NodeNotReady, message: Node is not ready}]

held-by-finalizer:
  <<: *ask
  story: A finalizer's controller is gone.
  expect: {<<: *failing, rule: workloads.stuck-terminating, says: [60 minutes, example.com/drain], fix: [Warning], also: []}
  objects: [{<<: *frozen, metadata: {name: web-5d9c-x2v, namespace: shop, deletionTimestamp: "2026-01-01T11:00:00Z", finalizers: [example.com/drain]}}]

kubelet-cannot-stop-it:
  <<: *ask
  story: The runtime hangs.
  expect: {<<: *failing, rule: workloads.stuck-terminating, says: [node-1 has not confirmed], fix: [--force, Warning]}
  objects: [&deleted {<<: *frozen, metadata: {name: web-5d9c-x2v, namespace: shop, deletionTimestamp: "2026-01-01T11:00:00Z"}}]

terminating-in-time:
  <<: *ask
  story: The grace period is still running.
  now: "2026-01-01T10:59:50Z"
  expect: {<<: *failing, verdict: progressing, rule: workloads.in-progress, says: [deleting]}
  objects: [*deleted]

missing-secret-read-for-two-keys:
  <<: *ask
  story: A Secret that held only the first key would leave the Pod failing on the second.
  expect: {<<: *missing, cause: Secret/shop/login, says: [does not exist], fix: [--from-file=user=, --from-file=password=]}
  objects:
    - <<: *frozen
      spec:
        nodeName: node-1
        containers:
          - name: app
            env:
              - {name: DB_USER, valueFrom: {secretKeyRef: {name: login, key: user}}}
              - {name: DB_PASSWORD, valueFrom: {secretKeyRef: {name: login, key: password}}}
      status: {phase: Pending}
