.ready: &ready {conditions: [{type: Synced, status: 'True'}, {type: Ready, status: 'True'}]}
.app: &app {name: shop, namespace: team, uid: xr-1, creationTimestamp: '2026-01-01T08:00:00Z'}
.uses: &uses {compositionRef: {name: app}, compositionRevisionRef: {name: app-1}}

value-rejected:
  ask: app shop -n team
  story: 'The reason is only in an Event, and the value comes from the XR.'
  expect:
    verdict: failing
    rule: crossplane.composed-resource-invalid
    cause: Composition//app
    says: [spec.forProvider.acl, '"open"', comes from spec.acl]
    also: []
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec:
        acl: open
        crossplane:
          compositionRef: {name: app}
          compositionRevisionRef: {name: app-1}
          resourceRefs: [{apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket, name: shop-files}]
      status:
        conditions: [{type: Synced, status: 'False', reason: ReconcileError, message: 'Unsynced resources: files'}]
    - apiVersion: apiextensions.crossplane.io/v1
      kind: CompositionRevision
      metadata: {name: app-1, labels: {crossplane.io/composition-name: app}}
      spec:
        revision: 1
        pipeline:
          - step: render
            functionRef: {name: function-patch-and-transform}
            input:
              apiVersion: pt.fn.crossplane.io/v1beta1
              kind: Resources
              resources:
                - name: files
                  base: {apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket}
                  patches: [{fromFieldPath: spec.acl, toFieldPath: spec.forProvider.acl}]
    - apiVersion: v1
      kind: Event
      metadata: {name: shop.1, namespace: team}
      type: Warning
      reason: ComposeResources
      lastTimestamp: '2026-01-01T11:59:30Z'
      message: >-
        cannot apply composed resource "files": Bucket.s3.aws.m.upbound.io "shop-files" is invalid:
        spec.forProvider.acl: Unsupported value: "open": supported values: "private", "public-read"
      involvedObject: {kind: App, name: shop, uid: xr-1}

required-parameter:
  ask: app shop -n team
  story: A provider's CEL rule names the field in its message.
  expect:
    verdict: failing
    rule: crossplane.composed-resource-invalid
    cause: Composition//app
    says: [spec.forProvider.region is a required, 'spec.region, which is not set']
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
        conditions: [{type: Synced, status: 'False', reason: ReconcileError, message: 'Unsynced resources: files'}]
    - apiVersion: apiextensions.crossplane.io/v1
      kind: CompositionRevision
      metadata: {name: app-1, labels: {crossplane.io/composition-name: app}}
      spec:
        revision: 1
        pipeline:
          - step: render
            functionRef: {name: function-patch-and-transform}
            input:
              apiVersion: pt.fn.crossplane.io/v1beta1
              kind: Resources
              resources:
                - name: files
                  base: {apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket}
                  patches: [{fromFieldPath: spec.region, toFieldPath: spec.forProvider.region}]
    - apiVersion: v1
      kind: Event
      metadata: {name: shop.1, namespace: team}
      type: Warning
      reason: ComposeResources
      lastTimestamp: '2026-01-01T11:59:30Z'
      message: >-
        cannot apply composed resource "files": Bucket.s3.aws.m.upbound.io "shop-files" is invalid: [spec: Invalid
        value: "object": spec.forProvider.region is a required parameter, <nil>: Invalid value: "null": some
        validation rules were not checked because the object was invalid; correct the existing errors to complete
        validation]
      involvedObject: {kind: App, name: shop, uid: xr-1}

field-not-declared:
  ask: app shop -n team
  story: Server-side apply refuses an unknown field.
  expect:
    verdict: failing
    rule: crossplane.composed-resource-invalid
    cause: Composition//app
    says: [web, spec.replica]
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec: {crossplane: *uses}
      status:
        conditions:
          - type: Synced
            status: 'False'
            reason: ReconcileError
            message: >-
              cannot compose resources: cannot apply composed resource "web": failed to create typed patch object
              (team/shop; apps/v1, Kind=Deployment): .spec.replica: field not declared in schema

unsynced-without-events:
  ask: app shop -n team
  story: 'The Events are gone, so the condition is all there is.'
  expect: {verdict: failing, rule: crossplane.error, cause: App/team/shop, says: ['Unsynced resources: files']}
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec: {crossplane: *uses}
      status:
        conditions: [{type: Synced, status: 'False', reason: ReconcileError, message: 'Unsynced resources: files'}]

forbidden:
  ask: app shop -n team
  story: Crossplane may not manage Ingresses.
  expect:
    verdict: failing
    rule: crossplane.composed-resource-forbidden
    cause: App/team/shop
    says: [RBAC, ingresses.networking.k8s.io]
    fix: [aggregate-to-crossplane, '"resources":["ingresses"]']
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec: {crossplane: *uses}
      status:
        conditions:
          - type: Synced
            status: 'False'
            reason: ReconcileError
            message: >-
              cannot compose resources: cannot apply composed resource "web": ingresses.networking.k8s.io "shop" is
              forbidden: User "system:serviceaccount:crossplane-system:crossplane" cannot patch resource "ingresses"
              in API group "networking.k8s.io" in the namespace "team"

informer-never-syncs:
  ask: app shop -n team
  story: A timeout that means the same.
  expect:
    verdict: failing
    rule: crossplane.composed-resource-forbidden
    cause: App/team/shop
    says: [RBAC, jobs.batch]
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec:
        crossplane:
          compositionRef: {name: app}
          compositionRevisionRef: {name: app-1}
          resourceRefs: [{apiVersion: batch/v1, kind: Job, name: migrate}]
      status:
        conditions:
          - type: Synced
            status: 'False'
            reason: ReconcileError
            message: >-
              cannot compose resources: cannot get existing composed resources: cannot get composed resource: Timeout:
              failed waiting for *unstructured.Unstructured Informer to sync

policy-denies:
  ask: app shop -n team
  story: An admission policy refuses the child.
  expect: {verdict: failing, rule: admission.denied, cause: App/team/shop, says: [web, label team is required]}
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec: {crossplane: *uses}
      status:
        conditions:
          - type: Synced
            status: 'False'
            reason: ReconcileError
            message: >-
              cannot compose resources: cannot apply composed resource "web": admission webhook "check.corp.example"
              denied the request: label team is required

provider-not-installed:
  ask: app shop -n team
  story: No provider brings the kind.
  expect:
    verdict: failing
    rule: crossplane.kind-not-installed
    cause: Composition//app
    says: [Bucket, not installed]
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec: {crossplane: *uses}
      status:
        conditions:
          - type: Synced
            status: 'False'
            reason: ReconcileError
            message: >-
              cannot compose resources: cannot check if composed resource "files" is namespaced (a Bucket named ): no
              matches for kind "Bucket" in version "s3.aws.m.upbound.io/v1beta1"

kind-in-other-version:
  ask: app shop -n team
  story: The provider serves another version.
  expect:
    verdict: failing
    rule: crossplane.kind-not-installed
    cause: Composition//app
    says: [v1beta2, serves Bucket as s3.aws.m.upbound.io/v1beta1]
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec: {crossplane: *uses}
      status:
        conditions:
          - type: Synced
            status: 'False'
            reason: ReconcileError
            message: >-
              cannot compose resources: cannot check if composed resource "files" is namespaced (a Bucket named ): no
              matches for kind "Bucket" in version "s3.aws.m.upbound.io/v1beta2"
    - apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: {name: buckets.s3.aws.m.upbound.io}
      spec:
        group: s3.aws.m.upbound.io
        scope: Namespaced
        names: {kind: Bucket, plural: buckets}
        versions: [{name: v1beta1}]

kind-not-activated:
  ask: app shop -n team
  story: No activation policy covers the kind.
  channel: [team]
  expect:
    verdict: failing
    rule: crossplane.kind-not-activated
    cause: ManagedResourceDefinition//buckets.*
    says: [Inactive, '*.rds.']
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec: {crossplane: *uses}
      status:
        conditions:
          - type: Synced
            status: 'False'
            reason: ReconcileError
            message: >-
              cannot compose resources: cannot check if composed resource "files" is namespaced (a Bucket named ): no
              matches for kind "Bucket" in version "s3.aws.m.upbound.io/v1beta1"
    - apiVersion: apiextensions.crossplane.io/v1alpha1
      kind: ManagedResourceDefinition
      metadata: {name: buckets.s3.aws.m.upbound.io}
      spec: {state: Inactive, names: {kind: Bucket}}
    - apiVersion: apiextensions.crossplane.io/v1alpha1
      kind: ManagedResourceActivationPolicy
      metadata: {name: default}
      spec: {activate: ['*.rds.aws.m.upbound.io']}

legacy-kind-in-namespaced-xr:
  ask: app shop -n team
  story: The Composition still uses the cluster-scoped group.
  expect:
    verdict: failing
    rule: crossplane.composed-resource-cluster-scoped
    cause: Composition//app
    says: [cluster-scoped Bucket, .m.]
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec: {crossplane: *uses}
      status:
        conditions:
          - type: Synced
            status: 'False'
            reason: ReconcileError
            message: >-
              cannot compose resources: cannot apply cluster scoped composed resource "files" (a Bucket named shop-1)
              for a namespaced composite resource.

name-taken-by-another-xr:
  ask: app shop -n team
  story: Two XRs render the same fixed name.
  expect:
    verdict: failing
    rule: crossplane.composed-resource-taken
    cause: Composition//app
    says: [ConfigMap settings, another owner]
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec: {crossplane: *uses}
      status:
        conditions:
          - type: Synced
            status: 'False'
            reason: ReconcileError
            message: >-
              cannot compose resources: cannot apply composed resource "web": ConfigMap "settings" is invalid:
              metadata.ownerReferences: Invalid value: []v1.OwnerReference{}: Only one reference can have Controller
              set to true. Found "true" in references for App/blog and App/shop

child-vanished:
  ask: app shop -n team
  story: A Ready XR lists a child that does not exist.
  expect:
    verdict: failing
    rule: crossplane.composed-resource-missing
    cause: Bucket/team/shop-files
    says: [does not exist]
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

webhook-down:
  ask: app shop -n team
  story: 'The webhook that refuses the child is down, and its Pod says why.'
  expect:
    verdict: failing
    rule: workloads.crash-loop
    cause: Pod/policy/policy-5d-x
    says: [bad certificate, check.corp.example]
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec: {crossplane: *uses}
      status:
        conditions:
          - type: Synced
            status: 'False'
            reason: ReconcileError
            message: >-
              cannot compose resources: cannot apply composed resource "web": Internal error occurred: failed calling
              webhook "check.corp.example": failed to call webhook: Post
              "https://hook.policy.svc:443/validate?timeout=10s": no endpoints available for service "hook"
    - apiVersion: v1
      kind: Service
      metadata: {name: hook, namespace: policy}
      spec: {selector: {app: policy}, ports: [{port: 443}]}
    - apiVersion: apps/v1
      kind: Deployment
      metadata: {name: policy, namespace: policy, uid: d-policy}
      spec: {replicas: 1, selector: {matchLabels: {app: policy}}}
      status: {replicas: 1, updatedReplicas: 1, readyReplicas: 0, availableReplicas: 0}
    - apiVersion: apps/v1
      kind: ReplicaSet
      metadata:
        name: policy-5d
        namespace: policy
        uid: r-policy
        labels: {app: policy}
        ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: policy, uid: d-policy}]
      spec: {replicas: 1, selector: {matchLabels: {app: policy}}}
      status: {replicas: 1, readyReplicas: 0}
    - apiVersion: v1
      kind: Pod
      metadata:
        name: policy-5d-x
        namespace: policy
        labels: {app: policy}
        ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: policy-5d, uid: r-policy}]
      spec: {containers: [{name: hook}]}
      status:
        phase: Running
        conditions: [{type: Ready, status: 'False'}]
        containerStatuses:
          - name: hook
            ready: false
            restartCount: 9
            state: {waiting: {reason: CrashLoopBackOff}}
            lastState: {terminated: {exitCode: 1, reason: Error}}
  logs:
    policy/policy-5d-x/hook.previous.log: |
      fatal: bad certificate

name-is-no-dns-name:
  ask: app shop -n team
  story: The rule is worth showing, and its regex is not.
  complete: false
  expect:
    verdict: failing
    rule: crossplane.composed-resource-invalid
    cause: Composition//app
    says: [My_Files, lower case alphanumeric, end with an alphanumeric character.]
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec: {crossplane: *uses}
      status:
        conditions:
          - type: Synced
            status: 'False'
            reason: ReconcileError
            message: >-
              cannot compose resources: cannot apply composed resource "settings": ConfigMap "My_Files" is invalid:
              metadata.name: Invalid value: "My_Files": a lowercase RFC 1123 subdomain must consist of lower case
              alphanumeric characters, '-' or '.', and must start and end with an alphanumeric character (e.g.
              'example.com', regex used for validation is '[a-z0-9]([-a-z0-9]*[a-z0-9])?')

status-field-undeclared:
  ask: app shop -n team
  story: It is the XR itself that is rejected.
  complete: false
  expect:
    verdict: failing
    rule: crossplane.status-field-undeclared
    cause: Composition//app
    says: [status.endpoint, XRD apps.platform.example.org]
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec: {crossplane: *uses}
      status:
        conditions:
          - type: Synced
            status: 'False'
            reason: ReconcileError
            message: >-
              cannot compose resources: cannot apply composite resource status: failed to create typed patch object
              (team/shop; platform.example.org/v1, Kind=App): .status.endpoint: field not declared in schema

rejection-with-an-access-review-appended:
  ask: app shop -n team
  story: The API server refuses a value. Crossplane adds a failed access review to the error, which is not its reason.
  expect:
    verdict: failing
    rule: crossplane.composed-resource-invalid
    cause: Composition//app
    says: [PORT, expected string]
    also: []
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: {name: shop, namespace: team}
      spec: {crossplane: {compositionRef: {name: app}}}
      status:
        conditions:
          - type: Synced
            status: 'False'
            reason: ReconcileError
            message: >-
              [cannot compose resources: cannot apply composed resource "web": failed to create typed patch object
              (team/shop; apps/v1, Kind=Deployment): .spec.template.spec.containers[name="app"].env[name="PORT"].value:
              expected string, got &value.valueUnstructured{Value:2525},
              system:serviceaccount:crossplane-system:crossplane is not allowed to [get, list] resource
              deployments.apps/v1 in namespace team]
