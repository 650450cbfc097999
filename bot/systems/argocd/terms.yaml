Application:
  also: [Argo CD, argocd]
  means: Argo CD compares a source with the cluster, and applies it in a sync. Its health does not cover child Applications
  rules: [argocd.not-permitted, argocd.not-retried, argocd.unhealthy]
OutOfSync:
  means: The cluster differs from the source. With no error, auto-sync or pruning or self-heal is off, or a window is closed
  rules: [argocd.manual-sync, argocd.needs-pruning, argocd.drifted, argocd.fight, argocd.sync-window]
ComparisonError:
  means: Argo CD cannot fetch or render the source. The health that it shows is that of what it deployed earlier
  rules: [source.not-found, source.login, manifests.path-missing, chart.value-invalid]
AppProject:
  also: [sync window]
  means: It limits the repositories, destinations and kinds of its Applications, and when they may sync
  rules: [argocd.project-missing, argocd.not-permitted, argocd.sync-window]
ApplicationSet:
  means: It generates Applications from a template, and overwrites any edit of them
  rules: [argocd.generator-key-missing]
