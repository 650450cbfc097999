Routes and Gateways:
  gateway.namespace-not-allowed:
    means: The Gateway's listener takes no routes from this namespace. By default it takes only those of its own
    check: Read `allowedRoutes.namespaces` of the listener
    fix: Have the Gateway's owners admit the namespace.
  gateway.listener-missing:
    means: The route asks for a listener, by name or port, that the Gateway does not have
    check: Compare `sectionName` and `port` in `spec.parentRefs` with the Gateway's listeners
    fix: Correct the reference.
  gateway.hostname-unmatched:
    means: None of the route's host names matches a listener's
    check: Compare `spec.hostnames` with each listener's `hostname`
    fix: Correct the host name, or add a listener for it.
  gateway.grant-missing:
    means: A backend or a certificate is in another namespace, and no ReferenceGrant there permits its use
    check: Run `kubectl get referencegrants` in that namespace
    fix: Have that namespace's owners create the ReferenceGrant.
  gateway.backend-port:
    means: The route sends requests to a port that its Service does not have
    check: Compare the backend's `port` with the Service's
    fix: Use the Service's port, not the container's.
  gateway.not-accepted:
    means: The controller reports a fault that no rule knows, on the object, a parent or a listener
    check: Read the conditions under `status`, `status.parents` and `status.listeners`
    fix: Mend what the message reports.
