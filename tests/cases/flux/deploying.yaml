.parts:
  - &ready {type: Ready, status: "True", reason: Succeeded}
  - &fails {type: Ready, status: "False", lastTransitionTime: "2026-01-01T11:59:00Z"}
  - &git
    apiVersion: source.toolkit.fluxcd.io/v1
    kind: GitRepository
    metadata: {name: fleet, namespace: shop}
    spec: &git-spec {url: "https://git.example/fleet.git", ref: {branch: main}}
    status: {conditions: [*ready], artifact: &artifact {revision: "main@sha1:bbbbbbbbbbbb", lastUpdateTime: "2026-01-01T11:00:00Z"}}
  - &spec {path: ./apps/web, sourceRef: {kind: GitRepository, name: fleet}}
  - &applied {lastAppliedRevision: "main@sha1:aaaaaaaaaaaa", inventory: {entries: [{id: shop_web_apps_Deployment, v: v1}]}}
  - &ks
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {name: web, namespace: shop}
    spec: *spec
    status: {<<: *applied, conditions: [*ready]}
  - &web-spec {replicas: 1, selector: {matchLabels: {app: web}}, template: {spec: {containers: [{name: web, image: "r.example/web:1.0"}]}}}
  - &web
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: shop}
    spec: *web-spec
    status: {replicas: 1, readyReplicas: 1, availableReplicas: 1}
  - &event {apiVersion: v1, kind: Event, metadata: {name: web.1, namespace: shop}, involvedObject: {kind: Kustomization, name: web}, type: Warning, lastTimestamp: "2026-01-01T11:58:00Z"}
  - &waits {conditions: [{<<: *fails, reason: DependencyNotReady, message: dependency is not ready}]}
  - &charts {<<: *git, kind: HelmRepository, spec: {url: "https://charts.example"}}
  - &hr-spec {chart: {spec: {chart: web, version: 2.0.0, sourceRef: {kind: HelmRepository, name: fleet}}}, values: {image: {tag: "1.1"}, level: INFO, password: fake-Lark-58}}
  - &released {inventory: {entries: [{id: shop_web_apps_Deployment, v: v1}]}, lastAttemptedRevision: 2.0.0, history: [{status: deployed, chartVersion: 1.0.0}]}
  - &hr {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: web, namespace: shop}, spec: *hr-spec, status: {<<: *released, conditions: [*ready]}}
  - &stalled {type: Stalled, status: "True", reason: RetriesExceeded}
  - &timeout "Helm upgrade failed for release shop/web with chart web@2.0.0: timeout waiting for: [Deployment/shop/web status: 'InProgress']"

healthy:
  ask: ks web -n shop
  story: All is well.
  expect: {verdict: healthy}
  objects: [*ks, *git, *web]

green-on-a-failing-source:
  ask: ks web -n shop
  story: The token expired a day ago. Retries keep moving Ready's time.
  expect: {verdict: failing, rule: source.login, cause: Secret/shop/git, says: [rejects], impact: stale, since: "2025-12-31T12:00:00Z", fix: [password=FILE, requestedAt]}
  objects:
    - [*ks, *web, {apiVersion: v1, kind: Secret, metadata: {name: git, namespace: shop}, stringData: {password: fake-Wren-20}}]
    - <<: *git
      spec: {<<: *git-spec, secretRef: {name: git}}
      status:
        artifact: *artifact
        conditions: [{<<: *fails, message: authentication required}, {type: FetchFailed, status: "True", lastTransitionTime: "2025-12-31T12:00:00Z"}]

green-on-a-suspended-source:
  ask: ks web -n shop
  story: Both say Ready.
  expect: {verdict: paused, rule: generic.paused, cause: GitRepository/shop/fleet, says: [stay Ready]}
  objects: [*ks, *web, {<<: *git, spec: {<<: *git-spec, suspend: true}}]

source-of-another-kind:
  ask: ks web -n shop
  story: The source became an OCIRepository.
  expect: {verdict: failing, rule: flux.source-missing, cause: Kustomization/shop/web, says: [is an OCIRepository]}
  objects: [*ks, *web, {<<: *git, kind: OCIRepository}]

unverified:
  ask: gitrepo fleet -n shop
  story: The commit is not signed.
  expect: {verdict: failing, rule: flux.unverified, cause: GitRepository/shop/fleet, says: [signature]}
  objects: [{<<: *git, status: {conditions: [{<<: *fails, reason: VerificationError, message: no signature found}]}}]

path-moved:
  ask: ks web -n shop
  story: A commit moved the folder.
  expect: {verdict: failing, rule: manifests.path-missing, cause: Kustomization/shop/web, says: [folder apps/web], impact: stale, changed: [main@aaaaaaa to main@bbbbbbb]}
  objects:
    - [*git, *web]
    - {<<: *ks, status: {<<: *applied, conditions: [{<<: *fails, reason: ArtifactFailed, message: "kustomization path not found: stat /tmp/kustomization-12/apps/web: no such file or directory"}]}}

file-missing:
  ask: ks web -n shop
  story: The innermost error names the file.
  expect: {verdict: failing, rule: manifests.file-missing, cause: Kustomization/shop/web, says: [base/pdb.yaml], fix: ["https://git.example/fleet.git (main, apps/web)"]}
  objects:
    - [*git, *web]
    - <<: *ks
      status:
        conditions:
          - <<: *fails
            message: "kustomize build failed: open /tmp/kustomization-12/base: no such file or directory: lstat /tmp/kustomization-12/base/pdb.yaml: no such file or directory"

patch-without-target:
  ask: ks web -n shop
  story: The base renamed what an overlay patches.
  expect: {verdict: failing, rule: manifests.build-failed, cause: Kustomization/shop/web, says: [Deployment site]}
  objects: [*git, {<<: *ks, status: {conditions: [{<<: *fails, message: "kustomize build failed: no matches for Id Deployment.v1.apps/site.[noNs]"}]}}]

dependency-of-another-kind:
  ask: ks web -n shop
  story: It waits for a HelmRelease.
  expect: {verdict: failing, rule: flux.dependency-missing, cause: Kustomization/shop/web, says: [which is a HelmRelease], impact: never-ran}
  objects: [*git, {<<: *hr, metadata: {name: db, namespace: shop}}, {<<: *ks, spec: {<<: *spec, dependsOn: [{name: db}]}, status: *waits}]

dependency-cycle:
  ask: ks web -n shop
  story: Two wait for each other.
  expect: {verdict: failing, rule: flux.dependency-cycle, cause: Kustomization/shop/web, says: [web → db → web]}
  objects:
    - [*git, {<<: *ks, spec: {<<: *spec, dependsOn: [{name: db}]}, status: *waits}]
    - {<<: *ks, metadata: {name: db, namespace: shop}, spec: {<<: *spec, dependsOn: [{name: web}]}, status: *waits}

dependency-under-way:
  ask: ks web -n shop
  story: What it waits for is being applied.
  expect: {verdict: progressing, rule: flux.in-progress, cause: Kustomization/shop/db, says: [in progress]}
  objects:
    - [*git, {<<: *ks, spec: {<<: *spec, dependsOn: [{name: db}]}, status: *waits}]
    - {<<: *ks, metadata: {name: db, namespace: shop}, status: {conditions: [{type: Ready, status: Unknown}]}}

variable-unset:
  ask: ks web -n shop
  story: A manifest misspells a variable.
  expect: {verdict: failing, rule: flux.variable-unset, cause: Kustomization/shop/web, says: [REGOIN, Did you mean REGION]}
  objects:
    - *git
    - <<: *ks
      spec: {<<: *spec, postBuild: {substitute: {REGION: eu}}}
      status: {conditions: [{<<: *fails, message: 'post build failed for ''web'': variable not set (strict mode): "REGOIN"'}]}

key-under-the-wrong-name:
  ask: ks web -n shop
  story: Flux skips a key that does not end in .agekey.
  expect: {verdict: failing, rule: flux.undecrypted, cause: Secret/shop/sops, says: [has only keys.txt], never: [fake-Kite-key]}
  objects:
    - [*git, {apiVersion: v1, kind: Secret, metadata: {name: sops, namespace: shop}, stringData: {keys.txt: fake-Kite-key}}]
    - {<<: *ks, spec: {<<: *spec, decryption: {secretRef: {name: sops}}}, status: {conditions: [{<<: *fails, message: "decryption failed for 'db': failed to load age identities"}]}}

retry-hides-the-health-check:
  ask: ks web -n shop
  story: Ready is Unknown during each retry. The check names a Deployment that does not exist.
  expect: {verdict: failing, rule: flux.health-check-failed, cause: Deployment/shop/webb, says: [Did you mean web], since: "2026-01-01T10:00:00Z"}
  objects:
    - [*git, *web, {<<: *event, reason: HealthCheckFailed, message: "health check failed after 5m: timeout waiting for: [Deployment/shop/webb status: 'NotFound']"}]
    - <<: *ks
      spec: {<<: *spec, healthChecks: [{kind: Deployment, name: webb, namespace: shop}]}
      status: {conditions: [{type: Ready, status: Unknown}], history: [{lastReconciledStatus: HealthCheckFailed, firstReconciled: "2026-01-01T10:00:00Z"}]}

two-owners:
  ask: ks web -n shop
  story: Both are Ready, and set the Deployment back in turn.
  expect: {verdict: failing, rule: manifests.two-owners, cause: Deployment/shop/web, says: [Kustomization old], fix: [apps/old]}
  objects:
    - [*ks, *git, *web, {<<: *event, type: Normal, reason: Progressing, count: 5, message: Deployment/shop/web configured}]
    - {<<: *ks, metadata: {name: old, namespace: shop}, spec: {<<: *spec, path: ./apps/old}}

unrecognised:
  ask: ks web -n shop
  story: The controller says something new.
  expect: {verdict: failing, rule: flux.unrecognised, cause: Kustomization/shop/web, says: [the plugin is off]}
  objects: [*git, {<<: *ks, status: {conditions: [{<<: *fails, message: the plugin is off}]}}]

schema-refuses-a-value:
  ask: hr web -n shop
  story: The new chart wants the level in lower case.
  expect: {verdict: failing, rule: chart.value-invalid, cause: HelmRelease/shop/web, says: [level], changed: [1.0.0 to 2.0.0], never: [fake-Lark-58]}
  objects:
    - [*charts, *web]
    - <<: *hr
      status:
        <<: *released
        conditions: [{<<: *fails, reason: UpgradeFailed, message: "values don't meet the specifications of the schema(s) in the following chart(s):\nweb:\n- at '/level': value must be one of 'debug', 'info'"}]

chart-does-not-render:
  ask: hr web -n shop
  story: The new chart is broken, so the way back comes first.
  expect: {verdict: failing, rule: chart.template-error, cause: HelmRelease/shop/web, says: [a.yaml], fix: [Go back to chart version 1.0.0]}
  objects: [*charts, *web, {<<: *hr, status: {<<: *released, conditions: [{<<: *fails, message: 'parse error at (web/templates/a.yaml:1): function "foo" not defined'}]}}]

not-owned:
  ask: hr web -n shop
  story: The ConfigMap was made by hand.
  expect: {verdict: failing, rule: chart.not-owned, cause: ConfigMap/shop/theme, says: [belongs to no release], fix: [release-name]}
  objects:
    - [*charts, {apiVersion: v1, kind: ConfigMap, metadata: {name: theme, namespace: shop}}]
    - <<: *hr
      status:
        conditions:
          - <<: *fails
            message: >-
              ConfigMap "theme" in namespace "shop" exists and cannot be imported into the current release: invalid
              ownership metadata; annotation validation error: missing key "meta.helm.sh/release-name": must be set to "web"

given-up:
  ask: hr web -n shop
  story: The Pods became ready after Helm stopped waiting.
  expect: {verdict: failing, rule: flux.given-up, cause: HelmRelease/shop/web, says: [healthy now], fix: [resetAt], impact: none}
  objects: [*charts, *web, {<<: *hr, status: {<<: *released, conditions: [*stalled, {<<: *fails, reason: UpgradeFailed, message: *timeout}]}}]

rolled-back:
  ask: hr web -n shop
  story: Ready names only the rollback, and the Pods that failed are gone.
  expect: {verdict: failing, rule: manifests.rolled-back, cause: Deployment/shop/web, says: [no tag 1.1], fix: [image.tag back to 1.0], impact: stale}
  objects:
    - [*charts, *web]
    - <<: *hr
      status:
        <<: *released
        conditions:
          - *stalled
          - {<<: *fails, reason: RollbackSucceeded}
          - {type: Remediated, status: "True"}
          - {type: Released, status: "False", reason: UpgradeFailed, message: *timeout}
    - &set
      apiVersion: apps/v1
      kind: ReplicaSet
      metadata: &set-meta
        name: web-good
        namespace: shop
        labels: {app: web}
        annotations: {deployment.kubernetes.io/revision: "3"}
        ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: web, controller: true}]
      spec: *web-spec
      status: {replicas: 1, readyReplicas: 1, availableReplicas: 1}
    - <<: *set
      metadata: {<<: *set-meta, name: web-bad, annotations: {deployment.kubernetes.io/revision: "2"}}
      spec: {replicas: 0, template: {spec: {containers: [{name: web, image: "r.example/web:1.1"}]}}}
      status: {}
    - {<<: *event, involvedObject: {kind: Pod, name: web-bad-x}, reason: Failed, message: 'Failed to pull image "r.example/web:1.1": r.example/web:1.1: not found'}

deleted-without-drift-detection:
  ask: hr web -n shop
  story: Someone deleted the Deployment.
  expect: {verdict: failing, rule: manifests.resource-gone, cause: Deployment/shop/web, says: [drift detection is off], fix: [forceAt], impact: degraded}
  objects: [*charts, *hr]

drifted:
  ask: hr web -n shop
  story: Drift detection only warns.
  expect: {verdict: failing, rule: flux.drifted, cause: HelmRelease/shop/web, says: [1 change]}
  objects: [*charts, *web, {<<: *hr, status: {<<: *released, conditions: [*ready, {type: Drifted, status: "True", message: Deployment/shop/web has 1 change}]}}]

account-missing:
  ask: ks web -n shop
  story: The error names one verb on one kind, and the account does not even exist.
  expect: {verdict: failing, rule: rbac.denied, cause: Kustomization/shop/web, says: [ServiceAccount deployer, does not exist], fix: [--clusterrole=admin]}
  objects:
    - *git
    - <<: *ks
      status:
        conditions: [{<<: *fails, message: 'User "system:serviceaccount:shop:deployer" cannot patch resource "services" in API group "" in the namespace "shop"'}]

namespace-unset:
  ask: ks web -n shop
  story: Neither the manifests nor the Kustomization give a namespace.
  expect: {verdict: failing, rule: manifests.build-failed, cause: Kustomization/shop/web, says: [has no namespace], fix: [targetNamespace]}
  objects: [*git, {<<: *ks, status: {conditions: [{<<: *fails, message: "Deployment/web namespace not specified: the server could not find the requested resource"}]}}]

chart-name-wrong:
  ask: hc shop-web -n shop
  story: The error does not name the chart.
  expect: {verdict: failing, rule: source.not-found, cause: HelmChart/shop/shop-web, says: [chart webb does not exist]}
  objects:
    - *charts
    - <<: *git
      kind: HelmChart
      metadata: {name: shop-web, namespace: shop}
      spec: {chart: webb, sourceRef: {kind: HelmRepository, name: fleet}}
      status: {conditions: [{<<: *fails, message: "invalid chart reference: no chart name found"}]}
