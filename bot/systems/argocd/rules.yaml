The project:
  argocd.project-missing:
    means: Its AppProject does not exist. That also keeps an Application from being deleted
    check: Run `kubectl get appprojects` in Argo CD's namespace
    fix: Correct `spec.project`, or create the project.
  argocd.not-permitted:
    means: The project does not permit its repository, its destination, or a kind that it deploys
    check: Read `sourceRepos`, `destinations` and the whitelists of the project
    fix: Have the project's owners permit it, and sync again.
  argocd.cluster-unknown:
    means: Its destination is a cluster that Argo CD does not know
    check: Run `argocd cluster list`
    fix: Register the cluster, or correct `spec.destination`.
  argocd.sync-window:
    means: A sync window of the project holds its changes back. The verdict is `paused`
    check: Read `spec.syncWindows` of the project
    fix: Wait for the window.
The sync:
  argocd.syncing:
    means: A sync is due or under way. After 30 minutes it counts as stuck
    check: Read `status.operationState.message`
    fix: Wait, or terminate the sync.
  argocd.sync-superseded:
    means: A sync that cannot end is of an old commit, and blocks the newer one
    check: Compare `status.operationState.syncResult.revision` with `status.sync.revision`
    fix: Terminate the sync.
  argocd.not-retried:
    means: The cause of the last failure is gone, but auto-sync never tries the same revision again
    check: Compare the sync's message with the object that it names
    fix: Sync it again.
  argocd.too-large:
    means: An object, usually a CRD, is too large for a client-side apply
    check: "Look for `metadata.annotations: Too long` in the sync's message"
    fix: Add the sync option ServerSideApply=true.
OutOfSync with no error:
  argocd.manual-sync:
    means: Auto-sync is off, and changes wait. The verdict is `paused`
    check: Run `argocd app diff NAME`
    fix: Sync it.
  argocd.needs-pruning:
    means: An object is no longer in the source, and has not been deleted
    check: Look for `requiresPruning` in `status.resources`
    fix: Sync with pruning, or put the object back.
  argocd.source-empty:
    means: The source holds no manifest, and auto-sync refuses to delete everything
    check: Look at the path in the repository
    fix: Put the manifests back, or correct the path.
  argocd.drifted:
    means: An object was edited or deleted in the cluster, and self-heal is off
    check: Run `argocd app diff NAME`
    fix: Sync it, or put the edit into the source.
  argocd.fight:
    means: Self-heal and another writer, such as an autoscaler, keep undoing each other
    check: Read `autoHealAttemptsCount` in `status.operationState`
    fix: Take the field out of the source, or list it in `ignoreDifferences`.
Others:
  argocd.generator-key-missing:
    means: An ApplicationSet's template reads a key that one entry lacks, which stops all its updates
    check: Read its condition ErrorOccurred
    fix: Add the key to that entry.
  argocd.unhealthy:
    means: Argo CD does not call it Healthy, and none of the resources that kubewhy can read says why
    check: Run `argocd app get NAME`
    fix: Look at the resource that it marks.
  argocd.unrecognised:
    means: It reports an error that no rule knows
    check: Read its conditions and `status.operationState`
    fix: Mend what the message reports.
