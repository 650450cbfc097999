.ready: &ready {conditions: [{type: Synced, status: 'True'}, {type: Ready, status: 'True'}]}
.app: &app {name: shop, namespace: team, uid: xr-1, creationTimestamp: '2026-01-01T08:00:00Z'}
.auto-ready: &auto-ready {step: ready, functionRef: {name: function-auto-ready}}

selector-label-differs:
  ask: app shop -n team
  story: The selector asks for a label value that no Composition has.
  channel: [team]
  expect:
    verdict: failing
    rule: crossplane.no-matching-composition
    cause: App/team/shop
    says: [env=stage, env=staging (app-a), no env label]
    never: [fake-unrelated]
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec: {crossplane: {compositionSelector: {matchLabels: {cloud: aws, env: stage}}}}
      status:
        conditions:
          - type: Synced
            status: 'False'
            reason: ReconcileError
            message: 'cannot select Composition: no compatible Compositions found'
    - apiVersion: apiextensions.crossplane.io/v1
      kind: Composition
      metadata: {name: app-a, labels: {cloud: aws, env: staging, owner: fake-unrelated}}
      spec: {compositeTypeRef: {apiVersion: platform.example.org/v1, kind: App}}
    - apiVersion: apiextensions.crossplane.io/v1
      kind: Composition
      metadata: {name: app-b, labels: {cloud: gcp}}
      spec: {compositeTypeRef: {apiVersion: platform.example.org/v1, kind: App}}

no-composition-for-kind:
  ask: app shop -n team
  story: The only Composition is for another kind.
  expect:
    verdict: failing
    rule: crossplane.no-matching-composition
    cause: App/team/shop
    says: [compositeTypeRef App]
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec: {crossplane: {compositionUpdatePolicy: Automatic}}
      status:
        conditions:
          - type: Synced
            status: 'False'
            reason: ReconcileError
            message: 'cannot select Composition: no compatible Compositions found'
    - apiVersion: apiextensions.crossplane.io/v1
      kind: Composition
      metadata: {name: db}
      spec: {compositeTypeRef: {apiVersion: platform.example.org/v1, kind: Database}}

composition-for-old-version:
  ask: app shop -n team
  story: 'The XRD moved to v1, and the Composition did not.'
  expect: {verdict: failing, rule: crossplane.composition-incompatible, cause: Composition//app, says: [v1alpha1]}
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec: {crossplane: {compositionUpdatePolicy: Automatic}}
      status:
        conditions:
          - type: Synced
            status: 'False'
            reason: ReconcileError
            message: 'cannot select Composition: no compatible Compositions found'
    - apiVersion: apiextensions.crossplane.io/v1
      kind: Composition
      metadata: {name: app}
      spec: {compositeTypeRef: {apiVersion: platform.example.org/v1alpha1, kind: App}}

composition-matches-by-now:
  ask: app shop -n team
  story: The Composition was installed after the last attempt.
  expect: {verdict: progressing, rule: api.already-fixed, cause: App/team/shop, says: [Composition app matches]}
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec: {crossplane: {compositionUpdatePolicy: Automatic}}
      status:
        conditions:
          - type: Synced
            status: 'False'
            reason: ReconcileError
            message: 'cannot select Composition: no compatible Compositions found'
    - apiVersion: apiextensions.crossplane.io/v1
      kind: Composition
      metadata: {name: app}
      spec: {compositeTypeRef: {apiVersion: platform.example.org/v1, kind: App}}

composition-ref-typo:
  ask: app shop -n team
  story: compositionRef is misspelt.
  expect:
    verdict: failing
    rule: crossplane.composition-missing
    cause: Composition//app-asw
    says: [does not exist, app-aws]
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec: {crossplane: {compositionRef: {name: app-asw}}}
      status:
        conditions:
          - type: Synced
            status: 'False'
            reason: ReconcileError
            message: >-
              cannot fetch Composition: cannot get Composition: Composition.apiextensions.crossplane.io "app-asw" not
              found
    - apiVersion: apiextensions.crossplane.io/v1
      kind: Composition
      metadata: {name: app-aws}
      spec: {compositeTypeRef: {apiVersion: platform.example.org/v1, kind: App}}

composition-ref-other-kind:
  ask: app shop -n team
  story: compositionRef names a Composition of another kind.
  expect:
    verdict: failing
    rule: crossplane.composition-incompatible
    cause: App/team/shop
    says: [not compatible, Database]
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec: {crossplane: {compositionRef: {name: db}}}
      status:
        conditions:
          - type: Synced
            status: 'False'
            reason: ReconcileError
            message: >-
              cannot configure composite resource: referenced composition is not compatible with this composite
              resource
    - apiVersion: apiextensions.crossplane.io/v1
      kind: Composition
      metadata: {name: db}
      spec: {compositeTypeRef: {apiVersion: platform.example.org/v1, kind: Database}}

pinned-revision-deleted:
  ask: app shop -n team
  story: The pinned revision no longer exists.
  expect: {verdict: failing, rule: crossplane.revision-missing, cause: App/team/shop, says: [app-1, app-2]}
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec:
        crossplane:
          compositionRef: {name: app}
          compositionRevisionRef: {name: app-1}
          compositionUpdatePolicy: Manual
      status:
        conditions:
          - type: Synced
            status: 'False'
            reason: ReconcileError
            message: >-
              cannot fetch Composition: cannot get CompositionRevision:
              CompositionRevision.apiextensions.crossplane.io "app-1" not found
    - apiVersion: apiextensions.crossplane.io/v1
      kind: Composition
      metadata: {name: app}
      spec: {compositeTypeRef: {apiVersion: platform.example.org/v1, kind: App}}
    - apiVersion: apiextensions.crossplane.io/v1
      kind: CompositionRevision
      metadata: {name: app-2, labels: {crossplane.io/composition-name: app}}
      spec: {revision: 2}

revision-selector-no-match:
  ask: app shop -n team
  story: No revision has the selected channel.
  expect:
    verdict: failing
    rule: crossplane.revision-missing
    cause: App/team/shop
    says: [channel=stable, channel=dev]
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec: {crossplane: {compositionRef: {name: app}, compositionRevisionSelector: {matchLabels: {channel: stable}}}}
      status:
        conditions:
          - type: Synced
            status: 'False'
            reason: ReconcileError
            message: 'cannot fetch Composition: no compatible CompositionRevision found'
    - apiVersion: apiextensions.crossplane.io/v1
      kind: Composition
      metadata: {name: app}
      spec: {compositeTypeRef: {apiVersion: platform.example.org/v1, kind: App}}
    - apiVersion: apiextensions.crossplane.io/v1
      kind: CompositionRevision
      metadata: {name: app-1, labels: {crossplane.io/composition-name: app, channel: dev}}
      spec: {revision: 1}

pinned-and-healthy:
  ask: app shop -n team
  story: 'Pinning is a choice, so it is only mentioned.'
  expect:
    verdict: healthy
    rule: crossplane.revision-pinned
    cause: App/team/shop
    says: [revision 1, revision 2 is newer]
    fix: ['"app-2"']
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec:
        crossplane:
          compositionRef: {name: app}
          compositionRevisionRef: {name: app-1}
          compositionUpdatePolicy: Manual
      status: *ready
    - apiVersion: apiextensions.crossplane.io/v1
      kind: CompositionRevision
      metadata: {name: app-1, labels: {crossplane.io/composition-name: app}}
      spec: {revision: 1}
    - apiVersion: apiextensions.crossplane.io/v1
      kind: CompositionRevision
      metadata: {name: app-2, labels: {crossplane.io/composition-name: app}}
      spec: {revision: 2}

pinned-to-broken-revision:
  ask: app shop -n team
  story: The template is corrected in a revision that the XR does not get.
  channel: [team]
  expect:
    verdict: failing
    rule: crossplane.revision-pinned
    cause: App/team/shop
    says: [line 1, pinned, Manual]
    also: []
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec:
        crossplane:
          compositionRef: {name: app}
          compositionRevisionRef: {name: app-1}
          compositionUpdatePolicy: Manual
      status:
        conditions:
          - type: Synced
            status: 'False'
            reason: ReconcileError
            message: >-
              cannot compose resources: pipeline step "render" returned a fatal result: invalid function input: cannot
              parse the provided templates: template: manifests:1: unexpected "}" in operand
    - apiVersion: apiextensions.crossplane.io/v1
      kind: CompositionRevision
      metadata: {name: app-1, labels: {crossplane.io/composition-name: app}}
      spec:
        revision: 1
        pipeline:
          - step: render
            functionRef: {name: function-go-templating}
            input: {apiVersion: gotemplating.fn.crossplane.io/v1beta1, kind: GoTemplate, inline: {template: '{{ .a }'}}
    - apiVersion: apiextensions.crossplane.io/v1
      kind: CompositionRevision
      metadata: {name: app-2, labels: {crossplane.io/composition-name: app}}
      spec:
        revision: 2
        pipeline:
          - step: render
            functionRef: {name: function-go-templating}
            input:
              apiVersion: gotemplating.fn.crossplane.io/v1beta1
              kind: GoTemplate
              inline: {template: '{{ .a }}'}

pinned-but-newer-fails-alike:
  ask: app shop -n team
  story: 'The newer revision has the same broken step, so the pin is not the cause.'
  expect:
    verdict: failing
    rule: crossplane.template-error
    cause: Composition//app
    says: [does not parse]
    also: [crossplane.revision-pinned]
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec:
        crossplane:
          compositionRef: {name: app}
          compositionRevisionRef: {name: app-1}
          compositionUpdatePolicy: Manual
      status:
        conditions:
          - type: Synced
            status: 'False'
            reason: ReconcileError
            message: >-
              cannot compose resources: pipeline step "render" returned a fatal result: invalid function input: cannot
              parse the provided templates: template: manifests:1: unexpected "}" in operand
    - apiVersion: apiextensions.crossplane.io/v1
      kind: CompositionRevision
      metadata: {name: app-1, labels: {crossplane.io/composition-name: app}}
      spec:
        revision: 1
        pipeline:
          - step: render
            functionRef: {name: function-go-templating}
            input: {apiVersion: gotemplating.fn.crossplane.io/v1beta1, kind: GoTemplate, inline: {template: '{{ .a }'}}
    - apiVersion: apiextensions.crossplane.io/v1
      kind: CompositionRevision
      metadata: {name: app-2, labels: {crossplane.io/composition-name: app}}
      spec:
        revision: 2
        pipeline:
          - step: render
            functionRef: {name: function-go-templating}
            input: {apiVersion: gotemplating.fn.crossplane.io/v1beta1, kind: GoTemplate, inline: {template: '{{ .a }'}}
          - *auto-ready

selector-label-misspelt:
  ask: app shop -n team
  story: One Composition is a letter away, so the fix can be pasted.
  expect:
    verdict: failing
    rule: crossplane.no-matching-composition
    cause: App/team/shop
    says: [env=stagin]
    fix: ['{"crossplane":{"compositionSelector":{"matchLabels":{"env":"staging"}}}}']
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec: {crossplane: {compositionSelector: {matchLabels: {cloud: aws, env: stagin}}}}
      status:
        conditions:
          - {type: Synced, status: 'False', message: 'cannot select Composition: no compatible Compositions found'}
    - apiVersion: apiextensions.crossplane.io/v1
      kind: Composition
      metadata: {name: app-a, labels: {cloud: aws, env: staging}}
      spec: {compositeTypeRef: {apiVersion: platform.example.org/v1, kind: App}}

revision-selector-with-no-composition-in-the-dump:
  ask: app shop -n team
  story: The error shows that Crossplane read the Composition, so the selector is at fault.
  expect: {verdict: failing, rule: crossplane.revision-missing, cause: App/team/shop, says: [channel=stable], also: []}
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: {name: shop, namespace: team}
      spec: {crossplane: {compositionRef: {name: app}, compositionRevisionSelector: {matchLabels: {channel: stable}}}}
      status:
        conditions:
          - type: Synced
            status: 'False'
            reason: ReconcileError
            message: 'cannot fetch Composition: no compatible CompositionRevisions found'
