.ready: &ready {conditions: [{type: Synced, status: 'True'}, {type: Ready, status: 'True'}]}
.app: &app {name: shop, namespace: team, uid: xr-1, creationTimestamp: '2026-01-01T08:00:00Z'}
.uses: &uses {compositionRef: {name: app}, compositionRevisionRef: {name: app-1}}
.by-app: &by-app [{apiVersion: platform.example.org/v1, kind: App, name: shop, uid: xr-1}]
.bucket: &bucket
  apiVersion: s3.aws.m.upbound.io/v1beta1
  kind: Bucket
  metadata:
    name: shop-files
    namespace: team
    annotations: {crossplane.io/composition-resource-name: files}
    ownerReferences: *by-app
  spec: {forProvider: {}}
  status: {atProvider: {state: available}, conditions: [{type: Synced, status: 'True'}, {type: Ready, status: 'True'}]}
.healthy: &healthy {conditions: [{type: Installed, status: 'True'}, {type: Healthy, status: 'True'}]}
.kcl-revision: &kcl-revision
  apiVersion: apiextensions.crossplane.io/v1
  kind: CompositionRevision
  metadata: {name: app-1, labels: {crossplane.io/composition-name: app}}
  spec:
    revision: 1
    pipeline:
      - step: render
        functionRef: {name: function-kcl}
        input: {apiVersion: krm.kcl.dev/v1alpha1, kind: KCLInput, spec: {source: 'items = []'}}

function-not-installed:
  ask: app shop -n team
  story: The step's Function was never installed.
  expect:
    verdict: failing
    rule: crossplane.function-missing
    cause: Function//function-kcl
    says: [render, function-kcl, not installed]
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
              cannot compose resources: cannot run Composition pipeline step "render": cannot get gRPC client
              connection for Function "function-kcl": cannot find an active FunctionRevision (a FunctionRevision with
              spec.desiredState: Active)
    - *kcl-revision
    - apiVersion: pkg.crossplane.io/v1
      kind: Function
      metadata: {name: function-auto-ready}
      spec: {package: 'xpkg.example.org/contrib/function-auto-ready:v1.0.0'}
      status: *healthy

function-misnamed:
  ask: app shop -n team
  story: A dependency installed the Function under its repository's name.
  channel: [team]
  expect:
    verdict: failing
    rule: crossplane.function-missing
    cause: Composition//app
    says: [does not exist, crossplane-contrib-function-kcl]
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
              cannot compose resources: cannot run Composition pipeline step "render": cannot get gRPC client
              connection for Function "function-kcl": cannot find an active FunctionRevision (a FunctionRevision with
              spec.desiredState: Active)
    - *kcl-revision
    - apiVersion: pkg.crossplane.io/v1
      kind: Function
      metadata: {name: crossplane-contrib-function-kcl}
      spec: {package: 'xpkg.example.org/contrib/crossplane-contrib-function-kcl:v1.0.0'}
      status: *healthy

function-package-tag-missing:
  ask: app shop -n team
  story: 'The Function exists, but its package cannot be pulled.'
  expect: {verdict: failing, rule: source.not-found, cause: Function//function-kcl, says: ['function-kcl:v9']}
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
              cannot compose resources: cannot run Composition pipeline step "render": cannot get gRPC client
              connection for Function "function-kcl": cannot find an active FunctionRevision (a FunctionRevision with
              spec.desiredState: Active)
    - *kcl-revision
    - apiVersion: pkg.crossplane.io/v1
      kind: Function
      metadata: {name: function-kcl}
      spec: {package: 'xpkg.example.org/contrib/function-kcl:v9'}
      status:
        conditions:
          - type: Installed
            status: 'False'
            reason: UnpackingPackage
            message: >-
              cannot unpack package: failed to fetch package digest from remote: failed to fetch package descriptor
              with a GET request after a previous HEAD request failure: GET
              https://xpkg.example.org/v2/contrib/function-kcl/manifests/v9: MANIFEST_UNKNOWN: manifest unknown

function-pod-crashes:
  ask: app shop -n team
  story: The gRPC error hides a Pod that crashes on a flag. The Function still says it is healthy.
  channel: [team]
  expect:
    verdict: failing
    rule: workloads.crash-loop
    cause: Pod/crossplane-system/kcl-5d-x
    says: [--verbose]
    fix: [DeploymentRuntimeConfig default]
    also: []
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
              cannot compose resources: cannot run Composition pipeline step "render": cannot run Function
              "function-kcl": rpc error: code = Unavailable desc = connection error: desc = "transport: Error while
              dialing: dial tcp 10.0.0.7:9443: connect: connection refused"
    - *kcl-revision
    - apiVersion: pkg.crossplane.io/v1
      kind: Function
      metadata: {name: function-kcl}
      spec: {package: 'xpkg.example.org/contrib/function-kcl:v1.0.0'}
      status: *healthy
    - apiVersion: pkg.crossplane.io/v1
      kind: FunctionRevision
      metadata:
        name: function-kcl-1
        uid: function-kcl-1
        labels: {pkg.crossplane.io/package: function-kcl}
        ownerReferences: [{apiVersion: pkg.crossplane.io/v1, kind: Function, name: function-kcl}]
      spec: {desiredState: Active}
      status: *healthy
    - apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: kcl
        namespace: crossplane-system
        uid: d-kcl
        ownerReferences:
          - {apiVersion: pkg.crossplane.io/v1, kind: FunctionRevision, name: function-kcl-1, uid: function-kcl-1}
      spec: {replicas: 1, selector: {matchLabels: {pkg.crossplane.io/function: function-kcl}}}
      status: {replicas: 1, updatedReplicas: 1, readyReplicas: 0, availableReplicas: 0}
    - apiVersion: apps/v1
      kind: ReplicaSet
      metadata:
        name: kcl-5d
        namespace: crossplane-system
        uid: r-kcl
        labels: {pkg.crossplane.io/function: function-kcl}
        ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: kcl, uid: d-kcl}]
      spec: {replicas: 1, selector: {matchLabels: {pkg.crossplane.io/function: function-kcl}}}
      status: {replicas: 1, readyReplicas: 0}
    - apiVersion: v1
      kind: Pod
      metadata:
        name: kcl-5d-x
        namespace: crossplane-system
        labels: {pkg.crossplane.io/function: function-kcl}
        ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: kcl-5d, uid: r-kcl}]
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
    crossplane-system/kcl-5d-x/package-runtime.previous.log: |
      function: error: unknown flag --verbose

function-times-out:
  ask: app shop -n team
  story: 'The Function runs, and is too slow.'
  expect: {verdict: failing, rule: crossplane.function-unreachable, cause: Function//function-kcl, says: [times out]}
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
              cannot compose resources: cannot run Composition pipeline step "render": cannot run Function
              "function-kcl": rpc error: code = DeadlineExceeded desc = context deadline exceeded
    - *kcl-revision
    - apiVersion: pkg.crossplane.io/v1
      kind: Function
      metadata: {name: function-kcl}
      spec: {package: 'xpkg.example.org/contrib/function-kcl:v1.0.0'}
      status: *healthy

kcl-unset-field:
  ask: app shop -n team
  story: The KCL reads a block that the XR leaves out. Only that line is shown to a channel.
  channel: [team]
  expect:
    verdict: failing
    rule: crossplane.kcl-error
    cause: Composition//app
    says: [line 3, cidr, spec.network is not set, networks]
    never: [fake-private-line]
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec: {networks: [], crossplane: *uses}
      status:
        conditions:
          - type: Synced
            status: 'False'
            reason: ReconcileError
            message: |
              cannot compose resources: pipeline step "render" returned a fatal result: failed to run kcl function pipelines: failed to compile the kcl package
              EvaluationError
               --> /tmp/sandbox1/prog.k:3:9
                |
              3 | _cidr = spec.network.cidr
                |         invalid value 'UndefinedType' to load attribute 'cidr'
                |
    - apiVersion: apiextensions.crossplane.io/v1
      kind: CompositionRevision
      metadata: {name: app-1, labels: {crossplane.io/composition-name: app}}
      spec:
        revision: 1
        pipeline:
          - step: render
            functionRef: {name: function-kcl}
            input:
              apiVersion: krm.kcl.dev/v1alpha1
              kind: KCLInput
              spec:
                source: |
                  oxr = option("params").oxr
                  spec = oxr.spec
                  _cidr = spec.network.cidr
                  _account = "fake-private-line"

kcl-name-undefined:
  ask: app shop -n team
  story: A variable is misspelt.
  expect: {verdict: failing, rule: crossplane.kcl-error, cause: Composition//app, says: [line 2, _buckt, not defined]}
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
            message: |
              cannot compose resources: pipeline step "render" returned a fatal result: failed to run kcl function pipelines: failed to compile the kcl package
              error[E2L23]: CompileError
               --> /tmp/sandbox1/prog.k:2:9
                |
              2 | items = [_buckt]
                |         ^ name '_buckt' is not defined, did you mean '['_bucket']'?
                |
    - apiVersion: apiextensions.crossplane.io/v1
      kind: CompositionRevision
      metadata: {name: app-1, labels: {crossplane.io/composition-name: app}}
      spec:
        revision: 1
        pipeline:
          - step: render
            functionRef: {name: function-kcl}
            input:
              apiVersion: krm.kcl.dev/v1alpha1
              kind: KCLInput
              spec:
                source: |
                  _bucket = {}
                  items = [_buckt]

kcl-schema-check:
  ask: app shop -n team
  story: A schema's check fails. The second diagnostic says why.
  expect:
    verdict: failing
    rule: crossplane.kcl-error
    cause: App/team/shop
    says: [line 4, at least 20 GB, gb >= 20]
    fix: [Give App shop values]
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
            message: |
              cannot compose resources: pipeline step "render" returned a fatal result: failed to run kcl function pipelines: failed to compile the kcl package
              EvaluationError
               --> /tmp/sandbox1/prog.k:5:1
                |
              5 | _s = Size {gb = 5}
                |  Instance check failed
                |

               --> /tmp/sandbox1/prog.k:4:1
                |
              4 |         gb >= 20, "at least 20 GB"
                |  Check failed on the condition: at least 20 GB
                |
    - apiVersion: apiextensions.crossplane.io/v1
      kind: CompositionRevision
      metadata: {name: app-1, labels: {crossplane.io/composition-name: app}}
      spec:
        revision: 1
        pipeline:
          - step: render
            functionRef: {name: function-kcl}
            input:
              apiVersion: krm.kcl.dev/v1alpha1
              kind: KCLInput
              spec:
                source: |
                  schema Size:
                      gb: int
                      check:
                          gb >= 20, "at least 20 GB"
                  _s = Size {gb = 5}

kcl-source-unreachable:
  ask: app shop -n team
  story: The KCL module's registry does not resolve.
  expect: {verdict: failing, rule: network.dns, cause: Composition//app, says: [registry.corp.example]}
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
              cannot compose resources: pipeline step "render" returned a fatal result: failed to run kcl function
              pipelines: failed to download oci://registry.corp.example/kcl/app: Get
              "https://registry.corp.example/v2/": dial tcp: lookup registry.corp.example on 10.96.0.10:53: no such
              host
    - apiVersion: apiextensions.crossplane.io/v1
      kind: CompositionRevision
      metadata: {name: app-1, labels: {crossplane.io/composition-name: app}}
      spec:
        revision: 1
        pipeline:
          - step: render
            functionRef: {name: function-kcl}
            input:
              apiVersion: krm.kcl.dev/v1alpha1
              kind: KCLInput
              spec: {source: 'oci://registry.corp.example/kcl/app'}

duplicate-name:
  ask: app shop -n team
  story: Two resources share metadata.name.
  expect:
    verdict: failing
    rule: crossplane.duplicate-resource-name
    cause: Composition//app
    says: ['"shop"', Bucket and Role]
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
              cannot compose resources: pipeline step "render" returned a fatal result: cannot process xr and state
              with the pipeline output in *v1.RunFunctionResponse: multiple composed resources with name "shop"
              returned: Bucket/shop and Role/shop. Set different metadata.name or
              metadata.annotations."krm.kcl.dev/composition-resource-name" to distinguish them.
    - *kcl-revision

duplicate-name-older-wording:
  ask: app shop -n team
  story: 'The same, from an older function-kcl.'
  complete: false
  expect: {verdict: failing, rule: crossplane.duplicate-resource-name, cause: Composition//app, says: [subnet-0]}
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
              cannot compose resources: pipeline step "render" returned a fatal result: cannot process xr and state
              with the pipeline output in *v1.RunFunctionResponse: duplicate resource names subnet-0 found, when
              returning multiple resources, you need to set different metadata.name

template-nil-pointer:
  ask: app shop -n team
  story: The template reads below a field that is not set.
  expect:
    verdict: failing
    rule: crossplane.template-error
    cause: Composition//app
    says: [line 2, issuer, spec.tls is not set]
    fix: [Set spec.tls]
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
              cannot compose resources: pipeline step "render" returned a fatal result: cannot execute template:
              template: manifests:2:18: executing "manifests" at <$xr.spec.tls.issuer>: nil pointer evaluating
              interface {}.issuer
    - apiVersion: apiextensions.crossplane.io/v1
      kind: CompositionRevision
      metadata: {name: app-1, labels: {crossplane.io/composition-name: app}}
      spec:
        revision: 1
        pipeline:
          - step: render
            functionRef: {name: function-go-templating}
            input:
              apiVersion: gotemplating.fn.crossplane.io/v1beta1
              kind: GoTemplate
              inline:
                template: |
                  {{ $xr := .observed.composite.resource }}
                  issuer: {{ $xr.spec.tls.issuer }}

template-wrong-type:
  ask: app shop -n team
  story: A template function gets a number.
  expect:
    verdict: failing
    rule: crossplane.template-error
    cause: Composition//app
    says: [b64enc, expected string, '`port: {{ $port | b64enc }}`']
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
              cannot compose resources: pipeline step "render" returned a fatal result: cannot execute template:
              template: manifests:1:20: executing "manifests" at <b64enc>: wrong type for value; expected string; got
              float64
    - apiVersion: apiextensions.crossplane.io/v1
      kind: CompositionRevision
      metadata: {name: app-1, labels: {crossplane.io/composition-name: app}}
      spec:
        revision: 1
        pipeline:
          - step: render
            functionRef: {name: function-go-templating}
            input:
              apiVersion: gotemplating.fn.crossplane.io/v1beta1
              kind: GoTemplate
              inline: {template: 'port: {{ $port | b64enc }}'}

template-bad-yaml:
  ask: app shop -n team
  story: The output is not YAML.
  expect: {verdict: failing, rule: crossplane.template-error, cause: Composition//app, says: [invalid YAML, line 8]}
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
              cannot compose resources: pipeline step "render" returned a fatal result: cannot decode manifest: error
              converting YAML to JSON: yaml: line 8: did not find expected key

template-without-resource-name:
  ask: app shop -n team
  story: A manifest has no name annotation.
  expect:
    verdict: failing
    rule: crossplane.template-error
    cause: Composition//app
    says: [Service, composition-resource-name]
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
              cannot compose resources: pipeline step "render" returned a fatal result: "Service" template is missing
              required "gotemplating.fn.crossplane.io/composition-resource-name" annotation
    - apiVersion: apiextensions.crossplane.io/v1
      kind: CompositionRevision
      metadata: {name: app-1, labels: {crossplane.io/composition-name: app}}
      spec:
        revision: 1
        pipeline:
          - step: render
            functionRef: {name: function-go-templating}
            input:
              apiVersion: gotemplating.fn.crossplane.io/v1beta1
              kind: GoTemplate
              inline:
                template: |
                  apiVersion: v1
                  kind: Service

map-key-missing-after-patch-set:
  ask: app shop -n team
  story: A PatchSet shifts the index of the failing patch.
  expect:
    verdict: failing
    rule: crossplane.patch-error
    cause: App/team/shop
    says: [spec.area is "asia", eu and us]
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec: {area: asia, crossplane: *uses}
      status:
        conditions:
          - type: Synced
            status: 'False'
            reason: ReconcileError
            message: >-
              cannot compose resources: pipeline step "render" returned a fatal result: cannot render composed
              resource "files" "FromCompositeFieldPath" patch at index 1: transform at index 0 returned error: map
              transform could not resolve: key asia is not found in map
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
              patchSets:
                - name: common
                  patches:
                    - {fromFieldPath: spec.a, toFieldPath: spec.b}
                    - fromFieldPath: spec.area
                      toFieldPath: spec.forProvider.region
                      transforms: [{type: map, map: {eu: eu-west-1, us: us-east-1}}]
              resources:
                - name: files
                  base: {apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket}
                  patches: [{type: PatchSet, patchSetName: common}]

math-on-a-string:
  ask: app shop -n team
  story: A math transform gets a string.
  expect:
    verdict: failing
    rule: crossplane.patch-error
    cause: Composition//app
    says: [spec.size, math, got string]
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec: {size: '20', crossplane: *uses}
      status:
        conditions:
          - type: Synced
            status: 'False'
            reason: ReconcileError
            message: >-
              cannot compose resources: pipeline step "render" returned a fatal result: cannot render composed
              resource "files" "FromCompositeFieldPath" patch at index 1: transform at index 0 returned error: math
              transform could not resolve: input is required to be a number for math transformer, got string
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
                  patches:
                    - {fromFieldPath: spec.a, toFieldPath: spec.b}
                    - fromFieldPath: spec.size
                      toFieldPath: spec.forProvider.mb
                      transforms: [{type: math, math: {multiply: 1024}}]

function-input-invalid:
  ask: app shop -n team
  story: patch-and-transform refuses its input.
  expect: {verdict: failing, rule: crossplane.pipeline-invalid, cause: Composition//app, says: [string.type]}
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
              cannot compose resources: pipeline step "render" returned a fatal result: invalid Function input:
              resources[0].patches[0].transforms[0].string.type: Required value: string transform type is required

function-lacks-capability:
  ask: app shop -n team
  story: An operation function is used in a Composition.
  expect: {verdict: failing, rule: crossplane.pipeline-invalid, cause: Composition//app, says: [function-cleanup]}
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
              selected CompositionRevision app-1 does not have a valid function pipeline: function "function-cleanup"
              is missing required capabilities: composition

step-credentials-missing:
  ask: app shop -n team
  story: The step's Secret does not exist.
  expect:
    verdict: failing
    rule: crossplane.step-credentials-missing
    cause: Secret/crossplane-system/vault-login
    says: [does not exist]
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
              cannot compose resources: cannot get Composition pipeline step "render" credential "vault" from Secret:
              Secret "vault-login" not found
    - apiVersion: apiextensions.crossplane.io/v1
      kind: CompositionRevision
      metadata: {name: app-1, labels: {crossplane.io/composition-name: app}}
      spec:
        revision: 1
        pipeline:
          - step: render
            functionRef: {name: function-vault}
            credentials: [{name: vault, secretRef: {name: vault-login, namespace: crossplane-system}}]

unknown-function-fails:
  ask: app shop -n team
  story: A function that no rule knows keeps its own words.
  expect:
    verdict: failing
    rule: crossplane.function-failed
    cause: App/team/shop
    says: [Step render, no free CIDR block]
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
              cannot compose resources: pipeline step "render" returned a fatal result: no free CIDR block in pool
              eu-1

required-patch-without-events:
  ask: app shop -n team
  story: 'The Events are gone, and the revision shows why the resource is.'
  expect:
    verdict: failing
    rule: crossplane.required-patch-skips-resource
    cause: Composition//app
    says: [logging, spec.logBucketId, logBucketName]
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec:
        logBucketName: x
        crossplane:
          compositionRef: {name: app}
          compositionRevisionRef: {name: app-1}
          resourceRefs: [{apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket, name: shop-files}]
      status: *ready
    - *bucket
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
                - {name: files, base: {apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket}}
                - name: logging
                  base: {apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket}
                  patches:
                    - fromFieldPath: spec.logBucketId
                      toFieldPath: spec.forProvider.target
                      policy: {fromFieldPath: Required}

required-patch-waits-for-sibling:
  ask: app shop -n team
  story: 'The patch waits for a sibling''s output, as Required is meant to.'
  expect:
    verdict: progressing
    rule: crossplane.creating
    cause: Bucket/team/shop-files
    says: [being created]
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
        annotations: {crossplane.io/composition-resource-name: files}
        ownerReferences: *by-app
        creationTimestamp: '2026-01-01T11:58:00Z'
      spec: {forProvider: {}}
      status: {conditions: [{type: Synced, status: 'True'}, {type: Ready, status: 'False', reason: Creating}]}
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
                - {name: files, base: {apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket}}
                - name: policy
                  base: {apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket}
                  patches:
                    - {fromFieldPath: status.arn, toFieldPath: spec.forProvider.arn, policy: {fromFieldPath: Required}}

required-patch-waits-for-ever:
  ask: app shop -n team
  story: 'All else is ready, and nothing writes the status field.'
  expect:
    verdict: failing
    rule: crossplane.required-patch-skips-resource
    cause: Composition//app
    says: [status.arn]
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
    - *bucket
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
                - {name: files, base: {apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket}}
                - name: policy
                  base: {apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket}
                  patches:
                    - {fromFieldPath: status.arn, toFieldPath: spec.forProvider.arn, policy: {fromFieldPath: Required}}

old-warnings-are-no-fault:
  ask: app shop -n team
  story: The warnings stopped hours ago.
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
    - *bucket
    - apiVersion: v1
      kind: Event
      metadata: {name: shop.1, namespace: team}
      type: Warning
      reason: ComposeResources
      lastTimestamp: '2026-01-01T08:00:00Z'
      message: >-
        Pipeline step "render": not adding new composed resource "policy" to desired state because
        "FromCompositeFieldPath" patch at index 0 has 'policy.fromFieldPath: Required': spec.arn: no such field
      involvedObject: {kind: App, name: shop, uid: xr-1}

old-function-only-warns:
  ask: app shop -n team
  story: 'An old patch-and-transform goes on without the resource, and the XR turns Ready.'
  expect:
    verdict: failing
    rule: crossplane.patch-error
    cause: App/team/shop
    says: [Step render, '"asia"', only eu]
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec:
        area: asia
        crossplane:
          compositionRef: {name: app}
          compositionRevisionRef: {name: app-1}
          resourceRefs: [{apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket, name: shop-files}]
      status: *ready
    - *bucket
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
                - name: replica
                  base: {apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket}
                  patches:
                    - fromFieldPath: spec.area
                      toFieldPath: spec.forProvider.region
                      transforms: [{type: map, map: {eu: eu-west-1}}]
    - apiVersion: v1
      kind: Event
      metadata: {name: shop.1, namespace: team}
      type: Warning
      reason: ComposeResources
      lastTimestamp: '2026-01-01T11:59:30Z'
      message: >-
        Pipeline step "render": cannot render FromComposite patches for composed resource "replica": cannot apply the
        "FromCompositeFieldPath" patch at index 0: transform at index 0 returned error: map transform could not
        resolve: key asia is not found in map
      involvedObject: {kind: App, name: shop, uid: xr-1}

resources-mode:
  ask: app shop -n team
  story: A v1 Composition without a pipeline.
  expect:
    verdict: failing
    rule: crossplane.patch-error
    cause: App/team/shop
    says: [Composition app fails, '"asia"']
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec: {area: asia, crossplane: *uses}
      status:
        conditions:
          - type: Synced
            status: 'False'
            reason: ReconcileError
            message: >-
              cannot compose resources: cannot render FromComposite patches for composed resource "replica": cannot
              apply the "FromCompositeFieldPath" patch at index 0: transform at index 0 returned error: map transform
              could not resolve: key asia is not found in map
    - apiVersion: apiextensions.crossplane.io/v1
      kind: CompositionRevision
      metadata: {name: app-1, labels: {crossplane.io/composition-name: app}}
      spec:
        revision: 1
        resources:
          - name: replica
            base: {apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket}
            patches:
              - fromFieldPath: spec.area
                toFieldPath: spec.forProvider.region
                transforms: [{type: map, map: {eu: eu-west-1}}]

function-logs-the-reason:
  ask: app shop -n team
  story: 'The Pod runs, and only its log says why calls fail.'
  expect:
    verdict: failing
    rule: crossplane.function-unreachable
    cause: Function//function-kcl
    says: [Its log says, no space left]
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
              cannot compose resources: cannot run Composition pipeline step "render": cannot run Function
              "function-kcl": rpc error: code = Unknown desc = handler failed
    - *kcl-revision
    - apiVersion: pkg.crossplane.io/v1
      kind: Function
      metadata: {name: function-kcl}
      spec: {package: 'xpkg.example.org/contrib/function-kcl:v1.0.0'}
      status: *healthy
    - apiVersion: v1
      kind: Pod
      metadata:
        name: kcl-5d-x
        namespace: crossplane-system
        labels: {pkg.crossplane.io/function: function-kcl}
        ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: kcl-5d, uid: r-kcl}]
      spec: {containers: [{name: package-runtime}]}
      status:
        phase: Running
        conditions: [{type: Ready, status: 'True'}]
        containerStatuses:
          - name: package-runtime
            ready: true
            restartCount: 0
            state: {running: {startedAt: '2026-01-01T08:00:00Z'}}
  logs:
    crossplane-system/kcl-5d-x/package-runtime.log: |
      started
      error: mkdir /tmp/sandbox: no space left on device

template-check-refuses-a-value:
  ask: app shop -n team
  story: The template calls fail on purpose, so the XR's values are the first thing to change.
  expect:
    verdict: failing
    rule: crossplane.template-error
    cause: App/team/shop
    says: ['a check fails: at most 4 replicas']
    fix: [Give App shop values that pass the check]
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
              cannot compose resources: pipeline step "render" returned a fatal result: cannot execute template:
              template: manifests:3:4: executing "manifests" at <fail "at most 4 replicas">: error calling fail: at
              most 4 replicas
