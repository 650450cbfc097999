objects:
- apiVersion: v1
  kind: Secret
  type: helm.sh/release.v1
  metadata: {name: sh.helm.release.v1.web.v1, namespace: shop, labels: {owner: helm, name: web}}
  release: {name: web, version: 1, info: {status: deployed}, objects: [{apiVersion: v1, kind: ConfigMap, metadata: {name: theme}}]}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: theme, namespace: shop}}
subject: {apiVersion: helm.sh/v1, kind: Release, metadata: {name: web, namespace: shop}}
reference: ConfigMap/shop/theme
error: {release: {info: {status: failed, description: 'Upgrade "web" failed: MESSAGE'}}}
skip:
  controller-down: Helm has no controller.
  stale-generation: A release has no spec to change.
  stuck-finalizer: A release is no object, and has no finalizer.
  paused: Nothing runs that could be paused.
