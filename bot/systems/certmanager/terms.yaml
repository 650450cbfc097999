Certificate:
  also: [cert-manager]
  means: It asks an issuer for a TLS certificate, keeps that in a Secret, and renews it. Its Ready judges only the Secret
  rules: [certmanager.issuer-missing, certmanager.backing-off, certmanager.not-issued]
Issuer:
  also: [ClusterIssuer]
  means: Who signs certificates. An Issuer serves its own namespace. A ClusterIssuer serves all, and reads Secrets from cert-manager's
  rules: [certmanager.issuer-missing, certmanager.account-refused]
CertificateRequest:
  means: One attempt to get a Certificate signed. With an ACME issuer, it places an Order
  rules: [certmanager.unapproved, certmanager.request-denied]
Challenge:
  also: [ACME, HTTP-01, DNS-01]
  means: The proof to an ACME server that you control one name, by a file served over HTTP or by a DNS record
  rules: [certmanager.solver-class, certmanager.name-unresolved, certmanager.no-solver]
