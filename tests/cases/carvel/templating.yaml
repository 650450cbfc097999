.account: &account {apiVersion: v1, kind: ServiceAccount, metadata: {name: installer, namespace: shop}}
.failed: &failed [{type: ReconcileFailed, status: "True", message: Error (see .status.usefulErrorMessage for details)}]
.app: &app
  apiVersion: kappctrl.k14s.io/v1alpha1
  kind: App
  metadata: {name: web, namespace: shop}
  spec: {serviceAccountName: installer, fetch: [{imgpkgBundle: {image: "registry.corp.example/apps/web:1.2.0"}}]}
.repository: &repository
  apiVersion: packaging.carvel.dev/v1alpha1
  kind: PackageRepository
  metadata: {name: catalog, namespace: shop}
  spec: {fetch: {imgpkgBundle: {image: "registry.corp.example/catalog:2026.1"}}}
.with-values: &with-values
  serviceAccountName: installer
  fetch: [{imgpkgBundle: {image: "registry.corp.example/apps/web:1.2.0"}}]
  template: [{ytt: {valuesFrom: [{secretRef: {name: web-values}}]}}]

value-misspelt:
  ask: app web -n shop
  story: A key is misspelt, and ytt quotes its secret value.
  expect:
    verdict: failing
    rule: carvel.value-unknown
    cause: App/shop/web
    says: [pasword, values.yml line 3, password, ytt]
    fix: [Rename pasword to password in Secret web-values, patch secret web-values, imgpkg pull]
    never: [fake-Tr0ub4dor]
  objects:
    - *account
    - {apiVersion: v1, kind: Secret, metadata: {name: web-values, namespace: shop}, stringData: {values.yml: "pasword: fake-Tr0ub4dor"}}
    - <<: *app
      spec: *with-values
      status:
        conditions: *failed
        usefulErrorMessage: |
          ytt: Error: Overlaying data values (in following order: additional data values):
          One or more data values were invalid
          ====================================

          Given data value is not declared in schema
          values.yml:
              |
            3 |   pasword: fake-Tr0ub4dor
              |

              = found: pasword
              = expected: one of { password, port } (from schema.yml:6)

value-removed-from-schema:
  ask: app web -n shop
  story: An upgrade dropped a key.
  expect:
    verdict: failing
    rule: carvel.value-unknown
    cause: App/shop/web
    says: [key url, exports]
  objects:
    - *account
    - {apiVersion: v1, kind: Secret, metadata: {name: web-values, namespace: shop}}
    - <<: *app
      spec: *with-values
      status:
        conditions: *failed
        usefulErrorMessage: |
          ytt: Error: Overlaying data values (in following order: additional data values):
          One or more data values were invalid
          ====================================

          Given data value is not declared in schema
          values.yaml:
              |
            2 |   url: ""
              |

              = found: url
              = expected: a map item with the key named "exports" (from .ytt/data.yaml:52)

value-unknown-without-schema:
  ask: app web -n shop
  story: The package has default values and no schema.
  expect:
    verdict: failing
    rule: carvel.value-unknown
    cause: App/shop/web
    says: [ingress.hots, values.yml line 4]
  objects:
    - *account
    - {apiVersion: v1, kind: Secret, metadata: {name: web-values, namespace: shop}}
    - <<: *app
      spec: *with-values
      status:
        conditions: *failed
        usefulErrorMessage: |
          ytt: Error: Overlaying data values (in following order: defaults.yml, values.yml):
            Document on line values.yml:2:
              Map item (key 'ingress') on line values.yml:3:
                Map item (key 'hots') on line values.yml:4:
                  Expected number of matched nodes to be 1, but was 0

values-of-wrong-type:
  ask: app web -n shop
  story: Two values have the wrong type.
  expect:
    verdict: failing
    rule: carvel.value-wrong-type
    cause: App/shop/web
    says: [replicas, string, integer, debug]
  objects:
    - *account
    - {apiVersion: v1, kind: Secret, metadata: {name: web-values, namespace: shop}}
    - <<: *app
      spec: *with-values
      status:
        conditions: *failed
        usefulErrorMessage: |
          ytt: Error: Overlaying data values (in following order: additional data values):
          One or more data values were invalid
          ====================================

          values.yml:
              |
            2 | replicas: "three"
              |

              = found: string
              = expected: integer (by schema.yml:3)

          values.yml:
              |
            5 | debug: 1
              |

              = found: integer
              = expected: boolean (by schema.yml:4)

validation:
  ask: app web -n shop
  story: Two required values are not given.
  expect:
    verdict: failing
    rule: carvel.value-invalid
    cause: App/shop/web
    says: [dex.namespace, schema.yaml line 5, length >= 1, dex.username]
  objects:
    - *account
    - {apiVersion: v1, kind: Secret, metadata: {name: web-values, namespace: shop}}
    - <<: *app
      spec: *with-values
      status:
        conditions: *failed
        usefulErrorMessage: |
          ytt: Error: Validating final data values:
            dex.namespace
              from: schema.yaml:5
              - must be: length >= 1 (by: schema.yaml:4)
                found: length = 0

            dex.username
              from: schema.yaml:7
              - must be: length >= 1 (by: schema.yaml:6)
                found: length = 0

assertion:
  ask: app web -n shop
  story: The package checks its values in Starlark.
  expect:
    verdict: failing
    rule: carvel.value-invalid
    cause: App/shop/web
    says: [values.star line 12, domain should be provided]
  objects:
    - *account
    - {apiVersion: v1, kind: Secret, metadata: {name: web-values, namespace: shop}}
    - <<: *app
      spec: *with-values
      status:
        conditions: *failed
        usefulErrorMessage: |
          ytt: Error:
          - cannot load values.star:
              - assert.fail: fail: domain should be provided
                  in validate
                    values.star:12 |   data.values.domain or assert.fail("domain should be provided")
              in <toplevel>
                config.yml:1 | #@ load("values.star", "values")

value-undefined:
  ask: app web -n shop
  story: A template reads below a value that is null.
  expect:
    verdict: failing
    rule: carvel.value-undefined
    cause: App/shop/web
    says: [data.values.tls.issuer, config/ingress.yml line 8]
  objects:
    - *account
    - {apiVersion: v1, kind: Secret, metadata: {name: web-values, namespace: shop}}
    - <<: *app
      spec: *with-values
      status:
        conditions: *failed
        usefulErrorMessage: |
          ytt: Error:
          - NoneType has no .issuer field or method
              in <toplevel>
                config/ingress.yml:8 |   issuer: #@ data.values.tls.issuer

starlark-syntax:
  ask: app web -n shop
  story: A colon is missing.
  expect:
    verdict: failing
    rule: carvel.template-error
    cause: App/shop/web
    says: [config.yml line 4, 'want '':''']
  objects:
    - *account
    - {apiVersion: v1, kind: Secret, metadata: {name: web-values, namespace: shop}}
    - <<: *app
      spec: *with-values
      status:
        conditions: *failed
        usefulErrorMessage: |
          ytt: Error:
          - got newline, want ':'
              config.yml:4 | #@ if data.values.debug

overlay-matches-nothing:
  ask: app web -n shop
  story: The overlay looks for a Deployment that was renamed.
  expect:
    verdict: failing
    rule: carvel.overlay-mismatch
    cause: App/shop/web
    says: [overlay, overlays/replicas.yml line 3, matches nothing]
    fix: [missing_ok]
  objects:
    - *account
    - {apiVersion: v1, kind: Secret, metadata: {name: web-values, namespace: shop}}
    - <<: *app
      spec: *with-values
      status:
        conditions: *failed
        usefulErrorMessage: |
          ytt: Error: Overlaying (in following order: overlays/replicas.yml):
            Document on line overlays/replicas.yml:3:
              Expected number of matched nodes to be 1, but was 0

values-not-yaml:
  ask: app web -n shop
  story: The values are wrongly indented.
  expect:
    verdict: failing
    rule: carvel.yaml-invalid
    cause: App/shop/web
    says: [values.yml line 3, not valid YAML]
    fix: [web-values]
  objects:
    - *account
    - {apiVersion: v1, kind: Secret, metadata: {name: web-values, namespace: shop}}
    - <<: *app
      spec: *with-values
      status:
        conditions: *failed
        usefulErrorMessage: |
          ytt: Error: Extracting data value from file:
            Unmarshaling YAML data values file 'values.yml': yaml: line 3: mapping values are not allowed in this context

helm-nil-pointer:
  ask: app web -n shop
  story: The chart reads below a value that is not set.
  expect:
    verdict: failing
    rule: carvel.value-undefined
    cause: App/shop/web
    says: [.Values.image.tag, web/templates/cm.yaml line 1, helm]
  objects:
    - *account
    - {apiVersion: v1, kind: Secret, metadata: {name: web-values, namespace: shop}}
    - <<: *app
      spec: *with-values
      status:
        conditions: *failed
        usefulErrorMessage: |
          Error: web/templates/cm.yaml:1:13
            executing "web/templates/cm.yaml" at <.Values.image.tag>:
              nil pointer evaluating interface {}.tag

          Use --debug flag to render out invalid YAML

helm-dependency:
  ask: app web -n shop
  story: The chart comes from Git, without its dependencies.
  expect:
    verdict: failing
    rule: carvel.chart-incomplete
    cause: App/shop/web
    says: [redis, missing]
  objects:
    - *account
    - {apiVersion: v1, kind: Secret, metadata: {name: web-values, namespace: shop}}
    - <<: *app
      spec: *with-values
      status:
        conditions: *failed
        usefulErrorMessage: |
          Error: An error occurred while checking for chart dependencies. You may need to run `helm dependency build` to fetch missing dependencies: found in Chart.yaml, but missing in charts/ directory: redis

not-a-repository:
  ask: pkgr catalog -n shop
  story: The repository points at a package's bundle.
  expect:
    verdict: failing
    rule: carvel.path-missing
    cause: PackageRepository/shop/catalog
    says: [directory packages, not a package repository]
    fix: ['imgpkg pull --bundle=registry.corp.example/catalog:2026.1']
  objects:
    - <<: *repository
      status:
        conditions: *failed
        usefulErrorMessage: |
          ytt: Error: Checking file '/etc/kappctrl-mem-tmp/kapp-controller-fetch-template-deploy759/0/packages': lstat /etc/kappctrl-mem-tmp/kapp-controller-fetch-template-deploy759/0/packages: no such file or directory

path-outside-the-numbered-folders:
  ask: app web -n shop
  story: Two sources land in 0/ and 1/, but ytt is given config/.
  expect:
    verdict: failing
    rule: carvel.path-missing
    cause: App/shop/web
    says: [the path config does not exist, each of its 2 sources lands in its own folder]
  objects:
    - apiVersion: kappctrl.k14s.io/v1alpha1
      kind: App
      metadata: {name: web, namespace: shop}
      spec:
        fetch: [{imgpkgBundle: {image: "registry.corp.example/a:1"}}, {imgpkgBundle: {image: "registry.corp.example/b:1"}}]
      status:
        conditions: [{type: ReconcileFailed, status: "True"}]
        usefulErrorMessage: |
          ytt: Error: Checking file 'config': lstat config: no such file or directory
