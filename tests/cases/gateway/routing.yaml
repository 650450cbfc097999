.parts:
  - &good [{type: Accepted, status: "True"}, {type: Programmed, status: "True"}]
  - &class {apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, metadata: {name: mesh}, status: {conditions: *good}}
  - &http {name: http, port: 80, hostname: "*.shop.example"}
  - &https {name: https, port: 443, hostname: admin.example, tls: {certificateRefs: [{name: edge-tls}]}}
  - &gateway
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: public, namespace: edge}
    spec: {gatewayClassName: mesh, listeners: [*http]}
    status: {conditions: *good, listeners: [{name: http, conditions: *good}]}
  - &half-broken
    <<: *gateway
    spec: {gatewayClassName: mesh, listeners: [*http, *https]}
    status:
      conditions: *good
      listeners:
        - {name: http, conditions: *good}
        - {name: https, conditions: [{type: ResolvedRefs, status: "False", reason: InvalidCertificateRef, message: the Secret does not exist}]}
  - &parent {name: public, namespace: edge}
  - &spec {hostnames: [www.shop.example], parentRefs: [*parent], rules: [{backendRefs: [{name: web, port: 80}]}]}
  - &route
    apiVersion: gateway.networking.k8s.io/v1
    kind: HTTPRoute
    metadata: {name: web, namespace: shop}
    spec: *spec
    status: {parents: [{parentRef: *parent, conditions: *good}]}
  - &service {apiVersion: v1, kind: Service, metadata: {name: web, namespace: shop}, spec: {ports: [{port: 80, targetPort: 8080}]}}
  - &endpoints {apiVersion: v1, kind: Endpoints, metadata: {name: web, namespace: shop}, subsets: [{addresses: [{ip: 10.0.0.4}]}]}
  - &rest [*class, *service, *endpoints]
  - &not-allowed {parents: [{parentRef: *parent, conditions: [{type: Accepted, status: "False", reason: NotAllowedByListeners, lastTransitionTime: "2026-01-01T10:00:00Z"}]}]}

healthy-beside-a-broken-listener:
  ask: httproute web -n shop
  story: The listener without a certificate serves other hosts.
  expect: {verdict: healthy}
  objects: [*rest, *half-broken, *route]

listener-without-certificate:
  ask: gtw public -n edge
  story: The Gateway is Programmed, and one listener is not.
  expect: {verdict: failing, rule: generic.reference-missing, cause: Secret/edge/edge-tls, says: [listener https], impact: degraded}
  objects: [*class, *half-broken]

listener-waits-for-cert-manager:
  ask: gtw public -n edge
  story: The Certificate that writes the Secret names no issuer that exists.
  expect: {verdict: failing, rule: certmanager.issuer-missing, cause: Issuer/edge/acme, says: [Gateway public waits for Secret edge-tls], omits: [create secret]}
  objects:
    - [*class, *half-broken]
    - {apiVersion: cert-manager.io/v1, kind: Certificate, metadata: {name: edge, namespace: edge}, spec: {secretName: edge-tls, issuerRef: {name: acme}}, status: {conditions: [{type: Ready, status: "False"}]}}

namespace-not-allowed:
  ask: httproute web -n shop
  story: The listener keeps the default.
  expect: {verdict: failing, rule: gateway.namespace-not-allowed, cause: Gateway/edge/public, says: [only from its own namespace], since: "2026-01-01T10:00:00Z"}
  objects: [*rest, *gateway, {<<: *route, status: *not-allowed}]

namespace-not-allowed-from-a-channel:
  ask: httproute web -n shop
  story: The Gateway is out of sight, so only the route's status speaks.
  channel: [shop]
  expect: {verdict: failing, rule: gateway.namespace-not-allowed, cause: HTTPRoute/shop/web, says: [refuses], omits: ["*.shop.example"]}
  objects: [*rest, *gateway, {<<: *route, status: *not-allowed}]

gateway-in-another-namespace:
  ask: httproute web -n shop
  story: The reference gives no namespace, so no controller ever reports on the route.
  expect: {verdict: failing, rule: generic.reference-missing, cause: Gateway/shop/public, says: [namespace edge], fix: [/spec/parentRefs/0/namespace]}
  objects: [*rest, *gateway, {<<: *route, spec: {<<: *spec, parentRefs: [{name: public}]}, status: {}}]

listener-misspelt:
  ask: httproute web -n shop
  story: The listener is called http.
  expect: {verdict: failing, rule: gateway.listener-missing, cause: HTTPRoute/shop/web, says: [listener web, only http]}
  objects:
    - [*rest, *gateway]
    - <<: *route
      spec: {<<: *spec, parentRefs: [&section {<<: *parent, sectionName: web}]}
      status: {parents: [{parentRef: *section, conditions: [{type: Accepted, status: "False", reason: NoMatchingParent}]}]}

hostname-unmatched:
  ask: httproute web -n shop
  story: A wildcard does not cover the bare domain.
  expect: {verdict: failing, rule: gateway.hostname-unmatched, cause: HTTPRoute/shop/web, says: ["only for *.shop.example"]}
  objects:
    - [*rest, *gateway]
    - {<<: *route, spec: {<<: *spec, hostnames: [shop.example]}, status: {parents: [{parentRef: *parent, conditions: [{type: Accepted, status: "False", reason: NoMatchingListenerHostname}]}]}}

grant-missing:
  ask: httproute web -n shop
  story: The backend is another team's.
  expect: {verdict: failing, rule: gateway.grant-missing, cause: HTTPRoute/shop/web, says: [namespace pay], fix: [ReferenceGrant]}
  objects: [*rest, *gateway, {<<: *route, spec: {<<: *spec, rules: [{backendRefs: [{name: api, namespace: pay, port: 80}]}]}}]

backend-port:
  ask: httproute web -n shop
  story: The route names the container's port.
  expect: {verdict: failing, rule: gateway.backend-port, cause: HTTPRoute/shop/web, says: [port 8080], fix: [port to 80]}
  objects: [*rest, *gateway, {<<: *route, spec: {<<: *spec, rules: [{backendRefs: [{name: web, port: 8080}]}]}}]

listeners-conflict:
  ask: gtw public -n edge
  story: Two listeners claim one port.
  expect: {verdict: failing, rule: gateway.not-accepted, cause: Gateway/edge/public, says: [listener http, ProtocolConflict]}
  objects: [*class, {<<: *gateway, status: {conditions: *good, listeners: [{name: http, conditions: [{type: Conflicted, status: "True", reason: ProtocolConflict}]}]}}]
