{{- if .Values.networkPolicy.enabled }}
{{- $policy := .Values.networkPolicy }}
{{- $ports := default list $policy.egressPorts }}
{{- if include "kubewhy.hasExternalRedis" . }}
{{- $url := .Values.externalRedis.url }}
{{- $named := regexFindAll ":[0-9]+(,|$)" (regexFind "//[^/?]*" $url) -1 }}
{{- range $named }}{{ $ports = append $ports (trimAll ":," .) }}{{ end }}
{{- if contains "+sentinel" $url }}{{ $ports = append $ports "26379" }}{{ end }}
{{- if or (not $named) (contains "+sentinel" $url) }}{{ $ports = append $ports "6379" }}{{ end }}
{{- $ports = uniq $ports }}
{{- end }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "kubewhy.metadata" (list .) | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "kubewhy.botSelector" . | nindent 6 }}
  policyTypes: [Ingress, Egress]
  {{- if or $policy.ingressFrom (eq .Values.slack.mode "http") .Values.serviceMonitor.enabled (.Values.alerts).existingSecret }}
  ingress:
    - ports: [{port: 8080, protocol: TCP}]
      {{- with $policy.ingressFrom }}
      from: {{- toYaml . | nindent 8 }}
      {{- end }}
  {{- end }}
  egress:
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
    {{- with $ports }}
    - ports:
        {{- range . }}
        - {port: {{ int . }}, protocol: TCP}
        {{- end }}
    {{- end }}
    {{- if include "kubewhy.hasOwnRedis" . }}
    - ports: [{port: 6379, protocol: TCP}]
      to:
        - podSelector:
            matchLabels: {{- include "kubewhy.redisSelector" . | nindent 14 }}
    {{- end }}
    {{- with $policy.extraEgress }}{{ toYaml . | nindent 4 }}{{ end }}
{{- end }}
{{- /* Redis holds every channel's diagnoses, so it is fenced in even where the bot is not. */}}
{{- if include "kubewhy.hasOwnRedis" . }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "kubewhy.metadata" (list . "redis") | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "kubewhy.redisSelector" . | nindent 6 }}
  policyTypes: [Ingress{{ if .Values.networkPolicy.enabled }}, Egress{{ end }}]
  ingress:
    - ports: [{port: 6379, protocol: TCP}]
      from:
        - podSelector:
            matchLabels: {{- include "kubewhy.botSelector" . | nindent 14 }}
{{- end }}
