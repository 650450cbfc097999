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

login-secret-wrong-key:
  ask: app web -n shop
  story: The Git Secret has a key that vendir does not know.
  expect:
    verdict: failing
    rule: carvel.secret-keys-wrong
    cause: Secret/shop/git-key
    says: [git-key, token, password]
  objects:
    - *account
    - {apiVersion: v1, kind: Secret, metadata: {name: git-key, namespace: shop}, stringData: {token: fake-Wren-19}}
    - <<: *app
      spec:
        serviceAccountName: installer
        fetch: [{git: {url: "git@git.corp.example:shop/web.git", ref: origin/main, secretRef: {name: git-key}}}]
      status:
        conditions: *failed
        usefulErrorMessage: |
          vendir: Error: Syncing directory '0':
            Syncing directory '.' with git contents:
              Fetching git repository:
                Unknown secret field 'token' in secret 'git-key'

sub-path-missing:
  ask: app web -n shop
  story: The directory was renamed in Git.
  expect:
    verdict: failing
    rule: carvel.path-missing
    cause: App/shop/web
    says: [deploy/prod, git.corp.example/shop/web.git, has base and production]
  objects:
    - *account
    - <<: *app
      spec:
        serviceAccountName: installer
        fetch: [{git: {url: "https://git.corp.example/shop/web.git", ref: v9, subPath: deploy/prod}}]
      status:
        conditions: *failed
        usefulErrorMessage: |
          vendir: Error: Syncing directory '0':
            Changing to new root path 'deploy/prod':
              Expected directory 'deploy/prod' (subpath) to exist (found other directories: base, production)

not-a-bundle:
  ask: app web -n shop
  story: The image was pushed with docker.
  expect:
    verdict: failing
    rule: carvel.wrong-image-type
    cause: App/shop/web
    says: ['registry.corp.example/apps/web:1.2.0', plain image]
  objects:
    - *account
    - <<: *app
      status:
        conditions: *failed
        usefulErrorMessage: |
          vendir: Error: Syncing directory '0':
            Syncing directory '.' with imgpkgBundle contents:
              Expected bundle image but found plain image (hint: Did you use -i instead of -b?)

no-tag-in-range:
  ask: pkgr catalog -n shop
  story: No tag meets the repository's selection.
  expect:
    verdict: failing
    rule: carvel.no-tag-matches
    cause: PackageRepository/shop/catalog
    says: ['>=3.0.0', registry.corp.example/catalog]
  objects:
    - <<: *repository
      spec: {fetch: {imgpkgBundle: {image: registry.corp.example/catalog, tagSelection: {semver: {constraints: ">=3.0.0"}}}}}
      status:
        conditions: *failed
        usefulErrorMessage: |
          vendir: Error: Syncing directory '0':
            Syncing directory '.' with imgpkgBundle contents:
              Selecting tag:
                Expected to find at least one version, but did not (details: all=4 -> after-prereleases-filter=4 -> after-constraints-filter=0)

stale-deploy-error:
  ask: app web -n shop
  story: The fetch fails now. The deploy stage still holds an older error.
  expect:
    verdict: failing
    rule: source.not-found
    cause: App/shop/web
    says: [tag 1.2.0]
    also: []
  objects:
    - *account
    - <<: *app
      status:
        conditions: *failed
        fetch:
          exitCode: 1
          stderr: |
            vendir: Error: Syncing directory '0':
              Syncing directory '.' with imgpkgBundle contents:
                Fetching image:
                  GET https://registry.corp.example/v2/apps/web/manifests/1.2.0:
                    MANIFEST_UNKNOWN: manifest unknown
        deploy: {exitCode: 1, finished: true, stderr: "kapp: Error: Timed out waiting after 15m0s"}

unrecognised:
  ask: app web -n shop
  story: No rule knows this error.
  expect:
    verdict: failing
    rule: carvel.unrecognised-error
    cause: App/shop/web
    says: ['cannot fetch https://files.corp.example/web.tgz (vendir)', 'gzip: invalid header']
  objects:
    - *account
    - <<: *app
      spec:
        serviceAccountName: installer
        fetch: [{http: {url: "https://files.corp.example/web.tgz"}}]
      status:
        conditions: *failed
        usefulErrorMessage: |
          vendir: Error: Syncing directory '0':
            Syncing directory '.' with HTTP contents:
              Unpacking archive: gzip: invalid header

long-names-leave-the-cause-whole:
  ask: pkgi cluster-autoscaler -n shop
  story: The address and the effect on the install give way, so that the summary is not cut.
  expect:
    verdict: failing
    rule: network.certificate
    cause: PackageRepository/shop/standard-packages-private-mirror
    says: ["signed by an unknown authority)."]
  objects:
    - *account
    - <<: *repository
      metadata: {name: standard-packages-private-mirror, namespace: shop}
      spec:
        fetch:
          imgpkgBundle:
            image: harbor.platform-services.eu-west.corp.example:8443/supervisor/packages/2026.1.12/standard-packages:v2026.1.12
      status:
        conditions: *failed
        usefulErrorMessage: |
          vendir: Error: Syncing directory '0':
            Syncing directory '.' with imgpkgBundle contents:
              Get "https://harbor.platform-services.eu-west.corp.example:8443/v2/": x509: certificate signed by unknown authority
    - apiVersion: packaging.carvel.dev/v1alpha1
      kind: PackageInstall
      metadata: {name: cluster-autoscaler, namespace: shop}
      spec: {serviceAccountName: installer, packageRef: {refName: cluster-autoscaler.corp.example}}
      status: {conditions: [{type: ReconcileFailed, status: "True", message: Package cluster-autoscaler.corp.example not found}]}

helm-login-to-a-path:
  ask: app web -n shop
  story: Helm's "invalid reference" is about the registry's address, and no Git ref is involved.
  expect:
    verdict: failing
    rule: carvel.controller-version
    cause: App/shop/web
    says: [invalid registry registry.corp.example/charts]
    omits: [Git ref]
  objects:
    - apiVersion: kappctrl.k14s.io/v1alpha1
      kind: App
      metadata: {name: web, namespace: shop}
      spec:
        fetch: [{helmChart: {name: web, version: 1.0.0, repository: {url: "oci://registry.corp.example/charts"}}}]
      status:
        conditions: [{type: ReconcileFailed, status: "True"}]
        usefulErrorMessage: |
          vendir: Error: Syncing directory '0':
            Syncing directory '.' with helm chart contents:
              Helm registry login: exit status 1 (stderr: Error: invalid reference: invalid registry "registry.corp.example/charts"
          )

pull-secret-missing:
  ask: app web -n shop
  story: What is "not found" is the Secret, and the registry was never asked for the tag.
  expect:
    verdict: failing
    rule: carvel.secret-missing
    cause: Secret/shop/pull
    says: [Secret pull does not exist]
    omits: [has no tag]
  objects:
    - apiVersion: kappctrl.k14s.io/v1alpha1
      kind: App
      metadata: {name: web, namespace: shop}
      spec:
        fetch: [{imgpkgBundle: {image: "registry.corp.example/apps/web:1.2.0", secretRef: {name: pull}}}]
      status:
        conditions: [{type: ReconcileFailed, status: "True"}]
        usefulErrorMessage: |
          Fetching resources: secrets "pull" not found
