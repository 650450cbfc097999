Helm release:
  also: [helm]
  means: One installation of a chart. Helm keeps each revision in a Secret, and looks at the cluster only while it runs
  rules: [helm.failed, helm.pending]
pending-upgrade:
  also: [pending-install, pending-rollback, another operation is in progress]
  means: Helm has begun a revision and not ended it. If helm was interrupted, the release stays locked until a rollback
  rules: [helm.pending]
