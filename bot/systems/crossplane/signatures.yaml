# The stages of an XR are selection, call, function, kcl, skip, authorizer and apply. Those of a managed resource are
# config, provider and cloud. `pasted` marks what can be told from the words alone, with no object at hand.

# Choosing a Composition and its revision.
- rule: crossplane.no-matching-composition
  context: [selection, pasted]
  pattern: no compatible Compositions found
  problem: no Composition matches both the XR's type and its compositionSelector
  examples:
    - 'cannot select Composition: no compatible Compositions found'
- rule: crossplane.composition-incompatible
  context: [selection, pasted]
  pattern: (?i)composition is not compatible
  problem: the Composition's compositeTypeRef names another kind or version
  examples:
    - 'cannot configure composite resource: referenced composition is not compatible with this composite resource'
- rule: crossplane.revision-missing
  context: [selection, pasted]
  pattern: (?i)(?P<unmatched>no compatible) CompositionRevision|CompositionRevision\S{0,40} \S{1,255} not found
  problem: the CompositionRevision that the XR names or selects does not exist
  examples:
    - 'cannot fetch Composition: no compatible CompositionRevisions found'
- rule: crossplane.composition-missing
  context: [selection]
  pattern: 'cannot (?:fetch|select|get) Composition\w{0,8}:(?:.{0,200}?\b(?i:Compositions?)\.\S{0,40} (?P<composition>\S{1,255}) not found)?'
  problem: the Composition cannot be read
  examples:
    - 'cannot fetch Composition: cannot get Composition: Composition.apiextensions.crossplane.io "app-asw" not found'

# Calling a step's Function.
- rule: crossplane.step-credentials-missing
  context: [call]
  pattern: 'step "(?P<step>[^"]{1,253})" credential "(?P<credential>[^"]{1,253})" from Secret: \w{1,9} "(?P<secret>[^"]{1,253})" not found'
  problem: its credentials Secret {secret} does not exist
  examples:
    - 'cannot get Composition pipeline step "render" credential "vault" from Secret: Secret "vault-login" not found'
- rule: crossplane.function-missing
  context: [call]
  pattern: '(?is)cannot run (?:Composition )?pipeline step "(?P<step>[^"]{1,253})": .{0,200}?Function "(?P<function>[^"]{1,253})(?=.{0,600}?(?:cannot find an active FunctionRevision|" not found))"'
  problem: Function {function} is not installed, or has no active revision
  examples:
    - 'cannot run Composition pipeline step "render": cannot get gRPC client connection for Function "function-kcl": cannot find an active FunctionRevision (a FunctionRevision with spec.desiredState: Active)'
- rule: crossplane.function-unreachable
  context: [call]
  pattern: '(?is)cannot run (?:Composition )?pipeline step "(?P<step>[^"]{1,253})": .{0,200}?Function "(?P<function>[^"]{1,253})".{0,300}?code = DeadlineExceeded desc = (?P<reason>.*)'
  problem: 'Function {function} times out (deadline exceeded): {reason}'
  advice: Give it more CPU or replicas, and check NetworkPolicies.
  examples:
    - 'cannot run Composition pipeline step "render": cannot run Function "function-kcl": rpc error: code = DeadlineExceeded desc = context deadline exceeded'
- rule: crossplane.function-unreachable
  context: [call]
  pattern: '(?is)cannot run (?:Composition )?pipeline step "(?P<step>[^"]{1,253})": .{0,200}?Function "(?P<function>[^"]{1,253})".{0,300}?code = ResourceExhausted desc = (?P<reason>.*)'
  problem: 'Function {function} exceeds a gRPC limit: {reason}'
  advice: Raise its --max-recv-message-size, or compose fewer resources.
  examples:
    - 'cannot run Composition pipeline step "render": cannot run Function "function-kcl": rpc error: code = ResourceExhausted desc = grpc: received message larger than max (5242880 vs. 4194304)'
- rule: crossplane.function-unreachable
  context: [call]
  pattern: '(?is)cannot run (?:Composition )?pipeline step "(?P<step>[^"]{1,253})": .{0,200}?Function "(?P<function>[^"]{1,253})"(?:.{0,300}?code = \w{1,40} desc = |.*: )?(?P<reason>.*)'
  problem: 'Function {function} does not answer: {reason}'
  examples:
    - 'cannot run Composition pipeline step "render": cannot run Function "function-kcl": rpc error: code = Unavailable desc = last resolver error: produced zero addresses'

# A function's fatal result. The groups are named for the fields of function_errors.Fault.
- rule: crossplane.duplicate-resource-name
  context: [function]
  pattern: 'multiple composed resources with name "(?P<resource>[^"]{0,253})" returned: (?P<first>\w{1,63})/\S{0,253} and (?P<second>\w{1,63})/'
  problem: it returns duplicate resources ({first} and {second}) with the same name, "{resource}"
  advice: &own-name Give each resource its own krm.kcl.dev/composition-resource-name annotation, or its own metadata.name.
  examples:
    - 'multiple composed resources with name "shop" returned: Bucket/shop and Role/shop. Set different metadata.name'
- rule: crossplane.duplicate-resource-name
  context: [function]
  pattern: 'multiple composed resources with name "(?P<resource>[^"]{0,253})"|duplicate resource names (?P<resource2>\S{0,253}) '
  problem: it returns duplicate resources with the same name, "{resource}"
  advice: *own-name
  examples:
    - duplicate resource names shop found
- rule: crossplane.template-error
  context: [function]
  pattern: '"(?P<resource>\w{0,63})" template is missing required "(?P<annotation>[^"]{1,200})" annotation'
  problem: its {resource} manifest is missing the required annotation {annotation}
  advice: 'Name the resource: add {{{{ setResourceNameAnnotation "NAME" }}}} under its metadata.annotations.'
  examples:
    - '"Service" template is missing required "gotemplating.fn.crossplane.io/composition-resource-name" annotation'
- rule: crossplane.template-error
  context: [function]
  pattern: '(?s)cannot decode manifest(?:: )?(?P<reason>.*)'
  problem: 'its template renders invalid YAML: {reason}'
  advice: Check indentation and quoting in the template. A line number counts in the rendered output.
  examples:
    - 'cannot decode manifest: error converting YAML to JSON: yaml: line 8: did not find expected key'
- rule: crossplane.template-error
  context: [function]
  pattern: 'template: [\w./-]{1,100}:(?P<line>\d{1,6})(?::\d{1,6})?: executing "[^"]{0,100}" at <(?P<expression>(?P<unset>.{0,300}?)\.(?P<attribute>\w{1,100})\b.{0,300}?)>: nil pointer evaluating [^.]{0,60}\.(?P=attribute)\b'
  problem: &nil it reads {expression}, but {field} is not set (nil)
  advice: &guard Guard the read with `with` or `dig`, or give the field a default in the XRD.
  examples:
    - 'cannot execute template: template: manifests:2:18: executing "manifests" at <$xr.spec.tls.issuer>: nil pointer evaluating interface {}.issuer'
- rule: crossplane.template-error
  context: [function]
  pattern: 'template: [\w./-]{1,100}:(?P<line>\d{1,6})(?::\d{1,6})?: executing "[^"]{0,100}" at <(?P<expression>(?P<unset>.{0,300}?\.(?P<attribute>\w{1,100}))\b.{0,300}?)>: map has no entry for key "(?P=attribute)"'
  problem: *nil
  advice: *guard
  examples:
    - 'cannot execute template: template: manifests:2:18: executing "manifests" at <$xr.spec.tls.issuer>: map has no entry for key "tls"'
- rule: crossplane.template-error
  context: [function]
  pattern: '(?s)template: [\w./-]{1,100}:(?P<line>\d{1,6})(?::\d{1,6})?: executing "[^"]{0,100}" at <.{1,300}?>: error calling (?P<check>fail): (?P<reason>.*)'
  problem: 'a check fails: {reason}'
  advice: If the check is wrong, correct it.
  examples:
    - 'cannot execute template: template: manifests:3:4: executing "manifests" at <fail "the standard tier allows at most 4 replicas">: error calling fail: the standard tier allows at most 4 replicas'
- rule: crossplane.template-error
  context: [function]
  pattern: '(?s)template: [\w./-]{1,100}:(?P<line>\d{1,6})(?::\d{1,6})?: executing "[^"]{0,100}" at <(?P<expression>.{1,300}?)>: (?P<reason>.*)'
  problem: '{expression} fails: {reason}'
  examples:
    - 'cannot execute template: template: manifests:4:3: executing "manifests" at <index $xr.spec.zones 2>: error calling index: index out of range: 2'
- rule: crossplane.template-error
  context: [function]
  pattern: 'template: [\w./-]{1,100}:(?P<line>\d{1,6})(?::\d{1,6})?: (?P<reason>function "(?P<name>\w{1,63})" not defined)'
  problem: 'it does not parse: {reason}'
  advice: "Replace {name}: function-go-templating has Sprig's functions, not Helm's."
  examples:
    - 'invalid function input: cannot parse the provided templates: template: manifests:1: function "lookup" not defined'
- rule: crossplane.template-error
  context: [function]
  pattern: '(?s)template: [\w./-]{1,100}:(?P<line>\d{1,6})(?::\d{1,6})?: (?P<reason>.*)'
  problem: 'it does not parse: {reason}'
  examples:
    - 'invalid function input: cannot parse the provided templates: template: manifests:48: unexpected EOF'
- rule: crossplane.patch-error
  context: [function]
  pattern: 'cannot render (?:\w{1,40} patches for )?composed resource "(?P<resource>[^"]{1,253})"(?:: cannot apply the)?(?: "\w{1,40}")? patch at index (?P<patch>\d{1,4}): .{0,300}?key (?P<key>.{0,200}?) is not found in map'
  problem: the map transform of resource {resource} has no key "{key}"
  advice: Add "{key}" to the map transform.
  examples:
    - 'cannot render composed resource "files" "FromCompositeFieldPath" patch at index 1: transform at index 0 returned error: map transform could not resolve: key asia is not found in map'
    - 'cannot render FromComposite patches for composed resource "replica": cannot apply the "FromCompositeFieldPath" patch at index 0: transform at index 0 returned error: map transform could not resolve: key asia is not found in map'
- rule: crossplane.patch-error
  context: [function]
  pattern: '(?s)cannot render (?:\w{1,40} patches for )?composed resource "(?P<resource>[^"]{1,253})"(?:: cannot apply the)?(?: "\w{1,40}")? patch at index (?P<patch>\d{1,4}): (?P<reason>.*)'
  problem: 'patch {patch} of resource {resource} fails: {reason}'
  examples:
    - 'cannot render composed resource "settings" "FromCompositeFieldPath" patch at index 1: transform at index 0 returned error: convert transform could not resolve: strconv.ParseInt: parsing "50Gi": invalid syntax'
- rule: crossplane.pipeline-invalid
  context: [function]
  pattern: '(?is)(?:(?:invalid function input|cannot get function input(?: from \S{1,60})?): |(?=cannot resolve PatchSets))(?P<reason>.*)'
  problem: 'its input is invalid: {reason}'
  examples:
    - 'invalid Function input: resources[0].patches[0].transforms[0].string.type: Required value: string transform type is required'

# One KCL diagnostic, as its source line and then its reason.
- rule: crossplane.kcl-error
  context: [kcl]
  pattern: invalid value '(?:UndefinedType|NoneType)' to load attribute '(?P<attribute>\w{1,100})'
  problem: it reads {attribute} from {holder}, which is not set (undefined)
  advice: Guard the read with ?.{attribute} and a default, or give the field a default in the XRD.
  examples:
    - "_cidr = spec.network.cidr\ninvalid value 'UndefinedType' to load attribute 'cidr'"
- rule: crossplane.kcl-error
  context: [kcl]
  pattern: '(?s)^(?P<check>assert [^\n]*\n|[^\n]*\n(?=Check failed))(?:Check failed on the condition: )?(?P<reason>.*)'
  problem: 'a check fails: {reason}'
  advice: If the check is wrong, correct it.
  examples:
    - "assert spec.replicas < 10, \"too many replicas\"\ntoo many replicas"
- rule: crossplane.kcl-error
  context: [kcl]
  pattern: '(?s)^[^\n]*\n(?=.*?(?:Cannot find the module|CannotFindModule|pkgpath \S{1,200} not found))(?P<reason>.*)'
  problem: '{reason} ({sort})'
  advice: Correct the import, or add the module to the step's input.spec.dependencies.
  examples:
    - "import k8s.api.apps.v1\npkgpath k8s.api.apps.v1 not found in the program"
- rule: crossplane.kcl-error
  context: [kcl]
  pattern: '(?s)\n(?P<reason>.*)'
  problem: '{reason} ({sort})'
  examples:
    - "items = [_buckt]\nname '_buckt' is not defined"

# A warning of patch-and-transform, which goes on without the resource.
- rule: crossplane.required-patch-skips-resource
  context: [skip, pasted]
  pattern: '(?:not adding new composed resource|cannot render From\w{1,20} patches for composed resource) "(?P<resource>[^"]{1,253})".{0,200}?: (?:cannot get value[^:]{0,60}: )?(?P<field>[^\s:]{1,300}): no such (?:field|element)'
  problem: resource {resource} is skipped, because its Required patch reads {field}, which is not set
  examples:
    - 'not adding new composed resource "backup" to desired state because "FromCompositeFieldPath" patch at index 0 has ''policy.fromFieldPath: Required'': spec.vault: no such field'

# Applying what the pipeline rendered. Crossplane words a denial itself when its own access review fails.
- rule: crossplane.composed-resource-forbidden
  context: [authorizer]
  pattern: '(?<![^\s\[])\[?(?P<user>\S{1,300}) is not allowed to \[(?P<verb>\w{1,20})[^\]]{0,99}\] resource (?P<resource>[\w-]{1,63})\.?(?P<group>[\w.-]{0,253})/?\w*(?: in namespace (?P<namespace>[\w-]{1,63}))?'
  problem: Crossplane has no RBAC permission to {verb} {resource}
  examples:
    - system:serviceaccount:crossplane-system:crossplane is not allowed to [get, list, watch, create, update, patch, delete] resource cronjobs.batch/v1 in namespace ops
- rule: crossplane.kind-not-installed
  context: [apply]
  pattern: no matches for kind "(?P<kind>\w{1,63})" in version "(?P<version>[^"]{1,300})"
  problem: the kind {kind} ({version}) is not installed or not activated
  advice: Install its provider, or activate the kind with a ManagedResourceActivationPolicy.
  examples:
    - 'cannot check if composed resource "files" is namespaced (a Bucket named ): no matches for kind "Bucket" in version "s3.aws.m.upbound.io/v1beta1"'
- rule: crossplane.composed-resource-cluster-scoped
  context: [apply]
  pattern: cluster scoped composed resource "(?P<resource>[^"]{1,253})" \(a (?P<kind>\w{1,63}) named
  problem: resource {resource} is a cluster-scoped {kind}, which a namespaced XR cannot compose. It needs the namespaced kind, whose API group has .m. in it
  advice: Use the namespaced {kind}, as in s3.aws.m.upbound.io, or give the XRD scope Cluster.
  examples:
    - cannot apply cluster scoped composed resource "files" (a Bucket named shop-1) for a namespaced composite resource.
- rule: crossplane.status-field-undeclared
  context: [apply]
  pattern: '\.(?P<field>status\.[\w.]{1,200}): field not declared in schema'
  unless: composed resource "
  problem: it writes {field}, but that field is not declared in the schema of {xrd}
  advice: Or correct the name that the Composition writes.
  examples:
    - 'cannot apply composite resource status: failed to create typed patch object (team/shop; platform.example.org/v1, Kind=App): .status.endpoint: field not declared in schema'
- rule: crossplane.composed-resource-taken
  context: [apply]
  pattern: 'composed resource "(?P<resource>[^"]{1,253})".{0,300}?(?<![\w.])(?P<kind>\w{1,63})(?:\.[\w.-]{1,253})? "(?P<taken>[^"]{1,253})" is invalid.*?Only one reference can have Controller set to true'
  problem: resource {resource} cannot be applied, because {kind} {taken} exists and is controlled by another owner
  examples:
    - 'cannot apply composed resource "web": ConfigMap "settings" is invalid: metadata.ownerReferences: Invalid value: []v1.OwnerReference{}: Only one reference can have Controller set to true'
- rule: crossplane.composed-resource-taken
  context: [apply]
  pattern: 'composed resource "(?P<resource>[^"]{1,253})".{0,600}?(?:is already controlled by|is not controlled by UID|Only one reference can have Controller)'
  problem: resource {resource} cannot be applied, because an object of that name exists and is controlled by another owner
  examples:
    - 'cannot apply composed resource "web": existing object is not controlled by UID "0f1e2d3c"'
- rule: crossplane.composed-resource-invalid
  context: [apply]
  pattern: '(?s)(?:(?:(?<![\w.])(?P<kind>\w{1,63})(?:\.[\w.-]{1,253})? "[^"]{0,253})?" is invalid: |failed to create typed patch object(?: \([^)]{0,600}\))?: (?:errors:)?)(?P<reason>.*)'
  problem: 'the API server rejects resource {name} as invalid: {reason}'
  examples:
    - 'cannot apply composed resource "files": Bucket.s3.aws.m.upbound.io "shop-files" is invalid: spec.forProvider.acl: Unsupported value: "open"'
    - 'cannot apply composed resource "web": failed to create typed patch object (team/shop; apps/v1, Kind=Deployment): .spec.replica: field not declared in schema'

# Before a provider reaches its cloud.
- rule: crossplane.provider-config-missing
  context: [config, pasted]
  pattern: (?i)ProviderConfig\S{0,253} "(?P<name>[^"]{1,253})" not found
  problem: the ProviderConfig {name} does not exist
  examples:
    - 'cannot get referenced ProviderConfig: ClusterProviderConfig.aws.m.upbound.io "default" not found'
- rule: crossplane.credentials-secret-missing
  context: [pasted]
  pattern: 'credentials secret: [Ss]ecrets? "(?P<name>[^"]{1,253})" not found'
  problem: the credentials Secret {name} does not exist
  examples:
    - 'cannot get credentials secret: Secret "aws-login" not found'
- rule: crossplane.reference-unresolved
  context: [pasted]
  pattern: 'cannot resolve references: \S{0,300}?(?P<field>\w{1,100}): (?P<reason>[^(\n]{0,149}[^(\s])'
  problem: 'the reference for {field} is unresolved: {reason}'
  advice: Look at the resource that the field's Ref or Selector should find.
  examples:
    - 'cannot resolve references: mg.Spec.ForProvider.VPCID: no resources matched selector'

# A provider's whole message. `it` is the cloud's own sentence, shortened.
- rule: crossplane.immutable-field
  context: [provider]
  pattern: '(?s)(?:requires replacing it|require resource replacement|prevent_destroy|(?:field|value) is immutable).*?argument "(?P<argument>[^"]{1,100})"(?: from "(?P<old>[^"]{0,200})" to "(?P<new>[^"]{0,200})")?'
  problem: '{field} is immutable, and changing it{values} requires replacing the resource'
  advice: Or create a new resource and move the data. Deleting this one destroys the cloud resource.
  then: managed.cloud:immutable
  examples:
    - 'refuse to update the external resource because the following update requires replacing it: cannot change the value of the argument "storage_encrypted" from "false" to "true"'
- rule: crossplane.immutable-field
  context: [provider]
  pattern: requires replacing it|require resource replacement|prevent_destroy|(?:field|value) is immutable
  problem: an immutable field was changed, which needs a replacement ({it})
  examples:
    - 'cannot run plan: plan failed: Instance cannot be destroyed: Resource aws_db_instance.db has lifecycle.prevent_destroy set'
- rule: crossplane.create-unconfirmed
  context: [provider]
  pattern: cannot determine creation result
  problem: >-
    the provider was interrupted while creating it and cannot tell whether the cloud resource exists, so it waits until
    the annotation crossplane.io/external-create-pending is removed
  examples:
    - cannot determine creation result - remove the crossplane.io/external-create-pending annotation if it is safe to proceed
- rule: crossplane.name-invalid
  context: [provider]
  pattern: (?s)Invalid resource name.{0,600}?must start with a letter or underscore
  problem: >-
    its metadata.name is an invalid name in Terraform (Invalid resource name): a name must start with a letter or
    underscore, and hold only letters, digits, underscores and dashes
  examples:
    - 'refresh failed: Invalid resource name: A name must start with a letter or underscore and may contain only letters, digits, underscores, and dashes.'
- rule: crossplane.external-resource-missing
  context: [provider]
  pattern: external resource does not exist
  problem: the external resource does not exist, and its managementPolicies only observe it
  examples:
    - 'observe failed: external resource does not exist'
- rule: crossplane.cloud-credentials
  context: [provider]
  pattern: ': Unauthorized$|asked for the client to provide credentials|must be logged in to the server'
  unless: googleapi|operation error
  problem: the other cluster rejects the provider's credentials (Unauthorized)
  examples:
    - 'observe failed: cannot get object: unable to retrieve the complete list of server APIs: v1: Unauthorized'
# A failed login shows in the wrapping: the call that failed was to the token service, unless that is just unreachable.
- rule: crossplane.cloud-credentials
  context: [provider]
  pattern: ' STS: ?AssumeRole|(?:retrieve|refresh cached) [\w ]{0,20}credentials.{0,600}? STS: '
  unless: (?s)^(?!.*no EC2 IMDS role).*dial tcp
  problem: &login the provider's credentials do not work ({it})
  examples:
    - 'failed to retrieve credentials, operation error STS: AssumeRoleWithWebIdentity, https response error StatusCode: 403, api error AccessDenied: Not authorized to perform sts:AssumeRoleWithWebIdentity'

# The cloud's own code and sentence, without the provider's wrapping.
- rule: crossplane.cloud-credentials
  context: [cloud]
  pattern: |-
    (?x) InvalidClientTokenId | InvalidAccessKeyId | ExpiredToken | SignatureDoesNotMatch | UnrecognizedClient
    | AuthFailure | InvalidIdentityToken | (?i:sts:\ ?)AssumeRole | invalid_grant | invalid_client | AADSTS
    | Bad\ credentials | Error\ 401 | Unauthenticated | InvalidAuthenticationToken | credentials\ are\ empty
    | no\ valid\ credential | no\ EC2\ IMDS\ role | find\ default\ credentials | NoCredentialProviders
    | token\ file\ name\ cannot\ be\ empty | (?:retrieve|refresh\ cached|extract|unmarshal|parse)\ [\w ]{0,20}credentials
  unless: ^MalformedPolicyDocument|^(?!.*no EC2 IMDS role).*dial tcp
  problem: *login
  examples:
    - 'InvalidClientTokenId: The security token included in the request is invalid'
    - 'failed to sign request: failed to retrieve credentials: failed to refresh cached credentials, static credentials are empty'
- rule: crossplane.cloud-quota
  context: [cloud]
  pattern: (?i)quota|LimitExceeded|Throttl|rate exceeded|TooMany|maximum number of|Insufficient\w{0,20}Capacity
  problem: a quota or limit is reached ({it})
  examples:
    - 'VpcLimitExceeded: The maximum number of VPCs has been reached'
- rule: crossplane.cloud-api-disabled
  context: [cloud]
  pattern: SERVICE_DISABLED|has not been used in project|MissingSubscriptionRegistration
  problem: the cloud API is not enabled ({it})
  examples:
    - 'Error 403: Cloud SQL Admin API has not been used in project 1234 before or it is disabled'
- rule: crossplane.cloud-permission-denied
  context: [cloud]
  pattern: |-
    (?ix) AccessDenied | Unauthorized(?:Operation|Access) | Authorization(?:Failed|Error) | not\ authorized | Error\ 403
    | Permission_?Denied | does\ not\ have\ [\w. ]{0,60}(?:permission|access)
  problem: the cloud denies permission ({it})
  examples:
    - "AuthorizationFailed: The client 'c1' does not have authorization to perform action 'Microsoft.Sql/servers/write'"
- rule: crossplane.cloud-name-taken
  context: [cloud]
  pattern: (?i)Already ?(?:Exists|Owned|Taken|InUse)|already (?:taken|own)|name is not available|\.Duplicate
  problem: the name already exists or is taken ({it})
  examples:
    - BucketAlreadyExists
- rule: crossplane.cloud-resource-protected
  context: [cloud]
  pattern: |-
    (?ix) DependencyViolation | NotEmpty | not\ empty | deletion.?protection | delete\ protected | DeleteConflict | InUse
    | ScopeLocked | already\ being\ used\ by
  problem: it is protected or still in use ({it})
  examples:
    - 'InvalidParameterCombination: Cannot delete protected DB Instance'

# Installing a Provider, a Function or a Configuration.
- rule: crossplane.dependency-incompatible
  context: [package]
  pattern: existing package (?P<source>[^\s@]{1,300})@(?P<version>\S{1,100}) is incompatible with constraint (?P<wanted>[^;\n]{1,100})
  problem: it needs {source} {wanted}, but {version} is installed
  examples:
    - 'incompatible dependencies: existing package xpkg.example.org/contrib/provider-sql@v1.0.0 is incompatible with constraint >=v1.2.0'
- rule: crossplane.dependency-missing
  context: [package]
  pattern: '(?s)missing dependencies: (?P<reason>.*)'
  problem: 'a dependency is not installed: {reason}'
  examples:
    - 'cannot resolve package dependencies: missing dependencies: "xpkg.example.org/contrib/provider-sql" (>=v3.0.0)'
- rule: crossplane.package-conflict
  context: [package]
  pattern: 'cannot establish control of object:? ?(?:.*?(?<!\S)(?P<reason>\S{1,253} is already controlled by \w{1,63} \S{1,253})|(?P<reason2>.*))'
  problem: it conflicts with another owner of its objects ({reason})
  examples:
    - 'cannot establish control of object: databases.sql.example.org is already controlled by ProviderRevision provider-sql-old-1 (UID 1234)'
- rule: crossplane.version-unsupported
  context: [package]
  pattern: 'incompatible Crossplane version:? (?P<reason>.*)'
  problem: 'it needs another version of Crossplane: {reason}'
  examples:
    - 'incompatible Crossplane version: package is not compatible with Crossplane version (v1.20.1)'
- rule: crossplane.runtime-config-missing
  context: [package]
  pattern: (?i)RuntimeConfig\S{0,40} (?P<name>\S{1,255}) not found
  problem: the DeploymentRuntimeConfig {name} does not exist
  examples:
    - 'cannot get referenced deployment runtime config: DeploymentRuntimeConfig.pkg.crossplane.io "irsa" not found'
