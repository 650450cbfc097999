.healthy: &healthy {conditions: [{type: Installed, status: 'True'}, {type: Healthy, status: 'True'}]}
.db: &db {name: db, namespace: team, creationTimestamp: '2026-01-01T08:00:00Z'}

provider-down-after-a-change:
  ask: instance db -n team
  story: 'The resource is Ready for an old spec, and the provider crashes.'
  channel: [team]
  expect:
    verdict: failing
    rule: workloads.crash-loop
    cause: Pod/crossplane-system/sql-5d-x
    says: [controller manager]
    fix: [DeploymentRuntimeConfig small]
  objects:
    - apiVersion: rds.aws.m.upbound.io/v1beta1
      kind: Instance
      metadata: {name: db, namespace: team, creationTimestamp: '2026-01-01T08:00:00Z', generation: 2}
      spec: {forProvider: {}}
      status: {conditions: [{type: Synced, status: 'True', observedGeneration: 1}, {type: Ready, status: 'True'}]}
    - apiVersion: pkg.crossplane.io/v1
      kind: Provider
      metadata: {name: provider-sql}
      spec: {package: 'xpkg.example.org/contrib/provider-sql:v1.0.0'}
      status: *healthy
    - apiVersion: pkg.crossplane.io/v1
      kind: ProviderRevision
      metadata:
        name: provider-sql-1
        uid: provider-sql-1
        labels: {pkg.crossplane.io/package: provider-sql}
        ownerReferences: [{apiVersion: pkg.crossplane.io/v1, kind: Provider, name: provider-sql}]
      spec: {desiredState: Active, runtimeConfigRef: {name: small}}
      status: *healthy
    - apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata:
        name: instances.rds.aws.m.upbound.io
        ownerReferences:
          - {apiVersion: pkg.crossplane.io/v1, kind: ProviderRevision, name: provider-sql-1, uid: provider-sql-1}
      spec:
        group: rds.aws.m.upbound.io
        scope: Namespaced
        names: {kind: Instance, plural: instances}
        versions: [{name: v1beta1}]
    - apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: sql
        namespace: crossplane-system
        uid: d-sql
        ownerReferences:
          - {apiVersion: pkg.crossplane.io/v1, kind: ProviderRevision, name: provider-sql-1, uid: provider-sql-1, controller: true}
      spec: {replicas: 1, selector: {matchLabels: {pkg.crossplane.io/revision: provider-sql-1}}}
      status: {replicas: 1, updatedReplicas: 1, readyReplicas: 0, availableReplicas: 0}
    - apiVersion: apps/v1
      kind: ReplicaSet
      metadata:
        name: sql-5d
        namespace: crossplane-system
        uid: r-sql
        labels: {pkg.crossplane.io/revision: provider-sql-1}
        ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: sql, uid: d-sql}]
      spec: {replicas: 1, selector: {matchLabels: {pkg.crossplane.io/revision: provider-sql-1}}}
      status: {replicas: 1, readyReplicas: 0}
    - apiVersion: v1
      kind: Pod
      metadata:
        name: sql-5d-x
        namespace: crossplane-system
        labels: {pkg.crossplane.io/revision: provider-sql-1}
        ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: sql-5d, uid: r-sql}]
      spec: {containers: [{name: package-runtime}]}
      status:
        phase: Running
        conditions: [{type: Ready, status: 'False'}]
        containerStatuses:
          - name: package-runtime
            ready: false
            restartCount: 9
            state: {waiting: {reason: CrashLoopBackOff}}
            lastState: {terminated: {exitCode: 1, reason: Error}}
  logs:
    crossplane-system/sql-5d-x/package-runtime.previous.log: |
      panic: cannot create controller manager

provider-scaled-to-zero:
  ask: instance db -n team
  story: 'The resource has no status, because no Pod runs.'
  expect:
    verdict: failing
    rule: crossplane.package-scaled-to-zero
    cause: Deployment/crossplane-system/sql
    says: [scaled to zero]
    fix: [deploymentruntimeconfig.pkg.crossplane.io small]
  objects:
    - {apiVersion: rds.aws.m.upbound.io/v1beta1, kind: Instance, metadata: *db, spec: {forProvider: {}}}
    - apiVersion: pkg.crossplane.io/v1
      kind: Provider
      metadata: {name: provider-sql}
      spec: {package: 'xpkg.example.org/contrib/provider-sql:v1.0.0'}
      status: *healthy
    - apiVersion: pkg.crossplane.io/v1
      kind: ProviderRevision
      metadata:
        name: provider-sql-1
        uid: provider-sql-1
        labels: {pkg.crossplane.io/package: provider-sql}
        ownerReferences: [{apiVersion: pkg.crossplane.io/v1, kind: Provider, name: provider-sql}]
      spec: {desiredState: Active, runtimeConfigRef: {name: small}}
      status: *healthy
    - apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata:
        name: instances.rds.aws.m.upbound.io
        ownerReferences:
          - {apiVersion: pkg.crossplane.io/v1, kind: ProviderRevision, name: provider-sql-1, uid: provider-sql-1}
      spec:
        group: rds.aws.m.upbound.io
        scope: Namespaced
        names: {kind: Instance, plural: instances}
        versions: [{name: v1beta1}]
    - apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: sql
        namespace: crossplane-system
        uid: d-sql
        ownerReferences:
          - {apiVersion: pkg.crossplane.io/v1, kind: ProviderRevision, name: provider-sql-1, uid: provider-sql-1}
      spec: {replicas: 0, selector: {matchLabels: {pkg.crossplane.io/revision: provider-sql-1}}}
      status: {replicas: 0, updatedReplicas: 0, readyReplicas: 0, availableReplicas: 0}

provider-runs-and-ignores-it:
  ask: instance db -n team
  story: The provider looks well.
  expect:
    verdict: failing
    rule: crossplane.not-reconciled
    cause: Instance/team/db
    says: [Provider provider-sql, 4 hours]
  objects:
    - {apiVersion: rds.aws.m.upbound.io/v1beta1, kind: Instance, metadata: *db, spec: {forProvider: {}}}
    - apiVersion: pkg.crossplane.io/v1
      kind: Provider
      metadata: {name: provider-sql}
      spec: {package: 'xpkg.example.org/contrib/provider-sql:v1.0.0'}
      status: *healthy
    - apiVersion: pkg.crossplane.io/v1
      kind: ProviderRevision
      metadata:
        name: provider-sql-1
        uid: provider-sql-1
        labels: {pkg.crossplane.io/package: provider-sql}
        ownerReferences: [{apiVersion: pkg.crossplane.io/v1, kind: Provider, name: provider-sql}]
      spec: {desiredState: Active, runtimeConfigRef: {name: small}}
      status: *healthy
    - apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata:
        name: instances.rds.aws.m.upbound.io
        ownerReferences:
          - {apiVersion: pkg.crossplane.io/v1, kind: ProviderRevision, name: provider-sql-1, uid: provider-sql-1}
      spec:
        group: rds.aws.m.upbound.io
        scope: Namespaced
        names: {kind: Instance, plural: instances}
        versions: [{name: v1beta1}]

provider-awaits-activation:
  ask: provider provider-sql
  story: A provider with no active kind is scaled to zero on purpose.
  expect: {verdict: healthy}
  objects:
    - apiVersion: pkg.crossplane.io/v1
      kind: Provider
      metadata: {name: provider-sql}
      spec: {package: 'xpkg.example.org/contrib/provider-sql:v1.0.0'}
      status: *healthy
    - apiVersion: pkg.crossplane.io/v1
      kind: ProviderRevision
      metadata:
        name: provider-sql-1
        uid: provider-sql-1
        labels: {pkg.crossplane.io/package: provider-sql}
        ownerReferences: [{apiVersion: pkg.crossplane.io/v1, kind: Provider, name: provider-sql}]
      spec: {desiredState: Active}
      status:
        conditions:
          - {type: RevisionHealthy, status: 'True'}
          - {type: RuntimeActive, status: 'False', reason: AwaitingActivation}
    - apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: sql
        namespace: crossplane-system
        uid: d-sql
        ownerReferences:
          - {apiVersion: pkg.crossplane.io/v1, kind: ProviderRevision, name: provider-sql-1, uid: provider-sql-1}
      spec: {replicas: 0, selector: {matchLabels: {pkg.crossplane.io/revision: provider-sql-1}}}
      status: {replicas: 0, updatedReplicas: 0, readyReplicas: 0, availableReplicas: 0}

registry-wants-a-login:
  ask: provider provider-sql
  story: The package is private.
  expect:
    verdict: failing
    rule: source.login
    cause: Provider//provider-sql
    says: [xpkg.example.org]
    fix: [packagePullSecrets]
  objects:
    - apiVersion: pkg.crossplane.io/v1
      kind: Provider
      metadata: {name: provider-sql}
      spec: {package: 'xpkg.example.org/contrib/provider-sql:v1.0.0'}
      status:
        conditions:
          - type: Installed
            status: 'False'
            reason: UnpackingPackage
            message: >-
              cannot unpack package: failed to fetch package digest from remote: GET
              https://xpkg.example.org/v2/contrib/provider-sql/manifests/v1.0.0: UNAUTHORIZED: authentication required

two-packages-one-crd:
  ask: provider provider-sql
  story: Another provider owns the CRD.
  expect:
    verdict: failing
    rule: crossplane.package-conflict
    cause: Provider//provider-sql
    says: [databases.sql.example.org, provider-sql-old-1]
    also: []
  objects:
    - apiVersion: pkg.crossplane.io/v1
      kind: Provider
      metadata: {name: provider-sql}
      spec: {package: 'xpkg.example.org/contrib/provider-sql:v1.0.0'}
      status:
        conditions:
          - {type: Installed, status: 'True'}
          - type: Healthy
            status: 'False'
            reason: UnhealthyPackageRevision
            message: >-
              cannot establish control of object: databases.sql.example.org is already controlled by ProviderRevision
              provider-sql-old-1 (UID 1234)
            lastTransitionTime: '2026-01-01T08:00:00Z'
    - apiVersion: pkg.crossplane.io/v1
      kind: ProviderRevision
      metadata:
        name: provider-sql-1
        uid: provider-sql-1
        labels: {pkg.crossplane.io/package: provider-sql}
        ownerReferences: [{apiVersion: pkg.crossplane.io/v1, kind: Provider, name: provider-sql}]
      spec: {desiredState: Active}
      status:
        conditions:
          - {type: Installed, status: 'True'}
          - type: RevisionHealthy
            status: 'False'
            reason: UnhealthyPackageRevision
            message: >-
              cannot establish control of object: databases.sql.example.org is already controlled by ProviderRevision
              provider-sql-old-1 (UID 1234)
            lastTransitionTime: '2026-01-01T08:00:00Z'

crossplane-too-old:
  ask: provider provider-sql
  story: The package needs v2.
  expect: {verdict: failing, rule: crossplane.version-unsupported, cause: Provider//provider-sql, says: [v1.20.1]}
  objects:
    - apiVersion: pkg.crossplane.io/v1
      kind: Provider
      metadata: {name: provider-sql}
      spec: {package: 'xpkg.example.org/contrib/provider-sql:v1.0.0'}
      status:
        conditions:
          - {type: Installed, status: 'True'}
          - type: Healthy
            status: 'False'
            reason: UnhealthyPackageRevision
            message: 'incompatible Crossplane version: package is not compatible with Crossplane version (v1.20.1)'
            lastTransitionTime: '2026-01-01T08:00:00Z'
    - apiVersion: pkg.crossplane.io/v1
      kind: ProviderRevision
      metadata:
        name: provider-sql-1
        uid: provider-sql-1
        labels: {pkg.crossplane.io/package: provider-sql}
        ownerReferences: [{apiVersion: pkg.crossplane.io/v1, kind: Provider, name: provider-sql}]
      spec: {desiredState: Active}
      status:
        conditions:
          - {type: Installed, status: 'True'}
          - type: RevisionHealthy
            status: 'False'
            reason: UnhealthyPackageRevision
            message: 'incompatible Crossplane version: package is not compatible with Crossplane version (v1.20.1)'
            lastTransitionTime: '2026-01-01T08:00:00Z'

runtime-config-missing:
  ask: provider provider-sql
  story: runtimeConfigRef is misspelt.
  expect:
    verdict: failing
    rule: crossplane.runtime-config-missing
    cause: DeploymentRuntimeConfig//irsa
    says: [does not exist]
  objects:
    - apiVersion: pkg.crossplane.io/v1
      kind: Provider
      metadata: {name: provider-sql}
      spec: {package: 'xpkg.example.org/contrib/provider-sql:v1.0.0'}
      status:
        conditions:
          - {type: Installed, status: 'True'}
          - type: Healthy
            status: 'False'
            reason: UnhealthyPackageRevision
            message: >-
              cannot get referenced deployment runtime config: DeploymentRuntimeConfig.pkg.crossplane.io "irsa" not
              found
            lastTransitionTime: '2026-01-01T08:00:00Z'
    - apiVersion: pkg.crossplane.io/v1
      kind: ProviderRevision
      metadata:
        name: provider-sql-1
        uid: provider-sql-1
        labels: {pkg.crossplane.io/package: provider-sql}
        ownerReferences: [{apiVersion: pkg.crossplane.io/v1, kind: Provider, name: provider-sql}]
      spec: {desiredState: Active, runtimeConfigRef: {name: irsa}}
      status:
        conditions:
          - {type: Installed, status: 'True'}
          - type: RevisionHealthy
            status: 'False'
            reason: UnhealthyPackageRevision
            message: >-
              cannot get referenced deployment runtime config: DeploymentRuntimeConfig.pkg.crossplane.io "irsa" not
              found
            lastTransitionTime: '2026-01-01T08:00:00Z'

manual-activation:
  ask: provider provider-sql
  story: No revision was ever activated.
  expect:
    verdict: failing
    rule: crossplane.package-inactive
    cause: Provider//provider-sql
    says: [Manual, provider-sql-1]
  objects:
    - apiVersion: pkg.crossplane.io/v1
      kind: Provider
      metadata: {name: provider-sql}
      spec: {package: 'xpkg.example.org/contrib/provider-sql:v1.0.0'}
      status:
        currentRevision: provider-sql-1
        conditions: [{type: Installed, status: 'False', reason: InactivePackageRevision}]

unknown-package-error:
  ask: provider provider-sql
  story: An error that no rule knows keeps its words.
  expect:
    verdict: failing
    rule: crossplane.package-unhealthy
    cause: Provider//provider-sql
    says: [not exactly one package meta type]
    also: []
  objects:
    - apiVersion: pkg.crossplane.io/v1
      kind: Provider
      metadata: {name: provider-sql}
      spec: {package: 'xpkg.example.org/contrib/provider-sql:v1.0.0'}
      status:
        conditions:
          - {type: Installed, status: 'True'}
          - type: Healthy
            status: 'False'
            reason: UnhealthyPackageRevision
            message: 'linting package contents failed: not exactly one package meta type'
            lastTransitionTime: '2026-01-01T08:00:00Z'
    - apiVersion: pkg.crossplane.io/v1
      kind: ProviderRevision
      metadata:
        name: provider-sql-1
        uid: provider-sql-1
        labels: {pkg.crossplane.io/package: provider-sql}
        ownerReferences: [{apiVersion: pkg.crossplane.io/v1, kind: Provider, name: provider-sql}]
      spec: {desiredState: Active}
      status:
        conditions:
          - {type: Installed, status: 'True'}
          - type: RevisionHealthy
            status: 'False'
            reason: UnhealthyPackageRevision
            message: 'linting package contents failed: not exactly one package meta type'
            lastTransitionTime: '2026-01-01T08:00:00Z'

just-installed:
  ask: provider provider-sql
  story: The package is still being unpacked.
  expect: {verdict: progressing, rule: crossplane.package-unhealthy, cause: Provider//provider-sql, says: [2 minutes]}
  objects:
    - apiVersion: pkg.crossplane.io/v1
      kind: Provider
      metadata: {name: provider-sql}
      spec: {package: 'xpkg.example.org/contrib/provider-sql:v1.0.0'}
      status:
        conditions:
          - {type: Installed, status: 'False', reason: UnpackingPackage, lastTransitionTime: '2026-01-01T11:58:00Z'}

dependency-missing:
  ask: configuration platform
  story: No published version fits.
  expect:
    verdict: failing
    rule: crossplane.dependency-missing
    cause: Configuration//platform
    says: [provider-sql >=v3.0.0, valid version]
  objects:
    - apiVersion: pkg.crossplane.io/v1
      kind: Configuration
      metadata: {name: platform}
      spec: {package: 'xpkg.example.org/contrib/platform:v1.0.0'}
      status:
        conditions:
          - {type: Installed, status: 'True'}
          - type: Healthy
            status: 'False'
            reason: UnhealthyPackageRevision
            message: >-
              cannot resolve package dependencies: missing dependencies: "xpkg.example.org/contrib/provider-sql"
              (>=v3.0.0)
            lastTransitionTime: '2026-01-01T08:00:00Z'
    - apiVersion: pkg.crossplane.io/v1
      kind: ConfigurationRevision
      metadata:
        name: platform-1
        uid: platform-1
        labels: {pkg.crossplane.io/package: platform}
        ownerReferences: [{apiVersion: pkg.crossplane.io/v1, kind: Configuration, name: platform}]
      spec: {desiredState: Active}
      status:
        conditions:
          - {type: Installed, status: 'True'}
          - type: RevisionHealthy
            status: 'False'
            reason: UnhealthyPackageRevision
            message: >-
              cannot resolve package dependencies: missing dependencies: "xpkg.example.org/contrib/provider-sql"
              (>=v3.0.0)
            lastTransitionTime: '2026-01-01T08:00:00Z'
    - apiVersion: pkg.crossplane.io/v1beta1
      kind: Lock
      metadata: {name: lock}
      status:
        conditions:
          - type: Resolved
            status: 'False'
            reason: DependencyResolutionFailed
            message: >-
              dependency (xpkg.example.org/contrib/provider-sql) does not have a valid version to install: >=v3.0.0

dependency-incompatible:
  ask: configuration platform
  story: The installed provider is too old.
  expect:
    verdict: failing
    rule: crossplane.dependency-incompatible
    cause: Provider//provider-sql
    says: [v1.0.0, '>=v1.2.0']
    fix: ['provider-sql:v1.2.0', Move reporting too]
  objects:
    - apiVersion: pkg.crossplane.io/v1beta1
      kind: Lock
      metadata: {name: lock}
      packages:
        - source: xpkg.example.org/contrib/reporting
          dependencies: [{package: xpkg.example.org/contrib/provider-sql, constraints: v1.0.0}]
    - apiVersion: pkg.crossplane.io/v1
      kind: Configuration
      metadata: {name: platform}
      spec: {package: 'xpkg.example.org/contrib/platform:v1.0.0'}
      status:
        conditions:
          - {type: Installed, status: 'True'}
          - type: Healthy
            status: 'False'
            reason: UnhealthyPackageRevision
            message: >-
              cannot resolve package dependencies: incompatible dependencies: existing package
              xpkg.example.org/contrib/provider-sql@v1.0.0 is incompatible with constraint >=v1.2.0
            lastTransitionTime: '2026-01-01T08:00:00Z'
    - apiVersion: pkg.crossplane.io/v1
      kind: ConfigurationRevision
      metadata:
        name: platform-1
        uid: platform-1
        labels: {pkg.crossplane.io/package: platform}
        ownerReferences: [{apiVersion: pkg.crossplane.io/v1, kind: Configuration, name: platform}]
      spec: {desiredState: Active}
      status:
        conditions:
          - {type: Installed, status: 'True'}
          - type: RevisionHealthy
            status: 'False'
            reason: UnhealthyPackageRevision
            message: >-
              cannot resolve package dependencies: incompatible dependencies: existing package
              xpkg.example.org/contrib/provider-sql@v1.0.0 is incompatible with constraint >=v1.2.0
            lastTransitionTime: '2026-01-01T08:00:00Z'
    - apiVersion: pkg.crossplane.io/v1
      kind: Provider
      metadata: {name: provider-sql}
      spec: {package: 'xpkg.example.org/contrib/provider-sql:v1.0.0'}
      status: *healthy

healthy-configuration-with-crashing-provider:
  ask: configuration platform
  story: A Configuration does not watch its dependencies.
  expect:
    verdict: failing
    rule: workloads.crash-loop
    cause: Pod/crossplane-system/sql-5d-x
    says: [controller manager]
  objects:
    - apiVersion: pkg.crossplane.io/v1
      kind: Configuration
      metadata: {name: platform}
      spec: {package: 'xpkg.example.org/contrib/platform:v1.0.0'}
      status: *healthy
    - apiVersion: pkg.crossplane.io/v1
      kind: ConfigurationRevision
      metadata:
        name: platform-1
        uid: platform-1
        labels: {pkg.crossplane.io/package: platform}
        ownerReferences: [{apiVersion: pkg.crossplane.io/v1, kind: Configuration, name: platform}]
      spec: {desiredState: Active}
      status: *healthy
    - apiVersion: pkg.crossplane.io/v1beta1
      kind: Lock
      metadata: {name: lock}
      packages: [{name: platform-1, dependencies: [{package: xpkg.example.org/contrib/provider-sql}]}]
    - apiVersion: pkg.crossplane.io/v1
      kind: Provider
      metadata: {name: provider-sql}
      spec: {package: 'xpkg.example.org/contrib/provider-sql:v1.0.0'}
      status: *healthy
    - apiVersion: pkg.crossplane.io/v1
      kind: ProviderRevision
      metadata:
        name: provider-sql-1
        uid: provider-sql-1
        labels: {pkg.crossplane.io/package: provider-sql}
        ownerReferences: [{apiVersion: pkg.crossplane.io/v1, kind: Provider, name: provider-sql}]
      spec: {desiredState: Active, runtimeConfigRef: {name: small}}
      status: *healthy
    - apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: sql
        namespace: crossplane-system
        uid: d-sql
        ownerReferences:
          - {apiVersion: pkg.crossplane.io/v1, kind: ProviderRevision, name: provider-sql-1, uid: provider-sql-1}
      spec: {replicas: 1, selector: {matchLabels: {pkg.crossplane.io/revision: provider-sql-1}}}
      status: {replicas: 1, updatedReplicas: 1, readyReplicas: 0, availableReplicas: 0}
    - apiVersion: apps/v1
      kind: ReplicaSet
      metadata:
        name: sql-5d
        namespace: crossplane-system
        uid: r-sql
        labels: {pkg.crossplane.io/revision: provider-sql-1}
        ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: sql, uid: d-sql}]
      spec: {replicas: 1, selector: {matchLabels: {pkg.crossplane.io/revision: provider-sql-1}}}
      status: {replicas: 1, readyReplicas: 0}
    - apiVersion: v1
      kind: Pod
      metadata:
        name: sql-5d-x
        namespace: crossplane-system
        labels: {pkg.crossplane.io/revision: provider-sql-1}
        ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: sql-5d, uid: r-sql}]
      spec: {containers: [{name: package-runtime}]}
      status:
        phase: Running
        conditions: [{type: Ready, status: 'False'}]
        containerStatuses:
          - name: package-runtime
            ready: false
            restartCount: 9
            state: {waiting: {reason: CrashLoopBackOff}}
            lastState: {terminated: {exitCode: 1, reason: Error}}
  logs:
    crossplane-system/sql-5d-x/package-runtime.previous.log: |
      panic: cannot create controller manager
