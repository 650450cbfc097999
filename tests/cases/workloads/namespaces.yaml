.parts:
  - &namespace
    apiVersion: v1
    kind: Namespace
    metadata: {name: shop, deletionTimestamp: "2026-01-01T10:00:00Z"}
    status:
      phase: Terminating
      conditions:
        - {type: NamespaceContentRemaining, status: "True", message: "Some resources are remaining: configmaps. has 1 resource instances"}
        - {type: NamespaceFinalizersRemaining, status: "True", message: "Some content in the namespace has finalizers remaining: backup.example/keep in 1 resource instances"}

namespace-held-by-a-finalizer:
  ask: namespace shop
  story: A team asks about its own namespace.
  channel: [shop]
  expect:
    verdict: failing
    rule: workloads.namespace-held
    cause: ConfigMap/shop/settings
    says: [terminating for 2 hours, backup.example/keep]
    fix: [skips its clean-up, '"finalizers":null']
    since: "2026-01-01T10:00:00Z"
  objects:
    - *namespace
    - {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: shop, finalizers: [backup.example/keep]}}
