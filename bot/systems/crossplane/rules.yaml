Choosing a Composition:
  crossplane.no-matching-composition:
    means: No Composition has both the XR's type and the labels that its selector asks for
    check: Compare the selector with `kubectl get compositions --show-labels`
    fix: Change the selector, or label or install a Composition.
  crossplane.composition-missing:
    means: The XR's `compositionRef` names a Composition that does not exist
    check: Run `kubectl get compositions`
    fix: Correct the name, or create the Composition.
  crossplane.composition-incompatible:
    means: The Composition is written for another kind or version of XR
    check: Compare its `spec.compositeTypeRef` with the XR's `apiVersion` and `kind`
    fix: Use a Composition for this kind and version.
  crossplane.revision-missing:
    means: The revision of the Composition that the XR names or selects does not exist
    check: Run `kubectl get compositionrevisions --show-labels`
    fix: Select a revision that exists.
  crossplane.revision-pinned:
    means: The XR stays on an old revision of its Composition. That is the cause if the old one fails, and otherwise only
      a remark
    check: Read the XR's `compositionUpdatePolicy` and `compositionRevisionRef`
    fix: Compare the two revisions, then move the XR to the newer one.
Running the pipeline:
  crossplane.function-missing:
    means: A step calls a Function that is not installed, or is installed under another name
    check: Compare the step's `functionRef.name` with `kubectl get functions`
    fix: Install the Function, or correct functionRef.name.
  crossplane.function-unreachable:
    means: The call to a Function fails or times out, and its Pod shows no fault
    check: Read the XR's Synced condition and the Function's log
    fix: Check its Pod, and that Crossplane can reach port 9443.
  crossplane.function-failed:
    means: A step fails with an error that no rule knows
    check: Read the XR's Synced condition
    fix: Correct the XR or the step. `extract` gives the files to reproduce it.
  crossplane.step-credentials-missing:
    means: A Secret that a step takes as credentials does not exist
    check: Read the step's `credentials`
    fix: Create the Secret.
  crossplane.pipeline-invalid:
    means: A function refuses its input, a PatchSet or a transform's type is missing, or a Function cannot be used in
      Compositions
    check: Read the step's `input`
    fix: Correct the step's input.
  crossplane.kcl-error:
    means: A step's KCL code fails. The answer names the line, and the XR's field if one is unset
    check: Read the XR's Synced condition
    fix: Correct the KCL source.
  crossplane.no-value:
    means: A Go template read a field that is not set, and wrote `<no value>` into a resource. Every condition stays True
    check: Search the composed resources for `<no value>`
    fix: Correct the field's name in the template, or set the field.
  crossplane.template-error:
    means: A step's Go template does not parse, fails or renders invalid YAML
    check: Read the XR's Synced condition
    fix: Correct the template.
  crossplane.patch-error:
    means: A patch or one of its transforms fails, or a map transform lacks a key
    check: Compare the patch with the XR's value
    fix: Correct the patch or its input. A convert transform changes a value's type.
  crossplane.duplicate-resource-name:
    means: Two resources in the pipeline have the same name, so one is lost
    check: Read the names that the step gives its resources
    fix: Give each resource its own name.
  crossplane.required-patch-skips-resource:
    means: A patch marked Required reads a field that is not set, so its resource is never created
    check: Read the XR's Events
    fix: Set the field, or correct the patch's fromFieldPath.
  crossplane.patch-path-unknown:
    means: A patch reads or writes a field that the schema does not have
    check: Look the field up with `kubectl explain`
    fix: Correct the path, or add the field to the XRD.
  crossplane.patch-type-mismatch:
    means: A transform does not fit the type of its input, or the result does not fit its target
    check: Compare the two fields' types with `kubectl explain`
    fix: Add a convert transform.
Creating the resources:
  crossplane.composed-resource-invalid:
    means: The API server rejects a resource that the pipeline rendered. The answer names the patch that feeds the field
    check: Read the XR's Synced condition and Events
    fix: Correct the field in the Composition, or the value that feeds it.
  crossplane.composed-resource-forbidden:
    means: Crossplane has no RBAC permission for a kind that the pipeline renders
    check: Run `kubectl auth can-i` as Crossplane's ServiceAccount
    fix: Add a ClusterRole labelled rbac.crossplane.io/aggregate-to-crossplane.
  crossplane.composed-resource-missing:
    means: The XR lists a resource that does not exist, and reports no error
    check: Look for each entry of the XR's `resourceRefs`
    fix: Find what refuses or deletes the resource.
  crossplane.composed-resource-cluster-scoped:
    means: A namespaced XR renders a cluster-scoped kind
    check: Look the kind up in `kubectl api-resources`
    fix: Use the namespaced kind, whose API group has .m. in it.
  crossplane.composed-resource-taken:
    means: An object of the same name exists, and has another owner
    check: Read that object's `ownerReferences`
    fix: Give the resource a name that is unique to each XR, or let Crossplane generate one.
  crossplane.status-field-undeclared:
    means: The pipeline writes a status field that the XRD does not declare
    check: Look the field up with `kubectl explain`
    fix: Add the field to the XRD, or correct its name.
  crossplane.kind-not-installed:
    means: The cluster does not serve a kind or version that the pipeline renders
    check: Run `kubectl api-resources`
    fix: Install its provider, or correct the apiVersion.
  crossplane.kind-not-activated:
    means: The provider is installed, but the kind's ManagedResourceDefinition is Inactive
    check: Run `kubectl get managedresourcedefinitions`
    fix: Activate it with a ManagedResourceActivationPolicy.
Becoming ready:
  crossplane.auto-ready-too-early:
    means: function-auto-ready runs before the step that produces the resources, so it never sees them
    check: Read the order of `spec.pipeline`
    fix: Move that step to the end.
  crossplane.nothing-marks-ready:
    means: The resources are well, but no step marks them ready
    check: Look for function-auto-ready in `spec.pipeline`
    fix: Add function-auto-ready as the last step.
  crossplane.never-reports-ready:
    means: The pipeline waits for a Ready condition that this kind never has
    check: Read the resource's `status.conditions`
    fix: Mark the resource ready in the Composition.
  crossplane.readiness-check-fails:
    means: A resource does not meet the readiness check or ready annotation that the Composition gives it
    check: Compare the check with the resource's status
    fix: Correct the check.
  crossplane.not-ready:
    means: It is not Ready, and nothing below it explains why
    check: Read its conditions and Events
    fix: Wait if it is new. Otherwise look at what its Ready condition names.
Managed resources:
  crossplane.cloud-error:
    means: The cloud refuses a request. The answer quotes the code and sentence of AWS, Google Cloud, Azure or Terraform
    check: Read the Synced and LastAsyncOperation conditions
    fix: Correct the value that the error names.
  crossplane.cloud-credentials:
    means: The provider's credentials are empty, expired or rejected
    check: Try the ProviderConfig's credentials with the cloud's own CLI
    fix: Renew or correct the credentials that the ProviderConfig uses.
  crossplane.cloud-permission-denied:
    means: The provider's identity lacks a permission in the cloud
    check: Read the action that the Synced condition names
    fix: Grant the permission to the identity that the ProviderConfig uses. Crossplane retries by itself.
  crossplane.cloud-quota:
    means: A quota or rate limit of the cloud is reached
    check: Read the quotas in the cloud's console
    fix: Free some of the quota, or ask the cloud for more. Crossplane retries by itself.
  crossplane.cloud-api-disabled:
    means: The cloud API is not enabled for the project or subscription
    check: Read the Synced condition
    fix: Enable the API for the project or subscription. Crossplane retries by itself.
  crossplane.cloud-name-taken:
    means: The name is already in use in the cloud
    check: Look for the name in the cloud's console
    fix: Choose another name. If the resource is yours, adopt it with the annotation crossplane.io/external-name.
  crossplane.cloud-resource-protected:
    means: The cloud refuses because the resource is protected, or others depend on it
    check: Read the Synced condition
    fix: Remove what depends on it, or lift its protection. Deleting it then destroys its data.
  crossplane.immutable-field:
    means: A field was changed that the cloud can change only by replacing the resource
    check: Compare `spec.forProvider` with `status.atProvider`
    fix: Undo the change. Or create a new resource and move the data, since deleting this one destroys the cloud resource.
  crossplane.name-invalid:
    means: Terraform, which the provider runs, does not accept the object's name
    check: Look for a dot or a leading digit in `metadata.name`
    fix: An object cannot be renamed, so create it anew under a name with no dot and no leading digit.
  crossplane.create-unconfirmed:
    means: The provider was interrupted during a create, and cannot tell whether it succeeded
    check: Look for the annotation `crossplane.io/external-create-pending`
    fix: Look for the resource in the cloud first, or you may get a duplicate. If it is there, set crossplane.io/external-name
      to its ID. Then remove the annotation.
  crossplane.external-resource-missing:
    means: The object only observes a cloud resource, and that does not exist
    check: Read the annotation `crossplane.io/external-name`
    fix: Correct crossplane.io/external-name and the region, or add Create to spec.managementPolicies.
  crossplane.reference-unresolved:
    means: A field such as `vpcIdRef` finds no resource. If it finds one that is not ready, kubewhy looks there instead
    check: List the kind that it refers to, with `--show-labels`
    fix: Correct the reference, or create the resource that it should find.
  crossplane.input-secret-missing:
    means: A Secret that `spec.forProvider` names, such as a password, does not exist
    check: Run `kubectl get secret NAME`
    fix: Create the Secret, or correct its name.
  crossplane.provider-missing:
    means: The resource still says Ready, but its Provider is gone
    check: Run `kubectl get providers`
    fix: Install the Provider again.
  crossplane.provider-config-missing:
    means: The ProviderConfig does not exist, or is of another kind or API group
    check: Read `spec.providerConfigRef`
    fix: Create it, or correct the name and kind in spec.providerConfigRef.
  crossplane.credentials-secret-missing:
    means: The ProviderConfig's Secret does not exist, or is in another namespace
    check: Read its `spec.credentials.secretRef`
    fix: Create it, in the namespace that the ProviderConfig names.
  crossplane.credentials-key-missing:
    means: The key that the ProviderConfig reads from its Secret is missing or empty
    check: Run `kubectl describe secret NAME`
    fix: Correct secretRef.key, or add the key.
  crossplane.creating:
    means: The cloud is still creating it, with no error
    check: Read `status.atProvider`
    fix: Wait. After two hours, look in the cloud's console.
  crossplane.unavailable:
    means: It exists, and the cloud says that it is not available
    check: Read `status.atProvider`
    fix: Look at the resource in the cloud's console.
Any Crossplane object:
  crossplane.paused:
    means: It is paused. That is a failure only if it blocks a deletion
    check: Look for the annotation `crossplane.io/paused`, or empty `managementPolicies`
    fix: Resume it, unless it was paused on purpose.
  crossplane.deletion-blocked-by-usage:
    means: A Usage protects it from being deleted
    check: Run `kubectl get usages -A`
    fix: Delete what uses it first, or delete the Usage.
  crossplane.deleting:
    means: It is being deleted, and a finalizer still holds it
    check: Read `metadata.finalizers`
    fix: Wait, or mend what the controller reports. Remove the finalizer only as a last resort.
  crossplane.not-reconciled:
    means: It has no status for its current spec, and its controller shows no fault
    check: Compare `metadata.generation` with its conditions' `observedGeneration`
    fix: Wait, then read the controller's log.
  crossplane.watch-circuit-open:
    means: Crossplane slows down an XR whose resources change too often. This is only a remark
    check: Read the XR's Responsive condition
    fix: Find what keeps changing the resource.
  crossplane.orphaned:
    means: An XR's claim is gone, as when its finalizer was removed, so the XR and its resources live on
    check: Look for the claim that the XR's `spec.claimRef` names
    fix: Delete the XR, or create the claim again with `spec.resourceRef`.
  crossplane.claim-unbound:
    means: The claim's XR is gone, or belongs to another claim
    check: Compare the claim's `resourceRef` with the XR's `claimRef`
    fix: Remove a resourceRef that was copied from another claim.
  crossplane.connection-secret-conflict:
    means: The Secret for its connection details exists, and has another owner
    check: Read the Secret's `ownerReferences`
    fix: Choose another name in writeConnectionSecretToRef.
  crossplane.connection-key-filtered:
    means: A workload needs a key of a claim's connection secret that the XRD's `connectionSecretKeys` leave out
    check: Read `spec.connectionSecretKeys` of the XRD
    fix: Add the key there.
  crossplane.connection-secret-missing:
    means: A claim is Ready, but the Secret for its connection details is empty or never written
    check: Run `kubectl describe secret NAME`
    fix: Declare connectionDetails and writeConnectionSecretsToNamespace in the Composition.
  crossplane.error:
    means: It reports an error that no rule knows
    check: Read its conditions and Events
    fix: Act on the error, which the answer quotes.
Packages:
  crossplane.package-unhealthy:
    means: A package is still starting, or is unhealthy for a reason that no rule knows
    check: Describe the package and its revision
    fix: Read its conditions and Events, and its Pod's.
  crossplane.package-inactive:
    means: The newest revision of a package waits to be activated by hand
    check: Read `spec.revisionActivationPolicy`
    fix: Set the policy to Automatic.
  crossplane.package-conflict:
    means: Two packages install the same CRD
    check: Read the CRD's `ownerReferences`
    fix: Keep only one of the two packages. Deleting a package deletes its CRDs and their objects, so check first.
  crossplane.package-scaled-to-zero:
    means: The Deployment of a package has no replicas, or that of Crossplane has no ready Pod
    check: Run `kubectl -n crossplane-system get deployments`
    fix: Raise its replicas. For a package, do that in its DeploymentRuntimeConfig.
  crossplane.runtime-config-missing:
    means: The DeploymentRuntimeConfig that the package names does not exist
    check: Run `kubectl get deploymentruntimeconfigs`
    fix: Create it, or correct spec.runtimeConfigRef.
  crossplane.version-unsupported:
    means: The package needs another version of Crossplane
    check: Read the conditions of the package's revision
    fix: Upgrade Crossplane, or use a version of the package that supports this one.
  crossplane.dependency-missing:
    means: A package that this one needs is not installed
    check: Run `kubectl describe lock lock`
    fix: Install it yourself, or see why Crossplane cannot.
  crossplane.dependency-incompatible:
    means: A package that this one needs is installed at a version that does not fit
    check: Run `kubectl describe lock lock`
    fix: Move the dependency to a version that fits.
