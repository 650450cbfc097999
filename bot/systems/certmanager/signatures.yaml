# `it` is the Certificate with its issuer. An error that none of these knows is tried against the shared causes.
- rule: certmanager.account-refused
  context: [issuance]
  pattern: 'acme:error:(?:invalidContact|invalidEmail|unsupportedContact)'
  then: errors:bad_contact
  problem: the ACME server refuses the account, since its contact email {email} is invalid
  examples:
    - 'Failed to register ACME account: 400 urn:ietf:params:acme:error:invalidContact: contact email "x" is invalid'
- rule: certmanager.account-refused
  context: [issuance]
  pattern: 'acme:error:externalAccountRequired'
  problem: the ACME server refuses the account, since it demands an external account binding
  advice: Get a key ID and a key from that authority, and name them in spec.acme.externalAccountBinding of the issuer.
  examples:
    - "400 urn:ietf:params:acme:error:externalAccountRequired: The request must include a value for the field"
- rule: certmanager.name-refused
  context: [issuance]
  pattern: 'acme:error:rejectedIdentifier'
  then: errors:rejected_names
  problem: the ACME server refuses to issue for {names}
  advice: Ask only for public names. Get a private one from a CA issuer.
  examples:
    - 'Failed to create Order: 400 urn:ietf:params:acme:error:rejectedIdentifier: Cannot issue for "web.local"'
- rule: certmanager.rate-limited
  context: [issuance]
  pattern: 'acme:error:rateLimited: (?:Error creating new order :: )?(?P<why>.{1,170}?)(?:: see |$|(?<=.{170}))'
  problem: "the ACME server's rate limit is used up: {why}"
  advice: Wait until the limit resets, and do not force a renewal, which counts too. Try things out on a staging server.
  examples:
    - "429 urn:ietf:params:acme:error:rateLimited: too many certificates (5) already issued for this exact set of domains"
- rule: certmanager.profile-unknown
  context: [issuance]
  pattern: 'does not advertise a profile with name (?P<name>\S{1,100})|acme:error:invalidProfile'
  then: errors:unknown_profile
  problem: the ACME server does not offer the profile {name}
  examples:
    - "Failed to create Order: acme: certificate authority does not advertise a profile with name short"
- rule: certmanager.validation-failed
  context: [issuance]
  pattern: 'acme:error:caa: (?P<why>.{1,140})'
  problem: "a CAA record in DNS forbids this authority to issue: {why}"
  advice: Add a CAA record that names this authority, or use one that the record names.
  examples:
    - "403 urn:ietf:params:acme:error:caa: CAA record for shop.example prevents issuance"
- rule: certmanager.validation-failed
  context: [issuance]
  pattern: 'acme:error:(?P<type>connection|dns|unauthorized|incorrectResponse|tls): (?P<why>.{1,2000})'
  unless: register ACME account
  then: errors:unproven
  problem: "the ACME server's own check fails ({type}), although cert-manager's passed: {why}"
  advice: Make the name resolve in public DNS to this cluster, and let the internet reach it on port 80.
  examples:
    - "Error accepting authorization: 400 urn:ietf:params:acme:error:connection: Timeout during connect"
- rule: certmanager.dns-login-refused
  context: [issuance]
  pattern: '(?i)DNS update failed.{0,80}?(?:NOTAUTH|REFUSED|bad (?:auth|sig|key))|Cloudflare API.{0,400}?(?:Invalid|Authentication)|Route ?53.{0,600}?(?:AccessDenied|InvalidClientTokenId)'
  then: errors:dns_login
  problem: the DNS provider refuses {login}, so the challenge's record cannot be written
  advice: Put a current key, which may change that zone's TXT records, in place of {login}.
  examples:
    - "DNS update failed. Server replied: NOTAUTH"
    - "DNS update failed: dns: bad authentication"
- rule: certmanager.authority-invalid
  context: [issuance]
  pattern: 'certificate is not a CA|(?:keypair|certificate|key) for CA issuer: (?!secrets? )(?P<why>.{1,120})'
  problem: its Secret does not hold a CA's certificate with its key
  examples:
    - "Error getting keypair for CA issuer: certificate is not a CA"
