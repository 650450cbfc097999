ExternalSecret:
  also: [external secret, external secrets, ESO]
  means: It reads values from a provider such as Vault, through a store, and keeps them in a Kubernetes Secret
SecretStore:
  also: [ClusterSecretStore, secret store]
  means: Where a provider is, and how to log in to it. A ClusterSecretStore serves every namespace that it admits
  rules: [externalsecrets.store-missing, externalsecrets.login-refused, externalsecrets.namespace-excluded]
SecretSyncedError:
  means: An ExternalSecret's last sync failed. The reason is only in its Events and the operator's log. The old Secret stays
  rules: [externalsecrets.remote-key-missing, externalsecrets.read-denied, externalsecrets.template-invalid]
InvalidProviderConfig:
  means: A store cannot log in to its provider. The reason is in its Events
  rules: [externalsecrets.login-refused, externalsecrets.provider-sealed]
