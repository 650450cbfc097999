.app: &app {name: shop, namespace: team, uid: xr-1, creationTimestamp: '2026-01-01T08:00:00Z'}
.by-app: &by-app [{apiVersion: platform.example.org/v1, kind: App, name: shop, uid: xr-1}]
.db: &db {name: db, namespace: team, creationTimestamp: '2026-01-01T08:00:00Z'}
.config: &config
  apiVersion: aws.m.upbound.io/v1beta1
  kind: ClusterProviderConfig
  metadata: {name: default}
  spec: {credentials: {source: Secret, secretRef: {namespace: crossplane-system, name: aws-login, key: ini}}}
.config-crd: &config-crd
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: clusterproviderconfigs.aws.m.upbound.io}
  spec:
    group: aws.m.upbound.io
    scope: Cluster
    names: {kind: ClusterProviderConfig, plural: clusterproviderconfigs}
    versions: [{name: v1beta1}]
.no-config: &no-config
  apiVersion: rds.aws.m.upbound.io/v1beta1
  kind: Instance
  metadata: *db
  spec: {forProvider: {}}
  status:
    conditions:
      - type: Synced
        status: 'False'
        reason: ReconcileError
        message: >-
          connect failed: cannot initialize the Terraform plugin SDK async external client: cannot get terraform
          setup: cannot get referenced ProviderConfig: ClusterProviderConfig.aws.m.upbound.io "default" not found
.no-secret: &no-secret
  apiVersion: rds.aws.m.upbound.io/v1beta1
  kind: Instance
  metadata: *db
  spec: {forProvider: {}}
  status:
    conditions:
      - type: Synced
        status: 'False'
        reason: ReconcileError
        message: >-
          connect failed: cannot initialize the Terraform plugin SDK async external client: cannot get terraform
          setup: cannot get credentials: cannot get credentials secret: Secret "aws-login" not found
.empty: &empty
  apiVersion: rds.aws.m.upbound.io/v1beta1
  kind: Instance
  metadata: *db
  spec: {forProvider: {}}
  status:
    conditions:
      - type: Synced
        status: 'False'
        reason: ReconcileError
        message: >-
          connect failed: cannot initialize the Terraform plugin SDK async external client: cannot get terraform
          setup: failed to refresh cached credentials, static credentials are empty

config-missing:
  ask: instance db -n team
  story: No config was ever created.
  expect:
    verdict: failing
    rule: crossplane.provider-config-missing
    cause: ClusterProviderConfig//default
    says: [does not exist]
  objects: [*no-config, *config-crd]

config-is-namespaced:
  ask: instance db -n team
  story: 'The default is a ClusterProviderConfig, with no fallback.'
  expect:
    verdict: failing
    rule: crossplane.provider-config-missing
    cause: ClusterProviderConfig//default
    says: [ProviderConfig team/default exists]
    fix: [providerConfigRef.kind]
  objects:
    - *no-config
    - *config-crd
    - apiVersion: aws.m.upbound.io/v1beta1
      kind: ProviderConfig
      metadata: {name: default, namespace: team}
      spec: {credentials: {source: Secret, secretRef: {namespace: crossplane-system, name: aws-login, key: ini}}}

config-is-legacy:
  ask: instance db -n team
  story: A v1 config does not serve namespaced resources.
  expect:
    verdict: failing
    rule: crossplane.provider-config-missing
    cause: ClusterProviderConfig//default
    says: [aws.upbound.io does not serve]
  objects:
    - *no-config
    - *config-crd
    - apiVersion: aws.upbound.io/v1beta1
      kind: ProviderConfig
      metadata: {name: default}
      spec: {credentials: {source: Secret, secretRef: {namespace: crossplane-system, name: aws-login, key: ini}}}

config-missing-from-message:
  ask: instance db -n team
  story: A lone object still names it.
  complete: false
  expect:
    verdict: failing
    rule: crossplane.provider-config-missing
    cause: ClusterProviderConfig//default
    says: [does not exist]
  objects: [*no-config]

secret-missing:
  ask: instance db -n team
  story: The Secret was never created.
  channel: [team]
  expect:
    verdict: failing
    rule: crossplane.credentials-secret-missing
    cause: Secret/crossplane-system/aws-login
    says: [does not exist]
    fix: [create secret generic aws-login --from-file=ini=FILE]
    also: []
  objects: [*no-secret, *config]

secret-unread:
  ask: instance db -n team
  story: 'Without Secret access, the message is believed.'
  complete: false
  expect:
    verdict: failing
    rule: crossplane.credentials-secret-missing
    cause: Secret/crossplane-system/aws-login
    says: [does not exist]
  objects: [*no-secret, *config]

secret-in-other-namespace:
  ask: instance db -n team
  story: The Secret is in another namespace.
  expect:
    verdict: failing
    rule: crossplane.credentials-secret-missing
    cause: ClusterProviderConfig//default
    says: [crossplane-system, infra]
    fix: ['"namespace":"infra"']
  objects:
    - *no-secret
    - *config
    - {apiVersion: v1, kind: Secret, metadata: {name: aws-login, namespace: infra}, stringData: {ini: fake-cloud-key}}

secret-in-other-teams-namespace:
  ask: instance db -n team
  story: A channel is not told that another team has one.
  channel: [team]
  expect:
    verdict: failing
    rule: crossplane.credentials-secret-missing
    cause: Secret/crossplane-system/aws-login
    says: [does not exist]
    never: [fake-other-team]
  objects:
    - *no-secret
    - *config
    - apiVersion: v1
      kind: Secret
      metadata: {name: aws-login, namespace: fake-other-team}
      stringData: {ini: fake-cloud-key}

secret-exists-by-now:
  ask: instance db -n team
  story: The Secret was created after the last attempt.
  expect: {verdict: progressing, rule: api.already-fixed, cause: Instance/team/db, says: [exists by now]}
  objects:
    - *no-secret
    - *config
    - apiVersion: v1
      kind: Secret
      metadata: {name: aws-login, namespace: crossplane-system}
      stringData: {ini: fake-cloud-key}

namespaced-config-reads-own-namespace:
  ask: instance db -n team
  story: The namespace in secretRef is ignored.
  expect:
    verdict: failing
    rule: crossplane.credentials-secret-missing
    cause: Secret/team/aws-login
    says: [crossplane-system, its own namespace]
  objects:
    - apiVersion: rds.aws.m.upbound.io/v1beta1
      kind: Instance
      metadata: *db
      spec: {forProvider: {}, providerConfigRef: {kind: ProviderConfig, name: default}}
      status:
        conditions:
          - type: Synced
            status: 'False'
            reason: ReconcileError
            message: >-
              connect failed: cannot initialize the Terraform plugin SDK async external client: cannot get terraform
              setup: cannot get credentials: cannot get credentials secret: Secret "aws-login" not found
    - apiVersion: aws.m.upbound.io/v1beta1
      kind: ProviderConfig
      metadata: {name: default, namespace: team}
      spec: {credentials: {source: Secret, secretRef: {namespace: crossplane-system, name: aws-login, key: ini}}}
    - apiVersion: v1
      kind: Secret
      metadata: {name: aws-login, namespace: crossplane-system}
      stringData: {ini: fake-cloud-key}

tenant-config-cannot-probe-the-platform:
  ask: providerconfig default -n team
  story: 'A tenant''s config names a platform Secret, whose keys stay hidden.'
  channel: [team]
  expect: {verdict: healthy, never: [fake-platform-key-name]}
  objects:
    - apiVersion: helm.m.crossplane.io/v1beta1
      kind: ProviderConfig
      metadata: {name: default, namespace: team}
      spec: {credentials: {source: Secret, secretRef: {namespace: crossplane-system, name: aws-login, key: ini}}}
    - apiVersion: v1
      kind: Secret
      metadata: {name: aws-login, namespace: crossplane-system}
      stringData: {fake-platform-key-name: fake-cloud-key}

wrong-key:
  ask: instance db -n team
  story: A missing key yields empty credentials.
  channel: [team]
  expect:
    verdict: failing
    rule: crossplane.credentials-key-missing
    cause: ClusterProviderConfig//default
    says: [aws-login, key ini, It has credentials]
    fix: ['"key":"credentials"']
    never: [fake-cloud-key]
  objects:
    - *empty
    - *config
    - apiVersion: v1
      kind: Secret
      metadata: {name: aws-login, namespace: crossplane-system}
      stringData: {credentials: fake-cloud-key}

wrong-key-in-other-words:
  ask: instance db -n team
  story: GCP's provider fails to parse the empty value.
  expect:
    verdict: failing
    rule: crossplane.credentials-key-missing
    cause: Secret/crossplane-system/aws-login
    says: [is empty]
  objects:
    - apiVersion: rds.aws.m.upbound.io/v1beta1
      kind: Instance
      metadata: *db
      spec: {forProvider: {}}
      status:
        conditions:
          - type: Synced
            status: 'False'
            reason: ReconcileError
            message: 'connect failed: unexpected end of JSON input'
    - *config
    - {apiVersion: v1, kind: Secret, metadata: {name: aws-login, namespace: crossplane-system}, stringData: {ini: ''}}

wrong-key-secret-unread:
  ask: instance db -n team
  story: 'Without Secret access, the answer names the key to check.'
  complete: false
  expect:
    verdict: failing
    rule: crossplane.cloud-credentials
    cause: ClusterProviderConfig//default
    says: [key ini, aws-login, credentials are empty]
  objects: [*empty, *config]

credentials-rejected:
  ask: instance db -n team
  story: 'The Secret is well-formed, and its key was revoked.'
  expect:
    verdict: failing
    rule: crossplane.cloud-credentials
    cause: ClusterProviderConfig//default
    says: [aws-login, InvalidClientTokenId]
  objects:
    - apiVersion: rds.aws.m.upbound.io/v1beta1
      kind: Instance
      metadata: *db
      spec: {forProvider: {}}
      status:
        conditions:
          - type: Synced
            status: 'False'
            reason: ReconcileError
            message: >-
              connect failed: cannot initialize the Terraform plugin SDK async external client: cannot get terraform
              setup: cannot get the caller identity: operation error STS: GetCallerIdentity, https response error
              StatusCode: 403, RequestID: 0f1e2d3c-aaaa-bbbb-cccc-0123456789ab, api error InvalidClientTokenId: The
              security token included in the request is invalid.
    - *config
    - apiVersion: v1
      kind: Secret
      metadata: {name: aws-login, namespace: crossplane-system}
      stringData: {ini: fake-cloud-key}

composed-config-waits-for-its-secret:
  ask: app shop -n team
  story: A sibling will write the Secret.
  expect:
    verdict: progressing
    rule: crossplane.creating
    cause: Bucket/team/shop-files
    says: [being created]
    also: [crossplane.credentials-secret-missing]
  objects:
    - apiVersion: platform.example.org/v1
      kind: App
      metadata: *app
      spec:
        crossplane:
          compositionRef: {name: app}
          compositionRevisionRef: {name: app-1}
          resourceRefs:
            - {apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket, name: shop-files}
            - {apiVersion: helm.m.crossplane.io/v1beta1, kind: ProviderConfig, name: default}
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
    - apiVersion: helm.m.crossplane.io/v1beta1
      kind: ProviderConfig
      metadata: {name: default, namespace: team, creationTimestamp: '2026-01-01T11:58:00Z', ownerReferences: *by-app}
      spec: {credentials: {source: Secret, secretRef: {namespace: team, name: aws-login, key: ini}}}
