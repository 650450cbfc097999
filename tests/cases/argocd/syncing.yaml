.parts:
  - &source {repoURL: "https://git.example/shop.git", path: apps/web, targetRevision: main}
  - &spec
    project: shop
    source: *source
    destination: {server: "https://kubernetes.default.svc", namespace: shop}
    syncPolicy: {automated: {prune: true, selfHeal: true}, syncOptions: [CreateNamespace=true]}
  - &resource {group: apps, version: v1, kind: Deployment, name: web, namespace: shop, status: Synced}
  - &done {phase: Succeeded, finishedAt: "2026-01-01T11:58:00Z", syncResult: {revision: bbb}}
  - &green
    sync: {status: Synced, revision: bbb}
    health: {status: Healthy}
    resources: [*resource]
    history: [{revision: aaa, source: *source, deployedAt: "2026-01-01T09:00:00Z"}]
    operationState: *done
  - &differs {<<: *green, sync: {status: OutOfSync, revision: bbb}, resources: [{<<: *resource, status: OutOfSync}]}
  - &meta {name: web, namespace: argocd}
  - &app {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: *meta, spec: *spec, status: *green}
  - &project {apiVersion: argoproj.io/v1alpha1, kind: AppProject, metadata: {name: shop, namespace: argocd}, spec: {destinations: [{server: "*", namespace: pay}]}}
  - &web {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}, spec: {replicas: 1}, status: {replicas: 1, readyReplicas: 1}}
  - &failed {phase: Failed, startedAt: "2026-01-01T11:30:00Z", message: one or more synchronization tasks completed unsuccessfully}
  - &hook {group: batch, version: v1, kind: Job, name: migrate, namespace: shop, status: Synced, hookType: PreSync}
  - &unknown {<<: *green, sync: {status: Unknown}}
  - &no-ref {<<: *unknown, conditions: [{type: ComparisonError, message: "rpc error: code = Unknown desc = unable to resolve 'v2' to a commit SHA"}]}
  - &set
    apiVersion: argoproj.io/v1alpha1
    kind: ApplicationSet
    metadata: {name: sites, namespace: argocd}
    spec:
      generators: [{list: {elements: [{site: blog, tag: v1, tier: gold}, {site: web, tag: v2}]}}]
      template: {metadata: {name: "{{.site}}"}, spec: {source: {targetRevision: "{{.tag}}"}}}
    status: {conditions: [{type: ResourcesUpToDate, status: "True"}]}

healthy-after-a-revert:
  ask: app web -n argocd
  story: The failed sync was of a commit that has been reverted.
  expect: {verdict: healthy}
  objects: [*web, {<<: *app, status: {<<: *green, operationState: {<<: *failed, syncResult: {revision: old}}}}]

branch-deleted:
  ask: application web -n argocd
  story: Its health is still Healthy, and every resource is marked for pruning.
  expect: {verdict: failing, rule: source.not-found, cause: Application/argocd/web, says: [v2 does not exist], impact: stale, omits: [pruning]}
  objects: [*web, {<<: *app, status: {<<: *no-ref, resources: [{<<: *resource, requiresPruning: true}]}}]

generated-from-a-list:
  ask: appset sites -n argocd
  story: The set is green. An edit of its Application would be undone at once.
  expect: {verdict: failing, rule: source.not-found, cause: Application/argocd/web, says: [v2], fix: [/spec/generators/0/list/elements/1/tag], omits: [stop-gap]}
  objects:
    - [*web, *set]
    - {<<: *app, status: *no-ref, metadata: {<<: *meta, ownerReferences: [{apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, name: sites, controller: true}]}}

generator-key-missing:
  ask: appset sites -n argocd
  story: One element lacks a key.
  expect: {verdict: failing, rule: argocd.generator-key-missing, cause: ApplicationSet/argocd/sites, says: [tier], fix: [elements/1/tier]}
  objects: [{<<: *set, status: {conditions: [{type: ErrorOccurred, status: "True", message: map has no entry for key "tier"}]}}]

value-required:
  ask: app web -n argocd
  story: The error quotes the whole command, with a value that no name gives away as secret.
  expect: {verdict: failing, rule: chart.value-invalid, cause: Application/argocd/web, says: [db.host], fix: [valuesObject], omits: [quiet-otter]}
  objects:
    - *web
    - <<: *app
      status:
        <<: *unknown
        conditions: [{type: ComparisonError, message: "`helm template . --set phrase=quiet-otter` failed exit status 1: Error: execution error at (web/a.yaml:2:3): db.host must be set"}]

repo-server-down:
  ask: app web -n argocd
  story: The refused connection is not the Git host's.
  expect: {verdict: failing, rule: generic.controller-down, cause: Deployment/argocd/argocd-repo-server, says: [scaled to zero]}
  objects:
    - [*web, {<<: *web, metadata: {name: argocd-repo-server, namespace: argocd}, spec: {replicas: 0}, status: {}}]
    - {<<: *app, status: {<<: *unknown, conditions: [{type: ComparisonError, message: "code = Unavailable desc = dial tcp 10.96.0.7:8081: connect: connection refused"}]}}

project-missing:
  ask: app web -n argocd
  story: The project was deleted first, so the finalizer cannot run.
  expect: {verdict: failing, rule: argocd.project-missing, cause: AppProject/argocd/shop, says: [cannot finish deleting]}
  objects:
    - <<: *app
      metadata: {<<: *meta, deletionTimestamp: "2026-01-01T11:59:00Z", finalizers: [resources-finalizer.argocd.argoproj.io]}
      status: {<<: *unknown, conditions: [{type: DeletionError, message: appproject.argoproj.io "shop" not found}]}

destination-not-permitted:
  ask: app web -n argocd
  story: The fix keeps the destination that the project has.
  expect: {verdict: failing, rule: argocd.not-permitted, cause: AppProject/argocd/shop, says: [namespace shop], fix: [/spec/destinations/-]}
  objects: [*project, {<<: *app, status: {<<: *unknown, conditions: [{type: InvalidSpecError, message: do not match any of the allowed destinations in project 'shop'}]}}]

kinds-not-permitted:
  ask: app web -n argocd
  story: Both kinds are permitted at once, and the sync repeats its options.
  expect: {verdict: failing, rule: argocd.not-permitted, cause: AppProject/argocd/shop, says: [Namespace and ClusterRole], fix: [clusterResourceWhitelist, CreateNamespace=true]}
  objects:
    - [*web, *project]
    - {<<: *app, status: {<<: *differs, operationState: {<<: *failed, message: "resource :Namespace is not permitted in project shop; resource rbac.authorization.k8s.io:ClusterRole is not permitted in project shop"}}}

cluster-unknown:
  ask: app web -n argocd
  story: The destination was never registered.
  expect: {verdict: failing, rule: argocd.cluster-unknown, cause: Application/argocd/web, says: [cluster eu]}
  objects: [{<<: *app, spec: {<<: *spec, destination: {name: eu}}, status: {conditions: [{type: InvalidSpecError, message: "there are no clusters with this name: eu"}]}}]

sync-window:
  ask: app web -n argocd
  story: A deny window opened at 11:00.
  expect: {verdict: paused, rule: argocd.sync-window, cause: AppProject/argocd/shop, says: ["15:00"]}
  objects: [*web, {<<: *app, status: *differs}, {<<: *project, spec: {syncWindows: [{kind: deny, schedule: 0 11 * * *, duration: 4h, namespaces: [sh*]}]}}]

sync-due:
  ask: app web -n argocd
  story: The window is for another hour, and a new commit has just been seen.
  expect: {verdict: progressing, rule: argocd.syncing, cause: Application/argocd/web, says: [a sync is due]}
  objects:
    - [*web, {<<: *project, spec: {syncWindows: [{kind: deny, schedule: 0 2 * * *, duration: 4h, namespaces: [shop]}]}}]
    - {<<: *app, status: {<<: *differs, sync: {status: OutOfSync, revision: ccc}}}

hook-gone:
  ask: app web -n argocd
  story: Only the sync's result still names the hook.
  expect: {verdict: failing, rule: manifests.hook-failed, cause: Job/shop/migrate, says: [PreSync, backoff limit], impact: stale, since: "2026-01-01T11:30:00Z"}
  objects: [*web, {<<: *app, status: {<<: *differs, operationState: {<<: *failed, syncResult: {resources: [{<<: *hook, hookPhase: Failed, message: reached the backoff limit}]}}}}]

stuck-on-an-old-commit:
  ask: app web -n argocd
  story: A newer commit waits behind a sync that never ends.
  expect: {verdict: failing, rule: argocd.sync-superseded, cause: Application/argocd/web, says: [blocks the newer bbb], fix: [Terminating]}
  objects: [*web, {<<: *app, status: {<<: *differs, operationState: {phase: Running, startedAt: "2026-01-01T10:00:00Z", message: waiting for a hook, syncResult: {revision: aaa}}}}]

mended-but-not-retried:
  ask: app web -n argocd
  story: The quota has been raised.
  expect: {verdict: failing, rule: argocd.not-retried, cause: Application/argocd/web, says: [has room now], fix: ['"operationState":null']}
  objects:
    - [*web, {apiVersion: v1, kind: ResourceQuota, metadata: {name: team, namespace: shop}, status: {hard: {services: "5"}, used: {services: "1"}}}]
    - {<<: *app, status: {<<: *differs, operationState: {<<: *failed, message: "exceeded quota: team, requested: services=1, used: services=1, limited: services=1"}}}

too-large:
  ask: app web -n argocd
  story: A CRD does not fit into an annotation.
  expect: {verdict: failing, rule: argocd.too-large, cause: Application/argocd/web, says: [pools.db.example], fix: [ServerSideApply=true]}
  objects:
    - *web
    - <<: *app
      status:
        <<: *differs
        operationState: {<<: *failed, syncResult: {resources: [{kind: CustomResourceDefinition, name: pools.db.example, status: SyncFailed, message: "metadata.annotations: Too long"}]}}

manual-sync:
  ask: app web -n argocd
  story: Nobody has pressed the button.
  expect: {verdict: paused, rule: argocd.manual-sync, cause: Application/argocd/web, says: [auto-sync is off]}
  objects: [*web, {<<: *app, spec: {<<: *spec, syncPolicy: {automated: {enabled: false}}}, status: *differs}]

needs-pruning:
  ask: app web -n argocd
  story: The Deployment left the source.
  expect: {verdict: failing, rule: argocd.needs-pruning, cause: Application/argocd/web, says: [Deployment web], fix: [Warning], impact: none}
  objects: [*web, {<<: *app, spec: {<<: *spec, syncPolicy: {automated: {}}}, status: {<<: *differs, resources: [{<<: *resource, status: OutOfSync, requiresPruning: true}]}}]

drifted:
  ask: app web -n argocd
  story: Someone edited the Deployment.
  expect: {verdict: failing, rule: argocd.drifted, cause: Application/argocd/web, says: [selfHeal is off]}
  objects: [*web, {<<: *app, spec: {<<: *spec, syncPolicy: {automated: {}}}, status: *differs}]

fight-while-synced:
  ask: app web -n argocd
  story: It is asked about just after a self-heal, before the autoscaler has answered.
  expect: {verdict: failing, rule: argocd.fight, cause: Application/argocd/web, says: [autoscaler web], fix: [RespectIgnoreDifferences=true]}
  objects:
    - [*web, {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web, namespace: shop}, spec: {scaleTargetRef: {kind: Deployment, name: web}}}]
    - {<<: *app, status: {<<: *green, operationState: {<<: *done, operation: {sync: {autoHealAttemptsCount: 5, resources: [{kind: Deployment, name: web}]}}}}}

degraded-on-another-cluster:
  ask: app web -n argocd
  story: The namesake on this cluster says nothing about it.
  expect: {verdict: failing, rule: argocd.unhealthy, cause: Application/argocd/web, says: [Degraded]}
  objects: [*web, {<<: *app, spec: {<<: *spec, destination: {name: eu, namespace: shop}}, status: {<<: *green, health: {status: Degraded}}}]

unrecognised:
  ask: app web -n argocd
  story: A plugin fails in words of its own.
  expect: {verdict: failing, rule: argocd.unrecognised, cause: Application/argocd/web, says: [the plugin is off]}
  objects: [*web, {<<: *app, status: {<<: *unknown, conditions: [{type: ComparisonError, message: the plugin is off}]}}]

source-empty:
  ask: app web -n argocd
  story: A commit emptied the folder. Pruning would delete the whole application.
  expect: {verdict: failing, rule: argocd.source-empty, cause: Application/argocd/web, says: [no manifest], omits: ['"prune":true']}
  objects:
    - *web
    - <<: *app
      status:
        <<: *differs
        resources: [{<<: *resource, status: OutOfSync, requiresPruning: true}]
        conditions: [{type: SyncError, message: "Skipping sync attempt to bbb: auto-sync will wipe out all resources"}]
