.parts:
  - &ready {conditions: [{type: Synced, status: 'True'}, {type: Ready, status: 'True'}]}
  - &revision
    apiVersion: apiextensions.crossplane.io/v1
    kind: CompositionRevision
    metadata: {name: app-1, creationTimestamp: '2026-01-01T07:00:00Z', labels: {crossplane.io/composition-name: app}}
    spec:
      revision: 1
      pipeline:
        - &render
          step: render
          functionRef: {name: function-go-templating}
          input: &input
            apiVersion: gotemplating.fn.crossplane.io/v1beta1
            kind: GoTemplate
            source: Inline
            inline: {template: 'host: {{ .observed.composite.resource.spec.dbHost }}'}
  - &app
    apiVersion: platform.example.org/v1
    kind: App
    metadata: {name: shop, namespace: team, uid: xr-1, creationTimestamp: '2026-01-01T08:00:00Z'}
    spec:
      databaseHost: db.team
      crossplane:
        compositionRef: {name: app}
        compositionRevisionRef: {name: app-1}
        resourceRefs: [{apiVersion: v1, kind: ConfigMap, name: settings}]
    status: *ready

template-reads-a-field-that-is-not-there:
  ask: app shop -n team
  story: Every condition is True, and the setting is nonsense.
  expect: {verdict: failing, rule: crossplane.no-value, cause: Composition//app, says: [spec.dbHost, it has spec.databaseHost], fix: [Read spec.databaseHost], impact: degraded}
  objects:
    - [*revision, *app]
    - {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: team}, data: {host: <no value>}}

new-revision-breaks-the-template:
  ask: app shop -n team
  story: It worked until its Composition changed.
  expect:
    verdict: failing
    rule: crossplane.template-error
    cause: Composition//app
    says: [nope]
    fix: [Go back to revision app-1]
    since: '2026-01-01T11:00:05Z'
    impact: stale
    changed: ['from revision 1 to 2 of Composition app, which changes step render']
  objects:
    - *revision
    - <<: *revision
      metadata: {name: app-2, creationTimestamp: '2026-01-01T11:00:00Z', labels: {crossplane.io/composition-name: app}}
      spec: {revision: 2, pipeline: [{<<: *render, input: {<<: *input, inline: {template: 'host: {{ nope }}'}}}]}
    - <<: *app
      spec: {crossplane: {compositionRef: {name: app}, compositionRevisionRef: {name: app-2}}}
      status:
        conditions:
          - {type: Ready, status: 'True'}
          - type: Synced
            status: 'False'
            reason: ReconcileError
            lastTransitionTime: '2026-01-01T11:00:05Z'
            message: >-
              cannot compose resources: pipeline step "render" returned a fatal result: invalid function input: cannot
              parse the provided templates: template: manifests:1: function "nope" not defined

key-filtered-by-the-definition:
  ask: pod web -n team
  story: The Pod wants a key that the XRD does not let through to the claim's Secret.
  expect:
    verdict: failing
    rule: crossplane.connection-key-filtered
    cause: CompositeResourceDefinition//xdatabases.platform.example.org
    says: [no key password, only host]
    fix: [patch compositeresourcedefinition.v1.apiextensions.crossplane.io, '["host","password"]']
  objects:
    - apiVersion: apiextensions.crossplane.io/v2
      kind: CompositeResourceDefinition
      metadata: {name: xdatabases.platform.example.org}
      spec: {group: platform.example.org, claimNames: {kind: Database}, connectionSecretKeys: [host]}
    - {apiVersion: platform.example.org/v1, kind: Database, metadata: {name: orders, namespace: team}, spec: {writeConnectionSecretToRef: {name: orders}}}
    - {apiVersion: v1, kind: Secret, metadata: {name: orders, namespace: team}, stringData: {host: db.team}}
    - apiVersion: v1
      kind: Pod
      metadata: {name: web, namespace: team}
      spec: {containers: [{name: web, image: web, env: [{name: LOGIN, valueFrom: {secretKeyRef: {name: orders, key: password}}}]}]}
      status:
        phase: Pending
        containerStatuses:
          - {name: web, state: {waiting: {reason: CreateContainerConfigError, message: couldn't find key password in Secret team/orders}}}

composite-outlives-its-claim:
  ask: xdatabase orders-x1
  story: Someone removed the claim's finalizer.
  expect: {verdict: healthy, rule: crossplane.orphaned, cause: XDatabase//orders-x1, says: [outlives its claim team/orders], fix: [deletes all its resources]}
  objects:
    - *revision
    - apiVersion: platform.example.org/v1
      kind: XDatabase
      metadata: {name: orders-x1}
      spec:
        claimRef: {apiVersion: platform.example.org/v1, kind: Database, name: orders, namespace: team}
        compositionRef: {name: app}
        compositionRevisionRef: {name: app-1}
        resourceRefs: []
      status: *ready
