.ready: &ready {conditions: [{type: Synced, status: 'True'}, {type: Ready, status: 'True'}]}
.app: &app {name: shop, namespace: team, uid: xr-1, creationTimestamp: '2026-01-01T08:00:00Z'}
.uses: &uses {compositionRef: {name: app}, compositionRevisionRef: {name: app-1}}
.by-app: &by-app [{apiVersion: platform.example.org/v1, kind: App, name: shop, uid: xr-1}]
.db: &db {name: db, namespace: team, creationTimestamp: '2026-01-01T08:00:00Z'}

paused-child:
  ask: app shop -n team
  story: The XR waits for a resource that is paused.
  expect:
    verdict: paused
    rule: crossplane.paused
    cause: Bucket/team/shop-files
    says: [paused]
    fix: [crossplane.io/paused-]
    also: []
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec:
        crossplane:
          compositionRef: {name: app}
          compositionRevisionRef: {name: app-1}
          resourceRefs: [{apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket, name: shop-files}]
      status:
        conditions:
          - {type: Synced, status: 'True'}
          - {type: Ready, status: 'False', reason: Creating, message: 'Unready resources: files'}
    - apiVersion: s3.aws.m.upbound.io/v1beta1
      kind: Bucket
      metadata:
        name: shop-files
        namespace: team
        annotations: {crossplane.io/paused: 'true'}
        ownerReferences: *by-app
      spec: {forProvider: {}}

paused-while-deleting:
  ask: instance db -n team
  story: A pause blocks the deletion.
  expect:
    verdict: failing
    rule: crossplane.paused
    cause: Instance/team/db
    says: [cannot finish deleting]
    fix: [destroy]
  objects:
    - apiVersion: rds.aws.m.upbound.io/v1beta1
      kind: Instance
      metadata:
        name: db
        namespace: team
        creationTimestamp: '2026-01-01T08:00:00Z'
        annotations: {crossplane.io/paused: 'true'}
        deletionTimestamp: '2026-01-01T08:00:00Z'
      spec: {forProvider: {}}
      status: *ready

paused-by-policies:
  ask: instance db -n team
  story: Empty management policies pause too.
  expect: {verdict: paused, rule: crossplane.paused, cause: Instance/team/db, says: [managementPolicies]}
  objects:
    - apiVersion: rds.aws.m.upbound.io/v1beta1
      kind: Instance
      metadata: *db
      spec: {forProvider: {}, managementPolicies: []}
      status: {conditions: [{type: Synced, status: 'False', reason: ReconcilePaused}]}

delete-refused:
  ask: instance db -n team
  story: The refusal left only an annotation.
  channel: [team]
  expect:
    verdict: failing
    rule: crossplane.deletion-blocked-by-usage
    cause: Usage/team/guard
    says: [in use by Release api]
  objects:
    - apiVersion: rds.aws.m.upbound.io/v1beta1
      kind: Instance
      metadata:
        name: db
        namespace: team
        creationTimestamp: '2026-01-01T08:00:00Z'
        labels: {crossplane.io/in-use: 'true'}
        annotations: {usage.crossplane.io/deletion-attempt-with-policy: Background}
      spec: {forProvider: {}}
      status: *ready
    - apiVersion: helm.m.crossplane.io/v1beta1
      kind: Release
      metadata: {name: api, namespace: team}
      spec: {forProvider: {}}
      status: *ready
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      metadata: {name: guard, namespace: team}
      spec:
        of: {apiVersion: rds.aws.m.upbound.io/v1beta1, kind: Instance, resourceRef: {name: db}}
        by: {apiVersion: helm.m.crossplane.io/v1beta1, kind: Release, resourceRef: {name: api}}
      status: *ready

delete-refused-usage-unread:
  ask: instance db -n team
  story: The label says enough.
  complete: false
  expect: {verdict: failing, rule: crossplane.deletion-blocked-by-usage, cause: Instance/team/db, says: [Usage]}
  objects:
    - apiVersion: rds.aws.m.upbound.io/v1beta1
      kind: Instance
      metadata:
        name: db
        namespace: team
        creationTimestamp: '2026-01-01T08:00:00Z'
        labels: {crossplane.io/in-use: 'true'}
        annotations: {usage.crossplane.io/deletion-attempt-with-policy: Background}
      spec: {forProvider: {}}
      status: *ready

old-refusal-in-a-live-tree:
  ask: app shop -n team
  story: Nobody wants the resource gone now.
  expect: {verdict: healthy}
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec:
        crossplane:
          compositionRef: {name: app}
          compositionRevisionRef: {name: app-1}
          resourceRefs: [{apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket, name: shop-files}]
      status: *ready
    - apiVersion: s3.aws.m.upbound.io/v1beta1
      kind: Bucket
      metadata:
        name: shop-files
        namespace: team
        annotations: {usage.crossplane.io/deletion-attempt-with-policy: Background}
        ownerReferences: *by-app
        labels: {crossplane.io/in-use: 'true'}
      spec: {forProvider: {}}
      status: *ready
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      metadata: {name: guard, namespace: team}
      spec:
        of: {apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket, resourceRef: {name: shop-files}}
        reason: keep
      status: *ready

ordered-deletion:
  ask: app shop -n team
  story: The Usage only holds the bucket until its user is gone.
  expect:
    verdict: progressing
    rule: crossplane.deletion-blocked-by-usage
    cause: Usage/team/guard
    says: [Release api]
    also: [crossplane.deleting]
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata:
        name: shop
        namespace: team
        uid: xr-1
        creationTimestamp: '2026-01-01T08:00:00Z'
        deletionTimestamp: '2026-01-01T11:58:00Z'
      spec:
        crossplane:
          compositionRef: {name: app}
          compositionRevisionRef: {name: app-1}
          resourceRefs:
            - {apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket, name: shop-files}
            - {apiVersion: helm.m.crossplane.io/v1beta1, kind: Release, name: api}
      status: *ready
    - apiVersion: s3.aws.m.upbound.io/v1beta1
      kind: Bucket
      metadata:
        name: shop-files
        namespace: team
        annotations: {usage.crossplane.io/deletion-attempt-with-policy: Background}
        ownerReferences: *by-app
        labels: {crossplane.io/in-use: 'true'}
      spec: {forProvider: {}}
      status: *ready
    - apiVersion: helm.m.crossplane.io/v1beta1
      kind: Release
      metadata:
        name: api
        namespace: team
        deletionTimestamp: '2026-01-01T11:58:00Z'
        finalizers: [finalizer.managedresource.crossplane.io]
      spec: {forProvider: {}}
      status: *ready
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      metadata: {name: guard, namespace: team}
      spec:
        of: {apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket, resourceRef: {name: shop-files}}
        by: {apiVersion: helm.m.crossplane.io/v1beta1, kind: Release, resourceRef: {name: api}}
      status: *ready

deletion-stuck:
  ask: instance db -n team
  story: 'A finalizer stays, with no error.'
  expect:
    verdict: failing
    rule: crossplane.deleting
    cause: Instance/team/db
    says: [4 hours, backup.example.org/hold]
  objects:
    - apiVersion: rds.aws.m.upbound.io/v1beta1
      kind: Instance
      metadata:
        name: db
        namespace: team
        creationTimestamp: '2026-01-01T08:00:00Z'
        deletionTimestamp: '2026-01-01T08:00:00Z'
        finalizers: [backup.example.org/hold]
      spec: {forProvider: {}}
      status: *ready

config-held-by-its-users:
  ask: clusterproviderconfig default
  story: A ProviderConfig outlives its resources.
  expect:
    verdict: failing
    rule: crossplane.deleting
    cause: ClusterProviderConfig//default
    says: [3 managed resources]
  objects:
    - apiVersion: aws.m.upbound.io/v1beta1
      kind: ClusterProviderConfig
      metadata: {name: default, deletionTimestamp: '2026-01-01T08:00:00Z'}
      spec: {}
      status: {users: 3}

crossplane-crashes:
  ask: app shop -n team
  story: 'The XR has no status, because Crossplane is down.'
  channel: [team]
  expect:
    verdict: failing
    rule: workloads.crash-loop
    cause: Pod/crossplane-system/crossplane-5d-x
    says: [cannot load TLS]
  objects:
    - {apiVersion: platform.example.org/v1, kind: App, metadata: *app, spec: {crossplane: *uses}}
    - apiVersion: apps/v1
      kind: Deployment
      metadata: {name: crossplane, namespace: crossplane-system, uid: d-crossplane}
      spec: {replicas: 1, selector: {matchLabels: {app: crossplane}}}
      status: {replicas: 1, updatedReplicas: 1, readyReplicas: 0, availableReplicas: 0}
    - apiVersion: apps/v1
      kind: ReplicaSet
      metadata:
        name: crossplane-5d
        namespace: crossplane-system
        uid: r-crossplane
        labels: {app: crossplane}
        ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: crossplane, uid: d-crossplane}]
      spec: {replicas: 1, selector: {matchLabels: {app: crossplane}}}
      status: {replicas: 1, readyReplicas: 0}
    - apiVersion: v1
      kind: Pod
      metadata:
        name: crossplane-5d-x
        namespace: crossplane-system
        labels: {app: crossplane}
        ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: crossplane-5d, uid: r-crossplane}]
      spec: {containers: [{name: crossplane}]}
      status:
        phase: Running
        conditions: [{type: Ready, status: 'False'}]
        containerStatuses:
          - name: crossplane
            ready: false
            restartCount: 9
            state: {waiting: {reason: CrashLoopBackOff}}
            lastState: {terminated: {exitCode: 1, reason: Error}}
  logs:
    crossplane-system/crossplane-5d-x/crossplane.previous.log: |
      crossplane: error: cannot load TLS certificates

new-xr:
  ask: app shop -n team
  story: It is too early to suspect anything.
  expect: {verdict: progressing, rule: crossplane.not-reconciled, cause: App/team/shop, says: [no status]}
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: {name: shop, namespace: team, uid: xr-1, creationTimestamp: '2026-01-01T11:58:00Z'}
      spec: {crossplane: *uses}

xrd-not-established:
  ask: xrd apps.platform.example.org
  story: The XRD's CRD is refused.
  expect:
    verdict: failing
    rule: crossplane.error
    cause: CompositeResourceDefinition//*
    says: [not established, validation schema]
  objects:
    - apiVersion: apiextensions.crossplane.io/v1
      kind: CompositeResourceDefinition
      metadata: {name: apps.platform.example.org, uid: xrd-1, creationTimestamp: '2026-01-01T08:00:00Z'}
    - apiVersion: v1
      kind: Event
      metadata: {name: apps.platform.example.org.1, namespace: default}
      type: Warning
      reason: RenderCRD
      lastTimestamp: '2026-01-01T11:59:30Z'
      message: 'cannot render composite resource CustomResourceDefinition: cannot parse validation schema'
      involvedObject: {kind: CompositeResourceDefinition, name: apps.platform.example.org, uid: xrd-1}

removed-resource-is-protected:
  ask: app shop -n team
  story: The pipeline dropped a resource that a Usage protects.
  expect: {verdict: failing, rule: crossplane.deletion-blocked-by-usage, cause: Usage/team/guard, says: [shop-files]}
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec:
        crossplane:
          compositionRef: {name: app}
          compositionRevisionRef: {name: app-1}
          resourceRefs: [{apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket, name: shop-files}]
      status:
        conditions:
          - type: Synced
            status: 'False'
            reason: ReconcileError
            message: >-
              cannot compose resources: cannot garbage collect composed resources that are no longer desired:
              admission webhook "nousages.protection.crossplane.io" denied the request: This resource is in-use by 1
              usage(s), including the Usage "guard"
    - apiVersion: s3.aws.m.upbound.io/v1beta1
      kind: Bucket
      metadata:
        name: shop-files
        namespace: team
        annotations: {usage.crossplane.io/deletion-attempt-with-policy: Background}
        ownerReferences: *by-app
        labels: {crossplane.io/in-use: 'true'}
      spec: {forProvider: {}}
      status: *ready
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      metadata: {name: guard, namespace: team}
      spec:
        of: {apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket, resourceRef: {name: shop-files}}
        reason: keep
      status: *ready

refusal-is-mentioned-when-asked:
  ask: bucket shop-files -n team
  story: 'The resource is well, and whoever tried to delete it learns why that failed.'
  expect: {verdict: healthy, rule: crossplane.deletion-blocked-by-usage, cause: Usage/team/guard, says: [keep]}
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec:
        crossplane:
          compositionRef: {name: app}
          compositionRevisionRef: {name: app-1}
          resourceRefs: [{apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket, name: shop-files}]
      status: *ready
    - apiVersion: s3.aws.m.upbound.io/v1beta1
      kind: Bucket
      metadata:
        name: shop-files
        namespace: team
        annotations: {usage.crossplane.io/deletion-attempt-with-policy: Background}
        ownerReferences: *by-app
        labels: {crossplane.io/in-use: 'true'}
      spec: {forProvider: {}}
      status: *ready
    - apiVersion: protection.crossplane.io/v1beta1
      kind: Usage
      metadata: {name: guard, namespace: team}
      spec:
        of: {apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket, resourceRef: {name: shop-files}}
        reason: keep
      status: *ready
