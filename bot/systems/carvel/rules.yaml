What the spec refers to:
  carvel.service-account-missing:
    means: The ServiceAccount that kapp is to deploy with does not exist
    check: Look for `spec.serviceAccountName` in `kubectl get serviceaccounts`
    fix: Create it and bind it to its roles, or correct the name.
  carvel.secret-missing:
    means: A Secret that the spec or an annotation names does not exist. All are reported, though the controller stops at the first
    check: Look for each `secretRef` in `kubectl get secrets`
    fix: Create it, or correct the name.
  carvel.config-map-missing:
    means: A ConfigMap that the spec names does not exist
    check: Look for each `configMapRef` in `kubectl get configmaps`
    fix: Create it, or correct the name.
  carvel.secret-keys-wrong:
    means: A login Secret has a key that vendir refuses, or a password for an SSH address. Or a kubeconfig Secret lacks the named key
    check: List its keys with `kubectl describe secret NAME`
    fix: Rename the key, or name the one that is there.
  carvel.identity-missing:
    means: Neither `serviceAccountName` nor `cluster` is set, or an old kapp-controller finds no token Secret for the account
    check: Read `spec.serviceAccountName` and `spec.cluster`
    fix: Name a ServiceAccount, or upgrade kapp-controller.

The life cycle:
  carvel.paused:
    means: It is paused or canceled, so its status is from before
    check: Read `spec.paused` and `spec.canceled`
    fix: Resume it, unless it was paused on purpose.
  carvel.reconciling:
    means: A run is under way, with no error so far
    check: Read `status.deploy.stdout` of the App
    fix: Wait for the run to end.
  carvel.deleting:
    means: Its deletion began less than 5 minutes ago, or waits for something else that is being deleted
    check: Read `metadata.deletionTimestamp`
    fix: Wait for the clean-up.
  carvel.deletion-stuck:
    means: Its deletion began earlier, and a finalizer still holds it
    check: Read `metadata.finalizers`, and kapp-controller's log
    fix: Mend what holds it up. As a last resort set `spec.noopDelete`, which leaves its resources behind.
  carvel.not-reconciled:
    means: It has no status, or one for an earlier spec. After 5 minutes without any, it is failing
    check: Compare `metadata.generation` with `status.observedGeneration`
    fix: Wait, and read kapp-controller's log if it lasts.
  carvel.controller-down:
    means: kapp-controller has no ready Pod, and the object waits for it or has not synced for 17 minutes
    check: Run `kubectl get deployments -A --field-selector metadata.name=kapp-controller`
    fix: Scale kapp-controller up, or mend what keeps its Pod down.
  carvel.unrecognised-error:
    means: No rule knows the error. The answer gives its stage, its tool and its own words
    check: Read `status.usefulErrorMessage`
    fix: Read the whole error.

Choosing a Package:
  carvel.package-unknown:
    means: No Package that the install can see has that name. If a repository that would supply it is failing, its fault is the answer instead
    check: Look for `spec.packageRef.refName` in `kubectl get packages`
    fix: Correct the name, or add the PackageRepository that has it.
  carvel.package-not-visible:
    means: The Package is in another namespace, or it is global and this namespace opts out of global Packages
    check: Run `kubectl get packages -A`, and read the namespace's annotations
    fix: Add its PackageRepository to this namespace, or to the global one.
  carvel.package-conflict:
    means: Two repositories offer different content under one name
    check: Read the Package's annotation `packaging.carvel.dev/package-repository-ref`
    fix: Keep one of the two repositories, or raise packaging.carvel.dev/revision on the Package that should win.
  carvel.version-unmet:
    means: No version meets the constraint. Build metadata counts, so `1.0.0+a` is not `1.0.0`
    check: Compare the constraint with `kubectl get packages`
    fix: Change the constraint, or update the repository.
  carvel.constraint-invalid:
    means: The version constraint is missing or cannot be parsed
    check: Read `spec.packageRef.versionSelection.constraints`
    fix: Write it with comparisons, in place of `^`, `~` or `*`.
  carvel.prerelease-only:
    means: Only prereleases match, and the install does not allow them
    check: Read `spec.packageRef.versionSelection.prereleases`
    fix: Allow prereleases, or wait for a release.
  carvel.kubernetes-version:
    means: The Package, or a Helm chart, requires another version of Kubernetes
    check: Compare the Package's `spec.kubernetesVersionSelection` with `kubectl version`
    fix: Choose a version that supports this cluster.
  carvel.controller-version:
    means: The Package requires another version of kapp-controller, or the Helm inside this one refuses a registry address with a path
    check: Read the Package's `spec.kappControllerVersionSelection`, and the image of kapp-controller
    fix: Choose another version of the Package, or of kapp-controller.
  carvel.downgrade:
    means: The best match is older than the version that was last attempted
    check: Compare `status.lastAttemptedVersion` with `kubectl get packages`
    fix: Correct the constraint, or add the annotation `packaging.carvel.dev/downgradable`.

Fetching and templating:
  carvel.path-missing:
    means: A `subPath`, a template's path or a repository's `packages` directory is not in the source, or `includePaths` match nothing
    check: Download the source, with `imgpkg pull` or `git clone`, and look
    fix: Correct the path, or add it to the source.
  carvel.wrong-image-type:
    means: A plain image is fetched as an imgpkg bundle, or the reverse
    check: Run `imgpkg describe -b IMAGE`, which works only on a bundle
    fix: Fetch a bundle with `imgpkgBundle`, and a plain image with `image`.
  carvel.no-tag-matches:
    means: No tag meets `tagSelection` or `refSelection`
    check: List the tags with `imgpkg tag list -i IMAGE` or `git ls-remote`
    fix: Loosen the constraint, or push a tag that meets it.
  carvel.value-unknown:
    means: The values have a key that the package's schema or defaults lack
    check: Compare the values with the Package's `spec.valuesSchema`
    fix: Rename or remove the key.
  carvel.value-wrong-type:
    means: A value is not of the type that the schema or the chart needs
    check: Read the line of the values that the error names
    fix: Give it the right type.
  carvel.value-invalid:
    means: A check in the templates or in their schema rejects the values
    check: Read `status.template.stderr` of the App
    fix: Set what the check asks for.
  carvel.value-undefined:
    means: A template reads a name that is not declared, or a field of something that is not set
    check: Read the line of the template that the error names
    fix: Set the value, or correct the name.
  carvel.overlay-mismatch:
    means: A ytt overlay matches too few or too many nodes
    check: Compare its `#@overlay/match` with the manifests
    fix: Correct the matcher.
  carvel.yaml-invalid:
    means: A template, its output or the values are not valid YAML, or the values hold ytt code
    check: Read the line that the error names
    fix: Correct the YAML.
  carvel.template-error:
    means: A ytt or Helm template has some other error at a known line
    check: Read `status.template.stderr` of the App
    fix: Correct the template.
  carvel.chart-incomplete:
    means: A Helm chart lacks `Chart.yaml` or a dependency
    check: Run `helm template` on the fetched files
    fix: Correct the chart's path, or publish it with its dependencies.

Deploying:
  carvel.ownership-conflict:
    means: Another kapp app already owns a resource
    check: Compare the resource's label `kapp.k14s.io/app` with the one in the App's status
    fix: Remove the resource from one of the two apps.
  carvel.update-conflict:
    means: Something else changes a resource while kapp updates it
    check: Run `kubectl get KIND NAME -o yaml --show-managed-fields`
    fix: Find the field that the other writer sets. Drop it from the manifest, or add a kapp rebase rule for it.
  carvel.manifests-invalid:
    means: The templates produce nothing, a duplicate, or a document with no name or kind
    check: Render the templates with `ytt` or `helm template`
    fix: Correct the templates, or their paths.
  carvel.kubeconfig-rejected:
    means: The kubeconfig of another cluster cannot be parsed, has no usable credentials, or is not accepted there
    check: Run `kubectl --kubeconfig FILE auth whoami`
    fix: Put a current kubeconfig in the Secret.
  carvel.resource-not-ready:
    means: kapp gave up waiting for a resource, and nothing further down says why
    check: Run `kubectl describe` on the resource
    fix: Mend what holds the resource up.
  carvel.resource-gone:
    means: The App succeeds, but something that it deployed has since been deleted
    check: Compare `status.deploy` of the App with `kapp inspect -a NAME.app`
    fix: Force a sync, which brings it back.
  carvel.remote-unchecked:
    means: The App succeeds, but in another cluster, so the verdict is unknown
    check: List what has the App's kapp label in that cluster
    fix: Ask about its workloads in that cluster.

kapp's records:
  carvel.last-change-stale:
    means: The app is healthy. Its last change is still recorded as failed, only because there has been nothing to change since
    check: Read the column `Lcs` in `kapp ls`, then run `kapp inspect -a NAME`
    fix: Nothing needs fixing. To clear it, annotate one of its resources and deploy again.
  carvel.orphaned:
    means: An App was deleted with `noopDelete`, or by removing its finalizer, so what it deployed still runs
    check: Look in `kapp list` for an app that ends in `.app` and has no App
    fix: Run `kapp delete` on it, or create the App again, which takes it back.
  carvel.never-deployed:
    means: kapp made its record of the app, and stopped before it applied anything
    check: Run `kapp app-change ls -a NAME`, which lists no change
    fix: Run the same kapp deploy again, which shows why it stops.
  carvel.last-change-failed:
    means: The last change failed, and a resource is still not ready or was never created
    check: Read the column `Lcs` in `kapp ls`, then run `kapp inspect -a NAME`
    fix: Deploy again, which shows what is left to apply and why that fails.
