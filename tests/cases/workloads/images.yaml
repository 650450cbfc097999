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
.backing-off: &backing-off
  <<: *pod
  spec: *spec
  status:
    phase: Pending
    containerStatuses: [{name: app, state: {waiting: {reason: ImagePullBackOff, message: 'Back-off pulling image "registry.example/shop/web:1.4"'}}}]
.failing: &failing {verdict: failing, cause: Pod/shop/web-5d9c-x2v}
.unauthorized: &unauthorized
  <<: *event
  reason: Failed
  message: 'Failed to pull image "registry.example/shop/web:1.4": failed to resolve reference "registry.example/shop/web:1.4": failed to authorize: failed to fetch anonymous token: unexpected status: 401 Unauthorized'
.with-login: &with-login {<<: *backing-off, spec: {<<: *spec, imagePullSecrets: [{name: regcred}]}}
.no-tag: &no-tag
  <<: *event
  reason: Failed
  message: 'Failed to pull image "registry.example/shop/web:1.4": rpc error: code = NotFound desc = failed to resolve reference "registry.example/shop/web:1.4": registry.example/shop/web:1.4: not found'

image-tag-missing:
  <<: *ask
  story: The tag was never pushed. The pull secret is missing too, but the registry did not ask for one.
  expect: {<<: *failing, rule: source.not-found, says: [cannot pull, "1.4"], fix: [patch deployment web, '{"name":"app","image":"IMAGE"}']}
  objects: [*with-login, *no-tag]

image-needs-login:
  <<: *ask
  story: The registry is private, and the Pod has no pull secret.
  expect: {<<: *failing, rule: source.login, says: [cannot pull, registry.example], fix: [--docker-server=registry.example]}
  objects: [*backing-off, *unauthorized]

pull-secret-misspelt:
  <<: *ask
  story: The pull secret has another name.
  expect: {verdict: failing, rule: workloads.pull-secret-missing, cause: Secret/shop/regcred, says: [does not exist, "Did you mean reg-cred?"], fix: [create secret docker-registry regcred]}
  objects: [*with-login, *unauthorized, {apiVersion: v1, kind: Secret, metadata: {name: reg-cred, namespace: shop}}]

pull-secret-missing-unread:
  <<: *ask
  story: Secrets cannot be read, but the kubelet says that it found none.
  complete: false
  expect: {verdict: failing, rule: workloads.pull-secret-missing, cause: Secret/shop/regcred, says: [regcred]}
  objects:
    - *with-login
    - *unauthorized
    - {<<: *event, metadata: {name: second, namespace: shop}, reason: FailedToRetrieveImagePullSecret, message: Unable to retrieve some image pull secrets (regcred); attempting to pull the image may not succeed.}

image-registry-unknown:
  <<: *ask
  story: A newer kubelet keeps the reason in the status, so no Event is needed.
  expect: {<<: *failing, rule: network.dns, says: [cannot pull, registry.example]}
  objects:
    - <<: *backing-off
      status:
        phase: Pending
        containerStatuses:
          - name: app
            state: {waiting: {reason: ImagePullBackOff, message: 'Back-off pulling image "registry.example/shop/web:1.4": ErrImagePull: failed to do request: dial tcp: lookup registry.example on 10.0.0.2:53: no such host'}}

image-reason-expired:
  <<: *ask
  story: The Event with the reason is gone.
  expect: {<<: *failing, rule: workloads.image-pull, says: ["cannot pull image registry.example/shop/web:1.4."]}
  objects: [*backing-off]

image-for-other-platform:
  <<: *ask
  story: The image's index has nothing for the node.
  expect: {<<: *failing, rule: workloads.image-wrong-platform, says: [pull, platform]}
  objects: [*backing-off, {<<: *no-tag, message: 'Failed to pull image "registry.example/shop/web:1.4": no match for platform in manifest: not found'}]

image-name-invalid:
  <<: *ask
  story: A variable in the image's name was never expanded.
  expect: {<<: *failing, rule: workloads.image-name-invalid, says: ["web:${TAG}", invalid]}
  objects:
    - <<: *pod
      spec: {<<: *spec, containers: [{name: app, image: "web:${TAG}"}]}
      status: {phase: Pending, containerStatuses: [{name: app, state: {waiting: {reason: InvalidImageName}}}]}

image-never-pulled:
  <<: *ask
  story: The policy forbids pulling, and the node lacks the image.
  expect: {<<: *failing, rule: workloads.image-pull, says: [imagePullPolicy is Never]}
  objects: [{<<: *backing-off, status: {phase: Pending, containerStatuses: [{name: app, state: {waiting: {reason: ErrImageNeverPull}}}]}}]

image-does-not-fit-on-disk:
  <<: *ask
  story: The registry answers, but the node cannot unpack the image.
  expect: {<<: *failing, rule: workloads.image-pull, says: [disk of node node-1 is full], fix: [describe node node-1]}
  objects:
    - *backing-off
    - {<<: *event, reason: Failed, message: 'Failed to pull image "registry.example/shop/web:1.4": failed to extract layer sha256:9f: write /var/lib/containerd/x.so: no space left on device: unknown'}
