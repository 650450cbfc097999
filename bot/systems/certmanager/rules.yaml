The issuer:
  certmanager.issuer-missing:
    means: The issuer does not exist. A reference with no `kind` means an Issuer in the same namespace
    check: Run `kubectl get issuers,clusterissuers`
    fix: Correct the kind or the name in `spec.issuerRef`, or in the annotation of the Ingress or Gateway.
  certmanager.account-refused:
    means: The ACME server refuses to register the issuer's account
    check: Read the issuer's Ready condition
    fix: Correct `spec.acme.email`, or add the external account binding.
  certmanager.authority-invalid:
    means: A CA issuer's Secret does not hold a CA's certificate with its key
    check: Run `openssl x509 -noout -ext basicConstraints` on its `tls.crt`
    fix: Set isCA on the Certificate that writes that Secret, or name another Secret.
  certmanager.profile-unknown:
    means: The issuer asks for a profile that the ACME server does not offer
    check: Read `meta.profiles` in the server's directory
    fix: Remove or correct `spec.acme.profile`.
  certmanager.no-solver:
    means: None of the issuer's solvers fits one of the names. A wildcard needs DNS-01
    check: Compare the names with each solver's type and selector
    fix: Add such a solver, or use an issuer that has one.
  certmanager.solver-class:
    means: The HTTP-01 solver's Ingress has a class that does not serve the site
    check: Compare the class of the `cm-acme-http-solver` Ingress with the site's
    fix: Correct the class in the issuer's solver.
The attempt:
  certmanager.unapproved:
    means: Nothing has approved or denied the CertificateRequest
    check: Run `kubectl get certificaterequests`
    fix: Have an approver's policy cover it, or approve it.
  certmanager.request-denied:
    means: An approver has denied the CertificateRequest, which is final
    check: Read its Denied condition
    fix: Meet the policy, and delete the request.
  certmanager.name-refused:
    means: The ACME server does not issue for one of the names, such as a private one
    check: Read the Order's `status.reason`
    fix: Remove that name.
  certmanager.rate-limited:
    means: The ACME server's rate limit is used up
    check: Read the Order's `status.reason`
    fix: Wait until the limit resets.
  certmanager.name-unresolved:
    means: A name has no DNS record, which holds up the whole Order
    check: Run `dig NAME`
    fix: Create the record, or remove the name.
  certmanager.name-points-elsewhere:
    means: A name resolves to another address than its Ingress has, and that does not answer
    check: Compare `dig NAME` with `kubectl get ingress`
    fix: Point the record at the Ingress.
  certmanager.self-check-failed:
    means: cert-manager cannot fetch its own HTTP-01 answer. For the first minute the verdict is `progressing`
    check: Fetch the URL in the Challenge's `status.reason`
    fix: Let plain HTTP reach that path.
  certmanager.record-unseen:
    means: cert-manager does not see its DNS-01 record. For the first 10 minutes the verdict is `progressing`
    check: Run `dig TXT _acme-challenge.NAME`
    fix: Have the solver write to the zone that the public sees.
  certmanager.dns-login-refused:
    means: The DNS provider refuses the solver's login
    check: Read the Challenge's `status.reason` and Events
    fix: Put a current key in the solver's Secret.
  certmanager.validation-failed:
    means: The ACME server's own check of a name failed, or a CAA record forbids it to issue
    check: Fetch the challenge's URL, or read the DNS record, from outside your network
    fix: Make the name reachable from the internet.
The Certificate:
  certmanager.no-certificate:
    means: An Ingress or a Gateway asks for a certificate by an annotation, but cert-manager makes no Certificate for it
    check: Read its annotations and its BadConfig Events
    fix: Keep exactly one of cert-manager.io/issuer and cert-manager.io/cluster-issuer.
  certmanager.backing-off:
    means: The last attempt failed and the issuer has changed since, but the next attempt is 1 to 32 hours away
    check: Compare `status.lastFailureTime` with the issuer's last change
    fix: Clear `status.lastFailureTime`.
  certmanager.secret-shared:
    means: Two Certificates name one Secret, so the second is never issued
    check: Compare the SECRET column of `kubectl get certificates`
    fix: Give one of them another `secretName`.
  certmanager.key-not-written:
    means: A workload reads a key that cert-manager does not write
    check: List the keys with `kubectl describe secret`
    fix: Read another key.
  certmanager.issuing:
    means: An attempt is under way. The verdict is `progressing`
    check: Run `kubectl get certificaterequests,orders,challenges`
    fix: Wait.
  certmanager.not-issued:
    means: It has expired, or its attempt has lasted over 30 minutes, and nothing below it says why
    check: Run `kubectl get certificaterequests,orders,challenges`
    fix: Read cert-manager's log.
  certmanager.unrecognised:
    means: An issuer or an attempt fails, for a reason that no rule knows
    check: Read `kubectl describe` of that object
    fix: Mend what the message reports.
