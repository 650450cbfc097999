Forbidden:
  also: [RBAC, ServiceAccount, "403"]
  means: >-
    The API server refused a request, because no Role or ClusterRole that is bound to the account allows it. A
    ServiceAccount is the identity that a Pod or a deployer acts as
  rules: [rbac.denied, rbac.escalation]
admission webhook:
  also: [webhook, failed calling webhook]
  means: A service that the API server asks before it stores an object. It may refuse the object, or be down and so block it
  rules: [admission.denied, admission.webhook-down]
immutable field:
  also: [immutable]
  means: A field that cannot be changed once the object exists, such as a Deployment's selector or a Job's template
  rules: [api.immutable-field]
CustomResourceDefinition:
  also: [CRD, no matches for kind, custom resource]
  means: What adds a kind to a cluster. Until it is installed, no object of that kind can be created
  rules: [api.crd-missing, api.version-not-served]
x509:
  also: [certificate signed by unknown authority]
  means: A TLS error. The client does not trust the server's certificate, or that has expired or is for another name
  rules: [network.certificate]
context deadline exceeded:
  also: [timeout, timed out]
  means: A program gave up waiting. It is never the cause itself, so look at what it waited for
  rules: [network.timeout]
