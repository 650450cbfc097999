.parts:
  - &binding
    apiVersion: binding.operators.coreos.com/v1alpha1
    kind: ServiceBinding
    metadata:
      name: cart-db
      namespace: shop
      annotations: {servicebinding.io/requester: '{"username":"noor","groups":["shop-devs","system:authenticated"]}'}
    spec:
      application: {group: apps, version: v1, resource: deployments, name: cart}
      services: [{group: "", version: v1, kind: ConfigMap, name: settings}]
  - &cart
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: cart, namespace: shop}
    spec:
      selector: {matchLabels: {app: cart}}
      template: {metadata: {labels: {app: cart}}, spec: {containers: [{name: cart, image: cart}]}}
  - &settings {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: shop}}
  - &failed {type: Ready, status: "False", reason: ProcessingError}
  - &no-mapping
    conditions:
      - {<<: *failed, message: &mapping 'Unable to retrieve ClusterWorkloadResourceMapping for type "apps/v1, Resource=deployments"'}
      - {type: InjectionReady, status: "False", reason: ApplicationNotFound, message: *mapping}

mapping-forbidden:
  ask: sbr cart-db -n shop
  story: The reason says ApplicationNotFound, but the requester may not read the mappings.
  expect:
    verdict: failing
    rule: servicebinding.mapping-forbidden
    cause: ServiceBinding/shop/cart-db
    says: [noor, may not read ClusterWorkloadResourceMappings, Deployment cart exists]
    fix: [create clusterrolebinding, "--group=system:authenticated", v1.1.1]
    also: []
  objects: [*cart, *settings, {<<: *binding, status: *no-mapping}]

mapping-forbidden-and-workload-missing:
  ask: sbr cart-db -n shop
  story: The permission hides a second fault.
  expect:
    verdict: failing
    rule: servicebinding.mapping-forbidden
    cause: ServiceBinding/shop/cart-db
    says: [noor]
    also: [servicebinding.workload-missing]
    omits: [cart exists]
  objects: [*settings, {<<: *binding, status: *no-mapping}]

cannot-update:
  ask: sbr cart-db -n shop
  story: The requester may read the Deployment but not update it.
  expect:
    verdict: failing
    rule: servicebinding.requester-forbidden
    cause: ServiceBinding/shop/cart-db
    says: [noor, may not update Deployment cart]
    fix: ["--verb=get,list,update --resource=deployments.apps", --user=noor]
  objects: [*cart, *settings, {<<: *binding, status: {conditions: [{<<: *failed, message: cannot update application resource cart in namespace shop}]}}]

cannot-list:
  ask: sbr cart-db -n shop
  story: A selector needs the list verb.
  expect: {verdict: failing, rule: servicebinding.requester-forbidden, cause: ServiceBinding/shop/cart-db, says: [may not list Deployments]}
  objects: [*cart, *settings, {<<: *binding, status: {conditions: [{<<: *failed, message: cannot read application in namespace shop}]}}]

cannot-read-service:
  ask: sbr cart-db -n shop
  story: The requester may not read the backing service.
  expect:
    verdict: failing
    rule: servicebinding.requester-forbidden
    cause: ServiceBinding/shop/cart-db
    says: [may not read (get) ConfigMap settings]
    fix: [--verb=get --resource=configmaps]
  objects: [*cart, *settings, {<<: *binding, status: {conditions: [{<<: *failed, message: cannot read service settings in namespace shop}]}}]

service-account-cannot-read-secret:
  ask: sbr cart-db -n shop
  story: A pipeline applied the binding, and may not read the Secret behind an annotation.
  expect:
    verdict: failing
    rule: servicebinding.requester-forbidden
    cause: ServiceBinding/shop/cart-db
    says: ["system:serviceaccount:ci:deployer", Secret db-login]
    fix: ["--serviceaccount=ci:deployer"]
  objects:
    - *cart
    - *settings
    - <<: *binding
      metadata: {name: cart-db, namespace: shop, annotations: {servicebinding.io/requester: '{"username":"system:serviceaccount:ci:deployer"}'}}
      status: {conditions: [{<<: *failed, message: cannot read secret db-login in namespace shop}]}

requester-unreadable:
  ask: sbr cart-db -n shop
  story: The annotation is not JSON.
  expect: {verdict: failing, rule: servicebinding.mapping-forbidden, cause: ServiceBinding/shop/cart-db, says: [its requester may not read]}
  objects:
    - *cart
    - *settings
    - {<<: *binding, metadata: {name: cart-db, namespace: shop, annotations: {servicebinding.io/requester: "{"}}, status: *no-mapping}

operator-itself-denied:
  ask: sbr cart-db -n shop
  story: The message starts like that of a missing workload, but the operator's own account was refused.
  expect: {verdict: failing, rule: rbac.denied, cause: ServiceBinding/shop/cart-db, says: [may not get deployments]}
  objects:
    - *cart
    - *settings
    - <<: *binding
      status:
        conditions:
          - <<: *failed
            message: >-
              cannot find application resources for the given reference: deployments.apps "cart" is forbidden:
              User "system:serviceaccount:operators:sbo" cannot get resource "deployments" in API group "apps" in the namespace "shop"

controller-forbidden:
  ask: servicebindings.servicebinding.io cart-db -n shop
  story: The reference controller has no role for the service's kind.
  expect:
    verdict: failing
    rule: servicebinding.controller-forbidden
    cause: ServiceBinding/shop/cart-db
    says: [permission on configmaps]
    fix: ['"servicebinding.io/controller":"true"']
  objects:
    - *cart
    - *settings
    - apiVersion: servicebinding.io/v1
      kind: ServiceBinding
      metadata: {name: cart-db, namespace: shop}
      spec: {workload: {apiVersion: apps/v1, kind: Deployment, name: cart}, service: {apiVersion: v1, kind: ConfigMap, name: settings}}
      status: {conditions: [{type: Ready, status: "False", reason: ServiceForbidden, message: the controller does not have permission to get the service}]}
