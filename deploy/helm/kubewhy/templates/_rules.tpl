{{/*
Every resource is named. In the core group, "*" would cover Secrets, exec and the proxies. In the others it would
cover whatever a later release adds.
*/}}
{{- define "kubewhy.namespacedRules" -}}
- apiGroups: [""]
  resources:
    - configmaps
    - endpoints
    - events
    - limitranges
    - persistentvolumeclaims
    - pods
    - replicationcontrollers
    - resourcequotas
    - serviceaccounts
    - services
  verbs: [get, list]
- apiGroups: [""]
  resources: [pods/log]
  verbs: [get]
{{- include "kubewhy.reading" (dict
  "apps" (list "controllerrevisions" "daemonsets" "deployments" "replicasets" "statefulsets")
  "autoscaling" (list "horizontalpodautoscalers")
  "batch" (list "cronjobs" "jobs")
  "discovery.k8s.io" (list "endpointslices")
  "networking.k8s.io" (list "ingresses" "networkpolicies")
  "policy" (list "poddisruptionbudgets")
  "rbac.authorization.k8s.io" (list "rolebindings" "roles")

  "kappctrl.k14s.io" (list "apps")
  "packaging.carvel.dev" (list "packageinstalls" "packagerepositories")
  "data.packaging.carvel.dev" (list "packagemetadatas" "packages")

  "protection.crossplane.io" (list "usages")

  "binding.operators.coreos.com" (list "servicebindings")
  "servicebinding.io" (list "servicebindings")

  "ansible-operator.lightjack.de" (list "ansiblegroups" "ansiblehosts" "ansibleplaybooks" "ansiblereconcilejobs")
  "cert-manager.io" (list "certificaterequests" "certificates" "issuers")
  "acme.cert-manager.io" (list "challenges" "orders")
  "external-secrets.io" (list "externalsecrets" "secretstores")
  "gateway.networking.k8s.io" (list
    "gateways" "grpcroutes" "httproutes" "referencegrants" "tcproutes" "tlsroutes" "udproutes")
  "argoproj.io" (list "applications" "applicationsets" "appprojects")
  "kustomize.toolkit.fluxcd.io" (list "kustomizations")
  "helm.toolkit.fluxcd.io" (list "helmreleases")
  "source.toolkit.fluxcd.io" (list "buckets" "gitrepositories" "helmcharts" "helmrepositories" "ocirepositories")
) }}
{{- end }}

{{- define "kubewhy.clusterRules" -}}
- apiGroups: [authorization.k8s.io]
  resources: [subjectaccessreviews]
  verbs: [create]
- apiGroups: [""]
  resources: [namespaces, nodes, persistentvolumes]
  verbs: [get, list]
{{- include "kubewhy.reading" (dict
  "admissionregistration.k8s.io" (list "mutatingwebhookconfigurations" "validatingwebhookconfigurations")
  "apiextensions.k8s.io" (list "customresourcedefinitions")
  "apiregistration.k8s.io" (list "apiservices")
  "networking.k8s.io" (list "ingressclasses")
  "node.k8s.io" (list "runtimeclasses")
  "rbac.authorization.k8s.io" (list "clusterrolebindings" "clusterroles")
  "scheduling.k8s.io" (list "priorityclasses")
  "storage.k8s.io" (list "storageclasses")

  "apiextensions.crossplane.io" (list
    "compositeresourcedefinitions" "compositionrevisions" "compositions" "environmentconfigs"
    "managedresourceactivationpolicies" "managedresourcedefinitions" "usages")
  "pkg.crossplane.io" (list
    "configurationrevisions" "configurations" "deploymentruntimeconfigs" "functionrevisions" "functions"
    "imageconfigs" "locks" "providerrevisions" "providers")
  "protection.crossplane.io" (list "clusterusages")

  "servicebinding.io" (list "clusterworkloadresourcemappings")
  "cert-manager.io" (list "clusterissuers")
  "external-secrets.io" (list "clustersecretstores")
  "gateway.networking.k8s.io" (list "gatewayclasses")
) }}
{{- end }}

{{/* The rules for {apiGroups, resources} in the values. The checks hold even where the schema is skipped. */}}
{{- define "kubewhy.extraRules" -}}
{{- $resources := dict -}}
{{- range .resources -}}
  {{- $parts := splitn "." 2 . -}}
  {{- if not (regexMatch "^[a-z0-9-]+\\.." .) -}}
    {{- fail (printf "rbac: %q is not a resource as plural.group, such as scaledobjects.keda.sh." .) -}}
  {{- end -}}
  {{- $_ := set $resources $parts._1 (append (default list (get $resources $parts._1)) $parts._0) -}}
{{- end -}}
{{- range .apiGroups -}}
  {{- $_ := set $resources . (list "*") -}}
{{- end -}}
{{- include "kubewhy.reading" $resources -}}
{{- end }}

{{/* Takes resources by API group. */}}
{{- define "kubewhy.reading" -}}
{{- range $group, $resources := . }}
{{- if not (regexMatch "^[a-z0-9][a-z0-9.-]*$" $group) }}
  {{- fail (printf "rbac: %q is not the name of an API group. Wildcards and the core group are not granted." $group) }}
{{- end }}
- apiGroups: [{{ quote $group }}]
  resources: {{ toJson $resources }}
  verbs: [get, list]
{{- end }}
{{- end }}
