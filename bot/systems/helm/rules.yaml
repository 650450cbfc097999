A release:
  helm.failed:
    means: The latest revision failed for a reason that no rule knows, or the release is being uninstalled
    check: Run `helm history NAME`
    fix: Mend what the description reports, and upgrade again.
  helm.recovered:
    means: Helm gave up waiting, and all that it deployed has become healthy since
    check: Compare `helm history NAME` with `kubectl get pods`
    fix: Apply the same revision again with helm rollback.
  helm.pending:
    means: The latest revision is pending. If helm was interrupted it stays so, and every further upgrade is refused
    check: Run `helm list --pending`
    fix: Roll back to the last deployed revision.
  helm.records-unread:
    means: What the release deployed is well, but its own status is in Secrets that kubewhy has not read. The verdict is `unknown`
    check: Run `helm history NAME`
    fix: Add the namespace to the chart's `rbac.secretNamespaces`.
