.parts:
  - &meta {name: web, namespace: shop, creationTimestamp: "2026-01-01T11:00:00Z"}
  - &spec {secretName: web-tls, dnsNames: [shop.example], issuerRef: {name: acme}}
  - &issuing {type: Issuing, status: "True", reason: DoesNotExist, lastTransitionTime: "2026-01-01T11:50:00Z"}
  - &absent {type: Ready, status: "False", reason: DoesNotExist, message: Secret does not exist, lastTransitionTime: "2026-01-01T11:50:00Z"}
  - &ready {type: Ready, status: "True"}
  - &cert {apiVersion: cert-manager.io/v1, kind: Certificate, metadata: *meta, spec: *spec, status: {conditions: [*issuing, *absent]}}
  - &valid {conditions: [*ready], revision: 1, notAfter: "2026-03-01T00:00:00Z", renewalTime: "2026-02-01T00:00:00Z"}
  - &failed
    lastFailureTime: "2026-01-01T11:50:00Z"
    conditions: [*absent, {type: Issuing, status: "False", reason: Failed, message: The certificate request has failed}]
  - &http {http01: {ingress: {ingressClassName: nginx}}}
  - &issuer
    apiVersion: cert-manager.io/v1
    kind: Issuer
    metadata: {name: acme, namespace: shop}
    spec: {acme: {email: ops@shop.example, solvers: [*http]}}
    status: {conditions: [*ready]}
  - &request
    apiVersion: cert-manager.io/v1
    kind: CertificateRequest
    metadata: {<<: *meta, name: web-1, ownerReferences: [{apiVersion: cert-manager.io/v1, kind: Certificate, name: web, controller: true}]}
    spec: {issuerRef: {name: acme}}
    status: {conditions: [{type: Approved, status: "True"}, {type: Ready, status: "False", reason: Pending, message: Waiting on certificate issuance}]}
  - &order
    apiVersion: acme.cert-manager.io/v1
    kind: Order
    metadata: {<<: *meta, name: web-1-7, ownerReferences: [{apiVersion: cert-manager.io/v1, kind: CertificateRequest, name: web-1, controller: true}]}
    spec: *spec
    status: {state: pending}
  - &challenge-meta {<<: *meta, name: web-1-7-9, ownerReferences: [{apiVersion: acme.cert-manager.io/v1, kind: Order, name: web-1-7, controller: true}]}
  - &challenge
    apiVersion: acme.cert-manager.io/v1
    kind: Challenge
    metadata: *challenge-meta
    spec: {dnsName: shop.example, type: HTTP-01, issuerRef: {name: acme}, solver: *http}
  - &dns-challenge {<<: *challenge, spec: {dnsName: shop.example, type: DNS-01, issuerRef: {name: acme}}}
  - &attempt [*cert, *issuer, *request, *order]
  - &site-spec {ingressClassName: public, tls: [{hosts: [shop.example, web.local], secretName: web-tls}], rules: [{host: shop.example}]}
  - &site
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: site, namespace: shop, annotations: {cert-manager.io/issuer: acme}}
    spec: *site-spec
    status: {loadBalancer: {ingress: [{ip: 198.51.100.20}]}}
  - &made {<<: *meta, ownerReferences: [{apiVersion: networking.k8s.io/v1, kind: Ingress, name: site, controller: true}]}

healthy:
  ask: cert web -n shop
  story: A failed issuance was mended by reverting the spec, which leaves the failure's fields behind.
  expect: {verdict: healthy}
  objects: [*issuer, {<<: *cert, status: {<<: *valid, lastFailureTime: "2026-01-01T11:50:00Z", conditions: [*ready, {type: Issuing, status: "False", reason: Failed}]}}]

issuing:
  ask: ingress site -n shop
  story: The Secret is on its way, so nobody is told to create it.
  expect: {verdict: progressing, rule: certmanager.issuing, cause: Certificate/shop/web, says: [being issued], omits: [create secret]}
  objects: [*attempt, *site]

wrong-kind-on-the-ingress:
  ask: ingress site -n shop
  story: The annotation asks for an Issuer, and acme is a ClusterIssuer. An edit of the Certificate would be undone.
  expect: {verdict: failing, rule: certmanager.issuer-missing, cause: Certificate/shop/web, says: [is a ClusterIssuer], fix: [annotate ingress.networking.k8s.io site, cert-manager.io/cluster-issuer=acme]}
  objects: [*site, *request, {<<: *cert, metadata: *made}, {<<: *issuer, kind: ClusterIssuer, metadata: {name: acme}}]

issuer-group-misspelt:
  ask: cert web -n shop
  story: No controller serves that group, so the request never gets a condition.
  expect: {verdict: failing, rule: certmanager.issuer-missing, cause: Certificate/shop/web, says: [certmanager.io], fix: ['"group":"cert-manager.io"']}
  objects: [*issuer, {<<: *cert, spec: {<<: *spec, issuerRef: {name: acme, group: certmanager.io}}}]

account-refused:
  ask: cert web -n shop
  story: A variable in the email was never replaced.
  expect: {verdict: failing, rule: certmanager.account-refused, cause: Issuer/shop/acme, says: [email], impact: never-ran}
  objects: [*cert, *request, {<<: *issuer, status: {conditions: [{type: Ready, status: "False", message: "400 urn:ietf:params:acme:error:invalidContact: bad"}]}}]

renewal-stuck-under-ready:
  ask: cert web -n shop
  story: The CA's Secret holds a leaf certificate.
  expect: {verdict: failing, rule: certmanager.authority-invalid, cause: Issuer/shop/acme, says: [cannot be renewed, 12 hours], impact: stale}
  objects:
    - {<<: *cert, status: {conditions: [*ready, *issuing], notAfter: "2026-01-02T00:00:00Z", renewalTime: "2026-01-01T00:00:00Z"}}
    - {<<: *issuer, status: {conditions: [{type: Ready, status: "False", message: "Error getting keypair for CA issuer: certificate is not a CA"}]}}

authority-in-the-wrong-namespace:
  ask: clusterissuer ca
  story: A ClusterIssuer reads Secrets from cert-manager's namespace.
  expect: {verdict: failing, rule: generic.reference-missing, cause: Secret/cert-manager/root, says: [namespace shop, only from cert-manager], fix: [Copy Secret root], never: [fake-Tern-key]}
  objects:
    - {<<: *issuer, kind: ClusterIssuer, metadata: {name: ca}, spec: {ca: {secretName: root}}, status: {conditions: [{type: Ready, status: "False", message: secrets "root" not found}]}}
    - {apiVersion: v1, kind: Secret, metadata: {name: root, namespace: shop}, stringData: {tls.key: fake-Tern-key}}

profile-unknown:
  ask: cert web -n shop
  story: The issuer still asks for the profile, so the fix also ends the back-off.
  expect: {verdict: failing, rule: certmanager.profile-unknown, cause: Issuer/shop/acme, says: [short], fix: [lastFailureTime]}
  objects:
    - [*request, {<<: *cert, status: *failed}, {<<: *issuer, spec: {acme: {profile: short}}}]
    - {<<: *order, status: {state: errored, reason: "acme: certificate authority does not advertise a profile with name short"}}

backing-off:
  ask: cert web -n shop
  story: The issuer became Ready after the second failure.
  expect: {verdict: failing, rule: certmanager.backing-off, cause: Certificate/shop/web, says: ["13:50"], fix: [--subresource=status]}
  objects: [{<<: *cert, status: {<<: *failed, failedIssuanceAttempts: 2}}, {<<: *issuer, status: {conditions: [{<<: *ready, lastTransitionTime: "2026-01-01T11:55:00Z"}]}}]

wildcard-without-dns:
  ask: cert web -n shop
  story: The Event has expired, and another issuer could do it.
  expect: {verdict: failing, rule: certmanager.no-solver, cause: Issuer/shop/acme, says: [DNS-01], fix: [by-dns]}
  objects:
    - [*cert, *issuer, *request, {<<: *order, spec: {<<: *spec, dnsNames: ["*.shop.example"]}}]
    - {<<: *issuer, metadata: {name: by-dns, namespace: shop}, spec: {acme: {solvers: [{dns01: {}}]}}}

solver-class:
  ask: cert web -n shop
  story: The solver's Ingress goes to another controller than the site's.
  expect: {verdict: failing, rule: certmanager.solver-class, cause: Issuer/shop/acme, says: [nginx, public]}
  objects: [*attempt, *site, {<<: *challenge, status: &not-found {state: pending, reason: "Waiting for HTTP-01 challenge propagation: wrong status code '404', expected '200'"}}]

unapproved:
  ask: cert web -n shop
  story: No approver's policy covers the request.
  expect: {verdict: failing, rule: certmanager.unapproved, cause: CertificateRequest/shop/web-1, says: [approval]}
  objects: [*cert, *issuer, {<<: *request, status: {}}]

denied:
  ask: cert web -n shop
  story: An approver denied it.
  expect: {verdict: failing, rule: certmanager.request-denied, cause: CertificateRequest/shop/web-1, says: [too long]}
  objects: [*issuer, {<<: *cert, status: *failed}, {<<: *request, status: {conditions: [{type: Denied, status: "True", message: the duration is too long}]}}]

name-refused:
  ask: cert web -n shop
  story: A private name was added to the Ingress.
  expect: {verdict: failing, rule: certmanager.name-refused, cause: Certificate/shop/web, says: [web.local], fix: [/spec/tls/0/hosts/1]}
  objects:
    - [*issuer, *request, *site, {<<: *cert, metadata: *made, spec: {<<: *spec, dnsNames: [shop.example, web.local]}, status: *failed}]
    - {<<: *order, status: {state: errored, reason: '400 urn:ietf:params:acme:error:rejectedIdentifier: Cannot issue for "web.local"'}}

rate-limited:
  ask: cert web -n shop
  story: The same names were ordered too often.
  expect: {verdict: failing, rule: certmanager.rate-limited, cause: Order/shop/web-1-7, says: [too many certificates]}
  objects: [*cert, *issuer, *request, {<<: *order, status: {state: errored, reason: "429 urn:ietf:params:acme:error:rateLimited: too many certificates (5)"}}]

name-unresolved:
  ask: cert web -n shop
  story: The name has no record.
  expect: {verdict: failing, rule: certmanager.name-unresolved, cause: Challenge/shop/web-1-7-9, says: [shop.example], fix: [198.51.100.20]}
  objects: [*attempt, *site, {<<: *challenge, status: {state: pending, reason: "Waiting for HTTP-01 challenge propagation: lookup shop.example: no such host"}}]

expired-behind-a-healthy-ingress:
  ask: ingress site -n shop
  story: Ready was never turned off. The name points at the old cluster.
  expect: {verdict: failing, rule: certmanager.name-points-elsewhere, cause: Challenge/shop/web-1-7-9, says: [192.0.2.9, expired 2 days ago], impact: down}
  objects:
    - [*issuer, *request, *order, *site, {apiVersion: v1, kind: Secret, metadata: {name: web-tls, namespace: shop}}]
    - {<<: *cert, status: {conditions: [*ready, *issuing], notAfter: "2025-12-30T00:00:00Z"}}
    - {<<: *challenge, status: {state: pending, reason: "Waiting for HTTP-01 challenge propagation: dial tcp 192.0.2.9:80: connect: connection refused"}}

self-check-failed:
  ask: cert web -n shop
  story: A login stands before every path.
  expect: {verdict: failing, rule: certmanager.self-check-failed, cause: Challenge/shop/web-1-7-9, says: [HTTP 401]}
  objects: [*attempt, {<<: *challenge, status: {state: pending, reason: "Waiting for HTTP-01 challenge propagation: wrong status code '401', expected '200'"}}]

record-unseen:
  ask: cert web -n shop
  story: The record went to a private zone.
  expect: {verdict: failing, rule: certmanager.record-unseen, cause: Challenge/shop/web-1-7-9, says: [_acme-challenge.shop.example]}
  objects: [*attempt, {<<: *dns-challenge, status: {state: pending, reason: "Waiting for DNS-01 challenge propagation: not yet propagated"}}]

dns-login-refused:
  ask: cert web -n shop
  story: The key was rotated.
  expect: {verdict: failing, rule: certmanager.dns-login-refused, cause: Issuer/shop/acme, says: [refuses], fix: [retry-at]}
  objects: [*attempt, {<<: *dns-challenge, status: {state: pending, reason: "DNS update failed: dns: bad authentication"}}]

validation-failed:
  ask: cert web -n shop
  story: The name is reachable only from inside.
  expect: {verdict: failing, rule: certmanager.validation-failed, cause: Challenge/shop/web-1-7-9, says: [Timeout during connect]}
  objects:
    - [*issuer, *request, {<<: *cert, status: *failed}, {<<: *order, status: {state: invalid}}]
    - {<<: *challenge, status: {state: invalid, reason: "Error accepting authorization: 400 urn:ietf:params:acme:error:connection: Timeout during connect"}}

secret-shared:
  ask: cert web -n shop
  story: It was copied with its secretName.
  expect: {verdict: failing, rule: certmanager.secret-shared, cause: Certificate/shop/web, says: [Certificate first], impact: never-ran}
  objects:
    - [*issuer, {<<: *cert, metadata: {<<: *meta, name: first}, status: *valid}]
    - {<<: *cert, status: {<<: *valid, revision: 0, conditions: [{type: Ready, status: "False", reason: IncorrectCertificate}]}}

key-not-written:
  ask: pod web -n shop
  story: The Pod wants a CA from an ACME certificate's Secret.
  expect: {verdict: failing, rule: certmanager.key-not-written, cause: Certificate/shop/web, says: [ca.crt], omits: [patch secret]}
  objects:
    - [*issuer, {<<: *cert, status: *valid}, {apiVersion: v1, kind: Secret, metadata: {name: web-tls, namespace: shop}, stringData: {tls.crt: a, tls.key: b}}]
    - apiVersion: v1
      kind: Pod
      metadata: {name: web, namespace: shop}
      spec: {nodeName: n1, containers: [{name: web, image: web, env: [{name: CA, valueFrom: {secretKeyRef: {name: web-tls, key: ca.crt}}}]}]}
      status: {phase: Pending, containerStatuses: [{name: web, state: {waiting: {reason: CreateContainerConfigError, message: couldn't find key ca.crt in Secret shop/web-tls}}}]}

not-issued:
  ask: cert web -n shop
  story: The attempt began an hour ago, and made no request.
  expect: {verdict: failing, rule: certmanager.not-issued, cause: Certificate/shop/web, says: [has not been issued], since: "2026-01-01T11:00:00Z"}
  objects: [*issuer, {<<: *cert, status: {conditions: [*absent, {<<: *issuing, lastTransitionTime: "2026-01-01T11:00:00Z"}]}}]

unrecognised:
  ask: cert web -n shop
  story: A signer fails in words of its own.
  expect: {verdict: failing, rule: certmanager.unrecognised, cause: CertificateRequest/shop/web-1, says: [role forbids]}
  objects: [*cert, *issuer, {<<: *request, status: {conditions: [{type: Ready, status: "False", reason: Failed, message: the role forbids this usage}]}}]

both-annotations:
  ask: ingress site -n shop
  story: With both, cert-manager makes no Certificate. Nobody should create the Secret by hand.
  expect: {verdict: failing, rule: certmanager.no-certificate, cause: Ingress/shop/site, says: [both], fix: [cert-manager.io/cluster-issuer-], omits: [create secret]}
  objects: [*issuer, {<<: *site, metadata: {name: site, namespace: shop, annotations: {cert-manager.io/issuer: acme, cert-manager.io/cluster-issuer: acme}}}]

selector-unmatched:
  ask: cert web -n shop
  story: The only solver is for another zone.
  expect: {verdict: failing, rule: certmanager.no-solver, cause: Issuer/shop/acme, says: [selector], fix: [/spec/acme/solvers/-]}
  objects: [*cert, *request, *order, {<<: *issuer, spec: {acme: {solvers: [{<<: *http, selector: {dnsZones: [other.example]}}]}}}]

solver-refused-by-a-limit-range:
  ask: cert web -n shop
  story: The solver's Pod asks for less than the namespace's minimum.
  expect: {verdict: failing, rule: admission.denied, cause: Challenge/shop/web-1-7-9, says: [LimitRange, 128Mi]}
  objects: [*attempt, {<<: *challenge, status: {state: pending, reason: 'pods "solver" is forbidden: minimum memory usage per Container is 128Mi, but request is 64Mi'}}]
