# These read a binding's failed condition as `REASON: MESSAGE`. Those of the context `requester` are tried first, and
# those of `binding` only once every reference is known to exist.

- rule: servicebinding.mapping-forbidden
  context: [requester]
  pattern: Unable to retrieve ClusterWorkloadResourceMapping
  then: access:mappings_denied
  problem: >-
    {who} may not read ClusterWorkloadResourceMappings (RBAC), which the operator demands. {note}ApplicationNotFound is
    misleading
  advice: Or upgrade the Service Binding Operator to v1.1.1 or later, which ships such a ClusterRole and binding.
  key: clusterworkloadresourcemappings.servicebinding.io
  examples:
  - 'ApplicationNotFound: Unable to retrieve ClusterWorkloadResourceMapping for type "apps/v1, Resource=deployments"'

- rule: servicebinding.requester-forbidden
  context: [requester]
  pattern: >-
    cannot (?:read|(?P<update>update)) (?P<what>application|service|secret|configmap)(?: resource)?(?:
    (?P<name>\S{1,253}))? in namespace (?P<namespace>[\w-]+)
  then: access:requester_denied
  problem: "{who} may not {action}. The operator acts only with that user's RBAC permissions"
  advice: Or have someone with that permission apply the binding again, which makes them its requester.
  key: "{question.user} {question.verb} {question.resource}.{question.group} {namespace}"
  examples:
  - "ApplicationNotFound: cannot update application resource cart in namespace shop"
  - "ApplicationNotFound: cannot read application in namespace shop"

- rule: servicebinding.no-binding-data
  context: [binding]
  pattern: NoBindingData|ServiceMissingBinding|no binding data|no secret name provided
  then: data:no_data
  problem: "{services} no binding data{why}"
  examples:
  - "NoBindingData: no binding data to project"
  - "ServiceMissingBinding: the service was found, but did not contain a binding secret"

- rule: servicebinding.controller-forbidden
  context: [binding]
  pattern: "^(?:(?P<workload>Workload)|Service)Forbidden:"
  then: access:controller_denied
  problem: the binding controller lacks RBAC permission on {kind.resource}, so it cannot use {target}
  key: "{kind.resource}"
  examples:
  - "ServiceForbidden: the controller does not have permission to get the service"

- rule: servicebinding.annotation-invalid
  context: [binding]
  pattern: "^(?:InvalidAnnotation|ValueNotFound|DataNotMap|ErrorReadingBinding): (?P<error>.{0,160})"
  then: data:bad_annotation
  problem: "a service.binding annotation of {service.brief}, or of its CRD, cannot be evaluated: {error}"
  examples:
  - "ErrorReadingBinding: login is not found"
