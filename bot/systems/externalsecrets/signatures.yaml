# `it` is the object with its store. An error that none of these knows is tried against the shared causes.
- rule: externalsecrets.provider-sealed
  context: [sync]
  pattern: Vault is sealed
  problem: "{it.provider} is sealed"
  advice: Have its operators unseal {it.provider} (vault operator unseal). Nothing in the cluster needs to change.
  key: "{it.provider}"
  examples:
    - "invalid vault credentials: Error making API request. Code: 503. Errors: * Vault is sealed"
- rule: externalsecrets.login-refused
  context: [sync]
  pattern:
    - '/v1/auth/\S{1,300} Code: 4\d\d|invalid token|InvalidClientTokenId|UnrecognizedClient|ExpiredToken|invalid_client'
    - InvalidSignature|AssumeRoleWithWebIdentity|AADSTS\d|code = Unauthenticated|invalid_grant
  then: errors:login_refused
  problem: "{it.provider} rejects the store's login ({why})"
  advice: At the provider, check that the login has not expired, and that its role exists and admits this account.
  examples:
    - "URL: PUT https://vault.example/v1/auth/kubernetes/login Code: 403. Errors: * service account name not authorized"
- rule: externalsecrets.read-denied
  context: [sync]
  pattern: 'Code: 403|permission denied|AccessDenied|code = PermissionDenied|StatusCode=403'
  then: errors:of_entry
  problem: "{it.provider} denies the store's login access to {key} (permission denied)"
  advice: At the provider, add read access to {key} to the policy of that login. If no key can be read, renew the login.
  examples:
    - "error processing spec.data[1] (key: shop/db), err: Code: 403. Errors: * permission denied"
- rule: externalsecrets.property-missing
  context: [sync]
  pattern:
    - 'cannot find secret data for key: "(?P<name>[^"]{1,253})"'
    - '(?:key|property) (?P<name2>\S{1,253}) does not exist in (?:data of )?secret'
  then: errors:property_missing
  problem: "{key} has no property {name} in {it.provider}"
  advice: Or add the property {name} to {key} at the provider.
  examples:
    - 'error processing spec.data[0] (key: shop/db), err: cannot find secret data for key: "user"'
- rule: externalsecrets.remote-key-missing
  context: [sync]
  pattern: 'Secret does not exist|ResourceNotFoundException|ParameterNotFound|SecretNotFound|code = NotFound'
  then: errors:key_missing
  problem: the key {key} does not exist in {it.provider}
  advice: Create {key} at the provider.
  examples:
    - "error processing spec.data[0] (key: shop/db), err: Secret does not exist"
- rule: externalsecrets.template-invalid
  context: [sync]
  pattern: 'at key (?P<key>[^\s:]{1,253}): .{0,900}?map has no entry for key "(?P<name>[^"]{1,253})"'
  then: errors:unknown_variable
  problem: the template of {key} uses .{name}, which it does not fetch{known}
  examples:
    - 'unable to execute template at key URL: template: URL:1:14: map has no entry for key "user"'
- rule: externalsecrets.template-invalid
  context: [sync]
  pattern: 'unable to (?:parse|execute) template at key (?P<key>[^\s:]{1,253}): template: \S{1,300} (?P<why>.{1,150})'
  problem: "the template of {key} fails: {why}"
  advice: Correct the template of {key} under spec.target.template.
  examples:
    - 'unable to parse template at key URL: template: URL:1: function "base64" not defined'
