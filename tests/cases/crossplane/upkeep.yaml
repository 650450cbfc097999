.bucket: &bucket
  apiVersion: s3.aws.upbound.io/v1beta1
  kind: Bucket
  metadata: {name: logs}
  spec: {forProvider: {region: eu-west-1}, providerConfigRef: {name: default}}
  status: {conditions: [{type: Ready, status: "True"}, {type: Synced, status: "True"}]}
.config: &config {apiVersion: aws.upbound.io/v1beta1, kind: ProviderConfig, metadata: {name: default}, spec: {credentials: {source: IRSA}}}
.provider: &provider
  apiVersion: pkg.crossplane.io/v1
  kind: Provider
  metadata: {name: aws-s3}
  status: {conditions: [{type: Installed, status: "True"}, &healthy {type: Healthy, status: "True"}]}
.revision: &revision
  apiVersion: pkg.crossplane.io/v1
  kind: ProviderRevision
  metadata:
    name: aws-s3-1
    labels: {pkg.crossplane.io/package: aws-s3}
    ownerReferences: [{apiVersion: pkg.crossplane.io/v1, kind: Provider, name: aws-s3, controller: true}]
  spec: {desiredState: Active}
  status: {conditions: [*healthy], objectRefs: [{kind: CustomResourceDefinition, name: buckets.s3.aws.upbound.io}]}

ready-with-provider-and-config-gone:
  ask: bucket logs
  story: Nothing is left to change its conditions.
  expect: {verdict: failing, rule: crossplane.provider-missing, cause: Bucket//logs, says: [No Provider is installed, out of date]}
  objects: [*bucket]

ready-with-provider-gone:
  ask: bucket logs
  story: The Provider was deleted, and its revision orphaned.
  expect: {verdict: failing, rule: crossplane.provider-missing, cause: Provider//aws-s3, says: [does not exist]}
  objects: [*bucket, *config, *revision]

ready-with-config-gone:
  ask: bucket logs
  story: Only another ProviderConfig is left.
  expect: {verdict: failing, rule: crossplane.provider-config-missing, cause: ProviderConfig//default, says: [still says Ready]}
  objects: [*bucket, *provider, *revision, {<<: *config, metadata: {name: staging}}]

ready-with-provider-down:
  ask: bucket logs
  story: The provider runs no Pod.
  expect: {verdict: failing, rule: crossplane.package-scaled-to-zero, cause: Deployment/crossplane-system/aws-s3-1, says: [scaled to zero]}
  objects:
    - [*bucket, *config, *provider, *revision]
    - apiVersion: apps/v1
      kind: Deployment
      metadata: {name: aws-s3-1, namespace: crossplane-system, ownerReferences: [{kind: ProviderRevision, name: aws-s3-1}]}
      spec: {replicas: 0}

ready-with-provider-unread:
  ask: bucket logs
  story: What it only needs is noted.
  complete: false
  expect: {verdict: healthy, unchecked: [provider runs]}
  objects: [*bucket]

ready-release-is-not-followed:
  ask: release web
  story: What the chart deployed is unread.
  complete: false
  expect: {verdict: unknown, unchecked: [provider-helm]}
  objects: [{<<: *bucket, apiVersion: helm.crossplane.io/v1beta1, kind: Release, metadata: {name: web}, spec: {forProvider: {chart: {name: web}}}}]
