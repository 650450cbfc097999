.sync: &sync
  apiVersion: delivery.example/v1
  kind: Sync
  metadata: {name: web, namespace: shop}
  status:
    conditions: &ready [{type: Ready, status: "True"}]
    inventory: {entries: [{id: shop_settings__ConfigMap, v: v1}, {id: shop_orders_db.example_Database, v: v1}]}
.database: &database
  apiVersion: db.example/v1
  kind: Database
  metadata: {name: orders, namespace: shop}
  status: {conditions: [{type: Ready, status: "False", reason: Failed, message: disk full}]}

inventory-left-out-of-the-dump:
  ask: sync web -n shop
  story: Its status lists a Database, which is unread.
  complete: false
  expect: {verdict: unknown, unchecked: [Database shop/orders]}
  objects: [*sync]

listed-resource-fails:
  ask: sync web -n shop
  story: It is Ready, and what it lists is not.
  expect: {verdict: failing, rule: generic.failing, cause: Database/shop/orders, says: [disk full]}
  objects:
    - *database
    - {<<: *sync, status: {conditions: *ready, resources: [{group: db.example, version: v1, kind: Database, name: orders, namespace: shop}]}}

inventory-of-another-cluster:
  ask: sync web -n shop
  story: A failing namesake in this cluster is not its own.
  expect: {verdict: unknown, unchecked: [another cluster, no rules for its operator]}
  objects: [*database, {<<: *sync, spec: {kubeConfig: {secretRef: {name: edge}}}}]
