composite resource:
  also: [XR, composite, Crossplane]
  means: An object of a platform's own kind. Its Composition turns it into other resources, and it is Ready when they are
claim: {means: 'A namespaced request for a cluster-scoped XR, to which Crossplane copies its spec', rules: [crossplane.claim-unbound]}
Composition:
  also: [CompositionRevision, pipeline, composition function]
  means: The steps that turn an XR into resources. Each edit makes a new revision, to which XRs move unless they are pinned
  rules: [crossplane.no-matching-composition, crossplane.revision-pinned]
CompositeResourceDefinition: {also: [XRD], means: 'It defines the kind of an XR, and of its claim if it has one'}
managed resource: {also: [provider], means: An object that stands for one thing in a cloud. Its provider keeps the two alike, rules: [crossplane.cloud-error]}
ProviderConfig: {means: It says which credentials a provider uses, rules: [crossplane.provider-config-missing, crossplane.cloud-credentials]}
Synced:
  also: [ReconcileError]
  means: >-
    Whether Crossplane's last attempt to apply the spec succeeded. Ready is separate, and says whether the thing works.
    Synced=False with Ready=True means that the old state still serves
  rules: [crossplane.error]
Usage: {means: It keeps a resource from being deleted while another uses it, rules: [crossplane.deletion-blocked-by-usage]}
Rendering a Composition locally:
  also: [render composition, test composition, run composition, debug composition, try composition, crossplane render]
  means: Crossplane's command line runs a Composition's functions in Docker, and prints what they would create
  steps:
    - - Get the XR, its Composition and its functions as files, with secrets taken out
      - kubewhy extract KIND NAME -n NAMESPACE --to render
    - - Render them. A CLI older than v2.3 calls this `crossplane render`
      - cd render && crossplane composition render xr.yaml composition.yaml functions.yaml
Debugging a Composition's KCL:
  also: [KCL, debug composition KCL, test composition KCL, run composition KCL]
  means: The KCL of a step runs alone, with the XR as its parameter, so errors have the source's own line numbers
  steps:
    - - Get each step's source and parameters as files. The folder's README has the next command with their names
      - kubewhy extract KIND NAME -n NAMESPACE --to render
    - - Run one step. Add `print(…)` to see a value
      - cd render && kcl run STEP.k -D params="$(cat STEP.params.json)"
  rules: [crossplane.kcl-error]
