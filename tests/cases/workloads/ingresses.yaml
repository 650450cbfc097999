.parts:
  - &ask {ask: ingress web -n shop}
  - &service {apiVersion: v1, kind: Service, metadata: {name: web, namespace: shop}, spec: {selector: {app: web}, ports: [{port: 80, targetPort: 8080}]}}
  - &pod {apiVersion: v1, kind: Pod, metadata: {name: web, namespace: shop, labels: {app: web}}, status: {phase: Running, conditions: [{type: Ready, status: "True"}]}}
  - &nginx {apiVersion: networking.k8s.io/v1, kind: IngressClass, metadata: {name: nginx}}
  - &spec {ingressClassName: nginx, defaultBackend: {service: {name: web, port: {number: 80}}}}
  - &ingress
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: web, namespace: shop, creationTimestamp: "2026-01-01T10:00:00Z"}
    spec: *spec
    status: {loadBalancer: {ingress: [{ip: 192.0.2.1}]}}
  - &waiting {<<: *ingress, status: {loadBalancer: {}}}

ingress-sound:
  <<: *ask
  story: It has an address, and its backend has that port.
  expect: {verdict: healthy}
  objects: [*ingress, *service, *pod, *nginx]

ingress-class-misspelt:
  <<: *ask
  story: No controller takes up a class that does not exist.
  expect: {verdict: failing, rule: workloads.ingress-class, cause: Ingress/shop/web, says: [ngnix does not exist, has nginx], fix: [ingressClassName]}
  objects: [{<<: *waiting, spec: {<<: *spec, ingressClassName: ngnix}}, *service, *pod, *nginx]

ingress-names-the-target-port:
  <<: *ask
  story: The backend has the container's port, and not the Service's.
  expect: {verdict: failing, rule: workloads.ingress-port, cause: Ingress/shop/web, says: [port 8080, only port 80], fix: [port to 80]}
  objects: [{<<: *ingress, spec: {<<: *spec, defaultBackend: {service: {name: web, port: {number: 8080}}}}}, *service, *pod, *nginx]

ingress-certificate-missing:
  <<: *ask
  story: Requests are served, with the wrong certificate.
  expect: {verdict: failing, rule: workloads.ingress-tls, cause: Secret/shop/web-tls, says: [default certificate], fix: [tls.crt, tls.key]}
  objects: [{<<: *ingress, spec: {<<: *spec, tls: [{secretName: web-tls}]}}, *service, *pod, *nginx]

ingress-never-taken-up:
  <<: *ask
  story: Its class exists, and its controller has written nothing.
  expect: {verdict: failing, rule: workloads.ingress-no-address, cause: Ingress/shop/web, says: [no address after 2 hours]}
  objects: [*waiting, *service, *pod, *nginx]
