Gateway:
  also: [Gateway API, GatewayClass]
  means: An entrance for traffic, with a listener for each port and host name. Its class names the controller that runs it
  rules: [gateway.not-accepted]
HTTPRoute:
  also: [GRPCRoute]
  means: It attaches to a Gateway's listeners, and sends requests on to Services. Its conditions are under each parent
  rules: [gateway.namespace-not-allowed, gateway.hostname-unmatched, gateway.backend-port]
ReferenceGrant:
  also: [RefNotPermitted]
  means: A namespace's consent to the use of its Services or Secrets by routes or Gateways of another
  rules: [gateway.grant-missing]
