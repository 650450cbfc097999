Kustomization:
  also: [flux]
  means: Flux builds one folder of a source and applies it, again and again. Without `wait`, Ready only means applied
  rules: [manifests.path-missing, flux.health-check-failed, flux.undecrypted]
HelmRelease:
  means: Flux installs and upgrades a chart. By default it does not retry a failure, and does not notice drift
  rules: [flux.given-up, chart.value-invalid, manifests.rolled-back]
GitRepository:
  also: [OCIRepository, HelmRepository, HelmChart]
  means: A source that Flux downloads. One that fails keeps its last download, so what uses it stays Ready
  rules: [source.login, source.not-found]
DependencyNotReady:
  also: [dependsOn]
  means: It waits for another object of its own kind to be Ready. A cycle reads the same as any other wait
  rules: [flux.dependency-missing, flux.dependency-cycle]
RetriesExceeded:
  also: [Stalled]
  means: Flux has given up on a HelmRelease, even if its Pods recover. Only a change or a reset makes it try again
  rules: [flux.given-up]
