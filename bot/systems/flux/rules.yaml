What it points at:
  flux.source-missing:
    means: Its source does not exist under that kind, name and namespace, or references across namespaces are forbidden
    check: Compare `sourceRef` with `flux get sources all -A`
    fix: Correct the reference. With no namespace, it means the object's own.
  flux.unverified:
    means: A source refuses a commit or an artifact whose signature it cannot verify
    check: Read the source's SourceVerified condition
    fix: Sign it, or trust the signer's key.
  flux.dependency-missing:
    means: An entry of `dependsOn` does not exist, or is of another kind
    check: Run `kubectl get` for that name, with the kind of the object that waits
    fix: Correct or remove the entry.
  flux.dependency-cycle:
    means: Objects wait for each other. No status or Event says so
    check: Follow `dependsOn` from one to the next
    fix: Remove one of the entries.
Kustomizations:
  flux.variable-unset:
    means: A manifest uses a variable that `postBuild` does not supply
    check: Compare the name with `postBuild.substitute`, and with the keys of each `substituteFrom`
    fix: Give the variable a value.
  flux.undecrypted:
    means: A SOPS file cannot be decrypted. Decryption is off, the key is under a name that Flux skips, or it does not fit
    check: Read `spec.decryption`, and the names of the keys in its Secret
    fix: Put the private key in that Secret, under a name that ends in .agekey or .asc.
  flux.health-check-failed:
    means: The health check failed, and nothing that it waits for says why, or it names an object that does not exist
    check: Read `status.history` and the Warning Events, since a retry sets Ready to Unknown
    fix: Mend the object that it waits for, or correct `spec.healthChecks`.
HelmReleases:
  flux.given-up:
    means: It has used up its retries. The cause is gone, but a plain reconcile does not try again
    check: Look for the condition Stalled
    fix: Run flux reconcile helmrelease NAME --reset.
  flux.drifted:
    means: What it deployed has been edited, and drift detection only warns
    check: Read the condition Drifted
    fix: Set `driftDetection.mode` to enabled.
Any Flux object:
  flux.in-progress:
    means: A run is under way, or waits for a source or a dependency. The verdict is `progressing`
    check: Run `flux get all`
    fix: Wait.
  flux.unrecognised:
    means: It is not Ready, for a reason that no rule knows
    check: Run `flux events --for KIND/NAME`
    fix: Mend what the message reports.
