Lcs:
  also: [Lca, last change successful]
  means: >-
    A column of `kapp list`: whether the app's last change succeeded. `Lca` is that change's age. A deploy with nothing
    to change records none, so Lcs can stay false long after all has become healthy
  rules: [carvel.last-change-failed, carvel.last-change-stale]
ReconcileFailed:
  also: [Reconcile failed, usefulErrorMessage]
  means: >-
    kapp-controller's last attempt to fetch, template or deploy failed. The error is in `status.usefulErrorMessage`.
    It tries again by itself, and what it deployed earlier keeps running
  rules: [carvel.service-account-missing, carvel.version-unmet, carvel.resource-not-ready]
ReconcileSucceeded:
  also: [Reconcile succeeded]
  means: The last sync went through. What it deployed may have broken since, and the App stays green until its next sync
  rules: [carvel.resource-gone]
DeleteFailed:
  also: [Delete failed, noopDelete]
  means: >-
    kapp could not delete what an App deployed, often because its ServiceAccount went first. `noopDelete` lets the App
    go without that, and leaves it all behind
  rules: [carvel.deletion-stuck, carvel.orphaned]
PackageInstall:
  also: [pkgi, package install]
  means: A request to run a version of a Package, with values. kapp-controller makes an App of the same name from it
Package:
  also: [PackageMetadata]
  means: One version of some software, with where to fetch it and how to template it. A PackageRepository provides it
  rules: [carvel.package-unknown]
PackageRepository:
  also: [pkgr, package repository]
  means: A bundle of Packages, which kapp-controller fetches and offers in its namespace, or in all from the global one
App:
  also: [kapp-controller, Carvel]
  means: kapp-controller's unit of work. At every sync it fetches a source, templates it, and deploys it with kapp
kapp: {means: 'The tool that applies a set of resources as one app, waits for them, and deletes those that have left the set'}
ytt: {also: [data values], means: Carvel's templating tool for YAML. It refuses values that its schema does not declare, rules: [carvel.value-unknown]}
overlay: {means: A ytt file that changes what a package renders. An install names its Secret in an annotation, rules: [carvel.overlay-mismatch]}
downgradable: {also: [downgrade], means: The annotation without which an install refuses to go to an older version, rules: [carvel.downgrade]}
Looking inside a repository's bundle:
  also: [bundle, imgpkg, inside repository, inside repo]
  means: A repository's bundle is an image that holds one YAML file for each version of each Package
  steps:
    - - Find the image, with your own `NAMESPACE` and `NAME`
      - kubectl -n NAMESPACE get pkgr NAME -o jsonpath='{.spec.fetch.imgpkgBundle.image}'
    - [Unpack it. This needs your own login to the registry, imgpkg pull -b IMAGE -o bundle]
    - [List its Packages. Each names a bundle of its own that unpacks in the same way, ls -R bundle/packages]
