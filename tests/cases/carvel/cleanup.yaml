.account: &account {apiVersion: v1, kind: ServiceAccount, metadata: {name: installer, namespace: shop}}
.app: &app
  apiVersion: kappctrl.k14s.io/v1alpha1
  kind: App
  metadata: &deleted {name: web, namespace: shop, deletionTimestamp: "2026-01-01T11:00:00Z", finalizers: [finalizers.kapp-ctrl.k14s.io/delete]}
  spec: {serviceAccountName: installer}
  status: &status
    conditions: &failed [{type: DeleteFailed, status: "True", message: Error (see .status.usefulErrorMessage for details)}]
    usefulErrorMessage: &no-account 'Preparing kapp: Getting service account: serviceaccounts "installer" not found'
    deploy:
      kapp:
        associatedResources:
          label: kapp.k14s.io/app=17
          namespaces: [(cluster), edge, shop]
          groupKinds: [{group: "", kind: Secret}, {group: apps, kind: Deployment}, {group: rbac.authorization.k8s.io, kind: ClusterRole}]
.unrecorded: &unrecorded {<<: *app, status: {conditions: *failed, usefulErrorMessage: *no-account}}
.missing: &missing {verdict: failing, rule: carvel.service-account-missing, cause: ServiceAccount/shop/installer, says: [cannot finish deleting]}

cleanup-without-account:
  ask: app web -n shop
  story: The account comes back last, so that kapp never runs with half of its rights.
  expect:
    <<: *missing
    fix:
      - every Secret and Deployment in namespace edge and shop, and every ClusterRole in the whole cluster
      - &deployments '{"apiGroups":["apps"],"resources":["deployments"],"verbs":["get","list","patch","delete"]}'
      - '"resources":["secrets"],"verbs":["get","list","patch","delete"]'
      - '"resources":["clusterroles"],"verbs":["get","list","patch","delete"]'
      - kubectl -n edge create rolebinding shop-installer-delete-web
      - kubectl create clusterrolebinding shop-installer-delete-web
      - "--role=installer-delete-web-record --serviceaccount=shop:installer &&\nkubectl -n shop create serviceaccount installer\n"
  objects: [*app]

cleanup-without-rights:
  ask: app web -n shop
  story: kapp complains only of its record, and would pass over all else in silence.
  expect:
    verdict: failing
    rule: rbac.denied
    cause: App/shop/web
    says: [may not get configmaps]
    fix: [*deployments, --resource=configmaps]
    omits: [create serviceaccount]
  objects:
    - *account
    - <<: *app
      status:
        <<: *status
        usefulErrorMessage: >-
          kapp: Error: Getting app: configmaps "web.app" is forbidden: User "system:serviceaccount:shop:installer"
          cannot get resource "configmaps" in API group "" in the namespace "shop"

cleanup-of-an-install:
  ask: pkgi web -n shop
  story: Only kapp's record has the kinds, and it has forgotten the namespaces.
  expect:
    <<: *missing
    fix: [kubectl -n edge create role shop-installer-delete-web, --resource=statefulsets.apps, --verb=list --resource=namespaces]
  objects:
    - *unrecorded
    - {<<: *unrecorded, apiVersion: packaging.carvel.dev/v1alpha1, kind: PackageInstall}
    - {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db, namespace: edge, labels: {kapp.k14s.io/app: "17"}}}
    - apiVersion: v1
      kind: ConfigMap
      metadata: {name: web.app, namespace: shop, labels: {kapp.k14s.io/is-app: ""}}
      data:
        spec: >-
          {"labelKey": "kapp.k14s.io/app", "labelValue": "17", "usedGKs": [{"Group": "apps", "Kind": "StatefulSet"}],
          "lastChange": {"successful": false, "description": "delete"}}

cleanup-of-unknown-resources:
  ask: app web -n shop
  story: Nothing says what it deployed, so the fix states its role and what that misses.
  complete: false
  expect:
    <<: *missing
    fix: [everything in namespace shop, no record of what kapp deployed, stays behind, '"resources":["*"]']
  objects: [*unrecorded]

cleanup-in-a-dying-namespace:
  ask: app web -n shop
  story: The account went with its namespace, where none can be created.
  expect:
    <<: *missing
    fix:
      - kubectl -n edge delete secret --selector=kapp.k14s.io/app=17 &&
      - kubectl -n edge delete deployment --selector=kapp.k14s.io/app=17 &&
      - "Warning: this deletes"
    omits: [create serviceaccount]
  objects: [*app, {apiVersion: v1, kind: Namespace, metadata: {name: shop, deletionTimestamp: "2026-01-01T11:00:00Z"}}]
