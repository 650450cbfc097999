The store:
  externalsecrets.store-missing:
    means: The store does not exist. A reference with no `kind` means a SecretStore in the same namespace
    check: Run `kubectl get secretstores,clustersecretstores`
    fix: Correct the kind or the name in `spec.secretStoreRef`.
  externalsecrets.namespace-excluded:
    means: A ClusterSecretStore does not admit this namespace
    check: Compare the store's `spec.conditions` with the namespace's name and labels
    fix: Have the store's owners add the namespace to its conditions.
  externalsecrets.class-unserved:
    means: The store is meant for a class of controller that nothing runs, so it gets no status
    check: Compare the store's `spec.controller` with the operator's `--controller-class`
    fix: Remove `spec.controller`, or name the class that runs.
  externalsecrets.login-refused:
    means: The provider rejects the store's login
    check: Read the store's Events. Those of a ClusterSecretStore are in the namespace `default`
    fix: Renew the login, or let its role admit the account.
  externalsecrets.provider-sealed:
    means: Vault is sealed
    check: Run `vault status`
    fix: Unseal Vault.
What it reads:
  externalsecrets.remote-key-missing:
    means: The provider does not have a key. One such entry keeps all the others from being refreshed
    check: Read that key at the provider
    fix: Create the key at the provider, or correct `remoteRef.key`.
  externalsecrets.property-missing:
    means: The provider has the key, but without that property
    check: List the key's properties at the provider
    fix: Correct `remoteRef.property`, or add the property.
  externalsecrets.read-denied:
    means: The store's login may not read that key
    check: Read the policy of that login at the provider
    fix: Add the key to the policy.
What it writes:
  externalsecrets.template-invalid:
    means: A template cannot be parsed, or uses a variable that is not fetched
    check: Compare the template's variables with each `secretKey`
    fix: Correct the template.
  externalsecrets.key-not-written:
    means: A workload reads a key that the ExternalSecret does not write. An edit of the Secret would be undone
    check: Compare the key with each `secretKey`, and with the template's keys
    fix: Have the ExternalSecret write that key.
  externalsecrets.never-created:
    means: It says Ready, but its `creationPolicy` never creates the Secret
    check: Read `spec.target.creationPolicy`
    fix: Set `creationPolicy` to Owner.
  externalsecrets.target-owned:
    means: Another ExternalSecret or controller owns the Secret
    check: Read the Secret's `ownerReferences`
    fix: Write to another Secret.
  externalsecrets.target-immutable:
    means: The Secret is immutable, so new values cannot be written
    check: Read the Secret's `immutable`
    fix: Delete the Secret, to have it written anew.
  externalsecrets.synced-once:
    means: Its spec has changed, but it is set to sync only once
    check: Read `spec.refreshPolicy` and `spec.refreshInterval`
    fix: Set `refreshPolicy` to OnChange.
  externalsecrets.unrecognised:
    means: It is not Ready, for a reason that no rule knows
    check: Read its Events, and the operator's log
    fix: Mend what the error reports.
