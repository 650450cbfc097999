{{/* Short enough to take a suffix. */}}
{{- define "kubewhy.fullname" -}}
{{- $name := ternary .Release.Name (printf "%s-kubewhy" .Release.Name) (contains "kubewhy" .Release.Name) -}}
{{- default $name .Values.fullnameOverride | replace "." "-" | trunc 53 | trimSuffix "-" -}}
{{- end }}

{{- define "kubewhy.serviceAccount" -}}
{{- default (include "kubewhy.fullname" .) .Values.serviceAccount.name -}}
{{- end }}

{{- define "kubewhy.releaseLabels" -}}
app.kubernetes.io/name: kubewhy
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "kubewhy.labels" -}}
{{ include "kubewhy.releaseLabels" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{- define "kubewhy.botSelector" -}}
{{ include "kubewhy.releaseLabels" . }}
app.kubernetes.io/component: bot
{{- end }}

{{- define "kubewhy.redisSelector" -}}
{{ include "kubewhy.releaseLabels" . }}
app.kubernetes.io/component: redis
{{- end }}

{{- define "kubewhy.redisPassword" -}}
valueFrom:
  secretKeyRef:
    name: {{ quote .Values.redis.existingSecret }}
    key: {{ quote .Values.redis.passwordKey }}
{{- end }}

{{- define "kubewhy.hasOwnRedis" -}}
{{- if and .Values.redis.enabled (not (include "kubewhy.hasExternalRedis" .)) }}true{{ end -}}
{{- end }}

{{- define "kubewhy.hasExternalRedis" -}}
{{- if or .Values.externalRedis.url .Values.externalRedis.existingSecret }}true{{ end -}}
{{- range .Values.extraEnv }}{{ if eq .name "REDIS_URL" }}true{{ end }}{{ end -}}
{{- end }}

{{/* The default cluster is not in values.yaml, where Helm would merge it with the user's own. */}}
{{- define "kubewhy.config" -}}
{{- $config := deepCopy .Values.config -}}
{{- if .Values.rules }}{{ $_ := set $config "rules" (append (default list $config.rules) "rules.yaml") }}{{ end -}}
{{- range $key := list "subscriptions" "alertRoutes" }}{{ if not (get $config $key) }}{{ $_ := unset $config $key }}{{ end }}{{ end -}}
{{- toYaml (set $config "clusters" (default (dict "local" dict) $config.clusters)) -}}
{{- end }}

{{/* Takes the chart's context, and what to put after the full name. */}}
{{- define "kubewhy.metadata" -}}
{{- $root := first . -}}
name: {{ rest . | concat (list (include "kubewhy.fullname" $root)) | join "-" | quote }}
namespace: {{ quote $root.Release.Namespace }}
labels: {{- include "kubewhy.labels" $root | nindent 2 }}
{{- end }}
