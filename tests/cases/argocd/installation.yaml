# Argo CD's own parts.
empty-configmap-deleted:
  ask: pod argocd-repo-server-0 -n argocd
  story: A ConfigMap that is installed empty was deleted. It needs no key, but it needs Argo CD's label.
  expect:
    verdict: failing
    rule: workloads.config-missing
    cause: ConfigMap/argocd/argocd-tls-certs-cm
    says: [does not exist]
    fix: [empty, '"app.kubernetes.io/part-of":"argocd"']
    omits: [KEY=FILE]
  objects:
    - apiVersion: v1
      kind: Pod
      metadata: {name: argocd-repo-server-0, namespace: argocd}
      spec:
        nodeName: node-1
        containers: [{name: server, image: argocd, volumeMounts: [{name: tls-certs, mountPath: /app/config/tls}]}]
        volumes: [{name: tls-certs, configMap: {name: argocd-tls-certs-cm}}]
      status: {phase: Pending, containerStatuses: [{name: server, state: {waiting: {reason: ContainerCreating}}}]}
    - apiVersion: v1
      kind: Event
      metadata: {name: mount, namespace: argocd}
      involvedObject: {apiVersion: v1, kind: Pod, name: argocd-repo-server-0, namespace: argocd}
      type: Warning
      reason: FailedMount
      message: 'MountVolume.SetUp failed for volume "tls-certs" : configmap "argocd-tls-certs-cm" not found'
